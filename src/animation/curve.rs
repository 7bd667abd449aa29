//! A value over time. The script flattens keyframes and their easings into straight lines, as CSS's `linear()` does.

use super::clock::wrap_exactly;
use glam::Vec4;

choice!(
    /// How a point's four numbers become a value.
    pub Reading {
        Smooth = "smooth",
        Whole = "whole",
        /// The option that it leaves, the one that it goes to, and how far it is.
        Choice = "choice",
    }
);

/// A time in seconds, and four numbers.
type Point = [f32; 5];

#[derive(Clone, Debug)]
pub struct Curve {
    /// In order of time. Two at one time are a jump, and the ends hold.
    points: Vec<f32>,
    pub reading: Reading,
    /// At 0 it never repeats.
    pub period_s: f64,
}

impl Curve {
    /// `None` if there is not one whole point.
    pub fn new(points: &[f32], reading: Reading, period_s: f64) -> Option<Self> {
        (points.len() >= 5).then(|| Self { points: points.into(), reading, period_s })
    }

    /// The time from which it stays as it is.
    pub fn end_s(&self) -> f64 {
        if self.period_s > 0.0 { f64::INFINITY } else { self.points().last().map_or(0.0, |last| last[0].into()) }
    }

    /// A choice is the nearer option, followed by its own three numbers.
    pub fn at(&self, time_s: f64) -> Vec4 {
        let time_s = if self.period_s > 0.0 { wrap_exactly(time_s, self.period_s) } else { time_s } as f32;
        let points = self.points();
        let passed = points.partition_point(|point| point[0] <= time_s);
        let [(from_s, from), (to_s, to)] = [passed.saturating_sub(1), passed].map(|index| {
            let [time_s, x, y, z, w] = points.get(index).or(points.last()).copied().unwrap_or_default();
            (time_s, Vec4::new(x, y, z, w))
        });
        let value = if to_s > from_s { from + (to - from) * ((time_s - from_s) / (to_s - from_s)) } else { from };
        match self.reading {
            Reading::Smooth => value,
            Reading::Whole => (value + 0.5).floor(),
            Reading::Choice => Vec4::new(if value.z < 0.5 { value.x } else { value.y }, value.x, value.y, value.z),
        }
    }

    fn points(&self) -> &[Point] {
        self.points.as_chunks().0
    }
}
