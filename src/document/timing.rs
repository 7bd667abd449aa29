//! How long a scene is, and when its steps show.

use super::{catalogue::catalogue, shown::Shown, types::*};
use crate::animation::step_timing::{StepTiming, run_length_s};
use serde::Serialize;

/// For effects that never come round.
const USUAL_LENGTH_S: f64 = 10.0;

/// A scene's times, in the player's seconds. They pass `speed` times as fast as the clock's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Timing {
    /// Whether anything in it is timed. It then starts again, or stops, at its length. Otherwise its effects run on.
    pub is_clip: bool,
    /// Whether a clip starts again.
    pub loops: bool,
    /// How long it is, or how long its effects take to come round.
    pub length_s: f64,
    /// How long it would be with no holds at all.
    pub shortest_s: f64,
    /// How long each step is held. Steps that would be past the limit of a scene's length all go quicker.
    pub holds_s: Vec<f64>,
    /// How long each step takes to become the next.
    pub run_s: f64,
    /// When each step's hold begins, and then when the round ends.
    pub starts_s: Vec<f64>,
    /// Why it cannot be made to loop with no seam, if that is so.
    pub seam: Option<String>,
    /// In a clip: a time at which it is well under way, and any picture can still be made out.
    pub still_s: Option<f64>,
}

impl Timing {
    /// The moment that shows once it has played for so long.
    pub fn time_in_clip(&self, time_s: f64) -> f64 {
        match (self.is_clip, self.loops) {
            (false, _) => time_s,
            (true, true) => time_s % self.length_s,
            (true, false) => time_s.min(self.length_s),
        }
    }

    pub(super) fn steps(&self) -> StepTiming {
        StepTiming { holds_s: self.holds_s.clone(), run_s: self.run_s }
    }
}

/// A key's time is kept in hundredths of a second.
pub fn snap(time_s: f64) -> f64 {
    (time_s * 100.0).round() / 100.0
}

/// Without the noise of a sum, which would show in copied code.
pub fn tidy(time_s: f64) -> f64 {
    (time_s * 1e4).round() / 1e4
}

impl Shown<'_> {
    pub fn timing(&self) -> Timing {
        let document = self.document;
        let has_progress = self.info(0).params.get("progress").is_some_and(|param| param.driven);
        let run_s = run_length_s(self.number(0, "duration"), has_progress);
        let holds_s: Vec<f64> = document.steps.iter().map(|step| step.hold).collect();
        // One that does not loop ends on its last step, with no way back to the first.
        let runs_s = run_s * (holds_s.len() - usize::from(!document.loops)) as f64;
        let sequence_s = holds_s.iter().sum::<f64>() + runs_s;
        let scale = (MAX_LENGTH_S / sequence_s).min(1.0);
        let steps = StepTiming { holds_s: holds_s.iter().map(|hold_s| hold_s * scale).collect(), run_s: run_s * scale };
        let (length_s, shortest_s) =
            if document.is_sequence() { (sequence_s, snap(runs_s)) } else { (self.sole_length_s(), MIN_LENGTH_S) };
        let has_keys = document.layers.iter().any(|layer| !layer.look.keys.is_empty());
        let is_clip = document.is_sequence() || document.length.is_some() || !document.loops || has_keys;
        let length_s = tidy(length_s.clamp(MIN_LENGTH_S, MAX_LENGTH_S));
        let still_s = if document.is_sequence() { steps.holds_s[0] + 0.35 * steps.run_s } else { 0.3 * length_s };
        Timing {
            is_clip,
            loops: document.loops,
            length_s,
            still_s: is_clip.then_some(still_s),
            shortest_s,
            starts_s: (0..=holds_s.len()).map(|step| steps.start_s(step)).collect(),
            holds_s: steps.holds_s,
            run_s: steps.run_s,
            seam: self.seam(),
        }
    }

    /// Whether the layer has keys or takes the steps on, and so comes round only with the whole scene.
    pub fn follows_length(&self, index: usize) -> bool {
        !self.document.layers[index].look.keys.is_empty() || self.document.is_sequence() && index == 0
    }

    /// In a clip that loops. Any other layer keeps its own pace, as nearly as a whole number of cycles allows.
    pub fn period_s(&self, index: usize, timing: &Timing) -> f64 {
        let is_bound = self.follows_length(index);
        if !timing.is_clip || !timing.loops || !is_bound && !self.has_period(index) {
            return 0.0;
        }
        let cycle_s = self.cycle_s(index).filter(|_| !is_bound).unwrap_or(timing.length_s);
        crate::params::decimal((timing.length_s / (timing.length_s / cycle_s).round().max(1.0)) as f32)
    }

    fn has_period(&self, index: usize) -> bool {
        self.info(index).params.contains_key("period")
    }

    fn number(&self, index: usize, name: &str) -> Option<f64> {
        let param = self.info(index).params.get(name)?;
        self.document.layers[index].look.params.get(name).unwrap_or(&param.default).as_number()
    }

    fn sole_length_s(&self) -> f64 {
        let longest_s = self.layer_indices().filter_map(|index| self.cycle_s(index)).reduce(f64::max);
        self.document.length.or(longest_s).unwrap_or(USUAL_LENGTH_S)
    }

    /// After how long a layer comes round by itself, if it does.
    fn cycle_s(&self, index: usize) -> Option<f64> {
        let lap_s = || {
            let runs = catalogue().get(&self.document.layers[index].effect)?.runs_per_lap;
            Some(runs[usize::from(self.to().is_some())] * self.number(index, "duration")?)
        };
        let is_positive = |time_s: &f64| *time_s > 0.0;
        self.number(index, "period").filter(is_positive).or_else(lap_s).filter(is_positive)
    }

    fn seam(&self) -> Option<String> {
        if let Some(index) = self.layer_indices().find(|&index| !self.has_period(index)) {
            return Some(format!("{} cannot be made to come back to its start.", self.document.layers[index].effect));
        }
        // A step's video starts afresh each time that it comes in, but the first has then begun before the loop ends.
        let pictures = [self.picture(&self.document.steps[0]), self.to(), self.mask()];
        let moves = pictures.into_iter().flatten().any(|picture| self.traits_of(picture).moves);
        moves.then(|| "A moving picture has a length of its own, and would jump.".into())
    }
}
