//! The page's one engine, and its surfaces.

use super::{effect::EffectHandle, objects::event_to_js};
use crate::{
    error::Result,
    passes::program::Variant,
    render::Halt,
    web::{
        engine::{Callbacks, Engine},
        surface::Surface,
        widget::wait_for_context,
    },
};
use js_sys::{Array, Function};
use std::cell::{RefCell, RefMut};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

pub fn engine() -> RefMut<'static, Engine> {
    thread_local!(static ENGINE: &'static RefCell<Engine> = Box::leak(Box::default()));
    ENGINE.with(|&engine| engine).borrow_mut()
}

/// False while it is pending.
pub fn is_done(outcome: Result<(), Halt>) -> Result<bool> {
    match outcome.map_err(wait_for_context) {
        Ok(()) => Ok(true),
        Err(Halt::Pending) => Ok(false),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// The engine hands these to `requestAnimationFrame` and `setTimeout`. They must call `frame` and `wake`.
#[wasm_bindgen]
pub fn begin(on_frame: Function, on_timer: Function) {
    engine().callbacks = Some(Callbacks { on_frame, on_timer });
}

#[wasm_bindgen]
pub fn wake() {
    engine().wake();
}

/// Advances and draws every widget that needs it.
#[wasm_bindgen(unchecked_return_type = "[widget: number, event: T.EngineEvent][] | undefined")]
pub fn frame(now_ms: f64) -> JsValue {
    let events = engine().frame(now_ms);
    let pairs = events.iter().map(|(widget, event)| Array::of2(&(*widget).into(), &event_to_js(event)));
    if events.is_empty() { JsValue::UNDEFINED } else { pairs.collect::<Array>().into() }
}

/// For idle time: starts on one program that no frame has needed yet. False if there is none.
#[wasm_bindgen(js_name = linkSpare)]
pub fn link_spare() -> bool {
    engine().surfaces.iter_mut().any(|surface| surface.renderer().is_ok_and(|renderer| renderer.link_spare()))
}

/// Gets a WebGL2 context from the canvas, in place of any that the surface had. False if there is none to get.
#[wasm_bindgen(js_name = openSurface)]
pub fn open_surface(id: u32, canvas: HtmlCanvasElement) -> bool {
    close_surface(id);
    Surface::open(id, canvas).map(|surface| engine().open_surface(surface)).is_ok()
}

/// Its widgets wait until it is opened again.
#[wasm_bindgen(js_name = closeSurface)]
pub fn close_surface(id: u32) {
    engine().close_surface(id);
}

/// Compiles a shader on a surface, and draws nothing. Call again while it is false. With no context there is no telling,
/// and it is true.
#[wasm_bindgen(js_name = compileShader)]
pub fn compile_shader(surface: u32, shader: &EffectHandle) -> Result<bool> {
    let mut engine = engine();
    let Some(Ok(renderer)) = engine.surfaces.iter_mut().find(|it| it.id == surface).map(Surface::renderer) else {
        return Ok(true);
    };
    let programs = shader.effect().logic.spare_programs();
    is_done(renderer.prepare(programs.iter().filter(|it| !it.is_built_in()).map(|&it| (it, Variant::Whole)), false))
}
