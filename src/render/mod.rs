//! Runs passes on a GL context. It has all of the crate's GL calls, and knows no effect by name.
//!
//! Every `unsafe` block here is a call of glow with handles that this renderer made on its own context.
#![allow(unsafe_code)]

mod context;
mod execute;
mod pool;
mod programs;
mod renderer;
mod samplers;
mod state;
mod texture;
mod upload;
#[cfg(target_arch = "wasm32")]
mod webgl;

pub use context::context_lost;
pub use programs::Halt;
pub use renderer::{Job, Owner, Renderer, Tables, Target};
pub use upload::Destination;
