//! A player on a page: its box, whether it is seen, and when it needs a frame.

use super::surface::{Output, Surface};
use crate::{
    error::ErrorCode,
    input::viewport::{View, drawing_size, drawn_ratio, whole_pixels},
    player::Player,
    render::Halt,
    scene::{compose::spare_programs, quality::Quality},
};
use glam::{UVec2, Vec2};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
}

/// In CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    pub size: Vec2,
    /// How far the drawing reaches past the box.
    pub bleed: f32,
    pub pixel_ratio: f32,
}

#[derive(Default)]
pub struct Widget {
    pub id: u32,
    pub surface: u32,
    pub player: Player,
    pub output: Option<Output>,
    /// Its host has something of its own to move with each frame.
    pub wants_ticks: bool,
    /// It may lose quality under load.
    pub is_adaptive: bool,
    /// How far its player's wall clock is ahead of the page's.
    clock_lead_s: f64,
    layout: Layout,
    is_visible: bool,
    /// The newest layer whose spare programs the surface has been given.
    queued_layer: u32,
    /// The last attempt failed, and another would too until something changes.
    has_failed: bool,
    /// A glide has moved on since the last frame. That is no change of the host's, so the frame is not reported.
    has_glided: bool,
    drawn_px: UVec2,
    is_coarse: bool,
    /// The time of the last frame, if nothing in it was moving.
    still_s: Option<f64>,
    /// Whether the clock ran on the last frame. Time from before it started does not count.
    is_running: bool,
}

impl Widget {
    pub fn new(id: u32, surface: u32, player: Player) -> Self {
        Self { id, surface, player, ..Self::default() }
    }

    /// Its player, with glides as they are at this moment.
    pub fn player_now(&mut self) -> &mut Player {
        let was_stale = std::mem::take(&mut self.player.is_stale);
        self.player.set_clock(now_ms() / 1000.0 + self.clock_lead_s);
        self.has_glided |= std::mem::replace(&mut self.player.is_stale, was_stale);
        &mut self.player
    }

    /// Carries on from the clock of a player that is new or was advanced by hand, so that its glides do not jump.
    pub fn adopt_player_clock(&mut self) {
        self.clock_lead_s = self.player.clock_s - now_ms() / 1000.0;
    }

    /// Its surface has a new context.
    pub fn start_afresh(&mut self) {
        self.player.is_stale = true;
        self.queued_layer = 0;
    }

    #[cfg(feature = "bind-engine")]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.player.is_stale |= std::mem::replace(&mut self.layout, layout) != layout;
    }

    #[cfg(feature = "bind-engine")]
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// A widget out of sight is not drawn, and its time stands still.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.is_running &= is_visible;
        self.is_visible = is_visible;
    }

    /// A still frame costs nothing to keep, so it is always at full quality. Feedback would blur at each change of size,
    /// and so would the edges of a clip.
    pub fn adapts(&self) -> bool {
        let scene = &self.player.scene;
        let keeps_pixels = scene.feedback_layers() > 0 || scene.is_clipped();
        self.is_adaptive && self.player.is_moving() && !scene.is_still() && !keeps_pixels
    }

    pub fn wants_drawing(&self) -> bool {
        let goes_on = self.is_coarse || self.has_glided || self.player.is_animating();
        self.is_visible && (self.player.is_stale || !self.has_failed && goes_on)
    }

    pub fn pixel_ratio(&self) -> f32 {
        drawn_ratio(self.layout.pixel_ratio, self.player.scene.is_clipped())
    }

    /// The room it takes on a shared surface.
    pub fn claim_px(&self) -> UVec2 {
        if self.is_visible { self.drawn_px } else { UVec2::ZERO }
    }

    pub fn draw(&mut self, surface: &mut Surface, elapsed_s: f64, quality: Quality) -> Result<(), Halt> {
        if self.player.follows_wall_clock() {
            self.player_now();
        }
        self.player.is_stale |= std::mem::take(&mut self.has_glided);
        let elapsed_s = if self.is_running { elapsed_s * self.player.speed() } else { 0.0 };
        let outcome = self.try_to_draw(surface, elapsed_s, quality).map_err(wait_for_context);
        self.is_running = outcome.is_ok() && self.player.is_moving();
        self.has_failed = matches!(outcome, Err(Halt::Failed(_)));
        self.player.is_stale &= outcome == Err(Halt::Pending);
        outcome
    }

    fn try_to_draw(&mut self, surface: &mut Surface, elapsed_s: f64, quality: Quality) -> Result<(), Halt> {
        let renderer = surface.renderer()?;
        let view = self.view(quality, renderer.max_side());
        let player = &mut self.player;
        let may_rest = !player.is_stale && !player.scene.is_running();
        player.catch_up(renderer, elapsed_s, view, false)?;
        let still_s = player.scene.is_still().then(|| player.time());
        let is_held = still_s.and(self.still_s).is_some_and(|then_s| player.scene.is_as_at(then_s))
            && self.drawn_px == view.size_px;
        if may_rest && (is_held || player.scene.is_between_ticks()) {
            return Ok(());
        }
        player.list_passes(renderer, false)?;
        surface.make_room(view.size_px, self.output.is_some());
        player.draw(surface.renderer()?, None);
        if let Some(output) = &self.output {
            surface.copy_to(output, view.size_px);
        }
        let renderer = surface.renderer()?;
        let queued_layer = self.queued_layer;
        for layer in player.scene.layers.iter().filter(|layer| layer.id > queued_layer) {
            spare_programs(layer).for_each(|program| renderer.queue(&program));
            self.queued_layer = self.queued_layer.max(layer.id);
        }
        self.drawn_px = view.size_px;
        self.is_coarse = quality != Quality::FULL;
        self.still_s = still_s;
        Ok(())
    }

    fn view(&self, quality: Quality, max_side_px: u32) -> View {
        let Layout { size, bleed, .. } = self.layout;
        let outer = size + 2.0 * bleed;
        let proportions = drawing_size(outer, self.pixel_ratio(), max_side_px).as_vec2();
        View {
            size_px: whole_pixels(proportions * quality.resolution),
            proportions,
            bleed: bleed / outer.min_element().max(1.0),
            detail: quality.detail,
            max_side_px,
        }
    }
}

/// A browser usually gives a lost context back, so on a page that is no failure.
pub fn wait_for_context(halt: Halt) -> Halt {
    match halt {
        Halt::Failed(error) if error.code() == ErrorCode::ContextLost => Halt::Pending,
        other => other,
    }
}
