//! A picture that is painted only when its size is known, so it is sharp at any.

use crate::{
    error::Result,
    input::{
        pairing::{SIDE, Thumbnail},
        viewport::{Placement, Rect},
    },
    player::{Picture, PictureData},
    render::Destination,
};
use glam::{UVec2, Vec2};
use resvg::tiny_skia::{Pixmap, PixmapMut, Transform};
use std::rc::Rc;

/// `paint` is given the way from the units of `size` to pixels, which only scales and shifts.
pub fn picture(size: Vec2, paint: impl Fn(Transform, &mut PixmapMut) + 'static) -> Picture {
    Picture::new(size, Rc::new(Drawing { size, paint }))
}

struct Drawing<Paint> {
    size: Vec2,
    paint: Paint,
}

impl<Paint: Fn(Transform, &mut PixmapMut)> Drawing<Paint> {
    /// What lies in `part` when the whole lies in `whole`, at this size.
    fn rasterize(&self, part: Rect, whole: Rect, size_px: UVec2) -> Pixmap {
        let zoom = size_px.as_vec2() / part.size;
        let scale = whole.size / self.size * zoom;
        let shift = (whole.origin - part.origin) * zoom;
        let mut pixmap = Pixmap::new(size_px.x, size_px.y).expect("a placement has pixels, and fits in a texture");
        (self.paint)(Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y), &mut pixmap.as_mut());
        pixmap
    }
}

impl<Paint: Fn(Transform, &mut PixmapMut)> PictureData for Drawing<Paint> {
    fn upload(&self, placement: Placement, destination: Destination) -> Result<()> {
        let size_px = placement.crop.size.as_uvec2();
        destination.write_pixels(size_px, self.rasterize(placement.crop, placement.picture, size_px).data())
    }

    fn thumbnail(&self, frame: Rect, placement: Placement, bytes: &mut Thumbnail) -> Result<()> {
        let pixmap = self.rasterize(frame, placement.picture, UVec2::splat(SIDE as u32));
        bytes.copy_from_slice(&pixmap.take_demultiplied());
        Ok(())
    }
}
