//! Places on the opaque parts of a picture, evenly spread. The GPU finds them once for each picture: it sums how opaque
//! the picture is in a pyramid, and walks each place down that.

use super::{Frame, InputImage};
use crate::passes::{Blend, Format, Geometry, Passes, Texture, program::Program};
use glam::UVec2;

pub static WEIGHTS: Program = program!(shared "common/weights.fs");
pub static HOMES: Program = program!(shared "common/homes.fs");

/// `shaders/lib/homes.glsl` has the same number.
const HOMES_WIDTH: u32 = 1024;

/// It takes the layer's buffers `key` and the one after.
pub fn find(frame: &Frame, passes: &mut Passes, key: u8, picture: InputImage, count: u32) -> Texture {
    let frame = frame.over(Some(picture));
    let weights = passes.derived(key, UVec2::splat(512), Format::Field, picture.texture);
    passes.mipmap(weights, true);
    frame.bind_picture(passes.draw_onto(weights, &WEIGHTS, Geometry::Fill, Blend::Replace));
    let homes =
        passes.derived(key + 1, UVec2::new(HOMES_WIDTH, count / HOMES_WIDTH + 1), Format::Color, picture.texture);
    passes.draw_onto(homes, &HOMES, Geometry::Fill, Blend::Replace).read("u_weights", Texture::Buffer(weights));
    frame.bind_picture(passes);
    Texture::Buffer(homes)
}
