//! Which two of a sequence's steps show at a time, and how far one has become the other.

use crate::{
    animation::{sequence::StepTrack, step_timing::steps_at},
    passes::Slot,
};

#[derive(Clone, Copy)]
pub struct StepBlend {
    /// The same twice while it rests on a step.
    pub slots: [Slot; 2],
    pub amount: f32,
}

impl StepBlend {
    pub fn at(track: &StepTrack, time_s: f64) -> Option<Self> {
        let position = track.position.at(time_s).x;
        let [from, to] = steps_at(position.into(), track.steps.len()).map(|index| track.steps.get(index));
        let slots = [Slot::Step(*from?), Slot::Step(*to?)];
        Some(Self { slots, amount: if slots[0] == slots[1] { 0.0 } else { position - position.floor() } })
    }
}
