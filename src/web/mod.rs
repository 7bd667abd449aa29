//! A player on a canvas, with its own `requestAnimationFrame` loop. It is there when the crate is built for wasm32.

pub(crate) mod budget;
mod canvas_player;
pub(crate) mod engine;
mod near_view;
pub(crate) mod surface;
pub(crate) mod widget;

pub use canvas_player::{CanvasPlayer, picture_from_bitmap};
