//! How many frames and pixels of a scene can be seen, from what its effects claim.

use super::{
    compose::covers_another,
    compositor::{LayerCompositor, as_picture},
    layer::Layer,
    state::Scene,
};
use crate::{
    effects::Frame,
    params::mixing::BlendMode,
    passes::{Buffer, Slot},
};
use glam::Vec4Swizzles;

impl Scene {
    /// The most of its own time that may pass between two frames, for the layers' present values. 0 means every frame.
    ///
    /// The caller sees to all else that changes a frame: a moving pointer, glides, triggers, keyframes and sources.
    pub fn longest_step_s(&self, short_side_css_px: f32) -> f64 {
        let mut fps = 0.0;
        for (index, layer) in self.shown_layers() {
            let frame = self.drawn_frame(index);
            let change = layer.effect.rate_of_change(&frame);
            if fps > 0.0 && covers_another(self, index) {
                let own_gain = if frame.picture.is_some() { change.gain.max(1.0) } else { 1.0 };
                fps *= own_gain * blend_gain(layer.blend);
            }
            if layer.traits.has_feedback {
                return 0.0;
            }
            if !layer.effect.is_settled(&self.frame(index)) {
                fps += change.fps(short_side_css_px * self.share_of_short_side(layer));
            }
        }
        f64::from(fps).recip()
    }

    /// The drawing's short side in pixels, past which more of them do not show.
    pub fn useful_short_side_px(&self) -> f32 {
        let has_source = [Slot::Source, Slot::To].into_iter().any(|slot| self.inputs.sources.get(slot).is_some());
        // Even a box that fades out snaps to whole pixels, so in a small drawing it would shift.
        let has_edges = has_source || self.steps.is_some() || self.layers.iter().any(Layer::is_confined);
        if has_edges || self.feedback_layers() > 0 {
            return f32::INFINITY;
        }
        // The layers' errors add up, and each falls with the square of the side.
        let mut squares = 0.0;
        for (index, layer) in self.shown_layers() {
            let side_px = layer.effect.useful_short_side_px(&self.drawn_frame(index));
            squares = squares * blend_gain(layer.blend) + side_px * side_px;
        }
        if squares > 0.0 { squares.sqrt() } else { f32::INFINITY }
    }

    fn shown_layers(&self) -> impl Iterator<Item = (usize, &Layer)> {
        self.layers.iter().enumerate().filter(|(_, layer)| self.opacity(layer) > 0.0)
    }

    /// A layer's frame, with a picture if it is drawn with one.
    fn drawn_frame(&self, index: usize) -> Frame<'_> {
        let own = self.frame(index);
        let stack = covers_another(self, index).then(|| as_picture(&own, Buffer(0)));
        let frame = own.over(stack.or(own.picture));
        let is_alone = LayerCompositor { scene: self, layer: &self.layers[index] }.is_alone(&frame);
        frame.over(frame.picture.filter(|_| !is_alone))
    }

    /// The short side of a layer's box, over the widget's.
    fn share_of_short_side(&self, layer: &Layer) -> f32 {
        layer.own_box().map_or(1.0, |shares| (self.inputs.view.shape() * shares.zw()).min_element())
    }
}

/// How many times over a change beneath a layer shows through its blend mode.
fn blend_gain(blend: BlendMode) -> f32 {
    if blend == BlendMode::Overlay { 2.0 } else { 1.0 }
}
