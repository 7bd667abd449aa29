//! What the script calls.
//!
//! Calls go one way, into Rust. Rust answers with return values and queued events, so no page code runs while wasm
//! is on the stack. The script chooses every id, and an unknown one is ignored.

mod engine;
#[cfg(feature = "import")]
mod imports;
mod picture;
mod surface;
mod widget;

use crate::{
    effects::EFFECTS,
    model::{
        random::seed_from,
        viewport::{Fit, drawing_size},
    },
    stage::{layer::Layer, quality::Quality, trigger::Trigger},
};
use engine::Engine;
use glam::{UVec2, Vec2, Vec4};
use js_sys::{Array, Function, Object, Uint8Array};
use picture::{Feed, Picture};
use std::cell::{RefCell, RefMut};
use surface::Surface;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};
use widget::{Layout, Widget};

/// A quarter of the standard allocator's code.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[inline(never)]
fn engine() -> RefMut<'static, Engine> {
    thread_local!(static ENGINE: &'static RefCell<Engine> = Box::leak(Box::default()));
    ENGINE.with(|&engine| engine).borrow_mut()
}

/// Changes a widget, and then asks for a frame or withdraws the request, as that calls for.
#[inline(never)]
fn change(id: u32, apply: &mut dyn FnMut(&mut Widget)) {
    let mut engine = engine();
    engine.widget(id).map(apply);
    engine.schedule();
}

fn place(x: f32, y: f32) -> Option<Vec2> {
    (!x.is_nan()).then_some(Vec2::new(x, y))
}

/// How an attempt to draw ended.
enum Outcome {
    /// Shaders are compiling, a seek is catching up or the context is lost: try again.
    Pending,
    Drawn,
    /// A triggered run has reached its end.
    Ended,
    /// With the compiler's log.
    ShaderFailed(String),
    PictureUnreadable,
    TooLarge(u32),
}

impl Outcome {
    /// Appends `[name, detail, id]`.
    fn report(self, id: u32, events: &Array) {
        let (name, detail) = match self {
            Self::Pending => ("pending", JsValue::UNDEFINED),
            Self::Drawn => ("drawn", JsValue::UNDEFINED),
            Self::Ended => ("ended", JsValue::UNDEFINED),
            Self::ShaderFailed(log) => ("shader", log.into()),
            Self::PictureUnreadable => ("picture", JsValue::UNDEFINED),
            Self::TooLarge(max_side_px) => ("size", max_side_px.into()),
        };
        events.push(&Array::of3(&name.into(), &detail, &id.into()));
    }
}

/// `on_frame` is what the engine hands to `requestAnimationFrame`. It must call [`frame`].
#[wasm_bindgen]
pub fn begin(on_frame: Function) {
    // In the slim build a panic traps at once, with no message to print.
    #[cfg(not(feature = "slim"))]
    console_error_panic_hook::set_once();
    engine().on_frame = Some(on_frame);
}

/// Advances and draws every widget that needs it. Reports each change that has now been drawn, and each failure.
#[wasm_bindgen]
pub fn frame(now_ms: f64) -> Array {
    engine().frame(now_ms)
}

/// Gets a WebGL2 context from the canvas, in place of any that the surface had. False if there is none to get.
#[wasm_bindgen]
pub fn open_surface(id: u32, canvas: HtmlCanvasElement) -> bool {
    close_surface(id);
    let Some(surface) = Surface::open(id, canvas) else { return false };
    let mut engine = engine();
    engine.surfaces.push(surface);
    engine.widgets.iter_mut().for_each(|widget| widget.stale |= widget.surface == id);
    engine.schedule();
    true
}

/// Forgets the surface and its GPU cache. Its widgets wait until it is opened again.
#[wasm_bindgen]
pub fn close_surface(id: u32) {
    let surfaces = &mut engine().surfaces;
    surfaces.iter().position(|surface| surface.id == id).map(|index| surfaces.swap_remove(index));
}

#[wasm_bindgen]
pub fn add(id: u32, surface: u32) {
    let mut widget = Widget::default();
    (widget.id, widget.surface) = (id, surface);
    engine().widgets.push(widget);
}

#[wasm_bindgen]
pub fn remove(id: u32) {
    set_pace(id, false, 0.0, false);
    let widgets = &mut engine().widgets;
    widgets.iter().position(|widget| widget.id == id).map(|index| widgets.swap_remove(index));
}

/// Describes the layer at `index`. Send them from the bottom up, then call [`set_scene`].
/// `effect` is a built-in effect's index, or the id of something imported.
/// `values` has four floats for each parameter, and then the blend mode and the opacity.
#[wasm_bindgen]
pub fn set_layer(id: u32, index: usize, key: u32, effect: usize, values: &[f32]) {
    if let (Some(widget), (vectors, &[blend, opacity])) = (engine().widget(id), values.as_chunks()) {
        let values = vectors.iter().map(|&vector| Vec4::from(vector)).collect();
        let layer = match EFFECTS.get(effect) {
            Some(definition) => Some(Layer::new(key, definition, values)),
            #[cfg(feature = "import")]
            None => imports::layer(key, effect as u32, values),
            #[cfg(not(feature = "import"))]
            None => None,
        };
        let Some(layer) = layer else { return };
        widget.scene.set_layer(index, Layer { blend: blend as u8, opacity, ..layer });
    }
}

#[wasm_bindgen]
pub fn set_scene(id: u32, layers: usize, seed: f64, fit: usize) {
    change(id, &mut |Widget { scene, stale, .. }| {
        scene.layers.truncate(layers);
        (scene.seed, scene.fit, *stale) = (seed_from(seed), [Fit::Cover, Fit::Contain, Fit::Fill][fit], true);
    });
    // Compiling starts now, so that it overlaps loading the picture. The first draw reports the result.
    engine().drawable(id).map(|(widget, surface, _)| widget.prepare(surface));
}

/// `source` is anything that `drawImage` takes. `feed` counts through the variants of `Feed`.
#[wasm_bindgen]
pub fn set_picture(id: u32, slot: usize, mut source: Option<Object>, width: f32, height: f32, feed: usize) {
    let (natural, feed) = (Vec2::new(width, height), [Feed::Still, Feed::StillToHalve, Feed::Live][feed]);
    change(id, &mut |widget| {
        if slot >= widget.pictures.len() {
            return;
        }
        widget.scene.pictures[slot] = source.is_some().then_some(natural);
        widget.pictures[slot] = source.take().map(|source| Picture::new(source, natural, feed));
        (widget.flights, widget.stale) = (None, true);
    });
}

/// A live source has a new frame.
#[wasm_bindgen]
pub fn refresh_picture(id: u32, slot: usize) {
    change(id, &mut |widget| widget.stale |= widget.pictures[slot].as_mut().map(Picture::refresh).is_some());
}

#[wasm_bindgen]
pub fn set_box(id: u32, width: f32, height: f32, bleed: f32, pixel_ratio: f32) {
    let layout = Layout { size: Vec2::new(width, height), bleed, pixel_ratio };
    change(id, &mut |widget| widget.stale |= std::mem::replace(&mut widget.layout, layout) != layout);
}

/// From 0 to 1 across the drawing, with y up. NaN when the pointer has left.
#[wasm_bindgen]
pub fn set_pointer(id: u32, x: f32, y: f32) {
    change(id, &mut |widget| widget.scene.pointer.aim_at(place(x, y)));
}

/// `kind` counts through the variants of `Trigger`. (`x`, `y`) is where a click was, or NaN.
#[wasm_bindgen]
pub fn set_trigger(id: u32, kind: usize, value: f32, x: f32, y: f32) {
    let trigger = [Trigger::Loop, Trigger::Switch(value > 0.0), Trigger::Scroll(value)][kind];
    change(id, &mut |widget| widget.stale |= widget.scene.set_trigger(trigger, place(x, y)));
}

/// A widget out of sight is not drawn, its clock stands still, and its textures are freed.
/// A paused one has speed 0. An `adaptive` one may lose quality under load.
#[wasm_bindgen]
pub fn set_pace(id: u32, visible: bool, speed: f64, adaptive: bool) {
    if let (false, Some((_, surface, _))) = (visible, engine().drawable(id)) {
        surface.release(id);
    }
    change(id, &mut |widget| widget.set_pace(visible, speed, adaptive));
}

/// Frames are copied to `output`; without one they stay on the surface's canvas.
#[wasm_bindgen]
pub fn set_output(id: u32, mut output: Option<CanvasRenderingContext2d>) {
    change(id, &mut |widget| (widget.output, widget.stale) = (output.take(), true));
}

/// NaN seeks to a moment that makes a good still. False if the time is past an effect's limit.
#[wasm_bindgen]
pub fn seek(id: u32, time_s: f64) -> bool {
    let mut possible = false;
    change(id, &mut |Widget { scene, stale, .. }| {
        (possible, *stale) = (scene.seek(if time_s.is_nan() { scene.poster_s() } else { time_s }), true);
    });
    possible
}

#[wasm_bindgen]
pub fn time(id: u32) -> f64 {
    engine().widget(id).map_or(0.0, |widget| widget.scene.time_s())
}

#[wasm_bindgen]
pub fn progress(id: u32, layer: usize) -> f32 {
    engine().widget(id).map_or(0.0, |widget| widget.scene.progress(layer))
}

/// The width (0) or height (1) of the widget's box at full quality, or 0 while it has no context.
#[wasm_bindgen]
pub fn full_size(id: u32, axis: usize) -> u32 {
    let mut engine = engine();
    let Some((Widget { layout, .. }, surface, _)) = engine.drawable(id) else { return 0 };
    surface.gpu().map_or(0, |gpu| drawing_size(layout.size, layout.pixel_ratio, gpu.max_side_px)[axis])
}

/// Draws the present frame at once, in or out of sight. False if that was not possible.
#[wasm_bindgen]
pub fn draw_now(id: u32) -> bool {
    let outcome =
        engine().drawable(id).map(|(widget, surface, passes)| widget.draw(surface, 0.0, Quality::FULL, passes));
    matches!(outcome, Some(Outcome::Drawn))
}

/// Draws the present frame off screen at full quality, into `bytes` as RGBA. Call again while it reports `pending`.
/// Unless it is told to `keep` them for another frame, it frees the textures.
#[wasm_bindgen]
pub fn capture(id: u32, width: u32, height: u32, bytes: &Uint8Array, keep: bool) -> Array {
    let (size_px, events) = (UVec2::new(width, height), Array::new());
    let outcome = engine().drawable(id).map(|(widget, surface, passes)| {
        let outcome = widget.capture(surface, size_px, bytes, passes);
        if !keep && !widget.scene.has_feedback() {
            surface.release(id);
        }
        outcome
    });
    outcome.unwrap_or(Outcome::Pending).report(id, &events);
    events
}
