//! What the script and the engine must agree on. The build writes the script's tables and types from this.

use crate::input::viewport::Fit;

/// The source, the picture to morph to and a mask, which are fitted to the widget.
pub const FITTED_PICTURES: usize = 3;
/// The pictures that a widget's shaders may import between them.
pub const IMPORTED_PICTURES: usize = 24;
/// The slots of a sequence's steps come after those.
pub const FIRST_STEP_SLOT: usize = FITTED_PICTURES + IMPORTED_PICTURES;

pub fn is_imported(slot: usize) -> bool {
    (FITTED_PICTURES..FIRST_STEP_SLOT).contains(&slot)
}

choice!(pub TriggerKind { Loop = "loop", Hover = "hover", Click = "click", Visible = "visible", Scroll = "scroll" });
choice!(pub QualityMode { Auto = "auto", Full = "full" });

params! {
    /// How the picture fills the box, as in CSS `object-fit`.
    fit: Fit = text("cover"),
    /// Another number gives another arrangement.
    seed: f32 = any_number(0),
    /// Multiplies time.
    speed: f32 = number(1, 0, 100),
    /// What drives an effect's progress, or fades in one that has none.
    trigger: TriggerKind = text("loop"),
    /// `auto` trades resolution and particle count for frame rate.
    quality: QualityMode = text("auto"),
}

choice!(
    /// What the engine tells the script of a widget.
    pub Event {
        /// Shaders are compiling, a seek is catching up, a step is late or the context is lost.
        Pending = "pending",
        Drawn = "drawn",
        /// A triggered run has reached its end.
        Ended = "ended",
        /// With the logs of the fragment shader, the vertex shader and the linker.
        ShaderFailed = "shaderFailed",
        PictureUnreadable = "pictureUnreadable",
        /// With the GPU's longest side.
        TooLarge = "tooLarge",
    }
);
