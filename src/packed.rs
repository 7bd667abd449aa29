//! Values as bytes, for what passes through the script from the build or one wasm file to another.

use crate::error::{Error, ErrorCode, Result};
use serde::{Serialize, de::DeserializeOwned};

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    // Only a list of unknown length could fail, and then `unpack` refuses the result.
    postcard::to_allocvec(value).unwrap_or_default()
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(damaged()),
    }
}

pub fn damaged() -> Error {
    Error::new(ErrorCode::InvalidValue, "The engine cannot read the effect. Serve all of dist/ from the same release.")
}
