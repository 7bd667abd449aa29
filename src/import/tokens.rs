//! GLSL as tokens that remember their lines, so that it can be rewritten and errors still point at the user's own.

use crate::passes::shader_log::{PAST_THE_END, TAB_LINES};
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    /// The spaces and comments before it.
    pub gap: &'a str,
    pub line: usize,
    pub in_directive: bool,
    /// Text to write just before and after it.
    pub prefix: String,
    pub suffix: String,
}

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=",
];

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && text.chars().all(is_word)
}

/// Whether a list of words with spaces between them has this one.
pub fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|each| each == word)
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn is_number(text: &str) -> bool {
    text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

/// Always ends with an empty token, whose gap is whatever follows the last real one.
pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = source;
    let mut line = 1;
    let mut in_directive = false;
    loop {
        let (gap, after) = rest.split_at(gap_length(rest));
        let (text, after) = after.split_at(token_length(after));
        let breaks = gap.matches('\n').count();
        line += breaks;
        in_directive = text == "#" || in_directive && breaks == gap.matches("\\\n").count();
        tokens.push(Token { text: text.into(), gap, line, in_directive, prefix: String::new(), suffix: String::new() });
        if text.is_empty() {
            return tokens;
        }
        rest = after;
    }
}

fn gap_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0');
        rest = if rest.starts_with("//") {
            &rest[rest.find('\n').unwrap_or(rest.len())..]
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |(_, after)| after)
        } else if let Some(after) = rest.strip_prefix("\\\n") {
            after
        } else {
            return text.len() - rest.len();
        };
    }
}

fn token_length(text: &str) -> usize {
    let Some(first) = text.chars().next() else { return 0 };
    if is_number(&text[..text.floor_char_boundary(2)]) {
        let is_hex = text.starts_with("0x");
        let mut last = first;
        let ends = |c: char| {
            let is_sign = matches!(c, '+' | '-') && matches!(std::mem::replace(&mut last, c), 'e' | 'E') && !is_hex;
            last = c;
            !(is_word(c) || c == '.' || is_sign)
        };
        return text.find(ends).unwrap_or(text.len());
    }
    if is_word(first) {
        return text.find(|c| !is_word(c)).unwrap_or(text.len());
    }
    OPERATORS.iter().find(|operator| text.starts_with(**operator)).map_or(first.len_utf8(), |operator| operator.len())
}

/// The code with no comments, and every token on the line that it came from.
pub fn write(tokens: &[Token]) -> String {
    let mut code = String::from("\n#line 1\n");
    let mut line = 1;
    for token in tokens {
        if token.line / TAB_LINES != line / TAB_LINES {
            line = token.line;
            code += &format!("\n#line {line}\n");
        }
        let is_continued = token.in_directive && token.text != "#";
        code += &(if is_continued { "\\\n" } else { "\n" }).repeat(token.line - line);
        code.extend([if token.gap.is_empty() { "" } else { " " }, &token.prefix, &token.text, &token.suffix]);
        line = token.line;
    }
    code + &past_the_end(tokens)
}

/// Goes before a line of ours that follows these tokens.
pub fn past_the_end(tokens: &[Token]) -> String {
    let last = tokens.iter().rfind(|token| !token.text.is_empty()).map_or(1, |token| token.line);
    format!("\n#line {}\n", last + PAST_THE_END)
}

/// The text of a token, or nothing past either end.
pub fn text_at<'t>(tokens: &'t [Token], index: usize) -> &'t str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// How a token changes the depth of brackets.
pub fn nesting(text: &str) -> i32 {
    i32::from(matches!(text, "(" | "[" | "{")) - i32::from(matches!(text, ")" | "]" | "}"))
}

/// Whether a function of this name is declared outside any macro.
pub fn defines(tokens: &[Token], result: &str, name: &str) -> bool {
    let is_it = |three: &[Token]| three[0].text == result && three[1].text == name && three[2].text == "(";
    tokens.windows(3).any(|three| is_it(three) && !three[0].in_directive)
}

pub fn mentions(tokens: &[Token], name: &str) -> bool {
    tokens.iter().any(|token| token.text == name)
}
