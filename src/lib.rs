//! The motefx engine. Dependencies point one way: `web -> stage -> effects -> model`, and `web -> gpu -> model`.

#[macro_use]
pub mod model;
pub mod effects;
#[cfg(feature = "import")]
pub mod import;
pub mod stage;

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
pub mod gpu;
#[cfg(target_arch = "wasm32")]
pub mod web;
