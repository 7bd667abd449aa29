use super::answer;
use crate::{import::obj::import_obj, input::cloud::MAX_POINTS, passes::TABLE_WIDTH};
use js_sys::{Array, Float32Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn compile_model(bytes: &[u8]) -> Array {
    answer(|| {
        let mut floats = Vec::new();
        let cloud = import_obj(bytes)?.sample(MAX_POINTS, |point| floats.extend(point.texel().to_array()));
        floats.resize(floats.len().next_multiple_of(4 * TABLE_WIDTH), 0.0);
        Ok((json!({ "points": cloud.points, "area": cloud.area }), Float32Array::from(&floats[..]).into()))
    })
}
