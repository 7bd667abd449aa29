//! Which ticks a scene's persistent buffers remember. They take 60 a second whatever the display, and seek by replay.

use crate::effects::Tick;

/// A replay that nobody asked for is at most this long: ten seconds.
const BRIEF_TICKS: u32 = 600;

#[derive(Clone, Copy, Debug)]
pub struct History {
    first: u32,
    next: u32,
    /// Nothing has changed since the first tick, so a replay would give the same.
    is_pure: bool,
}

impl History {
    pub fn from_zero() -> Self {
        Self { first: 0, next: 0, is_pure: true }
    }

    /// For buffers that were lost.
    pub fn leading_to(time_s: f64) -> Self {
        let first = (due(time_s) + 1).saturating_sub(BRIEF_TICKS);
        Self { first, next: first, is_pure: first == 0 }
    }

    /// The tick to draw next on the way to this time. Once there, it is the last one again.
    pub fn tick(self, time_s: f64) -> Tick {
        let index = self.next.min(due(time_s));
        Tick { index, age: index.saturating_sub(self.first), is_new: index == self.next }
    }

    pub fn finish_tick(&mut self, time_s: f64) {
        self.next += u32::from(self.tick(time_s).is_new);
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
        self.is_pure && self.next <= BRIEF_TICKS
    }

    pub fn note_change(&mut self) {
        self.is_pure &= self.is_empty();
    }
}

fn due(time_s: f64) -> u32 {
    (Tick::index_at(time_s) as u32).min(u32::MAX - 1)
}
