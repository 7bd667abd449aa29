//! A colour from the command line.

use anyhow::{Error, Result, anyhow};
use std::{array, fmt, str::FromStr};

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [u8; 4]);

impl FromStr for Color {
    type Err = Error;

    fn from_str(css: &str) -> Result<Self> {
        let color = color::parse_color(css.trim())
            .map_err(|_| anyhow!("Use a CSS colour, such as white, \"#060609\" or transparent."))?;
        Ok(Self(color.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{:08x}", u32::from_be_bytes(self.0))
    }
}

impl Color {
    pub const NONE: Self = Self([0; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    pub fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    pub fn over(self, other: Self) -> Self {
        Self(over(self.0, other.0))
    }
}

fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    let top_weight = u32::from(top[3]) * 255;
    let bottom_weight = u32::from(bottom[3]) * u32::from(255 - top[3]);
    let weight = top_weight + bottom_weight;
    let mix = |at: usize| u32::from(top[at]) * top_weight + u32::from(bottom[at]) * bottom_weight + weight / 2;
    array::from_fn(|at| if at < 3 { mix(at) / weight.max(1) } else { (weight + 127) / 255 } as u8)
}
