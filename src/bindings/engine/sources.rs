//! A widget's sources, whose pixels stay in the browser. They never enter wasm memory, which could not be given back.

use super::{objects, widget::WidgetHandle};
use crate::{
    error::Result,
    input::{
        cloud::Cloud,
        pairing::Thumbnail,
        viewport::{Placement, Rect},
    },
    packed::unpack,
    passes::Slot,
    player::{Clip, Model, Picture, PictureData, Source, Texels},
    render::Destination,
};
use glam::Vec2;
use js_sys::Float32Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(typescript_custom_section)]
const RASTERIZER: &str = r#"
/** Lays a picture out with the browser's own `drawImage`. It must run no page code. */
export interface Rasterizer {
  readonly width: number;
  readonly height: number;
  readonly isWords: boolean;
  /** `rects` has the x, y, width and height of what the canvas covers, of the picture, and of the part that shows. */
  draw(rects: Float32Array, cornerPx: number, smooths: boolean): HTMLCanvasElement | undefined;
  /** The same with the first two rectangles, squeezed into a square. */
  thumbnail(rects: Float32Array, bytes: Uint8Array): boolean;
  release(): void;
}"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Rasterizer")]
    pub type Rasterizer;

    #[wasm_bindgen(method, getter)]
    fn width(this: &Rasterizer) -> f32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Rasterizer) -> f32;
    #[wasm_bindgen(method, getter, js_name = isWords)]
    fn is_words(this: &Rasterizer) -> bool;
    #[wasm_bindgen(method)]
    fn draw(this: &Rasterizer, rects: &[f32], corner_px: f32, smooths: bool) -> Option<HtmlCanvasElement>;
    #[wasm_bindgen(method, js_name = thumbnail)]
    fn draw_thumbnail(this: &Rasterizer, rects: &[f32], bytes: &mut [u8]) -> bool;
    #[wasm_bindgen(method)]
    fn release(this: &Rasterizer);
}

impl PictureData for Rasterizer {
    fn upload(&self, placement: Placement, destination: Destination) -> Result<()> {
        let Placement { picture, area, crop, is_pixelated, corner_px } = placement;
        let rects = [crop, picture, area].map(Rect::sides);
        destination.write_canvas(
            &self.draw(rects.as_flattened(), corner_px, !is_pixelated).ok_or_else(Destination::unreadable)?,
        )?;
        self.release();
        Ok(())
    }

    fn thumbnail(&self, frame: Rect, placement: Placement, bytes: &mut Thumbnail) -> Result<()> {
        let rects = [frame, placement.picture].map(Rect::sides);
        self.draw_thumbnail(rects.as_flattened(), bytes).then_some(()).ok_or_else(Destination::unreadable)
    }
}

impl Texels for Float32Array {
    fn upload(&self, rows: u32, destination: Destination) -> Result<()> {
        destination.write_js_rows(self, rows)
    }
}

fn picture(rasterizer: Rasterizer) -> Picture {
    let size = Vec2::new(rasterizer.width(), rasterizer.height());
    Picture { is_words: rasterizer.is_words(), ..Picture::new(size, Rc::new(rasterizer)) }
}

impl WidgetHandle {
    fn clip(&self, layer: usize, clip: Option<Clip>) -> Result<()> {
        self.layer(layer, |layer| {
            layer.set_clip(clip);
            Ok(())
        })
    }
}

/// Slots are numbered as [`Slot::from_index`] says.
#[wasm_bindgen(js_class = Widget)]
impl WidgetHandle {
    /// With no picture the slot is empty.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&self, slot: usize, rasterizer: Option<Rasterizer>) {
        let source = rasterizer.map(picture).map(Source::Picture);
        self.player(|player| player.fill_slot(Slot::from_index(slot), source));
    }

    #[wasm_bindgen(js_name = setModel)]
    pub fn set_model(&self, slot: usize, texels: Float32Array, points: u32, area: f32) {
        let model = Model { cloud: Cloud { points, area }, texels: Rc::new(texels) };
        self.player(|player| player.fill_slot(Slot::from_index(slot), Some(Source::Model(model))));
    }

    /// The nth picture that a layer's shader imports, or a Rust effect's sprites.
    #[wasm_bindgen(js_name = setImport)]
    pub fn set_import(&self, layer: usize, nth: u8, rasterizer: Option<Rasterizer>) -> Result<()> {
        self.layer(layer, |layer| layer.set_import(nth, rasterizer.map(picture)))
    }

    /// With no picture, the layer is unclipped.
    #[wasm_bindgen(js_name = clipToPicture)]
    pub fn clip_to_picture(&self, layer: usize, rasterizer: Option<Rasterizer>) -> Result<()> {
        self.clip(layer, rasterizer.map(picture).map(Clip::Picture))
    }

    #[wasm_bindgen(js_name = clipToSource)]
    pub fn clip_to_source(&self, layer: usize) -> Result<()> {
        self.clip(layer, Some(Clip::Source))
    }

    #[wasm_bindgen(js_name = invertClip)]
    pub fn invert_clip(&self, layer: usize, is_inverted: bool) -> Result<()> {
        self.layer(layer, |layer| {
            layer.invert_clip(is_inverted);
            Ok(())
        })
    }

    /// A live source has a new frame.
    #[wasm_bindgen(js_name = refreshPicture)]
    pub fn refresh_picture(&self, slot: usize) {
        self.player(|player| player.refresh_slot(Slot::from_index(slot)));
    }

    #[wasm_bindgen(js_name = setFraming)]
    pub fn set_framing(&self, #[wasm_bindgen(unchecked_param_type = "T.Framing")] framing: &JsValue) -> Result<()> {
        let framing = objects::framing(framing)?;
        self.player(|player| player.set_framing(framing));
        Ok(())
    }

    #[wasm_bindgen(js_name = setOutline)]
    pub fn set_outline(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Outline | undefined")] given: &JsValue,
    ) -> Result<()> {
        self.player(|player| player.set_outline(given.is_object().then(|| objects::outline(given))))
    }

    /// Shows the steps as the sequence now has them, in place of the source.
    #[wasm_bindgen(js_name = showSequence)]
    pub fn show_sequence(&self, sequence: &[u8]) -> Result<()> {
        let track = unpack(sequence)?;
        self.player(|player| player.set_step_track(track));
        Ok(())
    }

    /// Does a few milliseconds of the work that a morph between two steps will need, and returns whether more is left.
    #[wasm_bindgen(js_name = pairAhead)]
    pub fn pair_ahead(&self, from: usize, to: usize) -> bool {
        self.player(|player| player.pair_ahead([from, to].map(Slot::Step)))
    }
}
