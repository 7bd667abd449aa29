//! What the script calls, from `www/element/engine/engine.ts` alone.
//!
//! Calls go one way, into Rust. Rust answers with return values and queued events, so no page code runs while wasm
//! is on the stack. The script chooses every id. Choices cross by their place in the generated tables, and a call that makes no sense returns false.

mod engine;
mod outcome;
mod picture;
mod scene_calls;
mod sources;
mod surface;
mod widget;

use crate::{
    effects::{EffectLogic, ShaderEffect},
    input::viewport::drawing_size,
    params::settings::Event,
    passes::plan::Plan,
    scene::quality::Quality,
};
use engine::Engine;
use glam::{UVec2, Vec2};
use js_sys::{Array, Function, Uint8Array};
use outcome::Outcome;
use std::cell::{RefCell, RefMut};
use surface::Surface;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use widget::{Layout, Widget};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_panic(message: Option<&str>, file: &str, line: u32);
}

#[inline(never)]
fn engine() -> RefMut<'static, Engine> {
    thread_local!(static ENGINE: &'static RefCell<Engine> = Box::leak(Box::default()));
    ENGINE.with(|&engine| engine).borrow_mut()
}

/// Changes a widget, and then asks for a frame or withdraws the request, as that calls for.
fn change(id: u32, apply: impl FnOnce(&mut Widget) -> Option<()>) -> bool {
    let mut engine = engine();
    let is_done = engine.widget(id).and_then(apply).is_some();
    engine.schedule();
    is_done
}

/// `on_frame` is what the engine hands to `requestAnimationFrame`. It must call [`frame`].
#[wasm_bindgen]
pub fn begin(on_frame: Function) {
    std::panic::set_hook(Box::new(|panic| {
        panic.location().inspect(|at| log_panic(panic.payload_as_str(), at.file(), at.line()));
    }));
    engine().on_frame = Some(on_frame);
}

/// Advances and draws every widget that needs it. Reports each change that has now been drawn, and each failure.
#[wasm_bindgen]
pub fn frame(now_ms: f64) -> Array {
    engine().frame(now_ms)
}

/// For idle time: starts on one program that no frame has needed yet. False if there is none.
#[wasm_bindgen]
pub fn link_spare() -> bool {
    engine().surfaces.iter_mut().any(|surface| surface.renderer().is_some_and(|renderer| renderer.link_spare()))
}

/// Gets a WebGL2 context from the canvas, in place of any that the surface had. False if there is none to get.
#[wasm_bindgen]
pub fn open_surface(id: u32, canvas: HtmlCanvasElement, attributes: &JsValue) -> bool {
    close_surface(id);
    let Some(surface) = Surface::open(id, canvas, attributes) else { return false };
    let mut engine = engine();
    engine.surfaces.push(surface);
    for widget in engine.widgets.iter_mut().filter(|widget| widget.surface == id) {
        (widget.stale, widget.has_queued) = (true, false);
    }
    engine.schedule();
    true
}

/// Forgets the surface and its GPU cache. Its widgets wait until it is opened again.
#[wasm_bindgen]
pub fn close_surface(id: u32) {
    let surfaces = &mut engine().surfaces;
    if let Some(index) = surfaces.iter().position(|surface| surface.id == id) {
        surfaces.swap_remove(index);
    }
}

/// Compiles a shader effect on a surface, and draws nothing. Call again while it reports `pending`.
/// It reports nothing if there is no context to ask, or no such plan.
#[wasm_bindgen]
pub fn try_plan(surface: u32, plan: &[u8], vertex: &str, fragment: &str) -> Option<Array> {
    let (mut engine, effect) = (engine(), ShaderEffect::new(Plan::from_bytes(plan)?));
    engine.trim_programs(surface);
    let (mut programs, code) = (Vec::new(), [String::new(), vertex.into(), fragment.into()]);
    effect.programs(&mut programs);
    while programs.pop_if(|program| program.is_built_in()).is_some() {}
    Some(Outcome::of(Outcome::unless_ready(engine.renderer(surface)?.prepare(&programs, None, &code, false))).report(0))
}

#[wasm_bindgen]
pub fn add(id: u32, surface: u32) {
    engine().widgets.push(Widget::new(id, surface));
}

/// Adds a widget that has all that another has now: its scene, its simulations and its persistent buffers.
#[wasm_bindgen]
pub fn add_copy(id: u32, original: u32) -> bool {
    let mut engine = engine();
    let Some(copy) = engine.widget(original).map(|widget| widget.copy(id)) else { return false };
    if let Some(renderer) = engine.renderer(copy.surface) {
        renderer.copy_persistent(original, id);
    }
    engine.widgets.push(copy);
    true
}

#[wasm_bindgen]
pub fn remove(id: u32) {
    let mut engine = engine();
    let Some(index) = engine.widgets.iter().position(|widget| widget.id == id) else { return };
    let surface = engine.widgets.swap_remove(index).surface;
    if let Some(renderer) = engine.renderer(surface) {
        renderer.release(id);
    }
    engine.schedule();
}

#[wasm_bindgen]
pub fn set_box(id: u32, width: f32, height: f32, bleed: f32, pixel_ratio: f32) -> bool {
    let layout = Layout { size: Vec2::new(width, height), bleed, pixel_ratio };
    change(id, |widget| {
        widget.stale |= std::mem::replace(&mut widget.layout, layout) != layout;
        Some(())
    })
}

/// A widget out of sight is not drawn, its clock stands still, and its textures are parked.
/// A paused one has speed 0. An `adaptive` one may lose quality under load.
#[wasm_bindgen]
pub fn set_pace(id: u32, visible: bool, speed: f64, adaptive: bool) -> bool {
    if let Some((widget, surface, _)) = engine().drawable(id)
        && let Some(renderer) = surface.renderer().filter(|_| widget.is_visible() && !visible)
    {
        renderer.park(id);
    }
    change(id, |widget| {
        widget.set_pace(visible, speed, adaptive);
        Some(())
    })
}

/// Has the widget drawn and reported, even if it is still.
#[wasm_bindgen]
pub fn redraw(id: u32) -> bool {
    change(id, |widget| {
        widget.stale = true;
        Some(())
    })
}

/// Frames are copied to `output`; without one they stay on the surface's canvas.
#[wasm_bindgen]
pub fn set_output(id: u32, output: Option<surface::Output>) -> bool {
    change(id, |widget| {
        (widget.output, widget.stale) = (output, true);
        Some(())
    })
}

/// The width and height of the widget's box at full quality.
#[wasm_bindgen]
pub fn full_size(id: u32) -> Option<Array> {
    let mut engine = engine();
    let &mut Widget { layout, surface, .. } = engine.widget(id)?;
    let max_side_px = engine.renderer(surface).map_or(u32::MAX, |renderer| renderer.max_side_px);
    let size_px = drawing_size(layout.size, layout.pixel_ratio, max_side_px);
    Some(Array::of2(&size_px.x.into(), &size_px.y.into()))
}

/// Draws the present frame at once, in or out of sight. False if that was not possible.
#[wasm_bindgen]
pub fn draw_now(id: u32) -> bool {
    let mut engine = engine();
    let Some((widget, surface, passes)) = engine.drawable(id) else { return false };
    widget.stale = true;
    // With no box it would scale its persistent buffers down to a pixel.
    let has_box = widget.layout.size.min_element() > 0.0;
    let is_drawn = has_box && widget.draw(surface, 0.0, Quality::FULL, passes).0 == Event::Drawn;
    if let Some(renderer) = surface.renderer().filter(|_| !widget.is_visible()) {
        renderer.park(id);
    }
    is_drawn
}

/// Draws the present frame off screen at full quality, into `bytes` as RGBA. Call again while it reports `pending`.
#[wasm_bindgen]
pub fn capture(id: u32, width: u32, height: u32, bytes: &Uint8Array) -> Array {
    let outcome = engine()
        .drawable(id)
        .map(|(widget, surface, passes)| widget.capture(surface, UVec2::new(width, height), bytes, passes));
    outcome.unwrap_or(Event::Pending.into()).report(id)
}
