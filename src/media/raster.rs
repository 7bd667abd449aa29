//! Decodes a picture of pixels as an `<img>` shows it: upright and in sRGB.

use super::{color::Profile, file::MediaFile, streamed::Decoder};
use crate::{
    error::{Error, Result},
    player::Picture,
};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};
use std::{fmt::Display, io::Cursor};

/// What has to be done to a file's pixels before they are shown.
pub struct Corrections {
    profile: Profile,
    orientation: Orientation,
}

impl Corrections {
    /// Reads only the header, and refuses a picture that is too large before any room is made for it.
    pub fn read(file: &MediaFile, bytes: &[u8], format: ImageFormat) -> Result<Self> {
        let failed = |cause| damaged(file, format, cause);
        let mut decoder = reader(bytes, format).into_decoder().map_err(failed)?;
        let (width, height) = decoder.dimensions();
        Picture::count_pixels(width, height).map_err(|error| error.within(format!("{file} is {width}x{height}")))?;
        let profile = Profile::new(decoder.icc_profile().map_err(failed)?, bytes);
        Ok(Self { profile, orientation: decoder.orientation().map_err(failed)? })
    }

    pub fn apply(&self, image: DynamicImage) -> Result<Picture> {
        let mut image = DynamicImage::from(self.profile.to_srgb(image));
        image.apply_orientation(self.orientation);
        Picture::from_rgba(image.width(), image.height(), image.into_bytes())
    }
}

/// A picture that does not move.
pub struct Still {
    file: MediaFile,
    format: ImageFormat,
    decoded: Option<Picture>,
}

impl Still {
    pub fn new(file: MediaFile, format: ImageFormat) -> Self {
        Self { file, format, decoded: None }
    }

    fn decode(&self) -> Result<Picture> {
        let Self { file, format, .. } = self;
        let bytes = file.read()?;
        let corrections = Corrections::read(file, &bytes, *format)?;
        if *format == ImageFormat::Jpeg && !has_jpeg_end(&bytes) {
            return Err(damaged(file, *format, "its end is missing"));
        }
        corrections.apply(reader(&bytes, *format).decode().map_err(|cause| damaged(file, *format, cause))?)
    }
}

impl Decoder for Still {
    fn picture_at(&mut self, _time_s: f64) -> Result<Picture> {
        let picture = self.decoded.take().map_or_else(|| self.decode(), Ok)?;
        Ok(self.decoded.insert(picture).clone())
    }

    fn release(&mut self) {
        self.decoded = None;
    }

    fn length_s(&self) -> Option<f64> {
        None
    }
}

pub fn damaged(file: &MediaFile, format: ImageFormat, cause: impl Display) -> Error {
    let format = format!("{format:?}").to_uppercase();
    let cause = cause.to_string();
    file.unreadable(format_args!("is a damaged or incomplete {format} ({}). Save it again", cause.trim()))
}

/// The decoder would fill the rest of a photo that is cut short with grey, and say nothing.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    let mut rest = bytes.get(2..).unwrap_or_default();
    // The segments before the scan are skipped whole, since one may hold a small JPEG with an end of its own.
    while let [0xff, marker, high, low, ..] = *rest
        && marker != SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END)
}

/// The size has been held to our own limit, which is above the library's.
fn reader(bytes: &[u8], format: ImageFormat) -> ImageReader<Cursor<&[u8]>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    reader
}
