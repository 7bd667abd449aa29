//! What is made of sound: a level from 0 to 1, and the waveform and spectrum that ISF's inputs take.

use std::f32::consts::PI;

/// All sound is heard as one channel at this rate, which keeps a long file small and gives a spectrum to 12 kHz.
pub const SAMPLE_RATE: f64 = 24_000.0;
/// The samples that are heard at once.
pub const WINDOW: usize = 1024;
/// The level has forgotten what is older than this.
pub const MEMORY_S: f64 = 1.5;

const HOPS_PER_S: f64 = 60.0;
/// In decibels: a quiet room, and a raised voice.
const LEVEL_RANGE_DB: (f32, f32) = (-48.0, -10.0);
const BAND_RANGE_DB: (f32, f32) = (-70.0, -10.0);
const ATTACK_S: f64 = 0.05;
const RELEASE_S: f64 = 0.2;

pub type Window = [f32; WINDOW];
pub type Bands = [f32; WINDOW / 2];

/// The window that starts at this sample. It is silent outside the samples.
pub fn window_at(samples: &[f32], start: isize) -> Window {
    let sample = |offset| samples.get(start.checked_add_unsigned(offset)? as usize).copied();
    std::array::from_fn(|offset| sample(offset).filter(|it| it.is_finite()).unwrap_or(0.0))
}

/// The level after hearing a window for so long. It rises with each syllable and falls gently, and lands on 0 in the
/// end so that a player can settle.
pub fn next_level(level: f32, window: &Window, elapsed_s: f64) -> f32 {
    follow(level, loudness_of(window), elapsed_s)
}

fn loudness_of(window: &Window) -> f32 {
    let power = window.iter().map(|sample| sample * sample).sum::<f32>() / WINDOW as f32;
    share_of(10.0 * power.log10(), LEVEL_RANGE_DB).powf(1.5)
}

fn follow(level: f32, loudness: f32, elapsed_s: f64) -> f32 {
    let lag_s = if loudness > level { ATTACK_S } else { RELEASE_S };
    let next = loudness + (level - loudness) * (-elapsed_s / lag_s).exp() as f32;
    if next < 0.002 { 0.0 } else { next }
}

/// A file, whose samples stay with their owner.
pub struct SoundFile {
    read: Box<dyn Fn(isize) -> Window>,
    /// By hop, once it has been worked out.
    loudness: Vec<Option<f32>>,
}

impl SoundFile {
    /// `read` gives the window that starts at a sample.
    pub fn new(sample_count: usize, read: impl Fn(isize) -> Window + 'static) -> Self {
        let hops = (sample_count + WINDOW) as f64 / SAMPLE_RATE * HOPS_PER_S;
        Self { read: Box::new(read), loudness: vec![None; hops as usize + 1] }
    }

    pub fn window_around(&self, time_s: f64) -> Window {
        (self.read)(((time_s * SAMPLE_RATE).round() - (WINDOW / 2) as f64) as isize)
    }

    /// The same for the same time, however the file is played.
    pub fn level_at(&mut self, time_s: f64) -> f32 {
        let last = (time_s * HOPS_PER_S) as usize;
        (last.saturating_sub((MEMORY_S * HOPS_PER_S) as usize)..=last).fold(0.0, |level, hop| {
            follow(level, self.loudness_at(hop), (time_s - hop as f64 / HOPS_PER_S).min(1.0 / HOPS_PER_S))
        })
    }

    fn loudness_at(&mut self, hop: usize) -> f32 {
        let Some(&known) = self.loudness.get(hop) else { return 0.0 };
        let loudness = known.unwrap_or_else(|| loudness_of(&self.window_around(hop as f64 / HOPS_PER_S)));
        self.loudness[hop] = Some(loudness);
        loudness
    }
}

/// The power in each band, under a Hann window.
pub fn band_powers(window: &Window) -> Bands {
    let mut tapered: Window = std::array::from_fn(|at| window[at] * (PI * at as f32 / WINDOW as f32).sin().powi(2));
    let bands = microfft::real::rfft_1024(&mut tapered);
    // The transform keeps its highest band there.
    bands[0].im = 0.0;
    bands.map(|band| band.norm_sqr())
}

/// A window, and its bands.
pub struct Heard {
    pub window: Window,
    pub bands: Bands,
}

impl Heard {
    pub const SILENCE: Self = Self { window: [0.0; _], bands: [0.0; _] };

    pub fn of(window: Window) -> Self {
        Self { bands: band_powers(&window), window }
    }

    /// From 0 to 1 in each column, with silence at a half.
    pub fn waveform(&self, columns: usize) -> Vec<f32> {
        (0..columns).map(|column| self.window[column * WINDOW / columns] / 2.0 + 0.5).collect()
    }

    /// From 0 to 1 in each column: its loudest band.
    pub fn spectrum(&self, columns: usize) -> Vec<f32> {
        let level = |column: usize| {
            let [from, to] = [column, column + 1].map(|edge| edge * self.bands.len() / columns);
            let power = self.bands[from..to.max(from + 1)].iter().copied().fold(0.0, f32::max);
            share_of(20.0 * (power.sqrt() * 4.0 / WINDOW as f32).log10(), BAND_RANGE_DB)
        };
        (0..columns).map(level).collect()
    }
}

fn share_of(decibels: f32, (low, high): (f32, f32)) -> f32 {
    ((decibels - low) / (high - low)).clamp(0.0, 1.0)
}
