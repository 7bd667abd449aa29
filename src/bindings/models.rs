use crate::{error::Result, import::obj::import_obj};
use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

/// Points on a model's surface.
#[wasm_bindgen(getter_with_clone)]
pub struct ImportedModel {
    pub texels: Float32Array,
    pub points: u32,
    pub area: f32,
}

#[wasm_bindgen(js_name = importModel)]
pub fn import(file: &[u8]) -> Result<ImportedModel> {
    let (cloud, texels) = import_obj(file)?.table();
    Ok(ImportedModel { texels: bytemuck::cast_slice::<_, f32>(&texels).into(), points: cloud.points, area: cloud.area })
}
