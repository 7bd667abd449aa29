use crate::import::import_shader;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = importShader, unchecked_return_type = "import(\"./types.js\").ImportedShader")]
pub fn import(fragment: &str, vertex: Option<String>) -> Result<JsValue, JsValue> {
    let shader = import_shader(fragment, vertex.as_deref())?;
    js_sys::JSON::parse(&serde_json::to_string(&shader).unwrap_throw())
}
