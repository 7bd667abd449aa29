//! Reads the values of an ISF header or a Shadertoy work.

use super::{draft::Draft, formula};
use crate::{
    error::{Result, within_limit},
    passes::formula::{FRAME_VARIABLES, Formula, Operation},
};
use serde_json::Value;

/// Real files write truth as a boolean, a number or a string.
pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(u8::from(*truth).into()),
        Value::String(text) => match &*text.trim().to_ascii_lowercase() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            text => text.parse().ok().filter(|it: &f64| it.is_finite()),
        },
        other => other.as_f64(),
    }
}

pub fn list(value: &Value) -> Result<&[Value]> {
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    within_limit(items.len(), 200, "entries in a list of the header").map(|()| items)
}

pub fn formula_in(value: &Value, draft: &Draft) -> Result<Option<Formula>> {
    let names: Vec<&str> = FRAME_VARIABLES.into_iter().chain(draft.inputs.iter().map(|input| &*input.name)).collect();
    match value {
        Value::Null => Ok(None),
        Value::String(text) => formula::parse(text, &names).map(Some),
        other => formula::parse(&other.to_string(), &names).map(Some),
    }
}

/// A formula, or the sum of a list of them.
pub fn sum_in(value: &Value, draft: &Draft) -> Result<Option<Formula>> {
    let terms = if value.is_array() { list(value)? } else { std::slice::from_ref(value) };
    let terms = terms.iter().map(|term| formula_in(term, draft)).collect::<Result<Vec<_>>>()?;
    Ok(terms.into_iter().flatten().reduce(|sum, term| formula::call(Operation::Add, sum, term)))
}
