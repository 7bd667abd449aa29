//! When a sequence's steps show. A position runs from 0 at the first step, and at their count it is the first again.

use super::{clock::wrap_exactly, curve::Curve};
use crate::params::decimal;

/// Seconds that a step is held unless it is told otherwise.
pub const DEFAULT_HOLD_S: f64 = 3.0;
/// How long a transition shader runs.
pub const TRANSITION_S: f64 = 1.5;
const FADE_S: f64 = 1.0;
/// Of the scrolling from one step to the next, this share at each end shows a step whole.
const SCROLL_REST: f64 = 0.15;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepTiming {
    /// How long each step is held.
    pub holds_s: Vec<f64>,
    /// How long each takes to become the next.
    pub run_s: f64,
}

/// How long the bottom effect takes from one step to the next, given its `duration` if it has one.
pub fn run_length_s(duration_s: Option<f64>, has_progress: bool) -> f64 {
    duration_s.filter(|it| it.abs() > 0.0).map_or(if has_progress { TRANSITION_S } else { FADE_S }, f64::abs)
}

impl StepTiming {
    /// With a period, one round takes that long: the holds share any time to spare, and with too little all is quicker.
    pub fn fitted_to(self, period_s: f64) -> Self {
        let own_s = self.round_s();
        if period_s == 0.0 || own_s == 0.0 {
            return self;
        }
        let scale = (period_s / own_s).min(1.0);
        let spare_s = (period_s - own_s).max(0.0) / self.holds_s.len() as f64;
        Self {
            holds_s: self.holds_s.iter().map(|hold_s| hold_s * scale + spare_s).collect(),
            run_s: self.run_s * scale,
        }
    }

    /// When a step's hold begins. For the step after the last, that is when the round ends.
    pub fn start_s(&self, step: usize) -> f64 {
        self.holds_s.iter().take(step).fold(0.0, |sum, hold_s| sum + (hold_s + self.run_s))
    }

    pub fn round_s(&self) -> f64 {
        self.start_s(self.holds_s.len())
    }

    /// Each step is held and then becomes the next. At time 0 it is `lead_s` into its round.
    pub fn loop_curve(&self, lead_s: f64) -> Curve {
        if self.holds_s.len() < 2 {
            return Curve::constant(0.0);
        }
        let mut time_s = -wrap_exactly(lead_s, self.round_s());
        let mut points = Vec::new();
        // Two rounds cover a period wherever in the first it starts.
        for (step, hold_s) in self.holds_s.iter().enumerate().chain(self.holds_s.iter().enumerate()) {
            let position = step as f64;
            points.extend([(time_s, position), (time_s + hold_s, position)]);
            time_s += hold_s + self.run_s;
            points.push((time_s, position + 1.0));
        }
        Curve::of_numbers(points, self.round_s())
    }

    /// The time in a round of this timing at which it looks as it did at a time of the old one. Neither is empty.
    pub fn retime(&self, time_s: f64, old: &Self) -> f64 {
        let mut into_s = wrap_exactly(time_s, old.round_s());
        let mut step = 0;
        while step + 1 < old.holds_s.len() && into_s >= old.holds_s[step] + old.run_s {
            into_s -= old.holds_s[step] + old.run_s;
            step += 1;
        }
        let kept = step.min(self.holds_s.len() - 1);
        let hold_s = self.holds_s[kept];
        let past_hold_s = into_s - old.holds_s[step];
        self.start_s(kept)
            + if past_hold_s < 0.0 { into_s.min(hold_s) } else { hold_s + past_hold_s / old.run_s * self.run_s }
    }
}

pub fn scrolled_position(share: f64, count: usize) -> f64 {
    let even = share.clamp(0.0, 1.0) * count.saturating_sub(1) as f64;
    even.floor() + ((even.fract() - SCROLL_REST) / (1.0 - 2.0 * SCROLL_REST)).clamp(0.0, 1.0)
}

pub fn position_at(curve: &Curve, time_s: f64) -> f64 {
    decimal(curve.at(time_s).x)
}

/// The two steps that show at a position, which are the same while it rests.
pub fn steps_at(position: f64, count: usize) -> [usize; 2] {
    [position.floor(), position.ceil()].map(|step| step as usize % count.max(1))
}

/// How much of a step shows at a position.
pub fn presence(step: usize, position: f64, count: usize) -> f64 {
    let apart = (position % count as f64 - step as f64).abs();
    (1.0 - if step == 0 { apart.min(count as f64 - apart) } else { apart }).max(0.0)
}

/// When a step that shows at `time_s` began to. A video's own time runs from there.
pub fn entered_at(curve: &Curve, step: usize, count: usize, time_s: f64) -> f64 {
    let shows = |at_s: f64| presence(step, curve.at(at_s).x.into(), count) > 0.0;
    let period_s = curve.period_s;
    let lap_s = if period_s > 0.0 { time_s - time_s % period_s } else { 0.0 };
    let corners = curve.points().iter().map(|point| f64::from(point.0));
    let corners = corners.filter(|&at_s| at_s >= 0.0 && (period_s == 0.0 || at_s < period_s));
    let times = corners.flat_map(|at_s| [lap_s - period_s + at_s, lap_s + at_s]).chain([0.0]);
    let Some(mut out_s) = times.filter(|&at_s| (0.0..=time_s).contains(&at_s) && !shows(at_s)).reduce(f64::max) else {
        return 0.0;
    };
    let mut in_s = time_s;
    while in_s - out_s > 1e-4 {
        let middle_s = in_s.midpoint(out_s);
        *if shows(middle_s) { &mut in_s } else { &mut out_s } = middle_s;
    }
    out_s
}
