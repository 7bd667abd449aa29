//! Cargo build script. It writes to `OUT_DIR` the GLSL of the Rust effects as one text, with each vertex and fragment
//! shader as the parts of that text that it is made of, so a program holds an included file once. It also writes each
//! shader effect as one file.

mod glsl;

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    let root = Path::new("shaders");
    let out = Path::new(&env::var("OUT_DIR").unwrap()).to_owned();
    let keeps_lines = env::var("PROFILE").unwrap() == "debug";
    let is_for_tag = env::var_os("CARGO_FEATURE_BIND_ENGINE").is_some();
    let shader_effects = glsl::shader_effects(root);
    let mut text = String::new();
    for folder in glsl::names(root).filter(|name| root.join(name).is_dir() && !shader_effects.contains(name)) {
        fs::create_dir_all(out.join(root).join(&folder)).unwrap();
        for path in glsl::stages(root, &folder) {
            let file = if is_for_tag && glsl::HANDED_OVER.contains(&&*folder) {
                format!("HandedOver({path:?})")
            } else {
                let strings = glsl::prepared(root, &path, keeps_lines);
                let parts: Vec<_> = strings.iter().map(|string| place_in(&mut text, string)).collect();
                format!("Parts(&{parts:?})")
            };
            let expression = format!("crate::passes::program::BuiltInFile::{file}");
            fs::write(out.join(root).join(format!("{path}.rs")), expression).unwrap();
        }
    }
    fs::write(out.join("shaders.glsl"), text).unwrap();
    let sources: Vec<_> = shader_effects.iter().map(|name| (name, glsl::effect_source(root, name))).collect();
    fs::write(out.join("shader_effects.rs"), format!("&{sources:?}")).unwrap();
}

fn place_in(text: &mut String, part: &str) -> (usize, usize) {
    let start = text.find(part).unwrap_or_else(|| {
        *text += part;
        text.len() - part.len()
    });
    (start, start + part.len())
}
