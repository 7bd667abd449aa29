//! The size of an ISF buffer, such as `max(floor($WIDTH * $quality), 1.0)`.

use super::{
    Refusal, malformed,
    tokens::{Token, text_at, tokenize},
    within_limit,
};

const MAX_TOKENS: usize = 100;

#[derive(Debug)]
pub enum Formula {
    Number(f32),
    /// By its place in the names that the formula was parsed with.
    Variable(usize),
    Call(fn(f32, f32) -> f32, Box<[Formula; 2]>),
}

impl Formula {
    pub fn parse(text: &str, names: &[&str]) -> Result<Self, Refusal> {
        let tokens = tokenize(text);
        within_limit(tokens.len(), MAX_TOKENS, "terms in a buffer's size")?;
        let mut parser = Parser { tokens: &tokens, at: 0, names };
        match parser.sum() {
            Some(formula) if parser.take("") => Ok(formula),
            _ => malformed(format!(
                "The buffer size \"{text}\" is not supported. Use $WIDTH, $HEIGHT, inputs, + - * /, and floor, ceil, round, abs, sqrt, min, max or pow."
            )),
        }
    }

    pub fn value(&self, variable: &dyn Fn(usize) -> f32) -> f32 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(index) => variable(*index),
            Self::Call(function, pair) => function(pair[0].value(variable), pair[1].value(variable)),
        }
    }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    at: usize,
    names: &'a [&'a str],
}

fn call(function: fn(f32, f32) -> f32, left: Formula, right: Formula) -> Formula {
    Formula::Call(function, Box::new([left, right]))
}

impl Parser<'_> {
    fn take(&mut self, text: &str) -> bool {
        let is_next = text_at(self.tokens, self.at) == text;
        self.at += usize::from(is_next);
        is_next
    }

    fn sum(&mut self) -> Option<Formula> {
        let mut left = self.product()?;
        loop {
            let function: fn(f32, f32) -> f32 = if self.take("+") {
                |a, b| a + b
            } else if self.take("-") {
                |a, b| a - b
            } else {
                return Some(left);
            };
            left = call(function, left, self.product()?);
        }
    }

    fn product(&mut self) -> Option<Formula> {
        let mut left = self.term()?;
        loop {
            let function: fn(f32, f32) -> f32 = if self.take("*") {
                |a, b| a * b
            } else if self.take("/") {
                |a, b| a / b
            } else {
                return Some(left);
            };
            left = call(function, left, self.term()?);
        }
    }

    fn term(&mut self) -> Option<Formula> {
        let word = text_at(self.tokens, self.at);
        self.at += 1;
        let function: fn(f32, f32) -> f32 = match word {
            "(" => return self.sum().filter(|_| self.take(")")),
            "-" => return Some(call(|a, _| -a, self.term()?, Formula::Number(0.0))),
            "$" => {
                self.at += 1;
                return self
                    .names
                    .iter()
                    .position(|&name| name == text_at(self.tokens, self.at - 1))
                    .map(Formula::Variable);
            }
            "floor" => |a, _| a.floor(),
            "ceil" => |a, _| a.ceil(),
            "round" => |a, _| a.round(),
            "abs" => |a, _| a.abs(),
            "sqrt" => |a, _| a.sqrt(),
            "min" => f32::min,
            "max" => f32::max,
            "pow" => f32::powf,
            number => return number.parse().ok().map(Formula::Number),
        };
        let first = self.take("(").then(|| self.sum())??;
        let second = if self.take(",") { self.sum()? } else { Formula::Number(0.0) };
        self.take(")").then(|| call(function, first, second))
    }
}
