//! Checks keyframes against an effect's table, and turns each value's keys into a curve.

use super::{
    curve::{Curve, Point},
    easing::Easing,
    mix::{Interpolation, mix, mixer},
};
use crate::{
    error::{Error, ErrorCode, Result, clamped, within_limit},
    limits::{MAX_DURATION_S, MAX_KEYFRAMES},
    params::{EffectInfo, ParamInfo, Value},
    text::format_number,
};
use glam::{Vec2, Vec4};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// For all values together. A key takes 2 with no easing, and up to 100 with one such as `ease`.
const MAX_POINTS: usize = 500_000;
/// How far a flattened colour may stray.
const TOLERANCE: f32 = 0.001;
const MAX_HALVINGS: u32 = 6;

static STEP: LazyLock<ParamInfo> = LazyLock::new(|| ParamInfo { min: Some(0.0), ..ParamInfo::default() });

/// Values at a time, and the easing that leads on from there. See [`LayerMut::set_keyframes`](crate::LayerMut::set_keyframes).
#[derive(Clone, Debug)]
pub struct Keyframe {
    time_s: f64,
    easing: Easing,
    values: Vec<(String, Option<Value>)>,
}

impl Keyframe {
    /// At this many of the player's seconds, with no values yet.
    pub fn at(time_s: f64) -> Self {
        Self { time_s, easing: Easing::default(), values: Vec::new() }
    }

    /// Keys a parameter, `colors`, `opacity` or, in the bottom layer, a sequence's `step`.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.push((name.into(), Some(value.into())));
        self
    }

    /// Keys the value that the parameter has apart from its keyframes.
    #[must_use]
    pub fn reset(mut self, name: &str) -> Self {
        self.values.push((name.into(), None));
        self
    }

    /// In place of `linear`.
    #[must_use]
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Key {
    time_s: f64,
    /// `None` is the value that the parameter has apart from its keyframes.
    value: Option<Vec4>,
    easing: Easing,
}

/// One value's keys.
#[derive(Clone, Serialize, Deserialize)]
pub struct Track {
    /// Among its layer's values. `None` for a sequence's step.
    pub index: Option<usize>,
    keys: Vec<Key>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct KeyframeTracks {
    pub tracks: Vec<Track>,
    /// The time of the last keyframe.
    pub length_s: f64,
    keyframes: usize,
    points: usize,
}

impl KeyframeTracks {
    pub fn read(keyframes: &[Keyframe], effect: &EffectInfo, has_step: bool) -> Result<Self> {
        let mut tracks = Self::default();
        for (index, keyframe) in keyframes.iter().enumerate() {
            tracks
                .push(keyframe, effect, has_step)
                .map_err(|error| error.within(format_args!("keyframes[{index}]")))?;
        }
        Ok(tracks)
    }

    /// Only a layer that `has_step` can key a sequence.
    pub fn push(&mut self, keyframe: &Keyframe, effect: &EffectInfo, has_step: bool) -> Result<()> {
        self.keyframes += 1;
        within_limit(self.keyframes, MAX_KEYFRAMES, "keyframes")?;
        let time_s = self.check_time(keyframe.time_s)?;
        let mut values = Vec::new();
        for (name, value) in &keyframe.values {
            values.extend(effect.expand(name, value.as_ref())?);
        }
        for (name, value) in values {
            let index = match effect.value_index(name) {
                Err(_) if name == "step" && has_step => None,
                found => Some(found?),
            };
            let track = self.track_mut(index);
            let (_, info) = track.describe(effect);
            let value = value.as_ref().map(|value| info.read(name, value)).transpose()?;
            // As in Web Animations, a value whose first key comes later starts from what it would otherwise be.
            if track.keys.is_empty() && time_s > 0.0 {
                track.keys.push(Key { time_s: 0.0, value: None, easing: Easing::default() });
            }
            track.keys.push(Key { time_s, value, easing: keyframe.easing.clone() });
            self.points += keyframe.easing.points().len();
        }
        self.length_s = time_s;
        within_limit(self.points, MAX_POINTS, "points in the easings")
    }

    pub fn track(&self, index: Option<usize>) -> Option<&Track> {
        self.tracks.iter().find(|track| track.index == index)
    }

    pub fn step_curve(&self, period_s: f64) -> Option<Curve> {
        self.track(None).map(|track| track.curve(&STEP, Vec4::ZERO, period_s))
    }

    pub fn times(&self) -> impl Iterator<Item = f64> {
        self.tracks.iter().flat_map(|track| &track.keys).map(|key| key.time_s)
    }

    fn check_time(&self, time_s: f64) -> Result<f64> {
        if clamped("time", time_s, f64::MIN, f64::MAX)? > MAX_DURATION_S {
            let message = format!("Its time is past the limit of {}. It is in seconds.", format_number(MAX_DURATION_S));
            return Err(Error::new(ErrorCode::Limit, message));
        }
        if time_s < self.length_s {
            let [time, last] = [time_s, self.length_s].map(format_number);
            let message = format!("Its time, {time}, is before {last}. List keyframes in order, from 0.");
            return Err(Error::new(ErrorCode::InvalidValue, message));
        }
        Ok(time_s)
    }

    fn track_mut(&mut self, index: Option<usize>) -> &mut Track {
        let at = self.tracks.iter().position(|track| track.index == index).unwrap_or_else(|| {
            self.tracks.push(Track { index, keys: Vec::new() });
            self.tracks.len() - 1
        });
        &mut self.tracks[at]
    }
}

impl Track {
    /// The name and the table of the value that it keys.
    pub fn describe<'a>(&self, effect: &'a EffectInfo) -> (&'a str, &'a ParamInfo) {
        self.index.map_or_else(|| ("step", &*STEP), |index| effect.value_info(index))
    }

    /// Whether its curve depends on the value that the parameter has apart from its keyframes.
    pub fn uses_own_value(&self) -> bool {
        self.keys.iter().any(|key| key.value.is_none())
    }

    pub fn curve(&self, info: &ParamInfo, own: Vec4, period_s: f64) -> Curve {
        let mut points = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            let from = key.value.unwrap_or(own);
            points.push((key.time_s as f32, mix(info, from, from, 0.0)));
            let Some(next) = self.keys.get(index + 1) else { break };
            let between = mixer(info, from, next.value.unwrap_or(own));
            let sample = |eased: Vec2| {
                let time_s = key.time_s + f64::from(eased.x) * (next.time_s - key.time_s);
                Sample { eased, point: (time_s as f32, between(eased.y)) }
            };
            let mut before = None;
            for corner in key.easing.points().map(sample) {
                flatten(before.unwrap_or(corner), corner, &sample, 0, &mut points);
                before = Some(corner);
            }
        }
        Curve::new(points, Interpolation::of(info), period_s)
    }
}

/// A point of an easing, and the point of the curve that it gives.
#[derive(Clone, Copy)]
struct Sample {
    eased: Vec2,
    point: Point,
}

/// A colour, or a number that meets the end of its range, does not change in a straight line where its easing does.
fn flatten(from: Sample, to: Sample, sample: &dyn Fn(Vec2) -> Sample, halvings: u32, points: &mut Vec<Point>) {
    let middle = sample(from.eased.midpoint(to.eased));
    let is_straight = middle.point.1.abs_diff_eq(from.point.1.midpoint(to.point.1), TOLERANCE);
    if is_straight || from.eased.x == to.eased.x || halvings == MAX_HALVINGS {
        return points.push(to.point);
    }
    flatten(from, middle, sample, halvings + 1, points);
    flatten(middle, to, sample, halvings + 1, points);
}
