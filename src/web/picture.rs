//! Lays a source out at the size it is shown, with the browser's own `drawImage`. So orientation, colour profiles,
//! vector sharpness and scaling all agree with an `<img>`, and a texture is never larger than its widget needs.

use super::surface::resize;
use crate::{
    gpu::Gpu,
    model::{
        settings::Feed,
        viewport::{Framing, Placement, Rect, View, whole_pixels},
    },
};
use glam::{UVec2, Vec2};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = document, js_name = createElement)]
    fn create_element(tag: &str) -> HtmlCanvasElement;
}

pub struct Picture {
    source: Object,
    natural: Vec2,
    feed: Feed,
    uploaded: Option<(Placement, bool)>,
    /// Kept only for a live source.
    sheet: Option<HtmlCanvasElement>,
}

impl Picture {
    pub fn new(source: Object, natural: Vec2, feed: Feed) -> Self {
        Self { source, natural, feed, uploaded: None, sheet: None }
    }

    /// The same source, for another widget.
    pub fn copy(&self) -> Self {
        Self::new(self.source.clone(), self.natural, self.feed)
    }

    pub fn refresh(&mut self) {
        self.uploaded = None;
    }

    /// Safari counts a canvas against its memory limit until it is collected.
    pub fn park(&mut self) {
        if let Some(sheet) = self.sheet.take() {
            resize(&sheet, UVec2::ZERO);
        }
    }

    /// `None` if the source has become broken or tainted.
    pub fn upload(&mut self, gpu: &mut Gpu, owner: u32, slot: u8, placement: Placement, mipmaps: bool) -> Option<()> {
        if self.uploaded == Some((placement, mipmaps)) && gpu.has_picture(owner, slot) {
            return Some(());
        }
        let (Placement { picture, area, sheet, is_pixelated, corner_px }, kept) = (placement, self.sheet.take());
        let place = Rect { origin: picture.origin - sheet.origin, ..picture };
        let context = self.paint(kept, sheet.size, place, !is_pixelated)?;
        if corner_px > 0.0 {
            let [x, y, width, height] = Rect { origin: area.origin - sheet.origin, ..area }.sides();
            context.set_global_composite_operation("destination-in").ok()?;
            context.begin_path();
            context.round_rect_with_f64(x, y, width, height, corner_px.into()).ok()?;
            context.fill();
        }
        let canvas = context.canvas()?;
        gpu.upload_picture(owner, slot, &canvas, mipmaps)?;
        self.uploaded = Some((placement, mipmaps));
        self.sheet = Some(canvas);
        if self.feed != Feed::Live {
            self.park();
        }
        Some(())
    }

    /// RGBA bytes of the picture fitted to a box of this shape, squeezed into a square.
    pub fn thumbnail(&self, side: f32, shape: Vec2, framing: Framing) -> Option<Vec<u8>> {
        let size = shape * side;
        let Rect { origin, size } =
            Placement::new(self.natural, View::exact(whole_pixels(size), u32::MAX), framing).picture;
        let context = self.paint(None, Vec2::splat(side), Rect { origin: origin / shape, size: size / shape }, true)?;
        Some(context.get_image_data(0.0, 0.0, side.into(), side.into()).ok()?.data().0)
    }

    fn paint(
        &self,
        canvas: Option<HtmlCanvasElement>,
        size: Vec2,
        place: Rect,
        smooths: bool,
    ) -> Option<CanvasRenderingContext2d> {
        let shrink = (self.natural / place.size).max_element();
        // A GPU canvas decodes exactly as an <img> does, but what it makes of scaling down depends on what it has cached.
        let software = shrink > 1.0 && self.feed != Feed::Live;
        let mut source = self.source.clone();
        if self.feed == Feed::StillToHalve && smooths && shrink > 2.0 {
            for halvings in (1..=(shrink as u32).max(1).ilog2()).rev() {
                let size = (place.size * (1 << halvings) as f32).min(self.natural);
                source = draw(None, size, software, true, &source, Rect { origin: Vec2::ZERO, size })?.canvas()?.into();
            }
        }
        draw(canvas, size, software, smooths, &source, place)
    }
}

/// A canvas of `size`, new unless one is given, that holds only `source` at `place`.
fn draw(
    canvas: Option<HtmlCanvasElement>,
    size: Vec2,
    software: bool,
    smooths: bool,
    source: &Object,
    place: Rect,
) -> Option<CanvasRenderingContext2d> {
    let canvas = canvas.unwrap_or_else(|| create_element("canvas"));
    resize(&canvas, whole_pixels(size));
    let options = Object::new();
    Reflect::set(&options, &"willReadFrequently".into(), &software.into()).ok()?;
    let context: CanvasRenderingContext2d =
        canvas.get_context_with_context_options("2d", &options).ok()??.unchecked_into();
    Reflect::set(&context, &"imageSmoothingQuality".into(), &"medium".into()).ok()?;
    context.set_image_smoothing_enabled(smooths);
    context.set_global_composite_operation("copy").ok()?;
    let [x, y, width, height] = place.sides();
    context.draw_image_with_html_image_element_and_dw_and_dh(source.unchecked_ref(), x, y, width, height).ok()?;
    Some(context)
}
