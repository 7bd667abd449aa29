//! One player's layers, inputs and clock, as plain data. The GPU holds only a cache of it, and its persistent buffers.
//!
//! A frame is [`Scene::advance`], then [`Scene::simulate`], then a drawing of `compose`, then [`Scene::finish_tick`].

use super::{history::History, inputs::Inputs, layer::Layer, trigger::Trigger};
use crate::{
    animation::{curve::Curve, sequence::StepTrack},
    effects::Tick,
    input::{pairing::Pairing, viewport::View},
    passes::Slot,
};
use glam::Vec2;

/// Ticks of feedback that one frame may take before the one that it shows.
const TICKS_PER_SLICE: u32 = 7;
const FADE_S: f32 = 0.6;

#[derive(Clone, Default)]
pub struct Scene {
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub inputs: Inputs,
    /// They take the place of the source and of the picture to morph to.
    pub steps: Option<StepTrack>,
    /// Those that a morph has needed or soon will.
    pub pairings: Vec<Pairing>,
    time_s: f64,
    /// The clock waits, and nothing is shown, until every layer has reached it.
    is_seeking: bool,
    /// `None` when persistent buffers hold nothing.
    history: Option<History>,
}

impl Scene {
    /// Call after adding, removing or moving a layer.
    pub fn note_new_layers(&mut self) {
        self.is_seeking |= self.layers.iter().any(|layer| layer.is_seeking);
        // Feedback that joins other feedback starts now, so that the older loses nothing.
        if self.layers.iter().all(|layer| layer.is_seeking || !layer.traits.has_feedback) {
            self.history = None;
        }
        self.note_change();
    }

    /// Something that frames depend on is now different, so going on would no longer give what a replay does.
    pub fn note_change(&mut self) {
        self.history.iter_mut().for_each(History::note_change);
    }

    /// A paused scene has no next tick for a change to show in. If that costs little, its past is made to show it.
    pub fn replay_if_easy(&mut self) {
        self.history.take_if(|history| history.is_easily_replayed());
        self.layers.iter_mut().for_each(Layer::forget_changes);
    }

    /// The persistent buffers are gone.
    pub fn forget_history(&mut self) {
        self.history.take_if(|history| !history.is_empty());
    }

    /// Returns whether that is a change. A run that is under way keeps its origin, or its particles would jump.
    pub fn set_trigger(&mut self, trigger: Trigger, is_click: bool, origin: Option<Vec2>) -> bool {
        let before = self.inputs.trigger;
        let fires = self.layers.iter().any(|layer| layer.traits.fires);
        let is_clicked = self.inputs.clicks.is_some() && before != trigger;
        let is_at_rest = !self.is_running() && before != Trigger::Switch(true);
        if !matches!(trigger, Trigger::Switch(_)) || if fires { is_clicked } else { is_at_rest } {
            self.inputs.origin = origin;
        }
        self.inputs.clicks = is_click.then(|| self.inputs.clicks.unwrap_or(0) + u32::from(is_clicked));
        for layer in self.layers.iter_mut().filter(|layer| is_clicked && layer.traits.fires) {
            layer.run.restart(trigger);
        }
        self.inputs.trigger = trigger;
        if before != trigger {
            self.note_change();
        }
        before != trigger
    }

    pub fn finish_runs(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.run.finish(self.inputs.trigger));
    }

    pub fn trigger(&self) -> Trigger {
        self.inputs.trigger
    }

    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    pub fn poster_s(&self) -> f64 {
        self.keyed_poster_s().unwrap_or_else(|| self.plain_poster_s())
    }

    /// The latest keyframe at which a picture is most whole, which should not be the start of an entrance.
    fn keyed_poster_s(&self) -> Option<f64> {
        let progress_at = |time_s: f64| -> f32 {
            self.layers.iter().filter_map(|layer| layer.curve(layer.traits.progress?)).map(|it| it.at(time_s).x).sum()
        };
        let times = self.layers.iter().filter_map(|layer| layer.keyframes.as_ref()).flat_map(|it| it.times());
        times.min_by(|&a, &b| progress_at(a).total_cmp(&progress_at(b)).then(b.total_cmp(&a)))
    }

    fn plain_poster_s(&self) -> f64 {
        // A whole picture matters more than a full ball pit.
        let has_progress = self.layers.iter().any(Layer::has_progress);
        self.layers.iter().filter(|_| !has_progress).fold(0.0, |latest, layer| layer.traits.poster_s.max(latest))
    }

    /// The time that the bottom layer is next drawn at, which is earlier than the clock's while feedback is replayed.
    pub fn moment_s(&self) -> f64 {
        self.tick().map_or(self.time_s, Tick::time_s)
    }

    /// For a layer that has one.
    pub fn progress(&mut self, index: usize) -> f32 {
        let context = self.context(index);
        self.layers[index].integrate(&self.inputs, &context);
        self.layers[index].effect.progress(&self.frame(index))
    }

    /// A layer's opacity, with its fade by the trigger.
    pub fn opacity(&self, layer: &Layer) -> f32 {
        let fade = layer.run.level(self.inputs.trigger, false);
        let is_driven =
            layer.has_progress() || layer.traits.follows_gate || layer.traits.fires && self.inputs.clicks.is_some();
        layer.opacity() * fade.filter(|_| !is_driven).unwrap_or(1.0)
    }

    /// How many layers are drawn for every tick: the top one with feedback, and all that it sees beneath it.
    pub fn feedback_layers(&self) -> usize {
        self.layers.iter().rposition(|layer| layer.traits.has_feedback).map_or(0, |index| index + 1)
    }

    pub fn is_running(&self) -> bool {
        self.layers.iter().any(|layer| layer.run.is_running(self.inputs.trigger))
    }

    /// Whether later frames would all look like this one.
    pub fn is_settled(&self) -> bool {
        self.curves().all(|curve| curve.end_s() <= self.time_s) && self.is_still()
    }

    /// Whether its keyframes and its sequence are where they were at that time.
    pub fn is_as_at(&self, then_s: f64) -> bool {
        self.curves().all(|curve| curve.at(then_s) == curve.at(self.time_s))
    }

    /// For how long its keyframes and its sequence stay where they are.
    pub fn holds_s(&self) -> f64 {
        self.curves().map(|curve| curve.holds_s(self.time_s)).fold(f64::INFINITY, f64::min)
    }

    /// Whether a layer is answering a pointer that moves.
    pub fn follows_pointer(&self) -> bool {
        !self.inputs.pointer.is_calm() && self.layers.iter().any(|layer| layer.state.number("pointer") != Some(0.0))
    }

    /// Whether frames look like this one for as long as its values and its place in a sequence stay the same.
    pub fn is_still(&self) -> bool {
        let is_settled =
            |(index, layer): (usize, &Layer)| self.opacity(layer) == 0.0 || layer.effect.is_settled(&self.frame(index));
        !self.is_running() && self.inputs.pointer.is_calm() && self.layers.iter().enumerate().all(is_settled)
    }

    /// Whether it is all feedback, with no tick due since the last frame.
    pub fn is_between_ticks(&self) -> bool {
        self.feedback_layers() == self.layers.len() && self.tick().is_some_and(|tick| !tick.is_new)
    }

    /// Returns false, and stays where it is, if the time is past an effect's limit.
    pub fn seek(&mut self, time_s: f64) -> bool {
        let possible = self.can_seek(time_s);
        if possible {
            self.layers.iter_mut().for_each(Layer::rewind);
            self.history.take_if(|history| !history.leads_to(time_s));
            self.time_s = time_s;
            self.is_seeking = true;
        }
        possible
    }

    /// Goes on from where it is to a later time, and drops no tick on the way. It replays nothing, so it has no limit.
    pub fn run_to(&mut self, time_s: f64) {
        self.time_s = time_s.max(self.time_s);
        self.is_seeking = true;
    }

    /// Simulations that are further behind the clock than a seek may replay give up their past, and join it there.
    pub fn skip_if_unaffordable(&mut self, behind_s: f64) {
        for layer in self.layers.iter_mut().filter(|layer| !layer.can_seek(behind_s)) {
            layer.rewind();
            self.history = None;
        }
    }

    /// Moves the clock on. Returns false until a seek has caught up, and while a step of a sequence is missing.
    /// A simulation that cannot keep pace slows the clock, so that it never owes more than one frame's work.
    pub fn advance(&mut self, elapsed_s: f64, view: View) -> bool {
        if self.inputs.view.size_px != view.size_px || self.inputs.pointer.stir > 0.0 || self.is_running() {
            self.note_change();
        }
        self.inputs.view = view;
        self.pass_time(elapsed_s);
        let ticked = self.feedback_layers();
        if ticked > 0 && self.history.is_none() {
            let is_asked_for = self.is_seeking && self.can_seek(self.time_s);
            self.history = Some(if is_asked_for { History::from_zero() } else { History::leading_to(self.time_s) });
            self.layers[..ticked].iter_mut().for_each(Layer::rewind);
            self.is_seeking = true;
        }
        self.catch_up()
    }

    /// Moves the clock, the pointer and the triggers on. Layers catch up in the next [`Self::advance`].
    pub fn pass_time(&mut self, elapsed_s: f64) {
        self.inputs.pointer.advance(elapsed_s as f32);
        self.time_s += if self.is_seeking { 0.0 } else { elapsed_s };
        for layer in &mut self.layers {
            let run_s = layer.needs().run_s.filter(|_| !layer.traits.fires || self.inputs.clicks.is_some());
            layer.run.advance(self.inputs.trigger, elapsed_s as f32, run_s.unwrap_or(FADE_S));
        }
    }

    /// Has `draw` take the ticks of feedback that come before the frame's own. Returns false if more are left.
    pub fn simulate<E>(&mut self, mut draw: impl FnMut(&Self) -> Result<(), E>) -> Result<bool, E> {
        for _ in 0..TICKS_PER_SLICE {
            if !self.is_behind() {
                break;
            }
            let sources = self.sources_in_use();
            draw(self)?;
            self.finish_tick();
            if !self.catch_up() || self.sources_in_use() != sources {
                return Ok(false);
            }
        }
        if let Some(tick) = self.tick().filter(|_| self.is_behind() && !self.is_seeking) {
            self.time_s = tick.time_s();
        }
        Ok(!self.is_behind())
    }

    /// The scene has been drawn.
    pub fn finish_tick(&mut self) {
        if self.tick().is_none_or(|tick| tick.is_new) {
            self.inputs.pointer.press.is_fresh = false;
        }
        self.history.iter_mut().for_each(|history| history.finish_tick(self.time_s));
    }

    /// Whether the tick to draw next comes before the frame's own.
    pub(super) fn is_behind(&self) -> bool {
        self.history.is_some_and(|history| history.is_behind(self.time_s))
    }

    /// Brings every layer to the moment that it is next drawn at. Returns whether there is something to draw.
    fn catch_up(&mut self) -> bool {
        if self
            .step_blend()
            .is_some_and(|blend| blend.slots.iter().any(|&slot| self.inputs.sources.get(slot).is_none()))
        {
            return false;
        }
        let mut late_s: Option<f64> = None;
        for index in 0..self.layers.len() {
            let context = self.context(index);
            let layer = &mut self.layers[index];
            let reached_s = layer.integrate(&self.inputs, &context);
            if reached_s < context.time_s {
                late_s = Some(late_s.map_or(reached_s, |earlier_s| earlier_s.min(reached_s)));
            } else {
                layer.is_seeking = false;
            }
        }
        let Some(late_s) = late_s else {
            self.is_seeking &= self.is_behind();
            return true;
        };
        if !self.is_seeking {
            self.time_s = self.tick().map_or(late_s, Tick::time_s).max(late_s);
        }
        // A tick of feedback is kept, so it must not be taken over layers that are late.
        !self.is_seeking && self.history.is_none()
    }

    /// When these change, there is something to upload before the next tick.
    fn sources_in_use(&self) -> [Option<[Slot; 2]>; 2] {
        [self.pair(), self.step_blend().map(|blend| blend.slots)]
    }

    fn can_seek(&self, time_s: f64) -> bool {
        self.layers.iter().all(|layer| layer.can_seek(time_s))
    }

    pub(super) fn tick(&self) -> Option<Tick> {
        self.history.map(|history| history.tick(self.time_s))
    }

    fn curves(&self) -> impl Iterator<Item = &Curve> {
        let keyed = self.layers.iter().flat_map(|layer| &layer.curves).map(|(_, curve)| curve);
        self.steps.iter().map(|steps| &steps.position).chain(keyed)
    }
}
