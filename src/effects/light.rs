//! Light with headroom: the glow that effects share, and the finish that brings a frame of floats to the page.

use super::Frame;
use crate::{
    input::viewport::whole_pixels,
    passes::{Blend, Buffer, Format, Geometry, Passes, Texture, program::Program},
};

static EXCESS: Program = program!(shared "common/excess.fs");
static GLOW: Program = program!(shared "common/glow.fs");
static FINISH: Program = program!(shared "common/finish.fs");
pub static PROGRAMS: [&Program; 3] = [&EXCESS, &GLOW, &FINISH];

/// Starts a pass of `program` that reads a mipmapped buffer of light, and a wide blur of it as its field.
pub fn develop(frame: &Frame, passes: &mut Passes, light: Buffer, program: &Program, geometry: Geometry, blend: Blend) {
    let glow = frame.field(passes, 64.0);
    passes.draw_onto(glow, &GLOW, Geometry::Fill, Blend::Replace).read("u_light", Texture::Buffer(light));
    passes
        .draw(program, geometry, blend)
        .read("u_light", Texture::Buffer(light))
        .read("u_field", Texture::Buffer(glow));
}

/// Shows `image`, with a glow around whatever is too bright to show, and dithers it.
pub fn finish(frame: &Frame, passes: &mut Passes, image: Buffer) {
    let excess = passes.transient(whole_pixels(frame.size_px / 2.0), Format::Half);
    passes.mipmap(excess, true);
    passes.draw_onto(excess, &EXCESS, Geometry::Fill, Blend::Replace).read("u_picture", Texture::Buffer(image));
    develop(frame, passes, excess, &FINISH, Geometry::Fill, Blend::Replace);
    passes.read("u_picture", Texture::Buffer(image));
}
