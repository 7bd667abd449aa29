//! What the tag's script calls. Each `bind-` feature makes one wasm file; with none, the crate exports nothing.
//!
//! Calls go one way, into Rust, which answers with return values and with the events of a frame. So no page code runs
//! while wasm is on the stack. A call that is refused throws a `MoteFxError`, and anything else that is thrown is a crash.
#![cfg(any(feature = "bind-engine", feature = "bind-shaders", feature = "bind-models"))]

#[cfg(feature = "bind-engine")]
mod engine;
#[cfg(feature = "bind-models")]
mod models;
#[cfg(feature = "bind-shaders")]
mod shaders;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
