//! One effect in a scene's stack.

use super::{clip::Clipping, integrate::Integrator, layer_state::LayerState, trigger::Run};
use crate::{
    animation::{curve::Curve, keyframes::KeyframeTracks},
    effects::{Effect, EffectLogic, EffectTraits, Frame, MAX_REPLAY_WORK_S, Needs},
    limits::MAX_DURATION_S,
    params::{layer_box, mixing::BlendMode, palette::Palette},
    passes::{LayerId, plan::Import},
};
use glam::Vec4;
use std::rc::Rc;

#[derive(Clone)]
pub struct Layer {
    pub id: LayerId,
    pub effect: Box<dyn EffectLogic>,
    pub traits: EffectTraits,
    pub imports: Rc<[Import]>,
    pub blend: BlendMode,
    pub clip: Clipping,
    /// Call [`Self::sync`] after changing this or the next two.
    pub state: LayerState,
    pub keyframes: Option<Rc<KeyframeTracks>>,
    /// Seconds after which its keyframes repeat, if its effect has no `period` that says so.
    pub spare_period_s: f64,
    /// The effect's parameters and then the layer's opacity and box, as they are at its present moment.
    pub values: Vec<Vec4>,
    /// Each with the index of the value that follows it.
    pub(super) curves: Vec<(usize, Curve)>,
    pub(super) integrator: Integrator,
    pub(super) run: Run,
    pub(super) is_seeking: bool,
    curve_inputs: CurveInputs,
    palette_indices: Vec<usize>,
    /// The user has set or keyed its progress.
    is_held: bool,
}

/// What the curves were made from. Making them can take milliseconds, and a glide syncs with every frame.
#[derive(Clone, Default)]
struct CurveInputs {
    keyframes: Option<Rc<KeyframeTracks>>,
    period_s: f64,
    own_values: Vec<Option<Vec4>>,
}

impl Layer {
    /// With the effect's defaults.
    pub fn new(id: LayerId, Effect { logic, info, imports }: Effect) -> Self {
        let mut layer = Self {
            id,
            traits: logic.traits(),
            effect: logic,
            imports,
            blend: BlendMode::Normal,
            clip: Clipping::default(),
            values: vec![Vec4::ZERO; info.value_count()],
            palette_indices: info.palette_indices(),
            state: LayerState::new(info),
            keyframes: None,
            spare_period_s: 0.0,
            curves: Vec::new(),
            integrator: Integrator::default(),
            run: Run::default(),
            is_seeking: true,
            curve_inputs: CurveInputs::default(),
            is_held: false,
        };
        layer.sync(0.0);
        layer
    }

    /// Takes up its state and its keyframes, with glides as they are by the wall clock. Returns whether that is a change.
    pub fn sync(&mut self, now_s: f64) -> bool {
        self.state.finish_due_glides(now_s);
        let mut has_changed = self.sync_curves();
        for index in 0..self.values.len() {
            if self.curve(index).is_none() {
                let value = self.state.at(index, now_s).unwrap_or_default();
                has_changed |= std::mem::replace(&mut self.values[index], value) != value;
            }
        }
        let is_held = self.traits.progress.is_some_and(|at| self.curve(at).is_some() || self.state.goal(at).is_some());
        has_changed |= std::mem::replace(&mut self.is_held, is_held) != is_held;
        if has_changed {
            self.integrator.clocks.means = None;
        }
        has_changed
    }

    pub fn curve(&self, index: usize) -> Option<&Curve> {
        self.curves.iter().find(|keyed| keyed.0 == index).map(|keyed| &keyed.1)
    }

    /// Seconds after which its keyframes repeat, or 0.
    pub fn period_s(&self) -> f64 {
        self.state.number("period").filter(|&own_s| own_s > 0.0).unwrap_or(self.spare_period_s).min(MAX_DURATION_S)
    }

    pub fn params(&self) -> &[Vec4] {
        &self.values[..self.state.info.params.len()]
    }

    pub fn palette(&self) -> Palette {
        Palette::of(&self.values, &self.palette_indices)
    }

    pub fn opacity(&self) -> f32 {
        self.values[self.state.info.opacity_index()].x
    }

    /// Its box, unless that is the whole widget and will stay so.
    pub fn own_box(&self) -> Option<Vec4> {
        let index = self.state.info.box_index();
        Some(self.values[index]).filter(|&shares| shares != layer_box::WHOLE || self.curve(index).is_some())
    }

    /// Whether there is a part of the widget that it must leave untouched.
    pub fn is_confined(&self) -> bool {
        self.own_box().is_some() || self.clip.shape.is_some()
    }

    /// How much of all that is beneath it its background hides. Effects agree on the names that say so.
    pub fn cover(&self, has_picture: bool) -> f32 {
        let value = |name: &str| Some(self.values[self.state.info.params.get_index_of(name)?]);
        let alphas = ["background", "top", "bottom"].into_iter().filter_map(|name| Some(value(name)?.w));
        let dim = value("dim").filter(|_| has_picture).map_or(1.0, |dim| dim.x);
        alphas.reduce(f32::min).unwrap_or(0.0) * dim
    }

    pub fn has_progress(&self) -> bool {
        self.traits.progress.is_some()
    }

    /// Whether this is the value that the effect is animating.
    pub fn drives(&self, index: usize) -> bool {
        self.traits.progress == Some(index) && !self.is_held
    }

    pub fn needs(&self) -> Needs {
        let needs = self.effect.needs(&self.values);
        // What is left untouched must lie as it would without the layer.
        let needs = Needs { whole_picture: needs.whole_picture && !self.is_confined(), ..needs };
        if self.own_box().is_some() { Needs { bleed: 0.0, bleed_px: 0.0, outline: false, ..needs } } else { needs }
    }

    /// What its effect is given of a frame of the whole widget.
    pub(super) fn own_frame<'a>(&self, whole: &Frame<'a>) -> Frame<'a> {
        self.own_box().map_or(*whole, |shares| whole.within(shares))
    }

    /// Its next frame is that of a replay from zero.
    pub(super) fn rewind(&mut self) {
        self.integrator = Integrator::default();
        self.is_seeking = true;
    }

    /// Its clocks are as if it had always had these values. A simulation keeps its past.
    pub(super) fn forget_changes(&mut self) {
        if self.needs().tick_work == 0 {
            self.integrator = Integrator::default();
        }
    }

    pub(super) fn held_progress(&self) -> Option<f32> {
        self.traits.progress.filter(|_| self.is_held).map(|index| self.values[index].x)
    }

    pub(super) fn varies_until_s(&self) -> f64 {
        self.curves.iter().fold(0.0, |latest, (_, curve)| curve.end_s().max(latest))
    }

    /// With keyframes, a simulation can skip none of its past.
    pub(super) fn can_seek(&self, time_s: f64) -> bool {
        let is_affordable =
            self.varies_until_s() == 0.0 || f64::from(self.needs().tick_work) * time_s <= MAX_REPLAY_WORK_S;
        is_affordable && self.effect.can_seek(&self.values, time_s)
    }

    pub(super) fn evaluate(&mut self, time_s: f64) {
        for (index, curve) in &self.curves {
            self.values[*index] = curve.at(time_s);
        }
    }

    fn sync_curves(&mut self) -> bool {
        let tracks = self.keyframes.iter().flat_map(|keyframes| &keyframes.tracks);
        let keyed = tracks.filter_map(|track| Some((track.index?, track)));
        let own_values =
            keyed.clone().filter(|(_, track)| track.uses_own_value()).map(|(index, _)| self.state.goal(index));
        let period_s = if self.keyframes.is_some() { self.period_s() } else { 0.0 };
        let made = &self.curve_inputs;
        if self.keyframes.as_ref().map(Rc::as_ptr) == made.keyframes.as_ref().map(Rc::as_ptr)
            && period_s == made.period_s
            && own_values.clone().eq(made.own_values.iter().copied())
        {
            return false;
        }
        self.curve_inputs =
            CurveInputs { keyframes: self.keyframes.clone(), period_s, own_values: own_values.collect() };
        self.curves.clear();
        for (index, track) in keyed {
            let (_, info) = self.state.info.value_info(index);
            let mut curve = track.curve(info, self.state.goal(index).unwrap_or_default(), period_s);
            if self.traits.bleed == Some(index) {
                curve = Curve::constant(curve.points().iter().fold(0.0, |most, point| point.1.x.max(most)).into());
            }
            self.curves.push((index, curve));
        }
        self.evaluate(0.0);
        if self.varies_until_s() > 0.0 {
            self.forget_changes();
        }
        true
    }
}
