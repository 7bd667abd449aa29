//! Cargo build script: resolves `#include` and parameter names in `shaders/` and minifies the result into `OUT_DIR`.

mod minify;
mod params;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=src/effects");
    let out = PathBuf::from(env::var("OUT_DIR").unwrap());
    let mut minifier = minify::Minifier::default();
    for folder in entries(Path::new("shaders")).iter().filter(|path| path.is_dir()) {
        fs::create_dir_all(out.join(folder)).unwrap();
        let params = params::replacements(folder.file_name().unwrap().to_str().unwrap());
        for file in entries(folder) {
            if file.extension().is_some_and(|extension| extension == "vert" || extension == "frag") {
                fs::write(out.join(&file), minifier.minify(&expand(&file, &mut Vec::new()), &params)).unwrap();
            }
        }
    }
}

/// Sorted, so that every machine builds the same bytes.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The file's code without comments, and with each `#include "path"` replaced by that file the first time it is named.
fn expand(file: &Path, included: &mut Vec<String>) -> String {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let mut code = String::new();
    for line in text.lines() {
        match line.strip_prefix("#include ").map(|name| name.trim_matches('"').to_owned()) {
            Some(name) if included.contains(&name) => {}
            Some(name) => {
                let path = Path::new("shaders").join(&name);
                included.push(name);
                code += &expand(&path, included);
            }
            None => code += line.split("//").next().unwrap(),
        }
        code.push(' ');
    }
    code
}
