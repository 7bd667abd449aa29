//! How a layer mixes with what is beneath it.

choice!(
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
    blend: BlendMode = text("normal"),
    /// How much of the layer shows.
    opacity: f32 = number(1, 0, 1),
}
