//! What every reader of a user's file needs.

use crate::error::{Error, ErrorCode, Result};

pub fn malformed<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::new(ErrorCode::Shader, message))
}

/// An error that has a line keeps it.
pub fn at_line(error: Error, line: usize) -> Error {
    if error.message().starts_with("Line ") { error } else { error.within(format_args!("Line {line}")) }
}

pub fn with_lf_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
