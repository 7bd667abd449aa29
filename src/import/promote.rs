//! Desktop GLSL turns an int into a float wherever one is due, and GLSL ES does not. This follows expressions just
//! far enough to tell the two apart, and writes the conversion out. What it cannot type it leaves alone.

use super::tokens::{Token, has, is_name, is_number, nesting, tokenize};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
enum Base {
    Int,
    /// Also vectors and matrices of floats.
    Float,
    Uint,
    /// A vector of ints, or a part of one.
    Ints,
    Uints,
    Other,
}

/// Deeper expressions than this are not followed, so that no input can exhaust the stack.
const MAX_DEPTH: usize = 60;
const TAKES_FLOATS: &str = "sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt floor ceil fract round mod \
    mix step smoothstep length distance dot cross normalize radians degrees";
const TAKES_EITHER: &str = "min max clamp abs sign";
const LEVELS: [&str; 7] = ["|| ^^ &&", "| ^ &", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
const SHIFTS: usize = 4;

fn base_of(type_name: &str) -> Option<Base> {
    match type_name.trim_end_matches(|c: char| c.is_ascii_digit() || c == 'x') {
        "int" => Some(Base::Int),
        "float" | "vec" | "mat" => Some(Base::Float),
        "uint" => Some(Base::Uint),
        "ivec" => Some(Base::Ints),
        "uvec" => Some(Base::Uints),
        "bool" | "bvec" | "void" | "sampler2D" => Some(Base::Other),
        _ => None,
    }
}

/// An expression's type and its first and last tokens.
type Value = (Base, usize, usize);

#[derive(Default)]
struct Reader {
    words: Vec<String>,
    at: usize,
    depth: usize,
    /// For each name, its types from the outermost scope in.
    variables: HashMap<String, Vec<Base>>,
    /// The names that each declares. That of a `for` has no brace to close it, but the word at which it ends.
    scopes: Vec<(Vec<String>, usize)>,
    fields: HashMap<String, Base>,
    /// The result and the parameters. Where overloads disagree, `Other`.
    functions: HashMap<String, Vec<Base>>,
    returns: Option<Base>,
    conversions: Vec<(&'static str, usize, usize)>,
}

/// `mfx_float` and `mfx_uint`, which convert whatever part of a vector of ints or uints is given.
pub fn conversion_functions() -> String {
    let sizes =
        [["float", "int", "uint"], ["vec2", "ivec2", "uvec2"], ["vec3", "ivec3", "uvec3"], ["vec4", "ivec4", "uvec4"]];
    let overload = |(name, to, from)| format!("{to} mfx_{name}({from} x){{return {to}(x);}}");
    let overloads = sizes.into_iter().flat_map(|[float, int, uint]| {
        [("float", float, int), ("float", float, uint), ("float", float, float), ("uint", uint, int)]
    });
    overloads.map(overload).collect()
}

pub fn promote(tokens: &mut [Token], known: &str) {
    let mut reader = Reader { scopes: vec![(Vec::new(), usize::MAX)], ..Reader::default() };
    reader.read(tokenize(known).iter().map(|token| token.text.to_string()).collect());
    for line in tokens.chunk_by(|_, next| next.in_directive && next.text != "#") {
        // A macro that stands for a value has that value's type.
        if let [_, define, name, body @ ..] = line
            && define.text == "define"
            && body.first().is_some_and(|first| !first.gap.is_empty())
        {
            reader.words = body.iter().map(|token| token.text.to_string()).collect();
            reader.at = 0;
            let base = reader.assignment().0;
            reader.declare(name.text.to_string(), base);
        }
    }
    let code: Vec<usize> =
        (0..tokens.len()).filter(|&at| !tokens[at].in_directive && !tokens[at].text.is_empty()).collect();
    reader.read(code.iter().map(|&at| tokens[at].text.to_string()).collect());
    for (conversion, first, last) in reader.conversions {
        tokens[code[first]].prefix.insert_str(0, conversion);
        tokens[code[last]].suffix.push(')');
    }
}

impl Reader {
    fn read(&mut self, words: Vec<String>) {
        self.words = words;
        self.at = 0;
        self.conversions.clear();
        while self.at < self.words.len() {
            let before = self.at;
            self.statement();
            self.at = self.at.max(before + 1);
        }
    }

    fn peek(&self, ahead: usize) -> &str {
        self.words.get(self.at + ahead).map_or("", String::as_str)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.peek(0) == word;
        self.at += usize::from(is_next);
        is_next
    }

    fn declare(&mut self, name: String, base: Base) {
        self.variables.entry(name.clone()).or_default().push(base);
        if let Some((scope, _)) = self.scopes.last_mut() {
            scope.push(name);
        }
    }

    fn expect(&mut self, due: Base, (base, first, last): Value) {
        let conversion = match (due, base) {
            (Base::Float, Base::Int | Base::Uint) => " float(",
            (Base::Float, Base::Ints | Base::Uints) => " mfx_float(",
            (Base::Uint | Base::Uints, Base::Int) => " uint(",
            (Base::Uint | Base::Uints, Base::Ints) => " mfx_uint(",
            _ => return,
        };
        if first <= last && last < self.words.len() {
            self.conversions.push((conversion, first, last));
        }
    }

    fn close_scope(&mut self) {
        let closed = if self.scopes.len() > 1 { self.scopes.pop() } else { None };
        for name in closed.unwrap_or_default().0 {
            self.variables.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// Just past the statement that starts here.
    fn end_of_statement(&self) -> usize {
        let mut depth = 0;
        let length = (0..self.words.len() - self.at).position(|ahead| {
            depth += nesting(self.peek(ahead));
            depth <= 0 && matches!(self.peek(ahead), ";" | "}") && self.peek(ahead + 1) != "else"
        });
        length.map_or(usize::MAX, |length| self.at + length + 1)
    }

    fn statement(&mut self) {
        while self.scopes.last().is_some_and(|&(_, end)| end <= self.at) {
            self.close_scope();
        }
        if self.take("{") {
            self.scopes.push((Vec::new(), usize::MAX));
        } else if self.take("}") {
            self.close_scope();
        } else if self.peek(0) == "for" && self.scopes.len() < MAX_DEPTH {
            self.scopes.push((Vec::new(), self.end_of_statement()));
            self.at += 2;
        } else if self.take("return") {
            let value = self.assignment();
            self.expect(self.returns.unwrap_or(Base::Other), value);
        } else if has("for if while switch", self.peek(0)) {
            self.at += 2;
        } else if has("else do case const uniform varying in out highp mediump lowp", self.peek(0)) {
            self.at += 1;
        } else if is_name(self.peek(0)) && is_name(self.peek(1)) {
            self.declaration();
        } else {
            self.assignment();
        }
    }

    fn declaration(&mut self) {
        let base = base_of(self.peek(0)).unwrap_or(Base::Other);
        self.at += 1;
        if self.peek(1) == "(" {
            return self.function(base);
        }
        loop {
            let name = self.peek(0).to_owned();
            self.at += 1;
            if self.take("[") {
                self.assignment();
                self.take("]");
            }
            if self.take("=") {
                let value = self.assignment();
                self.expect(base, value);
            }
            // Any variable may be a struct's field. Only a name that always has one type is trusted as such.
            self.fields
                .entry(name.clone())
                .and_modify(|known| *known = if *known == base { base } else { Base::Other })
                .or_insert(base);
            self.declare(name, base);
            if !self.take(",") {
                return;
            }
        }
    }

    fn function(&mut self, result: Base) {
        let name = self.peek(0).to_owned();
        let mut signature = vec![result];
        let mut parameters = Vec::new();
        self.at += 2;
        while !matches!(self.peek(0), ")" | "") {
            if is_name(self.peek(0)) && is_name(self.peek(1)) && !is_name(self.peek(2)) {
                signature.push(base_of(self.peek(0)).unwrap_or(Base::Other));
                parameters.push((self.peek(1).to_owned(), signature[signature.len() - 1]));
            }
            self.at += 1;
        }
        self.at += 1;
        if let Some(other) = self.functions.get(&name) {
            signature
                .iter_mut()
                .enumerate()
                .filter(|(at, base)| other.get(*at) != Some(base))
                .for_each(|(_, base)| *base = Base::Other);
        }
        self.functions.insert(name, signature);
        if self.take("{") {
            self.scopes.push((Vec::new(), usize::MAX));
            parameters.into_iter().for_each(|(name, base)| self.declare(name, base));
            self.returns = Some(result);
        }
    }

    fn assignment(&mut self) -> Value {
        if self.depth >= MAX_DEPTH {
            return (Base::Other, self.at, self.at);
        }
        self.depth += 1;
        let mut value = self.binary(0);
        if self.take("?") {
            let yes = self.assignment();
            self.take(":");
            let no = self.assignment();
            value = (self.balance(yes, no), value.1, no.2);
        } else if has("= += -= *= /=", self.peek(0)) {
            self.at += 1;
            let assigned = self.assignment();
            self.expect(value.0, assigned);
            value.2 = assigned.2;
        }
        self.depth -= 1;
        value
    }

    /// Converts whichever side is an int if the other is a float, and returns the type of the two together.
    fn balance(&mut self, left: Value, right: Value) -> Base {
        self.expect(left.0, right);
        self.expect(right.0, left);
        match (left.0, right.0) {
            (Base::Float, _) | (_, Base::Float) => Base::Float,
            (Base::Int, Base::Int) => Base::Int,
            (Base::Uints, _) | (_, Base::Uints) | (Base::Uint, Base::Ints) | (Base::Ints, Base::Uint) => Base::Uints,
            (Base::Uint | Base::Int, Base::Uint | Base::Int) => Base::Uint,
            _ => Base::Other,
        }
    }

    fn binary(&mut self, level: usize) -> Value {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1);
        while has(operators, self.peek(0)) {
            self.at += 1;
            let right = self.binary(level + 1);
            // A shift may mix the two kinds of int, and has the type of its left side.
            let base = if level == SHIFTS { left.0 } else { self.balance(left, right) };
            left = (if level >= SHIFTS || level == 1 { base } else { Base::Other }, left.1, right.2);
        }
        left
    }

    fn operand(&mut self) -> Value {
        let first = self.at;
        while has("- + ! ~ ++ --", self.peek(0)) {
            self.at += 1;
        }
        let word = self.peek(0).to_owned();
        let mut base = Base::Other;
        if self.take("(") {
            base = self.assignment().0;
            self.take(")");
        } else if is_number(&word) {
            self.at += 1;
            let is_int = word.bytes().all(|byte| byte.is_ascii_digit());
            base = if is_int {
                Base::Int
            } else if word.contains(['x', 'u', 'U']) {
                Base::Other
            } else {
                Base::Float
            };
        } else if is_name(&word) {
            self.at += 1;
            let variable = self.variables.get(&word).and_then(|types| types.last().copied());
            base = if self.take("(") { self.call(&word) } else { variable.unwrap_or(Base::Other) };
        }
        loop {
            if self.take("[") {
                self.assignment();
                self.take("]");
            } else if self.take(".") {
                base = match (base, self.peek(0)) {
                    (_, "length") => Base::Int,
                    (Base::Other, field) if field.len() > 1 => self.fields.get(field).copied().unwrap_or(Base::Other),
                    _ => base,
                };
                self.at += 1;
                self.at += 2 * usize::from(self.peek(0) == "(");
            } else if !self.take("++") && !self.take("--") {
                return (base, first, self.at.saturating_sub(1));
            }
        }
    }

    fn call(&mut self, name: &str) -> Base {
        let mut arguments = vec![self.assignment()];
        while self.take(",") {
            arguments.push(self.assignment());
        }
        self.take(")");
        if let Some(signature) = self.functions.get(name).filter(|signature| signature.len() <= 64).cloned() {
            signature[1..].iter().zip(arguments).for_each(|(&due, argument)| self.expect(due, argument));
            return signature[0];
        }
        let is_either = has(TAKES_EITHER, name);
        if has(TAKES_FLOATS, name) || is_either && arguments.iter().any(|argument| argument.0 == Base::Float) {
            arguments.into_iter().for_each(|argument| self.expect(Base::Float, argument));
            return Base::Float;
        }
        let is_lookup = matches!(name, "texture" | "texture2D");
        base_of(name).unwrap_or(if is_either {
            arguments[0].0
        } else if is_lookup {
            Base::Float
        } else {
            Base::Other
        })
    }
}
