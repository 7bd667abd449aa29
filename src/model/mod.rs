//! Plain data that every other layer shares.

#[macro_use]
pub mod param;
#[macro_use]
pub mod pass;
#[macro_use]
pub mod schema;

pub mod clock;
pub mod pointer;
pub mod random;
pub mod viewport;
