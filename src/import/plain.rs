//! The formats with no header: Shadertoy, gl-transitions and glslCanvas. The function they define tells which.
//! A uniform of the user's own becomes a parameter, with its default from a comment: `uniform float size; // = 0.5`.

use super::{
    Refusal,
    info::{ParamInfo, Type},
    malformed,
    shader::{CALL_MAIN, Dialect, Input, Shader},
    tokens::{Token, is_name, is_number, text_at, tokenize},
    within_limit,
};
use crate::model::plan::{Image, PlannedPass, Transition};

const MOUSE: &str = "mfx_touch.xy*mfx_size.xy";
const SHADERTOY: [[&str; 3]; 8] = [
    ["vec3", "iResolution", "mfx_size.xy,1"],
    ["float", "iTime", "mfx_time.x"],
    ["float", "iGlobalTime", "mfx_time.x"],
    ["float", "iTimeDelta", "1./60."],
    ["float", "iFrameRate", "60"],
    ["int", "iFrame", "mfx_time.z"],
    ["vec4", "iDate", "2000,0,1,mfx_time.x"],
    ["vec4", "iMouse", "mfx_touch.xyxy*mfx_size.xyxy*vec4(1,1,vec2(sign(mfx_touch.z-.5)))"],
];
/// Filled one by one, since Mali drivers refuse array constructors.
const CHANNEL_SIZES: [&str; 2] =
    ["vec3 iChannelResolution[4];", "for(int i=0;i<4;i++)iChannelResolution[i]=iResolution;"];
const TRANSITION: &str = "vec4 getFromColor(vec2 at){return textureLod(mfx_image0,at,0.);}\
    vec4 getToColor(vec2 at){return textureLod(mfx_image1,at,0.);}";

fn defines(tokens: &[Token], result: &str, name: &str) -> bool {
    tokens.windows(3).any(|three| three[0].text == result && three[1].text == name && three[2].text == "(")
}

pub fn read(tokens: &mut [Token]) -> Result<(Shader, Dialect), Refusal> {
    let mut shader = Shader::default();
    shader.plan.passes.push(PlannedPass::default());
    let mut dialect = Dialect::default();
    let mut add_picture = |name: &str, slot| _ = shader.add_image(name, Image::Picture(slot));
    let mentions = |name: &str| tokens.iter().any(|token| token.text == name);
    if defines(tokens, "void", "main") {
        dialect.entry = CALL_MAIN.into();
    } else if defines(tokens, "void", "mainImage") {
        if let Some(name) = ["iChannel3", "iSampleRate", "iChannelTime"].into_iter().find(|name| mentions(name)) {
            return malformed(format!(
                "{name} is not supported. iChannel0 is the source, iChannel1 is `to` and iChannel2 is `mask`."
            ));
        }
        let channels = ["iChannel0", "iChannel1", "iChannel2"].into_iter().zip(0..);
        channels.filter(|(name, _)| mentions(name)).for_each(|(name, slot)| add_picture(name, slot));
        let globals = SHADERTOY.map(|parts| parts.map(String::from).into()).to_vec();
        let [functions, setup] = CHANNEL_SIZES;
        dialect = Dialect { globals, functions, setup, entry: "mainImage(mfx_color,gl_FragCoord.xy);".into() };
        shader.plan.is_opaque = true;
    } else if defines(tokens, "vec4", "transition") {
        add_picture("mfx_from", 0);
        add_picture("mfx_to", 1);
        let info = ParamInfo::number(Type::Number, Some(0.0), Some(0.0), Some(1.0));
        shader.inputs.push(Input { name: "progress".into(), glsl_type: "float".into(), info });
        shader.plan.transition = Some(Transition { progress: 0, start: 0, end: 1 });
        let globals = vec![("float".into(), "ratio".into(), "mfx_size.x/mfx_size.y".into())];
        dialect = Dialect {
            globals,
            functions: TRANSITION,
            setup: "",
            entry: "mfx_color=transition(isf_FragNormCoord);".into(),
        };
    } else {
        return malformed("It has no main(), mainImage() or transition(), so it is not a shader that motefx knows.");
    }
    for at in 0..tokens.len() {
        if tokens[at].text == "uniform" && !tokens[at].in_directive {
            take_uniforms(&mut tokens[at..], &mut shader, &mut dialect)?;
        }
    }
    take_own_varyings(tokens, &mut dialect);
    shader.plan.needs_picture = !shader.image_names.is_empty();
    Ok((shader, dialect))
}

/// Moves one `uniform` statement out of the code and into the shader's tables.
fn take_uniforms(tokens: &mut [Token], shader: &mut Shader, dialect: &mut Dialect) -> Result<(), Refusal> {
    let line = tokens[0].line;
    let Some(end) = tokens.iter().take(400).position(|token| token.text == ";") else {
        return malformed(format!("Line {line}: a uniform has no semicolon."));
    };
    let type_at = 1 + usize::from(matches!(text_at(tokens, 1), "highp" | "mediump" | "lowp"));
    let glsl_type = text_at(tokens, type_at).to_owned();
    if tokens[..end].iter().any(|token| token.text == "[") {
        return malformed(format!("Line {line}: uniform arrays are not supported."));
    }
    let is_declared =
        |at: &usize| is_name(text_at(tokens, *at)) && (*at == type_at + 1 || text_at(tokens, at - 1) == ",");
    for at in (type_at + 1..end).filter(is_declared) {
        let name = tokens[at].text.to_string();
        let provided = match &*name {
            "u_time" => Some("mfx_time.x"),
            "u_delta" => Some("1./60."),
            "u_date" => Some("2000,0,1,mfx_time.x"),
            "u_mouse" => Some(MOUSE),
            "u_resolution" | "u_tex0Resolution" | "u_tex1Resolution" => Some("mfx_size.xy"),
            _ => None,
        };
        within_limit(shader.inputs.len() + shader.image_names.len() + dialect.globals.len(), 200, "uniforms")?;
        let mut names = dialect.globals.iter().map(|global| &global.1).chain(&shader.image_names);
        if names.any(|known| *known == name) || shader.inputs.iter().any(|input| input.name == name) {
            continue;
        } else if let Some(value) = provided {
            let is_widened = glsl_type != "vec2" && value.ends_with(".xy");
            let value = if is_widened { format!("vec4({value},0,0)") } else { value.into() };
            dialect.globals.push((glsl_type.clone(), name, value));
        } else if glsl_type == "sampler2D" {
            shader.add_image(&name, Image::Picture(shader.image_names.len().min(2) as u8));
        } else {
            let default = default_of(tokens, at, end);
            shader.inputs.push(input(name, &glsl_type, default).map_or_else(
                || malformed(format!("Line {line}: a uniform of type {glsl_type} is not supported.")),
                Ok,
            )?);
        }
    }
    tokens[..=end].iter_mut().for_each(|token| token.text = "".into());
    Ok(())
}

/// The numbers after `=`, in the code, in a comment just after the name, or in one at the end of the line.
fn default_of(tokens: &[Token], name_at: usize, end: usize) -> Vec<f64> {
    let in_code: String = tokens[name_at + 1..end].iter().map(|token| &*token.text).collect();
    let comments =
        [name_at + 1, end + 1].map(|at| tokens.get(at).and_then(|token| token.gap.lines().next()).unwrap_or(""));
    let is_value = |text: &&str| text.trim_start_matches([' ', '\t', '/', '*']).starts_with('=');
    let Some(text) = [&*in_code, comments[0], comments[1]].into_iter().find(is_value) else { return Vec::new() };
    let value = tokenize(text.split_once('=').map_or("", |(_, value)| value).split(';').next().unwrap_or(""));
    let number = |(at, token): (usize, &Token)| match &*token.text {
        "true" => Some(1.0),
        "false" => Some(0.0),
        text if is_number(text) => Some(
            super::decimal(text.trim_end_matches('f'))?
                * if text_at(&value, at.wrapping_sub(1)) == "-" { -1.0 } else { 1.0 },
        ),
        _ => None,
    };
    value.iter().enumerate().filter_map(number).take(4).collect()
}

fn input(name: String, glsl_type: &str, default: Vec<f64>) -> Option<Input> {
    let vector = |size: usize| {
        // One number fills a vector, as in GLSL.
        let default = if default.len() == 1 { vec![default[0]; size] } else { default.clone() };
        let is_color = size >= 3 && name.to_ascii_lowercase().contains("col");
        if is_color { ParamInfo::color(&default) } else { ParamInfo::vector(size, &default) }
    };
    let info = match glsl_type {
        "float" => ParamInfo::number(Type::Number, default.first().copied(), None, None),
        "int" => ParamInfo::number(Type::Integer, default.first().copied(), None, None),
        "bool" => ParamInfo::boolean(&default),
        "vec2" | "ivec2" => vector(2),
        "vec3" | "ivec3" => vector(3),
        "vec4" | "ivec4" => vector(4),
        _ => return None,
    };
    Some(Input { name, glsl_type: glsl_type.into(), info })
}

/// glslCanvas's own vertex shader gives `v_texcoord`, and GLSL ES 3.00 code names its own output.
fn take_own_varyings(tokens: &mut [Token], dialect: &mut Dialect) {
    for at in 0..tokens.len() {
        let name = text_at(tokens, at + 2).to_owned();
        let is_whole = text_at(tokens, at + 3) == ";";
        match (text_at(tokens, at), text_at(tokens, at + 1)) {
            ("varying" | "in", "vec2") if is_whole && name == "v_texcoord" => {
                dialect.globals.push(("vec2".into(), name, "isf_FragNormCoord".into()))
            }
            ("out", "vec4") if is_whole => dialect.entry += &format!("mfx_color={name};"),
            _ => continue,
        }
        let dropped = if tokens[at].text == "out" { 1 } else { 4 };
        tokens[at..at + dropped].iter_mut().for_each(|token| token.text = "".into());
    }
}
