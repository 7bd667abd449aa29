//! Surfaces, their widgets, and the one frame loop that draws them.

use super::{surface::Surface, widget::Widget};
use crate::{
    animation::clock::Ticker,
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
}

#[derive(Default)]
pub struct Engine {
    pub surfaces: Vec<Surface>,
    pub widgets: Vec<Widget>,
    /// What is handed to `requestAnimationFrame`. It must call [`Engine::frame`].
    pub on_frame: Option<Function>,
    ticker: Ticker,
    governor: Governor,
    request: Option<i32>,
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

    /// Advances and draws every widget that needs it. Returns what there is to tell, with each widget's id.
    pub fn frame(&mut self, now_ms: f64) -> Vec<(u32, Event)> {
        self.request = None;
        let elapsed_s = self.ticker.tick(now_ms);
        let mut events = Vec::new();
        let mut is_adapting = false;
        for surface in &mut self.surfaces {
            let id = surface.id;
            let mut largest_px = UVec2::ONE;
            for widget in self.widgets.iter_mut().filter(|widget| widget.surface == id) {
                largest_px = largest_px.max(widget.claim_px());
                if widget.wants_ticks {
                    events.push((widget.id, Event::Tick { elapsed_s }));
                }
                if !widget.wants_drawing() {
                    continue;
                }
                let was_stale = widget.player.is_stale;
                let was_running = widget.player.scene.is_running();
                let adapts = widget.adapts();
                let outcome =
                    widget.draw(surface, elapsed_s, if adapts { self.governor.quality() } else { Quality::FULL });
                is_adapting |= adapts && outcome.is_ok();
                match outcome {
                    Ok(()) if was_stale => events.push((widget.id, Event::Drawn)),
                    Err(Halt::Failed(error)) => events.push((widget.id, Event::Failed { error })),
                    _ => {}
                }
                if was_running && !widget.player.scene.is_running() {
                    events.push((widget.id, Event::Ended));
                }
            }
            surface.shrink_to(largest_px);
        }
        if is_adapting && elapsed_s > 0.0 {
            self.governor.record(elapsed_s);
        }
        self.schedule();
        events
    }

    /// Keeps exactly one frame requested while there is work, and none otherwise.
    pub fn schedule(&mut self) {
        let is_open = |id| self.surfaces.iter().any(|surface| surface.id == id);
        if !self.widgets.iter().any(|widget| (widget.wants_ticks || widget.wants_drawing()) && is_open(widget.surface))
        {
            self.ticker.rest();
            if let Some(request) = self.request.take() {
                cancel_animation_frame(request);
            }
        } else if self.request.is_none() {
            self.request = self.on_frame.as_ref().map(request_animation_frame);
        }
    }
}
