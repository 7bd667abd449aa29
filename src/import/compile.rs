//! Finds a shader's format, has it read, and wraps its code.

use super::{
    alpha::check_alpha,
    draft::Draft,
    header::Header,
    host::{CALL_MAIN, Dialect, Host, Part},
    isf, plain, shadertoy,
    text::{at_line, malformed, with_lf_endings},
    tokens::{Token, is_name, mentions, text_at, tokenize},
};
use crate::{
    error::{Result, within_limit},
    limits::{MAX_IMPORTS, MAX_SHADER_BYTES},
    params::EffectInfo,
    passes::{
        plan::{Image, MAX_IMAGES, ShaderData},
        program::ShaderCode,
    },
};

const MAX_INPUTS: usize = 100;
const MAX_PASSES: usize = 32;
const CLOCKS: [&str; 10] =
    ["TIME", "FRAMEINDEX", "DATE", "iTime", "iGlobalTime", "iChannelTime", "iFrame", "iDate", "u_time", "u_date"];

#[derive(Debug, serde::Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ImportedShader {
    pub data: ShaderData,
    /// It reads varyings, and was given no vertex shader to write them.
    pub wants_vertex: bool,
    /// It was given no vertex shader, and its format allows one in a file beside it.
    pub may_have_vertex: bool,
}

pub fn import_shader(fragment: &str, vertex: Option<&str>) -> Result<ImportedShader> {
    within_limit(fragment.len().max(vertex.map_or(0, str::len)), MAX_SHADER_BYTES, "bytes for a shader")?;
    let (fragment, own_vertex) = split_stages(&clean(fragment));
    let vertex = vertex.map(clean).or(own_vertex);
    let tabs = shadertoy::tabs(&fragment)?;
    let (mut draft, dialect, parts) = match &tabs {
        Some(tabs) => shadertoy::read(tabs)?,
        None => read_glsl(&fragment)?,
    };
    check(&draft, &fragment)?;
    let wants_vertex = vertex.is_none() && tabs.is_none() && has_varyings(&parts[0].tokens);
    let may_have_vertex = vertex.is_none() && draft.may_have_vertex;
    let vertex = [Part::calling_main(tokenize(vertex.as_deref().unwrap_or("void main(){}")))];

    let plan = &mut draft.plan;
    if let Some(transition) = plan.transition {
        draft.inputs[usize::from(transition.progress)].info.driven = true;
    }
    for pass in plan.passes.iter_mut().filter(|pass| pass.reads.is_empty()) {
        pass.reads = (0..plan.images.len() as u8).map(|image| (image, None)).collect();
    }
    plan.reads_time =
        parts.iter().chain(&vertex).flat_map(|part| &part.tokens).any(|token| CLOCKS.contains(&&*token.text));

    let host = Host::new(&draft, &dialect);
    if parts[0].entry == CALL_MAIN {
        let images = draft.sampler_names.iter().zip(&draft.plan.images);
        let buffers = images.filter(|(_, image)| matches!(image, Image::Buffer { .. })).map(|(name, _)| &**name);
        check_alpha(&parts[0].tokens, &host.declarations, &buffers.collect::<Vec<_>>())?;
    }
    let wrap = |repairs| [host.wrap(&vertex, true, repairs), host.wrap(&parts, false, repairs)];
    let Draft { plan, needs_picture, inputs, presets, imports, tabs, .. } = draft;
    let code = ShaderCode { as_written: wrap(false), repaired: Some(wrap(true)), tabs };
    let params = inputs.into_iter().map(|input| (input.name, input.info)).collect();
    let info = EffectInfo { needs_picture, params, presets, ..EffectInfo::default() };
    Ok(ImportedShader { data: ShaderData { info, plan, code, imports }, wants_vertex, may_have_vertex })
}

/// As an editor on Windows may have saved it.
fn clean(text: &str) -> String {
    with_lf_endings(text.trim_start_matches('\u{feff}'))
}

/// One file may hold both shaders, where there is no folder for a .vs to lie in. What lies between `#pragma shared`
/// and `#pragma fragment` is in both. Blank lines stand for the rest, so that errors give the line in the file.
fn split_stages(text: &str) -> (String, Option<String>) {
    let lines: Vec<&str> = text.split('\n').collect();
    let mark = |name: &str| lines.iter().position(|line| is_pragma(line, name));
    let Some(start) = mark("vertex") else { return (text.into(), None) };
    let shared = mark("shared").zip(mark("fragment")).map_or(0..0, |(from, to)| from + 1..to);
    let in_vertex = |at: usize| if at > start || shared.contains(&at) { lines[at] } else { "" };
    let vertex: Vec<&str> = (0..lines.len()).map(in_vertex).collect();
    (lines[..start].join("\n"), Some(vertex.join("\n")))
}

fn is_pragma(line: &str, name: &str) -> bool {
    let rest = line.strip_prefix("#pragma ").and_then(|rest| rest.strip_prefix(name));
    rest.is_some_and(|rest| !rest.starts_with(|it: char| it == '_' || it.is_ascii_alphanumeric()))
}

fn check(draft: &Draft, source: &str) -> Result<()> {
    within_limit(draft.inputs.len(), MAX_INPUTS, "inputs")?;
    within_limit(draft.plan.passes.len(), MAX_PASSES, "passes")?;
    within_limit(draft.plan.images.len(), MAX_IMAGES, "images and buffers")?;
    within_limit(draft.imports.len(), MAX_IMPORTS, "imported pictures")?;
    let names: Vec<&String> = draft.inputs.iter().map(|input| &input.name).chain(&draft.sampler_names).collect();
    let Some((_, name)) = names.iter().enumerate().find(|&(at, name)| !is_name(name) || names[..at].contains(name))
    else {
        return Ok(());
    };
    let at = source.rfind(&format!("\"{name}\"")).or_else(|| source.find(name.as_str())).unwrap_or(0);
    malformed(format!("The name \"{name}\" is used twice, or is not a valid GLSL name."))
        .map_err(|error| at_line(error, source[..at].matches('\n').count() + 1))
}

fn read_glsl(code: &str) -> Result<(Draft, Dialect, Vec<Part<'_>>)> {
    let mut part = Part::calling_main(tokenize(code));
    let (draft, dialect) = match Header::find(&part.tokens)? {
        Some(header) => {
            let read = header.blame(&header.json, isf::read(&header))?;
            if !mentions(&part.tokens, "main") {
                return plain::lacks_entry(&part.tokens, "It has no main()");
            }
            read
        }
        None => plain::read(&mut part)?,
    };
    Ok((draft, dialect, vec![part]))
}

fn has_varyings(tokens: &[Token]) -> bool {
    let starts_statement =
        |at: usize| at == 0 || tokens[at - 1].in_directive || matches!(text_at(tokens, at - 1), ";" | "}");
    (0..tokens.len()).any(|at| matches!(text_at(tokens, at), "varying" | "in") && starts_statement(at))
}
