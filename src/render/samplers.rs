//! How textures are read. A texture has no way of its own, so one pass can read the same texture in two.

use crate::passes::{Filter, Sampling};
use glow::HasContext;

/// By filter, and then by whether it repeats.
#[derive(Default)]
pub struct Samplers([[Option<glow::Sampler>; 2]; 3]);

impl Samplers {
    pub fn bind(&mut self, gl: &glow::Context, unit: u32, sampling: Sampling) {
        let sampler = &mut self.0[sampling.filter as usize][usize::from(sampling.repeats)];
        *sampler = sampler.or_else(|| create(gl, sampling));
        unsafe { gl.bind_sampler(unit, *sampler) };
    }

    pub fn clear(&mut self, gl: &glow::Context) {
        for sampler in self.0.as_flattened_mut().iter_mut().filter_map(Option::take) {
            unsafe { gl.delete_sampler(sampler) };
        }
    }
}

fn create(gl: &glow::Context, Sampling { filter, repeats }: Sampling) -> Option<glow::Sampler> {
    let (shrunk, enlarged) = match filter {
        Filter::Nearest => (glow::NEAREST, glow::NEAREST),
        Filter::Linear => (glow::LINEAR, glow::LINEAR),
        Filter::Mipmap => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
    };
    let wrap = if repeats { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
    unsafe {
        let sampler = gl.create_sampler().ok()?;
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_MIN_FILTER, shrunk as i32);
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_MAG_FILTER, enlarged as i32);
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_S, wrap as i32);
        gl.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_T, wrap as i32);
        Some(sampler)
    }
}
