//! Turns frames into files.

mod clip;
mod gif;
mod pictures;
mod pipeline;
mod video;
mod yuv;

pub use clip::Clip;
pub use pipeline::encode;
