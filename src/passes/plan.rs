//! A shader effect, as data. The importer compiles text to this, and `effects::shader` runs it.

use super::{
    formula::Formula,
    list::{Blend, Filter, Format, Sampling},
    program::ProgramId,
};
use serde::Serialize;

/// The texture units that WebGL2 promises.
pub const MAX_IMAGES: usize = 16;

#[derive(Debug, Default, Serialize)]
pub struct Plan {
    /// A hash of its GLSL, which travels apart, as its layer's [`Code`](super::program::Code).
    pub code_id: [u8; 4],
    /// Each pass is compiled apart, with its index as a constant, and so without the others' code.
    pub has_program_per_pass: bool,
    pub inputs: u8,
    pub images: Vec<Image>,
    pub passes: Vec<PlannedPass>,
    /// The rate of each clock.
    pub clocks: Vec<Formula>,
    /// Seconds after which the clocks come round, or 0.
    pub period: Option<Formula>,
    /// While this is 0 and the pointer is away, its programs are plain.
    pub plain: Option<Formula>,
    pub transition: Option<Transition>,
    pub needs_picture: bool,
    /// Its alpha is ignored, as its home site does.
    pub is_opaque: bool,
    pub reads_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Image {
    /// The source, the `to` picture or the mask.
    Picture(u8),
    /// The same, with y down.
    Flipped(u8),
    /// The nth picture that the shader imports.
    File(u8),
    Buffer {
        is_persistent: bool,
        format: Format,
    },
}

#[derive(Debug, Default, Serialize)]
pub struct PlannedPass {
    /// An index into the images. `None` is the layer itself.
    pub target: Option<u8>,
    pub width: Option<Formula>,
    pub height: Option<Formula>,
    /// `None` fills the target.
    pub sprites: Option<Sprites>,
    pub blend: Blend,
    /// For the samplers `mfx_image0` and on: an index into the images, and how it is read.
    pub reads: Vec<(u8, Option<Sampling>)>,
}

#[derive(Debug, Serialize)]
pub struct Sprites {
    pub are_points: bool,
    pub count: Formula,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Transition {
    /// The input that a trigger drives.
    pub progress: u8,
    /// The images that it starts and ends on.
    pub start: u8,
    pub end: u8,
}

impl Plan {
    /// For this code. `plan_reader` reads it back, so a change to these types is also one there.
    pub fn pack(&mut self, [vertex, fragment]: &[String; 2]) -> Vec<u8> {
        self.code_id = ProgramId::of(vertex).and(fragment.as_bytes()).0.to_le_bytes();
        postcard::to_allocvec(self).expect("a plan has only lists of known length")
    }

    pub fn is_mipmapped(&self, image: u8) -> bool {
        let mut reads = self.passes.iter().flat_map(|pass| &pass.reads);
        reads.any(|&(read, sampling)| read == image && sampling.is_some_and(|it| it.filter == Filter::Mipmap))
    }

    pub fn has_feedback(&self) -> bool {
        self.images.iter().any(|image| matches!(image, Image::Buffer { is_persistent: true, .. }))
    }
}
