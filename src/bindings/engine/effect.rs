//! An effect, made of data that the script hands over. The script has the tables anyway, so the wasm does not.

use super::convert::{effect_info, shader_data};
use crate::{effects::Effect, error::Result};
use wasm_bindgen::prelude::*;

/// Any number of layers can be made of one.
#[wasm_bindgen(js_name = Effect)]
pub struct EffectHandle(Effect);

impl EffectHandle {
    pub(super) fn effect(&self) -> &Effect {
        &self.0
    }
}

#[wasm_bindgen(js_class = Effect)]
impl EffectHandle {
    /// One that has logic of its own.
    pub fn named(name: &str, #[wasm_bindgen(unchecked_param_type = "T.EffectInfo")] info: &JsValue) -> Result<Self> {
        Effect::with_tables(name, effect_info(info)?).map(Self)
    }

    #[wasm_bindgen(js_name = ofShader)]
    pub fn of_shader(#[wasm_bindgen(unchecked_param_type = "T.ShaderData")] data: &JsValue) -> Result<Self> {
        Ok(Self(Effect::from_data(shader_data(data)?)))
    }
}

/// How many times its `duration` an effect takes to come round by itself, or 0 if it never does.
#[wasm_bindgen(js_name = runsPerLap)]
pub fn runs_per_lap(effect: &str, has_second: bool) -> f64 {
    Effect::with_tables(effect, Default::default()).map_or(0.0, |effect| effect.logic.runs_per_lap(has_second))
}
