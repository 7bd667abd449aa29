//! A parameter's value as people give it.

use crate::text::{format_number, parse_number};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A parameter's value. Numbers, text, `bool`s and arrays all convert to it.
///
/// Text is read as the tag reads an attribute, so `"0.5"` is a number and `"tomato"` a colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename = "ParamValue"))]
#[serde(untagged)]
pub enum Value {
    /// A number or a whole number.
    Number(f64),
    /// An option's name, or a CSS colour.
    Text(String),
    /// For a shader's switch.
    Bool(bool),
    /// A shader's vector, or a colour as red, green, blue and alpha from 0 to 1.
    Vector(#[cfg_attr(feature = "catalogue", ts(type = "readonly number[]"))] Vec<f64>),
}

impl Value {
    /// The number that it is, or that its text spells.
    pub fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Text(text) => parse_number(text.trim())?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    /// A list, or text such as "0.5 0.5".
    pub(super) fn as_numbers(&self) -> Option<Vec<f64>> {
        let numbers = match self {
            Self::Vector(numbers) => numbers.clone(),
            Self::Text(text) => words_of(text).map(parse_number).collect::<Option<_>>()?,
            _ => return None,
        };
        numbers.iter().all(|number| number.is_finite()).then_some(numbers)
    }

    /// As HTML reads a keyword.
    pub(super) fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Self::Text(text) if text.trim().eq_ignore_ascii_case(keyword.trim()))
    }
}

/// The items of a list that has spaces or commas between them.
pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it == ',' || it.is_ascii_whitespace()).filter(|word| !word.is_empty())
}

/// To the seven digits that an `f32` has, so that 0.1 reads as 0.1.
pub fn decimal(number: f32) -> f64 {
    let number = f64::from(number);
    let scale = 10f64.powi(6 - number.abs().log10().floor().clamp(-15.0, 6.0) as i32);
    (number * scale).round() / scale
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => format_number(*number).fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::Bool(truth) => truth.fmt(formatter),
            Self::Vector(numbers) => {
                numbers.iter().copied().map(format_number).collect::<Vec<_>>().join(" ").fmt(formatter)
            }
        }
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),+) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        })+
    };
}

conversions!(f64 => Number, f32 => Number, i32 => Number, u32 => Number, bool => Bool, &str => Text, String => Text);

impl<Number: Into<f64>, const LENGTH: usize> From<[Number; LENGTH]> for Value {
    fn from(numbers: [Number; LENGTH]) -> Self {
        Self::Vector(numbers.map(Into::into).into())
    }
}
