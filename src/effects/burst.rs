//! The pieces of every `burst()` that is in the air, in one draw. Each flies by a closed form of its age.
//!
//! It has no parameters and is no public effect. Its source is the table of pieces that `www/burst` writes.

use super::{EffectLogic, EffectTraits, Frame, Needs};
use crate::{
    animation::clock::wrap,
    passes::{
        Blend, Geometry, Passes,
        program::{LazyFiles, Program},
    },
};
use glam::Vec4;

pub const FILES: LazyFiles = &[["burst/piece.vs", "burst/piece.fs"]];
static PIECES: Program = Program::lazy(FILES, 0);

/// The shader and the script have the same two numbers.
const TEXELS_PER_PIECE: u32 = 3;
const CLOCK_WRAP_S: f64 = 1024.0;

#[derive(Clone)]
pub struct Burst;

impl EffectLogic for Burst {
    fn traits(&self) -> EffectTraits {
        EffectTraits { takes_model: true, ..EffectTraits::default() }
    }

    fn programs<'a>(&'a self, all: &mut Vec<&'a Program>) {
        all.push(&PIECES);
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let Some((cloud, table)) = frame.cloud else { return };
        passes.draw(&PIECES, Geometry::Quads(cloud.points / TEXELS_PER_PIECE), Blend::Over).read("u_table", table);
        frame.bind_sprites(passes.set("u_time", [wrap(frame.time_s, CLOCK_WRAP_S); 4]));
    }

    fn needs(&self, _values: &[Vec4]) -> Needs {
        Needs { points: u32::MAX, ..Needs::default() }
    }
}
