//! Layers with the presets that ship, for tests that work beneath `Player`.

use motefx::{Effect, Value, scene::layer::Layer};
use std::{cell::RefCell, collections::HashMap};

pub type Changes<'a> = &'a [(&'a str, Value)];

macro_rules! changes {
    ($($name:ident: $value:expr),* $(,)?) => { &[$((stringify!($name), $value.into())),*] };
}

/// A shader effect takes milliseconds to read, and a sweep asks for it hundreds of times.
pub fn effect(name: &str) -> Effect {
    thread_local!(static KNOWN: RefCell<HashMap<String, Effect>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| known.entry(name.into()).or_insert_with(|| Effect::named(name).unwrap()).clone())
}

/// Defaults, then the preset unless it is "", then the changes.
pub fn layer(id: u32, effect: &str, preset: &str, changes: Changes) -> Layer {
    let mut layer = Layer::new(id, self::effect(effect));
    let index = layer.state.info.presets.get_index_of(preset);
    assert!(preset.is_empty() || index.is_some(), "{effect} has no preset {preset}");
    layer.state.set_preset(index, 0.0);
    set_values(&mut layer, changes);
    layer
}

/// Returns whether that is a change.
pub fn set_values(layer: &mut Layer, changes: Changes) -> bool {
    for (name, value) in changes {
        let (index, _, info) = layer.state.info.params.get_full(*name).unwrap_or_else(|| panic!("there is no {name}"));
        // A value that was clamped would not be the one that the test's maths uses.
        assert!(info.takes(value), "{name} cannot be {value}");
        let stored = info.read(name, value).unwrap();
        layer.state.set(index, Some(stored), None, None, 0.0);
    }
    layer.sync(0.0)
}
