//! The scene document: what the playground saves, and what the tag, a Rust program and the command play.
//!
//! ```
//! use motefx::document::{Document, Facts};
//!
//! let json = r#"{ "motefx": 4, "layers": [{ "effect": "explode", "params": { "duration": 2 } }] }"#;
//! let scene = Document::parse(json)?.resolve(&Facts::default());
//! assert_eq!(scene.timing.length_s, 4.0);
//! # Ok::<(), motefx::Error>(())
//! ```

mod art;
mod catalogue;
mod facts;
mod field;
mod format_1;
mod json;
mod keys;
mod overrides;
mod read;
mod read_layer;
mod read_picture;
mod resolved;
mod shown;
mod timing;
mod types;
mod words;

pub use art::Art;
#[cfg(all(feature = "bind-scene", target_arch = "wasm32"))]
pub(crate) use catalogue::{EffectTables, install as install_catalogue};
pub use facts::{Facts, MediaTraits};
pub use keys::ResolvedKeyframe;
pub use overrides::Overrides;
pub use resolved::{HeardStep, ResolvedLayer, ResolvedScene, ResolvedStep};
pub use timing::Timing;
pub use types::*;
pub use words::{LINE_HEIGHT, Lines, WORD_ROOM};
