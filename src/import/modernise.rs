//! Rewrites older and desktop GLSL as GLSL ES 3.00.

use super::{
    promote::{conversion_functions, promote},
    tokens::{Token, has, is_name, nesting, text_at, write},
};
use std::collections::{HashMap, HashSet};

/// Ordinary names before GLSL ES 3.00.
const NEWLY_RESERVED: &str = "sample filter input output half common active partition resource patch fixed long short \
    cast noise restrict superp this class template union enum public static inline extern external interface using";
/// Built-in functions that shaders define for themselves, which GLSL ES 3.00 forbids.
const BUILT_IN: &str = "sign round trunc roundEven sinh cosh tanh asinh acosh atanh modf isnan isinf inverse transpose \
    determinant outerProduct distance length mod fract smoothstep step mix clamp normalize reflect atan pow abs";

/// The user's code with `main` renamed `mfx_main`, and after it `mfx_start`, which runs its global initialisers.
/// `known` declares what the host provides.
pub fn modernise(mut tokens: Vec<Token>, known: &str, is_vertex: bool) -> String {
    drop_directives(&mut tokens);
    promote(&mut tokens, known);
    rename(&mut tokens, is_vertex);
    rename_own_built_ins(&mut tokens);
    let calls: String = (0..hoist_initialisers(&mut tokens))
        .map(|at| format!("#ifdef MFX_HAS{at}\nmfx_start{at}();\n#endif\n"))
        .collect();
    format!("{}{}void mfx_start(){{\n{calls}}}\n", conversion_functions(), write(&tokens))
}

/// The name that a user's identifier has after modernising.
pub fn safe_name(name: &str) -> String {
    if has(NEWLY_RESERVED, name) || name == "texture" { format!("{name}_") } else { name.into() }
}

fn drop_directives(tokens: &mut [Token]) {
    let mut is_dropped = false;
    for index in 0..tokens.len() {
        if tokens[index].text == "#" || !tokens[index].in_directive {
            is_dropped = tokens[index].text == "#" && matches!(text_at(tokens, index + 1), "version" | "extension");
        }
        if is_dropped {
            (tokens[index].text, tokens[index].in_directive) = ("".into(), false);
        }
    }
}

fn rename(tokens: &mut [Token], is_vertex: bool) {
    for index in 0..tokens.len() {
        let is_called = text_at(tokens, index + 1) == "(";
        let token = &mut tokens[index];
        token.text = match &*token.text {
            "main" => "mfx_main".into(),
            "gl_FragColor" => "mfx_color".into(),
            "texture2D" => "texture".into(),
            "texture2DLod" | "texture2DLodEXT" => "textureLod".into(),
            "varying" if is_vertex => "out".into(),
            "varying" | "attribute" => "in".into(),
            "mediump" | "lowp" => "highp".into(),
            "texture" if is_called => continue,
            name if has(NEWLY_RESERVED, name) || name == "texture" => safe_name(name).into(),
            _ => continue,
        };
    }
}

/// Only calls with as many arguments as the user's version are renamed, so the built-in one stays within reach.
fn rename_own_built_ins(tokens: &mut [Token]) {
    let (mut open, mut arity, mut own) = (Vec::new(), HashMap::new(), HashSet::new());
    let mut is_desktop_only = false;
    for index in 0..tokens.len() {
        if tokens[index].text == "#" {
            let directive = [1, 2].map(|ahead| text_at(tokens, index + ahead));
            is_desktop_only =
                directive == ["ifndef", "GL_ES"] || is_desktop_only && !matches!(directive[0], "else" | "endif");
        }
        match (nesting(&tokens[index].text), open.last_mut()) {
            (1, _) => open.push((index, 1)),
            (0, Some((_, count))) if tokens[index].text == "," => *count += 1,
            (-1, Some(&mut (start, count))) => {
                open.pop();
                let name = text_at(tokens, start.wrapping_sub(1));
                if tokens[start].text == "(" && has(BUILT_IN, name) {
                    arity.insert(start - 1, count);
                    if open.is_empty() && !is_desktop_only && text_at(tokens, index + 1) == "{" {
                        own.insert((name.to_owned(), count));
                    }
                }
            }
            _ => {}
        }
    }
    for (index, count) in arity {
        let name = tokens[index].text.to_string();
        if own.contains(&(name.clone(), count)) {
            tokens[index].text = format!("own_{name}").into();
        }
    }
}

/// A global may only start from a constant, so `float a = TIME;` becomes `float a; void mfx_start0(){a = TIME;}`
/// in the same place. Returns how many such functions there are.
fn hoist_initialisers(tokens: &mut [Token]) -> usize {
    let (mut count, mut depth, mut statement) = (0, 0, Vec::new());
    for index in 0..tokens.len() {
        if tokens[index].in_directive || tokens[index].text.is_empty() {
            continue;
        }
        let step = nesting(&tokens[index].text);
        if depth == 0 {
            statement.push(index);
        }
        depth += step;
        if depth == 0 && matches!(&*tokens[index].text, ";" | "}") {
            count += usize::from(hoist(tokens, &std::mem::take(&mut statement), count));
        }
    }
    count
}

/// `statement` is the tokens of one that are outside any bracket.
fn hoist(tokens: &mut [Token], statement: &[usize], number: usize) -> bool {
    let text = |at: usize| statement.get(at).map_or("", |&index| &tokens[index].text);
    let type_at = usize::from(matches!(text(0), "highp"));
    let is_plain =
        !matches!(text(0), "const" | "uniform" | "in" | "out") && is_name(text(type_at)) && is_name(text(type_at + 1));
    let all = || (0..statement.len()).map(text);
    if !is_plain || text(type_at + 2) == "[" || !all().any(|each| each == "=") || all().next_back() != Some(";") {
        return false;
    }
    let names: Vec<&str> =
        (type_at + 1..statement.len()).filter(|&at| at == type_at + 1 || text(at - 1) == ",").map(text).collect();
    let (declared, end) = (format!("{};void mfx_start{number}(){{", names.join(",")), statement[statement.len() - 1]);
    tokens[statement[type_at + 1]].prefix.insert_str(0, &declared);
    // The macro is defined only if the preprocessor kept this part.
    tokens[end].suffix += &format!("}}\n#define MFX_HAS{number}\n#line {}\n", tokens[end].line);
    true
}
