//! What is made of sound.

use crate::animation::sound::{Excerpt, band_powers, next_level, window_at};
use wasm_bindgen::prelude::*;

/// The level of live sound after hearing this window for so long.
#[wasm_bindgen(js_name = nextSoundLevel)]
pub fn next_sound_level(level: f32, window: &[f32], elapsed_s: f64) -> f32 {
    next_level(level, &window_at(window, 0), elapsed_s)
}

/// What is heard of a file at a time, from an excerpt that starts at `first_sample`.
#[wasm_bindgen(js_name = soundWindowAt)]
pub fn sound_window_at(samples: &[f32], first_sample: usize, time_s: f64) -> Vec<f32> {
    Excerpt { samples, first_sample }.window_around(time_s).into()
}

/// The level of a file at a time, from an excerpt that starts at `first_sample`.
#[wasm_bindgen(js_name = soundLevelAt)]
pub fn sound_level_at(samples: &[f32], first_sample: usize, time_s: f64) -> f32 {
    Excerpt { samples, first_sample }.level_at(time_s)
}

/// For a widget's `setSound`.
#[wasm_bindgen(js_name = soundBands)]
pub fn sound_bands(window: &[f32]) -> Vec<f32> {
    band_powers(&window_at(window, 0)).into()
}
