//! Brings a decoded picture into sRGB by the profile that it came with, as a browser does.

use image::{DynamicImage, RgbaImage};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile, DataColorSpace, Layout, ToneReprCurve, TransformOptions};
use png::{ScaledFloat, SourceChromaticities};
use std::io::Cursor;

/// A browser takes a PNG for sRGB if it names only a gamma, and that is within this share of the usual one.
const GAMMA_TOLERANCE: f32 = 0.05;
const USUAL_GAMMA: f32 = 2.2;

/// What a file says of its colours.
pub struct Profile(Option<ColorProfile>);

impl Profile {
    /// `bytes` are the whole file's.
    pub fn new(icc: Option<Vec<u8>>, bytes: &[u8]) -> Self {
        Self(icc.and_then(|icc| ColorProfile::new_from_slice(&icc).ok()).or_else(|| png_profile(bytes)))
    }

    /// A browser ignores a profile that it cannot use, and so does this.
    pub fn to_srgb(&self, image: DynamicImage) -> RgbaImage {
        self.0.as_ref().and_then(|profile| convert(&image, profile)).unwrap_or_else(|| image.into_rgba8())
    }
}

/// A PNG can give a gamma and primaries in place of a profile.
fn png_profile(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let gamma = info.gama_chunk.filter(|gamma| info.srgb.is_none() && gamma.into_scaled() > 0)?.into_value().recip();
    if info.chrm_chunk.is_none() && (USUAL_GAMMA / gamma - 1.0).abs() < GAMMA_TOLERANCE {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    for curve in [&mut profile.red_trc, &mut profile.green_trc, &mut profile.blue_trc] {
        *curve = Some(ToneReprCurve::Parametric(vec![gamma]));
    }
    if let Some(SourceChromaticities { white, red, green, blue }) = info.chrm_chunk {
        let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
        let primaries = ColorPrimaries { red: point(red), green: point(green), blue: point(blue) };
        profile.update_rgb_colorimetry(point(white).to_xyyb(), primaries);
    }
    Some(profile)
}

fn convert(image: &DynamicImage, profile: &ColorProfile) -> Option<RgbaImage> {
    let (layout, pixels) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, image.to_rgba8().into_raw()),
        DataColorSpace::Gray if !image.color().has_color() => (Layout::GrayAlpha, image.to_luma_alpha8().into_raw()),
        // moxcms takes four inks in the layout of four channels.
        DataColorSpace::Cmyk if !image.color().has_alpha() => (Layout::Rgba, inks_of(image)),
        _ => return None,
    };
    let transform =
        profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, TransformOptions::default());
    let mut converted = RgbaImage::new(image.width(), image.height());
    transform.ok()?.transform(&pixels, &mut converted).ok()?;
    Some(converted)
}

/// The decoder has mixed the black into the other three. Chromium also applies the profile after that.
fn inks_of(image: &DynamicImage) -> Vec<u8> {
    image.to_rgb8().pixels().flat_map(|pixel| [!pixel[0], !pixel[1], !pixel[2], 0]).collect()
}
