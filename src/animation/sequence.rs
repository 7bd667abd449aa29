//! Decides where a sequence is. Keyframes come first, then a transition that was asked for, then a step that was set,
//! and then the trigger.

use super::{
    curve::Curve,
    step_timing::{StepTiming, position_at, scrolled_position, steps_at},
    transition::Transition,
};
use crate::params::settings::TriggerKind;

/// What its owner has asked of a sequence.
#[derive(Clone, PartialEq)]
pub struct SequenceSettings {
    pub timing: StepTiming,
    pub keyed: Option<Curve>,
    /// The position that was set.
    pub held: Option<f64>,
    pub trigger: TriggerKind,
    /// How far `scroll` has gone, from 0 to 1.
    pub scrolled: f64,
    /// Under reduced motion there is no loop, and scrolling shows only whole steps.
    pub is_calm: bool,
}

#[derive(Clone)]
pub struct Sequence {
    pub transition: Option<Transition>,
    /// By step: it failed to load, and gives its turn to another.
    pub skipped: Vec<bool>,
    /// The step that still shows while the clock waits for a late one.
    pub stuck_at: Option<usize>,
    settings: SequenceSettings,
    /// Where it was left, for when nothing else decides.
    rest: usize,
    /// How far transitions and changes of timing have put the loop ahead of the clock. A seek forgets it.
    lead_s: f64,
    /// The position over time, apart from a transition.
    curve: Curve,
}

/// All that a scene needs to know of a sequence.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct StepTrack {
    /// The step that shows at each whole position. After the last comes the first again.
    pub steps: Vec<usize>,
    pub position: Curve,
}

impl Default for Sequence {
    fn default() -> Self {
        let settings = SequenceSettings {
            timing: StepTiming::default(),
            keyed: None,
            held: None,
            trigger: TriggerKind::Loop,
            scrolled: 0.0,
            is_calm: false,
        };
        let curve = Curve::constant(0.0);
        Self { transition: None, skipped: Vec::new(), stuck_at: None, settings, rest: 0, lead_s: 0.0, curve }
    }
}

impl Sequence {
    pub fn settings(&self) -> &SequenceSettings {
        &self.settings
    }

    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    pub fn count(&self) -> usize {
        self.settings.timing.holds_s.len()
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut SequenceSettings)) {
        change(&mut self.settings);
        let can_turn = self.can_turn();
        let count = self.count();
        self.transition.take_if(|it| !can_turn || it.pair.into_iter().fold(it.goal, usize::max) >= count);
        self.update_curve();
    }

    /// With `shown_at_s`, the new timing carries on from what shows at that time.
    pub fn set_timing(&mut self, timing: StepTiming, shown_at_s: Option<f64>) {
        let old = &self.settings.timing;
        if timing == *old {
            return;
        }
        if let Some(time_s) = shown_at_s.filter(|_| !old.holds_s.is_empty() && !timing.holds_s.is_empty()) {
            self.lead_s = timing.retime(time_s + self.lead_s, old) - time_s;
        }
        self.configure(|settings| settings.timing = timing);
    }

    /// The same steps for a timed snapshot or a recording, which leaves out the trigger and all that anyone did.
    pub fn undisturbed(&self) -> Self {
        let mut copy = Self { skipped: self.skipped.clone(), ..Self::default() };
        copy.configure(|it| {
            *it = SequenceSettings { trigger: TriggerKind::Loop, is_calm: false, ..self.settings.clone() }
        });
        copy
    }

    pub fn is_looping(&self) -> bool {
        let SequenceSettings { trigger, keyed, held, is_calm, .. } = &self.settings;
        *trigger == TriggerKind::Loop && keyed.is_none() && held.is_none() && !is_calm
    }

    /// Whether a transition would have any say.
    pub fn can_turn(&self) -> bool {
        let SequenceSettings { trigger, keyed, held, .. } = &self.settings;
        keyed.is_none() && (*trigger != TriggerKind::Scroll || held.is_some()) && self.count() > 1
    }

    pub fn position(&self, time_s: f64) -> f64 {
        let Some(transition) = self.transition else {
            return position_at(&self.curve, time_s) % self.count().max(1) as f64;
        };
        let [from, to] = transition.pair;
        let distance = if to > from { to } else { self.count() } as f64 - from as f64;
        transition.rest().map_or(from as f64 + transition.amount * distance, |rest| rest as f64)
    }

    /// The two steps that show, which are the same while it rests.
    pub fn showing(&self, time_s: f64) -> [usize; 2] {
        let pair = self.transition.map_or_else(|| steps_at(self.position(time_s), self.count()), |it| it.pair);
        pair.map(|step| self.stand_in(step))
    }

    /// The step that shows in place of this one: itself, or else the next that is not skipped, or else the last.
    pub fn stand_in(&self, step: usize) -> usize {
        (step..self.count()).chain((0..step).rev()).find(|&other| !self.is_skipped(other)).unwrap_or(step)
    }

    /// The nearest step either way that is not skipped, going round at the ends.
    pub fn beside(&self, step: usize, is_forward: bool) -> usize {
        let count = self.count();
        let mut others = (1..count).map(|turns| (step + if is_forward { turns } else { count - turns }) % count);
        others.find(|&other| !self.is_skipped(other)).unwrap_or(step)
    }

    /// Where "next" or "previous" leads. Between two steps, the next is the one that is coming.
    pub fn neighbour(&self, time_s: f64, is_forward: bool) -> usize {
        let [from, to] = self.departure(time_s);
        match self.transition {
            Some(transition) => self.beside(transition.goal, is_forward),
            None if from == to => self.beside(from, is_forward),
            None => [from, to][usize::from(is_forward)],
        }
    }

    /// Starts a transition, or sends on the one under way. With no direction it takes that of the steps' order.
    pub fn travel(&mut self, step: usize, time_s: f64, run_s: Option<f64>, is_forward: Option<bool>) {
        let goal = self.stand_in(step);
        let position = self.position(time_s);
        let [from, to] = self.departure(time_s);
        let amount = if from == to { 0.0 } else { position.fract() };
        let transition = self.transition.get_or_insert(Transition::new([from, to], amount, 0.0));
        transition.run_s = run_s.unwrap_or(self.settings.timing.run_s);
        transition.aim(goal, is_forward.unwrap_or(goal as f64 >= position));
    }

    /// A transition whose goal is skipped goes on to the step beyond it.
    pub fn pass_skipped_goal(&mut self) {
        if let Some(mut transition) = self.transition.filter(|it| self.is_skipped(it.goal)) {
            transition.aim(self.beside(transition.goal, transition.is_forward), transition.is_forward);
            self.transition = Some(transition);
        }
    }

    /// Ends any transition, and rests on a step, whose hold starts now.
    pub fn settle(&mut self, step: usize, time_s: f64) {
        let timing = &self.settings.timing;
        // This keeps rounding from showing the end of the run before it.
        let nudge_s = timing.holds_s.get(step).map_or(0.0, |hold_s| hold_s.min(0.01));
        self.lead_s = timing.start_s(step) - time_s + nudge_s;
        self.rest = step;
        self.transition = None;
        self.update_curve();
    }

    pub fn seek(&mut self, time_s: f64) {
        self.lead_s = 0.0;
        if self.is_looping() {
            self.transition = None;
        }
        if self.settings.is_calm && self.settings.trigger == TriggerKind::Loop {
            let nearest = position_at(&self.settings.timing.loop_curve(0.0), time_s).round();
            self.rest = nearest as usize % self.count().max(1);
        }
        self.update_curve();
    }

    /// `None` while it has no steps.
    pub fn track(&self) -> Option<StepTrack> {
        let (steps, position) = match self.transition {
            Some(Transition { pair, amount, .. }) => (pair.to_vec(), Curve::constant(amount)),
            None => ((0..self.count()).collect(), self.curve.clone()),
        };
        let steps: Vec<usize> = steps.into_iter().map(|step| self.stand_in(step)).collect();
        (!steps.is_empty()).then_some(StepTrack { steps, position })
    }

    fn is_skipped(&self, step: usize) -> bool {
        self.skipped.get(step) == Some(&true)
    }

    fn departure(&self, time_s: f64) -> [usize; 2] {
        self.stuck_at.map_or_else(|| self.showing(time_s), |step| [step; 2])
    }

    fn update_curve(&mut self) {
        let SequenceSettings { timing, keyed, held, trigger, scrolled, is_calm } = &self.settings;
        let triggered = match trigger {
            TriggerKind::Scroll if *is_calm => scrolled_position(*scrolled, self.count()).round(),
            TriggerKind::Scroll => scrolled_position(*scrolled, self.count()),
            _ => self.rest as f64,
        };
        self.curve = match keyed {
            Some(keyed) => keyed.clone(),
            None if self.is_looping() => timing.loop_curve(self.lead_s),
            None => Curve::constant(held.unwrap_or(triggered).min(self.count() as f64 - 1.0).max(0.0)),
        };
    }
}
