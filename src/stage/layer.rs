//! One effect in a scene's stack.

use super::trigger::Run;
use crate::{
    effects::{About, Effect},
    model::{mixing::BlendMode, pass::LayerId},
};
use glam::Vec4;

#[derive(Clone)]
pub struct Layer {
    pub id: LayerId,
    pub effect: Box<dyn Effect>,
    pub about: About,
    pub values: Vec<Vec4>,
    pub blend: BlendMode,
    pub opacity: f32,
    /// The slot of the first picture that its shader imports.
    pub first_import: u8,
    pub(super) run: Run,
    pub(super) is_seeking: bool,
    /// The user has set its progress.
    is_held: bool,
}

impl Layer {
    /// Every value is zero until it is set.
    pub fn new(id: LayerId, effect: Box<dyn Effect>) -> Self {
        let about = effect.about();
        Self {
            id,
            effect,
            about,
            values: vec![Vec4::ZERO; about.params],
            blend: BlendMode::Normal,
            opacity: 1.0,
            first_import: 0,
            run: Run::default(),
            is_seeking: true,
            is_held: false,
        }
    }

    /// No value leaves the effect to animate its progress. Returns `None` if the parameter cannot take this.
    pub fn set(&mut self, index: usize, value: Option<Vec4>) -> Option<()> {
        if self.about.progress == Some(index) {
            self.is_held = value.is_some();
        } else {
            value?;
        }
        *self.values.get_mut(index)? = value.unwrap_or_default();
        Some(())
    }

    pub fn has_progress(&self) -> bool {
        self.about.progress.is_some()
    }

    pub(super) fn held_progress(&self) -> Option<f32> {
        self.about.progress.filter(|_| self.is_held).map(|index| self.values[index].x)
    }
}
