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
    let shader_effects = glsl::shader_effects(root);
    let mut text = String::new();
    for folder in glsl::names(root).filter(|name| root.join(name).is_dir() && !shader_effects.contains(name)) {
        let out = out.join(root).join(&folder);
        fs::create_dir_all(&out).unwrap();
        for file in glsl::names(&root.join(&folder)).filter(|name| name.ends_with(".vs") || name.ends_with(".fs")) {
            let pieces = glsl::expand(root, &format!("{folder}/{file}"));
            let strings = if keeps_lines {
                vec![format!("#line 1\n{}{}", glsl::joined(&pieces), glsl::legend(&pieces))]
            } else {
                pieces.iter().map(|piece| glsl::squeeze(&piece.text)).collect()
            };
            let parts: Vec<_> = strings.iter().map(|string| place_in(&mut text, string)).collect();
            fs::write(out.join(format!("{file}.rs")), format!("&{parts:?}")).unwrap();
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
