//! The pieces of every `burst()` that is in the air, in one draw. Each flies by a closed form of its age.
//!
//! It has no parameters and is no public effect. Its source is a table of pieces.

use super::{
    frame::Frame,
    logic::{EffectLogic, EffectTraits},
};
use crate::{
    animation::clock::wrap,
    input::sources::SourceInfo,
    passes::{Blend, Geometry, Passes, Slot, Texture, program::Program},
};

static PIECES: Program = program!(shared "burst/piece.vs", "burst/piece.fs");

/// The shader has the same two numbers.
pub const TEXELS_PER_PIECE: u32 = 3;
pub const PIECE_CLOCK_WRAP_S: f64 = 1024.0;

#[derive(Clone)]
pub struct Burst;

impl EffectLogic for Burst {
    fn traits(&self) -> EffectTraits {
        EffectTraits::default()
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&PIECES]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let Some(SourceInfo::Pieces(count)) = frame.sources.get(Slot::Source) else { return };
        passes.draw(&PIECES, Geometry::Quads(count), Blend::Over).read("u_table", Texture::Source(Slot::Source));
        frame.bind_sprites(passes.set("u_time", [wrap(frame.time_s, PIECE_CLOCK_WRAP_S); 4]));
    }
}
