//! Which steps a scene's persistent buffers remember. They take 60 a second whatever the display, and seek by replay.

use crate::effects::Step;

/// A replay that nobody asked for is at most this long: ten seconds.
const BRIEF_STEPS: u32 = 600;

#[derive(Clone, Copy, Debug)]
pub struct History {
    first: u32,
    next: u32,
    /// Nothing has changed since the first step, so a replay would give the same.
    is_pure: bool,
}

impl History {
    pub fn from_zero() -> Self {
        Self { first: 0, next: 0, is_pure: true }
    }

    /// For buffers that were lost.
    pub fn leading_to(time_s: f64) -> Self {
        let first = (due(time_s) + 1).saturating_sub(BRIEF_STEPS);
        Self { first, next: first, is_pure: first == 0 }
    }

    /// The step to draw next on the way to this time. Once there, it is the last one again.
    pub fn step(self, time_s: f64) -> Step {
        let index = self.next.min(due(time_s));
        Step { index, age: index.saturating_sub(self.first), is_new: index == self.next }
    }

    pub fn finish_step(&mut self, time_s: f64) {
        self.next += u32::from(self.step(time_s).is_new);
    }

    pub fn is_behind(self, time_s: f64) -> bool {
        self.next < due(time_s)
    }

    pub fn is_empty(self) -> bool {
        self.next == self.first
    }

    /// Whether carrying on gives what a replay from zero would.
    pub fn leads_to(self, time_s: f64) -> bool {
        self.is_pure && self.next <= due(time_s) + 1
    }

    /// Whether a replay would be quick, and would lose nothing that the user did.
    pub fn is_easily_replayed(self) -> bool {
        self.is_pure && self.next <= BRIEF_STEPS
    }

    pub fn note_change(&mut self) {
        self.is_pure &= self.is_empty();
    }
}

fn due(time_s: f64) -> u32 {
    (Step::index_at(time_s) as u32).min(u32::MAX - 1)
}
