//! An effect turns (parameters, time, seed, size) into passes. It never sees GL.

pub(crate) mod backdrop;
mod bokeh;
mod bounce;
mod explode;
mod frame;
mod haze;
mod orb;

pub use explode::{
    mesh::Mesh,
    model::{MODEL, ModelEffect},
    pairing,
};
pub use frame::{Beneath, Frame};

use crate::model::{
    pass::{Passes, Program},
    schema::Schema,
};
use glam::Vec4;

/// What is fixed about an effect.
pub struct Definition {
    /// Every program it can draw with. All compile up front, so no change of parameter ever waits for one.
    pub programs: &'static [&'static Program],
    pub needs_picture: bool,
    /// A trigger drives its progress, where it would fade another effect in.
    pub has_progress: bool,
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

/// A program that is not built in.
pub struct OwnProgram<'a> {
    pub id: u32,
    pub vertex: &'a str,
    pub fragment: &'a str,
    /// Its textures carry state from frame to frame.
    pub has_feedback: bool,
}

/// Most effects hold no state and implement only `draw`.
pub trait Effect {
    fn draw(&self, frame: &Frame, passes: &mut Passes);

    fn picture_use(&self, _values: &[Vec4]) -> PictureUse {
        PictureUse::default()
    }

    /// Whether later frames would all look like this one.
    fn is_settled(&self, _frame: &Frame) -> bool {
        false
    }

    /// The value of the effect's driven parameter, if it has one.
    fn progress(&self, _frame: &Frame) -> f32 {
        0.0
    }

    /// How long a triggered run takes.
    fn run_s(&self, _values: &[Vec4]) -> f32 {
        0.6
    }

    /// Hands over the flights of a morph, from [`pairing::pair`].
    fn set_flights(&mut self, _flights: &[Vec4]) {}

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

    fn own_program(&self) -> Option<OwnProgram<'_>> {
        None
    }

    /// Whether it is replaying steps on the GPU, so that its frame is not yet the one to show.
    fn is_catching_up(&self) -> bool {
        false
    }

    /// The textures that it drew before are gone.
    fn forget_textures(&mut self) {}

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
