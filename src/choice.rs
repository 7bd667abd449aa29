//! Enums whose options have names, so that they can be a parameter's type or be given as text.

/// Implemented by `choice!`.
pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    const NAMES: &[&str];

    fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|index| Self::ALL[index])
    }
}

macro_rules! choice {
    ($(#[$attribute:meta])* $vis:vis $name:ident { $($(#[$note:meta])* $variant:ident = $label:literal),+ $(,)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
        $vis enum $name { $($(#[$note])* #[doc = concat!("`\"", $label, "\"`")] #[serde(rename = $label)] $variant),+ }

        impl $crate::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($label),+];
        }
    };
}
