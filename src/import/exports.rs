//! What `import.js` calls. Each returns `[json, payload]`, and a refusal is `{ code, message }` with no payload.

use super::{Refusal, import_shader, obj::import_obj};
use crate::model::{cloud::MAX_POINTS, pass::TABLE_WIDTH};
use js_sys::{Array, Float32Array, Uint8Array};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

fn answer(result: Result<(Value, JsValue), Refusal>) -> Array {
    let refusal = |Refusal(code, message)| (json!({ "code": code, "message": message }), JsValue::UNDEFINED);
    let (description, payload) = result.unwrap_or_else(refusal);
    Array::of2(&description.to_string().into(), &payload)
}

#[wasm_bindgen]
pub fn compile_shader(fragment: &str, vertex: Option<String>) -> Array {
    console_error_panic_hook::set_once();
    answer(import_shader(fragment, vertex.as_deref()).map(|shader| {
        let description = json!({
            "info": shader.info(),
            "files": shader.files,
            "wantsVertex": shader.wants_vertex,
            "mayHaveVertex": shader.may_have_vertex,
        });
        (description, Uint8Array::from(&shader.plan.to_bytes()[..]).into())
    }))
}

#[wasm_bindgen]
pub fn compile_model(bytes: &[u8]) -> Array {
    console_error_panic_hook::set_once();
    answer(import_obj(bytes).map(|mesh| {
        let mut floats = Vec::new();
        let cloud = mesh.sample(MAX_POINTS, |point| floats.extend(point.texel().to_array()));
        floats.resize(floats.len().next_multiple_of(4 * TABLE_WIDTH), 0.0);
        (json!({ "points": cloud.points, "area": cloud.area }), Float32Array::from(&floats[..]).into())
    }))
}
