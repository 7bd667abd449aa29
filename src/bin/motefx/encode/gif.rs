//! A GIF with a palette for each frame, and dithered.

use super::clip::{Clip, Encoder};
use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Frame, Repeat};
use glam::Vec3A;
use std::{
    fs::File,
    io::{BufWriter, Write},
    mem,
    path::Path,
};

/// A palette is chosen from about this many of a frame's pixels.
const SAMPLES: usize = 20_000;
/// An alpha this near to clear or to solid counts as that, since it would show only as stray dots.
const FAINTEST: f32 = 8.0;
/// In a transparent GIF, the entry after the colours stands for none.
const CLEAR: u8 = u8::MAX;

pub struct GifEncoder<'a> {
    clip: &'a Clip,
    file: gif::Encoder<BufWriter<File>>,
}

impl<'a> GifEncoder<'a> {
    pub fn new(clip: &'a Clip, path: &Path) -> Result<Self> {
        let writer = BufWriter::new(File::create(path)?);
        let mut file = gif::Encoder::new(writer, clip.width.try_into()?, clip.height.try_into()?, &[])?;
        if clip.loops {
            file.set_repeat(Repeat::Infinite)?;
        }
        Ok(Self { clip, file })
    }
}

impl Encoder for GifEncoder<'_> {
    fn add(&mut self, index: u32, pixels: &[[u8; 4]]) -> Result<()> {
        let clip = self.clip;
        let palette = NeuQuant::new(1, if clip.has_alpha() { CLEAR.into() } else { 256 }, &sample(pixels));
        // Delays are whole hundredths of a second. Rounding each frame's end, not its length, keeps their sum exact.
        let end_of = |frames: u32| (f64::from(frames) * 100.0 / clip.fps).round() as u32;
        let frame = Frame {
            width: clip.width.try_into()?,
            height: clip.height.try_into()?,
            delay: (end_of(index + 1) - end_of(index)).try_into()?,
            dispose: if clip.has_alpha() { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: clip.has_alpha().then_some(CLEAR),
            buffer: dither(pixels, clip.width as usize, &palette).into(),
            palette: Some(palette.color_map_rgb()),
            ..Frame::default()
        };
        Ok(self.file.write_frame(&frame)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.file.into_inner()?.flush()?)
    }
}

/// Of the pixels that can be seen, made opaque. It steps by the golden ratio, which no row length falls in with.
fn sample(pixels: &[[u8; 4]]) -> Vec<u8> {
    let seen: Vec<[u8; 4]> = pixels.iter().copied().filter(|pixel| f32::from(pixel[3]) > FAINTEST).collect();
    let pick = |nth: usize| seen.get(((nth as f64 * 0.618_034).fract() * seen.len() as f64) as usize);
    (0..SAMPLES)
        .map(|nth| pick(nth).unwrap_or(&[0; 4]))
        .flat_map(|&[red, green, blue, _]| [red, green, blue, 255])
        .collect()
}

/// A GIF's pixel is clear or solid, so a faint glow is a few solid ones. They stay in place from frame to frame.
fn is_clear(alpha: u8, x: usize, y: usize) -> bool {
    // The R2 sequence spreads the thresholds evenly.
    let threshold = || FAINTEST + (255.0 - 2.0 * FAINTEST) * (x as f32 * 0.754_877_7 + y as f32 * 0.569_840_3).fract();
    alpha < u8::MAX && f32::from(alpha) <= threshold()
}

/// Floyd-Steinberg: each pixel's error is handed on to its neighbours, which turns bands into grain.
fn dither(pixels: &[[u8; 4]], width: usize, palette: &NeuQuant) -> Vec<u8> {
    let to_vector = |pixel: [u8; 4]| Vec3A::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
    let colors: Vec<Vec3A> = (0..).map_while(|index| palette.lookup(index)).map(to_vector).collect();
    let mut indices = vec![CLEAR; pixels.len()];
    // With a spare column at each end.
    let mut errors = vec![Vec3A::ZERO; width + 2];
    let mut errors_below = errors.clone();
    for (y, (row, indices)) in pixels.chunks(width).zip(indices.chunks_mut(width)).enumerate() {
        for (x, &pixel) in row.iter().enumerate().filter(|&(x, pixel)| !is_clear(pixel[3], x, y)) {
            let wanted = (to_vector(pixel) + errors[x + 1]).clamp(Vec3A::ZERO, Vec3A::splat(255.0));
            let index = palette.index_of(&(wanted + 0.5).extend(255.0).to_array().map(|channel| channel as u8));
            indices[x] = index as u8;
            let error = (wanted - colors[index]) / 16.0;
            errors[x + 2] += error * 7.0;
            errors_below[x] += error * 3.0;
            errors_below[x + 1] += error * 5.0;
            errors_below[x + 2] += error;
        }
        mem::swap(&mut errors, &mut errors_below);
        errors_below.fill(Vec3A::ZERO);
    }
    indices
}
