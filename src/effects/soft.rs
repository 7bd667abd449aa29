//! What is soft and faint is summed in a coarse buffer with more than eight bits. Only the tiles of the frame that it
//! reaches are then shaded.

use super::Frame;
use crate::{
    input::viewport::whole_pixels,
    passes::{Blend, Buffer, Format, Geometry, Passes, Texture, program::Program},
};

/// A tile has at least this many texels a side, and a frame about this many tiles at most.
const TILE_TEXELS: u32 = 4;
const MOST_TILES: u32 = 2048;

/// Each texel is `texel_px` pixels a side, or one if that is more.
pub fn buffer(frame: &Frame, passes: &mut Passes, texel_px: f32) -> Buffer {
    let buffer = passes.transient(whole_pixels(frame.size_px / texel_px.max(1.0)), Format::Half);
    passes.mipmap(buffer, true);
    buffer
}

/// Starts a pass of a program whose vertex shader is `shaders/common/tile.vs`.
pub fn show<'a>(passes: &'a mut Passes, soft: Buffer, program: &Program) -> &'a mut Passes {
    let texels = passes.buffers[soft.0].size_px;
    let side = (texels.element_product() / MOST_TILES).isqrt().max(TILE_TEXELS).next_power_of_two();
    let tiles = (texels + side - 1) / side;
    passes
        .draw(program, Geometry::Quads(tiles.element_product()), Blend::Over)
        .read("u_soft", Texture::Buffer(soft))
        .set("u_tiles", [tiles.x as f32, tiles.y as f32, side.ilog2() as f32, 0.0])
}
