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

/// How far `glow.fs` reads, in short sides. Its farthest tap is from a mipmap whose texels are wider still.
const GLOW_REACH: f32 = 0.5;
/// Texels along the short side of a glow.
pub const GLOW_SIDE: u32 = 64;

/// Draws a wide blur of a mipmapped buffer of light onto a field. `reach` is for [`Passes::near`].
pub fn blur(passes: &mut Passes, light: Buffer, glow: Buffer, reach: f32) {
    passes.draw_onto(glow, &GLOW, Geometry::Fill, Blend::Replace).near(reach).read("u_light", Texture::Buffer(light));
}

/// Shows `image`, with a glow around whatever is too bright to show, and dithers it.
pub fn finish(frame: &Frame, passes: &mut Passes, image: Buffer) {
    let excess = passes.transient(whole_pixels(frame.size_px / 2.0), Format::Half);
    passes.mipmap(excess, true);
    passes
        .draw_onto(excess, &EXCESS, Geometry::Fill, Blend::Replace)
        .near(0.0)
        .read("u_picture", Texture::Buffer(image));
    let glow = frame.field(passes, GLOW_SIDE as f32);
    blur(passes, excess, glow, GLOW_REACH);
    passes
        .draw(&FINISH, Geometry::Fill, Blend::Replace)
        .near(0.0)
        .read("u_light", Texture::Buffer(excess))
        .read("u_field", Texture::Buffer(glow))
        .read("u_picture", Texture::Buffer(image));
}
