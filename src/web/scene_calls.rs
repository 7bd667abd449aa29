//! The calls that change or read a widget's scene.

use super::{change, engine, picture::Painter};
use crate::{
    animation::curve::{Curve, Reading},
    effects::{ShaderEffect, Source, create},
    input::{
        cloud::Cloud,
        viewport::{Fit, Framing},
    },
    params::{mixing::BlendMode, param::Choice, settings::TriggerKind},
    passes::{LayerId, plan::Plan},
    random::seed_from,
    scene::{layer::Layer, step_track::StepTrack, trigger::Trigger},
};
use glam::{Vec2, Vec4};
use wasm_bindgen::prelude::*;

fn change_layer(id: u32, layer: LayerId, apply: impl FnOnce(&mut Layer) -> Option<()>) -> bool {
    change(id, |widget| {
        apply(widget.scene.layers.iter_mut().find(|known| known.id == layer)?)?;
        widget.note_change();
        Some(())
    })
}

fn place(x: Option<f32>, y: Option<f32>) -> Option<Vec2> {
    Some(Vec2::new(x?, y?))
}

/// Puts a layer on top: the shader effect that has this plan or, with an empty one, the Rust effect of this name.
/// Give it its values, and then call [`arrange`].
#[wasm_bindgen]
pub fn add_layer(id: u32, layer: LayerId, name: &str, plan: &[u8]) -> bool {
    change(id, |widget| {
        let effect = match plan {
            [] => create(name)?,
            plan => Box::new(ShaderEffect::new(Plan::from_bytes(plan)?)),
        };
        widget.scene.layers.push(Layer::new(layer, effect));
        Some(())
    })
}

/// Keeps these layers, from the bottom up.
#[wasm_bindgen]
pub fn arrange(id: u32, layers: &[LayerId]) -> bool {
    let is_done = change(id, |widget| {
        (widget.stale, widget.has_queued) = (true, false);
        widget.scene.arrange(layers)
    });
    let mut engine = engine();
    if let Some(surface) = engine.widget(id).map(|widget| widget.surface) {
        engine.trim_programs(surface);
    }
    is_done
}

/// With no `x`, the effect animates the parameter. The index after the last parameter is the layer's opacity.
#[wasm_bindgen]
pub fn set_value(id: u32, layer: LayerId, index: usize, x: Option<f32>, y: f32, z: f32, w: f32) -> bool {
    change_layer(id, layer, |layer| layer.set(index, x.map(|x| Vec4::new(x, y, z, w))))
}

/// Has a value follow a curve, until it is set again.
#[wasm_bindgen]
pub fn set_curve(id: u32, layer: LayerId, index: usize, points: &[f32], reading: usize, period_s: f64) -> bool {
    change_layer(id, layer, |layer| layer.key(index, Curve::new(points, Reading::nth(reading)?, period_s)?))
}

/// The slots of a sequence's steps, and the curve of its position. With no points there is no sequence.
#[wasm_bindgen]
pub fn set_steps(id: u32, slots: &[u32], points: &[f32], period_s: f64) -> bool {
    change(id, |widget| {
        let position = Curve::new(points, Reading::Smooth, period_s);
        widget.scene.steps = position.map(|position| StepTrack { slots: slots.into(), position });
        widget.note_change();
        Some(())
    })
}

/// Does a few milliseconds of the work that a morph between two slots will need. False once none is left.
#[wasm_bindgen]
pub fn pair_ahead(id: u32, from: usize, to: usize) -> bool {
    const ROUNDS_AT_A_TIME: usize = 16;
    engine().widget(id).and_then(|widget| widget.sources.pair(&mut widget.scene, [from, to], ROUNDS_AT_A_TIME))
        == Some(false)
}

/// `first_import` is the slot of the first picture that the layer's shader imports.
#[wasm_bindgen]
pub fn set_mixing(id: u32, layer: LayerId, blend: usize, first_import: usize) -> bool {
    change_layer(id, layer, |layer| {
        (layer.blend, layer.first_import) = (BlendMode::nth(blend)?, first_import);
        Some(())
    })
}

#[wasm_bindgen]
pub fn set_seed(id: u32, seed: f64) -> bool {
    change(id, |widget| {
        widget.scene.inputs.seed = seed_from(seed);
        widget.note_change();
        Some(())
    })
}

/// `place` is the anchor, the shift and the rounding.
#[wasm_bindgen]
pub fn set_framing(id: u32, fit: usize, zoom: f32, place: &[f32], is_pixelated: bool) -> bool {
    change(id, |widget| {
        let &[x, y, right, down, rounding] = place else { return None };
        let (anchor, shift) = (Vec2::new(x, y), Vec2::new(right, down));
        widget.scene.inputs.framing = Framing { fit: Fit::nth(fit)?, zoom, anchor, shift, is_pixelated, rounding };
        widget.scene.pairings.clear();
        widget.note_change();
        Some(())
    })
}

/// `sizes` is a picture's width and height, and a model's points and area. With all of those 0 the slot is empty.
#[wasm_bindgen]
pub fn set_source(id: u32, slot: usize, painter: &Painter, sizes: &[f32]) -> bool {
    change(id, |widget| {
        let &[width, height, points, area] = sizes else { return None };
        let model = Source::Model(Cloud { points: points as u32, area });
        let source = if points > 0.0 { model } else { Source::Picture(Vec2::new(width, height)) };
        widget.sources.set(&mut widget.scene, slot, (width + points > 0.0).then_some(source), painter);
        widget.stale = true;
        Some(())
    })
}

/// One part of the layer's [`Code`](crate::passes::program::Code). They come in order.
#[wasm_bindgen]
pub fn set_code(id: u32, layer: LayerId, index: usize, text: &str) -> bool {
    change_layer(id, layer, |layer| {
        if index == layer.code.len() {
            layer.code.push(text.into());
        }
        Some(())
    })
}

/// A live source has a new frame.
#[wasm_bindgen]
pub fn refresh_picture(id: u32, slot: usize) -> bool {
    change(id, |widget| {
        widget.stale |= widget.sources.refresh(slot);
        Some(())
    })
}

/// From 0 to 1 across the drawing, with y up. Nothing when the pointer has left.
#[wasm_bindgen]
pub fn set_pointer(id: u32, x: Option<f32>, y: Option<f32>, is_down: bool) -> bool {
    change(id, |widget| {
        widget.scene.inputs.pointer.aim_at(place(x, y));
        widget.stale |= widget.scene.inputs.pointer.press.follow(place(x, y).filter(|_| is_down));
        Some(())
    })
}

/// `value` is the position for `scroll`, and 0 or 1 for the others. (`x`, `y`) is where a click was.
#[wasm_bindgen]
pub fn set_trigger(id: u32, kind: usize, value: f32, x: Option<f32>, y: Option<f32>) -> bool {
    change(id, |widget| {
        let kind = TriggerKind::nth(kind)?;
        let trigger = match kind {
            TriggerKind::Loop => Trigger::Loop,
            TriggerKind::Scroll => Trigger::Scroll(value),
            TriggerKind::Hover | TriggerKind::Click | TriggerKind::Visible => Trigger::Switch(value > 0.0),
        };
        widget.stale |= widget.scene.set_trigger(trigger, kind == TriggerKind::Click, place(x, y));
        Some(())
    })
}

/// With no time it seeks to a moment that makes a good still. False if the time is past an effect's limit.
#[wasm_bindgen]
pub fn seek(id: u32, time_s: Option<f64>) -> bool {
    change(id, |widget| {
        widget.stale = true;
        widget.scene.seek(time_s.unwrap_or(widget.scene.poster_s())).then_some(())
    })
}

/// Steps on to a later time, as a recording does.
#[wasm_bindgen]
pub fn run_to(id: u32, time_s: f64) -> bool {
    change(id, |widget| {
        widget.scene.run_to(time_s);
        widget.stale = true;
        Some(())
    })
}

#[wasm_bindgen]
pub fn time(id: u32) -> f64 {
    engine().widget(id).map_or(0.0, |widget| widget.scene.time_s())
}

/// See `Scene::moment_s`.
#[wasm_bindgen]
pub fn moment(id: u32) -> f64 {
    engine().widget(id).map_or(0.0, |widget| widget.scene.moment_s())
}

/// 0 for a layer that has none.
#[wasm_bindgen]
pub fn progress(id: u32, layer: LayerId) -> f32 {
    engine().widget(id).and_then(|widget| widget.scene.progress(layer)).unwrap_or(0.0)
}

/// How far the scene would draw outside its box, in short sides.
#[wasm_bindgen]
pub fn bleed(id: u32) -> f32 {
    engine().widget(id).map_or(0.0, |widget| widget.scene.needs().bleed)
}
