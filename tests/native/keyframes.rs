//! Values that follow curves, and the clocks and simulations that feel them.

use crate::{
    bounce::{ball, play},
    info, scene, seeded, seek,
    support::set_values,
    view,
};
use glam::Vec4;
use motefx::{
    Keyframe,
    animation::{curve::Curve, keyframes::KeyframeTracks},
    passes::{Input, Passes},
    scene::{Scene, compose::compose},
};
use proptest::prelude::*;
use std::f64::consts::TAU;

pub fn curve(keys: &[(f32, f32)], period_s: f64) -> Curve {
    Curve::of_numbers(keys.iter().map(|&(time_s, value)| (time_s.into(), value.into())), period_s)
}

fn with_keyframes(effect: &str, preset: &str, keyframes: &[Keyframe], period_s: f64) -> Scene {
    let mut scene = scene(effect, preset, &[]);
    let layer = &mut scene.layers[0];
    layer.keyframes = Some(KeyframeTracks::read(keyframes, &layer.state.info, false).unwrap().into());
    layer.spare_period_s = period_s;
    layer.sync(0.0);
    scene
}

/// The value follows the curve, whose first point holds from time 0.
fn keyed(effect: &str, preset: &str, name: &str, curve: Curve) -> Scene {
    let start = (0.0, curve.at(0.0));
    let keyframe = |&(time_s, value): &(f32, Vec4)| Keyframe::at(time_s.into()).set(name, value.x);
    let keyframes: Vec<_> = [&start].into_iter().chain(curve.points()).map(keyframe).collect();
    with_keyframes(effect, preset, &keyframes, curve.period_s)
}

fn uniform(scene: &Scene, name: &str) -> Vec4 {
    let mut passes = Passes::default();
    compose(scene, &mut passes);
    let found = passes.iter().flat_map(|(_, inputs)| inputs).find(|(known, _)| *known == name);
    let Some((_, Input::Vectors(place))) = found else { panic!("no pass has {name}") };
    passes.vectors[place.start]
}

fn assert_wave(scene: &Scene, radians: f64) {
    let apart = (f64::from(uniform(scene, "u_flow").x) - radians).rem_euclid(TAU);
    assert!(apart.min(TAU - apart) < 1e-3, "{apart} off at {}", scene.time_s());
}

#[test]
fn a_curve_holds_its_ends_jumps_and_repeats() {
    let keys = [(1.0, 2.0), (2.0, 4.0), (2.0, 9.0), (3.0, 5.0)];
    let values = [0.0, 1.5, 1.999, 2.0, 2.5, 1e7].map(|time_s| curve(&keys, 0.0).at(time_s).x);
    assert_eq!(values.map(|value| (value * 100.0).round()), [200.0, 300.0, 400.0, 900.0, 700.0, 500.0]);
    assert_eq!(curve(&keys, 4.0).at(4e7 + 1.5).x, 3.0);
}

#[test]
fn a_keyed_rate_gives_the_phase_of_its_integral() {
    let mut scene = keyed("haze", "classic", "rate", curve(&[(0.0, 0.0), (2.0, 10.0)], 0.0));
    for (time_s, radians) in [(1.0, 2.5), (1.71, 2.5 * 1.71 * 1.71), (2_592_000.0, 10.0 * 2_591_999.0), (0.4, 0.4)] {
        seek(&mut scene, time_s, view(64, 64));
        assert_wave(&scene, radians);
    }
}

#[test]
fn keyframes_that_repeat_are_counted_in_laps() {
    let mut scene = keyed("haze", "classic", "rate", curve(&[(0.0, 0.0), (2.0, 8.0)], 4.0));
    seek(&mut scene, 4.0 * 648_000.0 + 1.0, view(64, 64));
    assert_wave(&scene, 24.0 * 648_000.0 + 2.0);
}

#[test]
fn a_rate_that_is_set_while_playing_changes_the_speed_and_a_seek_forgets_that() {
    let (mut scene, view) = (scene("haze", "classic", changes!(rate: 3)), view(64, 64));
    play(&mut scene, 5.0, 60.0, view);
    set_values(&mut scene.layers[0], changes!(rate: 20));
    play(&mut scene, 0.5, 60.0, view);
    assert_wave(&scene, 15.0 + 10.0);
    seek(&mut scene, 5.5, view);
    assert_wave(&scene, 110.0);
}

#[test]
fn bokeh_stops_where_it_is_when_its_drift_does() {
    let mut scene = keyed("bokeh", "", "drift", curve(&[(5.0, 0.2), (5.0, 0.0)], 0.0));
    // How far a light that was born at time 0 has gone, as `lens.vs` has it.
    let mut gone = |time_s: f64| {
        seek(&mut scene, time_s, view(64, 64));
        let course = uniform(&scene, "u_courses");
        course.x * time_s as f32 + course.y
    };
    for (time_s, expected) in [(4.0, 0.8), (5.1, 1.0), (11.0, 1.0)] {
        assert!((gone(time_s) - expected).abs() < 0.01, "at {time_s}");
    }
}

#[test]
fn bounce_feels_the_gravity_of_each_moment() {
    // One second of free fall at 1, and half a second with no force.
    let mut scene = keyed("bounce", "classic", "gravity", curve(&[(1.001, 1.0), (1.001, 0.0)], 0.0));
    seek(&mut scene, 1.5, view(500, 500));
    let (place, velocity) = ball(&scene, 0);
    assert!((place.y + 1.0).abs() < 1e-3 && (velocity.y + 1.0).abs() < 1e-3, "{place} {velocity}");
}

#[test]
fn a_long_keyed_replay_goes_in_slices_and_has_a_limit() {
    let mut scene = keyed("bounce", "sparks", "gravity", curve(&[(0.0, 1.0), (10.0, 9.0)], 0.0));
    assert!(seek(&mut scene, 60.0, view(300, 200)) > 3);
    assert!(!scene.seek(80_000.0));
}

#[test]
fn a_choice_between_two_options_is_drawn_with_each() {
    let options = &info("haze").params["pattern"].options;
    let keyframes = [Keyframe::at(0.0).set("pattern", &*options[0]), Keyframe::at(1.0).set("pattern", &*options[4])];
    let patterns = |time_s| {
        let mut scene = with_keyframes("haze", "", &keyframes, 0.0);
        let mut passes = Passes::default();
        seek(&mut scene, time_s, view(64, 64));
        compose(&scene, &mut passes);
        let own = passes.iter().filter(|(pass, _)| pass.values.len() > 2);
        let mut patterns: Vec<f32> = own.map(|(pass, _)| passes.vectors[pass.values.start].x).collect();
        patterns.dedup();
        patterns
    };
    assert_eq!([0.0, 0.3, 1.0].map(patterns), [vec![0.0], vec![0.0, 4.0], vec![4.0]]);
}

#[test]
fn a_scene_settles_only_after_its_last_key() {
    let mut scene = keyed("explode", "", "progress", curve(&[(0.0, 0.0), (2.0, 0.0), (3.0, 1.0)], 0.0));
    let states = [1.0, 3.0].map(|time_s| {
        seek(&mut scene, time_s, view(64, 64));
        (scene.is_still(), scene.is_settled())
    });
    assert_eq!(states, [(true, false), (true, true)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn playing_at_any_rate_comes_to_what_a_seek_does(
        values in prop::collection::vec(0f32..9.0, 2..6),
        hz in prop::sample::select(vec![24.0, 60.0, 144.0]),
        period_s in prop::sample::select(vec![0.0, 1.3]),
    ) {
        let mut keys: Vec<_> = values.iter().enumerate().map(|(at, &value)| ((at / 2 + at % 3) as f32 * 0.37, value)).collect();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let pair = |effect, name| {
            let [mut played, mut sought] = [0, 1].map(|_| keyed(effect, "", name, curve(&keys, period_s)));
            play(&mut played, 3.0, hz, view(300, 200));
            seek(&mut sought, played.time_s(), view(300, 200));
            (played, sought)
        };
        let (played, sought) = pair("haze", "rate");
        prop_assert!(uniform(&played, "u_flow").distance(uniform(&sought, "u_flow")) < 1e-4);
        for name in ["wind", "rate", "launch"] {
            let (played, sought) = pair("bounce", name);
            prop_assert!(played.layers[0].effect.table().texels == sought.layers[0].effect.table().texels, "{name}");
        }
    }
}
