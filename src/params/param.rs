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

/// See `choice!`.
pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    const NAMES: &[&str];

    fn nth(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }
}

impl<T: Choice> Stored for T {
    const KIND: Kind = Kind::Choice(T::NAMES);
    fn read(value: Vec4) -> Self {
        T::ALL[(value.x as usize).min(T::ALL.len() - 1)]
    }
}

/// Declares an enum whose options have names, so that it can be a parameter's type or cross over from the script.
macro_rules! choice {
    ($(#[$about:meta])* $vis:vis $name:ident { $($(#[$note:meta])* $variant:ident = $label:literal),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $vis enum $name { $($(#[$note])* $variant),+ }

        impl $crate::params::param::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($label),+];
        }
    };
}

/// Declares an effect's parameters, once: `Params` for Rust, and `params()` for the script, its types and the docs.
/// The script writes their names for shaders from that.
macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $setting:expr,)+) => {
        #[allow(non_camel_case_types)]
        enum SlotIndex { $($name),+ }

        const PARAM_COUNT: usize = [$(SlotIndex::$name),+].len();

        #[allow(dead_code)]
        #[derive(Clone, Copy)]
        struct Params<'a>(&'a [glam::Vec4; PARAM_COUNT]);

        // Many parameters are read only by shaders.
        #[allow(dead_code)]
        impl<'a> Params<'a> {
            fn of(values: &'a [glam::Vec4]) -> Self {
                Self(values.first_chunk().expect("a layer has a value for each parameter"))
            }

            $(fn $name(self) -> $type {
                $crate::params::param::Stored::read(self.0[SlotIndex::$name as usize])
            })+
        }

        pub fn params() -> Vec<$crate::params::schema::Param> {
            use $crate::params::schema::*;
            vec![$(Param {
                name: stringify!($name),
                kind: <$type as $crate::params::param::Stored>::KIND,
                doc: concat!($($doc),+).trim_ascii(),
                setting: $setting,
            }),+]
        }
    };
}
