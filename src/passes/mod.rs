//! GPU work as data. Effects write it, and the renderer runs it.

#[macro_use]
pub mod program;

pub mod crop;
pub mod formula;
mod list;
pub mod plan;
pub mod shader_log;
pub mod source_text;

pub use list::*;
