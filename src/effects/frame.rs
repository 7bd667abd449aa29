use crate::model::{
    pass::{Format, Input, Passes, Scratch},
    pointer::Pointer,
    viewport::{Placement, Rect, whole_pixels},
};
use glam::{Vec2, Vec4};

/// What a layer draws over or acts on: the source, or the layers below it.
#[derive(Clone, Copy, Debug)]
pub struct Beneath {
    pub input: Input,
    pub placement: Placement,
}

/// Everything that one frame of an effect depends on.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub values: &'a [Vec4],
    pub layer: u8,
    pub time_s: f64,
    pub seed: u32,
    pub size_px: Vec2,
    /// The drawing's sides over the widget's short side. Unlike `size_px`, it does not move with quality.
    pub shape: Vec2,
    /// The widget's own box, which is all of the drawing unless particles may bleed out of it.
    pub box_px: Rect,
    /// The share of its particles that the effect should draw; below 1 only under load.
    pub detail: f32,
    pub picture: Option<Beneath>,
    pub to: Option<Placement>,
    pub mask: Option<Placement>,
    pub pointer: Pointer,
    /// How far a trigger has run, unless the effect loops.
    pub drive: Option<f32>,
    pub origin: Option<Vec2>,
}

impl Frame<'_> {
    pub fn short_side_px(&self) -> f32 {
        self.size_px.min_element()
    }

    /// A texture of this layer's own. It may have four.
    pub fn scratch(&self, slot: u8, size_px: Vec2, format: Format) -> Scratch {
        Scratch { slot: (self.layer * 4 + slot).into(), size_px: whole_pixels(size_px), format }
    }

    /// A field of the drawing's shape, whose size does not depend on the drawing's.
    pub fn field(&self, short_side: f32) -> Scratch {
        self.scratch(0, (self.shape * short_side).min(Vec2::splat(1024.0)), Format::Field)
    }

    /// Gives the latest pass what `shaders/lib/picture.glsl` needs.
    pub fn bind_picture(&self, passes: &mut Passes) {
        let Some(Beneath { input, placement }) = self.picture else {
            passes.read("u_picture", Input::Picture(0)).set("u_area", [0.0; 4]);
            return;
        };
        let to_sheet = match input {
            Input::Scratch(_) => [1.0, 1.0, 0.0, 0.0],
            _ => placement.sheet.mapping(self.size_px),
        };
        passes
            .read("u_picture", input)
            .set("u_toPicture", placement.picture.mapping(self.size_px))
            .set("u_toSheet", to_sheet)
            .set("u_area", placement.area.upwards(self.size_px));
    }

    /// Gives the latest pass what `shaders/lib/second.glsl` needs. With no picture there, all of it reads as empty.
    pub fn bind_second(&self, passes: &mut Passes, slot: u8, placement: Option<Placement>) {
        passes.read("u_second", Input::Picture(slot)).set("u_secondArea", [0.0; 4]);
        if let Some(Placement { sheet, area, .. }) = placement {
            passes.set("u_toSecond", sheet.mapping(self.size_px)).set("u_secondArea", area.upwards(self.size_px));
        }
    }

    /// Gives the latest pass `u_touch`: the pointer's place, presence and stir.
    pub fn bind_pointer(&self, passes: &mut Passes, strength: f32) {
        let Pointer { at, presence, stir, .. } = self.pointer;
        passes.set("u_touch", [at.x, at.y, presence * strength, stir * strength]);
    }
}
