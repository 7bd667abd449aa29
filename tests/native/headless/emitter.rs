//! The emitter against its maths.

use super::{
    image::{CLEAR, GREEN, Image},
    rig::{Gpu, on_both, player},
};
use crate::{assert_near, support::Changes};
use motefx::{Keyframe, Outline, Player, Trigger};
use std::f64::consts::PI;

const SIZE: [u32; 2] = [300, 200];
const SHORT: f64 = 200.0;

/// Equal dots that stay where they are born, for four seconds.
fn dots(changes: Changes) -> Player {
    let plain: Changes = changes!(
        x: 0.5, y: 0.5, rate: 100, lifetime: 4, lifeVariety: 0, launch: 0, launchVariety: 0, spread: 0, kick: 0, gravity: 0, drag: 0,
        turbulence: 0, size: 0.015, variety: 0, twinkle: 0, glow: 0, sizeStart: 1, sizeEnd: 1, opacityStart: 1, opacityEnd: 1, pointer: 0
    );
    player("emitter", "", &[plain, changes].concat())
}

/// In pixels from the top left, each with its opacity.
fn ink(image: &Image) -> impl Iterator<Item = ([f64; 2], f64)> + Clone {
    let places = (0..image.size[1]).flat_map(|y| (0..image.size[0]).map(move |x| (x, y)));
    let pixels = places.map(|(x, y)| ([x, y].map(|it| f64::from(it) + 0.5), f64::from(image.at(x, y)[3]) / 255.0));
    pixels.filter(|&(_, opacity)| opacity > 0.0)
}

fn ink_where(image: &Image, holds: impl Fn([f64; 2]) -> bool) -> f64 {
    ink(image).filter(|&(place, _)| holds(place)).map(|(_, opacity)| opacity).sum()
}

fn total(image: &Image) -> f64 {
    ink_where(image, |_| true)
}

fn centre(image: &Image) -> [f64; 2] {
    [0, 1].map(|axis| ink(image).map(|(place, opacity)| place[axis] * opacity).sum::<f64>() / total(image))
}

/// Left, top, right and bottom.
fn bounds(image: &Image) -> [f64; 4] {
    let solid = ink(image).filter(|&(_, opacity)| opacity > 0.5).map(|(place, _)| place);
    solid.fold([f64::MAX, f64::MAX, 0.0, 0.0], |[a, b, c, d], [x, y]| [a.min(x), b.min(y), c.max(x), d.max(y)])
}

#[track_caller]
fn assert_all_near<const N: usize>(found: [f64; N], expected: [f64; N], limit: f64) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= limit), "{found:?} for {expected:?}");
}

#[test]
fn flight_is_the_closed_form_of_linear_drag_also_an_hour_in() {
    on_both(|gpu| {
        for drag in [0.0, 0.01, 0.3, 2.5] {
            // One is born every ten seconds.
            let changes =
                changes!(rate: 0.1, x: 0.1, y: 0.8, launch: 0.6, direction: 60, gravity: 0.5, wind: 0.2, drag: drag);
            let mut player = dots(changes);
            for (start_s, age) in [(0.0, 0.2), (0.0, 0.9), (0.0, 1.7), (3600.0, 1.3)] {
                let travelled = |speed: f64, pull: f64| match drag {
                    0.0 => speed * age + pull * age * age / 2.0,
                    _ => pull / drag * age + (speed - pull / drag) * (1.0 - f64::exp(-drag * age)) / drag,
                };
                let (up, right) = 60f64.to_radians().sin_cos();
                let expected = [30.0 + SHORT * travelled(0.6 * right, 0.2), 160.0 - SHORT * travelled(0.6 * up, -0.5)];
                assert_all_near(centre(&gpu.snapshot_at(&mut player, SIZE, start_s + age)), expected, 0.15);
            }
        }
    });
}

#[test]
fn a_pull_draws_in_and_a_swirl_goes_anticlockwise() {
    let mut gpu = Gpu::embedded();
    let mut offset = |changes: Changes| {
        let [x, y] = centre(&gpu.snapshot_at(&mut dots(&[changes!(rate: 0.1, x: 0.7), changes].concat()), SIZE, 1.0));
        [(x - 150.0).hypot(y - 100.0), (100.0 - y).atan2(x - 150.0)]
    };
    assert_all_near(offset(changes!(pull: 2)), [60.0 / 1f64.exp(), 0.0], 0.15);
    let [radius, angle] = offset(changes!(swirl: 1));
    assert_near(radius, 60.0, 0.15);
    assert_near(angle, 1.0, 0.2);
}

#[test]
fn size_opacity_and_colour_pass_through_their_three_values() {
    let changes = changes!(
        rate: 0.1, shape: "star", size: 0.2, middle: 0.25, sizeStart: 0.5, sizeMiddle: 2, sizeEnd: 1, opacityStart: 0.2,
        opacityMiddle: 0.6, opacityEnd: 1, colors: "red, red, red, red, blue"
    );
    let mut player = dots(changes);
    let mut gpu = Gpu::embedded();
    for (time_s, size, opacity, is_blue) in [(0.001, 0.5, 0.2, false), (1.0, 2.0, 0.6, false), (3.999, 1.0, 1.0, true)]
    {
        let image = gpu.snapshot_at(&mut player, SIZE, time_s);
        let [red, _, blue, alpha] = image.at(150, 100);
        // A star of five points whose inner radius is half of its outer.
        let area = 2.5 * (PI / 5.0).sin() * f64::powi(40.0 * size, 2);
        assert_near(f64::from(alpha) / 255.0, opacity, 0.01);
        assert_near(total(&image) / opacity / area, 1.0, 0.03);
        assert_eq!(blue > red, is_blue);
    }
    assert_eq!(total(&gpu.snapshot_at(&mut player, SIZE, 4.001)), 0.0);
}

#[test]
fn each_origin_has_its_shape() {
    let mut gpu = Gpu::embedded();
    let mut draw = |changes: Changes| gpu.snapshot(&mut dots(changes), SIZE);
    assert_all_near(bounds(&draw(changes!(from: "line", breadth: 0.5, y: 0.2))), [75.0, 40.0, 225.0, 40.0], 2.5);
    let area = draw(changes!(from: "area", breadth: 0.4, reach: 0.6, x: 0.3, rate: 1000));
    assert_all_near(bounds(&area), [30.0, 40.0, 150.0, 160.0], 2.5);
    let ring = draw(changes!(from: "ring", radius: 0.25));
    assert_all_near(bounds(&ring), [100.0, 50.0, 200.0, 150.0], 2.5);
    assert_eq!(ink_where(&ring, |[x, y]| ((x - 150.0).hypot(y - 100.0) - 50.0).abs() > 4.0), 0.0);
    let thrown = draw(changes!(from: "ring", radius: 0.25, launch: 0.05));
    assert_eq!(ink_where(&thrown, |[x, y]| (x - 150.0).hypot(y - 100.0) < 46.0), 0.0);
    assert_all_near(bounds(&thrown), [60.0, 10.0, 240.0, 190.0], 5.0);
}

#[test]
fn births_from_a_source_are_on_its_opaque_parts_and_in_its_colours() {
    let patch = Image::from_fn(SIZE, |x, y| if (40..70).contains(&x) && (20..40).contains(&y) { GREEN } else { CLEAR });
    let mut player =
        dots(changes!(from: "source", paint: "source", rate: 300, burst: 3000, gravity: 0.5, lifetime: 1.5));
    player.set_source(patch.picture());
    // All have fallen 50 pixels.
    let fallen = Gpu::embedded().snapshot_at(&mut player, SIZE, 1.0).crop(0, 50, [300, 150]);
    assert_all_near(bounds(&fallen), [40.0, 20.0, 70.0, 40.0], 2.5);
    let [red, green, blue, _] = fallen.at(38, 30);
    assert!(green > 200 && red.max(blue) < 30, "{red} {green} {blue}");
}

#[test]
fn births_along_an_outline_are_even() {
    // Faint, so that those which overlap add up.
    let mut player =
        dots(changes!(from: "outline", rate: 500, size: 0.005, opacityStart: 0.1, opacityMiddle: 0.1, opacityEnd: 0.1));
    let radii = [[100.0; 2], [20.0; 2], [60.0; 2], [20.0; 2]];
    player.set_outline(Some(Outline { size: [0.75, 0.5], radii, short_side: 400.0, ..Outline::CARD })).unwrap();
    // It runs from (100, 100) to (700, 300).
    let image = Gpu::embedded().snapshot(&mut player, [800, 400]);
    let stretches: [([f64; 4], f64); 6] = [
        ([0.0, 0.0, 200.0, 200.0], 50.0 * PI),
        ([200.0, 0.0, 400.0, 200.0], 200.0),
        ([400.0, 0.0, 680.0, 200.0], 280.0),
        ([680.0, 120.0, 800.0, 240.0], 120.0),
        ([640.0, 240.0, 800.0, 400.0], 30.0 * PI),
        ([120.0, 280.0, 640.0, 400.0], 520.0),
    ];
    let perimeter = 1600.0 - (2.0 - PI / 2.0) * 200.0;
    for ([left, top, right, bottom], length) in stretches {
        let found = ink_where(&image, |[x, y]| (left..right).contains(&x) && (top..bottom).contains(&y));
        assert_near(found / length / (total(&image) / perimeter), 1.0, 0.04);
    }
}

#[test]
fn a_trail_lies_along_the_path_and_a_crackle_comes_at_the_end() {
    let mut gpu = Gpu::embedded();
    let thrown: Changes =
        changes!(rate: 0.1, shape: "spark", x: 0.1, y: 0.1, direction: 0, launch: 0.5, gravity: 0.3, lifetime: 2);
    let trail = gpu.snapshot_at(&mut dots(&[thrown, changes!(trail: 1)].concat()), SIZE, 1.8);
    let path_y = |x: f64| 20.0 + 30.0 * ((x - 30.0) / 100.0).powi(2);
    assert_eq!(ink_where(&trail, |[x, y]| (y - path_y(x)).abs() > 20.0 || !(105.0..225.0).contains(&x)), 0.0);
    assert!(trail.at(160, path_y(160.0) as u32)[3] > 100);

    let mut crackling = dots(changes!(rate: 0.1, lifetime: 2, crackle: 6, size: 0.08));
    let [living, after, gone] = [1.9, 2.15, 2.5].map(|time_s| gpu.snapshot_at(&mut crackling, SIZE, time_s));
    let far = |image| ink_where(image, |[x, y]| (x - 150.0).hypot(y - 100.0) > 17.0);
    assert!(far(&living) == 0.0 && far(&after) > 0.0 && total(&gone) == 0.0);
}

#[test]
fn a_trigger_starts_and_stops_births_and_the_living_finish() {
    let mut gpu = Gpu::embedded();
    let mut player = dots(changes!(x: 0.1, direction: 0, launch: 0.5, lifetime: 2));
    player.set_trigger(Trigger::Switch(false));
    assert_eq!(total(&gpu.snapshot(&mut player, SIZE)), 0.0);
    assert!(!player.is_animating());
    player.set_trigger(Trigger::Switch(true));
    assert_all_near(bounds(&gpu.play(&mut player, SIZE, 10, 0.1)), [30.0, 100.0, 130.0, 100.0], 2.5);
    player.set_trigger(Trigger::Switch(false));
    assert_all_near(bounds(&gpu.play(&mut player, SIZE, 5, 0.1)), [80.0, 100.0, 180.0, 100.0], 2.5);
    assert_eq!(total(&gpu.play(&mut player, SIZE, 30, 0.1)), 0.0);
    assert!(!player.is_animating());
}

#[test]
fn each_click_throws_a_shot_from_its_place_and_leaves_the_last_flying() {
    let mut gpu = Gpu::embedded();
    let mut player = dots(changes!(count: 5, direction: 0, kick: 0.25));
    player.click(Some([0.1, 0.9]));
    for place in [[0.1, 0.75], [0.1, 0.25]] {
        gpu.play(&mut player, SIZE, 1, 0.0);
        player.click(Some(place));
        gpu.play(&mut player, SIZE, 1, 0.0);
        gpu.play(&mut player, SIZE, 1, 1.0);
    }
    let image = gpu.snapshot(&mut player, SIZE);
    assert_all_near(centre(&image.crop(0, 30, [300, 70])), [129.0, 20.0], 1.0);
    assert_all_near(centre(&image.crop(0, 100, [300, 100])), [79.0, 50.0], 1.0);
}

#[test]
fn the_pointer_leaves_a_trail_and_none_while_it_rests() {
    let mut gpu = Gpu::embedded();
    let mut player = dots(changes!(from: "pointer", lifetime: 2));
    assert_eq!(total(&gpu.snapshot(&mut player, SIZE)), 0.0);
    for step in 0..=30 {
        player.set_pointer(Some([0.2 + 0.02 * step as f32, 0.75]), false);
        gpu.play(&mut player, SIZE, 1, 1.0 / 60.0);
    }
    let trail = gpu.play(&mut player, SIZE, 10, 0.05);
    assert_all_near(bounds(&trail), [63.0, 50.0, 240.0, 50.0], 5.0);
    assert!((80..240).all(|x| trail.at(x, 50)[3] > 30));
    assert_eq!(total(&gpu.play(&mut player, SIZE, 40, 0.1)), 0.0);
    assert!(!player.is_animating());
}

#[test]
fn a_change_of_rate_or_place_leaves_the_living_as_they_are() {
    let mut gpu = Gpu::embedded();
    let mut player = player("emitter", "", changes!(glow: 0));
    let before = gpu.snapshot_at(&mut player, SIZE, 5.0);
    player.layer(0).unwrap().set("rate", 20).unwrap().set("x", 0.1).unwrap().set("direction", 0).unwrap();
    assert!(gpu.play(&mut player, SIZE, 1, 1e-5).mean_difference(&before) < 0.01);
    assert!(total(&gpu.play(&mut player, SIZE, 4, 1.0)) < total(&before) / 5.0);
}

#[test]
fn keyed_births_are_the_same_played_at_any_rate_and_sought_and_come_round() {
    let mut gpu = Gpu::embedded();
    let keyed = || {
        let mut player = dots(changes!(gravity: 0.2, lifetime: 1.5, y: 0.1, period: 2));
        let key = |time_s, x, rate| Keyframe::at(time_s).set("x", x).set("rate", rate);
        player.layer(0).unwrap().set_keyframes(&[key(0.0, 0.1, 10), key(1.0, 0.9, 60), key(2.0, 0.1, 10)]).unwrap();
        player
    };
    let sought = gpu.snapshot_at(&mut keyed(), SIZE, 2.5);
    let [left, _, right, _] = bounds(&sought);
    assert!(left < 50.0 && right > 260.0, "{left} {right}");
    for fps in [30, 144] {
        let played = gpu.play(&mut keyed(), SIZE, fps * 5 / 2, 1.0 / f64::from(fps));
        assert!(played.mean_difference(&sought) < 0.1, "{fps}: {}", played.mean_difference(&sought));
    }
    assert!(gpu.snapshot_at(&mut keyed(), SIZE, 3600.5).mean_difference(&sought) < 0.01);
}
