//! A scene on a page: its box, its pace, and the steps from settings to pixels.

use super::{
    outcome::Outcome,
    sources::Sources,
    surface::{Output, Surface},
};
use crate::{
    input::viewport::{View, drawing_size, whole_pixels},
    params::settings::Event,
    passes::{LayerId, Passes, Table},
    render::{Job, Renderer, Tables},
    scene::{
        Scene,
        compose::{compose, programs},
        quality::Quality,
    },
};
use glam::{UVec2, Vec2};
use js_sys::Uint8Array;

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
    pub scene: Scene,
    pub sources: Sources,
    pub output: Option<Output>,
    pub layout: Layout,

    /// Something has changed since the last frame.
    pub stale: bool,
    /// The surface has been given every program that the scene could come to need.
    pub has_queued: bool,
    visible: bool,
    speed: f64,
    adaptive: bool,
    /// The last attempt failed, and another would too until something changes.
    failed: bool,
    drawn_px: UVec2,
    is_coarse: bool,
    /// The time of the last frame, if nothing in it was moving.
    still_s: Option<f64>,
    /// Whether the clock ran on the last frame. Time from before it started does not count.
    running: bool,
}

impl Widget {
    pub fn new(id: u32, surface: u32) -> Self {
        Self { id, surface, ..Self::default() }
    }

    /// Out of sight, with this one's scene as it now is.
    pub fn copy(&self, id: u32) -> Self {
        let mut copy = Self::new(id, self.surface);
        (copy.scene, copy.sources) = (self.scene.clone(), self.sources.clone());
        copy
    }

    pub fn set_pace(&mut self, visible: bool, speed: f64, adaptive: bool) {
        self.running &= visible;
        (self.visible, self.speed, self.adaptive) = (visible, speed, adaptive);
    }

    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// The scene has been given another setting.
    pub fn note_change(&mut self) {
        if self.speed == 0.0 {
            self.scene.replay_if_easy();
        }
        self.scene.note_change();
        self.stale = true;
    }

    fn is_moving(&self) -> bool {
        self.speed > 0.0 && !self.scene.is_settled()
    }

    /// A still frame costs nothing to keep, so it is always at full quality. Feedback would blur at each change of size.
    pub fn adapts(&self) -> bool {
        self.adaptive && self.is_moving() && !self.scene.is_still() && self.scene.feedback_layers() == 0
    }

    pub fn wants_frame(&self) -> bool {
        self.visible && (self.stale || !self.failed && (self.is_moving() || self.is_coarse))
    }

    /// The room it takes on a shared surface.
    pub fn claim_px(&self) -> UVec2 {
        if self.visible { self.drawn_px } else { UVec2::ZERO }
    }

    pub fn draw(&mut self, surface: &mut Surface, elapsed_s: f64, quality: Quality, passes: &mut Passes) -> Outcome {
        let elapsed_s = if self.running { elapsed_s * self.speed } else { 0.0 };
        let outcome = Outcome::of(self.try_to_draw(surface, elapsed_s, quality, passes));
        self.running = outcome.0 == Event::Drawn && self.is_moving();
        self.failed = !matches!(outcome.0, Event::Drawn | Event::Pending);
        self.stale &= outcome.0 == Event::Pending;
        outcome
    }

    /// Draws off screen. Reading the pixels blocks anyway, so it also waits for its programs.
    pub fn capture(
        &mut self,
        surface: &mut Surface,
        size_px: UVec2,
        bytes: &Uint8Array,
        passes: &mut Passes,
    ) -> Outcome {
        let mut attempt = || {
            let renderer = surface.renderer().ok_or(Event::Pending)?;
            if size_px.max_element() > renderer.max_side_px {
                return Err(Outcome(Event::TooLarge, renderer.max_side_px.into()));
            }
            self.stage(renderer, 0.0, View::exact(size_px, renderer.max_side_px), passes)?;
            list_passes(&self.scene, renderer, passes, true)?;
            renderer.capture(&job(self.id, &self.scene), passes, bytes).ok_or(Event::Pending)?;
            self.scene.finish_tick();
            // A context that was lost meanwhile gave no pixels.
            surface.renderer().map(drop).ok_or(Event::Pending.into())
        };
        Outcome::of(attempt())
    }

    fn try_to_draw(
        &mut self,
        surface: &mut Surface,
        elapsed_s: f64,
        quality: Quality,
        passes: &mut Passes,
    ) -> Result<(), Outcome> {
        let renderer = surface.renderer().ok_or(Event::Pending)?;
        let Layout { size, bleed, pixel_ratio } = self.layout;
        let (outer, max_side_px) = (size + 2.0 * bleed, renderer.max_side_px);
        let proportions = drawing_size(outer, pixel_ratio, max_side_px).as_vec2();
        let size_px = whole_pixels(proportions * quality.resolution);
        let bleed = bleed / outer.min_element().max(1.0);
        let may_rest = !self.stale && !self.scene.is_running();
        self.stage(
            renderer,
            elapsed_s,
            View { size_px, proportions, bleed, detail: quality.detail, max_side_px },
            passes,
        )?;
        let still_s = self.scene.is_still().then(|| self.scene.time_s());
        let is_held =
            still_s.and(self.still_s).is_some_and(|then_s| self.scene.is_as_at(then_s)) && self.drawn_px == size_px;
        if may_rest && (is_held || self.scene.is_between_ticks()) {
            return Ok(());
        }
        list_passes(&self.scene, renderer, passes, false)?;
        surface.make_room(size_px, self.output.is_some());
        surface.renderer().ok_or(Event::Pending)?.draw(&job(self.id, &self.scene), passes);
        self.scene.finish_tick();
        if let Some(output) = &self.output {
            surface.copy_to(output, size_px);
        }
        let renderer = surface.renderer().ok_or(Event::Pending)?;
        if !std::mem::replace(&mut self.has_queued, true) {
            self.scene.layers.iter().for_each(|layer| renderer.queue(&programs(layer), &layer.code));
        }
        (self.drawn_px, self.is_coarse, self.still_s) = (size_px, quality != Quality::FULL, still_s);
        Ok(())
    }

    /// Brings the scene, its textures and its feedback up to the frame.
    fn stage(
        &mut self,
        renderer: &mut Renderer,
        elapsed_s: f64,
        view: View,
        passes: &mut Passes,
    ) -> Result<(), Outcome> {
        let Self { id, scene, sources, .. } = self;
        if scene.feedback_layers() > 0 && !renderer.has_persistent(*id) {
            scene.forget_history();
        }
        if !scene.advance(elapsed_s, view) {
            return Err(Event::Pending.into());
        }
        sources.upload(renderer, *id, scene).ok_or(Event::PictureUnreadable)?;
        let has_caught_up = scene.simulate(|scene| {
            list_passes(scene, renderer, passes, false).map(|()| renderer.simulate(&job(*id, scene), passes))
        })?;
        if has_caught_up { Ok(()) } else { Err(Event::Pending.into()) }
    }
}

/// Fails until the programs that the passes draw with are ready.
fn list_passes(scene: &Scene, renderer: &mut Renderer, passes: &mut Passes, waits: bool) -> Result<(), Outcome> {
    compose(scene, passes);
    if passes.programs().all(|id| renderer.is_ready(id)) {
        return Ok(());
    }
    // Every layer's are started, so that they compile side by side.
    let mut result = Ok(());
    for layer in &scene.layers {
        result =
            result.and(Outcome::unless_ready(renderer.prepare(&programs(layer), Some(passes), &layer.code, waits)));
    }
    result
}

fn job(owner: u32, scene: &Scene) -> Job<'_> {
    let view = scene.inputs.view;
    Job { owner, size_px: view.size_px, shape: view.shape(), seed: scene.inputs.seed, tables: scene }
}

impl Tables for Scene {
    fn table(&self, id: LayerId) -> Table<'_> {
        let Some(layer) = self.layers.iter().find(|layer| layer.id == id) else { return Table::default() };
        match self.pairings.iter().find(|pairing| layer.needs().flights && Some(pairing.slots) == self.pair()) {
            Some(pairing) => Table { texels: &pairing.flights, revision: pairing.revision },
            None => layer.effect.table(),
        }
    }
}
