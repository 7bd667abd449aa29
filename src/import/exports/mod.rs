//! What the script calls, in a wasm for shaders and one for models. Each call returns `[json, payload]`, and a refusal
//! is `{ code, message }` with no payload.

#[cfg(feature = "models")]
mod models;
#[cfg(feature = "shaders")]
mod shaders;

use super::Refusal;
use js_sys::Array;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

fn answer(compile: impl FnOnce() -> Result<(Value, JsValue), Refusal>) -> Array {
    console_error_panic_hook::set_once();
    let refusal = |Refusal(code, message)| (json!({ "code": code, "message": message }), JsValue::UNDEFINED);
    let (description, payload) = compile().unwrap_or_else(refusal);
    Array::of2(&description.to_string().into(), &payload)
}
