//! A value on its way to what it was set to. Glides go by the wall clock, so they also arrive in a paused player.

use super::{easing::Easing, mix::mix};
use crate::{limits::MAX_DURATION_S, params::ParamInfo};
use glam::Vec4;

/// How long a change takes, and how it is eased.
#[derive(Clone, Debug, PartialEq)]
pub struct Glide {
    duration_s: f64,
    easing: Easing,
}

impl Glide {
    /// With CSS's `ease`. The duration is clamped to an hour, and at 0 the change is instant.
    pub fn new(duration_s: f64) -> Self {
        let duration_s = if duration_s > 0.0 { duration_s.min(MAX_DURATION_S) } else { 0.0 };
        Self { duration_s, easing: Easing::ease() }
    }

    /// With another easing.
    #[must_use]
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }
}

#[derive(Clone)]
pub struct ActiveGlide {
    pub glide: Glide,
    /// As `mix` gives it, so it may itself lie between two options.
    pub from: Vec4,
    pub start_s: f64,
}

impl ActiveGlide {
    /// What [`Self::from`] is for a value at rest.
    pub fn resting(info: &ParamInfo, value: Vec4) -> Vec4 {
        mix(info, value, value, 0.0)
    }

    pub fn is_over(&self, now_s: f64) -> bool {
        now_s >= self.start_s + self.glide.duration_s
    }

    /// As `mix` gives it.
    pub fn at(&self, info: &ParamInfo, goal: Vec4, now_s: f64) -> Vec4 {
        let amount = self.glide.easing.at((now_s - self.start_s) / self.glide.duration_s);
        if !info.is_discrete() {
            return mix(info, self.from, goal, amount);
        }
        // A choice that was between two options first finishes with one of them: the goal, or else the nearer.
        let [left, right, between, _] = self.from.to_array();
        let goes_left = goal.x == left || goal.x != right && between < 0.5;
        let (option, detour) = if goes_left { (left, between) } else { (right, 1.0 - between) };
        let gone = amount * (detour + f32::from(option != goal.x));
        if gone < detour {
            mix(info, Vec4::X * left, Vec4::X * right, between + if goes_left { -gone } else { gone })
        } else {
            mix(info, Vec4::X * option, goal, gone - detour)
        }
    }
}
