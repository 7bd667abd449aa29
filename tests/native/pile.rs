use crate::{
    bounce::{ball, play},
    scene, seek, view,
};
use glam::Vec2;
use motefx::scene::Scene;

const RADIUS: f32 = 0.02;

fn pit(count: i32, restitution: f64) -> Scene {
    scene(
        "bounce",
        "ballpit",
        changes!(count: count, rate: count / 3, size: 0.02, variety: 0, restitution: restitution),
    )
}

fn balls(scene: &Scene, count: usize) -> Vec<(Vec2, Vec2)> {
    (0..count).map(|slot| ball(scene, slot)).collect()
}

fn energy(balls: &[(Vec2, Vec2)]) -> f32 {
    balls.iter().map(|(place, velocity)| velocity.length_squared() / 2.0 + 9.8 * (place.y + 2.1)).sum()
}

#[test]
fn ten_thousand_balls_settle_without_jitter_leaks_or_growing_energy() {
    let (mut scene, view) = (pit(10_000, 0.45), view(1280, 720));
    play(&mut scene, 3.1, 60.0, view);
    let mut before = energy(&balls(&scene, 10_000));
    for _ in 0..18 {
        play(&mut scene, 0.5, 60.0, view);
        let now = balls(&scene, 10_000);
        assert!(now.iter().all(|(place, _)| place.abs().cmple(view.shape() * 2.1 - RADIUS + 1e-4).all()));
        assert!(energy(&now) < before * 1.01, "{} after {before}", energy(&now));
        before = energy(&now);
    }
    assert!(scene.is_settled());
    let mut pile = balls(&scene, 10_000);
    play(&mut scene, 1.0, 60.0, view);
    assert_eq!(balls(&scene, 10_000), pile);

    pile.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let overlaps: Vec<f32> = (0..pile.len())
        .flat_map(|one| pile[one + 1..].iter().take(150).map(move |other| (one, other.0)))
        .map(|(one, other)| 2.0 * RADIUS - pile[one].0.distance(other))
        .filter(|&overlap| overlap > 0.0)
        .collect();
    assert!(overlaps.len() > 15_000 && overlaps.iter().sum::<f32>() / (overlaps.len() as f32) < 0.1 * RADIUS);
    // Discs pack to between 80 and 91 percent, which puts the centre of this pile about one unit up.
    let height = pile.iter().map(|(place, _)| place.y + 2.1).sum::<f32>() / 1e4;
    assert!((0.88..1.06).contains(&height), "{height}");
}

#[test]
fn bouncy_balls_gain_no_energy() {
    let (mut scene, view) = (pit(600, 1.0), view(300, 300));
    play(&mut scene, 3.1, 60.0, view);
    let start = energy(&balls(&scene, 600));
    for _ in 0..20 {
        play(&mut scene, 0.5, 60.0, view);
        assert!(energy(&balls(&scene, 600)) < start);
    }
}

#[test]
fn the_same_seed_gives_the_same_pile_played_or_sought() {
    let view = view(640, 360);
    let [mut played, mut sought, mut other] = [7, 7, 8].map(|seed| {
        let mut scene = scene("bounce", "ballpit", &[]);
        scene.inputs.seed = seed;
        scene
    });
    play(&mut played, 5.0, 144.0, view);
    seek(&mut sought, 9.0, view);
    seek(&mut sought, 5.0, view);
    seek(&mut other, 5.0, view);
    assert_eq!(balls(&played, 200), balls(&sought, 200));
    assert_ne!(balls(&played, 200), balls(&other, 200));
}

#[test]
fn the_pointer_wakes_a_pile_and_it_settles_again() {
    let (mut scene, view) = (scene("bounce", "ballpit", &[]), view(640, 360));
    seek(&mut scene, 20.0, view);
    assert!(scene.is_settled());
    let before = balls(&scene, 200);
    for step in 0..30 {
        scene.inputs.pointer.aim_at(Some(Vec2::new(0.3 + step as f32 * 0.012, 0.35)));
        scene.advance(1.0 / 60.0, view);
    }
    assert!(balls(&scene, 200).iter().zip(&before).any(|(now, was)| now.0.distance(was.0) > 0.2));
    play(&mut scene, 20.0, 60.0, view);
    assert!(scene.is_settled());
}

#[test]
fn thousands_born_in_one_spot_spread_out() {
    let changes = changes!(count: 3000, burst: 3000, launch: 0, breadth: 0, y: 0.5, size: 0.03);
    let (mut scene, view) = (scene("bounce", "ballpit", changes), view(640, 360));
    play(&mut scene, 5.0, 60.0, view);
    let places = balls(&scene, 3000);
    assert!(places.iter().all(|(place, velocity)| place.is_finite() && velocity.length() < 20.0));
    assert!(places.iter().filter(|(place, _)| place.x.abs() > 1.0).count() > 1000);
}
