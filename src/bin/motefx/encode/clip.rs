//! What every encoder is told, and what it does.

use crate::{color::Color, output::Format};
use anyhow::Result;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Clip {
    pub format: Format,
    pub width: u32,
    pub height: u32,
    pub fps: f64,
    /// A still has one.
    pub frames: u32,
    pub loops: bool,
    pub background: Color,
    /// A file of raw samples, as `ScenePlayer::write_sound` gives them.
    pub soundtrack: Option<PathBuf>,
}

impl Clip {
    pub fn has_alpha(&self) -> bool {
        !self.background.is_opaque()
    }

    pub fn duration_s(&self) -> f64 {
        f64::from(self.frames) / self.fps
    }
}

pub trait Encoder: Send {
    /// Frames come in order, as sRGB with straight alpha, and are on their background.
    fn add(&mut self, index: u32, pixels: &[[u8; 4]]) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}
