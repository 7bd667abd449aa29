//! A sequence: which two of its steps show at a time, and how far one has become the other.

use crate::animation::curve::Curve;

#[derive(Clone)]
pub struct StepTrack {
    /// The slot of each step's source. After the last comes the first again.
    pub slots: Vec<u32>,
    /// From 0 at the first step, with fractions in between.
    pub position: Curve,
}

#[derive(Clone, Copy)]
pub struct StepBlend {
    /// The same twice while it rests on a step.
    pub slots: [usize; 2],
    pub amount: f32,
}

impl StepTrack {
    pub fn step_blend(&self, time_s: f64) -> Option<StepBlend> {
        let position = self.position.at(time_s).x;
        let slot = |step: f32| Some(*self.slots.get((step as usize).checked_rem(self.slots.len())?)? as usize);
        let slots = [slot(position.floor())?, slot(position.ceil())?];
        Some(StepBlend { slots, amount: if slots[0] == slots[1] { 0.0 } else { position - position.floor() } })
    }
}
