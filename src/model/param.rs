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

/// The part of a table row that ships in the wasm. The rest is a [`Param`](super::schema::Param).
#[derive(Debug)]
pub struct Slot {
    pub name: &'static str,
    pub kind: Kind,
}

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

/// Declares an effect's parameters, once: `SLOTS` for shaders, `Params` for Rust and `params()` for everything else.
macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $setting:expr,)+) => {
        const SLOTS: &[$crate::model::param::Slot] = &[$($crate::model::param::Slot {
            name: stringify!($name),
            kind: <$type as $crate::model::param::Stored>::KIND,
        }),+];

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
                slot: &SLOTS[SlotIndex::$name as usize],
                doc: concat!($($doc),+).trim_ascii(),
                setting: $setting,
            }),+]
        }
    };
}

/// GLSL that names each parameter `u_<name>`, and each option of a choice `<name>_<option>` as a boolean.
pub fn glsl_names(slots: &[Slot]) -> String {
    let mut glsl = ["uniform vec4 u_params[", &slots.len().max(1).to_string(), "];\n"].concat();
    for (index, Slot { name, kind }) in slots.iter().enumerate() {
        let end = if *kind == Kind::Color { "]\n" } else { "].x\n" };
        glsl += &["#define u_", name, " u_params[", &index.to_string(), end].concat();
        if let Kind::Choice(options) = kind {
            for (value, option) in options.iter().enumerate() {
                glsl += &["#define ", name, "_", option, " (u_", name, "==", &value.to_string(), ".)\n"].concat();
            }
        }
    }
    glsl
}
