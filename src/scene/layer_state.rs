//! A layer's values apart from its keyframes: the defaults, then the preset, then what the user set, and the glides that
//! lead there.

use crate::{
    animation::{
        Interpolation,
        glide::{ActiveGlide, Glide},
    },
    params::{EffectInfo, ParamKind, Values, mixing::overlay_values},
};
use glam::Vec4;
use std::rc::Rc;

/// On the way between two values, these would shake the whole picture.
const SUDDEN: [&str; 2] = ["period", "bleed"];

#[derive(Clone, Default)]
struct ValueState {
    explicit: Option<Vec4>,
    /// `None` while the effect animates it.
    goal: Option<Vec4>,
    glide: Option<ActiveGlide>,
}

/// A glide that one change was asked to take.
pub struct GlideRequest {
    pub glide: Glide,
    pub start_s: f64,
}

#[derive(Clone)]
pub struct LayerState {
    pub info: Rc<EffectInfo>,
    /// How a change glides when it asks for no glide of its own.
    pub tween: Option<Glide>,
    /// From 0 to 1. Silence leaves `energy` at its own value, and the loudest sound takes it to the top of its range.
    pub sound_level: f32,
    preset: Option<usize>,
    /// These come between the preset and what the user set.
    overlay: Values,
    /// One for each parameter, and then the layer's opacity and its box.
    values: Vec<ValueState>,
}

impl LayerState {
    pub fn new(info: Rc<EffectInfo>) -> Self {
        let values = vec![ValueState::default(); info.value_count()];
        let mut state = Self { info, tween: None, sound_level: 0.0, preset: None, overlay: Values::new(), values };
        state.retarget_all(0.0);
        state
    }

    pub fn set_preset(&mut self, preset: Option<usize>, now_s: f64) {
        self.preset = preset;
        self.retarget_all(now_s);
    }

    pub fn set_overlay(&mut self, is_overlay: bool, now_s: f64) {
        self.overlay = if is_overlay { overlay_values() } else { Values::new() };
        self.retarget_all(now_s);
    }

    /// `driven` is where the effect has taken a value that it was animating.
    pub fn set(
        &mut self,
        index: usize,
        value: Option<Vec4>,
        request: Option<GlideRequest>,
        driven: Option<f32>,
        now_s: f64,
    ) {
        self.values[index].explicit = value;
        self.retarget(index, request, driven, now_s);
    }

    pub fn finish_glide(&mut self, index: usize) {
        self.values[index].glide = None;
    }

    pub fn finish_due_glides(&mut self, now_s: f64) {
        for value in &mut self.values {
            value.glide.take_if(|glide| glide.is_over(now_s));
        }
    }

    pub fn is_gliding(&self) -> bool {
        self.values.iter().any(|value| value.glide.is_some())
    }

    /// Where the value ends. `None` while the effect animates it.
    pub fn goal(&self, index: usize) -> Option<Vec4> {
        self.values[index].goal
    }

    /// Whether the user has set it.
    pub fn is_explicit(&self, index: usize) -> bool {
        self.values[index].explicit.is_some()
    }

    /// The goal of a parameter that the effect may not have.
    pub fn number(&self, name: &str) -> Option<f64> {
        Some(self.goal(self.info.params.get_index_of(name)?)?.x.into())
    }

    /// Whether [`Self::at`] may be other than the goal.
    pub fn is_moved(&self, index: usize) -> bool {
        self.has_glide(index) || self.is_raised(index)
    }

    pub fn has_glide(&self, index: usize) -> bool {
        self.values[index].glide.is_some()
    }

    pub fn at(&self, index: usize, now_s: f64) -> Option<Vec4> {
        let ValueState { goal, glide, .. } = &self.values[index];
        let (_, info) = self.info.value_info(index);
        let mut value = (*goal)?;
        if let Some(glide) = glide {
            value = Interpolation::of(info).finish(glide.at(info, value, now_s));
        }
        if self.is_raised(index) {
            value.x += (info.max.unwrap_or(1.0) as f32 - value.x) * self.sound_level;
        }
        Some(value)
    }

    fn is_raised(&self, index: usize) -> bool {
        self.sound_level > 0.0
            && matches!(self.info.value_info(index), ("energy", info) if info.kind == ParamKind::Number)
    }

    fn resolve(&self, index: usize) -> Option<Vec4> {
        let (name, info) = self.info.value_info(index);
        let overlaid = || info.store(self.overlay.get(name)?);
        let preset = || {
            let (_, values) = self.info.presets.get_index(self.preset?).filter(|_| index < self.info.params.len())?;
            info.store(values.get(name)?)
        };
        let default = || (!info.driven).then(|| info.store(&info.default).unwrap_or_default());
        self.values[index].explicit.or_else(overlaid).or_else(preset).or_else(default)
    }

    fn retarget_all(&mut self, now_s: f64) {
        (0..self.values.len()).for_each(|index| self.retarget(index, None, None, now_s));
    }

    fn retarget(&mut self, index: usize, request: Option<GlideRequest>, driven: Option<f32>, now_s: f64) {
        let goal = self.resolve(index);
        let (name, info) = self.info.value_info(index);
        let value = &mut self.values[index];
        let before = std::mem::replace(&mut value.goal, goal);
        if goal == before && request.is_none() {
            return;
        }
        let from = match value.glide.take().zip(before) {
            Some((overtaken, its_goal)) => Some(overtaken.at(info, its_goal, now_s)),
            None => before.or(driven.map(|driven| Vec4::X * driven)).map(|rest| ActiveGlide::resting(info, rest)),
        };
        let request = request.or_else(|| Some(GlideRequest { glide: self.tween.clone()?, start_s: now_s }));
        if let Some((from, GlideRequest { glide, start_s })) = from.zip(request)
            && goal.is_some()
            && !SUDDEN.contains(&name)
        {
            value.glide = Some(ActiveGlide { glide, from, start_s });
        }
    }
}
