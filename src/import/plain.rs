//! The formats with no header: Shadertoy, gl-transitions and glslCanvas. The function they define tells which.
//! A uniform of the user's own becomes a parameter, with its default from a comment: `uniform float size; // = 0.5`.

use super::{
    draft::{Draft, Input, boolean_input, color_input, number_input, vector_input},
    host::{Dialect, Part},
    shadertoy,
    text::malformed,
    tokens::{Token, defines, has, is_name, is_number, mentions, text_at, tokenize},
};
use crate::{
    error::{Result, within_limit},
    params::ParamKind,
    passes::{
        Filter, Format, Sampling,
        plan::{Image, PlannedPass, Transition},
    },
};

const TRANSITION: &str = "vec4 getFromColor(vec2 at){return textureLod(mfx_image0,at,0.);}\
    vec4 getToColor(vec2 at){return textureLod(mfx_image1,at,0.);}";
const TILED: Sampling = Sampling { filter: Filter::Mipmap, repeats: true };
const UNFILTERED: Sampling = Sampling { filter: Filter::Nearest, repeats: false };

pub fn read(Part { tokens, entry }: &mut Part) -> Result<(Draft, Dialect)> {
    let mut draft = Draft::default();
    let mut dialect = Dialect::default();
    let mut picture_sampling = None;
    // A transition that was brought over from Shadertoy may keep the name for a helper.
    let is_transition = defines(tokens, "vec4", "transition") && !defines(tokens, "void", "mainImage");
    if defines(tokens, "void", "main") {
        add_buffers(tokens, &mut draft, &mut dialect)?;
    } else if mentions(tokens, "mainImage") && !is_transition {
        for (name, slot) in shadertoy::CHANNELS.into_iter().zip([0, 1, 2, 0]) {
            if mentions(tokens, name) {
                draft.add_image(name, Image::Picture(slot));
            }
        }
        dialect = shadertoy::dialect("iResolution");
        *entry = shadertoy::entry(tokens);
        draft.plan.is_opaque = true;
        picture_sampling = Some(TILED);
    } else if is_transition {
        draft.add_image("mfx_from", Image::Picture(0));
        draft.add_image("mfx_to", Image::Picture(1));
        let info = number_input(ParamKind::Number, Some(0.0), Some(0.0), Some(1.0));
        draft.inputs.push(Input { name: "progress".into(), glsl_type: "float".into(), info });
        draft.plan.transition = Some(Transition { progress: 0, start: 0, end: 1 });
        dialect.globals.push(("float".into(), "ratio".into(), "mfx_size.x/mfx_size.y".into()));
        dialect.functions = TRANSITION.into();
        *entry = "mfx_color=transition(isf_FragNormCoord);".into();
    } else if mentions(tokens, "mainSound") || mentions(tokens, "mainCubemap") {
        return malformed("It is Shadertoy's tab for sound or for a cube map, and those are not supported.");
    } else {
        return lacks_entry(tokens, "It has no main(), mainImage() or transition()");
    }
    let samplers = declared_samplers(tokens);
    for at in 0..tokens.len() {
        if tokens[at].text == "uniform" && !tokens[at].in_directive {
            take_uniforms(&mut tokens[at..], &samplers, &mut draft, &mut dialect)?;
        }
    }
    take_own_varyings(tokens, entry, &mut dialect);
    draft.needs_picture = pictures(&draft) > 0;
    draft.plan.passes.push(PlannedPass::default());
    let sampling = |image: &Image| if matches!(image, Image::Picture(_)) { picture_sampling } else { Some(UNFILTERED) };
    for pass in &mut draft.plan.passes {
        pass.reads = (0..=u8::MAX).zip(draft.plan.images.iter().map(sampling)).collect();
    }
    Ok((draft, dialect))
}

/// The entry nearly always comes last, so the last function is where its name was misspelt.
pub fn lacks_entry<T>(tokens: &[Token], lack: &str) -> Result<T> {
    let is_function =
        |three: &&[Token]| has("void vec4", &three[0].text) && is_name(&three[1].text) && three[2].text == "(";
    malformed(match tokens.windows(3).rfind(is_function) {
        Some([_, name, _]) => format!("Line {}: {lack}. Is {} misspelt?", name.line, name.text),
        _ => format!("{lack}, so it is not a shader that motefx knows."),
    })
}

fn pictures(draft: &Draft) -> usize {
    draft.plan.images.iter().filter(|image| matches!(image, Image::Picture(_))).count()
}

/// glslCanvas compiles the code again for each `BUFFER_n` that it tests for, and `u_buffern` holds what that drew.
fn add_buffers(tokens: &[Token], draft: &mut Draft, dialect: &mut Dialect) -> Result<()> {
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.in_directive) {
        let Some(number) = token.text.strip_prefix("BUFFER_").filter(|number| is_number(number)) else { continue };
        let name = format!("u_buffer{number}");
        let index = draft.plan.passes.len();
        if text_at(tokens, at - 1) != "define" && !draft.sampler_names.contains(&name) {
            within_limit(index, 32, "passes")?;
            let target = draft.add_image(&name, Image::Buffer { is_persistent: true, format: Format::Float });
            draft.plan.passes.push(PlannedPass { target: Some(target), ..PlannedPass::default() });
            draft.plan.has_program_per_pass = true;
            dialect.functions += &format!("\n#if MFX_PASS=={index}\n#define {}\n#endif\n", token.text);
        }
    }
    Ok(())
}

/// Known beforehand, since a sampler's size may be declared above the sampler.
fn declared_samplers(tokens: &[Token]) -> Vec<String> {
    let mut is_sampler = false;
    let declared = tokens.iter().filter(|token| {
        is_sampler = token.text == "sampler2D" || is_sampler && (token.text == "," || is_name(&token.text));
        is_sampler
    });
    declared.take(1000).map(|token| token.text.to_string()).collect()
}

/// Moves one `uniform` statement out of the code and into the shader's tables.
fn take_uniforms(tokens: &mut [Token], samplers: &[String], draft: &mut Draft, dialect: &mut Dialect) -> Result<()> {
    let line = tokens[0].line;
    let Some(end) = tokens.iter().take(400).position(|token| token.text == ";") else {
        return malformed(format!("Line {line}: a uniform has no semicolon."));
    };
    let type_at = 1 + usize::from(matches!(text_at(tokens, 1), "highp" | "mediump" | "lowp"));
    let glsl_type = text_at(tokens, type_at).to_owned();
    if dialect.arrays.iter().any(|array| array[1] == text_at(tokens, type_at + 1)) {
        // The list of inputs that Shadertoy shows is often pasted along with the code.
        tokens[..=end].iter_mut().for_each(|token| token.text = "".into());
        return Ok(());
    }
    if matches!(&*glsl_type, "samplerCube" | "sampler3D") {
        return malformed(format!("Line {line}: cube maps and volumes are not supported."));
    }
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
            "u_date" => Some("2000,0,1,mfx_time.w"),
            "u_mouse" => Some("mfx_touch.xy*mfx_size.xy"),
            "u_resolution" | "u_tex0Resolution" | "u_tex1Resolution" => Some("mfx_size.xy"),
            // Pictures and buffers all have the frame's size.
            name if samplers.iter().any(|known| name.strip_suffix("Resolution") == Some(known)) => Some("mfx_size.xy"),
            // Code that was brought over from Shadertoy declares these itself.
            name => shadertoy::GLOBALS.iter().find(|global| global[1] == name).map(|global| global[2]),
        };
        within_limit(draft.inputs.len() + draft.sampler_names.len() + dialect.globals.len(), 200, "uniforms")?;
        let mut names = dialect.globals.iter().map(|global| &global.1).chain(&draft.sampler_names);
        if names.any(|known| *known == name) || draft.inputs.iter().any(|input| input.name == name) {
            continue;
        } else if let Some(value) = provided {
            let is_widened = glsl_type != "vec2" && value.ends_with(".xy");
            let value = if is_widened { format!("vec4({value},0,0)") } else { value.into() };
            dialect.globals.push((glsl_type.clone(), name, value));
        } else if glsl_type == "sampler2D" {
            draft.add_image(&name, Image::Picture(pictures(draft).min(2) as u8));
        } else {
            let default = default_of(tokens, at, end);
            draft.inputs.push(input(name, &glsl_type, default).map_or_else(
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
            text.trim_end_matches('f').parse::<f64>().ok()?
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
        if is_color { color_input(&default) } else { vector_input(size, &default) }
    };
    let info = match glsl_type {
        "float" => number_input(ParamKind::Number, default.first().copied(), None, None),
        "int" => number_input(ParamKind::Integer, default.first().copied(), None, None),
        "bool" => boolean_input(&default),
        "vec2" | "ivec2" => vector(2),
        "vec3" | "ivec3" => vector(3),
        "vec4" | "ivec4" => vector(4),
        _ => return None,
    };
    Some(Input { name, glsl_type: glsl_type.into(), info })
}

/// glslCanvas's own vertex shader gives `v_texcoord`, and GLSL ES 3.00 code names its own output.
fn take_own_varyings(tokens: &mut [Token], entry: &mut String, dialect: &mut Dialect) {
    for at in 0..tokens.len() {
        let name = text_at(tokens, at + 2).to_owned();
        let is_whole = text_at(tokens, at + 3) == ";";
        match (text_at(tokens, at), text_at(tokens, at + 1)) {
            ("varying" | "in", "vec2") if is_whole && name == "v_texcoord" => {
                dialect.globals.push(("vec2".into(), name, "isf_FragNormCoord".into()))
            }
            ("out", "vec4") if is_whole => *entry += &format!("mfx_color={name};"),
            _ => continue,
        }
        let dropped = if tokens[at].text == "out" { 1 } else { 4 };
        tokens[at..at + dropped].iter_mut().for_each(|token| token.text = "".into());
    }
}
