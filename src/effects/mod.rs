//! An effect turns (parameters, time, seed, size) into passes. It never sees GL.

mod backdrop;
mod bokeh;
mod bounce;
mod explode;
mod frame;
mod haze;
mod orb;

pub use frame::Frame;

use crate::model::{
    param::Slot,
    pass::{Passes, Program},
    schema::Schema,
};
use glam::Vec4;

/// What is fixed about an effect.
pub struct Definition {
    pub slots: &'static [Slot],
    /// Every program it can draw with. All compile up front, so no change of parameter ever waits for one.
    pub programs: &'static [&'static Program],
    pub needs_picture: bool,
    /// A moment that makes a good still, for people who ask for reduced motion.
    pub poster_s: f64,
    pub create: fn() -> Box<dyn Effect>,
}

/// How an effect wants its picture prepared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PictureUse {
    /// All of it, whatever `fit` says.
    pub whole: bool,
    pub mipmaps: bool,
}

/// Most effects hold no state and implement only `draw`.
pub trait Effect {
    fn draw(&self, frame: &Frame, passes: &mut Passes);

    fn picture_use(&self, _values: &[Vec4]) -> PictureUse {
        PictureUse::default()
    }

    /// Whether later frames would all look like this one.
    fn is_settled(&self, _values: &[Vec4]) -> bool {
        false
    }

    /// The value of the effect's driven parameter, if it has one.
    fn progress(&self, _values: &[Vec4], _time_s: f64) -> f32 {
        0.0
    }

    /// Simulates towards the frame's time for a few milliseconds at most, and returns the time reached.
    fn advance(&mut self, frame: &Frame) -> f64 {
        frame.time_s
    }

    /// Makes the next `advance` lead to the state that a replay from zero would give.
    fn rewind(&mut self) {}

    /// Whether that replay is within the effect's limit.
    fn can_seek(&self, _values: &[Vec4], _time_s: f64) -> bool {
        true
    }

    /// Simulation state for shaders, in whole rows.
    fn table(&self) -> &[Vec4] {
        &[]
    }
}

macro_rules! effects {
    ($($name:ident),+) => {
        pub static EFFECTS: &[&Definition] = &[$(&$name::DEFINITION),+];

        /// In the order of [`EFFECTS`].
        pub fn schemas() -> Vec<Schema> {
            vec![$(Schema {
                name: stringify!($name),
                needs_picture: $name::DEFINITION.needs_picture,
                params: $name::params(),
                presets: $name::presets(),
            }),+]
        }
    };
}

effects!(explode, orb, haze, bokeh, bounce);
