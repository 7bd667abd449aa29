//! A canvas with a WebGL2 context. One widget draws straight onto it; several take turns and are copied out.

use crate::{
    error::{Error, ErrorCode, Result},
    passes::crop::Part,
    render::Renderer,
};
use glam::{UVec2, Vec4};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

#[wasm_bindgen]
extern "C" {
    /// Where the frames of a shared surface are copied to.
    #[wasm_bindgen(typescript_type = "{
        copyFrame(from: HTMLCanvasElement, width: number, height: number): void;
        copyPart(from: HTMLCanvasElement, left: number, bottom: number, width: number, height: number): void;
        viewInDrawing(): Float32Array | undefined;
    }")]
    pub type Output;

    #[wasm_bindgen(method, js_name = copyFrame)]
    fn copy_frame(this: &Output, from: &HtmlCanvasElement, width: u32, height: u32);

    #[wasm_bindgen(method, js_name = copyPart)]
    fn copy_part(this: &Output, from: &HtmlCanvasElement, left: u32, bottom: u32, width: u32, height: u32);

    #[wasm_bindgen(method, js_name = viewInDrawing)]
    fn view_in_drawing(this: &Output) -> Option<Vec<f32>>;
}

impl Output {
    /// The lower left corner and the size of the page's view, in shares of a drawing that is much larger than that.
    pub fn view(&self) -> Option<Vec4> {
        self.view_in_drawing().map(|shares| Vec4::from_slice(&shares))
    }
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
    pub fn open(id: u32, canvas: HtmlCanvasElement) -> Result<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let context =
            canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten().ok_or_else(|| {
                Error::new(ErrorCode::NoContext, "WebGL2 is not available, or the canvas already has another context.")
            })?;
        Ok(Self { id, canvas, context: context.unchecked_into(), renderer: None, shared: false })
    }

    /// Fails while the context is lost.
    pub fn renderer(&mut self) -> Result<&mut Renderer> {
        self.renderer.take_if(|renderer| renderer.is_lost());
        Ok(match &mut self.renderer {
            Some(renderer) => renderer,
            empty => empty.insert(Renderer::from_webgl2(&self.context).inspect(Renderer::take_over_state)?),
        })
    }

    /// For a canvas that lives on.
    pub fn destroy(self) {
        self.renderer.into_iter().for_each(Renderer::destroy);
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

    /// Copies the frame just drawn, or the part of it that was.
    pub fn copy_to(&self, output: &Output, size_px: UVec2, part: Option<Part>) {
        match part {
            Some(Part { origin_px, size_px }) => {
                output.copy_part(&self.canvas, origin_px.x, origin_px.y, size_px.x, size_px.y)
            }
            None => output.copy_frame(&self.canvas, size_px.x, size_px.y),
        }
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
