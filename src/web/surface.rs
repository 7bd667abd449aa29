//! A canvas with a WebGL2 context. One widget draws straight onto it; several take turns and are copied out.

use crate::render::Renderer;
use glam::UVec2;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

#[wasm_bindgen]
extern "C" {
    /// See `www/element/views/outlet.ts`.
    pub type Output;

    #[wasm_bindgen(method, js_name = copyFrame)]
    fn copy(this: &Output, from: &HtmlCanvasElement, width: u32, height: u32);
}

pub struct Surface {
    pub id: u32,
    canvas: HtmlCanvasElement,
    context: WebGl2RenderingContext,
    renderer: Option<Renderer>,
    /// Whether the last frame was copied out, so that nobody is looking at the canvas itself.
    shared: bool,
}

impl Surface {
    pub fn open(id: u32, canvas: HtmlCanvasElement, options: &JsValue) -> Option<Self> {
        let context = canvas.get_context_with_context_options("webgl2", options).ok()??.unchecked_into();
        Some(Self { id, canvas, context, renderer: None, shared: false })
    }

    /// `None` while the context is lost.
    pub fn renderer(&mut self) -> Option<&mut Renderer> {
        if self.context.is_context_lost() {
            self.renderer = None;
        } else if self.renderer.is_none() {
            self.renderer = Renderer::new(&self.context);
        }
        self.renderer.as_mut()
    }

    /// Resizing clears a canvas, so it happens only just before a draw.
    pub fn make_room(&mut self, size_px: UVec2, shared: bool) {
        self.shared = shared;
        resize(&self.canvas, if shared { size_px.max(size_of(&self.canvas)) } else { size_px });
    }

    /// Gives back the room that a large widget needed, once none that large is in sight.
    pub fn shrink_to(&self, size_px: UVec2) {
        if self.shared {
            resize(&self.canvas, size_px.min(size_of(&self.canvas)));
        }
    }

    /// Copies the frame just drawn.
    pub fn copy_to(&self, output: &Output, size_px: UVec2) {
        output.copy(&self.canvas, size_px.x, size_px.y);
    }
}

fn size_of(canvas: &HtmlCanvasElement) -> UVec2 {
    UVec2::new(canvas.width(), canvas.height())
}

fn resize(canvas: &HtmlCanvasElement, size_px: UVec2) {
    if size_of(canvas) != size_px {
        canvas.set_width(size_px.x);
        canvas.set_height(size_px.y);
    }
}
