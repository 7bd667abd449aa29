//! Every effect's parameters and presets.

use crate::{build, info, is_shader_effect, support::layer};
use motefx::{Effect, EffectInfo, ErrorCode, ParamKind, Player};
use serde_json::Value as Json;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

fn tables() -> impl Iterator<Item = (&'static str, EffectInfo)> {
    Effect::names().map(|effect| (effect, info(effect)))
}

#[test]
fn every_default_and_preset_value_is_valid() {
    for (effect, info) in tables() {
        for (name, param) in &info.params {
            assert!(param.takes(&param.default), "{effect}: {name}");
        }
        for (preset, values) in &info.presets {
            for (name, value) in values {
                assert!(info.params.get(name).is_some_and(|param| param.takes(value)), "{effect} {preset}: {name}");
            }
            assert_eq!(layer(0, effect, preset, &[]).params().len(), info.params.len());
        }
    }
}

#[test]
fn classic_pins_every_parameter() {
    for effect in ["explode", "orb", "haze", "bokeh", "bounce"] {
        let info = info(effect);
        for (name, _) in info.params.iter().filter(|(_, param)| !param.driven && param.default != "none".into()) {
            assert!(info.presets["classic"].contains_key(name), "{effect}: {name}");
        }
    }
}

#[test]
fn conditions_name_real_options() {
    for (effect, info) in tables() {
        for (choice, options) in info.params.values().flat_map(|param| &param.only) {
            let known = &info.params[choice].options;
            assert!(options.iter().all(|option| known.contains(option)), "{effect}: {options:?}");
        }
    }
}

/// `Variant::Plain` packs them into a `u64`, a byte each.
#[test]
fn an_effect_has_at_most_eight_choices() {
    for (effect, info) in tables() {
        let choices: Vec<_> = info.params.values().filter(|param| param.kind == ParamKind::Choice).collect();
        assert!(choices.len() <= 8 && choices.iter().all(|choice| choice.options.len() <= 256), "{effect}");
    }
}

#[test]
fn only_the_animated_parameter_can_go_without_a_value() {
    for (effect, info) in tables() {
        let mut layer = layer(0, effect, "", &[]);
        for (index, name) in info.params.keys().enumerate() {
            layer.state.set(index, None, None, None, 0.0);
            assert_eq!(layer.state.goal(index).is_none(), name == "progress", "{effect}: {name}");
        }
        assert_eq!(Player::new(effect).unwrap().set("none", 1).unwrap_err().code(), ErrorCode::UnknownParameter);
    }
}

/// For GLSL and Rust alike.
fn without_comments(mut code: &str) -> String {
    let mut kept = String::new();
    while let Some(start) = [code.find("//"), code.find("/*")].into_iter().flatten().min() {
        kept += &code[..start];
        kept += "\n";
        let end = if code[start..].starts_with("//") { "\n" } else { "*/" };
        code = code[start + 2..].split_once(end).map_or("", |(_, rest)| rest);
    }
    kept + code
}

/// The globals that some GLSL reads: its whole words, but for calls, swizzles and for what a function declares itself.
fn names_in(code: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    // Only a function's own closing brace starts a line.
    for function in without_comments(code).split("\n}") {
        let paths = function.split(|it: char| !it.is_alphanumeric() && !"_.()".contains(it));
        let words: Vec<_> = paths.filter(|it| !it.is_empty()).collect();
        let is_type = |word: &str| ["float", "int", "vec2", "vec3", "vec4"].contains(&word.rsplit('(').next().unwrap());
        let declared = words.windows(2).filter(|pair| is_type(pair[0])).map(|pair| pair[1].trim_end_matches(')'));
        let locals: Vec<_> = declared.collect();
        let pieces = words.iter().flat_map(|word| word.split_inclusive(['(', ')']));
        let used = pieces.filter(|piece| !piece.ends_with('(')).filter_map(|piece| piece.split(['.', ')']).next());
        names.extend(used.filter(|name| !locals.contains(name)).map(String::from));
    }
    names
}

/// The text of a file, or of all in a folder.
fn read(path: PathBuf) -> String {
    match fs::read_dir(&path) {
        Ok(entries) => entries.map(|entry| read(entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// The parameters that an effect's GLSL reads neither by name nor by an option.
fn unread_by_glsl(info: &EffectInfo, glsl: &str) -> Vec<String> {
    let names = names_in(glsl);
    let unread = info.params.iter().filter(|(name, param)| {
        let has_option = param.options.iter().any(|option| names.contains(&format!("{name}_{option}")));
        !param.driven && !has_option && !names.contains(*name)
    });
    unread.map(|(name, _)| name.clone()).collect()
}

fn unused_in_rust_effect(effect: &str) -> Vec<String> {
    let glsl = read(format!("shaders/{effect}").into()) + &read("shaders/lib/palette.glsl".into());
    let folder = PathBuf::from(format!("src/effects/{effect}"));
    let rust = without_comments(&read(if folder.is_dir() { folder } else { folder.with_extension("rs") }));
    let mut unused = unread_by_glsl(&info(effect), &glsl);
    unused.retain(|name| !rust.contains(&format!(".{name}()")));
    unused
}

fn unused_in_shader_effect(effect: &str) -> Vec<String> {
    let source = build::effect_source(Path::new("shaders"), effect);
    let header: Json = serde_json::from_str(&source[2..source.find("*/").unwrap()]).unwrap();
    // The engine works out the header's formulas, and brings its clocks round in each period.
    let formulas = format!("{} {}", header["CLOCKS"], header["PASSES"]);
    let variables: BTreeSet<_> =
        formulas.split('$').skip(1).filter_map(|rest| rest.split(|it: char| !it.is_alphanumeric()).next()).collect();
    let mut unused = unread_by_glsl(&info(effect), &source);
    unused.retain(|name| !(variables.contains(&**name) || name == "period" && header["CLOCKS"].is_array()));
    unused
}

#[test]
fn every_parameter_is_used() {
    for effect in Effect::names() {
        let mut unused =
            if is_shader_effect(effect) { unused_in_shader_effect(effect) } else { unused_in_rust_effect(effect) };
        // Shaders read these as a palette, and headless/palette.rs sees each of them.
        unused.retain(|name| !name.starts_with("color"));
        assert!(unused.is_empty(), "{effect}: {unused:?}");
    }
}

#[test]
fn a_comment_a_swizzle_a_local_or_a_longer_word_is_no_use_of_a_parameter() {
    let haze = info("haze");
    let is_used = |glsl| !unread_by_glsl(&haze, glsl).contains(&"x".into());
    for glsl in [
        "// x",
        "a; /* b\n x */ c;",
        "at.x",
        "f(at).x",
        "x(at)",
        "max(x1, x_2)",
        "float x = 1.; f(x);",
        "vec2 f(float x) { g(x); }",
    ] {
        assert!(!is_used(glsl), "{glsl}");
    }
    for glsl in ["// a\nx", "/* // */ 1. - x;", "vec2(x,y).y", "float(x)", "void f(float x) {\n}\ng(x);"] {
        assert!(is_used(glsl), "{glsl}");
    }
}
