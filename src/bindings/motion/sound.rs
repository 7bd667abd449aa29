//! What is made of sound.

use crate::animation::sound::{SoundFile, WINDOW, band_powers, next_level, window_at};
use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

/// The level of live sound after hearing this window for so long.
#[wasm_bindgen(js_name = nextSoundLevel)]
pub fn next_sound_level(level: f32, window: &[f32], elapsed_s: f64) -> f32 {
    next_level(level, &window_at(window, 0), elapsed_s)
}

/// A decoded file. Its samples stay in the script, since the memory of wasm could not be given back.
#[wasm_bindgen(js_name = SoundFile)]
pub struct SoundFileHandle(SoundFile);

#[wasm_bindgen(js_class = SoundFile)]
impl SoundFileHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(samples: Float32Array) -> Self {
        Self(SoundFile::new(samples.length() as usize, move |start| {
            let [from, to] = [start, start.saturating_add(WINDOW as isize)].map(|at| at.max(0) as u32);
            window_at(&samples.subarray(from, to).to_vec(), start.min(0))
        }))
    }

    #[wasm_bindgen(js_name = windowAt)]
    pub fn window_at(&self, time_s: f64) -> Vec<f32> {
        self.0.window_around(time_s).into()
    }

    #[wasm_bindgen(js_name = levelAt)]
    pub fn level_at(&mut self, time_s: f64) -> f32 {
        self.0.level_at(time_s)
    }
}

/// For a widget's `setSound`.
#[wasm_bindgen(js_name = soundBands)]
pub fn sound_bands(window: &[f32]) -> Vec<f32> {
    band_powers(&window_at(window, 0)).into()
}
