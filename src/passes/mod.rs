//! GPU work as data. Effects write it, and the renderer runs it.

#![cfg_attr(not(feature = "engine"), allow(unused_macros))]

#[macro_use]
pub mod program;

pub mod formula;
mod list;
pub mod plan;
mod plan_reader;

pub use list::*;
