//! The pure layers, with no browser.
#![cfg(not(target_arch = "wasm32"))]

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod allocation;
mod bounce;
mod clock;
mod passes;
mod quality;
mod tables;
mod viewport;

use glam::UVec2;
use motefx::{
    effects::EFFECTS,
    stage::scene::{Scene, Settings, View},
};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn view(width: u32, height: u32) -> View {
    let size_px = UVec2::new(width, height);
    View { size_px, proportions: size_px.as_vec2(), detail: 1.0, max_side_px: 8192 }
}

fn scene(effect: &str, preset: &str, changes: support::Changes) -> Scene {
    let definition = EFFECTS[support::find(effect).0];
    let mut scene =
        Scene::new(definition, Settings { values: support::values(effect, preset, changes), ..Settings::default() });
    scene.picture = definition.needs_picture.then_some(glam::Vec2::new(300.0, 200.0));
    scene
}

/// Returns how many slices the seek took.
fn seek(scene: &mut Scene, time_s: f64, view: View) -> u32 {
    assert!(scene.seek(time_s));
    (1..).find(|_| scene.advance(0.0, view)).unwrap()
}
