//! A value over time, as straight lines. Easings are flattened into those once, so a long replay stays cheap.

use super::{clock::wrap_exactly, mix::Interpolation};
use glam::Vec4;

/// A time in seconds, and a value.
pub type Point = (f32, Vec4);

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Curve {
    /// In order of time. Two at one time are a jump, and the ends hold.
    points: Vec<Point>,
    interpolation: Interpolation,
    /// At 0 it never repeats.
    pub period_s: f64,
}

impl Curve {
    pub fn new(points: Vec<Point>, interpolation: Interpolation, period_s: f64) -> Self {
        Self { points, interpolation, period_s }
    }

    /// One number over time.
    pub fn of_numbers(points: impl IntoIterator<Item = (f64, f64)>, period_s: f64) -> Self {
        let points = points.into_iter().map(|(time_s, number)| (time_s as f32, Vec4::X * number as f32));
        Self::new(points.collect(), Interpolation::Smooth, period_s)
    }

    pub fn constant(number: f64) -> Self {
        Self::of_numbers([(0.0, number)], 0.0)
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The time from which it stays as it is.
    pub fn end_s(&self) -> f64 {
        if self.period_s > 0.0 { f64::INFINITY } else { self.points.last().map_or(0.0, |last| last.0.into()) }
    }

    /// For how long from this time it stays as it is, at least.
    pub fn holds_s(&self, time_s: f64) -> f64 {
        let time_s = self.within_period(time_s);
        let passed = self.points.partition_point(|point| f64::from(point.0) <= time_s);
        let ahead = &self.points[passed.saturating_sub(1)..];
        let change = ahead.windows(2).find(|ends| ends[0].1 != ends[1].1).map(|ends| f64::from(ends[0].0));
        let lap_s = if self.period_s > 0.0 { self.period_s } else { f64::INFINITY };
        (change.unwrap_or(lap_s).min(lap_s) - time_s).max(0.0)
    }

    pub fn at(&self, time_s: f64) -> Vec4 {
        let time_s = self.within_period(time_s) as f32;
        let passed = self.points.partition_point(|point| point.0 <= time_s);
        let point = |index: usize| self.points.get(index).or(self.points.last()).copied().unwrap_or_default();
        let (from_s, from) = point(passed.saturating_sub(1));
        let (to_s, to) = point(passed);
        let value = if to_s > from_s { from + (to - from) * ((time_s - from_s) / (to_s - from_s)) } else { from };
        self.interpolation.finish(value)
    }

    fn within_period(&self, time_s: f64) -> f64 {
        if self.period_s > 0.0 { wrap_exactly(time_s, self.period_s) } else { time_s }
    }
}
