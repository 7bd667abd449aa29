//! Stacks layers. Each is given all that lies beneath it as its picture, and draws the whole result.
//! Buffers between them have headroom, and the last is finished onto the frame. A lone layer that needs no headroom draws
//! straight to the frame instead.

use super::{layer::Layer, state::Scene};
use crate::{
    effects::{Frame, InputImage, light},
    input::viewport::{Placement, View},
    params::{mixing::BlendMode, settings::Fit},
    passes::{Blend, Buffer, Format, Geometry, Passes, Texture, program::Program},
};
use glam::Vec4;

/// Each cross-fade that overlaps another doubles the drawing, so past this many the nearer option shows.
const MOST_FADES: u32 = 3;

static BLEND: Program = program!(shared "common/blend.fs");

/// The programs that are worth compiling for a layer before a frame needs them.
pub fn spare_programs(layer: &Layer) -> impl Iterator<Item = Program> {
    let stops = layer.palette().stops().len();
    let programs = layer.effect.spare_programs().into_iter().chain([&BLEND]).chain(light::PROGRAMS);
    programs.map(move |program| program.with_stops(stops))
}

pub fn compose(scene: &Scene, passes: &mut Passes) {
    passes.reset();
    if scene.layers.is_empty() {
        passes.begin(0, None);
        return passes.clear_target();
    }
    // A tick that will not be shown needs no layer that feedback cannot see.
    let count = if scene.is_behind() { scene.feedback_layers() } else { scene.layers.len() };
    let mut beneath = None;
    for (index, layer) in scene.layers[..count].iter().enumerate() {
        let compositor = LayerCompositor { scene, layer };
        let mut frame = scene.frame(index);
        if let Some(buffer) = beneath {
            frame.picture = Some(compositor.as_picture(buffer));
        }
        let result = (index + 1 < count || !scene.is_behind() && (index > 0 || layer.needs().headroom))
            .then(|| compositor.hdr_buffer(passes));
        match scene
            .step_blend()
            .filter(|blend| index == 0 && blend.amount > 0.0 && frame.to.is_none() && frame.to_cloud.is_none())
        {
            // Steps that cannot morph fade. A model bursts as it goes, and gathers as it comes.
            Some(blend) => {
                let side = |nth: usize, progress: f32| scene.bottom_frame(blend.slots[nth], progress);
                let eased = blend.amount * blend.amount * (3.0 - 2.0 * blend.amount);
                compositor.cross_fade(
                    [&side(0, blend.amount), &side(1, 1.0 - blend.amount)],
                    eased,
                    MOST_FADES,
                    result,
                    passes,
                );
            }
            None => compositor.draw(&frame, MOST_FADES, result, passes),
        }
        if let Some(buffer) = result.filter(|_| index + 1 == count) {
            passes.begin(layer.id, None);
            light::finish(&frame, passes, buffer);
        }
        beneath = result;
    }
}

struct LayerCompositor<'a> {
    scene: &'a Scene,
    layer: &'a Layer,
}

impl LayerCompositor<'_> {
    /// Draws the layer with what is beneath it. A choice that is between two options is drawn with each.
    fn draw(&self, frame: &Frame, fades: u32, result: Option<Buffer>, passes: &mut Passes) {
        let Self { scene, layer } = *self;
        let fading = |index: usize| {
            let amount = frame.values[index].w;
            (fades > 0 && amount > 0.0 && amount < 1.0 && layer.state.info.value_info(index).1.is_discrete())
                .then_some(amount)
        };
        if let Some(amount) = (0..frame.values.len()).find_map(fading) {
            let mut sides = [frame.values.to_vec(), frame.values.to_vec()];
            for index in (0..frame.values.len()).filter(|&index| fading(index) == Some(amount)) {
                for (lane, side) in (1..).zip(&mut sides) {
                    side[index] = Vec4::X * side[index][lane];
                }
            }
            let frames = [&frame.with_values(&sides[0]), &frame.with_values(&sides[1])];
            return self.cross_fade(frames, amount, fades - 1, result, passes);
        }

        let opacity = scene.opacity(layer);
        let is_blended = layer.blend != BlendMode::Normal;
        let own = (is_blended || opacity < 1.0).then(|| self.hdr_buffer(passes));
        passes.begin(layer.id, own.or(result));
        passes.set_values(&frame.values[..layer.params().len()], &layer.palette());
        // Light that is to be blended with the picture must not bring the picture along.
        let is_alone = is_blended && !layer.traits.needs_picture;
        layer.effect.draw(&frame.over(frame.picture.filter(|_| !is_alone)), passes);
        if let Some(own) = own {
            self.blend(own, frame, layer.blend, opacity, result, passes);
        }
    }

    fn cross_fade(&self, frames: [&Frame; 2], amount: f32, fades: u32, result: Option<Buffer>, passes: &mut Passes) {
        let before = self.hdr_buffer(passes);
        let after = self.hdr_buffer(passes);
        self.draw(frames[0], fades, Some(before), passes);
        self.draw(frames[1], fades, Some(after), passes);
        let beneath = frames[0].over(Some(self.as_picture(before)));
        self.blend(after, &beneath, BlendMode::Normal, amount, result, passes);
    }

    /// Puts `top` on the frame's picture.
    fn blend(
        &self,
        top: Buffer,
        frame: &Frame,
        mode: BlendMode,
        opacity: f32,
        result: Option<Buffer>,
        passes: &mut Passes,
    ) {
        passes.begin(self.layer.id, result);
        passes.draw(&BLEND, Geometry::Fill, Blend::Replace).set("u_mixing", [(mode as u8).into(), opacity, 0.0, 0.0]);
        frame.bind_picture(passes.read("u_layer", Texture::Buffer(top)));
    }

    fn hdr_buffer(&self, passes: &mut Passes) -> Buffer {
        passes.transient(self.scene.inputs.view.size_px, Format::Half)
    }

    fn as_picture(&self, buffer: Buffer) -> InputImage {
        // A buffer covers the whole drawing, with its margin.
        let view = View { bleed: 0.0, ..self.scene.inputs.view };
        InputImage {
            texture: Texture::Buffer(buffer),
            placement: Placement::new(view.size_px.as_vec2(), view, Fit::Fill.into()),
        }
    }
}
