//! A scene on a page: its box, its pace, and the steps from settings to pixels.

use super::{Outcome, picture::Picture, surface::Surface};
use crate::{
    effects::pairing,
    gpu::{Job, Readiness},
    model::{
        pass::Passes,
        viewport::{Fit, View, drawing_size, whole_pixels},
    },
    stage::{
        compose::{BLEND, compose},
        quality::Quality,
        scene::{PICTURES, Scene},
    },
};
use glam::{UVec2, Vec2, Vec4};
use js_sys::Uint8Array;
use web_sys::CanvasRenderingContext2d;

/// In CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    pub size: Vec2,
    /// How far the drawing reaches past the box.
    pub bleed: f32,
    pub pixel_ratio: f32,
}

enum Destination<'a> {
    Canvas,
    Bytes(&'a Uint8Array),
    Nowhere,
}

#[derive(Default)]
pub struct Widget {
    pub id: u32,
    pub surface: u32,
    pub scene: Scene,
    pub pictures: [Option<Picture>; PICTURES],
    pub output: Option<CanvasRenderingContext2d>,
    pub layout: Layout,

    /// Something has changed since the last frame.
    pub stale: bool,
    /// The shape and fit that a morph's flights were worked out for, and those flights.
    pub flights: Option<((Vec2, Fit), Vec<Vec4>)>,
    visible: bool,
    speed: f64,
    adaptive: bool,
    /// The last attempt failed, and another would too until something changes.
    failed: bool,
    drawn_px: UVec2,
    is_coarse: bool,
    /// Whether the clock ran on the last frame. Time from before it started does not count.
    running: bool,
}

impl Widget {
    pub fn set_pace(&mut self, visible: bool, speed: f64, adaptive: bool) {
        self.running &= visible;
        (self.visible, self.speed, self.adaptive) = (visible, speed, adaptive);
    }

    fn is_moving(&self) -> bool {
        self.speed > 0.0 && !self.scene.is_settled()
    }

    /// A still frame costs nothing to keep, so it is always at full quality.
    pub fn adapts(&self) -> bool {
        self.adaptive && self.is_moving() && !self.scene.has_feedback()
    }

    pub fn wants_frame(&self) -> bool {
        self.visible && (self.stale || !self.failed && (self.is_moving() || self.is_coarse))
    }

    /// The room it takes on a shared surface.
    pub fn claim_px(&self) -> UVec2 {
        if self.visible { self.drawn_px } else { UVec2::ZERO }
    }

    /// Starts compiling. Gives the GPU's longest side once the widget can be drawn.
    pub(super) fn prepare(&self, surface: &mut Surface) -> Result<u32, Outcome> {
        let gpu = surface.gpu().ok_or(Outcome::Pending)?;
        let mut readiness = gpu.prepare(&[&BLEND]);
        for layer in &self.scene.layers {
            match gpu.prepare(layer.definition.programs) {
                Readiness::Ready => {}
                other => readiness = other,
            }
            if let Some(own) =
                layer.effect.own_program().filter(|_| cfg!(feature = "import") && readiness == Readiness::Ready)
            {
                readiness = gpu.prepare_own_program(own.id, own.vertex, own.fragment);
            }
        }
        match readiness {
            Readiness::Ready => Ok(gpu.max_side_px),
            Readiness::Pending => Err(Outcome::Pending),
            Readiness::Failed(log) => Err(Outcome::ShaderFailed(log)),
        }
    }

    pub(super) fn draw(
        &mut self,
        surface: &mut Surface,
        elapsed_s: f64,
        quality: Quality,
        passes: &mut Passes,
    ) -> Outcome {
        let elapsed_s = if self.running { elapsed_s * self.speed } else { 0.0 };
        let mut attempt = || {
            let max_side_px = self.prepare(surface)?;
            let Layout { size, bleed, pixel_ratio } = self.layout;
            let outer = size + 2.0 * bleed;
            let proportions = drawing_size(outer, pixel_ratio, max_side_px).as_vec2();
            let size_px = whole_pixels(proportions * quality.resolution);
            let bleed = bleed / outer.min_element().max(1.0);
            self.stage(
                surface,
                elapsed_s,
                View { size_px, proportions, bleed, detail: quality.detail, max_side_px },
                passes,
            )?;
            surface.make_room(size_px, self.output.is_some());
            self.submit(surface, passes, Destination::Canvas)?;
            if let Some(output) = &self.output {
                surface.copy_to(output, size_px);
            }
            (self.drawn_px, self.is_coarse) = (size_px, quality != Quality::FULL);
            Ok(())
        };
        let outcome = attempt().err().unwrap_or(Outcome::Drawn);
        self.running = matches!(outcome, Outcome::Drawn) && self.is_moving();
        self.failed = !matches!(outcome, Outcome::Drawn | Outcome::Pending);
        self.stale &= matches!(outcome, Outcome::Pending);
        outcome
    }

    pub(super) fn capture(
        &mut self,
        surface: &mut Surface,
        size_px: UVec2,
        bytes: &Uint8Array,
        passes: &mut Passes,
    ) -> Outcome {
        let shown = self.scene.view;
        let mut attempt = || {
            let max_side_px = self.prepare(surface)?;
            if size_px.max_element() > max_side_px {
                return Err(Outcome::TooLarge(max_side_px));
            }
            self.stage(surface, 0.0, View::exact(size_px, max_side_px), passes)?;
            self.submit(surface, passes, Destination::Bytes(bytes))
        };
        let outcome = attempt().err().unwrap_or(Outcome::Drawn);
        self.scene.view = shown;
        outcome
    }

    /// Brings the scene and its pictures up to date, and lists the frame's passes.
    fn stage(&mut self, surface: &mut Surface, elapsed_s: f64, view: View, passes: &mut Passes) -> Result<(), Outcome> {
        let gpu = surface.gpu().ok_or(Outcome::Pending)?;
        let has_feedback = self.scene.has_feedback();
        if has_feedback && !gpu.has_textures(self.id) {
            self.scene.layers.iter_mut().for_each(|layer| layer.effect.forget_textures());
        }
        let has_caught_up = self.scene.advance(elapsed_s, view);
        if !has_caught_up && !has_feedback {
            return Err(Outcome::Pending);
        }
        let mipmaps = self.scene.picture_use().mipmaps;
        for (slot, picture) in self.pictures.iter_mut().enumerate() {
            if let (Some(picture), Some(placement)) = (picture, self.scene.placement(slot)) {
                picture.upload(gpu, self.id, slot as u8, placement, mipmaps).ok_or(Outcome::PictureUnreadable)?;
            }
        }
        self.plan_morph().ok_or(Outcome::PictureUnreadable)?;
        compose(&self.scene, passes);
        if has_caught_up {
            return Ok(());
        }
        self.submit(surface, passes, Destination::Nowhere).and(Err(Outcome::Pending))
    }

    fn plan_morph(&mut self) -> Option<()> {
        let [from, Some(to), ..] = &self.pictures else { return Some(()) };
        if self.scene.layers.iter().all(|layer| !layer.definition.has_progress || layer.effect.own_program().is_some())
        {
            return Some(());
        }
        // Rounded, so that a resize seldom needs a new plan.
        let size = self.scene.view.box_px().size;
        let key = ((size / size.min_element() * 16.0 + 0.5).floor(), self.scene.fit);
        if self.flights.as_ref().is_none_or(|(planned, _)| *planned != key) {
            let thumbnail = |picture: &Picture| picture.thumbnail(pairing::SIDE as f32, key.0, key.1);
            self.flights = Some((key, pairing::pair(&thumbnail(from.as_ref().unwrap_or(to))?, &thumbnail(to)?)));
        }
        let flights = &self.flights.as_ref()?.1;
        self.scene.layers.iter_mut().for_each(|layer| layer.effect.set_flights(flights));
        Some(())
    }

    fn submit(&self, surface: &mut Surface, passes: &Passes, destination: Destination) -> Result<(), Outcome> {
        let Scene { view, seed, layers, .. } = &self.scene;
        let layer = &|index: u8| {
            let layer = &layers[usize::from(index)];
            [&layer.values[..], layer.effect.table()]
        };
        let job = Job { owner: self.id, passes, size_px: view.size_px, shape: view.shape(), seed: *seed, layer };
        let gpu = surface.gpu().ok_or(Outcome::Pending)?;
        match destination {
            Destination::Canvas => gpu.draw(&job),
            Destination::Nowhere => gpu.rehearse(&job),
            Destination::Bytes(bytes) => gpu.capture(&job, bytes).or(Err(Outcome::Pending))?,
        }
        // A context that was lost meanwhile gave no pixels.
        surface.gpu().map(|_| ()).ok_or(Outcome::Pending)
    }
}
