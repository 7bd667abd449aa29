//! Shrinks our own GLSL, so that its source can afford long names. It knows only the style that `shaders/` uses:
//! no structs, no preprocessor, and no variable named after a built-in function.

use std::collections::HashMap;

const TYPES: &[&str] =
    &["void", "bool", "int", "uint", "float", "vec2", "vec3", "vec4", "ivec2", "ivec3", "uvec3", "uvec4"];

/// Top-level names get the same short name in every shader: varyings must match, and gzip likes the repetition.
#[derive(Default)]
pub struct Minifier {
    globals: Vec<String>,
}

impl Minifier {
    pub fn minify(&mut self, code: &str, replacements: &HashMap<String, String>) -> String {
        let tokens = tokenize(code);
        let mut out = String::new();
        for item in without_unused(items(&tokens).collect()) {
            let mut locals = Vec::new();
            let mut depth = 0;
            for (index, &token) in item.iter().enumerate() {
                depth += i32::from(matches!(token, "(" | "{")) - i32::from(matches!(token, ")" | "}"));
                let before = if index > 0 { item[index - 1] } else { "" };
                if is_declared(before, token, &item[index + 1..], depth) {
                    let scope = if depth > 0 { &mut locals } else { &mut self.globals };
                    if !scope.iter().any(|known| known == token) {
                        scope.push(token.to_owned());
                    }
                }
                let find = |scope: &[String]| scope.iter().position(|known| known == token).filter(|_| before != ".");
                let short = find(&locals).map(|at| name(b'a', at)).or(find(&self.globals).map(|at| name(b'A', at)));
                append(&mut out, short.as_ref().or(replacements.get(token)).map_or(token, String::as_str));
            }
        }
        out
    }
}

/// Uniforms keep their names, since Rust sets them by name.
fn is_declared(before: &str, token: &str, after: &[&str], depth: i32) -> bool {
    let is_name = token.starts_with(char::is_alphabetic) && !token.starts_with("u_") && token != "main";
    let continues_list = before == "," && (depth == 0 || matches!(after, ["=", next, ..] if *next != "="));
    is_name && (TYPES.contains(&before) || continues_list)
}

/// A letter, then a number if letters run out. No keyword has that form.
fn name(first: u8, index: usize) -> String {
    let letter = char::from(first + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26 - 1) }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Words and single marks. Spaces stay only where they keep `- -` from becoming `--`.
fn tokenize(code: &str) -> Vec<&str> {
    let mut tokens: Vec<&str> = Vec::new();
    for mut piece in code.split_whitespace() {
        if tokens.last().is_some_and(|last| matches!(*last, "+" | "-") && piece.starts_with(last)) {
            tokens.push(" ");
        }
        while !piece.is_empty() {
            let (token, rest) = piece.split_at(piece.find(|c| !is_word(c)).unwrap_or(piece.len()).max(1));
            tokens.push(token);
            piece = rest;
        }
    }
    tokens
}

/// Splits at the end of each top-level declaration and function.
fn items<'a>(tokens: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    let mut depth = 0;
    tokens.split_inclusive(move |&token| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        depth == 0 && matches!(token, ";" | "}")
    })
}

/// Drops the functions and constants that an include brought along and `main` never reaches.
fn without_unused<'a>(items: Vec<&'a [&'a str]>) -> Vec<&'a [&'a str]> {
    let mut kept: Vec<&[&str]> = Vec::new();
    for item in items.into_iter().rev() {
        let name = match item {
            [_, name, "(", ..] | ["const", _, name, ..] if *name != "main" => Some(name),
            _ => None,
        };
        if name.is_none_or(|name| kept.iter().any(|user| user.contains(name))) {
            kept.insert(0, item);
        }
    }
    kept
}

fn append(out: &mut String, token: &str) {
    if out.ends_with(is_word) && token.starts_with(is_word) {
        out.push(' ');
    }
    *out += token;
}
