//! The length of a sequence's transitions.

use crate::animation::step_timing::run_length_s;
use wasm_bindgen::prelude::*;

/// How long an effect takes from one step to the next, given its `duration` if it has one.
#[wasm_bindgen(js_name = runLength)]
pub fn run_length(duration_s: Option<f64>, has_progress: bool) -> f64 {
    run_length_s(duration_s, has_progress)
}
