//! The motefx engine and its importer. Dependencies point one way: `web -> stage -> effects -> model`,
//! `web -> renderer -> model` and `import -> model`.

#[macro_use]
pub mod params;
#[macro_use]
pub mod passes;

pub mod animation;
pub mod input;
pub mod random;

#[cfg(feature = "engine")]
pub mod effects;
#[cfg(feature = "import")]
pub mod import;
#[cfg(all(feature = "engine", target_arch = "wasm32"))]
#[allow(unsafe_code)]
pub mod render;
#[cfg(feature = "engine")]
pub mod scene;
#[cfg(all(feature = "engine", target_arch = "wasm32"))]
pub mod web;

/// A quarter of the standard allocator's code.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
