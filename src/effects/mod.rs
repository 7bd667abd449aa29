//! An effect turns parameters, time, seed and size into passes. It never sees GL.
//!
//! A Rust effect has logic of its own, and is listed in `effect.rs`. A shader effect is data, which `shader` runs.

pub mod backdrop;
mod beam;
mod bokeh;
mod bounce;
mod change;
mod effect;
mod emitter;
mod explode;
mod frame;
mod haze;
mod homes;
pub mod light;
mod logic;
mod orb;
mod shader;
mod soft;
mod swarm;

pub use change::RateOfChange;
pub use effect::Effect;
pub use emitter::burst::{Shot, ShotOptions};
pub use frame::{Frame, InputImage, Run, Tick};
pub use logic::{EffectLogic, EffectTraits, MAX_REPLAY_WORK_S, Needs, SLICE};
