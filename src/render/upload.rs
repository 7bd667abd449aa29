//! Pictures and tables on their way to the GPU.

use super::{
    pool::Role,
    renderer::Renderer,
    texture::{Storage, bind_texture},
};
use crate::{
    error::Result,
    passes::{Filter, LayerId, Slot, TABLE_WIDTH, Table},
};
use glam::{UVec2, Vec4};
use glow::HasContext;

/// The texture that a source is to fill.
pub struct Destination<'a> {
    pub(super) renderer: &'a mut Renderer,
    owner: u32,
    slot: Slot,
    has_mipmaps: bool,
}

#[doc(hidden)]
impl Renderer {
    /// Whether the source is there. Asking keeps it for the frame under way.
    pub fn has_source(&mut self, owner: u32, slot: Slot) -> bool {
        self.pool.find(owner, Role::Source(slot)).is_some()
    }

    pub fn destination(&mut self, owner: u32, slot: Slot, has_mipmaps: bool) -> Destination<'_> {
        Destination { renderer: self, owner, slot, has_mipmaps }
    }

    pub(super) fn upload_table(&mut self, owner: u32, layer: LayerId, table: Table) -> Option<usize> {
        let rows = Some((table.texels.len() / TABLE_WIDTH) as u32).filter(|&rows| rows > 0)?;
        let gl = &self.context.gl;
        // Powers of two, so that a growing crowd seldom needs a new texture.
        let index = self.pool.own(gl, owner, Role::Table(layer), table_storage(rows.next_power_of_two()))?;
        let entry = self.pool.entry(index);
        if entry.revision.replace(table.revision) != Some(table.revision) {
            bind_texture(gl, Some(entry.texture.handle), 0);
            write(gl, table_storage(rows).size_px, glow::FLOAT, bytemuck::cast_slice(table.texels));
        }
        Some(index)
    }
}

impl Destination<'_> {
    /// Premultiplied RGBA, in rows from the top.
    pub fn write_pixels(self, size_px: UVec2, bytes: &[u8]) -> Result<()> {
        let storage = self.picture_storage(size_px);
        self.fill(storage, |renderer| {
            write(renderer.gl(), size_px, glow::UNSIGNED_BYTE, bytes);
            Ok(())
        })
    }

    /// Takes the first rows of a table.
    pub fn write_rows(self, texels: &[Vec4], rows: u32) -> Result<()> {
        let storage = table_storage(rows);
        self.fill(storage, |renderer| {
            write(renderer.gl(), storage.size_px, glow::FLOAT, bytemuck::cast_slice(texels));
            Ok(())
        })
    }

    pub(super) fn picture_storage(&self, size_px: UVec2) -> Storage {
        Storage {
            size_px,
            internal_format: glow::RGBA8,
            filter: if self.has_mipmaps { Filter::Mipmap } else { Filter::Linear },
        }
    }

    /// Calls `write` with the texture bound.
    pub(super) fn fill(self, storage: Storage, write: impl FnOnce(&Renderer) -> Result<()>) -> Result<()> {
        let Self { renderer, owner, slot, .. } = self;
        let gl = renderer.gl().clone();
        // With no texture the context is lost, which the draw will report.
        let Some(index) = renderer.pool.own(&gl, owner, Role::Source(slot), storage) else { return Ok(()) };
        renderer.uploads = renderer.uploads.wrapping_add(1);
        let entry = renderer.pool.entry(index);
        entry.revision = Some(renderer.uploads);
        bind_texture(&gl, Some(entry.texture.handle), 0);
        write(renderer)?;
        renderer.pool.entry(index).texture.update_mipmaps(&gl);
        Ok(())
    }
}

pub(super) fn table_storage(rows: u32) -> Storage {
    Storage { size_px: UVec2::new(TABLE_WIDTH as u32, rows), internal_format: glow::RGBA32F, filter: Filter::Nearest }
}

/// Into the texture that is bound.
fn write(gl: &glow::Context, size_px: UVec2, channel_type: u32, bytes: &[u8]) {
    let texel_bytes = if channel_type == glow::FLOAT { 16 } else { 4 };
    // The driver reads this many whatever the slice's length.
    let pixels = glow::PixelUnpackData::Slice(Some(&bytes[..size_px.x as usize * size_px.y as usize * texel_bytes]));
    unsafe {
        gl.tex_sub_image_2d(
            glow::TEXTURE_2D,
            0,
            0,
            0,
            size_px.x as i32,
            size_px.y as i32,
            glow::RGBA,
            channel_type,
            pixels,
        )
    };
}
