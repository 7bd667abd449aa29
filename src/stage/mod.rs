//! Scenes, and the decisions about when and how finely to draw them.

pub mod quality;
pub mod scene;
