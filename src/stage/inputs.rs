//! What all the layers of a scene are given.

use super::trigger::Trigger;
use crate::{
    effects::{Beneath, Frame, Imports, Step, Thumbnails},
    model::{
        cloud::Cloud,
        pass::Texture,
        pointer::Pointer,
        settings::{FITTED_PICTURES, IMPORTED_PICTURES},
        viewport::{Fit, Framing, Placement, View, whole_pixels},
    },
};
use glam::{Vec2, Vec4};

pub const PICTURES: usize = FITTED_PICTURES + IMPORTED_PICTURES;

#[derive(Clone, Default)]
pub struct Inputs {
    pub seed: u32,
    pub framing: Framing,
    /// Each picture's natural size, if there is one.
    pub pictures: [Option<Vec2>; PICTURES],
    pub cloud: Option<Cloud>,
    pub thumbnails: Option<Thumbnails>,
    pub pointer: Pointer,
    pub view: View,
    pub(super) trigger: Trigger,
    /// Where a click started the run.
    pub(super) origin: Option<Vec2>,
}

/// What differs from layer to layer, apart from the values.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub time_s: f64,
    pub is_seeking: bool,
    pub step: Step,
    pub held: Option<f32>,
    pub drive: Option<f32>,
    pub first_import: u8,
    pub has_model: bool,
    pub framing: Framing,
}

impl Inputs {
    /// Imported pictures keep their own size.
    pub(super) fn placement(&self, slot: usize, framing: Framing) -> Option<Placement> {
        let (natural, max_side_px) = (self.pictures[slot]?, self.view.max_side_px);
        if slot < FITTED_PICTURES {
            return Some(Placement::new(natural, self.view, framing));
        }
        let size_px = whole_pixels(natural.min(Vec2::splat(max_side_px as f32)));
        Some(Placement::new(natural, View::exact(size_px, max_side_px), Fit::Fill.into()))
    }

    /// A layer's frame, with the source beneath it.
    pub(super) fn frame<'a>(&'a self, values: &'a [Vec4], cue: Cue) -> Frame<'a> {
        let natural_sizes = self.pictures.get(usize::from(cue.first_import)..).unwrap_or_default();
        Frame {
            values,
            time_s: cue.time_s,
            is_seeking: cue.is_seeking,
            step: cue.step,
            seed: self.seed,
            size_px: self.view.size_px.as_vec2(),
            shape: self.view.shape(),
            box_px: self.view.box_px(),
            detail: self.view.detail,
            picture: self
                .placement(0, cue.framing)
                .map(|placement| Beneath { texture: Texture::Picture(0), placement }),
            to: self.placement(1, cue.framing),
            mask: self.placement(2, cue.framing),
            imports: Imports { first_slot: cue.first_import, natural_sizes },
            cloud: self.cloud.filter(|_| cue.has_model),
            thumbnails: self.thumbnails.as_ref(),
            pointer: self.pointer,
            held: cue.held,
            drive: cue.drive,
            origin: self.origin,
        }
    }
}
