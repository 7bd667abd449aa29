//! How fast an effect's drawing changes, and so how rarely it can be drawn.

/// A sharp thing may move so far between two frames, and show no step.
const UNSEEN_CSS_PX: f32 = 0.5;
/// The same for a change of colour, where black to white is 1.
const UNSEEN_FADE: f32 = 2.0 / 255.0;

/// Upper bounds. One that is infinite, or no number, makes no claim.
#[derive(Clone, Copy, Debug)]
pub struct RateOfChange {
    /// The speed of its fastest sharp thing, in short sides a second.
    pub moves: f32,
    /// The fastest change of colour that this motion does not explain, in whole ranges a second.
    pub fades: f32,
    /// How many times over a change in its picture shows.
    pub gain: f32,
}

impl RateOfChange {
    pub const UNKNOWN: Self = Self { moves: f32::INFINITY, fades: f32::INFINITY, gain: f32::INFINITY };

    /// How many frames a second show no step.
    pub fn fps(self, short_side_css_px: f32) -> f32 {
        let for_moves = self.moves * short_side_css_px / UNSEEN_CSS_PX;
        let for_fades = self.fades / UNSEEN_FADE;
        if for_moves >= 0.0 && for_fades >= 0.0 { for_moves.max(for_fades) } else { f32::INFINITY }
    }
}
