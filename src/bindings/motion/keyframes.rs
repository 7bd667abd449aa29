//! Checks keyframes and easings.

use crate::{
    animation::{
        curve::Curve,
        easing::Easing,
        keyframes::{Keyframe, KeyframeTracks},
    },
    bindings::convert::{effect_info, object_of, value, value_to_js},
    error::Result,
    packed::pack,
    params::EffectInfo,
};
use glam::Vec4;
use wasm_bindgen::prelude::*;

/// Keyframes that have been checked against an effect.
#[wasm_bindgen]
pub struct Keyframes {
    effect: EffectInfo,
    has_step: bool,
    tracks: KeyframeTracks,
}

impl Keyframes {
    pub(super) fn step_curve(&self, period_s: f64) -> Option<Curve> {
        self.tracks.step_curve(period_s)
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
        Ok(Self { effect: effect_info(effect)?, has_step, tracks: KeyframeTracks::default() })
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
        self.tracks.push(&keyframe, &self.effect, self.has_step)
    }

    /// For a widget's `setKeyframes`.
    pub fn pack(&self) -> Vec<u8> {
        pack(&self.tracks)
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
            let (name, info) = track.describe(&self.effect);
            let value = info.describe(track.curve(info, Vec4::ZERO, 0.0).at(time_s));
            values.push((name, value_to_js(&value)));
        }
        object_of(&values)
    }
}

/// For a widget's `glideParam`.
#[wasm_bindgen(js_name = packEasing)]
pub fn pack_easing(css: &str) -> Result<Vec<u8>> {
    Ok(pack(&css.parse::<Easing>()?))
}
