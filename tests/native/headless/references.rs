//! Every look against what Chromium's software renderer drew. See `tests/references/README.md`.
//! `cargo test references -- --nocapture` prints each figure.

use super::{
    image::Image,
    rig::{Gpu, player},
};
use crate::{every_look, info};
use motefx::Effect;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
struct Index {
    width: u32,
    height: u32,
    tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    effect: String,
    preset: String,
    time: f64,
    picture: Option<String>,
    x: u32,
    y: u32,
}

impl Tile {
    /// A mean, in levels of 255.
    ///
    /// Where much that is finer than a pixel piles up, rasterisers differ by more than 1. Chromium differs from these
    /// references by just as much when it draws on llvmpipe.
    fn limit(&self) -> f64 {
        match (&*self.effect, &*self.preset) {
            ("explode", "swirl" | "sand") => 8.0,
            ("explode", "") => 5.0,
            ("orb", _) => 2.5,
            ("explode", "classic" | "shatter") | ("swarm", "nebula" | "ring") => 2.0,
            _ => 1.0,
        }
    }
}

fn index() -> Index {
    serde_json::from_str(include_str!("../../references/index.json")).unwrap()
}

fn references(effect: &str) -> Vec<(Tile, Image)> {
    let Index { width, height, tiles } = index();
    let sheet = Image::load(&format!("{effect}.png"));
    let with_image = |tile: Tile| {
        let image = sheet.crop(tile.x, tile.y, [width, height]);
        (tile, image)
    };
    tiles.into_iter().filter(|tile| tile.effect == effect).map(with_image).collect()
}

/// Any preset, at a tile's time and over its picture.
fn draw(gpu: &mut Gpu, tile: &Tile, preset: &str, size: [u32; 2]) -> Image {
    let mut player = player(&tile.effect, preset, &[]);
    if let Some(path) = &tile.picture {
        player.set_source(Image::load(path).picture());
    }
    gpu.snapshot_at(&mut player, size, tile.time)
}

fn assert_matches(gpu: &mut Gpu, is_wanted: impl Fn(&Tile) -> bool) {
    let mut faults = Vec::new();
    for (tile, reference) in Effect::names().flat_map(references).filter(|(tile, _)| is_wanted(tile)) {
        let mean = draw(gpu, &tile, &tile.preset, reference.size).mean_difference(&reference);
        let line = format!("{} {:?} at {} s: {mean:.2} of {}", tile.effect, tile.preset, tile.time, tile.limit());
        println!("{line}");
        faults.extend((mean > tile.limit()).then_some(line));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_look_has_two_references() {
    let tiles = index().tiles;
    for (effect, preset) in every_look() {
        let own = tiles.iter().filter(|tile| tile.effect == effect && tile.preset == preset);
        assert_eq!(own.count(), 2, "{effect} {preset}");
    }
    assert_eq!(tiles.len(), 2 * every_look().count());
}

#[test]
fn every_look_matches_its_references() {
    assert_matches(&mut Gpu::embedded(), |_| true);
}

#[test]
fn every_default_and_classic_matches_on_desktop_gl() {
    assert_matches(&mut Gpu::desktop(), |tile| ["", "classic"].contains(&&*tile.preset));
}

/// Each of the effect's other looks is drawn in its place, at the later of its two moments.
#[test]
fn a_wrong_preset_fails_the_limit() {
    let mut gpu = Gpu::embedded();
    let mut faults = Vec::new();
    for effect in Effect::names() {
        let presets: Vec<_> = info(effect).presets.into_keys().chain([String::new()]).collect();
        // Many tiles share a time and a picture.
        let mut drawn = HashMap::new();
        for (tile, reference) in references(effect).iter().filter(|(tile, _)| tile.y > 0) {
            for wrong in presets.iter().filter(|&preset| *preset != tile.preset) {
                let key = (wrong, tile.time.to_bits(), tile.picture.clone());
                let image = drawn.entry(key).or_insert_with(|| draw(&mut gpu, tile, wrong, reference.size));
                let mean = image.mean_difference(reference);
                let line = format!("{effect} {wrong:?} for {:?}: {mean:.2} of {}", tile.preset, tile.limit());
                println!("{line}");
                faults.extend((mean <= tile.limit()).then_some(line));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
