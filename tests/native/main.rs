//! The pure layers, with no browser.
#![cfg(not(target_arch = "wasm32"))]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod allocation;
mod bounce;
mod clock;
mod feedback;
mod glsl;
mod import;
mod keyframes;
mod model;
mod passes;
mod pile;
mod quality;
mod steps;
mod tables;
mod viewport;

use glam::UVec2;
use motefx::{
    effects::Source,
    input::viewport::View,
    scene::{Scene, layer::Layer},
};
use proptest::test_runner::{Config, RngSeed};

const PICTURE: Source = Source::Picture(glam::Vec2::new(300.0, 200.0));

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn view(width: u32, height: u32) -> View {
    View::exact(UVec2::new(width, height), 8192)
}

fn scene(effect: &str, preset: &str, changes: support::Changes) -> Scene {
    stack(vec![support::layer(0, effect, preset, changes)])
}

fn stack(layers: Vec<Layer>) -> Scene {
    let (mut scene, ids): (_, Vec<_>) = (Scene::default(), layers.iter().map(|layer| layer.id).collect());
    scene.inputs.sources = vec![layers[0].traits.needs_picture.then_some(PICTURE)];
    scene.layers = layers;
    scene.arrange(&ids).unwrap();
    scene
}

/// Returns how many slices the seek took.
fn seek(scene: &mut Scene, time_s: f64, view: View) -> u32 {
    assert!(scene.seek(time_s));
    (1..).find(|_| scene.advance(0.0, view)).unwrap()
}
