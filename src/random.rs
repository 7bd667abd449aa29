//! Integer hashing: the same numbers on every machine, and the same as `shaders/lib/hash.glsl`.

pub fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// Any number as a seed of 24 bits, which a float uniform carries exactly.
pub fn seed_from(number: f64) -> u32 {
    let bits = number.to_bits();
    scramble(scramble((bits >> 32) as u32) ^ bits as u32) >> 8
}

/// A stream of numbers that depends only on the seed and a key.
#[derive(Clone)]
pub struct Random(u32);

impl Random {
    pub fn new(seed: u32, key: u32) -> Self {
        Self(scramble(key) ^ seed)
    }

    /// The next number in `0..1`.
    pub fn unit(&mut self) -> f32 {
        self.0 = scramble(self.0.wrapping_add(0x9e37_79b9));
        (self.0 >> 8) as f32 / 16_777_216.0
    }

    /// The next number in `-1..1`.
    pub fn signed(&mut self) -> f32 {
        self.unit() * 2.0 - 1.0
    }
}
