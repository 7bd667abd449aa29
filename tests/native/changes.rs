//! A change does no more than it has to. `headless::layers` has what that means for the GPU.

use crate::support::{layer, set_values};
use motefx::{Effect, Keyframe, animation::keyframes::KeyframeTracks, scene::layer::Layer};
use std::rc::Rc;

#[test]
fn the_same_value_changes_nothing_and_another_changes_only_itself() {
    let mut layer = layer(0, "explode", "", changes!(ember: "#ff0000"));
    let before = layer.values.clone();
    assert!(!set_values(&mut layer, changes!(ember: "#ff0000", size: 1.15)));
    assert!(set_values(&mut layer, changes!(ember: "#ff0080")));
    let changed: Vec<_> = (0..before.len()).filter(|&index| layer.values[index] != before[index]).collect();
    assert_eq!(changed, [layer.state.info.params.get_index_of("ember").unwrap()]);
}

#[test]
fn holding_a_progress_and_letting_it_go_are_changes_even_at_zero() {
    let mut layer = layer(0, "explode", "", &[]);
    assert!(set_values(&mut layer, changes!(progress: 0)));
    assert!(!layer.drives(0));
    layer.state.set(0, None, None, None, 0.0);
    assert!(layer.sync(0.0));
    assert!(layer.drives(0));
}

#[test]
fn curves_are_made_again_only_for_other_keyframes() {
    let mut layer = layer(0, "haze", "", &[]);
    let [tracks, other] = [1, 2].map(|rate| {
        Rc::new(KeyframeTracks::read(&[Keyframe::at(0.0).set("rate", rate)], &layer.state.info, false).unwrap())
    });
    let changes = [&tracks, &tracks, &other].map(|tracks| {
        layer.keyframes = Some(tracks.clone());
        layer.sync(0.0)
    });
    assert_eq!(changes, [true, false, true]);
}

#[test]
fn a_new_layer_has_its_values_before_it_joins_a_scene() {
    for name in Effect::names() {
        let layer = Layer::new(0, Effect::named(name).unwrap());
        for ((name, param), value) in layer.state.info.params.iter().zip(layer.params()) {
            assert_eq!(*value, param.read(name, &param.default).unwrap(), "{name}");
        }
        assert_eq!(layer.opacity(), 1.0);
    }
}
