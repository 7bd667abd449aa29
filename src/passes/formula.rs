//! Arithmetic that a shader effect leaves to the engine, such as the size of a buffer.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Power,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
}

#[derive(Debug, Serialize)]
pub enum Formula {
    Number(f32),
    /// The frame's width, its height, and then the inputs.
    Variable(u8),
    /// An operation that takes one number ignores the second.
    Call(Operation, Box<(Formula, Formula)>),
}

impl Formula {
    pub fn value(&self, variable: &dyn Fn(usize) -> f32) -> f32 {
        let (operation, a, b) = match self {
            Self::Number(number) => return *number,
            Self::Variable(index) => return variable(usize::from(*index)),
            Self::Call(operation, pair) => (operation, pair.0.value(variable), pair.1.value(variable)),
        };
        match operation {
            Operation::Add => a + b,
            Operation::Subtract => a - b,
            Operation::Multiply => a * b,
            Operation::Divide => a / b,
            Operation::Min => a.min(b),
            Operation::Max => a.max(b),
            Operation::Power => power(a, b),
            Operation::Floor => a.floor(),
            Operation::Ceil => a.ceil(),
            Operation::Round => (a + 0.5).floor(),
            Operation::Abs => a.abs(),
            Operation::Sqrt => a.sqrt(),
        }
    }
}

/// A whole power, times a repeated square root for each bit of the fraction. `powf` would add a kilobyte to every page.
fn power(base: f32, exponent: f32) -> f32 {
    let (mut result, mut root, mut fraction) = (base.powi(exponent.floor() as i32), base, exponent - exponent.floor());
    while fraction > 0.0 {
        (root, fraction) = (root.sqrt(), fraction * 2.0);
        if fraction >= 1.0 {
            (result, fraction) = (result * root, fraction - 1.0);
        }
    }
    result
}
