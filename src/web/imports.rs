//! The exports that only the second wasm has: shaders and models, kept by id until the script lets go of them.

use super::engine;
use crate::{
    effects::{MODEL, Mesh, ModelEffect},
    import::{Refusal, Shader, ShaderEffect, import_shader, obj::import_obj},
    stage::layer::Layer,
};
use glam::Vec4;
use serde_json::{Value, json};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use wasm_bindgen::prelude::*;

enum Imported {
    Shader(Rc<Shader>),
    Model(Rc<Mesh>),
}

thread_local!(static IMPORTED: RefCell<BTreeMap<u32, Imported>> = RefCell::default());

/// JSON: what was imported, or `{ code, message }`.
fn keep(id: u32, result: Result<(Imported, Value), Refusal>) -> String {
    let answer = result.map(|(imported, answer)| {
        IMPORTED.with_borrow_mut(|all| all.insert(id, imported));
        answer
    });
    answer.unwrap_or_else(|Refusal(code, message)| json!({ "code": code, "message": message })).to_string()
}

#[wasm_bindgen]
pub fn load_shader(id: u32, fragment: &str, vertex: Option<String>) -> String {
    let shader = import_shader(fragment, vertex.as_deref());
    keep(
        id,
        shader
            .map(|shader| (shader.describe(), shader))
            .map(|(answer, shader)| (Imported::Shader(shader.into()), answer)),
    )
}

#[wasm_bindgen]
pub fn load_model(id: u32, bytes: &[u8]) -> String {
    keep(id, import_obj(bytes).map(|mesh| (Imported::Model(mesh.into()), json!({}))))
}

#[wasm_bindgen]
pub fn unload(id: u32) {
    IMPORTED.with_borrow_mut(|all| all.remove(&id));
    engine().surfaces.iter_mut().filter_map(|surface| surface.gpu()).for_each(|gpu| gpu.forget_own_program(id));
}

pub fn layer(key: u32, id: u32, values: Vec<Vec4>) -> Option<Layer> {
    // Another shader or model in the same place must not carry on from this one.
    let key = key ^ id.rotate_left(16);
    IMPORTED.with_borrow(|all| match all.get(&id)? {
        Imported::Shader(shader) => {
            let (definition, effect) = ShaderEffect::new(id, shader.clone());
            Some(Layer::with_effect(key, definition, values, Box::new(effect)))
        }
        Imported::Model(mesh) => {
            Some(Layer::with_effect(key, &MODEL, values, Box::new(ModelEffect::new(mesh.clone()))))
        }
    })
}
