use crate::model::{
    pass::{Format, Input, Passes, Scratch},
    viewport::{Placement, whole_pixels},
};
use glam::{Vec2, Vec4};

/// Everything that one frame of an effect depends on.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub values: &'a [Vec4],
    pub time_s: f64,
    pub seed: u32,
    pub size_px: Vec2,
    /// The widget's sides over its short side. Unlike `size_px`, it does not move with pixel ratio or quality.
    pub shape: Vec2,
    /// The share of its particles that the effect should draw; below 1 only under load.
    pub detail: f32,
    pub picture: Option<Placement>,
}

impl Frame<'_> {
    pub fn short_side_px(&self) -> f32 {
        self.size_px.min_element()
    }

    /// A scratch texture of the widget's shape whose size does not depend on the widget's.
    pub fn coarse_scratch(&self, slot: u8, short_side: f32, format: Format) -> Scratch {
        Scratch { slot, size_px: whole_pixels((self.shape * short_side).min(Vec2::splat(2048.0))), format }
    }

    /// Gives the latest pass what `shaders/lib/picture.glsl` needs.
    pub fn bind_picture(&self, passes: &mut Passes) {
        if let Some(Placement { picture, sheet }) = self.picture {
            passes
                .read("u_picture", Input::Picture)
                .set("u_toPicture", picture.mapping(self.size_px))
                .set("u_toSheet", sheet.mapping(self.size_px));
        }
    }
}
