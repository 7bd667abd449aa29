//! A widget's life, time, input and drawing. Its layers and its sources are in the files beside this one.

use super::page::{engine, is_done};
use crate::{
    animation::sound::{Heard, window_at},
    bindings::convert::choice,
    error::Result,
    input::viewport::{drawing_size, drawn_ratio},
    params::settings::TriggerKind,
    player::{Player, exact_view},
    render::{Halt, context_lost},
    scene::{quality::Quality, trigger::Trigger},
    web::{
        budget::{Budget, Hosting},
        surface::{Output, Surface},
        widget::{Layout, Widget},
    },
};
use glam::{UVec2, Vec2};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// A widget in the page's engine, under an id that the script chose. Freeing it removes the widget.
#[wasm_bindgen(js_name = Widget)]
pub struct WidgetHandle(u32);

impl WidgetHandle {
    /// The surface is `None` while it is closed.
    fn with<T>(&self, action: impl FnOnce(&mut Widget, Option<&mut Surface>) -> T) -> T {
        let engine = &mut *engine();
        let widget = engine.widgets.iter_mut().find(|widget| widget.id == self.0).unwrap_throw();
        let surface = engine.surfaces.iter_mut().find(|surface| surface.id == widget.surface);
        action(widget, surface)
    }

    /// Then asks for a frame or withdraws the request, as the change calls for.
    fn change<T>(&self, action: impl FnOnce(&mut Widget, Option<&mut Surface>) -> T) -> T {
        let result = self.with(action);
        let engine = &mut *engine();
        engine.widgets.iter_mut().filter(|widget| widget.id == self.0).for_each(|widget| widget.plan(&engine.display));
        engine.schedule();
        result
    }

    pub(super) fn player<T>(&self, action: impl FnOnce(&mut Player) -> T) -> T {
        self.change(|widget, _| action(widget.player_now()))
    }
}

impl Drop for WidgetHandle {
    fn drop(&mut self) {
        self.with(|widget, surface| {
            if let Some(Ok(renderer)) = surface.map(Surface::renderer) {
                let owner = widget.player.join(renderer);
                renderer.release(owner);
            }
        });
        let mut engine = engine();
        engine.widgets.retain(|widget| widget.id != self.0);
        engine.schedule();
    }
}

#[wasm_bindgen(js_class = Widget)]
impl WidgetHandle {
    /// It is paused, out of sight and empty.
    #[wasm_bindgen(constructor)]
    pub fn new(id: u32, surface: u32) -> Result<Self> {
        let mut player = Player::default();
        player.set_speed(0.0)?;
        engine().widgets.push(Widget::new(id, surface, player));
        Ok(Self(id))
    }

    /// Paused and out of sight, with all that this one has now: its scene, its simulations and its persistent buffers.
    pub fn copy(&self, id: u32) -> Result<Self> {
        let mut copy = self.with(|widget, surface| {
            let mut player = widget.player_now().clone();
            if let Some(Ok(renderer)) = surface.map(Surface::renderer) {
                let [owner, heir] = [&mut widget.player, &mut player].map(|player| player.join(renderer));
                renderer.copy_persistent(owner, heir);
            }
            Widget::new(id, widget.surface, player)
        });
        copy.player.set_speed(0.0)?;
        engine().widgets.push(copy);
        Ok(Self(id))
    }

    /// In CSS pixels.
    #[wasm_bindgen(js_name = setBox)]
    pub fn set_box(&self, width: f32, height: f32, bleed: f32, pixel_ratio: f32) {
        self.change(|widget, _| widget.set_layout(Layout { size: Vec2::new(width, height), bleed, pixel_ratio }));
    }

    /// A paused widget has speed 0. One out of sight also has its textures parked.
    #[wasm_bindgen(js_name = setPace)]
    pub fn set_pace(&self, is_visible: bool, speed: f64, follows_scroll: bool) -> Result<()> {
        self.change(|widget, surface| {
            if widget.is_visible() && !is_visible {
                park(widget, surface);
            }
            widget.count_skipped_time();
            widget.set_visible(is_visible);
            widget.hosting.follows_scroll = follows_scroll;
            widget.player.set_speed(speed)
        })
    }

    /// With no `fps` or `pixel_ratio`, it has those that it needs if it `is_automatic`, and otherwise all.
    #[wasm_bindgen(js_name = setBudget)]
    pub fn set_budget(&self, is_automatic: bool, fps: Option<f64>, pixel_ratio: Option<f32>) {
        self.change(|widget, _| widget.set_budget(Budget { is_automatic, fps, pixel_ratio }));
    }

    /// Its time then runs on while it is still, and each frame that it takes is reported as a tick.
    #[wasm_bindgen(js_name = setKeepsTime)]
    pub fn set_keeps_time(&self, keeps_time: bool) {
        self.change(|widget, _| widget.player.keeps_time = keeps_time);
    }

    /// Has each frame reported as a tick, so that the script needs no loop of its own. One that `is_busy` gets frames
    /// whether or not the effect needs them.
    #[wasm_bindgen(js_name = setTicking)]
    pub fn set_ticking(&self, wants_ticks: bool, is_busy: bool) {
        self.change(|widget, _| widget.hosting = Hosting { wants_ticks, is_busy, ..widget.hosting });
    }

    /// Frames are copied to `output`; without one they stay on the surface's canvas.
    #[wasm_bindgen(js_name = setOutput)]
    pub fn set_output(&self, output: Option<Output>) {
        self.with(|widget, _| widget.set_output(output));
        self.redraw();
    }

    /// Has the widget drawn and reported, even if it is still.
    pub fn redraw(&self) {
        self.change(|widget, _| widget.redraw());
    }

    /// Call when the page has scrolled, if the output has a view in the drawing.
    #[wasm_bindgen(js_name = followView)]
    pub fn follow_view(&self) {
        self.change(|widget, _| widget.follow_view());
    }

    #[wasm_bindgen(js_name = setSeed)]
    pub fn set_seed(&self, seed: f64) {
        self.player(|player| player.set_seed(seed));
    }

    /// From 0 to 1 across the drawing, with y up. Nothing when the pointer has left.
    #[wasm_bindgen(js_name = setPointer)]
    pub fn set_pointer(&self, x: Option<f32>, y: Option<f32>, is_down: bool) {
        self.player(|player| player.set_pointer(x.zip(y).map(Into::into), is_down));
    }

    /// `value` is the position for `scroll`, and 0 or 1 for the others. (`x`, `y`) is where a click was.
    #[wasm_bindgen(js_name = setTrigger)]
    pub fn set_trigger(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.TriggerKind")] kind: &str,
        value: f32,
        x: Option<f32>,
        y: Option<f32>,
    ) -> Result<()> {
        let kind = choice("a trigger", kind)?;
        let trigger = match kind {
            TriggerKind::Loop => Trigger::Loop,
            TriggerKind::Scroll => Trigger::Scroll(value),
            TriggerKind::Hover | TriggerKind::Click | TriggerKind::Visible => Trigger::Switch(value > 0.0),
        };
        let origin = x.zip(y).map(Into::into);
        self.player(|player| player.is_stale |= player.scene.set_trigger(trigger, kind == TriggerKind::Click, origin));
        Ok(())
    }

    /// Takes every layer to where its trigger is running it.
    #[wasm_bindgen(js_name = finishRun)]
    pub fn finish_run(&self) {
        self.player(|player| player.scene.finish_runs());
    }

    #[wasm_bindgen(js_name = setSound)]
    pub fn set_sound(&self, level: f32, samples: &[f32], bands: &[f32]) {
        let heard = Heard { window: window_at(samples, 0), bands: bands.try_into().unwrap_throw() };
        self.player(|player| player.hear(level, heard));
    }

    /// With no time it seeks to a moment that makes a good still.
    pub fn seek(&self, time_s: Option<f64>) -> Result<()> {
        self.player(|player| player.seek(time_s.unwrap_or_else(|| player.poster_time())))
    }

    /// Steps on to a later time, as a recording does. That has no limit.
    #[wasm_bindgen(js_name = runTo)]
    pub fn run_to(&self, time_s: f64) {
        self.with(|widget, _| widget.player.scene.run_to(time_s));
        self.redraw();
    }

    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.with(|widget, _| {
            widget.count_skipped_time();
            widget.player.time()
        })
    }

    #[wasm_bindgen(getter, js_name = posterTime)]
    pub fn poster_time(&self) -> f64 {
        self.with(|widget, _| widget.player.poster_time())
    }

    /// The time that it is next drawn at, which is earlier than `time` while feedback is replayed.
    #[wasm_bindgen(getter)]
    pub fn moment(&self) -> f64 {
        self.with(|widget, _| widget.player.scene.moment_s())
    }

    /// How far it would draw outside its box, in short sides.
    #[wasm_bindgen(getter)]
    pub fn bleed(&self) -> f32 {
        self.with(|widget, _| widget.player.scene.needs().bleed)
    }

    /// Whether it belongs in front of the tag's content.
    #[wasm_bindgen(getter, js_name = isInFront)]
    pub fn is_in_front(&self) -> bool {
        self.with(|widget, _| widget.player.scene.needs().in_front)
    }

    #[wasm_bindgen(getter, js_name = followsOutline)]
    pub fn follows_outline(&self) -> bool {
        self.with(|widget, _| widget.player.scene.needs().outline)
    }

    #[wasm_bindgen(getter, js_name = readsMask)]
    pub fn reads_mask(&self) -> bool {
        self.with(|widget, _| widget.player.scene.layers.iter().any(|layer| layer.traits.reads_mask))
    }

    /// The width and height of its box, in pixels at full quality.
    #[wasm_bindgen(getter, js_name = fullSize)]
    pub fn full_size(&self) -> Vec<u32> {
        self.with(|widget, surface| {
            let max_side_px =
                surface.and_then(|it| it.renderer().ok()).map_or(u32::MAX, |renderer| renderer.max_side());
            let Layout { size, pixel_ratio, .. } = widget.layout();
            let ratio = drawn_ratio(pixel_ratio, widget.player.scene.is_clipped());
            drawing_size(size, ratio, max_side_px).to_array().into()
        })
    }

    /// Draws the present frame at once, in or out of sight. False if that was not possible.
    #[wasm_bindgen(js_name = drawNow)]
    pub fn draw_now(&self) -> bool {
        self.with(|widget, surface| {
            let Some(surface) = surface else { return false };
            // This frame is not reported, so a change that was waiting for one still is.
            let was_stale = std::mem::replace(&mut widget.player.is_stale, true);
            // With no box it would scale its persistent buffers down to a pixel.
            let is_drawn = widget.layout().size.min_element() > 0.0 && widget.draw(surface, 0.0, Quality::FULL).is_ok();
            widget.player.is_stale |= was_stale;
            if !widget.is_visible() {
                park(widget, Some(surface));
            }
            is_drawn
        })
    }

    /// Draws the present frame off screen at full quality, into `bytes` as RGBA. Call again while it is false.
    pub fn capture(&self, width: u32, height: u32, bytes: &Uint8Array) -> Result<bool> {
        is_done(self.with(|widget, surface| capture(&mut widget.player, surface, UVec2::new(width, height), bytes)))
    }
}

fn park(widget: &mut Widget, surface: Option<&mut Surface>) {
    if let Some(Ok(renderer)) = surface.map(Surface::renderer) {
        let owner = widget.player.join(renderer);
        renderer.park(owner);
    }
}

fn capture(player: &mut Player, surface: Option<&mut Surface>, size_px: UVec2, bytes: &Uint8Array) -> Result<(), Halt> {
    let renderer = surface.ok_or(Halt::Pending)?.renderer()?;
    player.catch_up(renderer, 0.0, exact_view(size_px, renderer)?, false)?;
    player.draw_for_reading(renderer)?;
    renderer.read_pixels_into(size_px, bytes)?;
    // A context that was lost meanwhile gave no pixels.
    if renderer.is_lost() { Err(context_lost().into()) } else { Ok(()) }
}
