//! Surfaces, their widgets, and the one frame loop that draws them.

use super::{
    surface::Surface,
    widget::{Widget, now_ms},
};
use crate::{
    animation::pace::{Display, Turn},
    event::Event,
    render::Halt,
    scene::quality::{Governor, Quality},
};
use glam::UVec2;
use js_sys::Function;
use wasm_bindgen::prelude::*;

// Looked up at each call, which needs no `Window` and follows a page that replaces them.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = requestAnimationFrame)]
    fn request_animation_frame(callback: &Function) -> i32;
    #[wasm_bindgen(js_name = cancelAnimationFrame)]
    fn cancel_animation_frame(request: i32);
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, delay_ms: f64) -> i32;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: i32);
}

/// What the engine hands to the page.
pub struct Callbacks {
    /// It must call [`Engine::frame`].
    pub on_frame: Function,
    /// It must call [`Engine::wake`].
    pub on_timer: Function,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Request {
    #[default]
    Nothing,
    Frame(i32),
    /// No widget needs a frame before this time.
    Timer {
        id: i32,
        at_ms: f64,
    },
}

#[derive(Default)]
pub struct Engine {
    pub surfaces: Vec<Surface>,
    pub widgets: Vec<Widget>,
    pub callbacks: Option<Callbacks>,
    pub display: Display,
    governor: Governor,
    request: Request,
    /// Of the last frame, while the next has been asked for with no sleep between them.
    previous_ms: Option<f64>,
}

impl Engine {
    /// In place of any with its id.
    pub fn open_surface(&mut self, surface: Surface) {
        self.close_surface(surface.id);
        self.widgets.iter_mut().filter(|widget| widget.surface == surface.id).for_each(Widget::start_afresh);
        self.surfaces.push(surface);
        self.schedule();
    }

    /// Forgets the surface and all that its GPU held. Its widgets wait until it is opened again.
    pub fn close_surface(&mut self, id: u32) {
        self.surfaces.retain(|surface| surface.id != id);
    }

    /// Advances and draws every widget that is due. Returns what there is to tell, with each widget's id.
    pub fn frame(&mut self, frame_ms: f64) -> Vec<(u32, Event)> {
        self.request = Request::Nothing;
        if let Some(previous_ms) = self.previous_ms.replace(frame_ms) {
            self.display.record(frame_ms - previous_ms);
        }
        let mut events = Vec::new();
        let mut adaptive_interval_ms: f64 = 0.0;
        for surface in &mut self.surfaces {
            let id = surface.id;
            let mut largest_px = UVec2::ONE;
            for widget in self.widgets.iter_mut().filter(|widget| widget.surface == id) {
                largest_px = largest_px.max(widget.claim_px());
                if !widget.wants_frames() || !widget.pace.is_due(frame_ms, &self.display) {
                    continue;
                }
                let Turn { elapsed_s, counted_s, interval_ms } = widget.pace.take(frame_ms, &mut self.display);
                if widget.hosting.wants_ticks || widget.player.keeps_time {
                    events.push((widget.id, Event::Tick { elapsed_s }));
                }
                if widget.wants_drawing() {
                    let was_stale = widget.player.is_stale;
                    let adapts = widget.adapts();
                    let quality = if adapts { self.governor.quality() } else { Quality::FULL };
                    let outcome = widget.draw(surface, counted_s, quality);
                    if adapts && outcome.is_ok() && counted_s > 0.0 {
                        adaptive_interval_ms = adaptive_interval_ms.max(interval_ms);
                    }
                    match outcome {
                        Ok(()) if was_stale => events.push((widget.id, Event::Drawn)),
                        Err(Halt::Failed(error)) => events.push((widget.id, Event::Failed { error })),
                        _ => {}
                    }
                    events.extend(widget.take_end().then_some((widget.id, Event::Ended)));
                }
                widget.plan(&self.display);
            }
            surface.shrink_to(largest_px);
        }
        if adaptive_interval_ms > 0.0 {
            self.governor.record(adaptive_interval_ms / 1000.0);
        }
        self.schedule();
        events
    }

    /// Its timer has run out.
    pub fn wake(&mut self) {
        self.request_frame();
    }

    /// Keeps exactly one frame or one timer requested while there is work, and none otherwise.
    pub fn schedule(&mut self) {
        let is_open = |id| self.surfaces.iter().any(|surface| surface.id == id);
        let mut soonest_ms = f64::INFINITY;
        for widget in self.widgets.iter().filter(|widget| widget.wants_frames() && is_open(widget.surface)) {
            match widget.pace.wakes_at_ms(&self.display).filter(|_| self.display.is_known()) {
                Some(wakes_at_ms) => soonest_ms = soonest_ms.min(wakes_at_ms),
                None => return self.request_frame(),
            }
        }
        let delay_ms = soonest_ms - now_ms();
        match self.request {
            _ if delay_ms <= 0.0 => self.request_frame(),
            Request::Timer { at_ms, .. } if at_ms == soonest_ms => {}
            _ => {
                self.withdraw_request();
                self.previous_ms = None;
                if let Some(callbacks) = self.callbacks.as_ref().filter(|_| soonest_ms.is_finite()) {
                    let id = set_timeout(&callbacks.on_timer, delay_ms.ceil());
                    self.request = Request::Timer { id, at_ms: soonest_ms };
                }
            }
        }
    }

    fn request_frame(&mut self) {
        if !matches!(self.request, Request::Frame(_)) {
            self.withdraw_request();
            let request = self.callbacks.as_ref().map(|callbacks| request_animation_frame(&callbacks.on_frame));
            self.request = request.map_or(Request::Nothing, Request::Frame);
        }
    }

    fn withdraw_request(&mut self) {
        match std::mem::take(&mut self.request) {
            Request::Nothing => {}
            Request::Frame(id) => cancel_animation_frame(id),
            Request::Timer { id, .. } => clear_timeout(id),
        }
    }
}
