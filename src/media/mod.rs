//! Plays scene files natively, with their pictures, words, models, shaders, video and sound.
//!
//! ```no_run
//! use motefx::{headless::Headless, media::ScenePlayer};
//!
//! let mut headless = Headless::new()?;
//! let mut scene = ScenePlayer::open("hero.motefx.json", 1280, 720)?;
//! let rgba = scene.snapshot(headless.renderer(), 1.5)?;
//! # Ok::<(), motefx::Error>(())
//! ```
//!
//! Video and sound need the programs `ffmpeg` and `ffprobe` on the PATH.

mod animation;
mod bundle;
mod color;
mod drawing;
#[doc(hidden)]
pub mod ffmpeg;
mod file;
mod fonts;
mod layers;
mod probe;
mod raster;
mod samples;
mod scene_player;
mod shader;
mod sniff;
mod soundtrack;
mod streamed;
mod svg;
mod video;
mod visual;
mod words;

pub use bundle::SceneBundle;
pub use scene_player::ScenePlayer;
pub use shader::open_shader;
pub use soundtrack::SOUND_RATE;
pub use visual::Shape;
