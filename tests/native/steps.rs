//! Sequences, and the pairing of two pictures.

use crate::{PICTURE, keyframes::curve, scene, view};
use motefx::{
    animation::sequence::StepTrack,
    input::pairing::{Pairing, ROUNDS, SIDE, Thumbnail},
    passes::{Input, Passes, Slot, Texture},
    scene::{Scene, compose::compose},
};
use std::collections::BTreeSet;

/// Three steps, a second each and then round again, of which these have loaded.
fn sequence(effect: &str, loaded: &[usize]) -> Scene {
    let mut scene = scene(effect, "", &[]);
    scene.inputs.sources.set(Slot::Source, None);
    for &step in loaded {
        scene.inputs.sources.set(Slot::Step(step), Some(PICTURE));
    }
    scene.steps = Some(StepTrack { steps: vec![0, 1, 2], position: curve(&[(0.0, 0.0), (3.0, 3.0)], 3.0) });
    scene
}

/// The steps that a frame reads, or `None` while it waits.
fn shown(scene: &mut Scene, time_s: f64) -> Option<Vec<usize>> {
    scene.seek(time_s);
    scene.advance(0.0, view(64, 64)).then_some(())?;
    let mut passes = Passes::default();
    compose(scene, &mut passes);
    let steps = passes.iter().flat_map(|(_, inputs)| inputs).filter_map(|(_, input)| match input {
        Input::Texture(Texture::Source(Slot::Step(step)), _) => Some(*step),
        _ => None,
    });
    Some(steps.collect::<BTreeSet<_>>().into_iter().collect())
}

#[test]
fn every_effect_shows_the_two_steps_around_its_position_and_goes_on_from_the_last_to_the_first() {
    for effect in ["explode", "haze", "bokeh", "orb", "bounce"] {
        let mut scene = sequence(effect, &[0, 1, 2]);
        let steps = [0.0, 0.5, 1.0, 2.5, 4.5].map(|time_s| shown(&mut scene, time_s).unwrap());
        assert_eq!(steps, [vec![0], vec![0, 1], vec![1], vec![0, 2], vec![1, 2]], "{effect}");
    }
}

#[test]
fn a_step_that_has_not_loaded_is_waited_for() {
    let mut scene = sequence("explode", &[0, 1]);
    assert_eq!([1.0, 1.01, 2.5].map(|time_s| shown(&mut scene, time_s)), [Some(vec![1]), None, None]);
}

/// A square at this column, beside a bar that is the same in all.
fn square_at(left: usize) -> Thumbnail {
    std::array::from_fn(|at| {
        let (x, y) = (at / 4 % SIDE, at / 4 / SIDE);
        if (left..left + 8).contains(&x) && (8..16).contains(&y) || (30..34).contains(&x) { 255 } else { 0 }
    })
}

#[test]
fn what_is_the_same_in_both_pictures_stays_while_the_rest_flies_past_it() {
    let [mut whole, mut sliced] =
        [0, 1].map(|_| Pairing::new([Slot::Source, Slot::To], 0, &[square_at(10), square_at(46)]));
    assert!(whole.work(ROUNDS));
    assert!((1..).find(|_| sliced.work(16)).unwrap() > 10);
    assert_eq!(whole.flights, sliced.flights);
    let flights = &whole.flights[..SIDE * SIDE];
    assert!(flights.iter().filter(|it| (30.0..34.0).contains(&it.x)).all(|it| (it.x, it.y) == (it.z, it.w)));
    let arrivals = flights.iter().filter(|it| (10.0..18.0).contains(&it.x) && (46.0..54.0).contains(&it.z));
    assert!(arrivals.count() >= 56);
}
