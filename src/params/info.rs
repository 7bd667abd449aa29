//! An effect's tables, whether they come from Rust or from a shader's header, and the one check of a value against them.

use super::{
    layer_box, palette,
    value::{Value, decimal},
};
use crate::{
    error::{Error, ErrorCode, Result},
    text::{format_number, parse_color},
};
use glam::Vec4;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::ops::Not;

choice!(
    /// What sort of value a parameter takes.
    #[derive(Default)]
    pub ParamKind {
        #[default]
        Number = "number",
        Integer = "integer",
        Color = "color",
        Choice = "choice",
        Boolean = "boolean",
        Vector = "vector",
        Box = "box",
    }
);

choice!(
    /// The heading that an editor files a parameter under.
    pub Group { Look = "Look", Motion = "Motion", Life = "Life", Place = "Place", Colour = "Colour", Playback = "Playback" }
);

/// Values by the names of their parameters.
pub type Values = IndexMap<String, Value>;

/// One parameter of an effect.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ParamInfo {
    /// What sort of value it takes.
    #[serde(rename = "type")]
    pub kind: ParamKind,
    /// Its value until a preset or the user gives another.
    pub default: Value,
    /// Smaller numbers are raised to this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub min: Option<f64>,
    /// Larger numbers are lowered to this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub max: Option<f64>,
    /// The words that a choice takes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// For a shader's menu: the numbers that it can be.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<f64>,
    /// For a shader's menu: the names of its numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// The effect animates it until it is set.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub driven: bool,
    /// A colour of a palette, which may be `none`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub optional: bool,
    /// A slider should move through the range by ratios.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub logarithmic: bool,
    /// It matters only while each of these choices has one of these options.
    #[serde(default, skip_deserializing, skip_serializing_if = "IndexMap::is_empty")]
    pub only: IndexMap<String, Vec<String>>,
    /// The heading that an editor files it under.
    #[serde(default, skip_deserializing, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub group: Option<Group>,
    /// A sentence or two on what it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub description: Option<String>,
    /// The name that a shader's header gives it for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub label: Option<String>,
}

/// An effect's parameters and presets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EffectInfo {
    /// It acts on a picture, and draws nothing without one.
    pub needs_picture: bool,
    /// An OBJ model can be its source.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub takes_model: bool,
    /// It can follow an element's [`Outline`](crate::Outline), and lie in front of the element.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub attaches: bool,
    /// By name, in the order that they are declared.
    pub params: IndexMap<String, ParamInfo>,
    /// Each preset's differences from the defaults.
    pub presets: IndexMap<String, Values>,
}

impl EffectInfo {
    pub(crate) fn index_of(&self, name: &str) -> Result<usize> {
        let unknown = || Error::not_one_of(ErrorCode::UnknownParameter, "a parameter", name, &names_of(&self.params));
        self.params.get_index_of(name).ok_or_else(unknown)
    }

    pub(crate) fn preset_index(&self, name: &str) -> Result<usize> {
        let unknown = || Error::not_one_of(ErrorCode::UnknownPreset, "a preset", name, &names_of(&self.presets));
        self.presets.keys().position(|known| known.eq_ignore_ascii_case(name.trim())).ok_or_else(unknown)
    }
}

fn names_of<T>(table: &IndexMap<String, T>) -> Vec<&str> {
    table.keys().map(String::as_str).collect()
}

impl ParamInfo {
    /// Whether it has nothing between two of its values.
    pub(crate) fn is_discrete(&self) -> bool {
        matches!(self.kind, ParamKind::Choice | ParamKind::Boolean) || !self.values.is_empty()
    }

    pub(crate) fn clamp(&self, number: f64) -> f64 {
        number.max(self.min.unwrap_or(f32::MIN.into())).min(self.max.unwrap_or(f32::MAX.into()))
    }

    /// A user's value as the engine stores it. Numbers are clamped, and anything else that does not fit is refused.
    #[doc(hidden)]
    pub fn read(&self, name: &str, value: &Value) -> Result<Vec4> {
        let stored = match self.kind {
            _ if !self.values.is_empty() => self.menu_number(value).map(scalar),
            ParamKind::Number => value.as_number().map(|number| scalar(self.clamp(number))),
            ParamKind::Integer => value.as_number().map(|number| scalar((self.clamp(number) + 0.5).floor())),
            _ => self.store(value),
        };
        stored.ok_or_else(|| Error::invalid(name, value, &self.advice()))
    }

    /// A table's own value as the engine stores it: up to four numbers, with a choice as its option's index.
    pub(crate) fn store(&self, value: &Value) -> Option<Vec4> {
        match self.kind {
            ParamKind::Number | ParamKind::Integer => value.as_number().map(scalar),
            ParamKind::Choice => self.options.iter().position(|it| value.is_keyword(it)).map(|at| scalar(at as f64)),
            ParamKind::Boolean => truth_of(value).map(|truth| scalar(truth.into())),
            ParamKind::Color if self.optional && value.is_keyword("none") => Some(palette::NONE),
            ParamKind::Color => rgba_of(value).map(|rgba| rgba.clamp(Vec4::ZERO, Vec4::ONE)),
            ParamKind::Vector => value.as_numbers().filter(|it| it.len() == self.length()).map(|it| vector(&it)),
            ParamKind::Box => layer_box::read(value),
        }
    }

    /// Whether a table may have this value just as it is written.
    #[doc(hidden)]
    pub fn takes(&self, value: &Value) -> bool {
        let is_own_form = match (self.kind, value) {
            (ParamKind::Number | ParamKind::Integer, Value::Number(number)) => self.clamp(*number) == *number,
            (ParamKind::Color, Value::Text(text)) => {
                text == "none" || text.starts_with('#') && matches!(text.len(), 7 | 9)
            }
            (ParamKind::Choice, Value::Text(option)) => self.options.contains(option),
            (ParamKind::Boolean, Value::Bool(_)) | (ParamKind::Vector, Value::Vector(_)) => true,
            _ => false,
        };
        is_own_form && self.store(value).is_some()
    }

    /// A stored value as people read it.
    pub(crate) fn describe(&self, stored: Vec4) -> Value {
        match self.kind {
            ParamKind::Number | ParamKind::Integer => decimal(stored.x).into(),
            ParamKind::Choice => self.options.get(stored.x as usize).cloned().unwrap_or_default().into(),
            ParamKind::Boolean => (stored.x != 0.0).into(),
            ParamKind::Vector | ParamKind::Box => {
                Value::Vector(stored.to_array().into_iter().take(self.length()).map(decimal).collect())
            }
            ParamKind::Color if palette::is_none(stored) => "none".into(),
            ParamKind::Color => {
                let rgba = u32::from_be_bytes(stored.to_array().map(|share| (share * 255.0).round() as u8));
                if rgba & 0xff == 0xff { format!("#{:06x}", rgba >> 8) } else { format!("#{rgba:08x}") }.into()
            }
        }
    }

    fn length(&self) -> usize {
        if let Value::Vector(numbers) = &self.default { numbers.len() } else { 1 }
    }

    fn menu_number(&self, value: &Value) -> Option<f64> {
        let labelled = || self.values.iter().zip(&self.labels).find(|(_, label)| value.is_keyword(label));
        value
            .as_number()
            .filter(|number| self.values.contains(number))
            .or_else(|| labelled().map(|(&number, _)| number))
    }

    /// What it takes, to follow "Use".
    pub(crate) fn advice(&self) -> String {
        let entry = |(&number, label)| format!("{} ({label})", format_number(number));
        match (self.kind, self.min.map(format_number).zip(self.max.map(format_number))) {
            _ if !self.values.is_empty() => {
                format!("one of: {}", self.values.iter().zip(&self.labels).map(entry).collect::<Vec<_>>().join(", "))
            }
            (ParamKind::Choice, _) => format!("one of: {}", self.options.join(", ")),
            (ParamKind::Boolean, _) => "true or false".into(),
            (ParamKind::Color, _) => "a CSS colour, such as tomato or #ff6347".into(),
            (ParamKind::Vector, _) => format!("{} numbers, such as \"0.5 0.5\"", self.length()),
            (ParamKind::Box, _) => layer_box::ADVICE.into(),
            (_, Some((min, max))) => format!("a number from {min} to {max}, with a point for decimals"),
            (_, None) => "a number, with a point for decimals".into(),
        }
    }
}

fn scalar(number: f64) -> Vec4 {
    vector(&[number])
}

fn vector(numbers: &[f64]) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|lane| numbers.get(lane).map_or(0.0, |&number| number as f32)))
}

fn truth_of(value: &Value) -> Option<bool> {
    match value.to_string().trim().to_ascii_lowercase().as_str() {
        "" | "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// sRGB with straight alpha.
fn rgba_of(value: &Value) -> Option<Vec4> {
    match value {
        Value::Text(css) => parse_color(css.trim()),
        _ => value.as_numbers().filter(|numbers| numbers.len() == 4).map(|numbers| vector(&numbers)),
    }
}

#[cfg(all(test, feature = "import"))]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Cases {
        info: ParamInfo,
        read: Vec<(Value, Value)>,
        refused: Vec<Value>,
    }

    /// The script's reader, which answers before the wasm has arrived, is held to the same cases.
    #[test]
    fn values_are_read_as_the_script_reads_them() {
        let table: Vec<Cases> = serde_json::from_str(include_str!("../../tests/values.json")).unwrap();
        for Cases { info, read, refused } in table {
            for (given, kept) in read {
                assert_eq!(info.describe(info.read("it", &given).unwrap()), kept);
            }
            for given in refused {
                assert!(info.read("it", &given).unwrap_err().to_string().contains("is not a valid it"), "{given}");
            }
        }
    }
}
