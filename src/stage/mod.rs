//! Scenes and their layers, and the decisions about when and how finely to draw them.

pub mod compose;
mod cues;
mod history;
pub mod inputs;
pub mod layer;
pub mod quality;
pub mod scene;
pub mod steps;
pub mod trigger;
mod walk;
