//! A source as the script holds it. The script's painter lays a picture out at the size it is shown, with the browser's
//! own `drawImage`, and never calls back or runs page code.

use crate::{
    input::{
        pairing::SIDE,
        viewport::{Framing, Placement, View, whole_pixels},
    },
    passes::TABLE_WIDTH,
    render::Renderer,
};
use glam::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    /// See `www/element/engine/painter.ts`. A model has its texels in place of one, in whole rows. They never enter wasm
    /// memory, which could not be given back.
    #[derive(Clone)]
    pub type Painter;

    #[wasm_bindgen(method)]
    fn sheet(this: &Painter, rects: &[f32], corner_px: f32, smooths: bool) -> Option<HtmlCanvasElement>;
    #[wasm_bindgen(method)]
    fn thumbnail(this: &Painter, rects: &[f32], bytes: &mut [u8]) -> bool;
    #[wasm_bindgen(method)]
    fn release(this: &Painter);
}

#[derive(Clone)]
pub struct Picture {
    painter: Painter,
    uploaded: Option<(Placement, bool)>,
    uploaded_rows: u32,
}

impl Picture {
    pub fn new(painter: Painter) -> Self {
        Self { painter, uploaded: None, uploaded_rows: 0 }
    }

    pub fn refresh(&mut self) {
        self.uploaded = None;
    }

    /// `None` if the source has become broken or tainted.
    pub fn upload(
        &mut self,
        renderer: &mut Renderer,
        owner: u32,
        slot: usize,
        placement: Placement,
        mipmaps: bool,
    ) -> Option<()> {
        if self.uploaded != Some((placement, mipmaps)) || !renderer.has_source(owner, slot) {
            let Placement { picture, area, crop, is_pixelated, corner_px } = placement;
            let rects = [crop.sides(), picture.sides(), area.sides()];
            renderer.upload_picture(
                owner,
                slot,
                &self.painter.sheet(rects.as_flattened(), corner_px, !is_pixelated)?,
                mipmaps,
            )?;
            self.painter.release();
            self.uploaded = Some((placement, mipmaps));
        }
        Some(())
    }

    pub fn upload_points(&mut self, renderer: &mut Renderer, owner: u32, slot: usize, points: u32) {
        let rows = points.div_ceil(TABLE_WIDTH as u32);
        if rows > 0 && (rows > self.uploaded_rows || !renderer.has_source(owner, slot)) {
            renderer.upload_cloud(owner, slot, self.painter.unchecked_ref(), rows);
            self.uploaded_rows = rows;
        }
    }

    /// Fills `bytes` with the picture as it is fitted to a box of this shape, squeezed into a square.
    pub fn thumbnail(&self, natural: Vec2, shape: Vec2, framing: Framing, bytes: &mut [u8]) -> Option<()> {
        let view = View::exact(whole_pixels(shape * SIDE as f32), u32::MAX);
        let rects = [view.box_px().sides(), Placement::new(natural, view, framing).picture.sides()];
        self.painter.thumbnail(rects.as_flattened(), bytes).then_some(())
    }
}
