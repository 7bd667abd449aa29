//! Time, and values that change with it.

pub mod clock;
pub mod curve;
