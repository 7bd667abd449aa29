//! An effect, made of data that the script hands over. The script has the tables anyway, so the wasm does not.

use super::objects::shader_data;
use crate::{bindings::convert::effect_info, effects::Effect, error::Result, passes::source_text::provide_glsl};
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

/// A file of GLSL that the wasm leaves out. It must come before the first frame that draws with it.
#[wasm_bindgen(js_name = provideGlsl)]
pub fn provide(path: String, text: String) {
    provide_glsl(path, text);
}
