//! What every shader format comes down to.

use super::{
    Refusal,
    alpha::check_alpha,
    header::Header,
    host::{CALL_MAIN, Dialect, Host, Part},
    info::{EffectInfo, ParamInfo},
    isf, plain, shadertoy,
    tokens::{Token, is_name, mentions, text_at, tokenize},
    with_lf_endings, within_limit,
};
use crate::passes::plan::{Image, MAX_IMAGES, Plan};
use serde_json::{Map, Value, json};

const MAX_BYTES: usize = 500_000;
const MAX_INPUTS: usize = 100;
const MAX_PASSES: usize = 32;
const CLOCKS: [&str; 10] =
    ["TIME", "FRAMEINDEX", "DATE", "iTime", "iGlobalTime", "iChannelTime", "iFrame", "iDate", "u_time", "u_date"];

pub struct Input {
    pub name: String,
    pub glsl_type: String,
    pub info: ParamInfo,
}

/// A plan for the engine, and what only the script needs.
#[derive(Default)]
pub struct Shader {
    /// Its code is as the user wrote it, but for names that GLSL ES 3.00 spells otherwise.
    pub plan: Plan,
    /// The vertex and the fragment shader, as written.
    pub code: [String; 2],
    /// The vertex and fragment code to try if the driver refuses that: older and desktop GLSL, rewritten.
    pub repaired: [String; 2],
    pub inputs: Vec<Input>,
    /// What the code calls `mfx_image0` and on.
    pub sampler_names: Vec<String>,
    /// The paths of the pictures that it imports. An input of sound is one too, such as `audioFFT:512`.
    pub files: Vec<String>,
    pub presets: Map<String, Value>,
    /// The names of a Shadertoy work's tabs, for errors.
    pub tabs: Vec<String>,
    /// It reads varyings, and was given no vertex shader to write them.
    pub wants_vertex: bool,
    /// Its format allows one in a file beside it.
    pub may_have_vertex: bool,
}

pub fn import_shader(fragment: &str, vertex: Option<&str>) -> Result<Shader, Refusal> {
    within_limit(fragment.len().max(vertex.map_or(0, str::len)), MAX_BYTES, "bytes for a shader")?;
    let (fragment, vertex) = (with_lf_endings(fragment), vertex.map(with_lf_endings));
    let tabs = shadertoy::tabs(&fragment)?;
    let (mut shader, dialect, parts) = match &tabs {
        Some(tabs) => shadertoy::read(tabs)?,
        None => read_glsl(&fragment)?,
    };
    within_limit(shader.inputs.len(), MAX_INPUTS, "inputs")?;
    within_limit(shader.plan.passes.len(), MAX_PASSES, "passes")?;
    within_limit(shader.plan.images.len(), MAX_IMAGES, "images and buffers")?;
    let names: Vec<&String> = shader.inputs.iter().map(|input| &input.name).chain(&shader.sampler_names).collect();
    if let Some((_, name)) = names.iter().enumerate().find(|&(at, name)| !is_name(name) || names[..at].contains(name)) {
        let refusal = Refusal("shader", format!("The name \"{name}\" is used twice, or is not a valid GLSL name."));
        let at = fragment
            .match_indices(&*format!("\"{name}\""))
            .last()
            .map(|(at, _)| at)
            .or_else(|| fragment.find(name.as_str()))
            .unwrap_or(0);
        return Err(refusal.at_line(fragment[..at].matches('\n').count() + 1));
    }
    shader.plan.inputs = shader.inputs.len() as u8;
    if let Some(transition) = shader.plan.transition {
        shader.inputs[usize::from(transition.progress)].info.driven = true;
    }
    for pass in shader.plan.passes.iter_mut().filter(|pass| pass.reads.is_empty()) {
        pass.reads = (0..shader.plan.images.len() as u8).map(|image| (image, None)).collect();
    }
    shader.wants_vertex = vertex.is_none() && tabs.is_none() && has_varyings(&parts[0].tokens);
    let vertex = [Part::calling_main(tokenize(vertex.as_deref().unwrap_or("void main(){}")))];
    shader.plan.reads_time =
        parts.iter().chain(&vertex).flat_map(|part| &part.tokens).any(|token| CLOCKS.contains(&&*token.text));

    let host = Host::new(&shader, &dialect);
    if parts[0].entry == CALL_MAIN {
        check_alpha(&parts[0].tokens, &host.declarations)?;
    }
    let code = |repairs| [host.wrap(&vertex, true, repairs), host.wrap(&parts, false, repairs)];
    (shader.code, shader.repaired) = (code(false), code(true));
    Ok(shader)
}

fn read_glsl(code: &str) -> Result<(Shader, Dialect, Vec<Part<'_>>), Refusal> {
    let mut part = Part::calling_main(tokenize(code));
    let (shader, dialect) = match Header::find(&part.tokens)? {
        Some(header) => {
            let read = header.blame(&header.json, isf::read(&header))?;
            if !mentions(&part.tokens, "main") {
                return plain::lacks_entry(&part.tokens, "It has no main()");
            }
            read
        }
        None => plain::read(&mut part)?,
    };
    Ok((shader, dialect, vec![part]))
}

fn has_varyings(tokens: &[Token]) -> bool {
    let starts_statement =
        |at: usize| at == 0 || tokens[at - 1].in_directive || matches!(text_at(tokens, at - 1), ";" | "}");
    (0..tokens.len()).any(|at| matches!(text_at(tokens, at), "varying" | "in") && starts_statement(at))
}

impl Shader {
    /// Returns its index, which is also its sampler's. Too many are refused before any index is used.
    pub(super) fn add_image(&mut self, name: &str, image: Image) -> u8 {
        self.sampler_names.push(name.into());
        self.plan.images.push(image);
        (self.plan.images.len() - 1) as u8
    }

    pub fn info(&self) -> EffectInfo {
        let params = self.inputs.iter().map(|input| (input.name.clone(), json!(input.info))).collect();
        EffectInfo { needs_picture: self.plan.needs_picture, takes_model: false, params, presets: self.presets.clone() }
    }
}
