//! Every surface and widget on the page, and the one frame loop that draws them.

use super::{outcome::Outcome, surface::Surface, widget::Widget};
use crate::{
    animation::clock::Ticker,
    params::settings::Event,
    passes::Passes,
    render::Renderer,
    scene::{
        compose::programs,
        quality::{Governor, Quality},
    },
};
use glam::UVec2;
use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;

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
    /// The script's wrapper that calls [`Engine::frame`] inside its guard.
    pub on_frame: Option<Function>,
    passes: Passes,
    ticker: Ticker,
    governor: Governor,
    request: Option<i32>,
}

impl Engine {
    pub fn widget(&mut self, id: u32) -> Option<&mut Widget> {
        self.widgets.iter_mut().find(|widget| widget.id == id)
    }

    /// A widget and all that drawing it takes, if its surface is open.
    pub fn drawable(&mut self, id: u32) -> Option<(&mut Widget, &mut Surface, &mut Passes)> {
        let widget = self.widgets.iter_mut().find(|widget| widget.id == id)?;
        let surface = self.surfaces.iter_mut().find(|surface| surface.id == widget.surface)?;
        Some((widget, surface, &mut self.passes))
    }

    pub fn renderer(&mut self, surface: u32) -> Option<&mut Renderer> {
        self.surfaces.iter_mut().find(|known| known.id == surface)?.renderer()
    }

    /// Call before a surface is given more programs.
    pub fn trim_programs(&mut self, surface: u32) {
        let is_claimed = |id| {
            let draws = |layer| programs(layer).iter().any(|program| program.id == id);
            self.widgets.iter().any(|widget| widget.surface == surface && widget.scene.layers.iter().any(draws))
        };
        if let Some(renderer) = self.surfaces.iter_mut().find(|known| known.id == surface).and_then(Surface::renderer) {
            renderer.trim_programs(&is_claimed);
        }
    }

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
                adapting |= adapts && outcome.0 == Event::Drawn;
                if outcome.0 != Event::Pending && (outcome.0 != Event::Drawn || was_stale) {
                    events.push(&outcome.report(widget.id));
                }
                if was_running && !widget.scene.is_running() {
                    events.push(&Outcome::from(Event::Ended).report(widget.id));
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

    /// Keeps exactly one frame requested while there is work, and none otherwise.
    pub fn schedule(&mut self) {
        let is_open = |id| self.surfaces.iter().any(|surface| surface.id == id);
        if !self.widgets.iter().any(|widget| widget.wants_frame() && is_open(widget.surface)) {
            self.ticker.rest();
            if let Some(request) = self.request.take() {
                cancel_animation_frame(request);
            }
        } else if self.request.is_none() {
            self.request = self.on_frame.as_ref().map(request_animation_frame);
        }
    }
}
