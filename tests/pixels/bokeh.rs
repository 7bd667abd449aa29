use crate::rig::{Image, Shot};
use glam::Vec2;
use wasm_bindgen_test::wasm_bindgen_test;

const SIZE: [u32; 2] = [1560, 780];
/// Dim enough that the brightest disc does not clip.
const INK: f32 = 80.0;

struct Disc {
    centre: Vec2,
    extent: Vec2,
    peak: f32,
    light: f32,
}

/// Each layer in a channel of its own.
fn layers(time_s: f64) -> Image {
    let changes = changes!(color1: "#500000", color2: "#005000", color3: "#000050", top: "#000000", bottom: "#000000");
    Shot { effect: "bokeh", changes, time_s, size: SIZE, picture: None }.take()
}

/// The patches of light that do not touch the image's edge.
fn discs(image: &Image, channel: usize) -> Vec<Disc> {
    let width = SIZE[0] as usize;
    let mut levels: Vec<f32> = image.pixels().map(|(_, rgb)| rgb[channel]).collect();
    let mut found = Vec::new();
    for start in 0..levels.len() {
        let (mut low, mut high, mut peak, mut light, mut todo) = (Vec2::MAX, Vec2::MIN, 0f32, 0.0, vec![start]);
        while let Some(index) = todo.pop() {
            let Some(level) = levels.get_mut(index).map(std::mem::take).filter(|&level| level > 0.0) else { continue };
            let at = Vec2::new((index % width) as f32, (index / width) as f32);
            (low, high, peak, light) = (low.min(at), high.max(at), peak.max(level), light + level);
            todo.extend([index + 1, index.saturating_sub(1), index + width, index.saturating_sub(width)]);
        }
        if peak > 0.0 && low.min_element() > 0.0 && high.cmplt(image.size.as_vec2() - 1.0).all() {
            found.push(Disc { centre: (low + high) / 2.0, extent: high - low + 1.0, peak, light });
        }
    }
    found
}

/// What a disc adds at distance `d`, in cells.
fn profile(h: f32, cells: f32, d: f32) -> f32 {
    let radius = 0.1 + 0.3 * h;
    let t = ((d - radius) / (0.02 * cells) + 1.0).clamp(0.0, 1.0);
    INK * 9.0 * h / cells * (1.0 - t * t * (3.0 - 2.0 * t))
}

#[wasm_bindgen_test]
fn discs_are_round_and_sized_by_their_brightness() {
    let image = layers(12.0);
    for (channel, cells) in [3.0, 8.0, 13.0].into_iter().enumerate() {
        let cell_px = 780.0 / cells;
        let bright: Vec<_> = discs(&image, channel).into_iter().filter(|disc| disc.peak > 20.0).collect();
        assert!(bright.len() >= 3);
        for disc in bright {
            let nearest = |a: &f32, b: &f32| {
                (profile(*a, cells, 0.0) - disc.peak).abs().total_cmp(&(profile(*b, cells, 0.0) - disc.peak).abs())
            };
            let h = (0..1000).map(|step| step as f32 / 1000.0).min_by(nearest).unwrap();
            assert!(!(0.35..0.65).contains(&h), "a disc with h = {h} should have been dropped");
            let ring = |px: f32| profile(h, cells, px / cell_px) * std::f32::consts::TAU * px;
            let light: f32 = (0..200).map(|px| ring(px as f32 + 0.5)).sum();
            assert!((disc.light / light - 1.0).abs() < 0.08, "layer {cells}, h {h}: {} for {light}", disc.light);
            assert!((disc.extent.x - disc.extent.y).abs() <= 1.0);
            assert!((disc.extent.x / 2.0 / cell_px - (0.1 + 0.3 * h)).abs() < 0.04);
        }
    }
}

#[wasm_bindgen_test]
fn two_cells_in_three_hold_a_disc() {
    let changes = changes!(color1: "#000000", color2: "#000000", color3: "#ffffff", top: "#000000", bottom: "#000000", brightness: 3);
    let count = |time_s| discs(&Shot { effect: "bokeh", changes, time_s, size: SIZE, picture: None }.take(), 0).len();
    let found: usize = [0.0, 1e3, 2e4, 3e5].map(count).iter().sum();
    // A disc is half a cell wide on average, and those that touch the edge are not counted.
    let share = found as f32 / (4.0 * 25.5 * 12.5);
    assert!((share - 2.0 / 3.0).abs() < 0.04, "{share}");
}

#[wasm_bindgen_test]
fn each_layer_drifts_as_one_within_the_speed_limit() {
    let (before, after) = (layers(5.0), layers(5.25));
    for channel in 0..3 {
        let later = discs(&after, channel);
        let moves: Vec<Vec2> = discs(&before, channel)
            .iter()
            .filter(|disc| disc.peak > 20.0)
            .filter_map(|disc| later.iter().map(|other| other.centre - disc.centre).find(|step| step.length() < 20.0))
            .collect();
        assert!(moves.len() >= 3 && moves[0] != Vec2::ZERO);
        assert!(
            moves
                .iter()
                .all(|step| step.distance(moves[0]) < 1.5 && step.abs().max_element() <= 0.06 * 0.25 * 780.0 + 1.0)
        );
    }
}

#[wasm_bindgen_test]
fn the_gradient_runs_from_top_to_bottom() {
    let changes = changes!(color1: "#000000", color2: "#000000", color3: "#000000", top: "#ff0000", bottom: "#0000ff");
    let image = Shot { effect: "bokeh", changes, time_s: 0.0, size: [64, 255], picture: None }.take();
    assert!(image.pixels().all(|(at, [red, _, blue])| (blue - at.y).abs() <= 1.0 && (red + blue - 255.0).abs() <= 1.0));
}
