//! The objects that only the engine is given or hands back.

use crate::{
    bindings::convert::{choice, effect_info, field, items, numbers, object_of, text, texts},
    error::Result,
    event::Event,
    input::viewport::Framing,
    packed::{damaged, unpack},
    passes::{
        plan::{Import, ShaderData},
        program::ShaderCode,
    },
};
use wasm_bindgen::JsValue;

pub fn framing(object: &JsValue) -> Result<Framing> {
    let number = |name| field(object, name).as_f64().unwrap_or_default() as f32;
    let pair = |name| {
        let numbers = numbers(&field(object, name));
        [0, 1].map(|axis| numbers.get(axis).map_or(0.0, |&number| number as f32))
    };
    Ok(Framing {
        fit: choice("a fit", &text(&field(object, "fit")))?,
        zoom: number("zoom"),
        anchor: pair("anchor"),
        shift: pair("shift"),
        is_pixelated: field(object, "isPixelated").is_truthy(),
        rounding: number("rounding"),
    })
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
