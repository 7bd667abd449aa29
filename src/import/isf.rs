//! ISF 2: GLSL that starts with a comment of JSON, which declares its inputs, passes and pictures.

use super::{
    Refusal,
    formula::Formula,
    malformed,
    shader::{CALL_MAIN, Dialect, Image, Input, Origin, Shader, Step, Transition},
    tokens::Token,
    within_limit,
};
use serde_json::{Value, json};

const FUNCTIONS: &str = "
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
vec2 IMG_SIZE(sampler2D image){return vec2(textureSize(image,0));}
vec4 IMG_NORM_PIXEL(sampler2D image,vec2 at){return textureLod(image,at,0.);}
vec4 IMG_PIXEL(sampler2D image,vec2 at){return IMG_NORM_PIXEL(image,at/IMG_SIZE(image));}
vec4 IMG_THIS_NORM_PIXEL(sampler2D image){return IMG_NORM_PIXEL(image,isf_FragNormCoord);}
vec4 IMG_THIS_PIXEL(sampler2D image){return IMG_THIS_NORM_PIXEL(image);}
";

const GLOBALS: [[&str; 3]; 6] = [
    ["vec2", "RENDERSIZE", "u_target"],
    ["float", "TIME", "u_clock.x"],
    ["float", "TIMEDELTA", "u_clock.y"],
    ["int", "FRAMEINDEX", "u_clock.z"],
    ["vec4", "DATE", "2000,1,1,u_clock.x"],
    ["int", "PASSINDEX", "u_pass.x"],
];

/// The JSON in a comment before the first token, if there is one that starts as JSON does.
pub fn header(tokens: &[Token]) -> Result<Option<Value>, Refusal> {
    let gap = tokens[0].gap;
    let Some((start, _)) = gap.match_indices("/*").find(|(at, _)| gap[at + 2..].trim_start().starts_with('{')) else {
        return Ok(None);
    };
    let comment = gap[start + 2..].split("*/").next().unwrap_or("");
    serde_json::from_str(comment).map(Some).or_else(|error| {
        let line = gap[..start].matches('\n').count() + error.line();
        let cause = error.to_string();
        malformed(format!(
            "Line {line}: the ISF header is not valid JSON: {}.",
            cause.split(" at line").next().unwrap_or("")
        ))
    })
}

/// Real files write truth as a boolean, a number or a string.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(u8::from(*truth).into()),
        Value::String(text) => text.parse().ok().or(text.eq_ignore_ascii_case("true").then_some(1.0)),
        other => other.as_f64(),
    }
}

fn list(value: &Value) -> Result<&[Value], Refusal> {
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    within_limit(items.len(), 200, "entries in a list of the header").map(|()| items)
}

pub fn read(header: &Value) -> Result<(Shader, Dialect), Refusal> {
    if header.get("PERSISTENT_BUFFERS").is_some() {
        return malformed("PERSISTENT_BUFFERS is ISF 1, which is not supported. Mark the pass PERSISTENT instead.");
    }
    let mut shader = Shader::default();
    let mut pictures = Vec::new();
    for entry in list(&header["INPUTS"])? {
        let (Some(name), Some(kind)) = (entry["NAME"].as_str(), entry["TYPE"].as_str()) else {
            return malformed("Each of the INPUTS needs a NAME and a TYPE.");
        };
        if kind == "image" { pictures.push(name) } else { shader.inputs.push(input(name, kind, entry)?) }
    }
    // The source comes first and a transition's end second, wherever they are listed.
    pictures.sort_by_key(|&name| {
        ["inputImage", "startImage", "endImage"].iter().position(|&known| known == name).unwrap_or(3)
    });
    shader.needs_picture = !pictures.is_empty();
    let ends = ["startImage", "endImage"].map(|end| pictures.iter().position(|&name| name == end));
    let progress = shader.inputs.iter().position(|input| input.name == "progress");
    if let ([Some(start), Some(end)], Some(progress)) = (ends, progress) {
        shader.transition = Some(Transition { progress, ends: [start, end] });
    }
    let picture = |(at, name): (usize, &str)| Image { name: name.into(), origin: Origin::Picture(at.min(2) as u8) };
    shader.images.extend(pictures.into_iter().enumerate().map(picture));
    for (name, entry) in header["IMPORTED"].as_object().into_iter().flatten() {
        let Some(path) = entry["PATH"].as_str() else {
            return malformed(format!("IMPORTED {name} needs one PATH. Cube maps are not supported."));
        };
        shader.images.push(Image { name: name.clone(), origin: Origin::File(path.into()) });
    }
    for entry in list(&header["PASSES"])? {
        let step = step(entry, &mut shader)?;
        shader.steps.push(step);
    }
    if shader.steps.is_empty() {
        shader.steps.push(Step::default());
    }
    let mut globals = GLOBALS.map(|parts| parts.map(String::from).into()).to_vec();
    // Hosts also declare these for each image, and some files use them.
    for (at, Image { name, .. }) in shader.images.iter().enumerate() {
        let size = format!("textureSize(u_image{at},0)");
        let prefix = format!("_{}", name.trim_matches('_'));
        globals.push(("vec4".into(), format!("{prefix}_imgRect"), format!("0,0,{size}")));
        globals.push(("vec2".into(), format!("{prefix}_imgSize"), size));
    }
    shader.may_have_vertex = true;
    Ok((shader, Dialect { globals, functions: FUNCTIONS, setup: "", entry: CALL_MAIN.into() }))
}

fn input(name: &str, kind: &str, entry: &Value) -> Result<Input, Refusal> {
    let (glsl_type, public_type) = match kind {
        "float" => ("float", "number"),
        "long" => ("int", "integer"),
        "bool" | "event" => ("bool", "boolean"),
        "point2D" => ("vec2", "vector"),
        "color" => ("vec4", "color"),
        other => return malformed(format!("The input {name} is of type {other}, which is not supported.")),
    };
    let numbers = |key: &str| -> Vec<f64> {
        entry[key]
            .as_array()
            .map_or(std::slice::from_ref(&entry[key]), Vec::as_slice)
            .iter()
            .filter_map(number)
            .collect()
    };
    let mut default = numbers("DEFAULT");
    if default.is_empty() && kind == "float" {
        // The spec is silent. Its reference host starts midway, and files rely on that: some divide by the input.
        default.push(match [number(&entry["MIN"]), number(&entry["MAX"])] {
            [Some(low), Some(high)] => low.midpoint(high),
            [low, high] => low.unwrap_or(0.5).max(0.5).min(high.unwrap_or(f64::MAX)),
        });
    }
    let details = json!({
        "type": public_type, "size": 2, "default": default, "min": numbers("MIN"), "max": numbers("MAX"),
        "values": numbers("VALUES"), "labels": entry["LABELS"], "label": entry["LABEL"],
    });
    Ok(Input { name: name.into(), glsl_type: glsl_type.into(), details })
}

fn step(entry: &Value, shader: &mut Shader) -> Result<Step, Refusal> {
    let is_set =
        |key: &str| [key, &key.to_lowercase()].iter().any(|key| number(&entry[key]).is_some_and(|value| value > 0.0));
    let target = entry["TARGET"].as_str().map(|name| {
        let known =
            shader.images.iter().position(|image| image.name == name && matches!(image.origin, Origin::Buffer { .. }));
        known.unwrap_or_else(|| {
            let origin = Origin::Buffer { is_persistent: is_set("PERSISTENT"), is_float: is_set("FLOAT") };
            shader.images.push(Image { name: name.into(), origin });
            shader.images.len() - 1
        })
    });
    let names: Vec<&str> =
        ["WIDTH", "HEIGHT"].into_iter().chain(shader.inputs.iter().map(|input| &*input.name)).collect();
    let side = |key: &str| match &entry[key] {
        Value::Null => Ok(None),
        Value::String(text) => Formula::parse(text, &names).map(Some),
        other => Formula::parse(&other.to_string(), &names).map(Some),
    };
    Ok(Step { target, size: [side("WIDTH")?, side("HEIGHT")?] })
}
