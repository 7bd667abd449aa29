//! What belongs to a whole player, whatever its effects.

choice!(
    /// How a picture fills the frame, as in CSS `object-fit`.
    #[derive(Default)]
    pub Fit {
        #[default]
        Cover = "cover",
        Contain = "contain",
        Fill = "fill",
    }
);
choice!(
    /// What drives an effect on a page.
    pub TriggerKind { Loop = "loop", Hover = "hover", Click = "click", Visible = "visible", Scroll = "scroll" }
);
choice!(pub QualityMode { Auto = "auto", Full = "full" });

pub const MAX_SPEED: f64 = 100.0;

params! {
    /// How the picture fills the box, as in CSS `object-fit`.
    fit: Fit = any("cover"),
    /// Another number gives another arrangement.
    seed: f32 = any(0),
    /// Multiplies time.
    speed: f32 = number(1.0, 0.0, MAX_SPEED),
    /// What drives an effect's progress, or fades in one that has none.
    trigger: TriggerKind = any("loop"),
    /// `auto` trades resolution and particle count for frame rate.
    quality: QualityMode = any("auto"),
}
