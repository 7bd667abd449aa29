//! The `motefx` command as its users run it. tests/browser/command.spec.js compares its pixels with the browser's.

mod clips;
mod files;
mod refusals;
mod rig;
mod scenes;
mod stills;
mod terminal;
