//! `--size` and `--margin`, and the size that a file gets when it is not told.

use crate::output::{Destination, Format};
use anyhow::{Context, Error, Result, ensure};
use glam::{DVec2, UVec2};
use motefx::{
    limits::{MAX_SNAPSHOT_MEGAPIXELS, MAX_SNAPSHOT_SIDE},
    media::Shape,
};
use std::str::FromStr;

/// As in the playground's export dialog.
const SHORT_SIDE: f64 = 1080.0;
const GIF_SHORT_SIDE: f64 = 480.0;
const LONG_SIDE: f64 = 3840.0;

/// A side that is left out follows the shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    width: Option<u32>,
    height: Option<u32>,
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const ADVICE: &str = "Use a width and a height, such as 1920x1080, or one of them, such as 800 or x600.";
        let side = |text: &str| (!text.is_empty()).then(|| text.parse()).transpose().ok().context(ADVICE);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, ""));
        let size = Self { width: side(width)?, height: side(height)? };
        ensure!(size.width.or(size.height).is_some() && size.width != Some(0) && size.height != Some(0), ADVICE);
        check_limits(UVec2::new(size.width.unwrap_or(1), size.height.unwrap_or(1)))?;
        Ok(size)
    }
}

impl Size {
    pub fn in_pixels(self, shape: Shape, destination: &Destination) -> Result<UVec2> {
        let size = match (self.width.map(f64::from), self.height.map(f64::from)) {
            (Some(width), Some(height)) => DVec2::new(width, height),
            (Some(width), None) => DVec2::new(width, width / shape.ratio()),
            (None, Some(height)) => DVec2::new(height * shape.ratio(), height),
            (None, None) => usual_size(shape, destination),
        };
        let size = size.round().as_uvec2().max(UVec2::ONE);
        check_limits(size)?;
        Ok(if destination.format.is_video() { (size & !1).max(UVec2::splat(2)) } else { size })
    }
}

/// A picture of pixels is never enlarged, and a still keeps all of them if it can.
fn usual_size(shape: Shape, destination: &Destination) -> DVec2 {
    let (size, most_scale) = match shape {
        Shape::Pixels(width, height) => (UVec2::new(width, height).as_dvec2(), 1.0),
        Shape::Ratio(ratio) => (DVec2::new(ratio, 1.0), f64::INFINITY),
    };
    let scale = if matches!(shape, Shape::Pixels(..)) && destination.is_still() {
        // Rounding must not take it past the limit.
        let most_pixels = MAX_SNAPSHOT_MEGAPIXELS as f64 * 1e6 - size.element_sum();
        (MAX_SNAPSHOT_SIDE as f64 / size.max_element()).min((most_pixels / size.element_product()).sqrt())
    } else {
        let short_side = if destination.format == Format::Gif { GIF_SHORT_SIDE } else { SHORT_SIDE };
        (short_side / size.min_element()).min(LONG_SIDE / size.max_element())
    };
    size * scale.min(most_scale)
}

fn check_limits(size: UVec2) -> Result<()> {
    let pixels = u64::from(size.x) * u64::from(size.y);
    ensure!(
        size.max_element() as usize <= MAX_SNAPSHOT_SIDE && pixels <= MAX_SNAPSHOT_MEGAPIXELS as u64 * 1_000_000,
        "The size is past the limit of {MAX_SNAPSHOT_SIDE} pixels a side and {MAX_SNAPSHOT_MEGAPIXELS} megapixels."
    );
    Ok(())
}

#[derive(Clone, Copy, Debug)]
pub enum Margin {
    /// Of the short side.
    Share(f64),
    Pixels(f64),
}

impl FromStr for Margin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| {
            let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
            number.context("Use a share of the short side, such as 0.1 or 10%, or pixels, such as 40 or 40px.")
        };
        Ok(match (text.strip_suffix('%'), text.strip_suffix("px")) {
            (Some(percent), _) => Self::Share(number(percent)? / 100.0),
            (_, Some(pixels)) => Self::Pixels(number(pixels)?),
            _ if number(text)? < 1.0 => Self::Share(number(text)?),
            _ => Self::Pixels(number(text)?),
        })
    }
}

impl Margin {
    pub fn as_share(self, short_side: u32) -> f64 {
        match self {
            Self::Share(share) => share,
            Self::Pixels(pixels) => pixels / f64::from(short_side),
        }
    }
}
