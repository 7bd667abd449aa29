//! Reads a formula in an ISF header, such as `max(floor($WIDTH * $quality), 1.0)`.

use super::{
    text::malformed,
    tokens::{Token, text_at, tokenize},
};
use crate::{
    error::{Result, within_limit},
    passes::formula::{Formula, Operation},
};

const MAX_TOKENS: usize = 100;

/// `names` are its variables, in order.
pub fn parse(text: &str, names: &[&str]) -> Result<Formula> {
    let tokens = tokenize(text);
    within_limit(tokens.len(), MAX_TOKENS, "terms in a formula")?;
    let mut parser = Parser { tokens: &tokens, at: 0, names };
    match parser.sum() {
        Some(formula) if parser.take("") => Ok(formula),
        _ => malformed(format!(
            "The buffer size, count or rate \"{text}\" is not supported. Use $WIDTH, $HEIGHT, inputs, + - * /, and floor, ceil, round, abs, sqrt, min, max or pow."
        )),
    }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    at: usize,
    names: &'a [&'a str],
}

pub fn call(operation: Operation, left: Formula, right: Formula) -> Formula {
    Formula::Call(operation, Box::new((left, right)))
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
            let operation = if self.take("+") {
                Operation::Add
            } else if self.take("-") {
                Operation::Subtract
            } else {
                return Some(left);
            };
            left = call(operation, left, self.product()?);
        }
    }

    fn product(&mut self) -> Option<Formula> {
        let mut left = self.term()?;
        loop {
            let operation = if self.take("*") {
                Operation::Multiply
            } else if self.take("/") {
                Operation::Divide
            } else {
                return Some(left);
            };
            left = call(operation, left, self.term()?);
        }
    }

    fn term(&mut self) -> Option<Formula> {
        let word = text_at(self.tokens, self.at);
        self.at += 1;
        let operation = match word {
            "(" => return self.sum().filter(|_| self.take(")")),
            "-" => return Some(call(Operation::Subtract, Formula::Number(0.0), self.term()?)),
            "$" => {
                self.at += 1;
                return self
                    .names
                    .iter()
                    .position(|&name| name == text_at(self.tokens, self.at - 1))
                    .map(|index| Formula::Variable(index as u8));
            }
            "floor" => Operation::Floor,
            "ceil" => Operation::Ceil,
            "round" => Operation::Round,
            "abs" => Operation::Abs,
            "sqrt" => Operation::Sqrt,
            "min" => Operation::Min,
            "max" => Operation::Max,
            "pow" => Operation::Power,
            number => return number.parse().ok().filter(|it: &f32| it.is_finite()).map(Formula::Number),
        };
        let first = self.take("(").then(|| self.sum())??;
        let second = if self.take(",") { self.sum()? } else { Formula::Number(0.0) };
        self.take(")").then(|| call(operation, first, second))
    }
}
