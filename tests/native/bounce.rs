use crate::{info, scene, seek, support::set_values, view};
use glam::{Vec2, Vec4Swizzles};
use motefx::{input::viewport::View, scene::Scene};
use proptest::prelude::*;

/// Place and velocity.
pub fn ball(scene: &Scene, slot: usize) -> (Vec2, Vec2) {
    let part = |part: usize| {
        let pair = scene.layers[0].effect.table().texels[slot / 2 * 3 + part];
        if slot.is_multiple_of(2) { pair.xy() } else { pair.zw() }
    };
    (part(0), part(1))
}

pub fn play(scene: &mut Scene, seconds: f64, hz: f64, view: View) {
    scene.advance(0.0, view);
    for _ in 0..(seconds * hz).round() as u32 {
        scene.advance(1.0 / hz, view);
    }
}

#[test]
fn the_first_ball_falls_to_the_corner_and_returns() {
    let corner_s = (2.0f64 / 4.9).sqrt();
    let mut scene = scene("bounce", "classic", &[]);
    for step in 0..150 {
        let time_s = f64::from(step) / 60.0;
        seek(&mut scene, time_s, view(500, 500));
        let from_rest_s = (time_s + corner_s) % (2.0 * corner_s) - corner_s;
        let expected = Vec2::new(1.0, -1.0) * (4.9 * from_rest_s * from_rest_s) as f32;
        assert!(ball(&scene, 0).0.distance(expected) < 1e-4, "at {time_s}");
    }
}

#[test]
fn a_heavier_ball_falls_alike_but_is_blown_less() {
    let mut scene = scene("bounce", "classic", changes!(mass: 4));
    seek(&mut scene, 0.5, view(500, 500));
    assert!(ball(&scene, 0).0.distance(Vec2::new(1.225 / 4.0, -1.225)) < 1e-4);
}

#[test]
fn the_oldest_ball_is_reused() {
    let mut scene = scene("bounce", "classic", changes!(count: 3));
    seek(&mut scene, 4.0, view(500, 500));
    assert_eq!(ball(&scene, 1), (Vec2::ZERO, Vec2::ZERO));
    assert_ne!(ball(&scene, 0).0, Vec2::ZERO);
}

#[test]
fn the_display_rate_changes_nothing_and_a_seek_gives_the_same() {
    for preset in info("bounce").presets.keys() {
        let mut sought = scene("bounce", preset, &[]);
        seek(&mut sought, 9.0, view(640, 360));
        seek(&mut sought, 2.0, view(640, 360));
        for hz in [30.0, 60.0, 144.0] {
            let mut played = scene("bounce", preset, &[]);
            play(&mut played, 2.0, hz, view(640, 360));
            assert_eq!(ball(&played, 0), ball(&sought, 0), "{preset} at {hz} Hz");
            assert_eq!(ball(&played, 1), ball(&sought, 1), "{preset} at {hz} Hz");
        }
    }
}

#[test]
fn an_hour_neither_gains_nor_loses_energy() {
    // Nothing is reused, so the first ball is an hour old.
    let mut scene = scene("bounce", "classic", changes!(rate: 0.002));
    for _ in 0..60 {
        play(&mut scene, 60.0, 30.0, view(640, 360));
        let (place, velocity) = ball(&scene, 0);
        assert!(place.x.abs() <= 3.6334 && place.y.abs() <= 2.0001, "{place}");
        let energy = velocity.length_squared() / 2.0 + 9.8 * (place.y - place.x);
        assert!(energy.abs() < 0.01 * 9.8 * 5.63, "{energy}");
    }
}

#[test]
fn a_change_applies_from_then_on_and_a_seek_replays_with_it() {
    let view = view(500, 500);
    let mut scene = scene("bounce", "classic", &[]);
    play(&mut scene, 0.3, 60.0, view);
    set_values(&mut scene.layers[0], changes!(wind: 0));
    play(&mut scene, 0.2, 60.0, view);
    assert!((ball(&scene, 0).0.x - (4.9 * 0.09 + 2.94 * 0.2)).abs() < 1e-4);
    seek(&mut scene, 0.5, view);
    assert_eq!(ball(&scene, 0).0.x, 0.0);
}

#[test]
fn a_million_balls_move_and_their_seek_comes_in_slices() {
    let crowd = changes!(count: 1_000_000, rate: 1_000_000, size: 0.002);
    let (mut scene, view) = (scene("bounce", "classic", crowd), view(1280, 720));
    assert!(seek(&mut scene, 1.1, view) > 10);
    let before: Vec<_> = (0..1_000_000).map(|slot| ball(&scene, slot)).collect();
    scene.advance(1.0 / 60.0, view);
    assert!(before.iter().enumerate().all(|(slot, &was)| ball(&scene, slot) != was));
}

#[test]
fn a_seek_past_the_limit_is_refused() {
    assert!(scene("bounce", "classic", &[]).seek(86_400.0));
    assert!(!scene("bounce", "classic", &[]).seek(86_401.0));
    assert!(!scene("bounce", "classic", changes!(count: 1_000_000, rate: 1000)).seek(1000.0));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn skipping_reused_balls_gives_what_playing_gives(count in 1..60i32, rate in 0.5..400f64, burst in 1..90i32, frames in 0..400i32) {
        let make = || scene("bounce", "", changes!(count: count, rate: rate, burst: burst));
        let (mut played, mut sought, view) = (make(), make(), view(400, 300));
        let time_s = f64::from(frames) / 60.0;
        play(&mut played, time_s, 60.0, view);
        seek(&mut sought, time_s, view);
        for slot in 0..count.min((time_s * rate) as i32) as usize {
            prop_assert_eq!(ball(&played, slot), ball(&sought, slot));
        }
    }

    #[test]
    fn balls_stay_inside_whatever_the_forces_and_resizes(
        gravity in -30.0..30f64, wind in -30.0..30f64, mass in 0.05..20f64, restitution in 0.0..=1f64,
        launch in 0.0..30f64, size in 0.001..1f64, width in 100u32..900,
    ) {
        let changes = changes!(
            gravity: gravity, wind: wind, mass: mass, restitution: restitution, launch: launch, size: size, spread: 360, rate: 8,
        );
        let mut scene = scene("bounce", "classic", changes);
        play(&mut scene, 2.0, 60.0, view(900, 100));
        play(&mut scene, 2.0, 60.0, view(width, 400));
        let half = view(width, 400).shape() * 2.1 - size as f32;
        for slot in 0..30 {
            let (place, velocity) = ball(&scene, slot);
            prop_assert!(place.abs().cmple(half + 1e-3).all() && velocity.is_finite(), "{} {}", place, velocity);
        }
    }
}
