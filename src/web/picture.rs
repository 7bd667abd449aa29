//! Lays a source out at the size it is shown, with the browser's own `drawImage`. So orientation, colour profiles,
//! vector sharpness and scaling all agree with an `<img>`, and a texture is never larger than its widget needs.

use super::surface::resize;
use crate::{
    gpu::Gpu,
    model::viewport::{Placement, whole_pixels},
};
use glam::UVec2;
use js_sys::{Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// How we learn that a source has changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Feed {
    Still,
    /// A video says when it has a new frame.
    Announced,
    /// A canvas does not, so it is read for every frame.
    Polled,
}

pub struct Picture {
    source: Object,
    feed: Feed,
    uploaded: Option<(Placement, bool)>,
    /// Kept only for a source that changes.
    sheet: Option<HtmlCanvasElement>,
}

impl Picture {
    pub fn new(source: Object, feed: Feed) -> Self {
        Self { source, feed, uploaded: None, sheet: None }
    }

    pub fn is_polled(&self) -> bool {
        self.feed == Feed::Polled
    }

    pub fn refresh(&mut self) {
        self.uploaded = None;
    }

    /// Fails if the source has become broken or tainted.
    pub fn upload(&mut self, gpu: &mut Gpu, owner: u32, placement: Placement, mipmaps: bool) -> Result<(), JsValue> {
        if !self.is_polled() && self.uploaded == Some((placement, mipmaps)) && gpu.has_picture(owner) {
            return Ok(());
        }
        let sheet = self.sheet.take().or_else(new_canvas).ok_or(JsValue::NULL)?;
        self.paint(&sheet, placement)?;
        gpu.upload_picture(owner, &sheet, mipmaps)?;
        self.uploaded = Some((placement, mipmaps));
        if self.feed != Feed::Still {
            self.sheet = Some(sheet);
        } else {
            // Safari counts a canvas against its memory limit until it is collected.
            resize(&sheet, UVec2::ZERO);
        }
        Ok(())
    }

    fn paint(&self, canvas: &HtmlCanvasElement, Placement { picture, sheet }: Placement) -> Result<(), JsValue> {
        resize(canvas, whole_pixels(sheet.size));
        // Stills are scaled in software, where the result does not depend on what the browser has cached.
        let options = Object::new();
        Reflect::set(&options, &"willReadFrequently".into(), &(self.feed == Feed::Still).into())?;
        let context: CanvasRenderingContext2d =
            canvas.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?.unchecked_into();
        Reflect::set(&context, &"imageSmoothingQuality".into(), &"medium".into())?;
        context.set_global_composite_operation("copy")?;
        let origin = picture.origin - sheet.origin;
        let [x, y, width, height] = [origin.x, origin.y, picture.size.x, picture.size.y].map(f64::from);
        context.draw_image_with_html_image_element_and_dw_and_dh(self.source.unchecked_ref(), x, y, width, height)
    }
}

fn new_canvas() -> Option<HtmlCanvasElement> {
    Some(web_sys::window()?.document()?.create_element("canvas").ok()?.unchecked_into())
}
