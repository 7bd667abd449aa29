//! What each layer of a scene is given to draw: its moment, its pictures and its progress.

use super::{inputs::LayerContext, layer::Layer, state::Scene, step_blend::StepBlend};
use crate::{
    effects::{Frame, Needs, Tick},
    input::viewport::{Framing, Placement},
    params::settings::Fit,
    passes::Slot,
};

impl Scene {
    pub fn step_blend(&self) -> Option<StepBlend> {
        StepBlend::at(self.steps.as_ref()?, self.moment_s())
    }

    /// The slots of the pictures that a morph is between.
    pub fn pair(&self) -> Option<[Slot; 2]> {
        let blend = self.step_blend();
        let from = if self.inputs.sources.get(Slot::Source).is_some() { Slot::Source } else { Slot::To };
        let slots = blend.map_or([from, Slot::To], |blend| blend.slots);
        let is_picture = |slot| self.inputs.sources.picture_size(slot).is_some();
        // Steps must also change where the layer does not show, so there they fade.
        let morphs = self.layers.first().is_some_and(|bottom| bottom.has_progress() && !bottom.is_confined());
        let moves = blend.is_none_or(|blend| blend.amount > 0.0 && morphs);
        (moves && is_picture(slots[1]) && (is_picture(slots[0]) || self.steps.is_none())).then_some(slots)
    }

    /// Only a layer that covers no other sees the picture itself. A layer may bleed if it is alone, or if all of them lie in front.
    pub fn needs(&self) -> Needs {
        let all = self.layers.iter().map(Layer::needs);
        let bottom = all.clone().next().unwrap_or_default();
        let in_front = all.clone().all(|needs| needs.in_front);
        let outline = all.clone().any(|needs| needs.outline);
        let followed = self.inputs.outline.filter(|followed| outline || followed.is_element);
        let bleed =
            |needs: Needs| needs.bleed.max(followed.map_or(0.0, |followed| needs.bleed_px / followed.short_side));
        let bleeding = all.clone().filter(|_| in_front || self.layers.len() == 1);
        Needs {
            flights: all.clone().any(|needs| needs.flights),
            mipmaps: bottom.mipmaps || self.layers.iter().any(|it| it.own_box().is_some() && it.needs().mipmaps),
            bleed: bleeding.map(bleed).fold(0.0, f32::max),
            points: self.model_layer().map_or(0, |layer| layer.needs().points),
            in_front,
            outline,
            ..bottom
        }
    }

    pub fn is_clipped(&self) -> bool {
        self.layers.iter().any(|layer| layer.clip.shape.is_some())
    }

    pub fn placement(&self, slot: Slot) -> Option<Placement> {
        self.inputs.picture(slot, self.framing()).map(|picture| picture.placement)
    }

    pub(super) fn frame(&self, index: usize) -> Frame<'_> {
        self.layers[index].own_frame(&self.whole_frame(index))
    }

    pub(super) fn whole_frame(&self, index: usize) -> Frame<'_> {
        self.inputs.frame(&self.layers[index].values, &self.context(index))
    }

    /// The bottom layer's whole frame, with this source alone.
    pub(super) fn bottom_frame(&self, from: Slot, progress: f32) -> Frame<'_> {
        let context = LayerContext { from, held: Some(progress), ..self.context(0) };
        self.inputs.frame(&self.layers[0].values, &context)
    }

    /// A model is no picture, so it passes the layers that cannot draw it.
    fn model_layer(&self) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.traits.takes_model)
    }

    fn may_morph(&self) -> bool {
        self.steps.is_some() || self.inputs.sources.get(Slot::To).is_some()
    }

    fn framing(&self) -> Framing {
        let is_whole = self.layers.first().is_some_and(|bottom| bottom.needs().whole_picture) && !self.may_morph();
        if is_whole { Fit::Fill.into() } else { self.inputs.framing }
    }

    pub(super) fn context(&self, index: usize) -> LayerContext {
        let layer = &self.layers[index];
        let tick = self.tick().filter(|_| index < self.feedback_layers());
        // A sequence belongs to the bottom layer. While it rests on a step, a progress of the user's own still counts.
        let blend = self.step_blend();
        let amount = blend.filter(|_| index == 0).map(|blend| blend.amount);
        let pair = match blend {
            Some(_) if index > 0 => None,
            Some(blend) if blend.amount > 0.0 && layer.traits.morphs_models && !layer.is_confined() => {
                Some(blend.slots)
            }
            _ => self.pair(),
        };
        LayerContext {
            time_s: tick.map_or(self.time_s(), Tick::time_s),
            is_seeking: layer.is_seeking,
            tick: tick.unwrap_or_default(),
            clocks: layer.integrator.clocks,
            held: amount.filter(|&amount| amount > 0.0).or(layer.held_progress()).or(amount),
            drive: layer.run.level(self.inputs.trigger, layer.has_progress()),
            layer: layer.id,
            from: blend.map_or(Slot::Source, |blend| blend.slots[usize::from(index > 0 && blend.amount > 0.5)]),
            to: pair.map(|slots| slots[1]),
            clip: layer.clip.shape,
            may_morph: self.may_morph(),
            has_model: self.model_layer().is_some_and(|taker| taker.id == layer.id),
            framing: self.framing(),
        }
    }
}
