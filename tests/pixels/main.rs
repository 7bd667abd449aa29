//! Each classic preset against its maths, on pixels from a real WebGL2 context.
#![cfg(target_arch = "wasm32")]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod bokeh;
mod bounce;
mod errors;
mod explode;
mod haze;
mod orb;
mod rig;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
