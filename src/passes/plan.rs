//! A shader effect, as data. The importer compiles text to this, and `effects::shader` runs it.

use super::{
    formula::Formula,
    list::{Blend, Filter, Format, Sampling},
    program::ShaderCode,
};
use crate::{packed::pack, params::EffectInfo};
use serde::{Deserialize, Serialize, Serializer};

/// The texture units that WebGL2 promises.
pub const MAX_IMAGES: usize = 16;

/// All that the engine needs to play a shader.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
pub struct ShaderData {
    pub info: EffectInfo,
    /// Only the engine reads it, so it passes through the script as bytes.
    #[serde(serialize_with = "packed")]
    #[cfg_attr(feature = "catalogue", ts(type = "number[]"))]
    pub plan: Plan,
    pub code: ShaderCode,
    pub imports: Vec<Import>,
}

fn packed<S: Serializer>(plan: &Plan, serializer: S) -> Result<S::Ok, S::Error> {
    pack(plan).serialize(serializer)
}

/// A picture that a shader asks for besides its source.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Import {
    /// By its path from the shader.
    File(String),
    /// Sound as one row, so many pixels wide.
    Waveform(u32),
    Spectrum(u32),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// Each pass is compiled apart, with its index as a constant, and so without the others' code.
    pub has_program_per_pass: bool,
    pub images: Vec<Image>,
    pub passes: Vec<PlannedPass>,
    /// The rate of each clock.
    pub clocks: Vec<Formula>,
    /// Seconds after which the clocks come round, or 0.
    pub period: Option<Formula>,
    /// While this is 0 and the pointer is away, its programs are plain.
    pub plain: Option<Formula>,
    pub transition: Option<Transition>,
    /// Its alpha is ignored, as its home site does.
    pub is_opaque: bool,
    pub reads_time: bool,
    /// It is light, which fades out towards the edges of a layer's box.
    pub spills: bool,
    pub claims: Claims,
}

/// What a shader says of how often and how finely it must be drawn. `effects::RateOfChange` describes the first three.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Claims {
    pub moves: Option<Formula>,
    pub fades: Option<Formula>,
    pub gain: Option<Formula>,
    /// The short side past which more pixels do not show, or 0.
    pub useful_side: Option<Formula>,
    /// For some images, by index: how far a pass reads them from the pixel that it draws, in short sides.
    pub reaches: Vec<(u8, Formula)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Debug, Default, Serialize, Deserialize)]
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

#[derive(Debug, Serialize, Deserialize)]
pub struct Sprites {
    pub are_points: bool,
    pub count: Formula,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Transition {
    /// The input that a trigger drives.
    pub progress: u8,
    /// The images that it starts and ends on.
    pub start: u8,
    pub end: u8,
}

impl Plan {
    pub fn is_mipmapped(&self, image: u8) -> bool {
        let mut reads = self.passes.iter().flat_map(|pass| &pass.reads);
        reads.any(|&(read, sampling)| read == image && sampling.is_some_and(|it| it.filter == Filter::Mipmap))
    }

    pub fn has_feedback(&self) -> bool {
        self.images.iter().any(|image| matches!(image, Image::Buffer { is_persistent: true, .. }))
    }
}
