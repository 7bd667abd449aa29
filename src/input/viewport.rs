//! How many pixels a widget gets, and where its picture lies in them.

use crate::params::settings::Fit;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

const MAX_PIXEL_RATIO: f32 = 2.0;
const PIXEL_BUDGET: f32 = 3840.0 * 2160.0;
/// How far past the widget a cropped picture is kept, as a share of the widget, for effects that displace it.
const CROP_MARGIN: f32 = 0.1;

/// Light is soft, so more pixels would not show. The edges of a clip are as sharp as text, and get all of the screen's.
pub fn drawn_ratio(screen_ratio: f32, is_clipped: bool) -> f32 {
    if is_clipped { screen_ratio } else { screen_ratio.min(MAX_PIXEL_RATIO) }
}

/// The drawing size of a box, within the pixel budget and the GPU's longest side.
pub fn drawing_size(css_px: Vec2, pixel_ratio: f32, max_side_px: u32) -> UVec2 {
    let budget_ratio = (PIXEL_BUDGET / css_px.element_product()).sqrt();
    let ratio = pixel_ratio.min(budget_ratio).min(max_side_px as f32 / css_px.max_element());
    whole_pixels(css_px * ratio)
}

/// Rounded, and never empty.
pub fn whole_pixels(size: Vec2) -> UVec2 {
    (size + 0.5).max(Vec2::ONE).as_uvec2()
}

/// The size and fineness of one drawing of a scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub size_px: UVec2,
    /// The size at full quality, whose proportions hold still while quality moves.
    pub proportions: Vec2,
    /// The margin around the widget's own box, as a share of the drawing's short side.
    pub bleed: f32,
    pub detail: f32,
    pub max_side_px: u32,
}

impl View {
    pub fn exact(size_px: UVec2, max_side_px: u32) -> Self {
        Self { size_px, proportions: size_px.as_vec2(), bleed: 0.0, detail: 1.0, max_side_px }
    }

    /// The drawing's sides over the short side of the widget's box.
    pub fn shape(self) -> Vec2 {
        self.proportions / (self.proportions.min_element() * (1.0 - 2.0 * self.bleed))
    }

    pub fn box_px(self) -> Rect {
        let size = self.size_px.as_vec2();
        let margin = self.bleed * size.min_element();
        Rect::snapped(Vec2::splat(margin), size - 2.0 * margin)
    }
}

/// How a picture lies in its box: CSS's `object-fit`, `object-position` and `image-rendering`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename_all = "camelCase"))]
pub struct Framing {
    pub fit: Fit,
    /// Scales the fitted picture, which gives `none` and `scale-down`.
    pub zoom: f32,
    /// The point, from 0 to 1, at which the picture and the box meet. The picture then moves by `shift` boxes.
    pub anchor: [f32; 2],
    pub shift: [f32; 2],
    pub is_pixelated: bool,
    /// The radius of the box's corners, in short sides. CSS rounds a drawing, but cannot one that bleeds.
    pub rounding: f32,
}

impl From<Fit> for Framing {
    fn from(fit: Fit) -> Self {
        Self { fit, zoom: 1.0, anchor: [0.5; 2], shift: [0.0; 2], is_pixelated: false, rounding: 0.0 }
    }
}

impl Default for Framing {
    fn default() -> Self {
        Fit::default().into()
    }
}

/// In widget pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub origin: Vec2,
    pub size: Vec2,
}

impl Rect {
    /// Edges snap to pixels, as an `<img>`'s do.
    fn snapped(origin: Vec2, size: Vec2) -> Self {
        let end = (origin + size + 0.5).floor();
        let origin = (origin + 0.5).floor();
        Self { origin, size: (end - origin).max(Vec2::ONE) }
    }

    fn within(self, low: Vec2, high: Vec2) -> Self {
        let origin = self.origin.max(low);
        Self { origin, size: ((self.origin + self.size).min(high) - origin).max(Vec2::ONE) }
    }

    /// The part of it that a layer's box has.
    pub fn part(self, shares: Vec4) -> Self {
        Self::snapped(self.origin + shares.xy() * self.size, shares.zw() * self.size)
    }

    pub fn end(self) -> Vec2 {
        self.origin + self.size
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.origin.max(other.origin).cmplt(self.end().min(other.end())).all()
    }

    /// Its x, y, width and height, as a 2D canvas takes them.
    pub fn sides(self) -> [f32; 4] {
        [self.origin.x, self.origin.y, self.size.x, self.size.y]
    }

    /// The lower left corner and the size, with y up.
    pub fn upwards(self, widget_px: Vec2) -> [f32; 4] {
        [self.origin.x, widget_px.y - self.origin.y - self.size.y, self.size.x, self.size.y]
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
    /// The part of it that shows.
    pub area: Rect,
    /// The part of it that is kept as a texture, one texel to a pixel.
    pub crop: Rect,
    pub is_pixelated: bool,
    /// The radius to cut the area's corners to.
    pub corner_px: f32,
}

impl Placement {
    /// As a layer with this box sees it. The part that lies in the box is all of its picture.
    pub fn seen_from(self, rect: Rect) -> Self {
        const OUT_OF_SIGHT: Rect = Rect { origin: Vec2::splat(-2.0), size: Vec2::ONE };
        let moved = |own: Rect| Rect { origin: own.origin - rect.origin, ..own };
        let area = if self.area.overlaps(rect) { moved(self.area).within(Vec2::ZERO, rect.size) } else { OUT_OF_SIGHT };
        Self { picture: area, area, crop: moved(self.crop), ..self }
    }

    pub fn new(natural: Vec2, view: View, framing: Framing) -> Self {
        let Framing { fit, zoom, anchor, shift, is_pixelated, rounding } = framing;
        let drawing = view.size_px.as_vec2();
        let inner = view.box_px();
        let stretch = inner.size / natural;
        let size = match fit {
            Fit::Cover => natural * stretch.max_element(),
            Fit::Contain => natural * stretch.min_element(),
            Fit::Fill => inner.size,
        } * zoom;
        let picture = Rect::snapped(
            inner.origin + (inner.size - size) * Vec2::from(anchor) + inner.size * Vec2::from(shift),
            size,
        );
        let margin = (drawing * CROP_MARGIN).min((view.max_side_px as f32 - drawing) / 2.0).floor();
        Self {
            picture,
            area: picture.within(inner.origin, inner.origin + inner.size),
            crop: picture.within(-margin, drawing + margin),
            is_pixelated,
            corner_px: if view.bleed > 0.0 { rounding * inner.size.min_element() } else { 0.0 },
        }
    }
}
