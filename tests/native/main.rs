//! The crate with no browser. Only `headless` needs GL.
#![cfg(not(target_arch = "wasm32"))]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod allocation;
mod bounce;
// Some of it is only for the build.
#[allow(dead_code)]
#[path = "../../scripts/shaders/glsl.rs"]
mod build;
mod changes;
mod clock;
mod document;
mod document_timing;
mod easing;
mod feedback;
mod glides;
mod glsl;
#[cfg(all(target_os = "linux", feature = "headless"))]
mod headless;
mod import;
mod keyframes;
mod mixing;
mod model;
mod pace;
mod passes;
mod pile;
mod quality;
mod sequence;
mod sound;
mod steps;
mod tables;
mod tracks;
mod viewport;

use glam::UVec2;
use motefx::{
    Effect, EffectInfo, Player,
    input::{sources::SourceInfo, viewport::View},
    passes::Slot,
    scene::{Scene, layer::Layer},
};
use proptest::test_runner::{Config, RngSeed};

const PICTURE: SourceInfo = SourceInfo::Picture(glam::Vec2::new(300.0, 200.0));

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn info(name: &str) -> EffectInfo {
    support::effect(name).info().clone()
}

fn is_shader_effect(name: &str) -> bool {
    build::shader_effects("shaders".as_ref()).contains(&name.into())
}

/// Each effect with its defaults, which are the preset "", and with each of its presets.
fn every_look() -> impl Iterator<Item = (&'static str, String)> {
    Effect::names().flat_map(|effect| {
        [String::new()].into_iter().chain(info(effect).presets.into_keys()).map(move |preset| (effect, preset))
    })
}

/// A parameter of the bottom layer, as it is now.
fn number(player: &mut Player, name: &str) -> f64 {
    player.get(name).unwrap().as_number().unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, limit: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= limit, "{found} is not within {limit} of {expected}");
}

fn view(width: u32, height: u32) -> View {
    View::exact(UVec2::new(width, height), 8192)
}

fn scene(effect: &str, preset: &str, changes: support::Changes) -> Scene {
    stack(vec![support::layer(0, effect, preset, changes)])
}

fn stack(layers: Vec<Layer>) -> Scene {
    let mut scene = Scene::default();
    scene.inputs.sources.set(Slot::Source, layers[0].traits.needs_picture.then_some(PICTURE));
    scene.layers = layers;
    scene.note_new_layers();
    scene
}

/// Returns how many slices the seek took.
fn seek(scene: &mut Scene, time_s: f64, view: View) -> u32 {
    assert!(scene.seek(time_s));
    (1..).find(|_| scene.advance(0.0, view)).unwrap()
}
