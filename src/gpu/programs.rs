//! Compiles each program once for a context, without blocking where the browser allows.

use crate::model::pass::{Pass, Program};
use glam::Vec4;
use glow::HasContext;

/// `mediump` is 16 bits on phones, so everything is `highp`. 28 is `MAX_PARAMS`.
const HEADER: &str =
    "#version 300 es\nprecision highp float;precision highp int;precision highp sampler2D;uniform vec4 u_params[28];";

#[derive(Debug, PartialEq)]
pub enum Readiness {
    Pending,
    Ready,
    /// With the compiler's log.
    Failed(String),
}

/// A built-in program's address, or the complement of an effect's own program's id.
type Key = usize;

fn key_of(program: &Program) -> Key {
    std::ptr::from_ref(program).addr()
}

pub struct Compiled {
    key: Key,
    handle: glow::Program,
    shaders: [glow::Shader; 2],
    linked: bool,
    locations: Vec<(&'static str, Option<glow::UniformLocation>)>,
}

pub struct Programs {
    compiled: Vec<Compiled>,
    /// Without `KHR_parallel_shader_compile`, asking glow whether a program is complete panics.
    can_poll: bool,
}

impl Programs {
    pub fn new(can_poll: bool) -> Self {
        Self { compiled: Vec::new(), can_poll }
    }

    pub fn prepare(&mut self, gl: &glow::Context, programs: &[&'static Program]) -> Readiness {
        // All start before any is waited for, so that they compile side by side.
        for &source in programs {
            if self.find(key_of(source)).is_none() {
                self.compiled.extend(Compiled::start(
                    gl,
                    key_of(source),
                    source.constants,
                    source.vertex,
                    source.fragment,
                ));
            }
        }
        let can_poll = self.can_poll;
        for &source in programs {
            match self.find(key_of(source)).map_or(Readiness::Pending, |compiled| compiled.readiness(gl, can_poll)) {
                Readiness::Ready => {}
                other => return other,
            }
        }
        Readiness::Ready
    }

    pub fn prepare_own(&mut self, gl: &glow::Context, id: u32, vertex: &str, fragment: &str) -> Readiness {
        let (key, can_poll) = (!(id as usize), self.can_poll);
        if self.find(key).is_none() {
            self.compiled.extend(Compiled::start(gl, key, "", vertex, fragment));
        }
        self.find(key).map_or(Readiness::Pending, |compiled| compiled.readiness(gl, can_poll))
    }

    pub fn forget_own(&mut self, gl: &glow::Context, id: u32) {
        for Compiled { handle, shaders, .. } in self.compiled.extract_if(.., |compiled| compiled.key == !(id as usize))
        {
            unsafe {
                gl.delete_program(handle);
                shaders.into_iter().for_each(|shader| gl.delete_shader(shader));
            }
        }
    }

    pub fn activate(&mut self, gl: &glow::Context, pass: &Pass) -> Option<&mut Compiled> {
        let compiled = self.find(pass.own_program.map_or(key_of(pass.program), |id| !(id as usize)))?;
        unsafe { gl.use_program(Some(compiled.handle)) };
        Some(compiled)
    }

    fn find(&mut self, key: Key) -> Option<&mut Compiled> {
        self.compiled.iter_mut().find(|compiled| compiled.key == key)
    }
}

impl Compiled {
    fn start(gl: &glow::Context, key: Key, constants: &str, vertex: &str, fragment: &str) -> Option<Self> {
        unsafe {
            let handle = gl.create_program().ok()?;
            let compile = |stage, code| {
                let shader = gl.create_shader(stage).ok()?;
                gl.shader_source(shader, &(HEADER.to_owned() + constants + code));
                gl.compile_shader(shader);
                gl.attach_shader(handle, shader);
                Some(shader)
            };
            let shaders = [compile(glow::VERTEX_SHADER, vertex)?, compile(glow::FRAGMENT_SHADER, fragment)?];
            gl.link_program(handle);
            Some(Self { key, handle, shaders, linked: false, locations: Vec::new() })
        }
    }

    fn readiness(&mut self, gl: &glow::Context, can_poll: bool) -> Readiness {
        unsafe {
            if !self.linked {
                if can_poll && !gl.get_program_completion_status(self.handle) {
                    return Readiness::Pending;
                }
                if !gl.get_program_link_status(self.handle) {
                    let [vertex, fragment] = self.shaders.map(|shader| gl.get_shader_info_log(shader));
                    return Readiness::Failed(vertex + &fragment + &gl.get_program_info_log(self.handle));
                }
                self.linked = true;
            }
        }
        Readiness::Ready
    }

    /// A uniform that the program does not use is skipped.
    pub fn set(&mut self, gl: &glow::Context, name: &'static str, vectors: &[Vec4]) {
        if let Some(location) = self.location(gl, name) {
            unsafe { gl.uniform_4_f32_slice(Some(location), super::floats(vectors)) };
        }
    }

    pub fn set_sampler(&mut self, gl: &glow::Context, name: &'static str, unit: u32) {
        if let Some(location) = self.location(gl, name) {
            unsafe { gl.uniform_1_i32(Some(location), unit as i32) };
        }
    }

    fn location(&mut self, gl: &glow::Context, name: &'static str) -> Option<&glow::UniformLocation> {
        let index = self.locations.iter().position(|&(known, _)| known == name).unwrap_or_else(|| {
            self.locations.push((name, unsafe { gl.get_uniform_location(self.handle, name) }));
            self.locations.len() - 1
        });
        self.locations[index].1.as_ref()
    }
}
