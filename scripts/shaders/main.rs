//! Cargo build script: writes the GLSL under `shaders/` to `OUT_DIR` as one text, and each vertex and fragment shader
//! as the parts of that text that it is made of. So the wasm holds an included file once.

mod glsl;

use std::{collections::BTreeSet, env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    let (root, out) = (Path::new("shaders"), env::var("OUT_DIR").unwrap());
    let keeps_lines = env::var("PROFILE").unwrap() == "debug";
    let mut text = String::new();
    for folder in names(root).filter(|name| root.join(name).is_dir()) {
        let out = Path::new(&out).join(root).join(&folder);
        fs::create_dir_all(&out).unwrap();
        for file in names(&root.join(&folder)).filter(|name| !name.ends_with(".glsl") && !name.starts_with("effect.")) {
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
    fs::write(Path::new(&out).join("shaders.glsl"), text).unwrap();
}

fn place_in(text: &mut String, part: &str) -> (usize, usize) {
    let start = text.find(part).unwrap_or_else(|| {
        *text += part;
        text.len() - part.len()
    });
    (start, start + part.len())
}

/// Sorted, so that every machine builds the same bytes.
fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<BTreeSet<_>>().into_iter()
}
