//! A scene on a page: its box, its pace, and the steps from settings to pixels.

use super::{Outcome, picture::Picture, surface::Surface};
use crate::{
    effects::Definition,
    gpu::{Job, Readiness},
    model::{
        pass::Passes,
        viewport::{drawing_size, whole_pixels},
    },
    stage::{
        quality::Quality,
        scene::{Scene, Settings, View},
    },
};
use glam::{UVec2, Vec2};
use web_sys::CanvasRenderingContext2d;

pub struct Widget {
    pub id: u32,
    pub surface: u32,
    pub scene: Scene,
    pub picture: Option<Picture>,
    pub output: Option<CanvasRenderingContext2d>,
    pub speed: f64,
    pub adaptive: bool,
    /// Something has changed since the last frame.
    pub stale: bool,
    css_px: Vec2,
    pixel_ratio: f32,
    visible: bool,
    /// The last attempt failed, and another would too until something changes.
    failed: bool,
    /// The size and quality of the last frame.
    drawn: (UVec2, Quality),
    /// Whether the clock ran on the last frame. Time from before it started does not count.
    running: bool,
}

impl Widget {
    pub fn new(id: u32, surface: u32, scene: Scene) -> Self {
        Self {
            id,
            surface,
            scene,
            picture: None,
            output: None,
            speed: 0.0,
            adaptive: false,
            stale: true,
            css_px: Vec2::ZERO,
            pixel_ratio: 1.0,
            visible: false,
            failed: false,
            drawn: (UVec2::ZERO, Quality::FULL),
            running: false,
        }
    }

    pub fn configure(&mut self, definition: &'static Definition, settings: Settings) {
        self.scene.configure(definition, settings);
        self.stale = true;
    }

    pub fn resize(&mut self, css_px: Vec2, pixel_ratio: f32) {
        self.stale |= (css_px, pixel_ratio) != (self.css_px, self.pixel_ratio);
        (self.css_px, self.pixel_ratio) = (css_px, pixel_ratio);
    }

    pub fn show(&mut self, visible: bool) {
        self.running &= visible;
        self.visible = visible;
    }

    fn is_moving(&self) -> bool {
        self.speed > 0.0 && (!self.scene.is_settled() || self.picture.as_ref().is_some_and(Picture::is_polled))
    }

    /// A still frame costs nothing to keep, so it is always at full quality.
    pub fn adapts(&self) -> bool {
        self.adaptive && self.is_moving()
    }

    pub fn wants_frame(&self) -> bool {
        self.visible && (self.stale || !self.failed && (self.is_moving() || self.drawn.1 != Quality::FULL))
    }

    pub fn full_size_px(&self, max_side_px: u32) -> UVec2 {
        drawing_size(self.css_px, self.pixel_ratio, max_side_px)
    }

    /// The room it takes on a shared surface.
    pub fn claim_px(&self) -> UVec2 {
        if self.visible { self.drawn.0 } else { UVec2::ZERO }
    }

    /// Starts compiling. Gives the GPU's longest side once the widget can be drawn.
    pub fn prepare(&self, surface: &mut Surface) -> Result<u32, Outcome> {
        let gpu = surface.gpu().ok_or(Outcome::Pending)?;
        match gpu.prepare(self.scene.definition.programs, self.scene.definition.slots) {
            Readiness::Ready => Ok(gpu.max_side_px),
            Readiness::Pending => Err(Outcome::Pending),
            Readiness::Failed(log) => Err(Outcome::ShaderFailed(log)),
        }
    }

    pub fn draw(&mut self, surface: &mut Surface, elapsed_s: f64, quality: Quality, passes: &mut Passes) -> Outcome {
        let elapsed_s = if self.running { elapsed_s * self.speed } else { 0.0 };
        let outcome = self.try_draw(surface, elapsed_s, quality, passes).err().unwrap_or(Outcome::Drawn);
        self.running = outcome == Outcome::Drawn && self.is_moving();
        self.failed = !matches!(outcome, Outcome::Drawn | Outcome::Pending);
        self.stale &= outcome == Outcome::Pending;
        outcome
    }

    fn try_draw(
        &mut self,
        surface: &mut Surface,
        elapsed_s: f64,
        quality: Quality,
        passes: &mut Passes,
    ) -> Result<(), Outcome> {
        let max_side_px = self.prepare(surface)?;
        let full_px = self.full_size_px(max_side_px);
        let size_px = whole_pixels(full_px.as_vec2() * quality.resolution);
        let view = View { size_px, proportions: full_px.as_vec2(), detail: quality.detail, max_side_px };
        self.stage(surface, elapsed_s, view, passes)?;
        surface.make_room(size_px, self.output.is_some());
        surface.gpu().ok_or(Outcome::Pending)?.draw(&self.job(view, passes));
        if let Some(output) = &self.output {
            surface.copy_to(output, size_px);
        }
        self.drawn = (size_px, quality);
        Ok(())
    }

    pub fn capture(
        &mut self,
        surface: &mut Surface,
        size_px: UVec2,
        bytes: &js_sys::Uint8Array,
        passes: &mut Passes,
    ) -> Outcome {
        let mut attempt = || {
            let max_side_px = self.prepare(surface)?;
            if size_px.max_element() > max_side_px {
                return Err(Outcome::TooLarge(max_side_px));
            }
            let view = View { size_px, proportions: size_px.as_vec2(), detail: 1.0, max_side_px };
            self.stage(surface, 0.0, view, passes)?;
            let gpu = surface.gpu().ok_or(Outcome::Pending)?;
            let read = gpu.capture(&self.job(view, passes), bytes);
            gpu.release(self.id);
            // A context that was lost meanwhile gave no pixels.
            read.ok().and(surface.gpu()).map(|_| ()).ok_or(Outcome::Pending)
        };
        attempt().err().unwrap_or(Outcome::Drawn)
    }

    /// Brings the scene and its picture up to date, and lists the frame's passes.
    fn stage(&mut self, surface: &mut Surface, elapsed_s: f64, view: View, passes: &mut Passes) -> Result<(), Outcome> {
        if !self.scene.advance(elapsed_s, view) {
            return Err(Outcome::Pending);
        }
        if let (Some(picture), Some(placement)) = (&mut self.picture, self.scene.placement(view)) {
            let gpu = surface.gpu().ok_or(Outcome::Pending)?;
            let mipmaps = self.scene.picture_use().mipmaps;
            picture.upload(gpu, self.id, placement, mipmaps).map_err(|_| Outcome::PictureUnreadable)?;
        }
        self.scene.draw(view, passes);
        Ok(())
    }

    fn job<'a>(&'a self, view: View, passes: &'a Passes) -> Job<'a> {
        let Settings { values, seed, .. } = &self.scene.settings;
        Job {
            owner: self.id,
            passes,
            size_px: view.size_px,
            shape: view.shape(),
            seed: *seed,
            values,
            table: self.scene.table(),
        }
    }
}
