//! Takes a layer through time: its keyframes, the clocks that their rates turn, and a simulation that feels each moment.
//!
//! While a value varies, the way is cut into [`Tick`]s whatever the display, so playing and seeking come to the same.

use super::{
    inputs::{Inputs, LayerContext},
    layer::Layer,
};
use crate::{
    animation::clock::{Clocks, MAX_CLOCKS, wrap_exactly},
    effects::{Frame, SLICE, Tick},
};

#[derive(Clone, Copy, Default)]
pub struct Integrator {
    /// At the layer's present moment.
    pub clocks: Clocks,
    /// The end of the last whole tick, and the distances there.
    at_s: f64,
    distances: [f64; MAX_CLOCKS],
    /// The effect has been set to its first moment.
    has_started: bool,
}

impl Layer {
    /// Brings it towards the context's moment, for a few milliseconds at most, and returns the time reached.
    pub(super) fn integrate(&mut self, inputs: &Inputs, context: &LayerContext) -> f64 {
        let reached_s = self.integrate_laps(inputs, context);
        self.effect.fill_table(&self.own_frame(&inputs.frame(&self.values, context)));
        reached_s
    }

    fn integrate_laps(&mut self, inputs: &Inputs, context: &LayerContext) -> f64 {
        let period_s = self.curves.iter().fold(0.0, |longest, (_, curve)| curve.period_s.max(longest));
        let mut frame = inputs.frame(&[], context);
        // A replay leaves the pointer out.
        frame.pointer.stir *= f32::from(!context.is_seeking);
        if period_s == 0.0 || self.needs().tick_work > 0 {
            return self.integrate_to(&frame, context.time_s);
        }
        frame.lap_s = period_s;
        // Every lap is the same, so one is measured and the others are counted.
        if self.integrator.clocks.means.is_none() {
            self.integrator = Integrator::default();
            self.integrate_to(&frame, period_s);
            self.integrator.clocks.means = Some(self.integrator.clocks.distances.map(|distance| distance / period_s));
        }
        let within_s = wrap_exactly(context.time_s, period_s);
        let means = self.integrator.clocks.means.unwrap_or_default();
        if within_s < self.integrator.at_s {
            self.integrator.at_s = 0.0;
            self.integrator.distances = [0.0; MAX_CLOCKS];
        }
        self.integrate_to(&frame, within_s);
        self.integrator.clocks.distances = further(self.integrator.clocks.distances, means, context.time_s - within_s);
        context.time_s
    }

    fn integrate_to(&mut self, frame: &Frame, to_s: f64) -> f64 {
        // A layer that joins too late to be replayed starts now.
        let is_too_late = frame.is_seeking && !self.can_seek(to_s);
        let varies_until_s = if is_too_late { 0.0 } else { self.varies_until_s() };
        let mut work = 0;
        loop {
            let Integrator { at_s, distances, has_started, .. } = self.integrator;
            let tick = Tick::index_at(at_s) + f64::from(has_started);
            let next_s = if at_s < varies_until_s { tick / Tick::PER_S } else { to_s };
            // A time that is a hair short of a tick counts as that tick, as it does for a simulation.
            let time_s = if tick <= Tick::index_at(to_s) { next_s } else { to_s };
            self.evaluate((at_s + time_s) / 2.0);
            let rates = self.effect.rates(&self.own_frame(&frame.with_values(&self.values)));
            self.integrator.clocks.distances = further(distances, rates, time_s - at_s);
            self.evaluate(time_s);
            let moment = Frame {
                time_s,
                clocks: self.integrator.clocks,
                is_seeking: !has_started,
                ..self.own_frame(&frame.with_values(&self.values))
            };
            let reached_s = self.effect.advance(&moment);
            if reached_s == next_s {
                self.integrator = Integrator {
                    at_s: next_s,
                    distances: moment.clocks.distances,
                    has_started: true,
                    ..self.integrator
                };
            }
            work += self.needs().tick_work;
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
