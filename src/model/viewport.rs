//! How many pixels a widget gets, and where its picture lies in them.

use glam::{UVec2, Vec2};

const MAX_PIXEL_RATIO: f32 = 2.0;
const PIXEL_BUDGET: f32 = 3840.0 * 2160.0;
/// How far past the widget a cropped picture is kept, as a share of the widget, for effects that displace it.
const SHEET_MARGIN: f32 = 0.1;

/// The drawing size of a box, within the pixel-ratio cap, the pixel budget and the GPU's longest side.
pub fn drawing_size(css_px: Vec2, pixel_ratio: f32, max_side_px: u32) -> UVec2 {
    let budget_ratio = (PIXEL_BUDGET / css_px.element_product()).sqrt();
    let ratio = pixel_ratio.min(MAX_PIXEL_RATIO).min(budget_ratio).min(max_side_px as f32 / css_px.max_element());
    whole_pixels(css_px * ratio)
}

/// Rounded, and never empty.
pub fn whole_pixels(size: Vec2) -> UVec2 {
    (size + 0.5).max(Vec2::ONE).as_uvec2()
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    #[default]
    Cover,
    Contain,
    Fill,
}

/// In widget pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub origin: Vec2,
    pub size: Vec2,
}

impl Rect {
    fn centred(size: Vec2, within: Vec2) -> Self {
        // Edges snap to pixels, as an <img>'s do.
        let origin = ((within - size) / 2.0 + 0.5).floor();
        let end = ((within + size) / 2.0 + 0.5).floor();
        Self { origin, size: (end - origin).max(Vec2::ONE) }
    }

    /// Scale and offset that take widget coordinates (0 to 1, y up) to this rectangle's (0 to 1, v down).
    pub fn mapping(self, widget_px: Vec2) -> [f32; 4] {
        let scale = widget_px / self.size;
        let offset = -self.origin / self.size;
        [scale.x, -scale.y, offset.x, offset.y + scale.y]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The whole picture, as CSS `object-fit` lays it out.
    pub picture: Rect,
    /// The part of it that is kept as a texture, one texel to a pixel.
    pub sheet: Rect,
}

impl Placement {
    pub fn new(natural: Vec2, widget_px: Vec2, fit: Fit, max_side_px: u32) -> Self {
        let stretch = widget_px / natural;
        let size = match fit {
            Fit::Cover => natural * stretch.max_element(),
            Fit::Contain => natural * stretch.min_element(),
            Fit::Fill => widget_px,
        };
        let picture = Rect::centred(size, widget_px);
        let margin = (widget_px * SHEET_MARGIN).min((max_side_px as f32 - widget_px) / 2.0).floor();
        let origin = picture.origin.max(-margin);
        let end = (picture.origin + picture.size).min(widget_px + margin);
        Self { picture, sheet: Rect { origin, size: (end - origin).max(Vec2::ONE) } }
    }
}
