//! The whole picture is worked out on the CPU, sprite by sprite, and compared.

use crate::rig::Shot;
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_8};
use wasm_bindgen_test::wasm_bindgen_test;

const SIZE: [u32; 2] = [400, 300];
const CENTRE: Vec2 = Vec2::new(200.0, 150.0);

fn px_per_unit(z: f32) -> f32 {
    150.0 / FRAC_PI_8.tan() / (4.0 - z)
}

fn flame(z: f32) -> Vec3 {
    let stops = [(0.0, 0), (0.125, 0x9c0000), (0.25, 0xfc3400), (0.5, 0xfcb800), (0.75, 0xfcfc20), (1.0, 0xffffff)];
    let rgb = |hex: u32| Vec3::from([16, 8, 0].map(|shift| (hex >> shift & 255) as f32));
    let pair = stops.windows(2).find(|pair| z < pair[1].0).unwrap();
    rgb(pair[0].1).lerp(rgb(pair[1].1), (z - pair[0].0) / (pair[1].0 - pair[0].0))
}

/// `snakes` give a sprite's place for its z.
fn check(layout: &'static str, time_s: f32, snakes: &[&dyn Fn(f32) -> Vec3], size: f32, falloff: f32, ball: f32) {
    // The ball's shading is a free choice, so here it is clear and only hides things.
    let changes = changes!(layout: layout, glass: "#00000000");
    let image = Shot { effect: "orb", changes, time_s: time_s.into(), size: SIZE, picture: None }.take();
    let mut expected = vec![Vec3::ZERO; 400 * 300];
    for (snake, z) in snakes.iter().flat_map(|snake| (1..100).map(move |link| (snake, link as f32 / 100.0))) {
        let place = snake(z);
        let centre = CENTRE + Vec2::new(place.x, -place.y) * px_per_unit(place.z);
        let half = z * size * px_per_unit(place.z);
        for y in (centre.y - half) as usize..((centre.y + half + 1.0) as usize).min(300) {
            for x in (centre.x - half) as usize..(centre.x + half + 1.0) as usize {
                let at = Vec2::new(x as f32, y as f32) + 0.5;
                if place.z > 0.0 || at.distance(CENTRE) > ball * px_per_unit(0.0) {
                    let q = (at - centre) / half;
                    expected[y * 400 + x] += (1.0 - q.dot(q).powf(falloff)).max(0.0) * flame(z);
                }
            }
        }
    }
    let (mut error, mut lit) = (0.0, 0.0);
    for ((_, drawn), expected) in image.pixels().zip(expected) {
        error += (Vec3::from(drawn) - expected.min(Vec3::splat(255.0))).abs().element_sum() / 3.0;
        lit += f32::from(expected.x > 8.0);
    }
    assert!(lit > 3000.0 && error / lit < 1.5, "{layout}: {} over {lit} pixels", error / lit);
}

fn circle(angle: f32, tilt_degrees: f32) -> Vec3 {
    Quat::from_rotation_x(tilt_degrees.to_radians()) * vec3(angle.cos(), angle.sin(), 0.0)
}

fn check_circles(layout: &'static str, time_s: f32, starts: impl Iterator<Item = (f32, f32)>, ball: f32) {
    let snakes: Vec<_> = starts.map(|(lead, tilt)| move |z: f32| circle(time_s + lead + 7.0 * z, tilt)).collect();
    check(
        layout,
        time_s,
        &snakes.iter().map(|snake| snake as &dyn Fn(f32) -> Vec3).collect::<Vec<_>>(),
        0.12,
        0.1,
        ball,
    );
}

#[wasm_bindgen_test]
fn meridians() {
    for time_s in [0.0, 1.3] {
        check_circles("meridians", time_s, (0..36).map(|snake| (0.0, snake as f32 * 10.0)), 1.0 / 6.0);
    }
}

#[wasm_bindgen_test]
fn cross() {
    check_circles(
        "cross",
        2.1,
        (0..24).map(|snake| ((snake % 4) as f32 * FRAC_PI_2, (snake / 4) as f32 * 60.0)),
        1.0 / 12.0,
    );
}

#[wasm_bindgen_test]
fn single() {
    let snake = |z: f32| {
        let w = 9.4 + 4.0 * z;
        vec3((1.24 * w).cos() * (3.12 * w).sin(), (2.97 * w).sin() * (0.81 * w).cos(), w.cos() * (1.231 * w).sin())
    };
    check("single", 9.4, &[&snake], 0.3, 0.07, 0.0);
}

#[wasm_bindgen_test]
fn the_ball_is_lit_blue_and_as_large_as_its_layout_says() {
    for (layout, radius) in [("meridians", 1.0 / 6.0), ("cross", 1.0 / 12.0), ("single", 0.0)] {
        let changes =
            changes!(layout: layout, palette: "custom", color1: "#000000", color2: "#000000", color3: "#000000");
        let image = Shot { effect: "orb", changes, time_s: 0.0, size: SIZE, picture: None }.take();
        let ball: Vec<_> = image.pixels().map(|(_, rgb)| rgb).filter(|rgb| rgb[2] > 10.0).collect();
        assert!(((ball.len() as f32 / std::f32::consts::PI).sqrt() - radius * px_per_unit(0.0)).abs() < 0.5);
        if let Some([red, _, blue]) = ball.iter().copied().max_by(|a, b| a[2].total_cmp(&b[2])) {
            assert!((blue - 0.8 * 0.3 * 255.0).abs() < 2.0 && (red - 0.2 * 0.3 * 255.0).abs() < 2.0);
            assert!(ball.iter().any(|rgb| rgb[2] < blue / 2.0));
        }
    }
}
