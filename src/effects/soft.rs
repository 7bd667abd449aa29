//! What is soft and faint is summed in a coarse buffer with more than eight bits. Only the tiles of the frame that it
//! reaches are then shaded.

use super::Frame;
use crate::{
    input::viewport::whole_pixels,
    passes::{Blend, Buffer, Format, Geometry, Passes, Texture, program::Program},
};
use glam::UVec2;

/// A tile has at least this many texels a side, and a frame about this many tiles at most.
const TILE_TEXELS: u32 = 4;
const MOST_TILES: u32 = 4096;

#[derive(Clone, Copy)]
pub struct SoftBuffer {
    pub buffer: Buffer,
    tiles: UVec2,
    /// The mipmap that has a texel for each tile.
    level: u32,
}

impl SoftBuffer {
    /// Each texel is about `texel_px` pixels a side, or one if that is more.
    pub fn new(frame: &Frame, passes: &mut Passes, texel_px: f32) -> Self {
        let texels = whole_pixels(frame.size_px / texel_px.max(1.0));
        let side = (texels.element_product() / MOST_TILES).isqrt().max(TILE_TEXELS).next_power_of_two();
        let tiles = (texels + side - 1) / side;
        let buffer = passes.transient(tiles * side, Format::Half);
        passes.mipmap(buffer, true);
        Self { buffer, tiles, level: side.ilog2() }
    }

    /// Starts a pass of a program whose vertex shader is `shaders/common/tile.vs`.
    pub fn show<'a>(self, passes: &'a mut Passes, program: &Program) -> &'a mut Passes {
        passes
            .draw(program, Geometry::Quads(self.tiles.element_product()), Blend::Over)
            .near(0.0)
            .read("u_soft", Texture::Buffer(self.buffer))
            .set("u_tiles", [self.tiles.x as f32, self.tiles.y as f32, self.level as f32, 0.0])
    }
}
