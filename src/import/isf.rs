//! ISF 1 and 2: GLSL that starts with a comment of JSON, which declares its inputs, passes and pictures.

use super::{
    draft::Draft,
    extras,
    header::Header,
    host::Dialect,
    isf_input,
    json::{formula_in, list, number},
    text::malformed,
};
use crate::{
    error::Result,
    limits::MAX_IMPORTED_SIDE,
    passes::{
        Format,
        plan::{Image, Import, PlannedPass, Transition},
    },
};
use serde_json::Value;

/// Files that were converted from Shadertoy pass a bias, which does nothing with no mipmaps.
const FUNCTIONS: &str = "
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
vec2 IMG_SIZE(sampler2D image){return vec2(textureSize(image,0));}
vec4 IMG_NORM_PIXEL(sampler2D image,vec2 at){return textureLod(image,at,0.);}
vec4 IMG_PIXEL(sampler2D image,vec2 at){return IMG_NORM_PIXEL(image,at/IMG_SIZE(image));}
vec4 IMG_NORM_PIXEL(sampler2D image,vec2 at,float bias){return IMG_NORM_PIXEL(image,at);}
vec4 IMG_PIXEL(sampler2D image,vec2 at,float bias){return IMG_PIXEL(image,at);}
vec4 IMG_THIS_NORM_PIXEL(sampler2D image){return IMG_NORM_PIXEL(image,isf_FragNormCoord);}
vec4 IMG_THIS_PIXEL(sampler2D image){return IMG_THIS_NORM_PIXEL(image);}
";

const GLOBALS: [[&str; 3]; 6] = [
    ["vec2", "RENDERSIZE", "mfx_size"],
    ["float", "TIME", "mfx_time.x"],
    ["float", "TIMEDELTA", "mfx_time.y"],
    ["int", "FRAMEINDEX", "mfx_time.z"],
    ["vec4", "DATE", "2000,1,1,mfx_time.w"],
    ["int", "PASSINDEX", "MFX_PASS"],
];

/// ISF 1 has a list of names, or of entries with a NAME, where ISF 2 has an object.
fn named(value: &Value) -> Result<Vec<(&str, &Value)>> {
    let listed = list(value)?.iter().filter_map(|entry| Some((entry.as_str().or(entry["NAME"].as_str())?, entry)));
    Ok(listed.chain(value.as_object().into_iter().flatten().map(|(name, entry)| (&**name, entry))).collect())
}

pub fn read(source: &Header) -> Result<(Draft, Dialect)> {
    let header = &source.json;
    let mut draft = Draft::default();
    let mut pictures = Vec::new();
    let mut imports = Vec::new();
    for entry in list(&header["INPUTS"])? {
        let (Some(name), Some(kind)) = (entry["NAME"].as_str(), entry["TYPE"].as_str()) else {
            return source.blame(entry, malformed("Each of the INPUTS needs a NAME and a TYPE."));
        };
        match kind {
            "image" => pictures.push(name),
            "audio" => imports.push((name, Import::Waveform(sound_columns(entry)))),
            "audioFFT" => imports.push((name, Import::Spectrum(sound_columns(entry)))),
            _ => draft.inputs.push(isf_input::read(source, entry, name, kind)?),
        }
    }
    // The source comes first and a transition's end second, wherever they are listed.
    pictures.sort_by_key(|&name| {
        ["inputImage", "startImage", "endImage"].iter().position(|&known| known == name).unwrap_or(3)
    });
    draft.needs_picture = !pictures.is_empty();
    let ends = ["startImage", "endImage"].map(|end| pictures.iter().position(|&name| name == end));
    let progress = draft.inputs.iter().position(|input| input.name == "progress");
    if let ([Some(start), Some(end)], Some(progress)) = (ends, progress) {
        draft.plan.transition = Some(Transition { progress: progress as u8, start: start as u8, end: end as u8 });
    }
    for (at, name) in pictures.into_iter().enumerate() {
        draft.add_image(name, Image::Picture(at.min(2) as u8));
    }
    for (name, entry) in named(&header["IMPORTED"])? {
        let Some(path) = entry["PATH"].as_str() else {
            return source
                .blame(entry, malformed(format!("IMPORTED {name} needs one PATH. Cube maps are not supported.")));
        };
        imports.push((name, Import::File(path.into())));
    }
    for (name, import) in imports {
        draft.add_image(name, Image::File(draft.imports.len() as u8));
        draft.imports.push(import);
    }
    let kept = named(&header["PERSISTENT_BUFFERS"])?;
    for entry in list(&header["PASSES"])? {
        let pass = source.blame(entry, pass(entry, &kept, &mut draft))?;
        draft.plan.passes.push(pass);
    }
    if draft.plan.passes.is_empty() {
        draft.plan.passes.push(PlannedPass::default());
    }
    let mut globals = GLOBALS.map(|parts| parts.map(String::from).into()).to_vec();
    // Hosts also declare these for each image, and some files use them.
    for (at, name) in draft.sampler_names.iter().enumerate() {
        let size = format!("textureSize(mfx_image{at},0)");
        let prefix = format!("_{}", name.trim_matches('_'));
        globals.push(("vec4".into(), format!("{prefix}_imgRect"), format!("0,0,{size}")));
        globals.push(("vec2".into(), format!("{prefix}_imgSize"), size));
    }
    draft.may_have_vertex = true;
    let mut dialect = Dialect { globals, functions: FUNCTIONS.into(), ..Dialect::default() };
    extras::read(source, &mut draft, &mut dialect)?;
    Ok((draft, dialect))
}

/// Sound comes as a picture of one row.
fn sound_columns(entry: &Value) -> u32 {
    const USUAL: u32 = 512;
    number(&entry["MAX"])
        .filter(|&asked| asked >= 1.0)
        .map_or(USUAL, |asked| asked.round().min(MAX_IMPORTED_SIDE as f64) as u32)
}

/// `kept` is ISF 1's persistent buffers, which say what ISF 2 says in the pass.
fn pass(entry: &Value, kept: &[(&str, &Value)], draft: &mut Draft) -> Result<PlannedPass> {
    let buffer = kept.iter().find(|(name, _)| entry["TARGET"] == *name).map(|&(_, buffer)| buffer);
    let setting = |key: &str| buffer.filter(|_| entry[key].is_null()).map_or(&entry[key], |buffer| &buffer[key]);
    let is_set = |key: &str| {
        [key, &key.to_ascii_lowercase()].iter().any(|key| number(setting(key)).is_some_and(|value| value > 0.0))
    };
    let is_persistent = buffer.is_some() || is_set("PERSISTENT");
    let format = if is_set("FLOAT") { Format::Float } else { Format::Color };
    let target = entry["TARGET"].as_str().map(|name| {
        let mut images = draft.sampler_names.iter().zip(&draft.plan.images);
        match images.position(|(known, image)| known == name && matches!(image, Image::Buffer { .. })) {
            Some(index) => index as u8,
            None => draft.add_image(name, Image::Buffer { is_persistent, format }),
        }
    });
    let width = formula_in(setting("WIDTH"), draft)?;
    let height = formula_in(setting("HEIGHT"), draft)?;
    Ok(PlannedPass { target, width, height, ..PlannedPass::default() })
}
