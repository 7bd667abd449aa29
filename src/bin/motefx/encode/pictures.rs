//! A PNG or a JPEG for each frame.

use super::clip::{Clip, Encoder};
use crate::output::{Format, Staging};
use anyhow::Result;
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::{
        jpeg::JpegEncoder,
        png::{CompressionType, FilterType, PngEncoder},
    },
};
use std::{borrow::Cow, fs};

const JPEG_QUALITY: u8 = 92;

pub struct PictureEncoder<'a> {
    clip: &'a Clip,
    staging: &'a Staging,
}

impl<'a> PictureEncoder<'a> {
    pub fn new(clip: &'a Clip, staging: &'a Staging) -> Self {
        Self { clip, staging }
    }
}

impl Encoder for PictureEncoder<'_> {
    fn add(&mut self, index: u32, pixels: &[[u8; 4]]) -> Result<()> {
        let &Clip { format, width, height, frames, .. } = self.clip;
        let (bytes, layout) = if self.clip.has_alpha() {
            (Cow::from(pixels.as_flattened()), ExtendedColorType::Rgba8)
        } else {
            (pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect(), ExtendedColorType::Rgb8)
        };
        let mut file = Vec::new();
        if format == Format::Jpeg {
            JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).write_image(&bytes, width, height, layout)?;
        } else {
            // A still is published, and frames go on to an editor.
            let compression = if frames == 1 { CompressionType::Default } else { CompressionType::Fast };
            let encoder = PngEncoder::new_with_quality(&mut file, compression, FilterType::Adaptive);
            encoder.write_image(&bytes, width, height, layout)?;
        }
        Ok(fs::write(self.staging.file(index), file)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}
