//! The calls that change or read a widget's scene.

use super::{change, engine, picture::Picture};
use crate::{
    effects::{ShaderEffect, create},
    model::{
        cloud::Cloud,
        mixing::BlendMode,
        param::Choice,
        pass::LayerId,
        plan::Plan,
        random::seed_from,
        settings::{Feed, TriggerKind},
        viewport::{Fit, Framing},
    },
    stage::{layer::Layer, trigger::Trigger},
};
use glam::{Vec2, Vec4};
use js_sys::{Float32Array, Object};
use wasm_bindgen::prelude::*;

fn change_layer(id: u32, layer: LayerId, apply: &mut dyn FnMut(&mut Layer) -> Option<()>) -> bool {
    change(id, &mut |widget| {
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
    change(id, &mut |widget| {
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
    let is_done = change(id, &mut |widget| {
        (widget.stale, widget.has_queued) = (true, false);
        widget.scene.arrange(layers)
    });
    let mut engine = engine();
    if let Some(surface) = engine.widget(id).map(|widget| widget.surface) {
        engine.trim_programs(surface);
    }
    is_done
}

/// With no `x`, the effect animates the parameter.
#[wasm_bindgen]
pub fn set_value(id: u32, layer: LayerId, index: usize, x: Option<f32>, y: f32, z: f32, w: f32) -> bool {
    change_layer(id, layer, &mut |layer| layer.set(index, x.map(|x| Vec4::new(x, y, z, w))))
}

/// `first_import` is the slot of the first picture that the layer's shader imports.
#[wasm_bindgen]
pub fn set_mixing(id: u32, layer: LayerId, blend: &str, opacity: f32, first_import: u8) -> bool {
    change_layer(id, layer, &mut |layer| {
        (layer.blend, layer.opacity, layer.first_import) = (BlendMode::named(blend)?, opacity, first_import);
        Some(())
    })
}

#[wasm_bindgen]
pub fn set_seed(id: u32, seed: f64) -> bool {
    change(id, &mut |widget| {
        widget.scene.inputs.seed = seed_from(seed);
        widget.note_change();
        Some(())
    })
}

/// `place` is the anchor, the shift and the rounding.
#[wasm_bindgen]
pub fn set_framing(id: u32, fit: &str, zoom: f32, place: &[f32], is_pixelated: bool) -> bool {
    change(id, &mut |widget| {
        let &[x, y, right, down, rounding] = place else { return None };
        let (anchor, shift) = (Vec2::new(x, y), Vec2::new(right, down));
        widget.scene.inputs.framing = Framing { fit: Fit::named(fit)?, zoom, anchor, shift, is_pixelated, rounding };
        widget.note_change();
        Some(())
    })
}

/// `source` is anything that `drawImage` takes.
#[wasm_bindgen]
pub fn set_picture(id: u32, slot: usize, mut source: Option<Object>, width: f32, height: f32, feed: &str) -> bool {
    change(id, &mut |widget| {
        let (natural, feed) = (Vec2::new(width, height), Feed::named(feed)?);
        *widget.scene.inputs.pictures.get_mut(slot)? = source.is_some().then_some(natural);
        widget.stale = true;
        widget.sources.set_picture(slot, source.take().map(|source| Picture::new(source, natural, feed)))
    })
}

/// A model as the source, as the importer gives it.
#[wasm_bindgen]
pub fn set_cloud(id: u32, mut texels: Option<Float32Array>, points: u32, area: f32) -> bool {
    change(id, &mut |widget| {
        (widget.scene.inputs.cloud, widget.stale) = (texels.is_some().then_some(Cloud { points, area }), true);
        widget.sources.set_cloud(texels.take());
        Some(())
    })
}

/// A live source has a new frame.
#[wasm_bindgen]
pub fn refresh_picture(id: u32, slot: usize) -> bool {
    change(id, &mut |widget| {
        widget.stale |= widget.sources.refresh(slot);
        Some(())
    })
}

/// From 0 to 1 across the drawing, with y up. Nothing when the pointer has left.
#[wasm_bindgen]
pub fn set_pointer(id: u32, x: Option<f32>, y: Option<f32>, is_down: bool) -> bool {
    change(id, &mut |widget| {
        widget.scene.inputs.pointer.aim_at(place(x, y));
        widget.stale |= widget.scene.inputs.pointer.press.follow(place(x, y).filter(|_| is_down));
        Some(())
    })
}

/// `value` is the position for `scroll`, and 0 or 1 for the others. (`x`, `y`) is where a click was.
#[wasm_bindgen]
pub fn set_trigger(id: u32, kind: &str, value: f32, x: Option<f32>, y: Option<f32>) -> bool {
    change(id, &mut |widget| {
        let trigger = match TriggerKind::named(kind)? {
            TriggerKind::Loop => Trigger::Loop,
            TriggerKind::Scroll => Trigger::Scroll(value),
            TriggerKind::Hover | TriggerKind::Click | TriggerKind::Visible => Trigger::Switch(value > 0.0),
        };
        widget.stale |= widget.scene.set_trigger(trigger, place(x, y));
        Some(())
    })
}

/// With no time it seeks to a moment that makes a good still. False if the time is past an effect's limit.
#[wasm_bindgen]
pub fn seek(id: u32, time_s: Option<f64>) -> bool {
    change(id, &mut |widget| {
        widget.stale = true;
        widget.scene.seek(time_s.unwrap_or(widget.scene.poster_s())).then_some(())
    })
}

/// Steps on to a later time, as a recording does.
#[wasm_bindgen]
pub fn run_to(id: u32, time_s: f64) -> bool {
    change(id, &mut |widget| {
        widget.scene.run_to(time_s);
        widget.stale = true;
        Some(())
    })
}

#[wasm_bindgen]
pub fn time(id: u32) -> Option<f64> {
    engine().widget(id).map(|widget| widget.scene.time_s())
}

#[wasm_bindgen]
pub fn progress(id: u32, layer: LayerId) -> Option<f32> {
    engine().widget(id)?.scene.progress(layer)
}

/// How far the scene would draw outside its box, in short sides.
#[wasm_bindgen]
pub fn bleed(id: u32) -> f32 {
    engine().widget(id).map_or(0.0, |widget| widget.scene.needs().bleed)
}
