//! One texture, and the framebuffer that draws to it.

use crate::passes::{
    Filter,
    crop::{Bounds, Part},
};
use glam::UVec2;
use glow::HasContext;

#[derive(Clone, Copy, PartialEq)]
pub struct Storage {
    pub size_px: UVec2,
    pub internal_format: u32,
    /// The best that it allows. Floats of 32 bits cannot be filtered everywhere, and a table is only ever fetched.
    pub filter: Filter,
}

pub struct Texture {
    pub storage: Storage,
    pub handle: glow::Texture,
    framebuffer: Option<glow::Framebuffer>,
}

impl Texture {
    /// Outside WebGL, what it holds is undefined.
    pub fn new(gl: &glow::Context, storage: Storage) -> Option<Self> {
        let Storage { size_px, internal_format, filter } = storage;
        let levels = if filter == Filter::Mipmap { size_px.max_element().max(1).ilog2() + 1 } else { 1 };
        unsafe {
            let handle = gl.create_texture().ok()?;
            gl.bind_texture(glow::TEXTURE_2D, Some(handle));
            gl.tex_storage_2d(glow::TEXTURE_2D, levels as i32, internal_format, size_px.x as i32, size_px.y as i32);
            Some(Self { storage, handle, framebuffer: None })
        }
    }

    pub fn transparent(gl: &glow::Context, storage: Storage) -> Option<Self> {
        let mut texture = Self::new(gl, storage)?;
        // WebGL promises that a new texture is cleared, and other GLs do not.
        if cfg!(not(target_arch = "wasm32")) {
            texture.bind_as_target(gl, Bounds::ALL);
            unsafe { gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]) };
            texture.update_mipmaps(gl);
        }
        Some(texture)
    }

    pub fn bytes(&self) -> u64 {
        let per_texel = match self.storage.internal_format {
            glow::RGBA32F => 16,
            glow::RGBA16F => 8,
            _ => 4,
        };
        u64::from(self.storage.size_px.element_product()) * per_texel
    }

    pub fn bind_as_target(&mut self, gl: &glow::Context, scissor: Bounds) {
        let is_new = self.framebuffer.is_none();
        if is_new {
            self.framebuffer = unsafe { gl.create_framebuffer() }.ok();
        }
        bind_target(gl, self.framebuffer, self.storage.size_px, scissor);
        if is_new {
            unsafe {
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    Some(self.handle),
                    0,
                )
            };
        }
    }

    pub fn update_mipmaps(&self, gl: &glow::Context) {
        if self.storage.filter == Filter::Mipmap {
            bind_texture(gl, Some(self.handle), 0);
            unsafe { gl.generate_mipmap(glow::TEXTURE_2D) };
        }
    }

    /// A new texture with what this one holds, scaled to fit.
    pub fn copy(&mut self, gl: &glow::Context, storage: Storage) -> Option<Self> {
        let mut copy = Self::new(gl, storage)?;
        self.bind_as_target(gl, Bounds::ALL);
        copy.bind_as_target(gl, Bounds::ALL);
        let filter = if self.storage.filter == Filter::Nearest { glow::NEAREST } else { glow::LINEAR };
        self.blit(gl, Part { origin_px: UVec2::ZERO, size_px: self.storage.size_px }, storage.size_px, filter);
        copy.update_mipmaps(gl);
        Some(copy)
    }

    /// To the lower left of a framebuffer, or of the screen.
    pub fn copy_part(&self, gl: &glow::Context, part: Part, framebuffer: Option<glow::Framebuffer>) {
        bind_target(gl, framebuffer, part.size_px, Bounds::ALL);
        self.blit(gl, part, part.size_px, glow::NEAREST);
    }

    /// To the lower left of the target that is bound. It must have been drawn to.
    fn blit(&self, gl: &glow::Context, from: Part, to_px: UVec2, filter: u32) {
        let signed = |px: UVec2| px.to_array().map(|side| side as i32);
        let [left, bottom] = signed(from.origin_px);
        let [right, top] = signed(from.origin_px + from.size_px);
        let [width, height] = signed(to_px);
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            gl.blit_framebuffer(left, bottom, right, top, 0, 0, width, height, glow::COLOR_BUFFER_BIT, filter);
        }
    }

    pub fn delete(&self, gl: &glow::Context) {
        unsafe {
            if let Some(framebuffer) = self.framebuffer {
                gl.delete_framebuffer(framebuffer);
            }
            gl.delete_texture(self.handle);
        }
    }
}

/// Points drawing and reading at the lower left of a framebuffer, or of the screen. `scissor` is in shares of `size_px`.
pub fn bind_target(gl: &glow::Context, framebuffer: Option<glow::Framebuffer>, size_px: UVec2, scissor: Bounds) {
    let Part { origin_px: corner, size_px: drawn } = scissor.in_pixels(size_px);
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        gl.viewport(0, 0, size_px.x as i32, size_px.y as i32);
        gl.scissor(corner.x as i32, corner.y as i32, drawn.x as i32, drawn.y as i32);
    }
}

pub fn bind_texture(gl: &glow::Context, texture: Option<glow::Texture>, unit: u32) {
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, texture);
    }
}
