//! Reads a scene document, and works out what it plays.

use super::convert::{choice, effect_info, entries, field, numbers, text, value};
use crate::{
    document::{self, Document, EffectTables, Facts, MediaTraits, Overrides, ResolvedScene, SceneFile},
    error::Result,
};
use js_sys::JSON;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"import type * as D from "./document.js";"#;

fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_throw()).unwrap_throw()
}

/// Call it before any other.
#[wasm_bindgen(js_name = setEffects)]
pub fn set_effects(
    #[wasm_bindgen(unchecked_param_type = "Record<string, T.EffectInfo>")] effects: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Record<string, [number, number]>")] runs_per_lap: &JsValue,
) -> Result<()> {
    let tables = |(name, info): (String, JsValue)| {
        let runs_per_lap = numbers(&field(runs_per_lap, &name)).try_into().unwrap_or_default();
        Ok((name, EffectTables { info: effect_info(&info)?, runs_per_lap }))
    };
    document::install_catalogue(entries(effects).into_iter().map(tables).collect::<Result<_>>()?);
    Ok(())
}

#[wasm_bindgen(js_name = readScene, unchecked_return_type = "D.Scene")]
pub fn read_scene(bytes: Vec<u8>) -> Result<JsValue> {
    Ok(to_js(&Document::parse(bytes)?))
}

/// The bytes of a file's `data`.
#[wasm_bindgen(js_name = fileBytes)]
pub fn file_bytes(name: String, data: String) -> Result<Vec<u8>> {
    Ok(SceneFile { name, data: Some(data), ..SceneFile::default() }.bytes()?.unwrap_or_default())
}

#[wasm_bindgen(js_name = guessTraits, unchecked_return_type = "D.MediaTraits")]
pub fn guess_traits(address: &str, medium: Option<String>) -> Result<JsValue> {
    Ok(to_js(&MediaTraits::guess(address, medium.map(|name| choice("a medium", &name)).transpose()?)))
}

/// A scene, resolved.
#[wasm_bindgen]
pub struct Resolver {
    scene: ResolvedScene,
    inputs: Result<()>,
}

#[wasm_bindgen]
impl Resolver {
    /// `shaders` is by layer, and `media` by a file's id. A `shader` among the overrides stands for the tag's own.
    #[wasm_bindgen(constructor)]
    pub fn new(
        json: String,
        #[wasm_bindgen(unchecked_param_type = "(T.EffectInfo | undefined)[]")] shaders: Vec<JsValue>,
        #[wasm_bindgen(unchecked_param_type = "Record<string, D.MediaTraits>")] media: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "{ effect?: string; shader?: string; preset?: string; params: object }")]
        overrides: &JsValue,
    ) -> Result<Self> {
        let mut facts = Facts::default();
        for (index, info) in shaders.iter().enumerate().filter(|(_, info)| info.is_object()) {
            facts.shaders.insert(index, effect_info(info)?);
        }
        for (id, traits) in entries(media) {
            let medium = choice("a medium", &text(&field(&traits, "medium")))?;
            facts.media.insert(id, MediaTraits { medium, moves: field(&traits, "moves").is_truthy() });
        }
        let mut document = Document::parse_draft(json.into())?;
        document.apply(&read_overrides(overrides))?;
        Ok(Self { scene: document.resolve(&facts), inputs: document.check_inputs(&facts) })
    }

    #[wasm_bindgen(getter, unchecked_return_type = "D.ResolvedScene")]
    pub fn scene(&self) -> JsValue {
        to_js(&self.scene)
    }

    /// Throws if a shader has no input for one of its layer's values.
    #[wasm_bindgen(js_name = checkInputs)]
    pub fn check_inputs(&self) -> Result<()> {
        self.inputs.clone()
    }

    #[wasm_bindgen(js_name = timeInClip)]
    pub fn time_in_clip(&self, time_s: f64) -> f64 {
        self.scene.timing.time_in_clip(time_s)
    }

    #[wasm_bindgen(js_name = heardAt, unchecked_return_type = "D.HeardStep[]")]
    pub fn heard_at(&self, time_s: f64) -> JsValue {
        to_js(&self.scene.heard_at(time_s))
    }
}

fn read_overrides(object: &JsValue) -> Overrides {
    let params = entries(&field(object, "params")).into_iter().filter_map(|(name, given)| Some((name, value(&given)?)));
    Overrides {
        effect: field(object, "effect").as_string(),
        shader: field(object, "shader").as_string(),
        preset: field(object, "preset").as_string(),
        params: params.collect(),
    }
}

#[wasm_bindgen(js_name = sampleSvg)]
pub fn sample_svg(#[wasm_bindgen(unchecked_param_type = "D.Art | undefined")] name: Option<String>) -> Result<String> {
    Ok(art_named(name)?.svg().into())
}

#[wasm_bindgen(js_name = sampleAlt)]
pub fn sample_alt(#[wasm_bindgen(unchecked_param_type = "D.Art | undefined")] name: Option<String>) -> Result<String> {
    Ok(art_named(name)?.alt().into())
}

fn art_named(name: Option<String>) -> Result<document::Art> {
    Ok(name.map(|name| choice("a sample", &name)).transpose()?.unwrap_or_default())
}
