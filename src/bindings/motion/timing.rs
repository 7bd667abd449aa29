//! Lengths of time, for an editor that has no widget at hand.

use crate::animation::step_timing::{StepTiming, run_length_s};
use wasm_bindgen::prelude::*;

/// How long an effect takes from one step to the next, given its `duration` if it has one.
#[wasm_bindgen(js_name = runLength)]
pub fn run_length(duration_s: Option<f64>, has_progress: bool) -> f64 {
    run_length_s(duration_s, has_progress)
}

/// When each step's hold begins, and then when the round ends.
#[wasm_bindgen(js_name = stepStarts)]
pub fn step_starts(holds_s: Vec<f64>, run_s: f64) -> Vec<f64> {
    let timing = StepTiming { holds_s, run_s };
    (0..=timing.holds_s.len()).map(|step| timing.start_s(step)).collect()
}
