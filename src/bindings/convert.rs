//! Reads and writes the script's plain objects, whose types the build writes to `types.ts`.
//!
//! serde-wasm-bindgen would do this, but it and the messages of its errors would add much to the download.

use crate::{
    choice::Choice,
    error::{Error, ErrorCode, Result},
    params::{EffectInfo, ParamInfo, Value, Values},
};
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"import type * as T from "./types.js";"#;

/// `None` for `null` and `undefined`. An object is passed on as text, for its parameter to refuse.
pub fn value(given: &JsValue) -> Option<Value> {
    if given.is_null_or_undefined() {
        None
    } else if let Some(number) = given.as_f64() {
        Some(Value::Number(number))
    } else if let Some(truth) = given.as_bool() {
        Some(Value::Bool(truth))
    } else if given.is_array() {
        Some(Value::Vector(numbers(given)))
    } else {
        Some(Value::Text(given.as_string().unwrap_or_else(|| "[object Object]".into())))
    }
}

pub fn choice<T: Choice>(what: &str, name: &str) -> Result<T> {
    T::from_name(name).ok_or_else(|| Error::not_one_of(ErrorCode::InvalidValue, what, name, T::NAMES))
}

/// What only an editor needs is left out.
pub fn effect_info(object: &JsValue) -> Result<EffectInfo> {
    let [needs_picture, takes_model] = ["needsPicture", "takesModel"].map(|name| field(object, name).is_truthy());
    let mut info = EffectInfo { needs_picture, takes_model, ..EffectInfo::default() };
    for (name, param) in entries(&field(object, "params")) {
        info.params.insert(name, param_info(&param)?);
    }
    for (name, preset) in entries(&field(object, "presets")) {
        let mut values = Values::new();
        for (param, given) in entries(&preset) {
            values.insert(param, value(&given).unwrap_or_default());
        }
        info.presets.insert(name, values);
    }
    Ok(info)
}

fn param_info(object: &JsValue) -> Result<ParamInfo> {
    Ok(ParamInfo {
        kind: choice("a type", &text(&field(object, "type")))?,
        default: value(&field(object, "default")).unwrap_or_default(),
        min: field(object, "min").as_f64(),
        max: field(object, "max").as_f64(),
        options: texts(&field(object, "options")),
        values: numbers(&field(object, "values")),
        labels: texts(&field(object, "labels")),
        driven: field(object, "driven").is_truthy(),
        optional: field(object, "optional").is_truthy(),
        ..ParamInfo::default()
    })
}

#[cfg(not(feature = "bind-scene"))]
pub fn value_to_js(value: &Value) -> JsValue {
    match value {
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Vector(numbers) => numbers.iter().map(|&number| JsValue::from(number)).collect::<Array>().into(),
    }
}

#[cfg(not(feature = "bind-scene"))]
pub fn object_of(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // A new object takes any property.
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// None for what is not a list.
pub fn items(list: &JsValue) -> Vec<JsValue> {
    list.dyn_ref::<Array>().map_or_else(Vec::new, Array::to_vec)
}

pub fn entries(object: &JsValue) -> Vec<(String, JsValue)> {
    let names = texts(&Object::keys(object.unchecked_ref::<Object>()));
    let entry = |name: String| {
        let value = field(object, &name);
        (name, value)
    };
    names.into_iter().map(entry).collect()
}

pub fn text(value: &JsValue) -> String {
    value.as_string().unwrap_or_default()
}

pub fn texts(list: &JsValue) -> Vec<String> {
    items(list).iter().map(text).collect()
}

pub fn numbers(list: &JsValue) -> Vec<f64> {
    items(list).iter().filter_map(JsValue::as_f64).collect()
}
