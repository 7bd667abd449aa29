//! Keyframes, lengths and sound, for a script that needs them with no widget at hand.

use super::convert::{effect_info, object_of, value, value_to_js};
use crate::{
    animation::{
        easing::Easing,
        keyframes::{Keyframe, KeyframeTracks},
        sound::{Excerpt, next_level, window_at},
        step_timing::{StepTiming, run_length_s},
    },
    error::Result,
    params::EffectInfo,
};
use glam::Vec4;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Keyframes that have been checked against an effect.
#[wasm_bindgen]
pub struct Keyframes {
    effect: EffectInfo,
    has_step: bool,
    tracks: Rc<KeyframeTracks>,
}

impl Keyframes {
    pub(super) fn tracks(&self) -> Rc<KeyframeTracks> {
        self.tracks.clone()
    }
}

#[wasm_bindgen]
impl Keyframes {
    /// Only a tag `has_step`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "T.EffectInfo")] effect: &JsValue,
        has_step: bool,
    ) -> Result<Self> {
        Ok(Self { effect: effect_info(effect)?, has_step, tracks: Rc::default() })
    }

    /// A `null` is the value that the parameter has apart from its keyframes.
    pub fn push(
        &mut self,
        time_s: f64,
        easing: &str,
        names: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "unknown[]")] values: Vec<JsValue>,
    ) -> Result<()> {
        let mut keyframe = Keyframe::at(time_s).easing(easing.parse()?);
        for (name, given) in names.iter().zip(values) {
            keyframe = match value(&given) {
                Some(value) => keyframe.set(name, value),
                None => keyframe.reset(name),
            };
        }
        Rc::make_mut(&mut self.tracks).push(&keyframe, &self.effect, self.has_step)
    }

    /// The time of the last.
    #[wasm_bindgen(getter, js_name = lengthS)]
    pub fn length_s(&self) -> f64 {
        self.tracks.length_s
    }

    #[wasm_bindgen(getter, js_name = isEmpty)]
    pub fn is_empty(&self) -> bool {
        self.tracks.tracks.is_empty()
    }

    /// For keyframes that give each of their values from time 0.
    #[wasm_bindgen(js_name = valuesAt, unchecked_return_type = "Record<string, T.ParamValue>")]
    pub fn values_at(&self, time_s: f64) -> JsValue {
        let mut values = Vec::new();
        for track in &self.tracks.tracks {
            let name = track.index.map_or("step", |index| self.effect.value_info(index).0);
            let value = track.info.describe(track.curve(Vec4::ZERO, 0.0).at(time_s));
            values.push((name, value_to_js(&value)));
        }
        object_of(&values)
    }
}

/// Throws unless a glide can take it.
#[wasm_bindgen(js_name = checkEasing)]
pub fn check_easing(css: &str) -> Result<()> {
    css.parse::<Easing>().map(drop)
}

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
