//! `motion.wasm`: what only keyframes, glides, sequences and sound need. It works with no widget, and its results reach
//! the engine as bytes.

mod keyframes;
mod sequence;
mod sound;
mod timing;
