//! Parameters as the engine reads them: one `Vec4` each, in table order, for Rust and shaders alike.

use glam::Vec4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Integer,
    /// sRGB with straight alpha.
    Color,
    /// Stored as the option's index.
    Choice(&'static [&'static str]),
}

/// The size of `u_params` in shaders.
pub const MAX_PARAMS: usize = 28;

/// A Rust type that a parameter can have.
pub trait Stored {
    const KIND: Kind;
    fn read(value: Vec4) -> Self;
}

impl Stored for f32 {
    const KIND: Kind = Kind::Number;
    fn read(value: Vec4) -> Self {
        value.x
    }
}

impl Stored for u32 {
    const KIND: Kind = Kind::Integer;
    fn read(value: Vec4) -> Self {
        value.x as u32
    }
}

impl Stored for Vec4 {
    const KIND: Kind = Kind::Color;
    fn read(value: Vec4) -> Self {
        value
    }
}

/// Declares an enum that can be a parameter's type.
macro_rules! choice {
    ($name:ident { $($variant:ident = $label:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum $name { $($variant),+ }

        impl $crate::model::param::Stored for $name {
            const KIND: $crate::model::param::Kind = $crate::model::param::Kind::Choice(&[$($label),+]);
            fn read(value: glam::Vec4) -> Self {
                [$(Self::$variant),+][value.x as usize]
            }
        }
    };
}

/// Declares an effect's parameters, once: `Params` for Rust and `params()` for the script, its types and the docs.
/// The build script reads the same table for shaders, so keep a row's name and type on its first line.
macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $setting:expr,)+) => {
        #[allow(non_camel_case_types)]
        enum SlotIndex { $($name),+ }

        #[derive(Clone, Copy)]
        struct Params<'a>(&'a [glam::Vec4]);

        // Many parameters are read only by shaders.
        #[allow(dead_code)]
        impl Params<'_> {
            $(fn $name(self) -> $type {
                $crate::model::param::Stored::read(self.0[SlotIndex::$name as usize])
            })+
        }

        pub fn params() -> Vec<$crate::model::schema::Param> {
            use $crate::model::schema::*;
            vec![$(Param {
                name: stringify!($name),
                kind: <$type as $crate::model::param::Stored>::KIND,
                doc: concat!($($doc),+).trim_ascii(),
                setting: $setting,
            }),+]
        }
    };
}
