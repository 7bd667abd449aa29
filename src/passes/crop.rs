//! Drawing one part of a frame. Working back from that part, each pass shades only what later passes read of its target.

use super::list::{Buffer, Life, Passes};
use glam::{UVec2, Vec2};

/// A filtered read also takes in the texels around its place, and a bicubic one those around them.
const FILTER_TEXELS: f32 = 2.0;

/// Some of a frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Its lower left corner, with y up.
    pub origin_px: UVec2,
    pub size_px: UVec2,
}

/// A rectangle between two corners, with y up. It may be endless.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    pub const ALL: Self = Self { low: Vec2::NEG_INFINITY, high: Vec2::INFINITY };
    pub const NONE: Self = Self { low: Vec2::ZERO, high: Vec2::ZERO };

    fn grown(self, by: Vec2) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The pixels of a target that it touches, if it is in shares of that.
    pub fn in_pixels(self, target_px: UVec2) -> Part {
        let scaled = |corner: Vec2| corner.clamp(Vec2::ZERO, Vec2::ONE) * target_px.as_vec2();
        let origin_px = scaled(self.low).floor().as_uvec2();
        Part { origin_px, size_px: scaled(self.high).ceil().as_uvec2() - origin_px }
    }
}

impl Passes {
    /// Sends the frame to a new buffer, which is then sure to be right only in `part`.
    pub fn crop(&mut self, frame_px: UVec2, part: Part) -> Buffer {
        let frame = self.divert(frame_px);
        let low = part.origin_px.as_vec2();
        self.buffers[frame.0].read_px = Some(Bounds { low, high: low + part.size_px.as_vec2() });
        for index in (0..self.passes.len()).rev() {
            let pass = &mut self.passes[index];
            let target = self.buffers[pass.target.unwrap_or(frame).0];
            let (origin_px, size_px) = if pass.is_inset || pass.target == Some(frame) {
                (Vec2::ZERO, frame_px.as_vec2())
            } else {
                (pass.region.origin_px, pass.region.size_px.as_vec2())
            };
            // Later frames read what is persistent, wherever they are drawn.
            let Some(read_px) = (if target.life == Life::Transient { target.read_px } else { Some(Bounds::ALL) })
            else {
                pass.scissor = Bounds::NONE;
                continue;
            };
            let drawn_px = read_px.grown(FILTER_TEXELS * size_px / target.size_px.as_vec2());
            pass.scissor =
                Bounds { low: (drawn_px.low - origin_px) / size_px, high: (drawn_px.high - origin_px) / size_px };
            self.note_reads(index, drawn_px);
        }
        frame
    }

    /// Adds what a pass reads of each buffer, as it draws this much of the frame.
    fn note_reads(&mut self, index: usize, drawn_px: Bounds) {
        for (_, input) in &self.inputs[self.inputs_of(index)] {
            let Some(buffer) = input.buffer() else { continue };
            let declaration = &mut self.buffers[buffer.0];
            let reached_px = drawn_px.grown(Vec2::splat(declaration.reach_px));
            declaration.read_px = Some(declaration.read_px.map_or(reached_px, |read_px| read_px.union(reached_px)));
        }
    }
}
