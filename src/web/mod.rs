//! What the script calls: contexts, widgets and the frame loop.
//!
//! Calls go one way, into Rust. Rust answers with return values and queued events, so no page code runs while wasm
//! is on the stack. The script chooses every id, and an unknown one is ignored.

mod picture;
mod surface;
mod widget;

use crate::{
    effects::EFFECTS,
    model::{
        clock::Ticker,
        pass::Passes,
        random::seed_from,
        viewport::{Fit, drawing_size},
    },
    stage::{
        layer::Layer,
        quality::{Governor, Quality},
        trigger::Trigger,
    },
};
use glam::{UVec2, Vec2, Vec4};
use js_sys::{Array, Function, Uint8Array};
use picture::{Feed, Picture};
use surface::Surface;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};
use widget::{Layout, Widget};

/// A quarter of the standard allocator's code.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// How an attempt to draw ended.
pub enum Outcome {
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

impl From<Outcome> for Array {
    /// `[name, detail]`
    fn from(outcome: Outcome) -> Self {
        let (name, detail) = match outcome {
            Outcome::Pending => ("pending", JsValue::UNDEFINED),
            Outcome::Drawn => ("drawn", JsValue::UNDEFINED),
            Outcome::Ended => ("ended", JsValue::UNDEFINED),
            Outcome::ShaderFailed(log) => ("shader", log.into()),
            Outcome::PictureUnreadable => ("picture", JsValue::UNDEFINED),
            Outcome::TooLarge(max_side_px) => ("size", max_side_px.into()),
        };
        Array::of2(&name.into(), &detail)
    }
}

#[wasm_bindgen]
pub struct Engine {
    surfaces: Vec<Surface>,
    widgets: Vec<Widget>,
    passes: Passes,
    ticker: Ticker,
    governor: Governor,
    /// The script's wrapper that calls [`Engine::frame`] inside its guard.
    on_frame: Function,
    request: Option<i32>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(on_frame: Function) -> Self {
        console_error_panic_hook::set_once();
        let (surfaces, widgets, passes, ticker, governor) = Default::default();
        Self { surfaces, widgets, passes, ticker, governor, on_frame, request: None }
    }

    /// Gets a WebGL2 context from the canvas, in place of any that the surface had. False if there is none to get.
    pub fn open_surface(&mut self, id: u32, canvas: HtmlCanvasElement) -> bool {
        self.close_surface(id);
        let Some(surface) = Surface::open(id, canvas) else { return false };
        self.surfaces.push(surface);
        self.widgets.iter_mut().filter(|widget| widget.surface == id).for_each(|widget| widget.stale = true);
        self.schedule();
        true
    }

    /// Forgets the surface and its GPU cache. Its widgets wait until it is opened again.
    pub fn close_surface(&mut self, id: u32) {
        self.surfaces.retain(|surface| surface.id != id);
    }

    pub fn add(&mut self, id: u32, surface: u32) {
        let mut widget = Widget::default();
        (widget.id, widget.surface) = (id, surface);
        self.widgets.push(widget);
    }

    /// Describes the layer at `index`. Send them from the bottom up, then call [`Engine::set_scene`].
    /// `values` has four floats for each parameter, and then the blend mode and the opacity.
    pub fn set_layer(&mut self, id: u32, index: usize, key: u32, effect: usize, values: &[f32]) {
        if let (Some(widget), [values @ .., blend, opacity]) = (self.widget(id), values) {
            let layer = Layer::new(key, EFFECTS[effect], values.chunks_exact(4).map(Vec4::from_slice).collect());
            widget.scene.set_layer(index, Layer { blend: *blend as u8, opacity: *opacity, ..layer });
        }
    }

    pub fn set_scene(&mut self, id: u32, layers: usize, seed: f64, fit: u8) {
        if let Some((widget, surface)) = find(&mut self.widgets, &mut self.surfaces, id) {
            widget.scene.layers.truncate(layers);
            widget.scene.seed = seed_from(seed);
            widget.scene.fit = [Fit::Cover, Fit::Contain, Fit::Fill][usize::from(fit)];
            // Compiling starts now, so that it overlaps loading the picture. The first draw reports the result.
            surface.map(|surface| widget.prepare(surface));
        }
        self.invalidate(id);
    }

    pub fn remove(&mut self, id: u32) {
        self.set_visible(id, false);
        self.widgets.retain(|widget| widget.id != id);
    }

    /// `source` is anything that `drawImage` takes. `feed` counts through the variants of `Feed`.
    pub fn set_picture(
        &mut self,
        id: u32,
        slot: usize,
        source: Option<js_sys::Object>,
        width: f32,
        height: f32,
        feed: u8,
    ) {
        let (natural, feed) =
            (Vec2::new(width, height), [Feed::Still, Feed::StillToHalve, Feed::Live][usize::from(feed)]);
        if let Some(widget) = self.widget(id) {
            widget.scene.pictures[slot] = source.is_some().then_some(natural);
            widget.pictures[slot] = source.map(|source| Picture::new(source, natural, feed));
            widget.flights = None;
        }
        self.invalidate(id);
    }

    /// A live source has a new frame.
    pub fn refresh_picture(&mut self, id: u32, slot: usize) {
        self.widget(id).and_then(|widget| widget.pictures[slot].as_mut()).map(Picture::refresh);
        self.invalidate(id);
    }

    /// `[width, height]` of the widget's box at full quality.
    pub fn full_size(&mut self, id: u32) -> Array {
        let size_px = find(&mut self.widgets, &mut self.surfaces, id).map_or(UVec2::ONE, |(widget, surface)| {
            let max_side_px = surface.and_then(Surface::gpu).map_or(4096, |gpu| gpu.max_side_px);
            drawing_size(widget.layout.size, widget.layout.pixel_ratio, max_side_px)
        });
        Array::of2(&size_px.x.into(), &size_px.y.into())
    }

    pub fn set_box(&mut self, id: u32, width: f32, height: f32, bleed: f32, pixel_ratio: f32) {
        let layout = Layout { size: Vec2::new(width, height), bleed, pixel_ratio };
        self.change(id, &|widget| widget.stale |= std::mem::replace(&mut widget.layout, layout) != layout);
    }

    /// From 0 to 1 across the drawing, with y up. NaN when the pointer has left.
    pub fn set_pointer(&mut self, id: u32, x: f32, y: f32) {
        self.change(id, &|widget| widget.scene.pointer.aim_at(place(x, y)));
    }

    /// `kind` counts through the variants of `Trigger`. (`x`, `y`) is where a click was, or NaN.
    pub fn set_trigger(&mut self, id: u32, kind: u8, value: f32, x: f32, y: f32) {
        let trigger = [Trigger::Loop, Trigger::Switch(value > 0.0), Trigger::Scroll(value)][usize::from(kind)];
        self.change(id, &|Widget { scene, stale, .. }| {
            // A run that is under way keeps its origin, or its particles would jump.
            if kind != 1 || !scene.is_running() && scene.trigger != Trigger::Switch(true) {
                scene.origin = place(x, y);
            }
            *stale |= std::mem::replace(&mut scene.trigger, trigger) != trigger;
        });
    }

    /// A widget out of sight is not drawn, its clock stands still, and its textures are freed.
    pub fn set_visible(&mut self, id: u32, visible: bool) {
        if let (false, Some((_, Some(surface)))) = (visible, find(&mut self.widgets, &mut self.surfaces, id)) {
            surface.release(id);
        }
        self.change(id, &|widget| widget.show(visible));
    }

    /// A paused widget has speed 0. An `adaptive` one may lose quality under load.
    pub fn set_pace(&mut self, id: u32, speed: f64, adaptive: bool) {
        self.change(id, &|widget| (widget.speed, widget.adaptive) = (speed, adaptive));
    }

    /// Frames are copied to `output`; without one they stay on the surface's canvas.
    pub fn set_output(&mut self, id: u32, output: Option<CanvasRenderingContext2d>) {
        self.change(id, &|widget| (widget.output, widget.stale) = (output.clone(), true));
    }

    /// Asks for a frame, and for a `drawn` event after it.
    pub fn invalidate(&mut self, id: u32) {
        self.change(id, &|widget| widget.stale = true);
    }

    /// False if the time is past the effect's limit.
    pub fn seek(&mut self, id: u32, time_s: f64) -> bool {
        let possible = self.widget(id).is_some_and(|widget| widget.scene.seek(time_s));
        self.invalidate(id);
        possible
    }

    pub fn time(&mut self, id: u32) -> f64 {
        self.widget(id).map_or(0.0, |widget| widget.scene.time_s())
    }

    pub fn poster_time(&mut self, id: u32) -> f64 {
        self.widget(id).map_or(0.0, |widget| widget.scene.poster_s())
    }

    pub fn progress(&mut self, id: u32, layer: usize) -> f32 {
        self.widget(id).map_or(0.0, |widget| widget.scene.progress(layer))
    }

    /// Draws the present frame at once, in or out of sight. False if that was not possible.
    pub fn draw_now(&mut self, id: u32) -> bool {
        let Some((widget, Some(surface))) = find(&mut self.widgets, &mut self.surfaces, id) else { return false };
        matches!(widget.draw(surface, 0.0, Quality::FULL, &mut self.passes), Outcome::Drawn)
    }

    /// Draws the present frame off screen at full quality, into `bytes` as RGBA. Call again while it is `pending`.
    pub fn capture(&mut self, id: u32, width: u32, height: u32, bytes: &Uint8Array) -> Array {
        let Some((widget, Some(surface))) = find(&mut self.widgets, &mut self.surfaces, id) else {
            return Outcome::Pending.into();
        };
        widget.capture(surface, UVec2::new(width, height), bytes, &mut self.passes).into()
    }

    /// Advances and draws every widget that needs it. Returns `[name, detail, id]` for each change that has now
    /// been drawn, and for each failure.
    pub fn frame(&mut self, now_ms: f64) -> Array {
        self.request = None;
        let elapsed_s = self.ticker.tick(now_ms);
        let events = Array::new();
        let mut adapting = false;
        for surface in &mut self.surfaces {
            let (id, mut largest_px) = (surface.id, UVec2::ONE);
            for widget in self.widgets.iter_mut().filter(|widget| widget.surface == id) {
                largest_px = largest_px.max(widget.claim_px());
                if !widget.wants_frame() {
                    continue;
                }
                let (was_stale, was_running, adapts) = (widget.stale, widget.scene.is_running(), widget.adapts());
                let quality = if adapts { self.governor.quality() } else { Quality::FULL };
                let outcome = widget.draw(surface, elapsed_s, quality, &mut self.passes);
                let announce = |outcome: Outcome| {
                    let event: Array = outcome.into();
                    event.push(&widget.id.into());
                    events.push(&event);
                };
                adapting |= adapts && matches!(outcome, Outcome::Drawn);
                match outcome {
                    Outcome::Pending => {}
                    Outcome::Drawn if !was_stale => {}
                    news => announce(news),
                }
                if was_running && !widget.scene.is_running() {
                    announce(Outcome::Ended);
                }
            }
            surface.shrink_to(largest_px);
        }
        if adapting && elapsed_s > 0.0 {
            self.governor.record(elapsed_s);
        }
        self.schedule();
        events
    }
}

impl Engine {
    fn widget(&mut self, id: u32) -> Option<&mut Widget> {
        self.widgets.iter_mut().find(|widget| widget.id == id)
    }

    fn change(&mut self, id: u32, apply: &dyn Fn(&mut Widget)) {
        self.widget(id).map(apply);
        self.schedule();
    }

    /// Keeps exactly one frame requested while there is work, and none otherwise.
    fn schedule(&mut self) {
        let is_open = |id| self.surfaces.iter().any(|surface| surface.id == id);
        let busy = self.widgets.iter().any(|widget| widget.wants_frame() && is_open(widget.surface));
        let Some(window) = web_sys::window() else { return };
        if !busy {
            self.ticker.rest();
            self.request.take().map(|request| window.cancel_animation_frame(request));
        } else if self.request.is_none() {
            self.request = window.request_animation_frame(&self.on_frame).ok();
        }
    }
}

fn place(x: f32, y: f32) -> Option<Vec2> {
    (!x.is_nan()).then_some(Vec2::new(x, y))
}

/// A widget, with its surface if that is open.
fn find<'a>(
    widgets: &'a mut [Widget],
    surfaces: &'a mut [Surface],
    id: u32,
) -> Option<(&'a mut Widget, Option<&'a mut Surface>)> {
    let widget = widgets.iter_mut().find(|widget| widget.id == id)?;
    let surface = surfaces.iter_mut().find(|surface| surface.id == widget.surface);
    Some((widget, surface))
}
