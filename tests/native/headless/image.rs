//! Pixels, and how far two sets of them are apart.

use glam::{DVec2, DVec4, UVec2};
use motefx::Picture;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// RGBA, in rows from the top.
#[derive(Clone, PartialEq)]
pub struct Image {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn from_bytes(size: [u32; 2], bytes: &[u8]) -> Self {
        assert_eq!(bytes.len() as u32, size[0] * size[1] * 4);
        Self { size, pixels: bytes.as_chunks().0.into() }
    }

    pub fn from_fn([width, height]: [u32; 2], color: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self { size: [width, height], pixels: (0..width * height).map(|at| color(at % width, at / width)).collect() }
    }

    /// By its path from `tests/references`.
    pub fn load(path: &str) -> Self {
        let file = image::open(format!("tests/references/{path}")).unwrap().into_rgba8();
        Self::from_bytes(file.dimensions().into(), &file)
    }

    pub fn picture(&self) -> Picture {
        Picture::from_rgba(self.size[0], self.size[1], self.pixels.as_flattened()).unwrap()
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    pub fn crop(&self, left: u32, top: u32, size: [u32; 2]) -> Self {
        Self::from_fn(size, |x, y| self.at(left + x, top + y))
    }

    pub fn over_black(&self) -> Self {
        let flatten = |pixel| {
            let [red, green, blue, _] = premultiplied(pixel).map(|level| level.round() as u8);
            [red, green, blue, 255]
        };
        Self { size: self.size, pixels: self.pixels.iter().map(flatten).collect() }
    }

    /// The middle of the pixels that match, from 0 to 1 with y down.
    pub fn centre_of(&self, matches: impl Fn([u8; 4]) -> bool) -> Option<[f64; 2]> {
        let [width, height] = self.size;
        let found: Vec<u32> = (0..width * height).filter(|&at| matches(self.pixels[at as usize])).collect();
        let mean = |place: &dyn Fn(u32) -> u32| {
            found.iter().map(|&at| f64::from(place(at)) + 0.5).sum::<f64>() / found.len() as f64
        };
        let centre = [mean(&|at| at % width) / f64::from(width), mean(&|at| at / width) / f64::from(height)];
        (!found.is_empty()).then_some(centre)
    }

    /// In levels of 255, over three channels a pixel, as `difference` in the browser's tests has it.
    pub fn mean_difference(&self, other: &Self) -> f64 {
        self.differences(other).sum::<f64>() / (self.pixels.len() * 3) as f64
    }

    pub fn max_difference(&self, other: &Self) -> f64 {
        self.differences(other).fold(0.0, f64::max)
    }

    /// The most levels by which a pixel lies outside the range of the other image's 3 by 3 around it, once that
    /// range is widened at each end by the share `slack` of itself.
    ///
    /// The outermost pixels are left out, since a thing may have come there from outside.
    pub fn max_outside_neighbours(&self, other: &Self, slack: f64) -> f64 {
        let [width, height] = self.size;
        let mut most = 0.0;
        for (x, y) in (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y))) {
            let own = self.at(x, y);
            let facing = other.at(x, y);
            // Most pixels are too close to the one that faces them to raise the result.
            if own[3] == facing[3] && (0..3).all(|at| f64::from(own[at].abs_diff(facing[at])) <= most) {
                continue;
            }
            let around = (0..9).map(|nth| DVec4::from(premultiplied(&other.at(x + nth % 3 - 1, y + nth / 3 - 1))));
            let (low, high) = around.fold((DVec4::MAX, DVec4::MIN), |(low, high), it| (low.min(it), high.max(it)));
            let own = DVec4::from(premultiplied(&own));
            let room = (high - low) * slack;
            most = (own - own.clamp(low - room, high + room)).abs().max_element().max(most);
        }
        most
    }

    /// The levels within which 99% of pixels are of a smaller image, once that is scaled up as a browser scales a canvas.
    pub fn usual_difference_from_scaled(&self, small: &Self) -> f64 {
        /// A sample is enough for a percentile. This is a prime, so that it keeps to no columns.
        const STRIDE: usize = 7;
        let size = UVec2::from(self.size).as_dvec2();
        let difference = |at: u32| {
            let place = UVec2::new(at % self.size[0], at / self.size[0]).as_dvec2() + 0.5;
            let own = DVec4::from(premultiplied(&self.pixels[at as usize]));
            (own - small.bilinear(place / size).round()).abs().max_element()
        };
        let mut differences: Vec<_> = (0..self.pixels.len() as u32).step_by(STRIDE).map(difference).collect();
        let rank = differences.len() * 99 / 100;
        *differences.select_nth_unstable_by(rank, f64::total_cmp).1
    }

    /// Premultiplied, at a place from 0 to 1.
    fn bilinear(&self, place: DVec2) -> DVec4 {
        let last = UVec2::from(self.size) - 1;
        let texel = (place * UVec2::from(self.size).as_dvec2() - 0.5).max(DVec2::ZERO);
        let low = texel.as_uvec2();
        let high = (low + 1).min(last);
        let at = |x, y| DVec4::from(premultiplied(&self.at(x, y)));
        let row = |y| at(low.x, y).lerp(at(high.x, y), texel.x.fract());
        row(low.y).lerp(row(high.y), texel.y.fract())
    }

    /// Colours are multiplied by alpha, since that of a nearly clear pixel is mostly rounding.
    fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = f64> {
        assert_eq!(self.size, other.size);
        let [own, others] = [self, other].map(|image| image.pixels.iter().flat_map(premultiplied));
        own.zip(others).map(|(a, b)| (a - b).abs())
    }
}

fn premultiplied(pixel: &[u8; 4]) -> [f64; 4] {
    let [red, green, blue, alpha] = pixel.map(f64::from);
    [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
}

pub fn solid(color: [u8; 4]) -> Picture {
    Picture::from_rgba(1, 1, color).unwrap()
}

/// Red grows to the right and green downwards, and blue is a chessboard.
pub fn chart(size: [u32; 2]) -> Image {
    let ramp = |at: u32, side: u32| (at * 255 / side) as u8;
    Image::from_fn(size, |x, y| [ramp(x, size[0]), ramp(y, size[1]), [20, 230][(x / 8 + y / 8) as usize % 2], 255])
}

/// Dithering may move a level by one.
#[track_caller]
pub fn assert_color(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(&a, b)| a.abs_diff(b) <= 1), "{found:?} for {expected:?}");
}
