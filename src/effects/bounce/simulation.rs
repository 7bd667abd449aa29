//! The ring of balls, stepped forwards a slice at a time and replayed on a seek.

use super::{
    Frame, Params,
    emitter::{Schedule, newborn},
    motion::{Forces, Pair, STEPS_PER_S, ball, set_ball, stir},
    pile::Pile,
};
use crate::{
    effects::{MAX_REPLAY_WORK_S, SLICE, Tick},
    passes::{TABLE_WIDTH, Table},
};
use glam::{Vec2, Vec4};

const MAX_SEEK_S: f64 = 86_400.0;
/// A click fires a second's births, or one burst, in this long.
pub const VOLLEY_S: f32 = 0.1;
const BIRTH_COST: u32 = 20;
const COLLISION_COST: u32 = 50;
/// A pile that has been still for this many steps is put to sleep.
const SLEEP_STEPS: u32 = 45;
const PAIRS_PER_ROW: usize = TABLE_WIDTH / 3;

#[derive(Clone, Default)]
pub struct Simulation {
    pairs: Vec<Pair>,
    alive: u32,
    /// The slot that the next ball takes.
    next: u32,
    /// Counts are whole numbers in `f64`, as the time they come from is.
    born: f64,
    step: f64,
    schedule: Schedule,
    /// The settings of the latest step.
    values: Vec<Vec4>,
    seed: u32,
    shape: Vec2,
    /// Whether every step so far had those settings, so that the state is already what a replay would give.
    pure: bool,
    /// A replay skips balls that are reused by its target, so its state is whole only from that step on.
    whole_from: f64,
    /// Counts changes to the balls.
    revision: u32,
    pile: Pile,
    calm_steps: u32,
    clicks: Option<u32>,
    /// Steps for which the latest click has yet to fire.
    volley_steps: u32,
}

/// Where balls ignore each other only those alive at `time_s` need replaying: this is when the oldest was born.
fn replay_from_s(params: Params, time_s: f64) -> f64 {
    if params.collides() {
        return 0.0;
    }
    (time_s - f64::from(params.most_balls() + params.burst()) / f64::from(params.rate())).max(0.0)
}

pub fn ball_cost(params: Params) -> u32 {
    if params.collides() { COLLISION_COST } else { 1 }
}

pub fn can_replay(params: Params, time_s: f64) -> bool {
    let balls = (time_s * f64::from(params.rate()) + f64::from(params.burst())).min(params.most_balls().into());
    time_s <= MAX_SEEK_S
        && f64::from(ball_cost(params)) * balls * (time_s - replay_from_s(params, time_s)) <= MAX_REPLAY_WORK_S
}

impl Simulation {
    pub fn alive(&self) -> u32 {
        self.alive
    }

    pub fn since_step_s(&self, time_s: f64) -> f32 {
        if self.is_asleep() { 0.0 } else { (time_s - self.step / STEPS_PER_S).max(0.0) as f32 }
    }

    pub fn rows(&self) -> Table<'_> {
        Table { texels: self.pairs[..rows_for(self.alive) * PAIRS_PER_ROW].as_flattened(), revision: self.revision }
    }

    pub fn is_at_rest(&self, frame: &Frame) -> bool {
        let params = Params::of(frame.values);
        let rests = |slot: u32| {
            let [_, velocity, traits] = ball(&self.pairs, slot as usize);
            if params.lifetime() > 0.0 { traits.y > params.lifetime() } else { velocity.length_squared() < 1e-8 }
        };
        // New forces need a step to show whether they move anything.
        !self.has_changed(frame) && self.is_spent(params) && (self.is_asleep() || (0..self.alive).all(rests))
    }

    fn has_changed(&self, frame: &Frame) -> bool {
        self.values != frame.values
            || self.seed != frame.seed
            || self.shape != frame.shape
            || self.clicks != frame.clicks
    }

    /// Whether no more balls will be born.
    fn is_spent(&self, params: Params) -> bool {
        self.rate(params) == 0.0 || params.stops_when_full() && self.alive == params.most_balls()
    }

    /// With clicks as the trigger, the emitter is shut but for a moment after each.
    fn rate(&self, params: Params) -> f32 {
        let volley = params.rate().max(params.burst() as f32).min(params.most_balls() as f32);
        self.clicks.map_or(params.rate(), |_| if self.volley_steps > 0 { volley / VOLLEY_S } else { 0.0 })
    }

    fn is_asleep(&self) -> bool {
        self.calm_steps >= SLEEP_STEPS
    }

    /// Returns the time reached, which is short of the frame's if one slice of work was not enough.
    pub fn run_towards(&mut self, frame: &Frame) -> f64 {
        let target = Tick::index_at(frame.time_s);
        let changed = self.has_changed(frame);
        let start = (replay_from_s(Params::of(frame.values), frame.time_s) * STEPS_PER_S - 1.0).floor().max(0.0);
        let leads_there = self.pure && !changed && target >= self.step.max(self.whole_from) && self.step >= start;
        let is_in_reach = || can_replay(Params::of(frame.values), (target - self.step) / STEPS_PER_S);
        let forces = Forces::new(frame);
        let mut work = 0;
        if frame.is_seeking && !(leads_there && is_in_reach()) || changed && self.step == 0.0 {
            self.restart(frame, start, target);
            if !can_replay(Params::of(frame.values), frame.time_s) {
                // A layer that joins a scene too late to be replayed starts now.
                self.restart(frame, 0.0, 0.0);
                self.step = target;
                self.pure = false;
                self.schedule = Schedule::default();
                self.adopt(frame);
            }
            work += self.give_birth(frame, &forces);
        } else if changed && self.step < target {
            self.pure = false;
            self.adopt(frame);
        }
        while self.step < target {
            if work > SLICE {
                return self.step / STEPS_PER_S;
            }
            work += self.take_step(frame, &forces);
            self.step += 1.0;
            work += BIRTH_COST + self.give_birth(frame, &forces);
        }
        frame.time_s
    }

    /// Returns the work done.
    fn take_step(&mut self, frame: &Frame, forces: &Forces) -> u32 {
        let params = Params::of(frame.values);
        let may_sleep = self.is_spent(params) && params.lifetime() == 0.0;
        let pairs = &mut self.pairs[..self.alive.div_ceil(2) as usize];
        if frame.pointer.stir * params.pointer() > 0.0 {
            stir(frame, pairs);
            self.pure = false;
            self.calm_steps = 0;
        }
        if !params.collides() {
            forces.step(pairs);
            return self.alive;
        }
        if self.calm_steps >= SLEEP_STEPS {
            return 0;
        }
        let is_calm = forces.step_colliding(pairs, self.alive as usize, params.lifetime(), &mut self.pile) && may_sleep;
        self.calm_steps = if is_calm { self.calm_steps + 1 } else { 0 };
        self.alive * COLLISION_COST
    }

    fn restart(&mut self, frame: &Frame, start: f64, target: f64) {
        let params = Params::of(frame.values);
        self.step = 0.0;
        self.schedule = Schedule::default();
        self.pile = Pile::default();
        self.adopt(frame);
        self.step = start;
        self.born = self.schedule.born_before(start, params.burst().into());
        self.alive = self.born.min(params.most_balls().into()) as u32;
        self.next = (self.born as u64 % u64::from(params.most_balls())) as u32;
        self.whole_from = if start > 0.0 { target } else { 0.0 };
        self.pure = true;
    }

    fn adopt(&mut self, frame: &Frame) {
        let params = Params::of(frame.values);
        // Clicks from before its first frame were not meant for it.
        if !self.values.is_empty() && frame.clicks > self.clicks.or(Some(0)) {
            self.volley_steps = (VOLLEY_S * STEPS_PER_S as f32) as u32;
        }
        self.values.clear();
        self.values.extend_from_slice(frame.values);
        self.seed = frame.seed;
        self.shape = frame.shape;
        self.clicks = frame.clicks;
        self.schedule.set_rate(self.rate(params).into(), self.step);
        self.alive = self.alive.min(params.most_balls());
        // A ring that has grown fills its new slots before it reuses old ones.
        self.next = if self.alive < params.most_balls() { self.alive } else { self.next % params.most_balls() };
        let colliding = if params.collides() { params.most_balls() as usize } else { 0 };
        if !self.pile.has_room_for(colliding) {
            self.pile.reset(colliding);
        }
        self.calm_steps = 0;
        let pairs = rows_for(params.most_balls()) * PAIRS_PER_ROW;
        self.pairs.reserve_exact(pairs.saturating_sub(self.pairs.len()));
        self.pairs.resize(pairs, Pair::default());
    }

    /// Adds the balls that are due before the next step, and returns the work done.
    fn give_birth(&mut self, frame: &Frame, forces: &Forces) -> u32 {
        let params = Params::of(frame.values);
        let burst = if self.clicks.is_some() { 1.0 } else { params.burst().into() };
        let rate = self.rate(params).into();
        self.schedule.set_rate(rate, self.step);
        let due = if rate > 0.0 { self.schedule.born_before(self.step + 1.0, burst) } else { 0.0 };
        let mut work = 0;
        // Every step and every restart ends here.
        self.revision = self.revision.wrapping_add(1);
        while self.born < due {
            if self.is_spent(params) {
                self.born = due;
                break;
            }
            let ball = newborn(frame, forces, self.born, self.schedule.wait_s(self.born, self.step, burst));
            set_ball(&mut self.pairs, self.next as usize, ball);
            self.alive = self.alive.max(self.next + 1);
            self.next = (self.next + 1) % params.most_balls();
            self.born += 1.0;
            work += BIRTH_COST;
        }
        self.volley_steps = self.volley_steps.saturating_sub(1);
        work
    }
}

fn rows_for(balls: u32) -> usize {
    (balls as usize).div_ceil(2 * PAIRS_PER_ROW)
}
