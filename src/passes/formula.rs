//! Arithmetic that a shader effect leaves to the engine, such as the size of a buffer.

use serde::{Deserialize, Serialize};

/// The variables that come before a shader's inputs.
pub const FRAME_VARIABLES: [&str; 4] = ["WIDTH", "HEIGHT", "PICTURE", "PALETTE_SLOPE"];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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

#[derive(Debug, Serialize, Deserialize)]
pub enum Formula {
    Number(f32),
    /// One of the [`FRAME_VARIABLES`], or past those an input.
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
            Operation::Power => a.powf(b),
            Operation::Floor => a.floor(),
            Operation::Ceil => a.ceil(),
            Operation::Round => (a + 0.5).floor(),
            Operation::Abs => a.abs(),
            Operation::Sqrt => a.sqrt(),
        }
    }
}
