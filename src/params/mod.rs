//! Parameters: how they are declared, what values they take, and how those are stored.

#[macro_use]
pub mod declare;

mod info;
pub mod layer_box;
pub mod mixing;
pub mod palette;
pub mod settings;
mod value;

pub use info::{EffectInfo, Group, ParamInfo, ParamKind, Values};
pub use value::{Value, decimal};
