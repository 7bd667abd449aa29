//! How a layer mixes with what is beneath it.

use super::{
    info::{EffectInfo, ParamInfo, Values},
    layer_box,
};
use crate::error::Result;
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

/// What every layer has after its effect's parameters. They glide and take keyframes as those do.
pub const LAYER_VALUES: [&str; 2] = ["opacity", "box"];

impl EffectInfo {
    /// One of its parameters, or past those one of the [`LAYER_VALUES`].
    pub(crate) fn value_info(&self, index: usize) -> (&str, &ParamInfo) {
        static INFOS: LazyLock<[ParamInfo; 2]> = LazyLock::new(|| [opacity(), layer_box::info()]);
        match self.params.get_index(index) {
            Some((name, info)) => (name, info),
            None => (LAYER_VALUES[index - self.params.len()], &INFOS[index - self.params.len()]),
        }
    }

    /// A parameter keeps its name, even if the layer has a value of the same.
    pub(crate) fn value_index(&self, name: &str) -> Result<usize> {
        let own = LAYER_VALUES.iter().position(|&own| own == name);
        self.index_of(name).or_else(|error| own.map(|nth| self.params.len() + nth).ok_or(error))
    }

    pub(crate) fn value_count(&self) -> usize {
        self.params.len() + LAYER_VALUES.len()
    }

    pub(crate) fn opacity_index(&self) -> usize {
        self.params.len()
    }

    pub(crate) fn box_index(&self) -> usize {
        self.params.len() + 1
    }
}
