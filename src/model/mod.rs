//! Plain data that every other layer shares.

// The importer's build has no effects to declare.
#![cfg_attr(not(feature = "engine"), allow(unused_macros))]

#[macro_use]
pub mod param;
#[macro_use]
pub mod program;
#[macro_use]
pub mod schema;

pub mod clock;
pub mod cloud;
pub mod curve;
pub mod formula;
pub mod mixing;
pub mod pairing;
pub mod pass;
pub mod plan;
mod plan_reader;
pub mod pointer;
pub mod random;
pub mod settings;
pub mod viewport;
