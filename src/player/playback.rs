//! A player's time, and the input that it answers.

use super::state::Player;
use crate::{
    error::{Error, ErrorCode, Result, clamped},
    limits::MAX_TIME_S,
    params::settings::MAX_SPEED,
    scene::trigger::Trigger,
    text::format_number,
};
use glam::Vec2;

impl Player {
    /// The time in seconds. It starts at 0.
    pub fn time(&self) -> f64 {
        self.scene.time_s()
    }

    /// Lets so many seconds pass. Simulations take every step on the way, in the next render, unless that
    /// is more than a [seek](Self::seek) may replay: then they start afresh.
    ///
    /// Glides take that time as it is, and all else at the player's speed. A time that is not above 0 does nothing.
    pub fn advance(&mut self, elapsed_s: f64) {
        let elapsed_s = clamped("time", elapsed_s, 0.0, MAX_TIME_S).unwrap_or(0.0);
        self.owed_s += elapsed_s * self.speed;
        self.scene.run_to((self.time() + elapsed_s * self.speed).min(MAX_TIME_S));
        self.scene.skip_if_unaffordable(self.owed_s);
        self.set_clock(self.clock_s + elapsed_s);
    }

    /// Goes to any time. The frame there is the one that playing from 0 with the present values would give.
    ///
    /// `bounce` and shaders with feedback replay their past, and refuse a time that would take too long.
    pub fn seek(&mut self, time_s: f64) -> Result<()> {
        let time_s = clamped("time", time_s, 0.0, MAX_TIME_S)?;
        self.is_stale = true;
        if !self.scene.seek(time_s) {
            let time = format_number(time_s);
            let message = format!(
                "{time} s is too far to seek. Seeking replays the simulation. For bounce the limit is 24 hours and 100 million \
                 particle-seconds (2 million with collisions), and for a shader with feedback it is 120 s."
            );
            return Err(Error::new(ErrorCode::Limit, message));
        }
        self.seek_sequence();
        Ok(())
    }

    /// A time that makes a good still, for people who ask for reduced motion.
    pub fn poster_time(&self) -> f64 {
        self.scene.poster_s()
    }

    /// What time is multiplied by. At 0 the player is paused.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Multiplies time, from 0 to 100.
    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        self.speed = clamped("speed", speed, 0.0, MAX_SPEED)?;
        Ok(())
    }

    /// Whether frames change as time passes. While they do not, there is no need to render again.
    pub fn is_animating(&self) -> bool {
        self.is_moving() || self.follows_wall_clock()
    }

    /// Where the pointer is, from 0 to 1 across the frame with y up, or `None` once it has left.
    pub fn set_pointer(&mut self, place: Option<[f32; 2]>, is_down: bool) {
        let place = finite(place);
        self.scene.inputs.pointer.aim_at(place);
        self.is_stale |= self.scene.inputs.pointer.press.follow(place.filter(|_| is_down));
    }

    /// What drives each layer's progress, or fades in one that has none.
    pub fn set_trigger(&mut self, trigger: Trigger) {
        let is_usable = !matches!(trigger, Trigger::Scroll(position) if position.is_nan());
        self.is_stale |= is_usable && self.scene.set_trigger(trigger, false, None);
    }

    /// Makes clicks the trigger, and gives it one: `explode` runs out or back from that place, and `bounce` fires there.
    pub fn click(&mut self, place: Option<[f32; 2]>) {
        let is_on = self.scene.trigger() == Trigger::Switch(true);
        self.scene.set_trigger(Trigger::Switch(is_on), true, None);
        self.is_stale |= self.scene.set_trigger(Trigger::Switch(!is_on), true, finite(place));
    }

    /// Whether its own time has to run.
    pub(crate) fn is_moving(&self) -> bool {
        self.speed > 0.0 && (self.keeps_time || !self.scene.is_settled())
    }

    /// Whether a glide or a transition is under way.
    pub(crate) fn follows_wall_clock(&self) -> bool {
        self.is_in_transition() || self.scene.layers.iter().any(|layer| layer.state.is_gliding())
    }

    /// For a host whose wall clock runs while the player's own time waits.
    pub(crate) fn set_clock(&mut self, now_s: f64) {
        let elapsed_s = now_s - std::mem::replace(&mut self.clock_s, now_s);
        for index in 0..self.layer_count() {
            if self.scene.layers[index].state.is_gliding() {
                self.sync_layer(index);
            }
        }
        self.advance_transition(elapsed_s);
    }
}

fn finite(place: Option<[f32; 2]>) -> Option<Vec2> {
    place.map(Vec2::from).filter(|place| place.is_finite())
}
