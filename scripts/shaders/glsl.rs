//! Prepares our own GLSL: `#include` is resolved, and a release drops comments and spaces. Nothing is renamed.

use std::{collections::BTreeSet, fs, path::Path};

/// The folders that few pages need. The tag's wasm leaves them out, and is handed them on first use.
pub const HANDED_OVER: [&str; 4] = ["beam", "emitter", "model", "swarm"];

/// A run of lines from one file.
pub struct Piece {
    pub file: String,
    pub first_line: usize,
    pub text: String,
}

/// The file, with each `#include "path"` replaced by that file the first time it is named. Paths start at `root`.
pub fn expand(root: &Path, name: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    append(root, name, &mut vec![name.to_owned()], &mut pieces);
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
}

fn append(root: &Path, name: &str, included: &mut Vec<String>, pieces: &mut Vec<Piece>) {
    let file = format!("shaders/{name}");
    let text = fs::read_to_string(root.join(name)).unwrap_or_else(|error| panic!("{file}: {error}"));
    let starting_at = |first_line| Piece { file: file.clone(), first_line, text: String::new() };
    let mut piece = starting_at(1);
    for (index, line) in text.lines().enumerate() {
        let Some(other) = line.strip_prefix("#include ").map(|rest| rest.trim().trim_matches('"')) else {
            piece.text.extend([line, "\n"]);
            continue;
        };
        pieces.push(std::mem::replace(&mut piece, starting_at(index + 2)));
        if !included.iter().any(|known| known == other) {
            included.push(other.to_owned());
            append(root, other, included, pieces);
        }
    }
    pieces.push(piece);
}

/// Sorted, so that every machine builds the same bytes.
pub fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<BTreeSet<_>>().into_iter()
}

/// The paths of a folder's vertex and fragment shaders.
pub fn stages(root: &Path, folder: &str) -> impl Iterator<Item = String> {
    let files = names(&root.join(folder)).filter(|name| name.ends_with(".vs") || name.ends_with(".fs"));
    files.map(move |file| format!("{folder}/{file}"))
}

/// A Rust effect's shader as a driver gets it, in parts that other shaders may share.
pub fn prepared(root: &Path, path: &str, keeps_lines: bool) -> Vec<String> {
    let pieces = expand(root, path);
    if keeps_lines {
        vec![format!("#line 1\n{}{}", joined(&pieces), legend(&pieces))]
    } else {
        pieces.iter().map(|piece| squeeze(&piece.text)).collect()
    }
}

/// A shader effect is a folder with an `effect.fs`, and perhaps an `effect.vs`.
pub fn shader_effects(root: &Path) -> Vec<String> {
    names(root).filter(|name| root.join(name).join("effect.fs").exists()).collect()
}

/// Its vertex shader, which may be empty, and its fragment shader.
pub fn effect_pieces(root: &Path, name: &str) -> [Vec<Piece>; 2] {
    ["vs", "fs"].map(|ending| {
        let file = format!("{name}/effect.{ending}");
        if root.join(&file).exists() { expand(root, &file) } else { Vec::new() }
    })
}

/// The effect as one file that a user could have written. A file that both stages include is in it once.
pub fn effect_source(root: &Path, name: &str) -> String {
    let [mut vertex, mut fragment] = effect_pieces(root, name);
    if vertex.is_empty() {
        return joined(&fragment);
    }
    let header = fragment.remove(0).text;
    let (shared, own): (Vec<_>, Vec<_>) =
        fragment.into_iter().partition(|piece| vertex.iter().any(|other| other.file == piece.file));
    vertex.retain(|piece| shared.iter().all(|other| other.file != piece.file));
    let [shared, own, vertex] = [shared, own, vertex].map(|pieces| joined(&pieces));
    format!("{header}\n#pragma shared\n\n{shared}\n#pragma fragment\n\n{own}\n#pragma vertex\n\n{vertex}")
}

pub fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| &*piece.text).collect()
}

/// Comments that say where each line of the joined pieces came from, for `shader_log::name_lines`.
pub fn legend(pieces: &[Piece]) -> String {
    let mut line = 1;
    let note = |Piece { file, first_line, text }: &Piece| {
        let note = format!("\n//@ {line} {file} {first_line}");
        line += text.lines().count();
        note
    };
    pieces.iter().map(note).collect()
}

/// Without `//` comments, and without the spaces that separate nothing. A directive keeps its line as it is.
pub fn squeeze(code: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    let is_operator = |c: char| "+-*/<>=!&|^%".contains(c);
    let mut out = String::new();
    let mut is_continued = false;
    for line in code.lines().map(|line| line.split("//").next().unwrap_or("").trim()) {
        if is_continued || line.starts_with('#') {
            out.extend([if out.ends_with('\n') { "" } else { "\n" }, line, "\n"]);
            is_continued = line.ends_with('\\');
            continue;
        }
        for word in line.split_whitespace() {
            let would_merge = |kind: &dyn Fn(char) -> bool| out.ends_with(kind) && word.starts_with(kind);
            out.extend([if would_merge(&is_word) || would_merge(&is_operator) { " " } else { "" }, word]);
        }
    }
    // So that what follows cannot run into its last word.
    if out.ends_with(['\n', ';', '}']) { out } else { out + "\n" }
}
