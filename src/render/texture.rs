//! One texture, and the framebuffer that draws to it.

use crate::passes::Filter;
use glam::UVec2;
use web_sys::{WebGl2RenderingContext as Gl, WebGlFramebuffer, WebGlTexture};

#[derive(Clone, Copy, PartialEq)]
pub struct Storage {
    pub size_px: UVec2,
    pub internal_format: u32,
    /// The best that it allows. Floats of 32 bits cannot be filtered everywhere, and a table is only ever fetched.
    pub filter: Filter,
}

pub struct Texture {
    pub storage: Storage,
    pub handle: WebGlTexture,
    framebuffer: Option<WebGlFramebuffer>,
}

impl Texture {
    /// It is transparent, and left bound.
    pub fn new(gl: &Gl, storage: Storage) -> Option<Self> {
        let Storage { size_px, internal_format, filter } = storage;
        let levels = if filter == Filter::Mipmap { size_px.max_element().max(1).ilog2() + 1 } else { 1 };
        let handle = gl.create_texture()?;
        gl.bind_texture(Gl::TEXTURE_2D, Some(&handle));
        gl.tex_storage_2d(Gl::TEXTURE_2D, levels as i32, internal_format, size_px.x as i32, size_px.y as i32);
        Some(Self { storage, handle, framebuffer: None })
    }

    pub fn bytes(&self) -> u64 {
        let per_texel = match self.storage.internal_format {
            Gl::RGBA32F => 16,
            Gl::RGBA16F => 8,
            _ => 4,
        };
        u64::from(self.storage.size_px.element_product()) * per_texel
    }

    /// Points drawing and reading at it.
    pub fn aim(&mut self, gl: &Gl) {
        let is_new = self.framebuffer.is_none();
        if is_new {
            self.framebuffer = gl.create_framebuffer();
        }
        aim(gl, self.framebuffer.as_ref(), self.storage.size_px);
        if is_new {
            let handle = Some(&self.handle);
            gl.framebuffer_texture_2d(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, Gl::TEXTURE_2D, handle, 0);
        }
    }

    /// A new texture with what this one holds, scaled to fit.
    pub fn copy(&mut self, gl: &Gl, storage: Storage) -> Option<Self> {
        let mut copy = Self::new(gl, storage)?;
        self.aim(gl);
        copy.aim(gl);
        let (from, to) = (self.storage.size_px, storage.size_px);
        gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, self.framebuffer.as_ref());
        let filter = if self.storage.filter == Filter::Nearest { Gl::NEAREST } else { Gl::LINEAR };
        gl.blit_framebuffer(
            0,
            0,
            from.x as i32,
            from.y as i32,
            0,
            0,
            to.x as i32,
            to.y as i32,
            Gl::COLOR_BUFFER_BIT,
            filter,
        );
        Some(copy)
    }

    pub fn delete(&self, gl: &Gl) {
        if self.framebuffer.is_some() {
            gl.delete_framebuffer(self.framebuffer.as_ref());
        }
        gl.delete_texture(Some(&self.handle));
    }
}

/// Points drawing at the lower left of a framebuffer, or of the canvas.
pub fn aim(gl: &Gl, framebuffer: Option<&WebGlFramebuffer>, size_px: UVec2) {
    gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, size_px.x as i32, size_px.y as i32);
    gl.scissor(0, 0, size_px.x as i32, size_px.y as i32);
}
