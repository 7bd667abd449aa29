//! A player on a page: its box, whether it is seen, and when it needs a frame.

use super::{
    budget::{Budget, Hosting},
    near_view::NearView,
    surface::{Output, Surface},
};
use crate::{
    animation::pace::{Display, Pace},
    error::ErrorCode,
    input::viewport::{View, drawing_size, whole_pixels},
    player::Player,
    render::Halt,
    scene::{compose::spare_programs, quality::Quality},
};
use glam::{UVec2, Vec2};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn now_ms() -> f64;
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
    output: Option<Output>,
    pub hosting: Hosting,
    pub pace: Pace,
    budget: Budget,
    /// How far its player's wall clock is ahead of the page's.
    clock_lead_s: f64,
    layout: Layout,
    is_visible: bool,
    /// The newest layer whose spare programs the surface has been given.
    queued_layer: u32,
    /// The last attempt failed, and another would too until something changes.
    has_failed: bool,
    /// A glide or a run has moved on since the last frame. That is no change of the host's, so the frame is not reported.
    has_moved: bool,
    /// The size of the frame that its canvas holds.
    drawn_px: UVec2,
    near_view: NearView,
    is_coarse: bool,
    /// The time of the last frame, if nothing in it was moving.
    still_s: Option<f64>,
    /// A trigger's run was under way, and its end has not been told.
    was_running: bool,
}

impl Widget {
    pub fn new(id: u32, surface: u32, player: Player) -> Self {
        Self { id, surface, player, ..Self::default() }
    }

    /// Its player, with its time and its glides as they are at this moment.
    pub fn player_now(&mut self) -> &mut Player {
        self.count_skipped_time();
        self.follow_wall_clock();
        &mut self.player
    }

    /// Its time runs on through the frames that it leaves out.
    pub fn count_skipped_time(&mut self) {
        let skipped_s = self.pace.count_skipped(now_ms()) * self.player.speed();
        if skipped_s > 0.0 {
            let scene = &mut self.player.scene;
            self.was_running |= scene.is_running();
            self.has_moved |= scene.is_running() || scene.follows_pointer() || scene.holds_s() < skipped_s;
            scene.pass_time(skipped_s);
        }
    }

    fn follow_wall_clock(&mut self) {
        let was_stale = std::mem::take(&mut self.player.is_stale);
        self.player.set_clock(now_ms() / 1000.0 + self.clock_lead_s);
        self.has_moved |= std::mem::replace(&mut self.player.is_stale, was_stale);
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.player.is_stale |= std::mem::replace(&mut self.budget, budget) != budget;
    }

    /// Call after any change, and after each frame.
    pub fn plan(&mut self, display: &Display) {
        if self.wants_frames() {
            let short_side = self.layout.size.min_element();
            // Its time starts to run at a frame.
            let is_starting = self.player.is_moving() && !self.pace.is_running();
            let is_owed_frame =
                is_starting || self.has_moved || self.is_coarse && !self.adapts() || self.is_owed_whole();
            let hosting = Hosting { is_busy: self.hosting.is_busy || is_owed_frame, ..self.hosting };
            let need = self.budget.need(&self.player, hosting, short_side, self.pace.counted_since_ms());
            self.pace.plan(need, display);
        } else {
            self.pace.rest();
        }
    }

    pub fn wants_frames(&self) -> bool {
        self.hosting.wants_ticks || self.wants_drawing()
    }

    /// Whether a trigger's run has come to its end since this last said so.
    pub fn take_end(&mut self) -> bool {
        let is_running = self.player.scene.is_running();
        std::mem::replace(&mut self.was_running, is_running) && !is_running
    }

    /// Carries on from the clock of a player that is new or was advanced by hand, so that its glides do not jump.
    pub fn adopt_player_clock(&mut self) {
        self.clock_lead_s = self.player.clock_s - now_ms() / 1000.0;
    }

    /// Its surface has a new context.
    pub fn start_afresh(&mut self) {
        self.player.is_stale = true;
        self.pace.restart();
        self.queued_layer = 0;
        self.drawn_px = UVec2::ZERO;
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
        if is_visible != self.is_visible {
            self.pace.restart();
        }
        self.is_visible = is_visible;
    }

    /// A still frame costs nothing to keep, so it is always at full quality. Feedback would blur at each change of size,
    /// and so would the edges of a clip.
    pub fn adapts(&self) -> bool {
        let scene = &self.player.scene;
        let keeps_pixels = scene.feedback_layers() > 0 || scene.is_clipped();
        self.budget.is_automatic && self.player.is_moving() && !scene.is_still() && !keeps_pixels
    }

    /// A frame that stays is whole, so scrolling over it costs nothing.
    fn may_draw_part(&self) -> bool {
        self.budget.is_automatic && self.player.is_moving() && !self.player.scene.is_still()
    }

    fn is_owed_whole(&self) -> bool {
        self.near_view.part.is_some() && !self.may_draw_part()
    }

    #[cfg(feature = "bind-engine")]
    pub fn set_output(&mut self, output: Option<Output>) {
        self.output = output;
        self.drawn_px = UVec2::ZERO;
    }

    /// Has all of it drawn again, and the frame reported.
    #[cfg(feature = "bind-engine")]
    pub fn redraw(&mut self) {
        self.player.is_stale = true;
        self.near_view.is_rest_outdated = true;
    }

    /// The page has scrolled.
    #[cfg(feature = "bind-engine")]
    pub fn follow_view(&mut self) {
        let view = self.output.as_ref().and_then(Output::view);
        self.has_moved |= view.is_some_and(|view| self.near_view.is_leaving(view, self.drawn_px));
    }

    pub fn wants_drawing(&self) -> bool {
        let goes_on = self.is_coarse || self.near_view.part.is_some() || self.has_moved || self.player.is_animating();
        self.is_visible && (self.player.is_stale || !self.has_failed && goes_on)
    }

    /// The room it takes on a shared surface.
    pub fn claim_px(&self) -> UVec2 {
        if self.is_visible { self.near_view.part.map_or(self.drawn_px, |part| part.size_px) } else { UVec2::ZERO }
    }

    /// `elapsed_s` is what its pace has counted.
    pub fn draw(&mut self, surface: &mut Surface, elapsed_s: f64, quality: Quality) -> Result<(), Halt> {
        if self.player.follows_wall_clock() {
            self.follow_wall_clock();
        }
        self.was_running |= self.player.scene.is_running();
        self.player.is_stale |= std::mem::take(&mut self.has_moved);
        let outcome = self.try_to_draw(surface, elapsed_s * self.player.speed(), quality).map_err(wait_for_context);
        self.pace.set_running(outcome.is_ok() && self.player.is_moving());
        // A frame that has to wait for something is tried again at once.
        if outcome == Err(Halt::Pending) {
            self.pace.restart();
        }
        self.has_failed = matches!(outcome, Err(Halt::Failed(_)));
        self.player.is_stale &= outcome == Err(Halt::Pending);
        outcome
    }

    fn try_to_draw(&mut self, surface: &mut Surface, elapsed_s: f64, quality: Quality) -> Result<(), Halt> {
        let renderer = surface.renderer()?;
        let view = self.view(quality, renderer.max_side());
        let may_draw_part = self.may_draw_part() && self.drawn_px == view.size_px;
        let is_owed_whole = self.is_owed_whole();
        let player = &mut self.player;
        let is_changing = player.is_stale || player.scene.is_running();
        player.catch_up(renderer, elapsed_s, view, false)?;
        let still_s = player.scene.is_still().then(|| player.time());
        let is_held = still_s.and(self.still_s).is_some_and(|then_s| player.scene.is_as_at(then_s))
            && self.drawn_px == view.size_px;
        if !is_changing && !is_owed_whole && (is_held || player.scene.is_between_ticks()) {
            return Ok(());
        }
        player.list_passes(renderer, false)?;
        let page_view = self.output.as_ref().filter(|_| may_draw_part).and_then(Output::view);
        // An entrance must not leave the rest as empty as it began.
        let is_in_transit = player.scene.is_running() || player.scene.holds_s() == 0.0;
        self.near_view.is_rest_outdated |= is_in_transit;
        let part = self.near_view.choose(page_view, view.size_px, is_changing || is_in_transit);
        surface.make_room(part.map_or(view.size_px, |part| part.size_px), self.output.is_some());
        player.draw(surface.renderer()?, None, part);
        if let Some(output) = &self.output {
            surface.copy_to(output, view.size_px, part);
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
        let Layout { size, bleed, pixel_ratio } = self.layout;
        let pixel_ratio = self.budget.ratio(&self.player, pixel_ratio, size.min_element());
        let outer = size + 2.0 * bleed;
        let proportions = drawing_size(outer, pixel_ratio, max_side_px).as_vec2();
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
