//! One effect in a scene's stack.

use super::{integrate::Integrator, trigger::Run};
use crate::{
    animation::curve::Curve,
    effects::{EffectLogic, EffectTraits, MAX_REPLAY_WORK_S, Needs},
    params::mixing::BlendMode,
    passes::LayerId,
};
use glam::Vec4;

#[derive(Clone)]
pub struct Layer {
    pub id: LayerId,
    pub effect: Box<dyn EffectLogic>,
    pub traits: EffectTraits,
    /// The effect's parameters and then the layer's opacity, as they are at its present moment.
    pub values: Vec<Vec4>,
    pub blend: BlendMode,
    /// See [`Code`](crate::passes::program::Code).
    pub code: Vec<String>,
    /// The slot of the first picture that its shader imports.
    pub first_import: usize,
    /// Each with the index of the value that follows it.
    pub(super) curves: Vec<(usize, Curve)>,
    pub(super) integrator: Integrator,
    pub(super) run: Run,
    pub(super) is_seeking: bool,
    /// The user has set its progress.
    is_held: bool,
}

impl Layer {
    /// Every value is 1 until it is set.
    pub fn new(id: LayerId, effect: Box<dyn EffectLogic>) -> Self {
        let traits = effect.traits();
        Self {
            id,
            effect,
            traits,
            values: vec![Vec4::ONE; traits.params + 1],
            blend: BlendMode::Normal,
            code: Vec::new(),
            first_import: 0,
            curves: Vec::new(),
            integrator: Integrator::default(),
            run: Run::default(),
            is_seeking: true,
            is_held: false,
        }
    }

    /// No value leaves the effect to animate its progress. Returns `None` if the parameter cannot take this.
    pub fn set(&mut self, index: usize, value: Option<Vec4>) -> Option<()> {
        if self.traits.progress == Some(index) {
            self.is_held = value.is_some();
        } else {
            value?;
        }
        *self.values.get_mut(index)? = value.unwrap_or_default();
        if let Some(at) = self.curves.iter().position(|&(keyed, _)| keyed == index) {
            self.curves.swap_remove(at);
        }
        self.integrator.clocks.means = None;
        Some(())
    }

    /// Has a value follow a curve, until it is set again.
    pub fn key(&mut self, index: usize, curve: Curve) -> Option<()> {
        self.set(index, Some(curve.at(0.0)))?;
        if curve.end_s() > 0.0 {
            self.forget_changes();
        }
        self.curves.push((index, curve));
        Some(())
    }

    pub fn has_progress(&self) -> bool {
        self.traits.progress.is_some()
    }

    pub fn needs(&self) -> Needs {
        self.effect.needs(&self.values)
    }

    /// Its next frame is that of a replay from zero.
    pub(super) fn rewind(&mut self) {
        (self.integrator, self.is_seeking) = (Integrator::default(), true);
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
}
