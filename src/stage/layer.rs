//! One effect in a scene's stack.

use super::trigger::Run;
use crate::effects::{Definition, Effect};
use glam::Vec4;

pub struct Layer {
    /// Follows the layer when the stack is reordered, so that its simulation goes on.
    pub key: u32,
    pub definition: &'static Definition,
    pub values: Vec<Vec4>,
    /// 0 is normal; `shaders/common/blend.frag` lists the rest.
    pub blend: u8,
    pub opacity: f32,
    pub effect: Box<dyn Effect>,
    pub run: Run,
}

impl Layer {
    pub fn new(key: u32, definition: &'static Definition, values: Vec<Vec4>) -> Self {
        Self::with_effect(key, definition, values, (definition.create)())
    }

    pub fn with_effect(key: u32, definition: &'static Definition, values: Vec<Vec4>, effect: Box<dyn Effect>) -> Self {
        Self { key, definition, values, blend: 0, opacity: 1.0, effect, run: Run::default() }
    }
}
