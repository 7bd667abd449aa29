//! Time is `f64` in Rust. Shaders get only wrapped phases, so a month in looks like the first minute.

use glam::Vec2;
use std::f64::consts::TAU;
use wide::f64x2;

/// `shaders/lib/noise.glsl` repeats after this distance along every axis.
pub const NOISE_PERIOD: f64 = 192.0;

/// `value` brought into `0..period`.
pub fn wrap_exactly(value: f64, period: f64) -> f64 {
    value - (value / period).floor() * period
}

/// The same, as a shader takes it.
pub fn wrap(value: f64, period: f64) -> f32 {
    wrap_exactly(value, period) as f32
}

pub fn phase(radians: f64) -> f32 {
    wrap(radians, TAU)
}

/// A count that grows without bound, as a whole part that shaders hash (modulo 65536) and a fraction.
pub fn split(value: f64) -> [f32; 2] {
    [wrap(value.floor(), 65536.0), wrap(value, 1.0)]
}

/// (cos, sin) of an angle in turns.
pub fn unit_vector(turns: f64) -> Vec2 {
    // A pile of balls magnifies the last bit of a launch, so rounding this any other way changes saved scenes.
    let angle = (f64::from(wrap(turns + 0.5, 1.0)) - 0.5) * TAU;
    // The standard library's sine also handles huge angles, with tables that every page would download.
    let (sin, cos) = f64x2::splat(angle).sin_cos();
    Vec2::new(cos.to_array()[0] as f32, sin.to_array()[0] as f32)
}

/// Time for something that has to come back each `period_s`: it swings to and fro at the true pace.
/// With no period it is the time itself.
pub fn sway(time_s: f64, period_s: f32) -> f64 {
    let period_s = f64::from(period_s);
    if period_s > 0.0 { f64::from(unit_vector(time_s / period_s).y) * period_s / TAU } else { time_s }
}

/// From 0 to 1 and back in two runs, resting at each end for half of the time.
pub fn shuttle(runs: f64) -> f32 {
    ((1.0 - (wrap(runs, 2.0) - 1.0).abs()) * 2.0 - 0.5).clamp(0.0, 1.0)
}

/// The nearest rate, in radians a second, that makes whole turns in the period.
pub fn looped_rate(rate: f64, period_s: f32) -> f64 {
    let period_s = f64::from(period_s);
    let turns = (rate * period_s / TAU + 0.5).floor().max(1.0);
    if period_s > 0.0 && rate > 0.0 { turns * TAU / period_s } else { rate }
}

/// The phase of something that turns at that rate.
pub fn looped_phase(rate: f64, time_s: f64, period_s: f32) -> f32 {
    phase(time_s * looped_rate(rate, period_s))
}

/// Where something that moves through noise at `rate` units a second has got to. With a period it goes round a circle
/// of that length, and so keeps its pace however short the loop.
pub fn travel(rate: f64, time_s: f64, period_s: f32) -> Vec2 {
    let period_s = f64::from(period_s);
    if period_s > 0.0 {
        (Vec2::X - unit_vector(time_s / period_s)).perp() * (rate * period_s / TAU) as f32
    } else {
        Vec2::X * wrap(rate * time_s, NOISE_PERIOD)
    }
}

/// How many of an effect's speeds can have a clock each.
pub const MAX_CLOCKS: usize = 4;

/// How far each of a layer's rates has carried it, so that a change of rate changes the speed and not the phase.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clocks {
    pub distances: [f64; MAX_CLOCKS],
    /// Each rate's mean, where keyframes repeat.
    pub means: Option<[f64; MAX_CLOCKS]>,
}

impl Clocks {
    /// A steady rate and a time that give one clock's distance. In a loop that time runs through one period each period.
    pub fn steady(self, clock: usize, rate: f64, time_s: f64, period_s: f32) -> (f64, f64) {
        let distance = self.distances[clock];
        let rate = self.means.map_or(rate, |means| means[clock]);
        match self.means {
            _ if period_s == 0.0 => (1.0, distance),
            Some(_) if rate != 0.0 => (rate, distance / rate),
            _ => (rate, time_s),
        }
    }
}
