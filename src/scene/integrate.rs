//! Takes a layer through time: its keyframes, the clocks that their rates turn, and a simulation that feels each moment.
//!
//! While a value varies, the way is cut into [`Step`]s whatever the display, so playing and seeking come to the same.

use super::{
    inputs::{Cue, Inputs},
    layer::Layer,
};
use crate::{
    animation::clock::{MAX_CLOCKS, Odometer, wrap_exactly},
    effects::{Frame, SLICE, Step},
};

#[derive(Clone, Copy, Default)]
pub struct Walk {
    /// At the layer's present moment.
    pub odometer: Odometer,
    /// The end of the last whole step, and the distances there.
    at_s: f64,
    distances: [f64; MAX_CLOCKS],
    /// The effect has been set to its first moment.
    has_started: bool,
}

impl Layer {
    /// Brings it towards the cue's moment, for a few milliseconds at most, and returns the time reached.
    pub(super) fn walk(&mut self, inputs: &Inputs, cue: &Cue) -> f64 {
        let period_s = self.curves.iter().fold(0.0, |longest, (_, curve)| curve.period_s.max(longest));
        let mut frame = inputs.frame(&[], cue);
        // A replay leaves the pointer out.
        frame.pointer.stir *= f32::from(!cue.is_seeking);
        if period_s == 0.0 || self.needs().step_work > 0 {
            return self.walk_to(&frame, cue.time_s);
        }
        // Every lap is the same, so one is measured and the others are counted.
        if self.walk.odometer.means.is_none() {
            self.walk = Walk::default();
            self.walk_to(&frame, period_s);
            self.walk.odometer.means = Some(self.walk.odometer.distances.map(|distance| distance / period_s));
        }
        let (within_s, means) = (wrap_exactly(cue.time_s, period_s), self.walk.odometer.means.unwrap_or_default());
        if within_s < self.walk.at_s {
            (self.walk.at_s, self.walk.distances) = Default::default();
        }
        self.walk_to(&frame, within_s);
        self.walk.odometer.distances = further(self.walk.odometer.distances, means, cue.time_s - within_s);
        cue.time_s
    }

    fn walk_to(&mut self, frame: &Frame, to_s: f64) -> f64 {
        // A layer that joins too late to be replayed starts now.
        let is_too_late = frame.is_seeking && !self.can_seek(to_s);
        let (varies_until_s, mut work) = (if is_too_late { 0.0 } else { self.varies_until_s() }, 0);
        loop {
            let Walk { at_s, distances, has_started, .. } = self.walk;
            let step = Step::index_at(at_s) + f64::from(has_started);
            let next_s = if at_s < varies_until_s { step / Step::PER_S } else { to_s };
            // A time that is a hair short of a step counts as that step, as it does for a simulation.
            let time_s = if step <= Step::index_at(to_s) { next_s } else { to_s };
            self.evaluate((at_s + time_s) / 2.0);
            let rates = self.effect.rates(&frame.with_values(&self.values));
            self.walk.odometer.distances = further(distances, rates, time_s - at_s);
            self.evaluate(time_s);
            let mut moment = frame.with_values(&self.values);
            (moment.time_s, moment.odometer, moment.is_seeking) = (time_s, self.walk.odometer, !has_started);
            let reached_s = self.effect.advance(&moment);
            if reached_s == next_s {
                self.walk = Walk { at_s: next_s, distances: moment.odometer.distances, has_started: true, ..self.walk };
            }
            work += self.needs().step_work;
            if reached_s < next_s || reached_s >= to_s || work > SLICE {
                return reached_s;
            }
        }
    }
}

fn further(mut distances: [f64; MAX_CLOCKS], rates: [f64; MAX_CLOCKS], seconds: f64) -> [f64; MAX_CLOCKS] {
    distances.iter_mut().zip(&rates).for_each(|(distance, rate)| *distance += rate * seconds);
    distances
}
