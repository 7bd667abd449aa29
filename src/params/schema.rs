//! Defaults, ranges, descriptions and presets. The build turns them into the script's tables, types and reference
//! page, so `effects` and `params` can be read before the wasm arrives and none of this is linked into it.

use super::param::Kind;
use glam::Vec4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// An option's name, or a colour as `#rrggbb` or `#rrggbbaa`.
    Text(&'static str),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&'static str> for Value {
    fn from(text: &'static str) -> Self {
        Self::Text(text)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Group {
    Look,
    Motion,
    Place,
    Colour,
    Playback,
}

#[derive(Debug)]
pub struct Setting {
    pub default: Value,
    pub range: Option<(f64, f64)>,
    /// The heading that an editor files it under.
    pub group: Group,
    /// A slider should move through the range by ratios.
    pub logarithmic: bool,
    /// The engine animates it until the user sets it.
    pub driven: bool,
    /// It matters only while the named choice has one of these options.
    pub only: Option<(&'static str, &'static [&'static str])>,
}

pub fn number<T: Into<f64>>(default: T, min: T, max: T) -> Setting {
    Setting { default: Value::Number(default.into()), range: Some((min.into(), max.into())), ..text("") }
}

pub fn any_number(default: i32) -> Setting {
    Setting { default: default.into(), ..text("") }
}

pub fn color(default: &'static str) -> Setting {
    text(default).group(Group::Colour)
}

pub fn text(default: &'static str) -> Setting {
    Setting {
        default: Value::Text(default),
        range: None,
        group: Group::Look,
        logarithmic: false,
        driven: false,
        only: None,
    }
}

impl Setting {
    pub fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    pub fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub fn driven(self) -> Self {
        Self { driven: true, ..self }
    }

    pub fn only(self, choice: &'static str, options: &'static [&'static str]) -> Self {
        Self { only: Some((choice, options)), ..self }
    }
}

#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub doc: &'static str,
    pub setting: Setting,
}

impl Param {
    /// The value as the engine stores it, or `None` if this parameter cannot take it.
    pub fn store(&self, value: Value) -> Option<Vec4> {
        match (self.kind, value) {
            (Kind::Number | Kind::Integer, Value::Number(number)) => {
                let (min, max) = self.setting.range?;
                (min..=max).contains(&number).then_some(Vec4::X * number as f32)
            }
            (Kind::Choice(options), Value::Text(option)) => {
                Some(Vec4::X * options.iter().position(|&known| known == option)? as f32)
            }
            (Kind::Color, Value::Text(hex)) if matches!(hex.len(), 7 | 9) => {
                let rgba = u32::from_str_radix(&format!("{:f<8}", hex.strip_prefix('#')?), 16).ok()?;
                Some(Vec4::from_array(rgba.to_be_bytes().map(f32::from)) / 255.0)
            }
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub values: Vec<(&'static str, Value)>,
}

/// Declares an effect's presets, each as its differences from the defaults.
macro_rules! presets {
    ($($preset:ident { $($name:ident: $value:literal),* $(,)? })+) => {
        pub fn presets() -> Vec<$crate::params::schema::Preset> {
            vec![$($crate::params::schema::Preset {
                name: stringify!($preset),
                values: vec![$((stringify!($name), $value.into())),*],
            }),+]
        }
    };
}

#[derive(Debug)]
pub struct Schema {
    pub name: &'static str,
    pub needs_picture: bool,
    pub takes_model: bool,
    pub params: Vec<Param>,
    pub presets: Vec<Preset>,
}
