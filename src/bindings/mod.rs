//! What the tag's script calls. Each `bind-` feature makes one wasm file; with none, the crate exports nothing.
//!
//! Calls go one way, into Rust, which answers with return values and with the events of a frame. So no page code runs
//! while wasm is on the stack. A call that is refused throws a `MoteFxError`, and anything else that is thrown is a crash.
#![cfg(any(
    feature = "bind-engine",
    feature = "bind-motion",
    feature = "bind-shaders",
    feature = "bind-models",
    feature = "bind-scene"
))]

#[cfg(any(feature = "bind-engine", feature = "bind-motion", feature = "bind-scene"))]
mod convert;
#[cfg(feature = "bind-engine")]
mod engine;
#[cfg(feature = "bind-models")]
mod models;
#[cfg(feature = "bind-motion")]
mod motion;
#[cfg(feature = "bind-scene")]
mod scene;
#[cfg(feature = "bind-shaders")]
mod shaders;

use wasm_bindgen::prelude::*;

/// A quarter of the standard allocator's code.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
