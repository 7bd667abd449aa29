//! The formats that can be written.

use anyhow::{Result, bail};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Png,
    Jpeg,
    Gif,
    Mp4,
    Webm,
}

impl Format {
    pub fn of(name: &str) -> Result<Self> {
        let ending = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match ending.to_str() {
            Some("png") => Self::Png,
            Some("jpg" | "jpeg") => Self::Jpeg,
            Some("gif") => Self::Gif,
            Some("mp4") => Self::Mp4,
            Some("webm") => Self::Webm,
            _ => bail!("Its ending chooses the format. Use .png, .jpg, .gif, .mp4 or .webm."),
        })
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg)
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }

    pub fn has_alpha(self) -> bool {
        !matches!(self, Self::Jpeg | Self::Mp4)
    }
}
