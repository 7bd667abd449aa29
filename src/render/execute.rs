//! The executor: runs a list of passes in order.

use super::{
    pool::Role,
    renderer::{Job, Renderer},
    texture::{Storage, bind_target, bind_texture},
};
use crate::passes::{
    Blend, Declaration, Filter, Format, Geometry, Input, Life, Pass, Passes, Region, Sampling, Slot, Texture,
};
use glam::Vec4;
use glow::HasContext;

/// Firefox on macOS refuses a draw with no attributes that ends past 10 million vertices, wherever it starts. So each
/// part starts at 0, and its shader adds `mfx_first`. This is whole quads, and a float holds its multiples exactly.
const MAX_DRAW_VERTICES: u32 = 6 << 20;

impl Renderer {
    pub(super) fn run(&mut self, job: &Job, passes: &Passes) {
        self.pool.begin_run(job.owner);
        self.buffers.clear();
        for &declaration in &passes.buffers {
            let Life::Persistent { layer, key } = declaration.life else {
                self.buffers.push(None);
                continue;
            };
            let storage = self.storage(declaration);
            self.buffers.push(self.pool.own(&self.context.gl, job.owner, Role::Persistent { layer, key }, storage));
        }
        for (index, (pass, inputs)) in passes.iter().enumerate() {
            let mut target = None;
            if let Some(buffer) = pass.target {
                let declaration = passes.buffers[buffer.0];
                let storage = self.storage(declaration);
                let held = &mut self.buffers[buffer.0];
                *held =
                    held.or_else(|| self.pool.lend(&self.context.gl, job.owner, storage, index, declaration.last_pass));
                target = *held;
                let Some(texture) = target else { continue };
                if declaration.origin.and_then(|slot| self.renew(job.owner, texture, slot, pass.region)) == Some(false)
                {
                    continue;
                }
            }
            self.run_pass(job, passes, pass, target, inputs);
        }
    }

    /// Marks a texture as made from a region of a source as that now is. Returns whether it was not yet.
    fn renew(&mut self, owner: u32, index: usize, slot: Slot, region: Region) -> Option<bool> {
        let revision = self.pool.find(owner, Role::Source(slot)).and_then(|source| self.pool.entry(source).revision)?;
        let entry = self.pool.entry(index);
        let has_moved = std::mem::replace(&mut entry.region, region) != region;
        Some(entry.revision.replace(revision) != Some(revision) || has_moved)
    }

    fn run_pass(
        &mut self,
        job: &Job,
        passes: &Passes,
        pass: &Pass,
        target: Option<usize>,
        inputs: &[(&'static str, Input)],
    ) -> Option<()> {
        let reads_table = inputs.iter().any(|(_, input)| matches!(input, Input::Texture(Texture::Table, _)));
        let table =
            reads_table.then(|| self.upload_table(job.owner, pass.layer, job.tables.table(pass.layer))).flatten();
        let Self { context, pool, programs, samplers, buffers, .. } = self;
        let gl = &context.gl;
        let Storage { size_px, internal_format, .. } = match target {
            Some(index) => {
                let texture = &mut pool.entry(index).texture;
                texture.bind_as_target(gl, pass.scissor);
                texture.storage
            }
            None => {
                bind_target(gl, job.framebuffer, job.size_px, pass.scissor);
                Storage { size_px: job.size_px, internal_format: glow::RGBA8, filter: Filter::Linear }
            }
        };
        let region = pass.region;
        if pass.is_inset {
            let Region { origin_px: origin, size_px: size, .. } = region;
            unsafe { gl.viewport(origin.x as i32, origin.y as i32, size.x as i32, size.y as i32) };
        }
        if let Some(color) = pass.clear {
            unsafe { gl.clear_buffer_f32_slice(glow::COLOR, 0, &color.to_array()) };
        }
        let program = programs.activate(gl, pass.program.as_ref()?, pass.variant)?;
        let (mode, vertices) = match pass.geometry {
            Geometry::Fill => (glow::TRIANGLES, 3),
            Geometry::Points(count) => (glow::POINTS, count),
            Geometry::Quads(count) => (glow::TRIANGLES, count * 6),
        };
        let field_zero = if context.half_floats { 0.0 } else { 0.5 };
        let dither = if internal_format == glow::RGBA16F { 0.0 } else { 1.0 / 256.0 };
        program.set(gl, "mfx_values", &passes.vectors[pass.values.clone()]);
        program.set(gl, "mfx_palette", &passes.vectors[pass.palette.clone()]);
        program.set(gl, "u_widget", &[(region.size_px.as_vec2(), region.shape).into()]);
        program.set(gl, "u_target", &[(size_px.as_vec2(), f32::from(mode == glow::POINTS), field_zero).into()]);
        program.set(gl, "u_seed", &[Vec4::new(job.seed as f32, dither, 0.0, 0.0)]);
        let mut unit = 0;
        for (name, input) in inputs {
            let (texture, sampling) = match input {
                Input::Vectors(range) => {
                    program.set(gl, name, &passes.vectors[range.clone()]);
                    continue;
                }
                Input::Texture(texture, sampling) => (*texture, *sampling),
            };
            let index = match texture {
                // An empty slot may be read too, and must not keep what it once held.
                Texture::Source(slot) => pool.find_used(job.owner, Role::Source(slot)),
                Texture::Table => table,
                Texture::Buffer(buffer) => buffers[buffer.0],
            };
            let texture = index.map(|index| &pool.entry(index).texture);
            let own = Sampling { filter: texture.map_or(Filter::Nearest, |it| it.storage.filter), repeats: false };
            let asked = sampling.unwrap_or(own);
            program.set_sampler(gl, name, unit);
            bind_texture(gl, texture.map(|texture| texture.handle), unit);
            samplers.bind(
                gl,
                unit,
                if own.filter == Filter::Nearest { Sampling { filter: own.filter, ..asked } } else { asked },
            );
            unit += 1;
        }
        set_blend(gl, pass.blend);
        for first in (0..vertices).step_by(MAX_DRAW_VERTICES as usize) {
            program.set(gl, "mfx_first", &[Vec4::splat(first as f32)]);
            unsafe { gl.draw_arrays(mode, 0, (vertices - first).min(MAX_DRAW_VERTICES) as i32) };
        }
        if let Some(index) = target {
            pool.entry(index).texture.update_mipmaps(gl);
        }
        Some(())
    }

    fn storage(&self, Declaration { size_px, format, has_mipmaps, .. }: Declaration) -> Storage {
        let internal_format = match format {
            // Making mipmaps takes filtering.
            Format::Float if self.context.full_floats && (self.context.filters_floats || !has_mipmaps) => glow::RGBA32F,
            Format::Field | Format::Half | Format::Float if self.context.half_floats => glow::RGBA16F,
            Format::Color | Format::Half | Format::Float => glow::RGBA8,
            Format::Field | Format::Light => glow::RGB10_A2,
        };
        let size_px = size_px.min(glam::UVec2::splat(self.context.max_side_px));
        let filter = match internal_format {
            glow::RGBA32F if !self.context.filters_floats => Filter::Nearest,
            _ if has_mipmaps => Filter::Mipmap,
            _ => Filter::Linear,
        };
        Storage { size_px, internal_format, filter }
    }
}

fn set_blend(gl: &glow::Context, blend: Blend) {
    let kept = match blend {
        Blend::Replace => return unsafe { gl.disable(glow::BLEND) },
        Blend::Over => glow::ONE_MINUS_SRC_ALPHA,
        Blend::Add | Blend::Max => glow::ONE,
        Blend::Screen => glow::ONE_MINUS_SRC_COLOR,
    };
    unsafe {
        gl.enable(glow::BLEND);
        gl.blend_equation(if blend == Blend::Max { glow::MAX } else { glow::FUNC_ADD });
        gl.blend_func(glow::ONE, kept);
    }
}
