//! What a document comes to when it plays. The playground, the tag and the command all play this.

use super::{
    catalogue::preset_values,
    facts::Facts,
    field::{find_name, kept_value},
    keys::{ResolvedKeyframe, keyframes_of, step_keyframes},
    shown::Shown,
    timing::Timing,
    types::*,
    words::Lines,
};
use crate::{
    animation::step_timing::{entered_at, position_at, presence, steps_at},
    error::Result,
    params::{EffectInfo, ParamInfo, Value, Values, mixing::BlendMode},
};
use serde::Serialize;

/// The sources, layers and times of a scene, with all that does not show left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResolvedScene {
    /// One for each of the document's. More than one are a sequence.
    #[cfg_attr(feature = "catalogue", ts(type = "[ResolvedStep, ...ResolvedStep[]]"))]
    pub steps: Vec<ResolvedStep>,
    /// The picture to morph to, if a layer reads it.
    pub to: Option<PictureRef>,
    /// The mask, if a layer reads it.
    pub mask: Option<PictureRef>,
    /// One for each of the document's.
    #[cfg_attr(feature = "catalogue", ts(type = "[ResolvedLayer, ...ResolvedLayer[]]"))]
    pub layers: Vec<ResolvedLayer>,
    /// The position of a sequence that plays once. They go with the bottom layer's own, in order of time.
    pub step_keyframes: Vec<ResolvedKeyframe>,
    /// Its length, and when its steps show.
    pub timing: Timing,
    /// Whether its picture shows even without `behind`.
    pub needs_source: bool,
    /// Whether a step is a model.
    pub has_model: bool,
    /// Whether a layer draws that.
    pub shows_model: bool,
}

/// A step shows its words, or its picture, or nothing at all.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResolvedStep {
    /// Its words, if they show.
    pub words: Option<Lines>,
    /// Its picture, if that shows.
    pub picture: Option<PictureRef>,
    /// What its picture is, whether or not that shows.
    pub medium: Medium,
    /// As the document has it. The bottom layer's period fits it to the scene's length.
    pub hold_s: f64,
    /// It shows a video whose sound is heard.
    pub is_heard: bool,
}

/// What a player's layer is given.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResolvedLayer {
    /// One of our effects, or `shader` for the document's `code`. A shader that is not running is a haze with no ripple.
    #[cfg_attr(feature = "catalogue", ts(type = "Effect"))]
    pub effect: String,
    /// What its values start from.
    pub preset: Option<String>,
    /// How it mixes with what is beneath it.
    pub blend: BlendMode,
    /// From 0 to 1.
    pub opacity: f64,
    /// Its own frame, if it has one and that is not keyed.
    #[serde(rename = "box")]
    pub own_box: Option<[f64; 4]>,
    /// What it is clipped to.
    pub clip: Option<ClipRef>,
    /// It shows outside its clip.
    pub clip_invert: bool,
    /// Those that differ from the preset's, and are not keyed.
    pub params: Values,
    /// Each of their values is given from time 0.
    pub keyframes: Vec<ResolvedKeyframe>,
    /// After this long its keyframes repeat, or never at 0. If its effect has a `period`, this is among its `params` too.
    pub period_s: f64,
    /// It has keys or takes the steps on, and so comes round only with the whole scene.
    pub follows_length: bool,
}

/// A step's video as it is heard at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HeardStep {
    /// Its index.
    pub step: usize,
    /// The scene's time at which it came in. Its video starts then, and loops.
    pub entered_s: f64,
    /// From 0 to 1. It fades as the picture does.
    pub volume: f64,
}

impl Document {
    /// Works out what plays.
    pub fn resolve(&self, facts: &Facts) -> ResolvedScene {
        let shown = Shown::new(self, facts);
        let timing = shown.timing();
        ResolvedScene {
            steps: self.steps.iter().map(|step| resolve_step(&shown, step)).collect(),
            to: shown.to().cloned(),
            mask: shown.mask().cloned(),
            layers: shown.layer_indices().map(|index| resolve_layer(&shown, index, &timing)).collect(),
            step_keyframes: if self.is_sequence() && !self.loops { step_keyframes(&timing) } else { Vec::new() },
            timing,
            needs_source: shown.needs_source(),
            has_model: shown.has_model,
            shows_model: shown.shows_model(),
        }
    }

    /// Names the first value or key that its shader has no input for. [`Document::resolve`] leaves those out.
    pub fn check_inputs(&self, facts: &Facts) -> Result<()> {
        let shown = Shown::new(self, facts);
        for (index, Layer { look, .. }) in self.layers.iter().enumerate() {
            let Some(info) = shown.shader(index) else { continue };
            let mut keyed = look.keys.iter().flat_map(|(name, track)| track.iter().map(move |key| (name, &key.value)));
            let check = |given: &str, value: &Value| {
                input_named(info, given).and_then(|(name, input)| input.read(name, value)).map(drop)
            };
            let check_param = |(given, value): (&String, &Value)| {
                let mut values = info.expand(given, Some(value))?.into_iter();
                values.try_for_each(|(name, value)| check(name, &value.unwrap_or_default()))
            };
            let checked = look.params.iter().try_for_each(check_param);
            let checked = checked.and_then(|()| keyed.try_for_each(|(given, value)| check(given, value)));
            checked.map_err(|error| error.within(format_args!("layers.{index}")))?;
        }
        Ok(())
    }
}

impl ResolvedScene {
    /// The steps whose own sound is heard at one of the scene's times.
    pub fn heard_at(&self, time_s: f64) -> Vec<HeardStep> {
        let count = self.steps.len();
        let curve = self.timing.steps().loop_curve(0.0);
        let position = position_at(&curve, time_s);
        let mut showing = steps_at(position, count).to_vec();
        showing.dedup();
        let heard = |step| HeardStep {
            step,
            entered_s: entered_at(&curve, step, count, time_s),
            volume: presence(step, position, count),
        };
        showing.into_iter().filter(|&step| self.steps[step].is_heard).map(heard).collect()
    }
}

fn resolve_step(shown: &Shown, step: &Step) -> ResolvedStep {
    let picture = shown.picture(step).cloned();
    let medium = shown.traits_of(&step.picture).medium;
    ResolvedStep {
        words: step.shown_words().map(|words| words.lines(shown.document.aspect.ratio())),
        is_heard: picture.is_some() && medium == Medium::Video && !step.is_muted,
        picture,
        medium,
        hold_s: step.hold,
    }
}

fn resolve_layer(shown: &Shown, index: usize, timing: &Timing) -> ResolvedLayer {
    let Layer { effect, blend, opacity, own_box, clip, clip_invert, look, .. } = &shown.document.layers[index];
    let info = shown.info(index);
    let keys = usable_keys(info, &look.keys);
    let period_s = shown.period_s(index, timing);
    let usual = preset_values(info, look.preset.as_deref());
    // A shader's `colors` could not be expanded before its inputs were known.
    let given = look.params.iter().flat_map(|(name, value)| info.expand(name, Some(value)).unwrap_or_default());
    let mut params: Values = given.filter_map(|(name, value)| usable(info, name, &value?)).collect();
    if timing.is_clip && info.params.contains_key("period") {
        params.insert("period".into(), period_s.into());
    }
    let is_usual = |name: &str, value: &Value| usual.get(name).is_some_and(|it| is_same(&info.params[name], it, value));
    params.retain(|name, value| info.params.contains_key(name) && !keys.contains_key(name) && !is_usual(name, value));
    let layer = ResolvedLayer {
        effect: effect.clone(),
        preset: look.preset.clone(),
        blend: *blend,
        opacity: *opacity,
        own_box: own_box.filter(|_| !keys.contains_key("box") || info.params.contains_key("box")),
        clip: clip.clone(),
        clip_invert: *clip_invert && clip.is_some(),
        params,
        keyframes: keyframes_of(&keys, timing),
        period_s,
        follows_length: shown.follows_length(index),
    };
    if effect != SHADER || shown.shader(index).is_some() {
        return layer;
    }
    let params = [("amplitude".into(), 0.into())].into();
    ResolvedLayer { effect: "haze".into(), preset: None, params, keyframes: Vec::new(), period_s: 0.0, ..layer }
}

/// A parameter, or else the layer's opacity or its box.
fn input_named<'a>(info: &'a EffectInfo, given: &str) -> Result<(&'a str, &'a ParamInfo)> {
    let name = find_name(given, info.params.keys().map(String::as_str)).unwrap_or(given);
    Ok(info.value_info(info.value_index(name)?))
}

fn usable(info: &EffectInfo, given: &str, value: &Value) -> Option<(String, Value)> {
    let (name, input) = input_named(info, given).ok()?;
    Some((name.into(), kept_value(input, value)?))
}

fn usable_keys(info: &EffectInfo, keys: &Keys) -> Keys {
    let mut tracks = Keys::new();
    for (given, track) in keys {
        for key in track {
            let Some((name, value)) = usable(info, given, &key.value) else { continue };
            tracks.entry(name).or_default().push(Key { value, ..*key });
        }
    }
    tracks
}

/// As the engine would store them.
fn is_same(param: &ParamInfo, one: &Value, other: &Value) -> bool {
    param.store(one) == param.store(other)
}
