//! What motefx adds to an ISF header that has `"MOTEFX": 1`: choices, a palette, presets, clocks, small buffers, sprites and blending. Our own
//! shader effects are written with these, and any user's may be. docs/shaders.md describes them.

use super::{
    draft::{Draft, Input},
    header::Header,
    host::Dialect,
    json::{formula_in, list, number, sum_in},
    text::malformed,
    tokens::is_name,
};
use crate::{
    animation::clock::MAX_CLOCKS,
    choice::Choice,
    error::{Result, within_limit},
    params::{self, Group, ParamInfo, ParamKind, Values, palette},
    passes::{
        Blend, Filter, Format, Sampling,
        formula::Formula,
        plan::{Claims, Image, MAX_IMAGES, Sprites},
        source_text::PALETTE_GLSL,
    },
};
use serde::Deserialize;
use serde_json::Value;

pub fn read(source: &Header, draft: &mut Draft, dialect: &mut Dialect) -> Result<()> {
    let header = &source.json;
    match number(&header["MOTEFX"]) {
        None => return Ok(()),
        Some(1.0) => {}
        Some(_) => return malformed("Its MOTEFX version is not 1, so it is for a newer motefx."),
    }
    draft.plan.has_program_per_pass = true;
    draft.plan.spills = header["SPILLS"] == true;
    dialect.globals.push(("vec4".into(), "POINTER".into(), "mfx_touch".into()));
    dialect.globals.push(("float".into(), "LOOP".into(), "mfx_size.z".into()));
    draft.plan.plain = formula_in(&header["PLAIN"], draft)?;
    if draft.plan.plain.is_some() {
        dialect.globals.push(("bool".into(), "PLAIN".into(), "MFX_PLAIN".into()));
    }
    let entries = list(&header["INPUTS"])?;
    draft.needs_picture = entries.iter().any(|entry| entry["TYPE"] == "image" && entry["OPTIONAL"] != true);
    if header["PALETTE"] == true {
        source.blame(&header["PALETTE"], add_palette(draft, dialect))?;
    }
    for input in &mut draft.inputs {
        if let Some(entry) = entries.iter().find(|entry| entry["NAME"] == *input.name) {
            source.blame(entry, describe(entry, input, dialect))?;
        }
    }
    let passes = list(&header["PASSES"])?;
    let sampling = |name: &String| {
        let asks = |entry: &Value| (entry["NAME"] == **name || entry["TARGET"] == **name) && entry["MIPMAPS"] == true;
        entries.iter().chain(passes).any(asks).then_some(Sampling { filter: Filter::Mipmap, repeats: false })
    };
    let reads: Vec<_> = (0..).zip(draft.sampler_names.iter().take(MAX_IMAGES).map(sampling)).collect();
    draft.plan.passes.iter_mut().for_each(|pass| pass.reads.clone_from(&reads));
    for (index, entry) in passes.iter().enumerate() {
        source.blame(entry, storage(entry, index, draft))?;
        draft.plan.passes[index].sprites = source.blame(entry, sprites(entry, draft))?;
        draft.plan.passes[index].blend = source.blame(entry, blend(entry))?;
    }
    draft.plan.claims = claims(source, draft)?;
    clocks(list(&header["CLOCKS"])?, draft, dialect)?;
    source.blame(&header["PRESETS"], presets(header, draft))
}

/// Adds the colours that the INPUTS leave out.
fn add_palette(draft: &mut Draft, dialect: &mut Dialect) -> Result<()> {
    let kind_of = |name: &str| draft.inputs.iter().find(|input| input.name == name).map(|input| input.info.kind);
    let kinds = palette::NAMES.map(kind_of);
    if kinds[0].is_none() || kinds.iter().flatten().any(|&kind| kind != ParamKind::Color) {
        return malformed("A PALETTE needs an input called color1, and color1 to color8 must be of the TYPE color.");
    }
    let missing: Vec<_> = palette::missing_params(|name| kind_of(name).is_some()).collect();
    draft.inputs.extend(missing.into_iter().map(|(name, info)| Input { name, glsl_type: "vec4".into(), info }));
    draft.inputs.iter_mut().for_each(|input| input.info.optional = palette::is_optional(&input.name));
    dialect.functions += PALETTE_GLSL;
    Ok(())
}

fn describe(entry: &Value, Input { name, info, .. }: &mut Input, dialect: &mut Dialect) -> Result<()> {
    let options = list(&entry["OPTIONS"])?;
    if !options.is_empty() {
        let is_word = |option: &&str| is_name(option) && *option == option.to_ascii_lowercase();
        let Some(options) = options.iter().map(|it| it.as_str().filter(is_word)).collect::<Option<Vec<_>>>() else {
            return malformed(format!("Each of the OPTIONS of {name} must be one word in lower case."));
        };
        for (index, option) in options.iter().enumerate() {
            dialect.globals.push(("bool".into(), format!("{name}_{option}"), format!("int({name})=={index}")));
        }
        let default = options[0].into();
        let options = options.into_iter().map(String::from).collect();
        *info =
            ParamInfo { kind: ParamKind::Choice, default, options, label: info.label.take(), ..ParamInfo::default() };
    }
    if let Some(default) = entry["DEFAULT"].as_str().map(params::Value::from) {
        if !info.takes(&default) {
            return malformed(format!("The DEFAULT of {name} is not one of its OPTIONS, or a colour such as #ff6347."));
        }
        info.default = default;
    }
    let usual = if info.kind == ParamKind::Color { Group::Colour } else { Group::Look };
    info.group = entry["GROUP"].as_str().map_or(Some(usual), Group::from_name);
    if info.group.is_none() {
        return malformed(format!("The GROUP of {name} is not one of {}.", Group::NAMES.join(", ")));
    }
    info.description = entry["DESCRIPTION"].as_str().map(String::from);
    info.logarithmic = entry["LOGARITHMIC"] == true;
    Ok(())
}

/// What a pass says of its target, besides what ISF lets it.
fn storage(entry: &Value, index: usize, draft: &mut Draft) -> Result<()> {
    if !entry["SIDE"].is_null() {
        let side = entry["SIDE"].as_str().map_or_else(|| entry["SIDE"].to_string(), String::from);
        let scaled = |own| formula_in(&format!("round(${own}*min(({side})/min($WIDTH,$HEIGHT),1))").into(), draft);
        formula_in(&entry["SIDE"], draft)?;
        let width = scaled("WIDTH")?;
        let height = scaled("HEIGHT")?;
        draft.plan.passes[index].width = width;
        draft.plan.passes[index].height = height;
    }
    let target = draft.plan.passes[index].target.filter(|_| entry["HALF"] == true);
    if let Some(Image::Buffer { format, .. }) = target.map(|image| &mut draft.plan.images[usize::from(image)]) {
        *format = Format::Half;
    }
    Ok(())
}

fn sprites(entry: &Value, draft: &Draft) -> Result<Option<Sprites>> {
    match (entry["DRAW"].as_str(), formula_in(&entry["COUNT"], draft)?) {
        (None, None) => Ok(None),
        (Some(draw @ ("points" | "quads")), Some(count)) => Ok(Some(Sprites { are_points: draw == "points", count })),
        _ => malformed("A pass that draws sprites needs a DRAW of \"points\" or \"quads\", and a COUNT."),
    }
}

fn blend(entry: &Value) -> Result<Blend> {
    Ok(match entry["BLEND"].as_str() {
        None => Blend::Replace,
        Some("over") => Blend::Over,
        Some("add") => Blend::Add,
        Some("screen") => Blend::Screen,
        Some("max") => Blend::Max,
        Some(_) => return malformed("A pass's BLEND is one of over, add, screen and max."),
    })
}

fn claims(source: &Header, draft: &Draft) -> Result<Claims> {
    let claim = |key: &str| source.blame(&source.json[key], sum_in(&source.json[key], draft));
    Ok(Claims {
        moves: claim("MOVES")?,
        fades: claim("FADES")?,
        gain: claim("GAIN")?,
        useful_side: claim("USEFUL_SIDE")?,
        reaches: source.blame(&source.json["REACH"], reaches(&source.json["REACH"], draft))?,
    })
}

fn reaches(by_name: &Value, draft: &Draft) -> Result<Vec<(u8, Formula)>> {
    if !by_name.is_object() && !by_name.is_null() {
        return malformed("REACH must be an object, with a formula for each image that it names.");
    }
    let reach = |(name, value): (&String, &Value)| match (
        draft.sampler_names.iter().position(|known| known == name),
        formula_in(value, draft)?,
    ) {
        (Some(image), Some(formula)) => Ok((image as u8, formula)),
        _ => malformed(format!("In REACH, {name} must be an image or a TARGET, and have a formula.")),
    };
    by_name.as_object().into_iter().flatten().map(reach).collect()
}

fn clocks(entries: &[Value], draft: &mut Draft, dialect: &mut Dialect) -> Result<()> {
    within_limit(entries.len(), MAX_CLOCKS, "clocks")?;
    for (index, entry) in entries.iter().enumerate() {
        let name = entry["NAME"].as_str().filter(|name| is_name(name));
        let (Some(name), Some(rate)) = (name, formula_in(&entry["RATE"], draft)?) else {
            return malformed("Each of the CLOCKS needs a NAME and a RATE.");
        };
        dialect.globals.push(("vec3".into(), name.into(), format!("mfx_clocks[{index}]")));
        dialect.globals.push(("float".into(), format!("{name}_lap"), format!("mfx_clocks[{index}].w")));
        draft.plan.clocks.push(rate);
    }
    if draft.inputs.iter().any(|input| input.name == "period") {
        draft.plan.period = formula_in(&"$period".into(), draft)?;
    }
    Ok(())
}

fn presets(header: &Value, draft: &mut Draft) -> Result<()> {
    for (preset, values) in header["PRESETS"].as_object().into_iter().flatten() {
        let Some(changes) = values.as_object().filter(|_| is_name(preset) && *preset == preset.to_ascii_lowercase())
        else {
            return malformed(format!(
                "The preset \"{preset}\" must be one word in lower case, with an object of values."
            ));
        };
        let mut checked = Values::new();
        for (name, value) in changes {
            let input = draft.inputs.iter().find(|input| input.name == *name);
            let Some(value) =
                params::Value::deserialize(value).ok().filter(|value| input.is_some_and(|it| it.info.takes(value)))
            else {
                return malformed(format!(
                    "The preset {preset} gives {name} a value that no input of that name takes."
                ));
            };
            checked.insert(name.clone(), value);
        }
        draft.presets.insert(preset.clone(), checked);
    }
    Ok(())
}
