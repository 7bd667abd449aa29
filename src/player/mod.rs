//! The public player: a scene with its sources, its clocks and its sequence.

mod drawing;
#[cfg(feature = "media")]
mod flatten;
mod layer;
mod picture;
mod playback;
mod sequence;
mod sound;
mod source;
mod sources;
mod state;

pub use layer::{Clip, LayerMut};
pub use picture::Picture;
#[cfg(all(feature = "media", not(target_arch = "wasm32")))]
pub(crate) use picture::PictureData;
pub use sequence::Step;
pub use source::{Model, Source};
pub use state::Player;
#[cfg(all(target_arch = "wasm32", feature = "bind-engine"))]
pub(crate) use {drawing::exact_view, picture::PictureData, source::Texels};
