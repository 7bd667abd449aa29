//! What an effect is given to draw one frame.

use super::Shot;
use crate::{
    animation::clock::{Clocks, looped_phase, travel},
    input::{
        cloud::Cloud,
        outline::{Outline, RoundedRect},
        pointer::Pointer,
        sources::SourceInfos,
        viewport::{Placement, Rect, whole_pixels},
    },
    passes::{Buffer, Format, LayerId, Passes, Region, Slot, Texture},
};
use glam::{Vec2, Vec4, Vec4Swizzles};

choice!(pub Run { Out = "out", In = "in" });

/// What a layer draws over or acts on: the source, or the layers below it.
#[derive(Clone, Copy, Debug)]
pub struct InputImage {
    pub texture: Texture,
    pub placement: Placement,
}

/// One sixtieth of a second in the life of an effect with feedback.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tick {
    pub index: u32,
    /// How many ticks its buffers remember.
    pub age: u32,
    /// It is taken for the first time. Drawing it again must leave persistent buffers as they are.
    pub is_new: bool,
}

impl Tick {
    pub const PER_S: f64 = 60.0;

    /// The latest tick by this time. The nudge keeps one such as 4.1 s, which is a hair short in binary, on its tick.
    pub fn index_at(time_s: f64) -> f64 {
        (time_s * Self::PER_S + 1e-6).floor()
    }

    pub fn time_s(self) -> f64 {
        f64::from(self.index) / Self::PER_S
    }
}

/// Everything that one frame of an effect depends on.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub values: &'a [Vec4],
    pub time_s: f64,
    /// Its state should be that of a replay from zero whatever went before.
    pub is_seeking: bool,
    pub tick: Tick,
    pub clocks: Clocks,
    /// While a layer is taken through keyframes that repeat: the seconds after which `time_s` starts again. Otherwise 0.
    pub lap_s: f64,
    pub seed: u32,
    /// The drawing's, or in a layer with a box that box's. All that follows is then laid out for the box too.
    pub size_px: Vec2,
    /// Where that box is in the drawing: its lower left corner, with y up.
    pub origin_px: Vec2,
    /// The drawing's sides over the widget's short side. Unlike `size_px`, it does not move with quality.
    pub shape: Vec2,
    /// The widget's own box, which is all of the drawing unless particles may bleed out of it.
    pub box_px: Rect,
    pub outline: &'a Outline,
    /// The share of its particles that the effect should draw; below 1 only under load.
    pub detail: f32,
    pub picture: Option<InputImage>,
    pub to: Option<InputImage>,
    pub mask: Option<InputImage>,
    pub clip: Option<InputImage>,
    /// The source is words or HTML.
    pub has_words: bool,
    /// Its picture is one of a pair or of a sequence, even if there is nothing to go to just now.
    pub may_morph: bool,
    pub sources: &'a SourceInfos,
    pub layer: LayerId,
    /// The source, if that is a model.
    pub cloud: Option<(Cloud, Texture)>,
    /// The same for the step that it becomes.
    pub to_cloud: Option<(Cloud, Texture)>,
    pub pointer: Pointer,
    /// The effect's progress, if the user has set it.
    pub held: Option<f32>,
    /// How far a trigger has run, unless the effect loops.
    pub drive: Option<f32>,
    /// From 0 to 1: how far the trigger is on at this moment. It is 1 in a loop.
    pub gate: f32,
    /// How many clicks there have been, if they are the trigger. `origin` is where the latest was.
    pub clicks: Option<u32>,
    pub origin: Option<Vec2>,
    pub shots: &'a [Shot],
}

impl<'a> Frame<'a> {
    pub fn with_values(&self, values: &'a [Vec4]) -> Self {
        Self { values, ..*self }
    }

    pub fn over(&self, picture: Option<InputImage>) -> Self {
        Self { picture, ..*self }
    }

    /// The same moment for a layer that has a box, which is given as shares of the widget.
    pub fn within(&self, shares: Vec4) -> Self {
        /// A box that is keyed down to a line must not become endlessly long.
        const LEAST_SHARE: Vec2 = Vec2::splat(0.01);
        let rect = self.box_px.part(shares);
        let origin_px = Vec4::from(rect.upwards(self.size_px)).xy();
        let corner = origin_px / self.size_px;
        let size = rect.size / self.size_px;
        let margins = self.shape.min_element() - 1.0;
        let proportions = (self.shape - margins) * shares.zw().max(LEAST_SHARE);
        let seen = |image: InputImage| InputImage { placement: image.placement.seen_from(rect), ..image };
        Self {
            size_px: rect.size,
            origin_px,
            shape: proportions / proportions.min_element(),
            box_px: Rect { origin: Vec2::ZERO, ..rect },
            outline: &Outline::CARD,
            picture: self.picture.map(seen),
            to: self.to.map(seen),
            mask: self.mask.map(seen),
            clip: self.clip.map(seen),
            pointer: self.pointer.seen_from(corner, size),
            origin: self.origin.map(|at| ((at - corner) / size).clamp(Vec2::ZERO, Vec2::ONE)),
            ..*self
        }
    }

    pub fn region(&self) -> Region {
        Region { origin_px: self.origin_px, size_px: self.size_px.as_uvec2(), shape: self.shape }
    }

    pub fn short_side_px(&self) -> f32 {
        self.size_px.min_element()
    }

    /// How many of the drawing's pixels a CSS pixel is.
    pub fn css_px(&self) -> f32 {
        self.box_px.size.min_element() / self.outline.short_side
    }

    pub fn outline_rect(&self) -> RoundedRect {
        self.outline.in_box(self.box_px.size)
    }

    /// Takes a place across the drawing to one across the box.
    pub fn in_box(&self, at: Vec2) -> Vec2 {
        (at * self.size_px - self.box_px.origin) / self.box_px.size
    }

    /// The rate and the time to move by, for a clock whose rate is now `rate`. See [`Clocks::steady`].
    pub fn clock(&self, index: usize, rate: f64, period_s: f32) -> (f64, f64) {
        self.clocks.steady(index, rate, self.time_s, period_s)
    }

    /// A clock as a shader takes it: how far it has travelled through noise, the angle that it has turned by, and
    /// what it gains in a period.
    pub fn flow(&self, index: usize, rate: f64, period_s: f32) -> Vec4 {
        let (rate, time_s) = self.clock(index, rate, period_s);
        (travel(rate, time_s, period_s), looped_phase(rate, time_s, period_s), rate as f32 * period_s).into()
    }

    /// `None` while the effect is to loop by itself.
    pub fn progress(&self, run: Run) -> Option<f32> {
        self.held.or(self.drive.map(|drive| if run == Run::In { 1.0 - drive } else { drive }))
    }

    /// The picture that a Rust effect imports is the strip of its sprites.
    pub fn has_sprites(&self) -> bool {
        self.sources.get(Slot::Import(self.layer, 0)).is_some()
    }

    /// Gives the latest pass what `shaders/lib/strip.glsl` needs.
    pub fn bind_sprites(&self, passes: &mut Passes, nth: u8) {
        let (strip, size) = self.imported(nth);
        passes.read("u_sprites", strip).set("u_strip", [size.x / size.y; 4]);
    }

    /// The nth picture that its layer imports, with its natural size.
    pub fn imported(&self, nth: u8) -> (Texture, Vec2) {
        let slot = Slot::Import(self.layer, nth);
        (Texture::Source(slot), self.sources.picture_size(slot).unwrap_or(Vec2::ONE))
    }

    /// A field of the drawing's shape, whose size does not depend on the drawing's.
    pub fn field(&self, passes: &mut Passes, short_side: f32) -> Buffer {
        passes.transient(whole_pixels((self.shape * short_side).min(Vec2::splat(1024.0))), Format::Field)
    }

    /// Gives the latest pass what `shaders/lib/picture.glsl` needs.
    pub fn bind_picture(&self, passes: &mut Passes) {
        let Some(InputImage { texture, placement }) = self.picture else {
            passes.read("u_picture", Texture::Source(Slot::Source)).set("u_area", [0.0; 4]);
            return;
        };
        let to_crop = match (texture, placement.crop.mapping(self.size_px)) {
            // A buffer's rows run from the bottom.
            (Texture::Buffer(_), [across, down, left, top]) => [across, -down, left, 1.0 - top],
            (_, mapping) => mapping,
        };
        passes
            .read("u_picture", texture)
            .set("u_toPicture", placement.picture.mapping(self.size_px))
            .set("u_toCrop", to_crop)
            .set("u_area", placement.area.upwards(self.size_px));
    }

    /// Gives the latest pass what `shaders/lib/second.glsl` needs. With no picture there, all of it reads as empty.
    pub fn bind_second(&self, passes: &mut Passes, second: Option<InputImage>) {
        let Some(InputImage { texture, placement: Placement { crop, area, .. } }) = second else {
            passes.read("u_second", Texture::Source(Slot::Source)).set("u_secondArea", [0.0; 4]);
            return;
        };
        passes
            .read("u_second", texture)
            .set("u_toSecond", crop.mapping(self.size_px))
            .set("u_secondArea", area.upwards(self.size_px));
    }

    /// The pointer's place, presence and stir.
    pub fn touch(&self, strength: f32) -> [f32; 4] {
        let Pointer { at, presence, stir, .. } = self.pointer;
        [at.x, at.y, presence * strength, stir * strength]
    }

    pub fn bind_pointer(&self, passes: &mut Passes, strength: f32) {
        passes.set("u_touch", self.touch(strength));
    }
}
