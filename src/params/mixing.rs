//! How a layer mixes with what is beneath it.

use super::info::{EffectInfo, ParamInfo, Values};
use std::sync::LazyLock;

choice!(
    /// How a layer mixes with what is beneath it, as in CSS `mix-blend-mode`.
    #[derive(Default)]
    pub BlendMode {
        #[default]
        Normal = "normal",
        Screen = "screen",
        Add = "add",
        Multiply = "multiply",
        Overlay = "overlay",
        Lighten = "lighten",
        Darken = "darken",
        Difference = "difference",
    }
);

params! {
    /// How it mixes with what is beneath it.
    blend: BlendMode = any("normal"),
    /// How much of the layer shows.
    opacity: f32 = opacity(),
}

fn opacity() -> ParamInfo {
    super::declare::number(1, 0, 1)
}

/// What takes the place of a preset's values in an effect that lies over a whole page.
pub fn overlay_values() -> Values {
    let backgrounds = ["background", "top", "bottom"].map(|name| (name.into(), "#00000000".into()));
    backgrounds.into_iter().chain([("shade".into(), 1.into())]).collect()
}

impl EffectInfo {
    /// A layer's values are its effect's parameters, and then its opacity.
    pub(crate) fn value_info(&self, index: usize) -> (&str, &ParamInfo) {
        static OPACITY: LazyLock<ParamInfo> = LazyLock::new(opacity);
        self.params.get_index(index).map_or(("opacity", &OPACITY), |(name, info)| (name, info))
    }

    pub(crate) fn opacity_index(&self) -> usize {
        self.params.len()
    }
}
