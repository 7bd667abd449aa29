//! Parameters: their tables, values and presets.

#![cfg_attr(not(feature = "engine"), allow(unused_macros))]

#[macro_use]
pub mod param;
#[macro_use]
pub mod schema;

pub mod mixing;
pub mod settings;
