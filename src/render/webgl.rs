//! What only a browser has. It goes through web-sys, where glow would panic or would copy through wasm memory, which
//! can never be given back.

use super::{
    context::context_lost,
    renderer::Renderer,
    upload::{Destination, table_storage},
};
use crate::error::{Error, ErrorCode, Result};
use glam::UVec2;
use js_sys::{Float32Array, Uint8Array};
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl};

impl Renderer {
    /// Unlike one from [`Renderer::new`], it can tell a lost context from a broken shader.
    pub fn from_webgl2(webgl: &Gl) -> Result<Self> {
        // glow would panic.
        if webgl.is_context_lost() {
            return Err(context_lost());
        }
        let mut renderer = Self::new(glow::Context::from_webgl2_context(webgl.clone()).into())?;
        renderer.context.webgl = Some(webgl.clone());
        Ok(renderer)
    }

    /// As [`Self::read_pixels`].
    #[doc(hidden)]
    pub fn read_pixels_into(&self, size_px: UVec2, bytes: &Uint8Array) -> Result<()> {
        let [width, height] = size_px.to_array().map(|side| side as i32);
        let read = self.webgl()?.read_pixels_with_opt_array_buffer_view(
            0,
            0,
            width,
            height,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(bytes),
        );
        read.map_err(|_| context_lost())
    }

    fn webgl(&self) -> Result<&Gl> {
        self.context.webgl.as_ref().ok_or_else(context_lost)
    }
}

impl Destination<'_> {
    pub fn write_canvas(self, canvas: &HtmlCanvasElement) -> Result<()> {
        let storage = self.picture_storage(UVec2::new(canvas.width(), canvas.height()));
        self.fill(storage, |renderer| {
            let webgl = renderer.webgl()?;
            webgl.pixel_storei(Gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
            let result = webgl.tex_sub_image_2d_with_u32_and_u32_and_html_canvas_element(
                Gl::TEXTURE_2D,
                0,
                0,
                0,
                Gl::RGBA,
                Gl::UNSIGNED_BYTE,
                canvas,
            );
            webgl.pixel_storei(Gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
            result.map_err(|_| Self::unreadable())
        })
    }

    /// As [`Self::write_rows`].
    pub fn write_js_rows(self, texels: &Float32Array, rows: u32) -> Result<()> {
        let storage = table_storage(rows);
        let [width, height] = storage.size_px.to_array().map(|side| side as i32);
        self.fill(storage, |renderer| {
            renderer
                .webgl()?
                .tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
                    Gl::TEXTURE_2D,
                    0,
                    0,
                    0,
                    width,
                    height,
                    Gl::RGBA,
                    Gl::FLOAT,
                    Some(texels),
                )
                .map_err(|_| Self::unreadable())
        })
    }

    /// For a source that has become broken or tainted.
    pub fn unreadable() -> Error {
        Error::new(
            ErrorCode::SourceCors,
            "The source can no longer be read. It is empty, or holds pixels without CORS.",
        )
    }
}
