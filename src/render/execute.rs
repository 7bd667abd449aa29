//! The executor: runs a list of passes in order.

use super::{
    Job, Renderer,
    pool::Role,
    texture::{Storage, aim},
};
use crate::passes::{
    Blend, Buffer, Declaration, Filter, Format, Geometry, Input, Life, Pass, Passes, Sampling, Texture,
};
use glam::Vec4;
use web_sys::{WebGl2RenderingContext as Gl, WebGlTexture};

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
            self.buffers.push(self.pool.own(&self.gl, job.owner, Role::Persistent { layer, key }, storage));
        }
        for (index, (pass, inputs)) in passes.iter().enumerate() {
            let mut target = None;
            if let Some(buffer) = pass.target {
                let declaration = passes.buffers[buffer.0];
                let (storage, held) = (self.storage(declaration), place(&mut self.buffers, buffer));
                *held = held.or_else(|| self.pool.lend(&self.gl, job.owner, storage, index, declaration.last_pass));
                target = *held;
                if target
                    .is_none_or(|it| declaration.origin.and_then(|slot| self.renew(job.owner, it, slot)) == Some(false))
                {
                    continue;
                }
            }
            self.run_pass(job, passes, pass, target, inputs);
        }
    }

    /// Marks a texture as made from a source as that now is. Returns whether it was not yet.
    fn renew(&mut self, owner: u32, index: usize, slot: usize) -> Option<bool> {
        let revision = self.pool.find(owner, Role::Source(slot)).and_then(|source| self.pool.entry(source).revision)?;
        Some(self.pool.entry(index).revision.replace(revision) != Some(revision))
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
        let Self { gl, pool, programs, samplers, buffers, .. } = self;
        let Storage { size_px, filter, internal_format } = match target {
            Some(index) => {
                let texture = &mut pool.entry(index).texture;
                texture.aim(gl);
                texture.storage
            }
            None => {
                aim(gl, None, job.size_px);
                Storage { size_px: job.size_px, internal_format: Gl::RGBA8, filter: Filter::Linear }
            }
        };
        if let Some(color) = pass.clear {
            gl.clear_bufferfv_with_f32_array(Gl::COLOR, 0, &color.to_array());
        }
        let program = programs.activate(gl, pass.program?)?;
        let (mode, vertices) = match pass.geometry {
            Geometry::Fill => (Gl::TRIANGLES, 3),
            Geometry::Points(count) => (Gl::POINTS, count),
            Geometry::Quads(count) => (Gl::TRIANGLES, count * 6),
        };
        let field_zero = if self.half_floats { 0.0 } else { 0.5 };
        let dither = if internal_format == Gl::RGBA16F { 0.0 } else { 1.0 / 256.0 };
        program.set(gl, "mfx_values", &passes.vectors[pass.values.clone()]);
        program.set(gl, "u_widget", &[(job.size_px.as_vec2(), job.shape).into()]);
        program.set(gl, "u_target", &[(size_px.as_vec2(), f32::from(mode == Gl::POINTS), field_zero).into()]);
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
                Texture::Source(slot) => pool.find(job.owner, Role::Source(slot)),
                Texture::Table => table,
                Texture::Buffer(buffer) => *place(buffers, buffer),
            };
            let texture = index.map(|index| &pool.entry(index).texture);
            let own = Sampling { filter: texture.map_or(Filter::Nearest, |it| it.storage.filter), repeats: false };
            let asked = sampling.unwrap_or(own);
            program.set_sampler(gl, name, unit);
            bind(gl, texture.map(|texture| &texture.handle), unit);
            samplers.bind(
                gl,
                unit,
                if own.filter == Filter::Nearest { Sampling { filter: own.filter, ..asked } } else { asked },
            );
            unit += 1;
        }
        set_blend(gl, pass.blend);
        gl.draw_arrays(mode, 0, vertices as i32);
        if filter == Filter::Mipmap {
            self.bind(target?);
            self.gl.generate_mipmap(Gl::TEXTURE_2D);
        }
        Some(())
    }

    pub(super) fn bind(&mut self, index: usize) {
        bind(&self.gl, Some(&self.pool.entry(index).texture.handle), 0);
    }

    fn storage(&self, Declaration { size_px, format, has_mipmaps, .. }: Declaration) -> Storage {
        let internal_format = match format {
            // Making mipmaps takes filtering.
            Format::Float if self.full_floats && (self.filters_floats || !has_mipmaps) => Gl::RGBA32F,
            Format::Field | Format::Half | Format::Float if self.half_floats => Gl::RGBA16F,
            Format::Color | Format::Half | Format::Float => Gl::RGBA8,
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

/// Where a buffer of the run under way is in the pool.
fn place(buffers: &mut [Option<usize>], buffer: Buffer) -> &mut Option<usize> {
    &mut buffers[buffer.0]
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
