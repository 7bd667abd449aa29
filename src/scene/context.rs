//! What each layer of a scene is given to draw: its moment, its pictures and its progress.

use super::{inputs::Cue, layer::Layer, state::Scene, step_track::Leg};
use crate::{
    effects::{Frame, Needs, Source, Step},
    input::viewport::{Fit, Framing, Placement},
};

impl Scene {
    pub fn leg(&self) -> Option<Leg> {
        self.steps.as_ref()?.leg(self.moment_s())
    }

    /// The slots of the pictures that a morph is between.
    pub fn pair(&self) -> Option<[usize; 2]> {
        let leg = self.leg();
        let slots = leg.map_or([usize::from(self.inputs.source(0).is_none()), 1], |leg| leg.slots);
        let is_picture = |slot| matches!(self.inputs.source(slot), Some(Source::Picture(_)));
        let moves = leg.is_none_or(|leg| leg.amount > 0.0 && self.layers.first().is_some_and(Layer::has_progress));
        (moves && is_picture(slots[1]) && (is_picture(slots[0]) || self.steps.is_none())).then_some(slots)
    }

    /// Only the bottom layer sees the picture itself, and only a layer that is alone may bleed.
    pub fn needs(&self) -> Needs {
        let of = Layer::needs;
        let bottom = self.layers.first().map(of).unwrap_or_default();
        let points = self.model_layer().map_or(0, |layer| of(layer).points);
        let bleed = if self.layers.len() == 1 { bottom.bleed } else { 0.0 };
        Needs { flights: self.layers.iter().any(|layer| of(layer).flights), bleed, points, ..bottom }
    }

    pub fn placement(&self, slot: usize) -> Option<Placement> {
        self.inputs.picture(slot, self.framing()).map(|picture| picture.placement)
    }

    pub(super) fn frame(&self, index: usize) -> Frame<'_> {
        self.inputs.frame(&self.layers[index].values, &self.cue(index))
    }

    /// The bottom layer's frame, with this source alone.
    pub(super) fn bottom_frame(&self, from: usize, progress: f32) -> Frame<'_> {
        let mut cue = self.cue(0);
        (cue.from, cue.held) = (from, Some(progress));
        self.inputs.frame(&self.layers[0].values, &cue)
    }

    /// A model is no picture, so it passes the layers that cannot draw it.
    fn model_layer(&self) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.about.takes_model)
    }

    fn may_morph(&self) -> bool {
        self.steps.is_some() || self.inputs.source(1).is_some()
    }

    fn framing(&self) -> Framing {
        let is_whole = self.needs().whole_picture && !self.may_morph();
        if is_whole { Fit::Fill.into() } else { self.inputs.framing }
    }

    pub(super) fn cue(&self, index: usize) -> Cue {
        let (layer, step) = (&self.layers[index], self.step().filter(|_| index < self.stepped_layers()));
        // A sequence belongs to the bottom layer. While it rests on a step, a progress of the user's own still counts.
        let leg = self.leg();
        let amount = leg.filter(|_| index == 0).map(|leg| leg.amount);
        let pair = match leg {
            Some(_) if index > 0 => None,
            Some(leg) if leg.amount > 0.0 && layer.about.morphs_models => Some(leg.slots),
            _ => self.pair(),
        };
        Cue {
            time_s: step.map_or(self.time_s(), Step::time_s),
            is_seeking: layer.is_seeking,
            step: step.unwrap_or_default(),
            odometer: layer.walk.odometer,
            held: amount.filter(|&amount| amount > 0.0).or(layer.held_progress()).or(amount),
            drive: layer.run.level(self.inputs.trigger, layer.has_progress()),
            first_import: layer.first_import,
            from: leg.map_or(0, |leg| leg.slots[usize::from(index > 0 && leg.amount > 0.5)]),
            to: pair.map(|slots| slots[1]),
            may_morph: self.may_morph(),
            has_model: self.model_layer().is_some_and(|taker| taker.id == layer.id),
            framing: self.framing(),
        }
    }
}
