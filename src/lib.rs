#![doc = include_str!("../docs/rust.md")]

#[doc(hidden)]
#[macro_use]
pub mod choice;
mod error;
pub mod limits;
mod text;

// The engine's parts, from the bottom up: each knows only those before it. They are public for the crate's own tests
// and tools, and are no part of its interface.
#[doc(hidden)]
pub mod event;
#[doc(hidden)]
pub mod packed;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
#[macro_use]
pub mod params;
#[doc(hidden)]
pub mod animation;
#[doc(hidden)]
#[macro_use]
pub mod passes;
#[doc(hidden)]
pub mod effects;
#[doc(hidden)]
#[cfg(feature = "import")]
pub mod import;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod scene;

mod player;

#[cfg(feature = "scenes")]
pub mod document;
#[cfg(all(feature = "headless", target_os = "linux"))]
pub mod headless;
#[cfg(all(feature = "media", not(target_arch = "wasm32")))]
pub mod media;
#[cfg(target_arch = "wasm32")]
pub mod web;

#[cfg(target_arch = "wasm32")]
mod bindings;

/// The version of glow whose contexts [`Renderer::new`] takes.
pub use glow;
#[doc(inline)]
pub use {
    animation::{easing::Easing, glide::Glide, keyframes::Keyframe},
    effects::Effect,
    error::{Error, ErrorCode, Result},
    input::outline::Outline,
    params::{
        EffectInfo, Group, ParamInfo, ParamKind, Value,
        mixing::BlendMode,
        settings::{Fit, TriggerKind},
    },
    player::{Clip, LayerMut, Model, Picture, Player, Source, Step},
    render::{Renderer, Target},
    scene::trigger::Trigger,
};
