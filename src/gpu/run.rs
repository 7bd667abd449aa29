//! The executor: runs a list of passes in order.

use super::{
    Gpu, Job,
    pool::Role,
    texture::{Storage, aim},
};
use crate::model::pass::{Blend, Declaration, Filter, Format, Geometry, Input, Life, Pass, Passes, Sampling, Texture};
use glam::Vec4;
use web_sys::{WebGl2RenderingContext as Gl, WebGlTexture};

impl Gpu {
    pub(super) fn run(&mut self, job: &Job, passes: &Passes) {
        self.pool.begin_run(job.owner);
        self.buffers.clear();
        for &declaration in &passes.buffers {
            let Life::Persistent { layer, key } = declaration.life else {
                self.buffers.push(None);
                continue;
            };
            let storage = self.storage(declaration);
            self.buffers.push(self.pool.own(&self.gl, job.owner, Role::Persistent { layer, key }, storage));
        }
        for (index, (pass, inputs)) in passes.iter().enumerate() {
            let target = pass.target.map(|buffer| (buffer.0, passes.buffers[buffer.0]));
            if let Some((buffer, declaration)) = target.filter(|&(buffer, _)| self.buffers[buffer].is_none()) {
                let storage = self.storage(declaration);
                self.buffers[buffer] = self.pool.lend(&self.gl, job.owner, storage, index, declaration.last_pass);
            }
            if target.and_then(|(buffer, it)| self.renew(job.owner, self.buffers[buffer]?, it.origin?)) != Some(false) {
                self.run_pass(job, passes, pass, inputs);
            }
        }
    }

    /// Marks a texture as made from a source as that now is. Returns whether it was not yet.
    fn renew(&mut self, owner: u32, index: usize, slot: usize) -> Option<bool> {
        let revision =
            self.pool.find(owner, Role::Source(slot)).and_then(|source| self.pool.entries[source].revision)?;
        Some(self.pool.entries[index].revision.replace(revision) != Some(revision))
    }

    fn run_pass(&mut self, job: &Job, passes: &Passes, pass: &Pass, inputs: &[(&'static str, Input)]) -> Option<()> {
        let reads_table = inputs.iter().any(|(_, input)| matches!(input, Input::Texture(Texture::Table, _)));
        let table =
            reads_table.then(|| self.upload_table(job.owner, pass.layer, job.tables.table(pass.layer))).flatten();
        let target = match pass.target {
            Some(buffer) => Some(self.buffers[buffer.0]?),
            None => None,
        };
        let gl = &self.gl;
        let Storage { size_px, filter, .. } = match target {
            Some(index) => {
                self.pool.entries[index].texture.aim(gl);
                self.pool.entries[index].texture.storage
            }
            None => {
                aim(gl, None, job.size_px);
                Storage { size_px: job.size_px, internal_format: Gl::RGBA8, filter: Filter::Linear }
            }
        };
        if let Some(color) = pass.clear {
            gl.clear_bufferfv_with_f32_array(Gl::COLOR, 0, &color.to_array());
        }
        let program = self.programs.activate(gl, pass.program?)?;
        let (mode, vertices) = match pass.geometry {
            Geometry::Fill => (Gl::TRIANGLES, 3),
            Geometry::Points(count) => (Gl::POINTS, count),
            Geometry::Quads(count) => (Gl::TRIANGLES, count * 6),
        };
        let field_zero = if self.half_floats { 0.0 } else { 0.5 };
        program.set(gl, "mfx_values", &passes.vectors[pass.values.clone()]);
        program.set(gl, "u_widget", &[(job.size_px.as_vec2(), job.shape).into()]);
        program.set(gl, "u_target", &[(size_px.as_vec2(), f32::from(mode == Gl::POINTS), field_zero).into()]);
        program.set(gl, "u_seed", &[Vec4::splat(job.seed as f32)]);
        let mut unit = 0;
        for (name, input) in inputs {
            let (texture, sampling) = match input {
                Input::Vectors(place) => {
                    program.set(gl, name, &passes.vectors[place.clone()]);
                    continue;
                }
                Input::Texture(texture, sampling) => (*texture, *sampling),
            };
            let index = match texture {
                Texture::Source(slot) => self.pool.find(job.owner, Role::Source(slot)),
                Texture::Table => table,
                Texture::Buffer(buffer) => self.buffers[buffer.0],
            };
            let texture = index.map(|index| &self.pool.entries[index].texture);
            let is_filtered = texture.is_some_and(|texture| texture.storage.filter != Filter::Nearest);
            let allowed = |it: Sampling| if is_filtered { it } else { Sampling { filter: Filter::Nearest, ..it } };
            program.set_sampler(gl, name, unit);
            bind(gl, texture.map(|texture| &texture.handle), unit);
            self.samplers.bind(gl, unit, sampling.map(allowed));
            unit += 1;
        }
        set_blend(gl, pass.blend);
        gl.draw_arrays(mode, 0, vertices as i32);
        if filter == Filter::Mipmap {
            self.bind(target, 0);
            gl.generate_mipmap(Gl::TEXTURE_2D);
        }
        Some(())
    }

    pub(super) fn bind(&self, index: Option<usize>, unit: u32) {
        bind(&self.gl, index.map(|index| &self.pool.entries[index].texture.handle), unit);
    }

    fn storage(&self, Declaration { size_px, format, has_mipmaps, .. }: Declaration) -> Storage {
        let internal_format = match format {
            // Making mipmaps takes filtering.
            Format::Float if self.full_floats && (self.filters_floats || !has_mipmaps) => Gl::RGBA32F,
            Format::Field | Format::Float if self.half_floats => Gl::RGBA16F,
            Format::Color | Format::Float => Gl::RGBA8,
            Format::Field | Format::Light => Gl::RGB10_A2,
        };
        let size_px = size_px.min(glam::UVec2::splat(self.max_side_px));
        let filter = match internal_format {
            Gl::RGBA32F if !self.filters_floats => Filter::Nearest,
            _ if has_mipmaps => Filter::Mipmap,
            _ => Filter::Linear,
        };
        Storage { size_px, internal_format, filter }
    }
}

fn bind(gl: &Gl, texture: Option<&WebGlTexture>, unit: u32) {
    gl.active_texture(Gl::TEXTURE0 + unit);
    gl.bind_texture(Gl::TEXTURE_2D, texture);
}

fn set_blend(gl: &Gl, blend: Blend) {
    let kept = match blend {
        Blend::Replace => return gl.disable(Gl::BLEND),
        Blend::Over => Gl::ONE_MINUS_SRC_ALPHA,
        Blend::Add | Blend::Max => Gl::ONE,
        Blend::Screen => Gl::ONE_MINUS_SRC_COLOR,
    };
    gl.enable(Gl::BLEND);
    gl.blend_equation(if blend == Blend::Max { Gl::MAX } else { Gl::FUNC_ADD });
    gl.blend_func(Gl::ONE, kept);
}
