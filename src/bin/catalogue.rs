//! Prints, as JSON for the build, all that the script takes from Rust: every effect's tables, the plan and source of each
//! shader effect under `shaders/`, the code that loads on first use, and the settings.
//! With `--keep-lines`, an error in a plan's GLSL names its file and line.

#[path = "../../scripts/shaders/glsl.rs"]
mod glsl;

use motefx::{
    animation::curve::Reading,
    effects::{LAZY_CODE, LAZY_EFFECTS, schemas},
    import::{
        Shader, import_shader,
        info::{EffectInfo, table_of},
    },
    params::{
        mixing,
        param::Choice,
        settings::{self, Event, FIRST_STEP_SLOT, FITTED_PICTURES, IMPORTED_PICTURES},
    },
};
use serde_json::{Map, json};
use std::{env, fs, path::Path, process::exit};

const ROOT: &str = "shaders";

/// A shader effect is a folder with an `effect.fs`, and perhaps an `effect.vs`.
fn read(name: &str) -> (Vec<glsl::Piece>, Option<Vec<glsl::Piece>>) {
    let pieces = |file: &str| {
        let path = format!("{name}/{file}");
        Path::new(ROOT).join(&path).exists().then(|| glsl::expand(Path::new(ROOT), &path))
    };
    (pieces("effect.fs").unwrap_or_default(), pieces("effect.vs"))
}

/// The effect as one file that a user could have written.
fn source(name: &str) -> String {
    let (fragment, vertex) = read(name);
    let vertex = vertex.map(|pieces| format!("\n#pragma vertex\n{}", glsl::joined(&pieces)));
    glsl::joined(&fragment) + &vertex.unwrap_or_default()
}

fn compile(name: &str, keeps_lines: bool) -> Shader {
    let (fragment, vertex) = read(name);
    let result = import_shader(&glsl::joined(&fragment), vertex.as_deref().map(glsl::joined).as_deref());
    let mut shader = result.unwrap_or_else(|refusal| {
        eprintln!("{ROOT}/{name}/effect.fs: {}", refusal.1);
        exit(1)
    });
    for (code, pieces) in shader.code.iter_mut().zip([vertex.unwrap_or_default(), fragment]) {
        *code = if keeps_lines { format!("{code}{}", glsl::legend(&pieces)) } else { glsl::squeeze(code) };
    }
    shader
}

fn main() {
    let keeps_lines = env::args().any(|argument| argument == "--keep-lines");
    let mut effects: Map<_, _> = schemas().iter().map(|it| (it.name.into(), json!(EffectInfo::from(it)))).collect();
    let folders = fs::read_dir(ROOT).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = folders.filter(|name| Path::new(ROOT).join(name).join("effect.fs").exists()).collect();
    names.sort();
    let mut plans = Map::new();
    for name in names {
        let mut shader = compile(&name, keeps_lines);
        effects.insert(name.clone(), json!(shader.info()));
        plans.insert(name, json!({ "plan": shader.plan.pack(&shader.code), "code": shader.code }));
    }
    let prepare = |file: &&str| {
        let pieces = glsl::expand(Path::new(ROOT), file);
        let code = glsl::joined(&pieces);
        if keeps_lines { format!("#line 1\n{code}{}", glsl::legend(&pieces)) } else { glsl::squeeze(&code) }
    };
    let code = LAZY_CODE.map(|(name, files)| (name.into(), files.as_flattened().iter().map(prepare).collect()));
    let catalogue = json!({
        "code": Map::from_iter(code),
        "effects": effects,
        "lazy": LAZY_EFFECTS.map(String::from).iter().chain(plans.keys()).collect::<Vec<_>>(),
        "sources": Map::from_iter(plans.keys().map(|name| (name.clone(), source(name).into()))),
        "plans": plans,
        "settings": table_of(&settings::params()),
        "mixing": table_of(&mixing::params()),
        "choices": { "News": Event::NAMES, "Reading": Reading::NAMES },
        "constants": { "FIRST_STEP_SLOT": FIRST_STEP_SLOT, "FITTED_PICTURES": FITTED_PICTURES, "IMPORTED_PICTURES": IMPORTED_PICTURES },
    });
    println!("{catalogue}");
}
