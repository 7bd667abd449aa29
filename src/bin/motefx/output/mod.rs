//! Where results go: their format, their names, and how they get there whole or not at all.

mod format;
mod name;
mod staging;

pub use format::Format;
pub use name::{Destination, OutputName};
pub use staging::{Staging, remove_on_interrupt};
