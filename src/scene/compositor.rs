//! Draws one layer, and puts it on what is beneath it by its blend mode, its opacity, its box and its clip.

use super::{
    clip::{ClipShape, Clipping},
    layer::Layer,
    state::Scene,
    step_blend::StepBlend,
};
use crate::{
    effects::{Frame, InputImage, backdrop, light},
    input::viewport::{Placement, View},
    params::{layer_box, mixing::BlendMode, settings::Fit},
    passes::{Blend, Buffer, Format, Geometry, Passes, Texture, program::Program},
};
use glam::Vec4;

/// Each cross-fade that overlaps another doubles the drawing, so past this many the nearer option shows.
const MOST_FADES: u32 = 3;
/// How far from the edges of its box light begins to fade, in the box's short sides. That leaves an orb whole.
const FEATHER: f32 = 0.15;
/// A long box also fades over this share of its extra length at each end, or it would read as a rectangle.
const FEATHER_OF_LENGTH: f32 = 0.25;
/// A side on the widget's edge cuts nothing. Its fade grows this many times as fast as it leaves that edge.
const FEATHER_PER_GAP: f32 = 8.0;

pub static BLEND: Program = program!(shared "common/blend.fs");
static CONFINE: Program = program!(shared "common/confine.fs");

#[derive(Clone, Copy)]
pub struct LayerCompositor<'a> {
    pub scene: &'a Scene,
    pub layer: &'a Layer,
}

impl LayerCompositor<'_> {
    /// Fills `result` with the layer and all that is beneath it.
    pub fn draw_whole(self, whole: &Frame, result: Option<Buffer>, passes: &mut Passes) {
        if self.layer.own_box().is_none() {
            return self.draw(whole, MOST_FADES, result, passes);
        }
        self.copy_picture(whole, result, passes);
        self.draw_box(whole, result, passes);
    }

    /// Changes the layer's box in `result`, which has all that is beneath it.
    pub fn draw_box(self, whole: &Frame, result: Option<Buffer>, passes: &mut Passes) {
        let frame = self.layer.own_frame(whole);
        // No pass can read what it draws to.
        let is_read = |&buffer: &Buffer| whole.picture.is_some_and(|it| it.texture == Texture::Buffer(buffer));
        let patch = result.filter(is_read).map(|_| hdr_buffer(&frame, passes));
        self.draw(&frame, MOST_FADES, patch.or(result), passes);
        if let Some(patch) = patch {
            self.copy_picture(&frame.over(Some(as_picture(&frame, patch))), result, passes);
        }
        passes.inset();
    }

    /// For steps that cannot morph. A model bursts as it goes, and gathers as it comes.
    pub fn fade_steps(self, StepBlend { slots, amount }: StepBlend, result: Option<Buffer>, passes: &mut Passes) {
        let sides = [self.scene.bottom_frame(slots[0], amount), self.scene.bottom_frame(slots[1], 1.0 - amount)];
        let drawn = sides.each_ref().map(|side| {
            let buffer = hdr_buffer(side, passes);
            self.draw_whole(side, Some(buffer), passes);
            buffer
        });
        self.cross_fade(&sides[0], drawn, amount * amount * (3.0 - 2.0 * amount), result, passes);
    }

    /// A choice that is between two options is drawn with each.
    fn draw(self, frame: &Frame, fades: u32, result: Option<Buffer>, passes: &mut Passes) {
        let fading = |index: usize| {
            let amount = frame.values[index].w;
            (fades > 0 && amount > 0.0 && amount < 1.0 && self.layer.state.info.value_info(index).1.is_discrete())
                .then_some(amount)
        };
        let Some(amount) = (0..frame.values.len()).find_map(fading) else {
            return self.draw_effect(frame, result, passes);
        };
        let drawn = [1, 2].map(|lane| {
            let mut values = frame.values.to_vec();
            for index in (0..values.len()).filter(|&index| fading(index) == Some(amount)) {
                values[index] = Vec4::X * values[index][lane];
            }
            let buffer = hdr_buffer(frame, passes);
            self.draw(&frame.with_values(&values), fades - 1, Some(buffer), passes);
            buffer
        });
        self.cross_fade(frame, drawn, amount, result, passes);
    }

    fn draw_effect(self, frame: &Frame, result: Option<Buffer>, passes: &mut Passes) {
        let Self { scene, layer } = self;
        let is_empty = layer.own_box().is_some_and(layer_box::is_empty);
        let opacity = if is_empty { 0.0 } else { scene.opacity(layer) };
        let is_blended = layer.blend != BlendMode::Normal;
        let own = (is_blended || opacity < 1.0 || layer.is_confined()).then(|| hdr_buffer(frame, passes));
        passes.begin(layer.id, frame.region(), own.or(result));
        passes.set_values(&frame.values[..layer.params().len()], &layer.palette());
        let is_alone = self.is_alone(frame);
        layer.effect.draw(&frame.over(frame.picture.filter(|_| !is_alone)), passes);
        let Some(own) = own else { return };
        let mixing = [(layer.blend as u8).into(), opacity, (is_blended || is_alone).into(), 0.0];
        if !layer.is_confined() {
            return self.mix(&BLEND, own, frame, mixing, result, passes);
        }
        // The stack's own finish would spill its glow past the box and the clip.
        let own = if layer.needs().headroom && !is_blended { self.finish(frame, own, passes) } else { own };
        self.mix(&CONFINE, own, frame, mixing, result, passes);
        let is_source = layer.clip.shape == Some(ClipShape::Source);
        let clip = [frame.clip.is_some(), layer.clip.is_inverted, is_source, false].map(f32::from);
        passes.set("u_feather", self.feather_px(frame, is_alone).into()).set("u_clip", clip);
        frame.bind_second(passes, frame.clip);
    }

    /// Light that is to be blended with the picture, or to fill its words, must not bring the picture along.
    pub fn is_alone(self, frame: &Frame) -> bool {
        (self.layer.blend != BlendMode::Normal || self.fills_words(frame)) && !self.layer.traits.needs_picture
    }

    /// Once a layer has filled them, another draws over that as it would over any picture.
    fn fills_words(self, frame: &Frame) -> bool {
        let is_inside = |layer: &Layer| layer.clip == Clipping::INSIDE_SOURCE;
        let is_first = self.scene.layers.iter().find(|it| is_inside(it)).is_some_and(|it| it.id == self.layer.id);
        let is_on_source = frame.picture.is_some_and(|it| matches!(it.texture, Texture::Source(_)));
        frame.has_words && is_inside(self.layer) && (is_first || is_on_source)
    }

    /// How wide the fade is at the left, the bottom, the right and the top. A background of its own makes it a panel.
    fn feather_px(self, frame: &Frame, is_alone: bool) -> Vec4 {
        let Self { scene, layer } = self;
        if layer.needs().sharp_edges {
            return Vec4::ZERO;
        }
        let cover =
            if layer.blend == BlendMode::Normal { layer.cover(frame.picture.is_some() && !is_alone) } else { 0.0 };
        let beyond = scene.inputs.view.size_px.as_vec2() - frame.origin_px - frame.size_px;
        let gaps = Vec4::from((frame.origin_px, beyond));
        let short_side = frame.short_side_px();
        let widths = (FEATHER * short_side + FEATHER_OF_LENGTH * (frame.size_px - short_side)) * (1.0 - cover);
        (gaps * FEATHER_PER_GAP).min((widths, widths).into()).max(Vec4::ZERO)
    }

    fn finish(self, frame: &Frame, image: Buffer, passes: &mut Passes) -> Buffer {
        let finished = hdr_buffer(frame, passes);
        passes.begin(self.layer.id, frame.region(), Some(finished));
        light::finish(frame, passes, image);
        finished
    }

    fn cross_fade(self, frame: &Frame, sides: [Buffer; 2], amount: f32, result: Option<Buffer>, passes: &mut Passes) {
        let beneath = frame.over(Some(as_picture(frame, sides[0])));
        self.mix(&BLEND, sides[1], &beneath, [0.0, amount, 0.0, 0.0], result, passes);
    }

    /// Puts `top` on the frame's picture. `shaders/lib/blend.glsl` says what `mixing` holds.
    fn mix(
        self,
        program: &Program,
        top: Buffer,
        frame: &Frame,
        mixing: [f32; 4],
        result: Option<Buffer>,
        passes: &mut Passes,
    ) {
        passes.begin(self.layer.id, frame.region(), result);
        passes.draw(program, Geometry::Fill, Blend::Replace).set("u_mixing", mixing);
        frame.bind_picture(passes.near(0.0).read("u_layer", Texture::Buffer(top)));
    }

    fn copy_picture(self, frame: &Frame, result: Option<Buffer>, passes: &mut Passes) {
        passes.begin(self.layer.id, frame.region(), result);
        match frame.picture {
            Some(_) => backdrop::draw_picture(frame, passes, Blend::Replace),
            None => passes.clear_target(),
        }
    }
}

pub fn hdr_buffer(frame: &Frame, passes: &mut Passes) -> Buffer {
    passes.transient(frame.size_px.as_uvec2(), Format::Half)
}

/// A buffer covers the whole frame, with its margin.
pub fn as_picture(frame: &Frame, buffer: Buffer) -> InputImage {
    let view = View::exact(frame.size_px.as_uvec2(), u32::MAX);
    InputImage { texture: Texture::Buffer(buffer), placement: Placement::new(frame.size_px, view, Fit::Fill.into()) }
}
