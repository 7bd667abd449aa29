//! What all the layers of a scene are given.

use super::{clip::ClipShape, trigger::Trigger};
use crate::{
    animation::clock::Clocks,
    effects::{Frame, InputImage, Shot, Tick},
    input::{
        cloud::Cloud,
        outline::Outline,
        pointer::Pointer,
        sources::{SourceInfo, SourceInfos},
        viewport::{Framing, Placement, View, whole_pixels},
    },
    params::settings::Fit,
    passes::{LayerId, Slot, Texture},
};
use glam::{Vec2, Vec4};

#[derive(Clone, Default)]
pub struct Inputs {
    pub seed: u32,
    pub framing: Framing,
    pub sources: SourceInfos,
    pub pointer: Pointer,
    pub view: View,
    pub outline: Option<Outline>,
    /// Those of `burst()`, oldest first.
    pub shots: Vec<Shot>,
    pub(super) trigger: Trigger,
    /// How many there have been, if they are the trigger.
    pub(super) clicks: Option<u32>,
    /// Where a click started the run.
    pub(super) origin: Option<Vec2>,
}

/// What differs from layer to layer, apart from the values.
#[derive(Clone, Copy)]
pub(super) struct LayerContext {
    pub time_s: f64,
    pub is_seeking: bool,
    pub tick: Tick,
    pub clocks: Clocks,
    pub held: Option<f32>,
    pub drive: Option<f32>,
    pub layer: LayerId,
    /// The slots of its source and of what that becomes.
    pub from: Slot,
    pub to: Option<Slot>,
    pub clip: Option<ClipShape>,
    pub may_morph: bool,
    pub has_model: bool,
    pub framing: Framing,
}

impl Inputs {
    /// Imported pictures keep their own size.
    pub(super) fn picture(&self, slot: Slot, framing: Framing) -> Option<InputImage> {
        let natural = self.sources.picture_size(slot)?;
        let max_side_px = self.view.max_side_px;
        let placement = if let Slot::Import(..) = slot {
            let own = View::exact(whole_pixels(natural.min(Vec2::splat(max_side_px as f32))), max_side_px);
            Placement::new(natural, own, Fit::Fill.into())
        } else {
            Placement::new(natural, self.view, framing)
        };
        Some(InputImage { texture: Texture::Source(slot), placement })
    }

    pub(super) fn cloud(&self, slot: Slot) -> Option<(Cloud, Texture)> {
        let SourceInfo::Model(cloud) = self.sources.get(slot)? else { return None };
        Some((cloud, Texture::Source(slot)))
    }

    /// With none given, it is the edge of the picture in this slot, or else a card.
    pub(super) fn outline(&self, slot: Slot) -> &Outline {
        let usual = if self.sources.picture_size(slot).is_some() { &Outline::EDGE } else { &Outline::CARD };
        self.outline.as_ref().unwrap_or(usual)
    }

    /// A layer's frame across the whole widget, with the source beneath it.
    pub(super) fn frame<'a>(&'a self, values: &'a [Vec4], context: &LayerContext) -> Frame<'a> {
        let clip_slot = |shape| if shape == ClipShape::Picture { Slot::Clip(context.layer) } else { context.from };
        Frame {
            values,
            time_s: context.time_s,
            is_seeking: context.is_seeking,
            tick: context.tick,
            clocks: context.clocks,
            lap_s: 0.0,
            seed: self.seed,
            size_px: self.view.size_px.as_vec2(),
            origin_px: Vec2::ZERO,
            shape: self.view.shape(),
            box_px: self.view.box_px(),
            outline: self.outline(context.from),
            detail: self.view.detail,
            picture: self.picture(context.from, context.framing),
            to: context.to.and_then(|slot| self.picture(slot, context.framing)),
            mask: self.picture(Slot::Mask, context.framing),
            clip: context.clip.and_then(|shape| self.picture(clip_slot(shape), context.framing)),
            has_words: matches!(self.sources.get(context.from), Some(SourceInfo::Words(_))),
            may_morph: context.may_morph,
            sources: &self.sources,
            layer: context.layer,
            cloud: self.cloud(context.from).filter(|_| context.has_model),
            to_cloud: context.to.and_then(|slot| self.cloud(slot)),
            pointer: self.pointer,
            held: context.held,
            drive: context.drive,
            gate: self.trigger.gate(),
            clicks: self.clicks,
            origin: self.origin,
            shots: &self.shots,
        }
    }
}
