//! Scenes and their layers, and the decisions about when and how finely to draw them.

pub mod compose;
mod context;
mod history;
pub mod inputs;
mod integrate;
pub mod layer;
pub mod quality;
mod state;
pub mod step_track;
pub mod trigger;

pub use state::Scene;
