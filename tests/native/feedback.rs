//! Which steps a scene with persistent buffers draws, and what lies beneath each.

use crate::{bounce::ball, stack, support::layer, view};
use glam::Vec2;
use motefx::{
    Effect,
    input::viewport::View,
    passes::{Input, Life, Passes},
    scene::{Scene, compose::compose, layer::Layer},
};

const TRAIL: &str = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }], "PASSES": [{ "TARGET": "past", "PERSISTENT": true }] }*/
void main() { gl_FragColor = max(IMG_THIS_PIXEL(past) * .9, IMG_THIS_PIXEL(inputImage)); }"#;

fn trail(id: u32) -> Layer {
    Layer::new(id, Effect::from_shader(TRAIL, None).unwrap())
}

fn trail_over_balls() -> Scene {
    stack(vec![layer(0, "bounce", "classic", &[]), trail(1)])
}

/// Draws one frame, however many tries that takes. Gives each step that was kept, with where the first ball was in it.
fn frame(scene: &mut Scene, mut elapsed_s: f64, view: View) -> Vec<(u32, Vec2)> {
    let mut kept = Vec::new();
    let mut draw = |scene: &Scene| {
        let mut passes = Passes::default();
        compose(scene, &mut passes);
        let is_kept = |target: usize| passes.buffers[target].life != Life::Transient;
        let inputs = passes.iter().find(|(pass, _)| pass.target.is_some_and(|target| is_kept(target.0)));
        if let Some((_, Input::Vectors(time))) = inputs.and_then(|it| it.1.iter().find(|input| input.0 == "mfx_time")) {
            kept.push((passes.vectors[time.start].z as u32, ball(scene, 0).0));
        }
        Ok::<(), ()>(())
    };
    while !(scene.advance(std::mem::take(&mut elapsed_s), view) && scene.simulate(&mut draw).unwrap()) {}
    draw(scene).unwrap();
    scene.finish_tick();
    kept
}

fn steps(kept: Vec<(u32, Vec2)>) -> Vec<u32> {
    kept.into_iter().map(|(step, _)| step).collect()
}

#[test]
fn playing_at_any_rate_seeking_and_recording_take_the_same_steps_over_the_same_balls() {
    let (mut sought, view) = (trail_over_balls(), view(300, 300));
    sought.seek(2.0);
    let expected = frame(&mut sought, 0.0, view);
    assert_eq!(steps(expected.clone()), (0..=120).collect::<Vec<_>>());
    assert!(expected[30].1.distance(Vec2::new(1.225, -1.225)) < 1e-4);
    for hz in [24, 60, 144] {
        let (mut played, mut recorded) = (trail_over_balls(), trail_over_balls());
        let play = |at| frame(&mut played, if at > 0 { 1.0 / f64::from(hz) } else { 0.0 }, view);
        assert_eq!((0..=2 * hz).flat_map(play).collect::<Vec<_>>(), expected, "{hz}");
        let record = |at| {
            recorded.run_to(f64::from(at) / f64::from(hz));
            frame(&mut recorded, 0.0, view)
        };
        assert_eq!((0..=2 * hz).flat_map(record).collect::<Vec<_>>(), expected, "{hz}");
    }
}

#[test]
fn it_carries_on_past_the_seek_limit_and_through_a_resize_a_copy_and_a_new_layer() {
    let mut scene = trail_over_balls();
    frame(&mut scene, 0.0, view(300, 300));
    assert!(!scene.seek(125.0));
    scene.run_to(125.0);
    assert_eq!(frame(&mut scene, 0.0, view(300, 300)).len(), 7500);
    assert_eq!(steps(frame(&mut scene.clone(), 0.0, view(600, 600))), [0; 0]);
    assert_eq!(steps(frame(&mut scene, 1.0 / 60.0, view(200, 200))), [7501]);
    scene.layers.push(trail(2));
    scene.note_new_layers();
    assert_eq!(steps(frame(&mut scene, 0.0, view(200, 200))), [0; 0]);
    scene.forget_history();
    assert_eq!(steps(frame(&mut scene, 0.0, view(200, 200))), (0..600).collect::<Vec<_>>());
    assert!(scene.time_s() > 125.0);
}

#[test]
fn a_seek_forwards_goes_on_only_if_nothing_has_changed() {
    let (mut scene, view) = (trail_over_balls(), view(300, 300));
    let mut seek = |time_s, is_changed| {
        if is_changed {
            scene.note_change();
        }
        scene.seek(time_s);
        steps(frame(&mut scene, 0.0, view))[0]
    };
    assert_eq!([seek(1.0, false), seek(2.0, false), seek(3.0, true), seek(0.5, false)], [0, 61, 0, 0]);
}

#[test]
fn a_layer_that_is_added_while_paused_leaves_a_long_past_alone() {
    let (mut scene, view) = (trail_over_balls(), view(60, 60));
    scene.seek(11.0);
    frame(&mut scene, 0.0, view);
    scene.layers.push(layer(2, "bokeh", "", &[]));
    scene.replay_if_easy();
    scene.note_new_layers();
    assert_eq!(frame(&mut scene, 0.0, view), []);
}
