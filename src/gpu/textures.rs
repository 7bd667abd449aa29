//! Each widget's textures, made on first use and remade when their size or format changes.

use crate::model::pass::{Format, Scratch};
use glam::UVec2;
use glow::HasContext;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Picture(u8),
    Table(u8),
    Scratch(u16),
}

struct Texture {
    owner: u32,
    role: Role,
    /// Size, internal format and whether it has mipmaps.
    storage: (UVec2, u32, bool),
    handle: glow::Texture,
    framebuffer: Option<glow::Framebuffer>,
}

pub struct Textures {
    all: Vec<Texture>,
    pub half_floats: bool,
    full_floats: bool,
}

impl Textures {
    pub fn new(half_floats: bool, full_floats: bool) -> Self {
        Self { all: Vec::new(), half_floats, full_floats }
    }

    pub fn has(&self, owner: u32, role: Role) -> bool {
        self.position(owner, role).is_some()
    }

    pub fn has_any(&self, owner: u32) -> bool {
        self.all.iter().any(|texture| texture.owner == owner)
    }

    pub fn bind_to_unit(&self, gl: &glow::Context, owner: u32, role: Role, unit: u32) {
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, self.position(owner, role).map(|index| self.all[index].handle));
        }
    }

    /// Binds the texture, first making it if there is none with this storage.
    pub fn bind_sized(
        &mut self,
        gl: &glow::Context,
        owner: u32,
        role: Role,
        size_px: UVec2,
        format: u32,
        mipmaps: bool,
    ) {
        let storage = (size_px, format, mipmaps);
        match self.position(owner, role) {
            Some(index) if self.all[index].storage == storage => return self.bind_to_unit(gl, owner, role, 0),
            Some(index) => self.all.swap_remove(index).delete(gl),
            None => {}
        }
        let levels = if mipmaps { size_px.max_element().max(1).ilog2() + 1 } else { 1 };
        // A table is only ever fetched, and its floats cannot be filtered everywhere.
        let filter = if matches!(role, Role::Table(_)) { glow::NEAREST } else { glow::LINEAR };
        unsafe {
            let Ok(handle) = gl.create_texture() else { return };
            gl.bind_texture(glow::TEXTURE_2D, Some(handle));
            gl.tex_storage_2d(glow::TEXTURE_2D, levels as i32, format, size_px.x as i32, size_px.y as i32);
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, if mipmaps { glow::LINEAR_MIPMAP_LINEAR } else { filter }),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
            }
            self.all.push(Texture { owner, role, storage, handle, framebuffer: None });
        }
    }

    pub fn framebuffer(&mut self, gl: &glow::Context, owner: u32, scratch: Scratch) -> Option<glow::Framebuffer> {
        let format = match scratch.format {
            Format::Float if self.full_floats => glow::RGBA32F,
            Format::Field | Format::Float if self.half_floats => glow::RGBA16F,
            Format::Color | Format::Float => glow::RGBA8,
            Format::Field | Format::Light => glow::RGB10_A2,
        };
        let role = Role::Scratch(scratch.slot);
        self.bind_sized(gl, owner, role, scratch.size_px, format, scratch.format == Format::Light);
        let index = self.position(owner, role)?;
        let texture = &mut self.all[index];
        if texture.framebuffer.is_none() {
            unsafe {
                texture.framebuffer = gl.create_framebuffer().ok();
                gl.bind_framebuffer(glow::FRAMEBUFFER, texture.framebuffer);
                let handle = Some(texture.handle);
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, handle, 0);
            }
        }
        texture.framebuffer
    }

    pub fn release(&mut self, gl: &glow::Context, owner: u32) {
        while let Some(index) = self.all.iter().position(|texture| texture.owner == owner) {
            self.all.swap_remove(index).delete(gl);
        }
    }

    fn position(&self, owner: u32, role: Role) -> Option<usize> {
        self.all.iter().position(|texture| texture.owner == owner && texture.role == role)
    }
}

impl Texture {
    fn delete(self, gl: &glow::Context) {
        unsafe {
            if let Some(framebuffer) = self.framebuffer {
                gl.delete_framebuffer(framebuffer);
            }
            gl.delete_texture(self.handle);
        }
    }
}
