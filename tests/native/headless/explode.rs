//! How much of the picture explode shows, in its loop and at the ends of a run.

use super::{
    image::{CLEAR, Image, chart},
    rig::{Gpu, player},
};
use crate::every_look;
use motefx::Player;

const SIZE: [u32; 2] = [192, 128];

fn presets() -> impl Iterator<Item = String> {
    every_look().filter(|(effect, _)| *effect == "explode").map(|(_, preset)| preset)
}

fn on_balloons(preset: &str) -> Player {
    let mut player = player("explode", preset, changes!(duration: 2));
    // Fewer particles are larger, and cover as much.
    if !["shatter", "classic"].contains(&preset) {
        player.set("count", 20_000).unwrap();
    }
    player.set_source(Image::load("pictures/balloons.png").picture());
    player
}

/// The mean level on a black page.
fn light(image: &Image) -> f64 {
    image.over_black().mean_difference(&Image::from_fn(image.size, |_, _| [0, 0, 0, 255]))
}

#[test]
fn no_presets_loop_is_nearly_empty_for_over_a_tenth_of_its_length() {
    const MOMENTS: usize = 30;
    const LOOP_S: f64 = 4.0;
    let mut gpu = Gpu::embedded();
    for preset in presets() {
        let mut player = on_balloons(&preset);
        let light_at = |moment| light(&gpu.snapshot_at(&mut player, SIZE, LOOP_S * moment as f64 / MOMENTS as f64));
        let lights: Vec<f64> = (0..MOMENTS).map(light_at).collect();
        let empty = lights.iter().filter(|&&light| light < 0.12 * lights[0]).count();
        assert!(lights[0] > 20.0 && empty <= MOMENTS / 10, "{preset:?}: {lights:.0?}");
    }
}

#[test]
fn a_run_that_fades_ends_with_nothing_left() {
    let mut gpu = Gpu::embedded();
    for preset in presets().filter(|preset| preset != "classic") {
        let mut player = on_balloons(&preset);
        player.set("fade", 1).unwrap();
        player.set("progress", 1).unwrap();
        assert!(gpu.snapshot(&mut player, SIZE).pixels.iter().all(|&pixel| pixel == CLEAR), "{preset:?}");
    }
}

#[test]
fn cracked_glass_has_no_gaps_whatever_its_shape_and_count() {
    let mut gpu = Gpu::embedded();
    for (size, count) in [([300, 200], 170), ([600, 60], 100), ([200, 300], 300_000)] {
        let mut player = player("explode", "shatter", changes!(count: count, progress: 0.08));
        player.set_source(chart(size).picture());
        let image = gpu.snapshot(&mut player, size);
        assert_eq!(image.pixels.iter().filter(|pixel| pixel[3] < 255).count(), 0, "{count}");
        assert!(image.mean_difference(&chart(size)) > 2.0, "{count}");
    }
}
