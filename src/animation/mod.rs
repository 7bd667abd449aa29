//! Time, and values that change with it: keyframes, glides, a sequence's position and the level of a sound.

pub mod clock;
pub mod curve;
pub mod easing;
pub mod glide;
pub mod keyframes;
mod mix;
pub mod pace;
pub mod sequence;
pub mod sound;
pub mod step_timing;
pub mod transition;

pub use mix::Interpolation;
