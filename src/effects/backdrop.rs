//! What lies behind an effect that makes its own light: a colour or gradient, over the picture if there is one.

use super::Frame;
use crate::passes::{Blend, Geometry, Passes, program::Program};
use glam::Vec4;

pub static GRADIENT: Program = program!(shared "common/gradient.vs", "common/gradient.fs");
pub static PICTURE: Program = program!(shared "common/picture.fs");

/// `dim` is how much of the colour covers a picture.
pub fn draw(frame: &Frame, passes: &mut Passes, top: Vec4, bottom: Vec4, dim: f32) {
    let cover = if frame.picture.is_some() { dim } else { 1.0 };
    let [top, bottom] = [top, bottom].map(|color| color.with_w(1.0) * color.w * cover);
    let shows_picture = frame.picture.is_some() && top.w.min(bottom.w) < 1.0;
    if shows_picture {
        draw_picture(frame, passes, Blend::Replace);
    }
    if top == bottom && !shows_picture {
        passes.start_from(top);
    } else {
        let blend = if shows_picture { Blend::Over } else { Blend::Replace };
        passes.draw(&GRADIENT, Geometry::Fill, blend).set("u_upper", top.into()).set("u_lower", bottom.into());
    }
}

/// The frame's picture as it is.
pub fn draw_picture(frame: &Frame, passes: &mut Passes, blend: Blend) {
    frame.bind_picture(passes.draw(&PICTURE, Geometry::Fill, blend).near(0.0));
}
