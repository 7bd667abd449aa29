//! Finds a shader that compiles but can never be seen, because nothing gives its colour an alpha. A use of a variable
//! that is not understood here counts as giving one, so a shader that can be seen is never refused.

use super::{
    text::malformed,
    tokens::{Token, is_name, is_number, nesting, text_at, tokenize},
};
use crate::error::Result;
use std::collections::{HashMap, HashSet};

const OUTPUT: &str = "gl_FragColor";

/// `known` declares what the host provides.
pub fn check_alpha(tokens: &[Token], known: &str) -> Result<()> {
    let Some(last_use) = tokens.iter().rfind(|token| token.text == OUTPUT) else { return Ok(()) };
    if may_have_alpha(tokens, &tokenize(known)) {
        return Ok(());
    }
    malformed(format!(
        "Line {}: the alpha of {OUTPUT} is always 0, so nothing would show. Set {OUTPUT}.a, to 1.0 for opaque.",
        last_use.line
    ))
}

/// Follows the output back through each variable that is copied into it.
fn may_have_alpha(tokens: &[Token], known: &[Token]) -> bool {
    let mut uses: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, token) in tokens.iter().enumerate() {
        uses.entry(&token.text).or_default().push(at);
    }
    let provided: HashSet<&str> = known.iter().map(|token| &*token.text).collect();
    let mut names = vec![OUTPUT];
    while let Some(name) = names.pop() {
        let Some(places) = uses.remove(name) else { continue };
        let is_own = places.iter().any(|at| text_at(tokens, at.wrapping_sub(1)) == "vec4") && !provided.contains(name);
        if name != OUTPUT && !is_own {
            return true;
        }
        for at in places {
            match [-1, 1, 2, 3].map(|ahead| text_at(tokens, at.wrapping_add_signed(ahead))) {
                _ if tokens[at].in_directive => return true,
                [_, ".", channels, _] if !channels.contains(['a', 'w', 'q']) => {}
                ["=", ";", ..] => {}
                [_, "=", copied, ";"] if is_name(copied) => names.push(copied),
                [_, "=", "vec4", "("] if ends_in_zero(&tokens[at + 3..]) => {}
                _ => return true,
            }
        }
    }
    false
}

/// Whether the arguments that `tokens` starts with end the statement, and the last of them is a plain 0.
fn ends_in_zero(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let Some(close) = tokens.iter().position(|token| {
        depth += nesting(&token.text);
        depth == 0
    }) else {
        return false;
    };
    let [before, last, after] = [-2, -1, 1].map(|ahead| text_at(tokens, close.wrapping_add_signed(ahead)));
    let is_branched = tokens[..close].iter().any(|token| token.in_directive);
    matches!(before, "(" | ",") && is_number(last) && last.parse() == Ok(0.0) && after == ";" && !is_branched
}
