//! Pictures, clouds and tables on their way to the GPU.

use super::{Renderer, floats, pool::Role, texture::Storage};
use crate::passes::{Filter, LayerId, TABLE_WIDTH, Table};
use glam::UVec2;
use js_sys::Float32Array;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl};

impl Renderer {
    /// Whether the source is there. Asking keeps it for the frame under way.
    pub fn has_source(&mut self, owner: u32, slot: usize) -> bool {
        self.pool.find(owner, Role::Source(slot)).is_some()
    }

    /// `None` if the canvas is tainted.
    pub fn upload_picture(
        &mut self,
        owner: u32,
        slot: usize,
        canvas: &HtmlCanvasElement,
        has_mipmaps: bool,
    ) -> Option<()> {
        let size_px = UVec2::new(canvas.width(), canvas.height());
        let filter = if has_mipmaps { Filter::Mipmap } else { Filter::Linear };
        let storage = Storage { size_px, internal_format: Gl::RGBA8, filter };
        // With no texture the context is lost, which the draw will report.
        let Some(index) = self.pool.own(&self.gl, owner, Role::Source(slot), storage) else { return Some(()) };
        self.uploads = self.uploads.wrapping_add(1);
        self.pool.entry(index).revision = Some(self.uploads);
        self.bind(index);
        self.gl.pixel_storei(Gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
        let (target, format, ty) = (Gl::TEXTURE_2D, Gl::RGBA, Gl::UNSIGNED_BYTE);
        let result =
            self.gl.tex_sub_image_2d_with_u32_and_u32_and_html_canvas_element(target, 0, 0, 0, format, ty, canvas);
        self.gl.pixel_storei(Gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
        if has_mipmaps {
            self.gl.generate_mipmap(target);
        }
        result.ok()
    }

    /// Takes the first rows of `texels`.
    pub fn upload_cloud(&mut self, owner: u32, slot: usize, texels: &Float32Array, rows: u32) {
        if let Some(index) = self.pool.own(&self.gl, owner, Role::Source(slot), table_storage(rows)) {
            self.write_rows(index, texels, rows);
        }
    }

    pub(super) fn upload_table(&mut self, owner: u32, layer: LayerId, table: Table) -> Option<usize> {
        let rows = Some((table.texels.len() / TABLE_WIDTH) as u32).filter(|&rows| rows > 0)?;
        // Powers of two, so that a growing crowd seldom needs a new texture.
        let index = self.pool.own(&self.gl, owner, Role::Table(layer), table_storage(rows.next_power_of_two()))?;
        if self.pool.entry(index).revision.replace(table.revision) != Some(table.revision) {
            // The view is used at once, with no allocation in between that could move wasm memory.
            self.write_rows(index, &unsafe { Float32Array::view(floats(table.texels)) }, rows);
        }
        Some(index)
    }

    fn write_rows(&mut self, index: usize, texels: &Float32Array, rows: u32) {
        self.bind(index);
        let _ = self.gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
            Gl::TEXTURE_2D,
            0,
            0,
            0,
            TABLE_WIDTH as i32,
            rows as i32,
            Gl::RGBA,
            Gl::FLOAT,
            Some(texels),
        );
    }
}

fn table_storage(rows: u32) -> Storage {
    let size_px = UVec2::new(TABLE_WIDTH as u32, rows);
    Storage { size_px, internal_format: Gl::RGBA32F, filter: Filter::Nearest }
}
