//! Stacks layers. Each is given all that lies beneath it as its picture, and draws the whole result, or its box of that.
//! Buffers between them have headroom, and the last is finished onto the frame. Layers that cover no other and need no
//! headroom draw straight to the frame instead.

use super::{
    compositor::{self, LayerCompositor, as_picture, hdr_buffer},
    layer::Layer,
    state::Scene,
};
use crate::{
    effects::light,
    passes::{Passes, Region, program::Program},
};

/// The programs that are worth compiling for a layer before a frame needs them.
pub fn spare_programs(layer: &Layer) -> impl Iterator<Item = Program> {
    let stops = layer.palette().stops().len();
    let programs = layer.effect.spare_programs().into_iter().chain([&compositor::BLEND]).chain(light::PROGRAMS);
    programs.map(move |program| program.with_stops(stops))
}

pub fn compose(scene: &Scene, passes: &mut Passes) {
    passes.reset();
    if scene.layers.is_empty() {
        passes.begin(0, Region::default(), None);
        return passes.clear_target();
    }
    // A tick that will not be shown needs no layer that feedback cannot see.
    let count = if scene.is_behind() { scene.feedback_layers() } else { scene.layers.len() };
    let covers = |index| covers_another(scene, index);
    let needs_finish = |index: usize| {
        let layer = &scene.layers[index];
        covers(index) || layer.needs().headroom && !layer.is_confined()
    };
    let is_finished = !scene.is_behind() && (0..count).any(needs_finish);
    let mut stack = None;
    for (index, layer) in scene.layers[..count].iter().enumerate() {
        let compositor = LayerCompositor { scene, layer };
        let mut frame = scene.whole_frame(index);
        if let Some(buffer) = stack.filter(|_| covers(index)) {
            frame.picture = Some(as_picture(&frame, buffer));
        }
        if index > 0 && layer.own_box().is_some() {
            compositor.draw_box(&frame, stack, passes);
        } else {
            stack = (is_finished || (index + 1..count).any(covers)).then(|| hdr_buffer(&frame, passes));
            let is_morph = frame.to.is_some() || frame.to_cloud.is_some();
            match scene.step_blend().filter(|blend| index == 0 && blend.amount > 0.0 && !is_morph) {
                Some(blend) => compositor.fade_steps(blend, stack, passes),
                None => compositor.draw_whole(&frame, stack, passes),
            }
        }
        if let Some(buffer) = stack.filter(|_| is_finished && index + 1 == count) {
            passes.begin(layer.id, frame.region(), None);
            light::finish(&frame, passes, buffer);
        }
    }
}

/// Whether a layer has more beneath it than the source. A sequence is shown by the bottom layer, so that counts.
pub(super) fn covers_another(scene: &Scene, index: usize) -> bool {
    let rect = |layer: &Layer| layer.own_box().map(|shares| scene.inputs.view.box_px().part(shares));
    let own = rect(&scene.layers[index]).filter(|_| scene.steps.is_none());
    scene.layers[..index].iter().any(|lower| own.zip(rect(lower)).is_none_or(|(own, lower)| own.overlaps(lower)))
}
