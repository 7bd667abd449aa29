//! When particles were born, and where from. A steady flow is one span however long it lasts, and each change starts another.

use crate::{animation::clock::wrap, passes::TABLE_WIDTH};
use glam::Vec4;
use std::collections::VecDeque;

/// `shaders/emitter/births.glsl` has the same number.
pub const TEXELS_PER_SPAN: usize = 4;
/// A row of a table holds them.
const MOST_SPANS: usize = TABLE_WIDTH / TEXELS_PER_SPAN;
pub const MOST_PARTICLES: u32 = 1_000_000;
/// The same particles come again after this many groups, unless a loop has them come sooner. A float holds it exactly.
pub const LONGEST_CYCLE: u32 = 1 << 23;
/// Keeps a birth that is due on a whole frame from hanging on the last bit.
const NUDGE: f64 = 1e-6;

/// One end of a span.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub time_s: f64,
    /// How many groups have been born, with the part of the next.
    pub born: f64,
    /// The emitter's x and y across its box, its direction in radians, and its launch.
    pub pose: Vec4,
}

/// Groups of particles that were born at an even rate, while the emitter went evenly from one pose to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: Mark,
    pub end: Mark,
    pub group_size: u32,
    pub cycle: u32,
    /// A click or `burst()` threw it.
    pub is_shot: bool,
}

impl Span {
    fn seconds(&self) -> f64 {
        self.end.time_s - self.start.time_s
    }

    fn rate(&self) -> f64 {
        (self.end.born - self.start.born) / self.seconds()
    }

    fn born_by(&self, time_s: f64) -> f64 {
        let elapsed_s = (time_s - self.start.time_s).max(0.0).min(self.seconds());
        (self.start.born + self.rate() * elapsed_s + NUDGE).floor()
    }

    /// How many of its particles were born in the `life_s` before now, and the texels that describe those.
    pub fn living(&self, now_s: f64, life_s: f64) -> (u32, [Vec4; TEXELS_PER_SPAN]) {
        let first = self.born_by(now_s - life_s) + 1.0;
        let groups = self.born_by(now_s) + 1.0 - first;
        let share_step = 1.0 / (self.end.born - self.start.born);
        let first_share = (first - self.start.born) * share_step;
        let first_age_s = now_s - self.start.time_s - first_share * self.seconds();
        let counts = [self.is_shot.into(), wrap(first, self.cycle.into()), self.group_size as f32, self.cycle as f32];
        let times = [first_age_s, share_step * self.seconds(), first_share, share_step].map(|it| it as f32);
        ((groups as u32).saturating_mul(self.group_size), [counts.into(), times.into(), self.start.pose, self.end.pose])
    }

    fn is_continued_by(&self, next: &Self, shortest_s: f64) -> bool {
        let is_joined = !self.is_shot
            && (self.end.time_s, self.end.born) == (next.start.time_s, next.start.born)
            && (self.group_size, self.cycle) == (next.group_size, next.cycle);
        let is_steady = self.start.pose == next.end.pose && (next.rate() / self.rate() - 1.0).abs() < 1e-6;
        is_joined && (is_steady || self.seconds() < shortest_s)
    }
}

/// What a draw needs to know of the spans.
#[derive(Clone, Copy, Debug, Default)]
pub struct Living {
    pub particles: u32,
    /// Most frames have only this one, and so read no table.
    pub oldest: [Vec4; TEXELS_PER_SPAN],
    /// How many more there are in the table.
    pub later_spans: u32,
}

impl Living {
    /// Spans are given oldest first. A span's first lane then also says which particle it starts at.
    fn add(&mut self, count: u32, mut texels: [Vec4; TEXELS_PER_SPAN], row: &mut [Vec4]) {
        texels[0].x += 2.0 * self.particles as f32;
        if self.particles == 0 {
            self.oldest = texels;
        } else {
            row[self.later_spans as usize * TEXELS_PER_SPAN..][..TEXELS_PER_SPAN].copy_from_slice(&texels);
            self.later_spans += 1;
        }
        self.particles += count;
    }
}

/// The spans that may still have living particles, oldest first.
#[derive(Clone, Default)]
pub struct Births(VecDeque<Span>);

impl Births {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Changes that come too fast for the spans of a whole life to fit are joined.
    pub fn add(&mut self, span: Span, life_s: f64) {
        if !(span.seconds() > 0.0 && span.rate() > 0.0) {
            return;
        }
        match self.0.back_mut() {
            Some(last) if last.is_continued_by(&span, 1.25 * life_s / MOST_SPANS as f64) => last.end = span.end,
            _ => {
                if self.0.len() == MOST_SPANS {
                    self.0.pop_front();
                }
                self.0.push_back(span);
            }
        }
    }

    pub fn forget_before(&mut self, time_s: f64) {
        self.0.retain(|span| span.end.time_s > time_s);
    }

    /// The clock has gone back by this much, as a loop starts again.
    pub fn shift_back(&mut self, seconds: f64) {
        for span in &mut self.0 {
            span.start.time_s -= seconds;
            span.end.time_s -= seconds;
        }
    }

    /// Past `most` particles, the oldest spans give way.
    pub fn living(&self, now_s: f64, life_s: f64, most: u32, row: &mut [Vec4]) -> Living {
        let spans = self.0.iter().map(|span| span.living(now_s, life_s));
        let mut later: u64 = spans.clone().map(|(count, _)| u64::from(count)).sum();
        let mut living = Living::default();
        for (count, texels) in spans {
            later -= u64::from(count);
            let shown = count.min(most - living.particles);
            if shown > 0 && later < most.into() {
                living.add(shown, texels, row);
            }
        }
        living
    }
}
