//! What the script calls: contexts, widgets and the frame loop.
//!
//! Calls go one way, into Rust. Rust answers with return values and queued events, so no page code runs while wasm
//! is on the stack. The script chooses every id, and an unknown one is ignored.

mod picture;
mod surface;
mod widget;

use crate::{
    effects::EFFECTS,
    model::{clock::Ticker, pass::Passes, random::seed_from, viewport::Fit},
    stage::{
        quality::{Governor, Quality},
        scene::{Scene, Settings},
    },
};
use glam::{UVec2, Vec2, Vec4};
use js_sys::{Array, Function, Uint8Array};
use picture::{Feed, Picture};
use surface::Surface;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};
use widget::Widget;

/// A quarter of the standard allocator's code.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// How an attempt to draw ended.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// Shaders are compiling, a seek is catching up or the context is lost: try again.
    Pending,
    Drawn,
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

    /// Creates the widget, or changes it. A different effect starts again from time 0.
    pub fn configure(&mut self, id: u32, surface: u32, effect: usize, values: &[f32], seed: f64, fit: u8) {
        let definition = EFFECTS[effect];
        let values = values.chunks_exact(4).map(Vec4::from_slice).collect();
        let fit = [Fit::Cover, Fit::Contain, Fit::Fill][usize::from(fit)];
        let settings = Settings { values, seed: seed_from(seed), fit };
        if self.widget(id).is_none() {
            self.widgets.push(Widget::new(id, surface, Scene::new(definition, settings.clone())));
        }
        self.change(id, &|widget| widget.configure(definition, settings.clone()));
        if let Some((widget, Some(surface))) = find(&mut self.widgets, &mut self.surfaces, id) {
            // Compiling starts now, so that it overlaps loading the picture. The first draw reports the result.
            let _ = widget.prepare(surface);
        }
    }

    pub fn remove(&mut self, id: u32) {
        self.set_visible(id, false);
        self.widgets.retain(|widget| widget.id != id);
    }

    /// `source` is anything that `drawImage` takes. `feed` counts through the variants of `Feed`.
    pub fn set_picture(&mut self, id: u32, source: Option<js_sys::Object>, width: f32, height: f32, feed: u8) {
        let feed = [Feed::Still, Feed::StillToHalve, Feed::Announced, Feed::Polled][usize::from(feed)];
        self.change(id, &|widget| {
            widget.scene.picture = source.is_some().then_some(Vec2::new(width, height));
            widget.picture = source.clone().map(|source| Picture::new(source, Vec2::new(width, height), feed));
            widget.stale = true;
        });
    }

    /// The source has a new frame.
    pub fn refresh_picture(&mut self, id: u32) {
        self.change(id, &|widget| {
            widget.picture.as_mut().map(Picture::refresh);
            widget.stale = true;
        });
    }

    /// `[width, height]` of the widget's drawing at full quality.
    pub fn full_size(&mut self, id: u32) -> Array {
        let size_px = match find(&mut self.widgets, &mut self.surfaces, id) {
            Some((widget, surface)) => {
                widget.full_size_px(surface.and_then(Surface::gpu).map_or(4096, |gpu| gpu.max_side_px))
            }
            None => UVec2::ONE,
        };
        Array::of2(&size_px.x.into(), &size_px.y.into())
    }

    pub fn set_box(&mut self, id: u32, width: f32, height: f32, pixel_ratio: f32) {
        self.change(id, &|widget| widget.resize(Vec2::new(width, height), pixel_ratio));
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
        self.widget(id).map_or(0.0, |widget| widget.scene.definition.poster_s)
    }

    pub fn progress(&mut self, id: u32) -> f32 {
        self.widget(id).map_or(0.0, |widget| widget.scene.progress())
    }

    /// Draws the present frame at once, in or out of sight. False if that was not possible.
    pub fn draw_now(&mut self, id: u32) -> bool {
        let Some((widget, Some(surface))) = find(&mut self.widgets, &mut self.surfaces, id) else { return false };
        widget.draw(surface, 0.0, Quality::FULL, &mut self.passes) == Outcome::Drawn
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
                let (announce, adapts) = (widget.stale, widget.adapts());
                let quality = if adapts { self.governor.quality() } else { Quality::FULL };
                let outcome = widget.draw(surface, elapsed_s, quality, &mut self.passes);
                adapting |= adapts && outcome == Outcome::Drawn;
                if outcome != Outcome::Pending && (announce || outcome != Outcome::Drawn) {
                    let event: Array = outcome.into();
                    event.push(&widget.id.into());
                    events.push(&event);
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
