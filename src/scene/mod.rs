//! Scenes and their layers, and the decisions about when and how finely to draw them.

pub mod clip;
pub mod compose;
mod compositor;
mod context;
mod history;
pub mod inputs;
mod integrate;
pub mod layer;
pub mod layer_state;
mod need;
pub mod quality;
mod state;
pub mod step_blend;
pub mod trigger;

pub use state::Scene;
