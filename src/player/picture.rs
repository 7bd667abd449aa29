//! A picture, wherever its pixels are kept, and the kind whose pixels are in memory.

use crate::{
    error::{Error, ErrorCode, Result, within_limit},
    input::{
        pairing::{SIDE, Thumbnail},
        viewport::{Placement, Rect},
    },
    limits::MAX_PICTURE_MEGAPIXELS,
    render::Destination,
};
use fast_image_resize::{
    FilterType, ResizeAlg, ResizeOptions, Resizer,
    images::{TypedImage, TypedImageRef},
    pixels::U8x4,
};
use glam::{UVec2, Vec2};
use std::{fmt, rc::Rc};

/// Lays a picture out at the size it is shown, so that a texture is never larger than its frame needs.
pub trait PictureData {
    /// The placement's crop, one texel to a pixel.
    fn upload(&self, placement: Placement, destination: Destination) -> Result<()>;

    /// Fills `bytes` with a frame in which the picture lies so, squeezed into a square. Morphs are paired by it.
    fn thumbnail(&self, _frame: Rect, _placement: Placement, _bytes: &mut Thumbnail) -> Result<()> {
        Ok(())
    }
}

/// A picture of any size. Copies share their pixels.
#[derive(Clone)]
pub struct Picture {
    pub(crate) size: Vec2,
    pub(crate) data: Rc<dyn PictureData>,
    /// A layer that is clipped to words fills them, where it would draw over another picture.
    pub(crate) is_words: bool,
}

impl Picture {
    /// From sRGB with straight alpha: four bytes a pixel, in rows from the top.
    pub fn from_rgba(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = rgba.into();
        let pixels = Self::count_pixels(width, height)?;
        if pixels == 0 || pixels * 4 != bytes.len() as u64 {
            let message =
                format!("{} bytes are not a picture of {width}x{height} pixels, with four bytes each.", bytes.len());
            return Err(Error::new(ErrorCode::SourceFormat, message));
        }
        let size = UVec2::new(width, height);
        Ok(Self::new(size.as_vec2(), Rc::new(Rgba { size, bytes })))
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.size.x as u32
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.size.y as u32
    }

    /// Fails past the limit.
    pub(crate) fn count_pixels(width: u32, height: u32) -> Result<u64> {
        let pixels = u64::from(width) * u64::from(height);
        within_limit((pixels / 1_000_000).try_into().unwrap_or(usize::MAX), MAX_PICTURE_MEGAPIXELS, "megapixels")?;
        Ok(pixels)
    }

    pub(crate) fn new(size: Vec2, data: Rc<dyn PictureData>) -> Self {
        Self { size, data, is_words: false }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Picture")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}

struct Rgba {
    size: UVec2,
    bytes: Vec<u8>,
}

impl Rgba {
    /// What lies in `part` when the whole lies in `whole`, at this size.
    fn resample(&self, part: Rect, whole: Rect, size_px: UVec2) -> Result<Vec<u8>> {
        let edge = |place: Vec2| ((place - whole.origin) / whole.size).clamp(Vec2::ZERO, Vec2::ONE).to_array();
        let [[left, top], [right, bottom]] = [part.origin, part.origin + part.size].map(edge);
        let column = |share: f32| f64::from(share) * f64::from(self.size.x);
        let row = |share: f32| f64::from(share) * f64::from(self.size.y);
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).crop(
            column(left),
            row(top),
            column(right) - column(left),
            row(bottom) - row(top),
        );
        let mut bytes = vec![0; size_px.x as usize * size_px.y as usize * 4];
        let failed = |cause: &dyn std::error::Error| {
            Error::new(ErrorCode::SourceFormat, format!("The picture cannot be scaled: {cause}."))
        };
        let from =
            TypedImageRef::<U8x4>::from_buffer(self.size.x, self.size.y, &self.bytes).map_err(|it| failed(&it))?;
        let mut to = TypedImage::<U8x4>::from_buffer(size_px.x, size_px.y, &mut bytes).map_err(|it| failed(&it))?;
        Resizer::new().resize_typed(&from, &mut to, &options).map_err(|it| failed(&it))?;
        Ok(bytes)
    }
}

impl PictureData for Rgba {
    fn upload(&self, placement: Placement, destination: Destination) -> Result<()> {
        let size_px = placement.crop.size.as_uvec2();
        let mut bytes = self.resample(placement.crop, placement.picture, size_px)?;
        for [red, green, blue, alpha] in bytes.as_chunks_mut().0 {
            for channel in [red, green, blue] {
                *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
        destination.write_pixels(size_px, &bytes)
    }

    fn thumbnail(&self, frame: Rect, Placement { area, picture, .. }: Placement, bytes: &mut Thumbnail) -> Result<()> {
        let cell = |place: Vec2| (place / frame.size * SIDE as f32).round().as_uvec2();
        let start = cell(area.origin).min(UVec2::splat(SIDE as u32 - 1));
        let size = cell(area.origin + area.size).max(start + 1) - start;
        let part = self.resample(area, picture, size)?;
        for (row, texels) in (start.y as usize..).zip(part.chunks(size.x as usize * 4)) {
            bytes[(row * SIDE + start.x as usize) * 4..][..texels.len()].copy_from_slice(texels);
        }
        Ok(())
    }
}
