//! `motefx.wasm`.

mod burst;
mod effect;
mod layers;
mod objects;
mod page;
mod sources;
mod widget;
