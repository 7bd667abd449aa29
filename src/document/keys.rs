//! A scene's keys as a player's keyframes.

use super::{
    timing::{Timing, tidy},
    types::{Key, KeyEasing, Keys},
};
use crate::{animation::keyframes::Keyframe, choice::Choice, params::Values};
use serde::Serialize;

/// Values at a time. It converts to a [`Keyframe`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
pub struct ResolvedKeyframe {
    /// In seconds.
    pub time: f64,
    /// By the name of a parameter, `opacity` or `step`.
    pub values: Values,
    /// It leads on from here.
    pub easing: KeyEasing,
}

impl From<&ResolvedKeyframe> for Keyframe {
    fn from(resolved: &ResolvedKeyframe) -> Self {
        let easing = KeyEasing::NAMES[resolved.easing as usize].parse().unwrap_or_default();
        let keyframe = Self::at(resolved.time).easing(easing);
        resolved.values.iter().fold(keyframe, |keyframe, (name, value)| keyframe.set(name, value.clone()))
    }
}

/// Values that have the same time and easing share a keyframe.
pub fn keyframes_of(keys: &Keys, timing: &Timing) -> Vec<ResolvedKeyframe> {
    let mut all: Vec<(&String, Key)> = Vec::new();
    for (name, track) in keys {
        all.extend(played(track, timing).into_iter().map(|key| (name, key)));
    }
    all.sort_by(|(_, one), (_, other)| one.time.total_cmp(&other.time));
    let mut keyframes: Vec<ResolvedKeyframe> = Vec::new();
    for (name, Key { time, value, easing }) in all {
        let mut at_time = keyframes.iter_mut().rev().take_while(|keyframe| keyframe.time == time);
        match at_time.find(|keyframe| keyframe.easing == easing) {
            Some(keyframe) => drop(keyframe.values.insert(name.clone(), value)),
            None => keyframes.push(ResolvedKeyframe { time, values: [(name.clone(), value)].into(), easing }),
        }
    }
    keyframes
}

/// For steps that play once.
pub fn step_keyframes(timing: &Timing) -> Vec<ResolvedKeyframe> {
    let mut keyframes = Vec::new();
    for (step, (start_s, hold_s)) in (0u32..).zip(timing.starts_s.iter().zip(&timing.holds_s)) {
        for time_s in [*start_s, start_s + hold_s] {
            let values = [("step".into(), step.into())].into();
            keyframes.push(ResolvedKeyframe { time: tidy(time_s), values, easing: KeyEasing::Linear });
        }
    }
    keyframes.pop();
    keyframes
}

/// A track as it plays: its first value holds from the start, a loop returns to that, and keys past the end are idle.
fn played(track: &[Key], timing: &Timing) -> Vec<Key> {
    let Some(first) = track.first() else { return Vec::new() };
    let first_at = |time| Key { time, value: first.value.clone(), easing: KeyEasing::Linear };
    let mut keys: Vec<Key> = track.iter().filter(|key| key.time <= timing.length_s).cloned().collect();
    if timing.loops && keys.len() > 1 && keys.last().is_some_and(|last| last.time < timing.length_s) {
        keys.push(first_at(timing.length_s));
    }
    if first.time > 0.0 {
        keys.insert(0, first_at(0.0));
    }
    // Nothing follows the last, so it can share a keyframe with any plain key.
    keys.iter_mut().rev().take(1).for_each(|last| last.easing = KeyEasing::Linear);
    keys
}
