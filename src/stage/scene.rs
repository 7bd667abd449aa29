//! One widget's layers, inputs and clock, as plain data. The GPU holds only a cache of it.

use super::{layer::Layer, trigger::Trigger};
use crate::{
    effects::{Beneath, Frame, PictureUse},
    model::{
        pass::Input,
        pointer::Pointer,
        viewport::{Fit, Placement, View},
    },
};
use glam::Vec2;

/// The source, the picture to morph to and a mask, which are fitted to the widget.
const FITTED: usize = 3;
/// After those come the pictures that shaders import.
pub const PICTURES: usize = FITTED + if cfg!(feature = "import") { 24 } else { 0 };

#[derive(Default)]
pub struct Scene {
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub seed: u32,
    pub fit: Fit,
    /// Each picture's natural size, if there is one.
    pub pictures: [Option<Vec2>; PICTURES],
    pub pointer: Pointer,
    trigger: Trigger,
    /// Where a click started the run.
    origin: Option<Vec2>,
    pub view: View,
    time_s: f64,
    seeking: bool,
}

impl Scene {
    /// Makes `layer` the one at `index`. If the stack has its key with the same effect, that one's state carries on.
    pub fn set_layer(&mut self, index: usize, mut layer: Layer) {
        let is_same = |old: &Layer| old.key == layer.key && std::ptr::eq(old.definition, layer.definition);
        let index = index.min(self.layers.len());
        if let Some(offset) = self.layers[index..].iter().position(is_same) {
            let old = self.layers.remove(index + offset);
            (layer.effect, layer.run) = (old.effect, old.run);
        } else {
            layer.effect.rewind();
            self.seeking = true;
        }
        self.layers.insert(index, layer);
    }

    /// Returns whether that is a change. A run that is under way keeps its origin, or its particles would jump.
    pub fn set_trigger(&mut self, trigger: Trigger, origin: Option<Vec2>) -> bool {
        if !matches!(trigger, Trigger::Switch(_)) || !self.is_running() && self.trigger != Trigger::Switch(true) {
            self.origin = origin;
        }
        std::mem::replace(&mut self.trigger, trigger) != trigger
    }

    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    pub fn poster_s(&self) -> f64 {
        // A whole picture matters more than a full ball pit.
        let has_progress = self.layers.iter().any(|layer| layer.definition.has_progress);
        self.layers.iter().filter(|_| !has_progress).fold(0.0, |latest, layer| layer.definition.poster_s.max(latest))
    }

    pub fn progress(&self, index: usize) -> f32 {
        self.layers.get(index).map_or(0.0, |layer| layer.effect.progress(&self.frame(index, &layer.values)))
    }

    /// A layer's opacity, with its fade by the trigger.
    pub fn opacity(&self, layer: &Layer) -> f32 {
        let fade = layer.run.level(self.trigger, false).filter(|_| !layer.definition.has_progress);
        layer.opacity * fade.unwrap_or(1.0)
    }

    /// Whether a user's shader keeps state in textures.
    pub fn has_feedback(&self) -> bool {
        cfg!(feature = "import")
            && self.layers.iter().any(|layer| layer.effect.own_program().is_some_and(|own| own.has_feedback))
    }

    pub fn is_running(&self) -> bool {
        self.layers.iter().any(|layer| layer.run.is_running(self.trigger))
    }

    /// Whether later frames would all look like this one.
    pub fn is_settled(&self) -> bool {
        let is_settled = |(index, layer): (usize, &Layer)| {
            self.opacity(layer) == 0.0 || layer.effect.is_settled(&self.frame(index, &layer.values))
        };
        !self.is_running() && self.pointer.is_calm() && self.layers.iter().enumerate().all(is_settled)
    }

    /// Only the bottom layer sees the source itself.
    pub fn picture_use(&self) -> PictureUse {
        self.layers.first().map_or(PictureUse::default(), |layer| layer.effect.picture_use(&layer.values))
    }

    /// Returns false, and stays where it is, if the time is past an effect's limit.
    pub fn seek(&mut self, time_s: f64) -> bool {
        let possible = self.layers.iter().all(|layer| layer.effect.can_seek(&layer.values, time_s));
        if possible {
            self.layers.iter_mut().for_each(|layer| layer.effect.rewind());
            (self.time_s, self.seeking) = (time_s, true);
        }
        possible
    }

    /// Moves the clock on, and returns whether there is a frame to draw. There is none until a seek has caught up.
    /// A simulation that cannot keep pace slows the clock, so that it never owes more than one frame's work.
    pub fn advance(&mut self, elapsed_s: f64, view: View) -> bool {
        self.view = view;
        self.pointer.advance(elapsed_s as f32);
        self.time_s += if self.seeking { 0.0 } else { elapsed_s };
        let mut reached_s = self.time_s;
        for index in 0..self.layers.len() {
            let frame = self.frame(index, &[]);
            let Layer { values, effect, run, .. } = &mut self.layers[index];
            run.advance(self.trigger, elapsed_s as f32, effect.run_s(values));
            reached_s = reached_s.min(effect.advance(&Frame { values, ..frame }));
            self.seeking |= cfg!(feature = "import") && effect.is_catching_up();
        }
        if self.seeking {
            self.seeking = reached_s < self.time_s;
        } else {
            self.time_s = reached_s;
        }
        !self.seeking
    }

    pub fn placement(&self, slot: usize) -> Option<Placement> {
        if PICTURES > FITTED && slot >= FITTED {
            let natural = self.pictures[slot]?;
            let size_px = crate::model::viewport::whole_pixels(natural.min(Vec2::splat(self.view.max_side_px as f32)));
            return Some(Placement::new(natural, View::exact(size_px, self.view.max_side_px), Fit::Fill));
        }
        let fit = if self.picture_use().whole { Fit::Fill } else { self.fit };
        Some(Placement::new(self.pictures[slot]?, self.view, fit))
    }

    /// What a layer is given, with the source beneath it.
    pub(super) fn frame<'a>(&self, index: usize, values: &'a [glam::Vec4]) -> Frame<'a> {
        let layer = &self.layers[index];
        Frame {
            values,
            layer: index as u8,
            time_s: self.time_s,
            seed: self.seed,
            size_px: self.view.size_px.as_vec2(),
            shape: self.view.shape(),
            box_px: self.view.box_px(),
            detail: self.view.detail,
            picture: self.placement(0).map(|placement| Beneath { input: Input::Picture(0), placement }),
            to: self.placement(1),
            mask: self.placement(2),
            pointer: self.pointer,
            drive: layer.run.level(self.trigger, layer.definition.has_progress),
            origin: self.origin,
        }
    }
}
