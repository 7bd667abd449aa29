//! How textures are read. A texture has no way of its own, so one pass can read the same texture in two.

use crate::passes::{Filter, Sampling};
use web_sys::{WebGl2RenderingContext as Gl, WebGlSampler};

/// By filter, and then by whether it repeats.
#[derive(Default)]
pub struct Samplers([[Option<WebGlSampler>; 2]; 3]);

impl Samplers {
    pub fn bind(&mut self, gl: &Gl, unit: u32, Sampling { filter, repeats }: Sampling) {
        let sampler = &mut self.0[filter as usize][usize::from(repeats)];
        if sampler.is_none() {
            let (shrunk, enlarged) = match filter {
                Filter::Nearest => (Gl::NEAREST, Gl::NEAREST),
                Filter::Linear => (Gl::LINEAR, Gl::LINEAR),
                Filter::Mipmap => (Gl::LINEAR_MIPMAP_LINEAR, Gl::LINEAR),
            };
            let wrap = if repeats { Gl::REPEAT } else { Gl::CLAMP_TO_EDGE };
            *sampler = gl.create_sampler().inspect(|sampler| {
                gl.sampler_parameteri(sampler, Gl::TEXTURE_MIN_FILTER, shrunk as i32);
                gl.sampler_parameteri(sampler, Gl::TEXTURE_MAG_FILTER, enlarged as i32);
                gl.sampler_parameteri(sampler, Gl::TEXTURE_WRAP_S, wrap as i32);
                gl.sampler_parameteri(sampler, Gl::TEXTURE_WRAP_T, wrap as i32);
            });
        }
        gl.bind_sampler(unit, sampler.as_ref());
    }
}
