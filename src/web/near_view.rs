//! Which part of a drawing that is much larger than the view is drawn. Its canvas keeps an older frame in the rest, so a
//! scroll that outruns the page's frames shows no gap.

use crate::{input::viewport::whole_pixels, passes::crop::Part};
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

/// How much is drawn past each side of the view, as a share of the view.
const MARGIN: f32 = 0.25;

#[derive(Default)]
pub struct NearView {
    /// Of the last frame, unless that was whole.
    pub part: Option<Part>,
    /// The rest is from before a change of its values or its trigger, and so may have another look.
    pub is_rest_outdated: bool,
}

impl NearView {
    /// Chooses what the next frame draws. `view` is its lower left corner and its size, in shares of the drawing.
    ///
    /// A whole frame takes long, so one that is owed waits until the drawing is no longer changing.
    pub fn choose(&mut self, view: Option<Vec4>, size_px: UVec2, is_changing: bool) -> Option<Part> {
        let is_whole_due = self.is_rest_outdated && !is_changing;
        self.part = view.filter(|_| !is_whole_due).map(|view| around(view, MARGIN, size_px));
        self.is_rest_outdated &= self.part.is_some();
        self.part
    }

    /// Whether the view has come close to the end of what was drawn.
    #[cfg(feature = "bind-engine")]
    pub fn is_leaving(&self, view: Vec4, size_px: UVec2) -> bool {
        let needed = around(view, MARGIN / 2.0, size_px);
        let end = |part: Part| part.origin_px + part.size_px;
        self.part.is_some_and(|part| needed.origin_px.cmplt(part.origin_px).any() || end(needed).cmpgt(end(part)).any())
    }
}

/// It keeps its size at the drawing's edges, so that scrolling never resizes a canvas.
fn around(view: Vec4, margin: f32, drawing_px: UVec2) -> Part {
    let drawing = drawing_px.as_vec2();
    let size_px = whole_pixels(view.zw() * (1.0 + 2.0 * margin) * drawing).min(drawing_px);
    let corner = ((view.xy() - view.zw() * margin) * drawing).max(Vec2::ZERO);
    Part { origin_px: corner.as_uvec2().min(drawing_px - size_px), size_px }
}
