use super::answer;
use crate::import::import_shader;
use js_sys::{Array, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The payload is a plan and its two shaders, twice: as written, and repaired.
#[wasm_bindgen]
pub fn compile_shader(fragment: &str, vertex: Option<String>) -> Array {
    answer(|| {
        let mut shader = import_shader(fragment, vertex.as_deref())?;
        let description = json!({
            "info": shader.info(),
            "files": shader.files,
            "tabs": shader.tabs,
            "wantsVertex": shader.wants_vertex,
            "mayHaveVertex": shader.may_have_vertex,
        });
        let mut compiled = |code: &[String; 2]| {
            Array::of3(
                &Uint8Array::from(&shader.plan.pack(code)[..]),
                &code[0].as_str().into(),
                &code[1].as_str().into(),
            )
        };
        Ok((description, Array::of2(&compiled(&shader.code), &compiled(&shader.repaired)).into()))
    })
}
