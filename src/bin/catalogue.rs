//! Prints, as JSON for the npm package's build, all that its script takes from Rust: every effect's tables, each shader
//! effect's data and source, the settings, the limits, and the TypeScript types of what crosses to wasm and back.
//! With `--keep-lines`, an error in a shader effect's GLSL names its file and line.

#[path = "../../scripts/shaders/glsl.rs"]
mod glsl;

use motefx::{
    Effect, Error, ErrorCode,
    animation::{sound, step_timing::DEFAULT_HOLD_S},
    choice::Choice,
    document::*,
    effects::ShotOptions,
    event::Event,
    import::{ImportedShader, import_shader},
    input::{outline::Outline, viewport::Framing},
    limits::*,
    params::{
        EffectInfo, Group, ParamInfo, ParamKind, Value,
        layer_box::{self, MAX_BOX_SHARE},
        mixing::{self, BlendMode, overlay_values},
        palette::MAX_COLORS,
        settings::{self, Fit, TriggerKind},
    },
    passes::{
        FIRST_STEP_SLOT,
        plan::{Import, ShaderData},
        program::ShaderCode,
    },
};
use serde_json::{Map, json};
use std::{env, path::Path};
use ts_rs::{Config, TS};

macro_rules! by_name {
    ($($name:ident),+) => { Map::from_iter([$((stringify!($name).into(), json!($name))),+]) };
}

macro_rules! declarations {
    ($($type:ty),+) => { [$(<$type>::docs().unwrap_or_default() + "export " + &<$type>::decl(&Config::default())),+] };
}

/// Our own shaders need no repairs.
fn compile(root: &Path, name: &str, keeps_lines: bool) -> Result<ShaderData, String> {
    let pieces = glsl::effect_pieces(root, name);
    let [vertex, fragment] = pieces.each_ref().map(|pieces| glsl::joined(pieces));
    let imported = import_shader(&fragment, Some(&*vertex).filter(|code| !code.is_empty()));
    let mut data = imported.map_err(|error| format!("shaders/{name}/effect.fs: {error}"))?.data;
    data.code.repaired = None;
    for (code, pieces) in data.code.as_written.iter_mut().zip(pieces) {
        *code = if keeps_lines { format!("{code}{}", glsl::legend(&pieces)) } else { glsl::squeeze(code) };
    }
    Ok(data)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    use sound::{SAMPLE_RATE, WINDOW as SOUND_WINDOW};
    let root = Path::new("shaders");
    let keeps_lines = env::args().any(|argument| argument == "--keep-lines");
    let [mut effects, mut shaders, mut sources, mut laps, mut handed] = [(); 5].map(|()| Map::new());
    for name in glsl::shader_effects(root) {
        shaders.insert(name.clone(), json!(compile(root, &name, keeps_lines)?));
        sources.insert(name.clone(), glsl::effect_source(root, &name).into());
    }
    for name in Effect::names() {
        let effect = Effect::named(name)?;
        effects.insert(name.into(), json!(effect.info()));
        laps.insert(name.into(), json!([false, true].map(|has_second| effect.runs_per_lap(has_second))));
    }
    for folder in glsl::HANDED_OVER {
        let text = |path: &str| json!(glsl::prepared(root, path, keeps_lines).concat());
        let files: Map<_, _> = glsl::stages(root, folder).map(|path| (path.clone(), text(&path))).collect();
        handed.insert(folder.into(), files.into());
    }
    let catalogue = json!({
        "effects": effects,
        "shaders": shaders,
        "sources": sources,
        "glsl": handed,
        "runsPerLap": laps,
        "settings": settings::params(),
        "mixing": mixing::params(),
        "box": layer_box::info(),
        "overlay": overlay_values(),
        "constants": by_name!(
            MAX_BOX_SHARE, MAX_COLORS, MAX_BURST_PIECES, MAX_LAYERS, MAX_TIME_S, MAX_DURATION_S, MAX_KEYFRAMES, MAX_STEPS, MAX_PICTURE_MEGAPIXELS, MAX_SNAPSHOT_SIDE,
            MAX_SNAPSHOT_MEGAPIXELS, MAX_SHADER_BYTES, MAX_IMPORTED_SIDE, DEFAULT_HOLD_S, FIRST_STEP_SLOT,
            SAMPLE_RATE, SOUND_WINDOW, MAX_SCENE_MB, MAX_SCENE_LAYERS,
            MAX_SCENE_STEPS, MAX_SCENE_FILES, MAX_KEYS, MAX_WORDS_LENGTH, MIN_LENGTH_S, MAX_LENGTH_S, MIN_WORD_SIZE,
            MAX_WORD_SIZE, WORD_ROOM, LINE_HEIGHT
        ),
        "types": declarations!(
            Value, ParamKind, Group, ParamInfo, EffectInfo, BlendMode, Fit, TriggerKind, Framing, Outline, ShotOptions,
            Import, ShaderCode, ShaderData, ImportedShader, ErrorCode, Error, Event
        ),
        "document": {
            "types": declarations!(
                Aspect, Backdrop, Medium, KeyEasing, Art, Document, Step, PictureRef, Words, SceneFile, Layer, ClipRef, Look, Spare,
                Tuning, Key, MediaTraits, ResolvedScene, ResolvedStep, ResolvedLayer, ResolvedKeyframe, Lines, Timing, HeardStep
            ),
            "aspects": Aspect::ALL.iter().zip(Aspect::NAMES).map(|(it, &name)| (name.into(), it.ratio().into())).collect::<Map<_, _>>(),
            "backdrops": Backdrop::ALL.iter().zip(Backdrop::NAMES).map(|(it, &name)| (name.into(), it.color().into())).collect::<Map<_, _>>(),
            "card": Outline::CARD,
            "newScene": Document::new(Layer::of_effect("explode")?),
        },
    });
    println!("{catalogue}");
    Ok(())
}
