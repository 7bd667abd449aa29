//! Lays a source out at the size it is shown, with the browser's own `drawImage`. So orientation, colour profiles,
//! vector sharpness and scaling all agree with an `<img>`, and a texture is never larger than its widget needs.

use super::surface::resize;
use crate::{
    gpu::Gpu,
    model::viewport::{Placement, Rect, whole_pixels},
};
use glam::{UVec2, Vec2};
use js_sys::{Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

#[derive(Clone, Copy, PartialEq)]
pub enum Feed {
    Still,
    /// A still in a browser whose `drawImage` has no mipmaps, and aliases unless it is halved step by step.
    StillToHalve,
    /// A video says when it has a new frame.
    Announced,
    /// A canvas does not, so it is read for every frame.
    Polled,
}

pub struct Picture {
    source: Object,
    natural: Vec2,
    feed: Feed,
    uploaded: Option<(Placement, bool)>,
    /// Kept only for a source that changes.
    sheet: Option<HtmlCanvasElement>,
}

impl Picture {
    pub fn new(source: Object, natural: Vec2, feed: Feed) -> Self {
        Self { source, natural, feed, uploaded: None, sheet: None }
    }

    pub fn is_polled(&self) -> bool {
        self.feed == Feed::Polled
    }

    fn changes(&self) -> bool {
        matches!(self.feed, Feed::Announced | Feed::Polled)
    }

    pub fn refresh(&mut self) {
        self.uploaded = None;
    }

    /// Fails if the source has become broken or tainted.
    pub fn upload(&mut self, gpu: &mut Gpu, owner: u32, placement: Placement, mipmaps: bool) -> Result<(), JsValue> {
        if !self.is_polled() && self.uploaded == Some((placement, mipmaps)) && gpu.has_picture(owner) {
            return Ok(());
        }
        let Placement { picture, sheet } = placement;
        let shrink = (self.natural / picture.size).max_element();
        // A GPU canvas decodes exactly as an <img> does, but what it makes of scaling down depends on what it has cached.
        let software = shrink > 1.0 && !self.changes();
        let mut source = self.source.clone();
        if self.feed == Feed::StillToHalve && shrink > 2.0 {
            for halvings in (1..=(shrink as u32).max(1).ilog2()).rev() {
                let size = (picture.size * (1 << halvings) as f32).min(self.natural);
                source = paint(None, size, software, &source, Rect { origin: Vec2::ZERO, size })?.into();
            }
        }
        let place = Rect { origin: picture.origin - sheet.origin, ..picture };
        let canvas = paint(self.sheet.take(), sheet.size, software, &source, place)?;
        gpu.upload_picture(owner, &canvas, mipmaps)?;
        self.uploaded = Some((placement, mipmaps));
        if self.changes() {
            self.sheet = Some(canvas);
        } else {
            // Safari counts a canvas against its memory limit until it is collected.
            resize(&canvas, UVec2::ZERO);
        }
        Ok(())
    }
}

/// A canvas of `size`, new unless one is given, that holds only `source` at `place`.
fn paint(
    canvas: Option<HtmlCanvasElement>,
    size: Vec2,
    software: bool,
    source: &Object,
    place: Rect,
) -> Result<HtmlCanvasElement, JsValue> {
    let canvas = canvas.or_else(new_canvas).ok_or(JsValue::NULL)?;
    resize(&canvas, whole_pixels(size));
    let options = Object::new();
    Reflect::set(&options, &"willReadFrequently".into(), &software.into())?;
    let context: CanvasRenderingContext2d =
        canvas.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?.unchecked_into();
    Reflect::set(&context, &"imageSmoothingQuality".into(), &"medium".into())?;
    context.set_global_composite_operation("copy")?;
    let [x, y, width, height] = [place.origin.x, place.origin.y, place.size.x, place.size.y].map(f64::from);
    context.draw_image_with_html_image_element_and_dw_and_dh(source.unchecked_ref(), x, y, width, height)?;
    Ok(canvas)
}

fn new_canvas() -> Option<HtmlCanvasElement> {
    Some(web_sys::window()?.document()?.create_element("canvas").ok()?.unchecked_into())
}
