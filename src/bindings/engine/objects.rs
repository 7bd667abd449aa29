//! The objects that only the engine is given or hands back.

use crate::{
    bindings::convert::{choice, effect_info, field, items, numbers, object_of, text, texts},
    effects::ShotOptions,
    error::Result,
    event::Event,
    input::{outline::Outline, viewport::Framing},
    packed::{damaged, unpack},
    passes::{
        plan::{Import, ShaderData},
        program::ShaderCode,
    },
};
use wasm_bindgen::JsValue;

fn number(object: &JsValue, name: &str) -> f32 {
    field(object, name).as_f64().unwrap_or_default() as f32
}

fn pair(list: &JsValue) -> [f32; 2] {
    let numbers = numbers(list);
    [0, 1].map(|axis| numbers.get(axis).map_or(0.0, |&number| number as f32))
}

pub fn framing(object: &JsValue) -> Result<Framing> {
    Ok(Framing {
        fit: choice("a fit", &text(&field(object, "fit")))?,
        zoom: number(object, "zoom"),
        anchor: pair(&field(object, "anchor")),
        shift: pair(&field(object, "shift")),
        is_pixelated: field(object, "isPixelated").is_truthy(),
        rounding: number(object, "rounding"),
    })
}

pub fn outline(object: &JsValue) -> Outline {
    let radii = items(&field(object, "radii"));
    Outline {
        centre: pair(&field(object, "centre")),
        size: pair(&field(object, "size")),
        radii: std::array::from_fn(|corner| radii.get(corner).map(pair).unwrap_or_default()),
        rotation: number(object, "rotation"),
        short_side: number(object, "shortSide"),
        is_element: field(object, "isElement").is_truthy(),
    }
}

pub fn shot_options(object: &JsValue) -> ShotOptions {
    let optional = |name| field(object, name).as_f64();
    ShotOptions {
        id: number(object, "id") as u32,
        element: outline(&field(object, "element")),
        width_px: number(object, "widthPx"),
        size: number(object, "size"),
        power: number(object, "power"),
        spread: optional("spread").map(|degrees| degrees as f32),
        duration_s: optional("durationS").map(|seconds| seconds as f32),
        strip: optional("strip").map(|nth| nth as u8),
        share: number(object, "share"),
    }
}

pub fn shader_data(object: &JsValue) -> Result<ShaderData> {
    let pair = |list: JsValue| texts(&list).try_into().ok();
    let code = field(object, "code");
    let plan: Vec<u8> = numbers(&field(object, "plan")).iter().map(|&byte| byte as u8).collect();
    Ok(ShaderData {
        info: effect_info(&field(object, "info"))?,
        plan: unpack(&plan)?,
        code: ShaderCode {
            as_written: pair(field(&code, "asWritten")).ok_or_else(damaged)?,
            repaired: pair(field(&code, "repaired")),
            tabs: texts(&field(&code, "tabs")),
        },
        imports: items(&field(object, "imports")).iter().map(import).collect(),
    })
}

fn import(object: &JsValue) -> Import {
    let width = |name| Some(field(object, name).as_f64()? as u32);
    let sound = width("waveform").map(Import::Waveform).or_else(|| width("spectrum").map(Import::Spectrum));
    sound.unwrap_or_else(|| Import::File(text(&field(object, "file"))))
}

pub fn event_to_js(event: &Event) -> JsValue {
    match event {
        Event::Drawn => object_of(&[("kind", "drawn".into())]),
        Event::Ended => object_of(&[("kind", "ended".into())]),
        Event::Tick { elapsed_s } => object_of(&[("kind", "tick".into()), ("elapsedS", (*elapsed_s).into())]),
        Event::Failed { error } => object_of(&[("kind", "failed".into()), ("error", error.clone().into())]),
    }
}
