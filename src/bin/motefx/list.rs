//! `motefx list`: the effects, or one effect's presets and parameters.

use anyhow::Result;
use motefx::{Effect, EffectInfo, ParamInfo, ParamKind};
use std::io::Write;

pub fn list_effects(out: &mut impl Write) -> Result<()> {
    let width = widest(Effect::names());
    for name in Effect::names() {
        let effect = Effect::named(name)?;
        writeln!(out, "{name:width$}  {}", preset_names(effect.info()))?;
    }
    writeln!(out, "\nBeside each effect are its presets. For its parameters, name it: motefx list aurora")?;
    Ok(())
}

pub fn describe_effect(out: &mut impl Write, name: &str, info: &EffectInfo) -> Result<()> {
    let source = match (info.needs_picture, info.takes_model) {
        (true, true) => "needs a picture, words or a model",
        (true, false) => "needs a picture or words",
        (false, true) => "can take a picture, words or a model",
        (false, false) => "needs no picture",
    };
    writeln!(out, "{name} {source}.")?;
    if !info.presets.is_empty() {
        writeln!(out, "\nPresets, for --preset:\n  {}", preset_names(info))?;
    }
    if !info.params.is_empty() {
        writeln!(out, "\nParameters, for --set, with their defaults:")?;
    }
    let settings: Vec<String> = info.params.iter().map(|(name, param)| format!("{name}={}", param.default)).collect();
    let width = widest(settings.iter().map(String::as_str));
    for (setting, param) in settings.iter().zip(info.params.values()) {
        writeln!(out, "  {setting:width$}  {}", range_of(param))?;
        if let Some(description) = param.description.as_ref().or(param.label.as_ref()) {
            writeln!(out, "      {description}")?;
        }
    }
    if info.params.contains_key("color1") {
        writeln!(out, "\nTo set all of its colours: --set \"colors=teal, gold, #ff7aa5\"")?;
    }
    Ok(())
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(str::len).max().unwrap_or(0)
}

fn preset_names(info: &EffectInfo) -> String {
    info.presets.keys().map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn range_of(param: &ParamInfo) -> String {
    let entry = |(number, label)| format!("{number} ({label})");
    match (param.kind, param.min.zip(param.max)) {
        _ if !param.values.is_empty() => {
            param.values.iter().zip(&param.labels).map(entry).collect::<Vec<_>>().join(", ")
        }
        (ParamKind::Choice, _) => param.options.join(", "),
        (ParamKind::Boolean, _) => "true or false".into(),
        (ParamKind::Color, _) if param.optional => "a CSS colour, or none".into(),
        (ParamKind::Color, _) => "a CSS colour".into(),
        (ParamKind::Vector | ParamKind::Box, _) => "numbers, with commas between them".into(),
        (_, Some((min, max))) => format!("{min} to {max}"),
        (_, None) => "a number".into(),
    }
}
