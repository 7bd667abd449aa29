//! The beam against the outline that it is given.
#![allow(unsafe_code)]

use super::{
    image::Image,
    rig::{Gpu, on_both, player},
};
use crate::{assert_near, support::Changes};
use motefx::{
    ErrorCode, Outline, Player,
    glow::{self, HasContext},
};
use std::f64::consts::{FRAC_PI_2, PI};

const SIZE: [u32; 2] = [600, 400];
/// From (100, 100) to (500, 300), with a CSS pixel to a pixel.
const CARD: Outline = Outline {
    size: [2.0 / 3.0, 0.5],
    radii: [[100.0; 2], [10.0; 2], [80.0, 40.0], [0.0; 2]],
    short_side: 400.0,
    ..Outline::CARD
};

/// With only its core.
fn beam(outline: Outline, changes: Changes) -> Player {
    let mut player = player("beam", "", &[changes!(glow: 0, sparks: 0, track: 0, colors: "red"), changes].concat());
    player.set_outline(Some(outline)).unwrap();
    player
}

fn opacity_at(image: &Image, [x, y]: [f64; 2]) -> u8 {
    image.at(x as u32, y as u32)[3]
}

#[test]
fn it_follows_each_corners_own_radii() {
    on_both(|gpu| {
        let image = gpu.snapshot(&mut beam(CARD, changes!(pattern: "aura", thickness: 3)), SIZE);
        let corners =
            [([200.0, 200.0], [-100.0, -100.0]), ([490.0, 110.0], [10.0, -10.0]), ([420.0, 260.0], [80.0, 40.0])];
        for (centre, radii) in corners {
            for step in 0..=8 {
                let (sin, cos) = (f64::from(step) / 8.0 * FRAC_PI_2).sin_cos();
                let at = |out: f64| {
                    [(0, cos), (1, sin)]
                        .map(|(axis, part)| centre[axis] + (radii[axis] + out * f64::signum(radii[axis])) * part)
                };
                assert!(opacity_at(&image, at(-0.5)) > 150, "{centre:?} {step}");
                assert_eq!([opacity_at(&image, at(9.0)), opacity_at(&image, at(-12.0))], [0; 2], "{centre:?} {step}");
            }
        }
        assert!(opacity_at(&image, [101.0, 298.0]) > 150);
    });
}

#[test]
fn a_comet_goes_clockwise_at_an_even_speed_round_corners_and_along_sides() {
    let mut gpu = Gpu::embedded();
    // Its ends are half circles, centred at (200, 200) and (400, 200).
    let mut player = beam(Outline { radii: [[999.0; 2]; 4], ..CARD }, changes!(tail: 0.02, rate: 0.2));
    let perimeter = 400.0 + 200.0 * PI;
    let mut along = |time_s: f64| {
        let [x, y] = gpu.snapshot_at(&mut player, SIZE, time_s).centre_of(|pixel| pixel[3] > 200).unwrap();
        let [x, y] = [x * 600.0, y * 400.0 - 200.0];
        match x {
            400.0.. => 200.0 + 100.0 * (x - 400.0).atan2(-y),
            ..200.0 => 400.0 + 100.0 * (PI + (200.0 - x).atan2(y)),
            _ if y < 0.0 => x - 200.0,
            _ => 600.0 + 100.0 * PI - x,
        }
    };
    let places: Vec<f64> = (0..24).map(|nth| along(f64::from(nth) * 0.25)).collect();
    for pair in places.windows(2) {
        assert_near((pair[1] - pair[0]).rem_euclid(perimeter), 0.25 * 0.2 * (1000.0 * perimeter).sqrt(), 1.0);
    }
}

#[test]
fn it_is_as_thick_on_a_button_as_on_a_card_and_scales_with_the_drawing() {
    let mut gpu = Gpu::embedded();
    let mut thickness = |size: [f32; 2], scale: u32, energy: f64| {
        let mut player = beam(Outline { size, ..CARD }, changes!(thickness: 6, energy: energy, pattern: "aura"));
        let image = gpu.snapshot(&mut player, SIZE.map(|side| side * scale));
        let lit = image.pixels.iter().filter(|pixel| pixel[3] > 170).count() as f64;
        let outline = f64::from(2.0 * (size[0] * 600.0 + size[1] * 400.0));
        lit / outline / f64::from(scale * scale)
    };
    let card = thickness([0.9, 0.8], 1, 0.0);
    assert_near(thickness([0.2, 0.1], 1, 0.0) / card, 1.0, 0.15);
    assert_near(thickness([0.9, 0.8], 2, 0.0) / card, 1.0, 0.05);
    assert!(thickness([0.9, 0.8], 1, 1.0) > card * 1.5);
}

#[test]
fn its_glow_spills_both_ways_as_far_as_its_reach_and_inside_dims_only_the_element() {
    let mut gpu = Gpu::embedded();
    let mut across = |inside: f64| {
        let image = gpu.snapshot(&mut beam(CARD, changes!(pattern: "aura", glow: 1, reach: 60, inside: inside)), SIZE);
        [-64.5, -11.5, 11.5, 64.5].map(|down| opacity_at(&image, [350.0, 100.0 + down]))
    };
    let [far, out, within, deep] = across(1.0);
    assert!(far == 0 && deep == 0 && out > 30 && out.abs_diff(within) < 4, "{far} {out} {within} {deep}");
    assert_eq!(across(0.0), [0, out, 0, 0]);
}

#[test]
fn a_spot_leans_to_the_pointer() {
    let mut gpu = Gpu::embedded();
    let mut player = beam(CARD, changes!(pattern: "spot"));
    for x in [0.2, 0.8] {
        player.set_pointer(Some([x, 0.5]), false);
        let lit = gpu.play(&mut player, SIZE, 10, 0.25).centre_of(|pixel| pixel[3] > 200).unwrap();
        assert_near(lit[0], x.into(), 0.1);
    }
}

#[test]
fn it_shades_only_pixels_near_its_outline() {
    let mut gpu = Gpu::desktop();
    let gl = gpu.gl();
    let target = gpu.target([1600, 1200], [0.0; 4]);
    for (preset, most_width_px) in [("", 100.0), ("aura", 220.0)] {
        let mut player = player("beam", preset, &[]);
        player.set_outline(Some(Outline { size: [0.8; 2], short_side: 1200.0, ..Outline::CARD })).unwrap();
        let shaded = unsafe {
            let query = gl.create_query().unwrap();
            gl.begin_query(glow::SAMPLES_PASSED, query);
            player.render(gpu.renderer(), target).unwrap();
            gl.end_query(glow::SAMPLES_PASSED);
            gl.get_query_parameter_u32(query, glow::QUERY_RESULT)
        };
        // As the width of a band along all of the outline. The whole frame would be 430.
        let width_px = f64::from(shaded) / (1.6 * 2800.0);
        assert!(width_px > 10.0 && width_px < most_width_px, "{preset}: {width_px}");
    }
}

#[test]
fn a_bad_outline_is_refused_and_a_tiny_one_draws() {
    let mut player = beam(Outline { size: [0.0; 2], ..CARD }, &[]);
    for bad in [
        Outline { size: [-1.0, 1.0], ..CARD },
        Outline { rotation: f32::NAN, ..CARD },
        Outline { short_side: 0.0, ..CARD },
    ] {
        assert_eq!(player.set_outline(Some(bad)).unwrap_err().code(), ErrorCode::InvalidValue);
    }
    let [x, y] = Gpu::embedded().snapshot(&mut player, SIZE).centre_of(|pixel| pixel[3] > 100).unwrap();
    assert_near((x - 0.5).hypot(y - 0.5), 0.0, 0.01);
}
