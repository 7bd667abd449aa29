use super::answer;
use crate::import::import_shader;
use js_sys::{Array, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The payload is two plans: as written, and repaired.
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
        let as_written = Uint8Array::from(&shader.plan.to_bytes()[..]);
        [shader.plan.vertex, shader.plan.fragment] = shader.repaired;
        Ok((description, Array::of2(&as_written, &Uint8Array::from(&shader.plan.to_bytes()[..])).into()))
    })
}
