//! Other ways to read a texture than its own, so that one pass can read the same texture in two ways.

use crate::model::pass::{Filter, Sampling};
use web_sys::{WebGl2RenderingContext as Gl, WebGlSampler};

#[derive(Default)]
pub struct Samplers {
    /// By filter, and then by whether it repeats.
    made: [[Option<WebGlSampler>; 2]; 3],
    /// A bit for each texture unit that has one.
    bound: u32,
}

impl Samplers {
    pub fn bind(&mut self, gl: &Gl, unit: u32, sampling: Option<Sampling>) {
        let Some(Sampling { filter, repeats }) = sampling else {
            if self.bound & 1 << unit != 0 {
                gl.bind_sampler(unit, None);
                self.bound ^= 1 << unit;
            }
            return;
        };
        let sampler = &mut self.made[filter as usize][usize::from(repeats)];
        if sampler.is_none() {
            *sampler = gl.create_sampler().inspect(|sampler| {
                for (name, value) in parameters(filter, repeats) {
                    gl.sampler_parameteri(sampler, name, value as i32);
                }
            });
        }
        gl.bind_sampler(unit, sampler.as_ref());
        self.bound |= 1 << unit;
    }
}

pub fn parameters(filter: Filter, repeats: bool) -> [(u32, u32); 4] {
    let (shrunk, enlarged) = match filter {
        Filter::Nearest => (Gl::NEAREST, Gl::NEAREST),
        Filter::Linear => (Gl::LINEAR, Gl::LINEAR),
        Filter::Mipmap => (Gl::LINEAR_MIPMAP_LINEAR, Gl::LINEAR),
    };
    let wrap = if repeats { Gl::REPEAT } else { Gl::CLAMP_TO_EDGE };
    [
        (Gl::TEXTURE_MIN_FILTER, shrunk),
        (Gl::TEXTURE_MAG_FILTER, enlarged),
        (Gl::TEXTURE_WRAP_S, wrap),
        (Gl::TEXTURE_WRAP_T, wrap),
    ]
}
