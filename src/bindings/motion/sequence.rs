//! A sequence's position. The script keeps it apart from the widget, since it outlives that and decides what to load.

use super::keyframes::Keyframes;
use crate::{
    animation::{
        sequence::Sequence,
        step_timing::{StepTiming, entered_at, position_at, presence, steps_at},
    },
    bindings::convert::choice,
    error::Result,
    packed::pack,
};
use wasm_bindgen::prelude::*;

/// Steps are counted from 0, and a position has fractions between them.
#[wasm_bindgen(js_name = SequencePosition)]
#[derive(Default)]
pub struct SequenceHandle(Sequence);

fn pair(steps: [usize; 2]) -> Vec<u32> {
    steps.map(|step| step as u32).into()
}

#[wasm_bindgen(js_class = SequencePosition)]
impl SequenceHandle {
    /// With no steps.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// For a widget's `showSequence`.
    pub fn pack(&self) -> Vec<u8> {
        pack(&self.0.track())
    }

    /// The same steps for a timed snapshot or a recording, which leaves out the trigger and all that anyone did.
    pub fn undisturbed(&self) -> Self {
        Self(self.0.undisturbed())
    }

    /// One round takes `period_s`, unless that is 0. With `shown_at_s` it carries on from what shows at that time.
    #[wasm_bindgen(js_name = setTiming)]
    pub fn set_timing(&mut self, holds_s: Vec<f64>, run_s: f64, period_s: f64, shown_at_s: Option<f64>) {
        self.0.set_timing(StepTiming { holds_s, run_s }.fitted_to(period_s), shown_at_s);
    }

    /// Their `step` decides the position, if they have one.
    #[wasm_bindgen(js_name = setKeyframes)]
    pub fn set_keyframes(&mut self, keyframes: &Keyframes, period_s: f64) {
        self.0.configure(|settings| settings.keyed = keyframes.step_curve(period_s));
    }

    #[wasm_bindgen(js_name = clearKeyframes)]
    pub fn clear_keyframes(&mut self) {
        self.0.configure(|settings| settings.keyed = None);
    }

    /// `scrolled` is from 0 to 1.
    #[wasm_bindgen(js_name = setTrigger)]
    pub fn set_trigger(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.TriggerKind")] kind: &str,
        scrolled: f64,
    ) -> Result<()> {
        let trigger = choice("a trigger", kind)?;
        self.0.configure(|settings| {
            settings.trigger = trigger;
            settings.scrolled = scrolled;
        });
        Ok(())
    }

    /// The position that was set.
    #[wasm_bindgen(getter)]
    pub fn held(&self) -> Option<f64> {
        self.0.settings().held
    }

    #[wasm_bindgen(setter)]
    pub fn set_held(&mut self, held: Option<f64>) {
        self.0.configure(|settings| settings.held = held);
    }

    /// Under reduced motion there is no loop, and scrolling shows only whole steps.
    #[wasm_bindgen(js_name = setCalm)]
    pub fn set_calm(&mut self, is_calm: bool) {
        self.0.configure(|settings| settings.is_calm = is_calm);
    }

    /// By step: 1 if it has failed, and gives its turn to another.
    #[wasm_bindgen(js_name = setSkipped)]
    pub fn set_skipped(&mut self, skipped: &[u8]) {
        self.0.skipped = skipped.iter().map(|&flag| flag > 0).collect();
        self.0.pass_skipped_goal();
    }

    /// The step that still shows while the clock waits for a late one.
    #[wasm_bindgen(js_name = setStuckAt)]
    pub fn set_stuck_at(&mut self, step: Option<usize>) {
        self.0.stuck_at = step;
    }

    #[wasm_bindgen(getter, js_name = isLooping)]
    pub fn is_looping(&self) -> bool {
        self.0.is_looping()
    }

    #[wasm_bindgen(getter, js_name = isKeyed)]
    pub fn is_keyed(&self) -> bool {
        self.0.settings().keyed.is_some()
    }

    /// Whether a transition would have any say.
    #[wasm_bindgen(getter, js_name = canTurn)]
    pub fn can_turn(&self) -> bool {
        self.0.can_turn()
    }

    /// The time from which the clock takes it no further.
    #[wasm_bindgen(getter, js_name = endS)]
    pub fn end_s(&self) -> f64 {
        self.0.curve().end_s()
    }

    /// Seconds that one round of the loop takes.
    #[wasm_bindgen(getter, js_name = roundS)]
    pub fn round_s(&self) -> f64 {
        self.0.settings().timing.round_s()
    }

    /// Where the transition under way leads.
    #[wasm_bindgen(getter)]
    pub fn goal(&self) -> Option<usize> {
        Some(self.0.transition?.goal)
    }

    /// The step that the transition under way rests on, if it does.
    #[wasm_bindgen(getter)]
    pub fn rest(&self) -> Option<usize> {
        self.0.transition?.rest()
    }

    pub fn position(&self, time_s: f64) -> f64 {
        self.0.position(time_s)
    }

    /// The two steps that show, which are the same while it rests.
    pub fn showing(&self, time_s: f64) -> Vec<u32> {
        pair(self.0.showing(time_s))
    }

    /// The same apart from any transition, and with no step standing in for another.
    pub fn scheduled(&self, time_s: f64) -> Vec<u32> {
        pair(steps_at(position_at(self.0.curve(), time_s), self.0.count()))
    }

    /// How much of a step shows.
    pub fn presence(&self, step: usize, time_s: f64) -> f64 {
        presence(step, position_at(self.0.curve(), time_s), self.0.count())
    }

    /// When a step that shows at this time began to.
    #[wasm_bindgen(js_name = enteredAt)]
    pub fn entered_at(&self, step: usize, time_s: f64) -> f64 {
        entered_at(self.0.curve(), step, self.0.count(), time_s)
    }

    /// The step that shows in place of this one.
    #[wasm_bindgen(js_name = standIn)]
    pub fn stand_in(&self, step: usize) -> usize {
        self.0.stand_in(step)
    }

    /// The nearest step either way that is not skipped.
    pub fn beside(&self, step: usize, is_forward: bool) -> usize {
        self.0.beside(step, is_forward)
    }

    /// Where "next" or "previous" leads.
    pub fn neighbour(&self, time_s: f64, is_forward: bool) -> usize {
        self.0.neighbour(time_s, is_forward)
    }

    /// Starts a transition, or sends on the one under way.
    pub fn travel(&mut self, step: usize, time_s: f64, run_s: Option<f64>, is_forward: Option<bool>) {
        self.0.travel(step, time_s, run_s, is_forward);
    }

    /// Moves the transition on.
    pub fn advance(&mut self, elapsed_s: f64) {
        self.0.transition.iter_mut().for_each(|transition| transition.advance(elapsed_s));
    }

    /// Gives up the transition.
    pub fn stop(&mut self) {
        self.0.transition = None;
    }

    /// Ends any transition, and rests on a step, whose hold starts now.
    pub fn settle(&mut self, step: usize, time_s: f64) {
        self.0.settle(step, time_s);
    }

    pub fn seek(&mut self, time_s: f64) {
        self.0.seek(time_s);
    }
}
