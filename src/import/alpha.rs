//! Finds a shader that compiles but can never be seen, because nothing gives its colour an alpha. Code that is not
//! understood here counts as giving one, so a shader that can be seen is never refused.

use super::{
    text::malformed,
    tokens::{Token, is_name, is_number, nesting, text_at, tokenize},
};
use crate::error::Result;
use std::collections::{HashMap, HashSet};

const OUTPUT: &str = "gl_FragColor";
/// A longer expression is not read, which bounds the recursion.
const MAX_EXPRESSION_TOKENS: usize = 500;

/// `known` declares what the host provides. `buffers` are the images that only this code draws to.
pub fn check_alpha(tokens: &[Token], known: &str, buffers: &[&str]) -> Result<()> {
    let Some(last_use) = tokens.iter().rfind(|token| token.text == OUTPUT) else { return Ok(()) };
    if may_have_alpha(tokens, &tokenize(known), buffers) {
        return Ok(());
    }
    malformed(format!(
        "Line {}: the alpha of {OUTPUT} is always 0, so nothing would show. Set {OUTPUT}.a, to 1.0 for opaque.",
        last_use.line
    ))
}

/// Follows the output back through each variable that goes into it.
fn may_have_alpha<'t>(tokens: &'t [Token], known: &[Token], buffers: &[&'t str]) -> bool {
    let mut uses: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, token) in tokens.iter().enumerate() {
        uses.entry(&token.text).or_default().push(at);
    }
    let after = |word: &str| -> HashSet<&str> {
        uses.get(word).into_iter().flatten().map(|at| text_at(tokens, at + 1)).collect()
    };
    let provided: HashSet<&str> = known.iter().map(|token| &*token.text).collect();
    let mut reader = AlphaReader {
        unchecked: vec![OUTPUT],
        variables: &after("vec4") - &provided,
        // A function's parameter may have a buffer's name.
        buffers: &HashSet::from_iter(buffers.iter().copied()) - &after("sampler2D"),
        macros: after("define"),
        has_matrices: uses.keys().any(|word| word.starts_with("mat") && word.contains('4')),
    };
    while let Some(name) = reader.unchecked.pop() {
        let Some(places) = uses.remove(name) else { continue };
        for at in places {
            match [-1, 1, 2].map(|ahead| text_at(tokens, at.wrapping_add_signed(ahead))) {
                _ if tokens[at].in_directive => return true,
                [_, ".", channels] if !channels.contains(['a', 'w', 'q']) => {}
                ["=" | "+" | "-" | "*" | "(", "+" | "-" | "*" | ";", _] | ["+" | "-" | "*", ")", _] => {}
                [_, "=", _] if statement(&tokens[at + 2..]).and_then(|it| reader.sum(it)) == Some(0.0) => {}
                _ => return true,
            }
        }
    }
    false
}

/// The tokens before the next semicolon.
fn statement<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let rest = tokens.iter().take(MAX_EXPRESSION_TOKENS);
    let end = rest.take_while(|token| !token.in_directive).position(|token| token.text == ";")?;
    Some(&tokens[..end])
}

/// The places of the tokens that are outside any bracket. A closing bracket is one of them.
fn outermost(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0;
    let is_outside = |&at: &usize| {
        depth += nesting(&tokens[at].text);
        depth == 0
    };
    (0..tokens.len()).filter(is_outside).collect()
}

/// Works out the alpha of an expression, if that is a constant while the output's is 0.
struct AlphaReader<'t> {
    /// The variables that were taken to have no alpha, which their uses must bear out.
    unchecked: Vec<&'t str>,
    variables: HashSet<&'t str>,
    buffers: HashSet<&'t str>,
    macros: HashSet<&'t str>,
    /// A product with one mixes the channels.
    has_matrices: bool,
}

impl<'t> AlphaReader<'t> {
    fn sum(&mut self, tokens: &'t [Token]) -> Option<f64> {
        let outer = outermost(tokens);
        let is_word = |text: &str| is_number(text) || is_name(text) && !self.macros.contains(text);
        let is_plain = |text: &str| is_word(text) || matches!(text, "+" | "-" | "*" | "." | ")");
        if matches!(&*tokens.last()?.text, "+" | "-" | "*") || !outer.iter().all(|&at| is_plain(&tokens[at].text)) {
            return None;
        }
        let last = |marks: &[&str]| outer.iter().copied().rfind(|&at| marks.contains(&&*tokens[at].text));
        let Some(at) = last(&["+", "-"]).or_else(|| last(&["*"])) else { return self.factor(tokens) };
        let left = self.sum(&tokens[..at]);
        let right = self.sum(&tokens[at + 1..]);
        match &*tokens[at].text {
            "+" => Some(left? + right?),
            "-" => Some(left? - right?),
            _ if self.has_matrices => None,
            _ if left == Some(0.0) || right == Some(0.0) => Some(0.0),
            _ => Some(left? * right?),
        }
    }

    fn factor(&mut self, tokens: &'t [Token]) -> Option<f64> {
        match tokens {
            [name] if name.text == OUTPUT || self.variables.contains(&*name.text) => {
                self.unchecked.push(&name.text);
                Some(0.0)
            }
            [number] if is_number(&number.text) => number.text.parse().ok(),
            [open, inner @ .., _] if open.text == "(" && outermost(tokens).len() == 1 => self.sum(inner),
            [name, _, arguments @ .., _] if outermost(tokens).len() == 2 => match (&*name.text, arguments) {
                ("vec4", [.., comma, last]) if comma.text == "," && is_number(&last.text) => last.text.parse().ok(),
                ("vec4", only) => self.sum(only),
                ("IMG_PIXEL" | "IMG_NORM_PIXEL" | "IMG_THIS_PIXEL" | "IMG_THIS_NORM_PIXEL", [image, ..]) => {
                    self.buffers.contains(&*image.text).then_some(0.0)
                }
                _ => None,
            },
            _ => None,
        }
    }
}
