//! An effect's tables as the script, its types and the docs take them, whether they come from Rust or from a shader.

use crate::params::{
    param::Kind,
    schema::{self, Param, Schema},
};
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::ops::Not;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    #[default]
    Number,
    Integer,
    Color,
    Choice,
    Boolean,
    Vector,
}

#[derive(Debug, Default, Serialize)]
pub struct ParamInfo {
    pub r#type: Type,
    pub default: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// For a menu of numbers, with their `labels`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub driven: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub logarithmic: bool,
    /// `{ choice: [options] }`
    #[serde(skip_serializing_if = "Value::is_null")]
    pub only: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EffectInfo {
    pub needs_picture: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub takes_model: bool,
    pub params: Map<String, Value>,
    pub presets: Map<String, Value>,
}

impl ParamInfo {
    /// Some files have a default outside their own range, and are meant to be seen with it.
    pub fn number(r#type: Type, default: Option<f64>, min: Option<f64>, max: Option<f64>) -> Self {
        let default = default.unwrap_or(min.unwrap_or(0.0).max(0.0));
        let (min, max) = (min.map(|min| min.min(default)), max.map(|max| max.max(default)));
        Self { r#type, default: default.into(), min, max, ..Self::default() }
    }

    pub fn boolean(default: &[f64]) -> Self {
        Self { r#type: Type::Boolean, default: default.first().is_some_and(|&it| it != 0.0).into(), ..Self::default() }
    }

    pub fn color(rgba: &[f64]) -> Self {
        let channel = |at: usize| rgba.get(at).map_or(if at == 3 { 1.0 } else { 0.0 }, |share| share.clamp(0.0, 1.0));
        let hex = u32::from_be_bytes([0, 1, 2, 3].map(|at| (channel(at) * 255.0).round() as u8));
        Self { r#type: Type::Color, default: format!("#{hex:08x}").into(), ..Self::default() }
    }

    pub fn vector(size: usize, default: &[f64]) -> Self {
        let default = (0..size).map(|at| default.get(at).copied().unwrap_or(0.0)).collect();
        Self { r#type: Type::Vector, default, ..Self::default() }
    }

    /// Whether a preset may give it this value.
    pub fn takes(&self, value: &Value) -> bool {
        let is_in_range = |it: f64| self.min.is_none_or(|min| it >= min) && self.max.is_none_or(|max| it <= max);
        let is_hex = |hex: &str| matches!(hex.len(), 6 | 8) && hex.chars().all(|digit| digit.is_ascii_hexdigit());
        match (self.r#type, value) {
            (Type::Number | Type::Integer, _) => value.as_f64().is_some_and(is_in_range),
            (Type::Color, Value::String(text)) => text.strip_prefix('#').is_some_and(is_hex),
            (Type::Choice, Value::String(option)) => self.options.contains(option),
            (Type::Vector, Value::Array(parts)) => {
                Some(parts.len()) == self.default.as_array().map(Vec::len) && parts.iter().all(Value::is_number)
            }
            (kind, _) => kind == Type::Boolean && value.is_boolean(),
        }
    }
}

fn json_of(value: schema::Value) -> Value {
    match value {
        schema::Value::Number(number) => number.into(),
        schema::Value::Text(text) => text.into(),
    }
}

pub fn table_of(params: &[Param]) -> Map<String, Value> {
    let row = |Param { name, kind, doc, setting }: &Param| {
        let (r#type, options) = match *kind {
            Kind::Number => (Type::Number, &[][..]),
            Kind::Integer => (Type::Integer, &[][..]),
            Kind::Color => (Type::Color, &[][..]),
            Kind::Choice(options) => (Type::Choice, options),
        };
        let (min, max) = setting.range.unzip();
        let info = ParamInfo {
            r#type,
            default: json_of(setting.default),
            min,
            max,
            options: options.iter().map(|&option| option.into()).collect(),
            driven: setting.driven,
            logarithmic: setting.logarithmic,
            only: setting.only.map_or(Value::Null, |(choice, options)| json!({ choice: options })),
            group: Some(format!("{:?}", setting.group)),
            description: Some(doc.to_string()),
            ..ParamInfo::default()
        };
        (name.to_string(), json!(info))
    };
    params.iter().map(row).collect()
}

impl From<&Schema> for EffectInfo {
    fn from(&Schema { needs_picture, takes_model, ref params, ref presets, .. }: &Schema) -> Self {
        let preset = |preset: &schema::Preset| {
            (preset.name.into(), preset.values.iter().map(|&(name, value)| (name, json_of(value))).collect())
        };
        Self { needs_picture, takes_model, params: table_of(params), presets: presets.iter().map(preset).collect() }
    }
}
