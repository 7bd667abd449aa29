//! `params!` and `presets!`, with which a Rust effect declares its tables once.

use super::{
    info::{Group, ParamInfo, ParamKind, Values},
    value::Value,
};
use crate::{choice::Choice, text::parse_number};
use glam::Vec4;
use indexmap::IndexMap;

/// A Rust type that a parameter can have.
pub trait Stored {
    const KIND: ParamKind;
    const OPTIONS: &[&str] = &[];
    fn read(value: Vec4) -> Self;
}

impl Stored for f32 {
    const KIND: ParamKind = ParamKind::Number;
    fn read(value: Vec4) -> Self {
        value.x
    }
}

impl Stored for u32 {
    const KIND: ParamKind = ParamKind::Integer;
    fn read(value: Vec4) -> Self {
        value.x as u32
    }
}

impl Stored for Vec4 {
    const KIND: ParamKind = ParamKind::Color;
    fn read(value: Vec4) -> Self {
        value
    }
}

impl<T: Choice> Stored for T {
    const KIND: ParamKind = ParamKind::Choice;
    const OPTIONS: &[&str] = T::NAMES;
    fn read(value: Vec4) -> Self {
        T::ALL[(value.x as usize).min(T::ALL.len() - 1)]
    }
}

/// As much of a parameter as its shaders need to know.
#[derive(Debug)]
pub struct Declared {
    pub name: &'static str,
    pub kind: ParamKind,
    pub options: &'static [&'static str],
}

/// Declares an effect's parameters: `Params`, which reads their values, `DECLARED` for its shaders, and `params()`, their table.
macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $info:expr,)+) => {
        #[allow(non_camel_case_types)]
        pub(super) enum ParamIndex { $($name),+ }

        pub(super) const DECLARED: &[$crate::params::declare::Declared] = {
            use $crate::params::declare::{Declared, Stored};
            &[$(Declared { name: stringify!($name), kind: <$type>::KIND, options: <$type>::OPTIONS }),+]
        };

        #[allow(dead_code)]
        #[derive(Clone, Copy)]
        pub(super) struct Params<'a>(&'a [glam::Vec4]);

        // Many parameters are read only by shaders.
        #[allow(dead_code, non_snake_case, private_interfaces)]
        impl<'a> Params<'a> {
            pub(super) fn of(values: &'a [glam::Vec4]) -> Self {
                Self(values)
            }

            $(pub(super) fn $name(self) -> $type {
                $crate::params::declare::Stored::read(self.0[ParamIndex::$name as usize])
            })+
        }

        pub fn params() -> indexmap::IndexMap<String, $crate::params::ParamInfo> {
            #[allow(unused_imports)]
            use $crate::params::{Group, declare::*};
            let mut table = indexmap::IndexMap::new();
            $(add_param(&mut table, &DECLARED[ParamIndex::$name as usize], concat!($($doc),+), $info);)+
            table
        }
    };
}

/// Declares an effect's presets, each as its differences from the defaults.
macro_rules! presets {
    ($($preset:ident { $($name:ident: $value:literal),* $(,)? })+) => {
        pub fn presets() -> indexmap::IndexMap<String, $crate::params::Values> {
            $crate::params::declare::preset_table(&[
                $((stringify!($preset), &[$((stringify!($name), stringify!($value))),*])),+
            ])
        }
    };
}

pub fn add_param(table: &mut IndexMap<String, ParamInfo>, declared: &Declared, description: &str, info: ParamInfo) {
    let Declared { name, kind, options } = *declared;
    let description = Some(description.trim_ascii().into());
    table.insert(name.into(), ParamInfo { kind, options: owned(options), description, ..info });
}

/// Each value is the source text of a Rust literal, so that numbers and words can share one constant table.
pub fn preset_table(presets: &[(&str, &[(&str, &str)])]) -> IndexMap<String, Values> {
    let value = |&(name, literal): &(&str, &str)| {
        let value =
            parse_number(&literal.replace('_', "")).map_or_else(|| literal.trim_matches('"').into(), Value::Number);
        (name.to_owned(), value)
    };
    presets.iter().map(|&(name, values)| (name.to_owned(), values.iter().map(value).collect())).collect()
}

pub fn number<T: Into<f64>>(default: T, min: T, max: T) -> ParamInfo {
    ParamInfo { min: Some(min.into()), max: Some(max.into()), ..any(default.into()) }
}

pub fn color(default: &str) -> ParamInfo {
    any(default).group(Group::Colour)
}

/// A choice, or a number with no range.
pub fn any(default: impl Into<Value>) -> ParamInfo {
    ParamInfo { default: default.into(), group: Some(Group::Look), ..ParamInfo::default() }
}

impl ParamInfo {
    pub(crate) fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    pub(crate) fn group(self, group: Group) -> Self {
        Self { group: Some(group), ..self }
    }

    pub(crate) fn driven(self) -> Self {
        Self { driven: true, ..self }
    }

    pub(crate) fn only(mut self, choice: &str, options: &[&str]) -> Self {
        self.only.insert(choice.into(), owned(options));
        self
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}
