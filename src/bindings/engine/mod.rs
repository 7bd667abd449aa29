//! `motefx.wasm`.

mod animation;
mod convert;
mod effect;
mod layers;
mod page;
mod sequence;
mod sources;
mod widget;
