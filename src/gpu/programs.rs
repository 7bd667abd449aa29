//! Compiles each program once for a context, without blocking where the browser allows.

use crate::model::pass::Program;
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

pub struct Compiled {
    source: &'static Program,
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
            if self.find(source).is_none() {
                self.compiled.extend(Compiled::start(gl, source));
            }
        }
        let can_poll = self.can_poll;
        for &source in programs {
            match self.find(source).map_or(Readiness::Pending, |compiled| compiled.readiness(gl, can_poll)) {
                Readiness::Ready => {}
                other => return other,
            }
        }
        Readiness::Ready
    }

    pub fn activate(&mut self, gl: &glow::Context, source: &Program) -> Option<&mut Compiled> {
        let compiled = self.find(source)?;
        unsafe { gl.use_program(Some(compiled.handle)) };
        Some(compiled)
    }

    fn find(&mut self, source: &Program) -> Option<&mut Compiled> {
        self.compiled.iter_mut().find(|compiled| std::ptr::eq(compiled.source, source))
    }
}

impl Compiled {
    fn start(gl: &glow::Context, source: &'static Program) -> Option<Self> {
        unsafe {
            let handle = gl.create_program().ok()?;
            let compile = |stage, code| {
                let shader = gl.create_shader(stage).ok()?;
                gl.shader_source(shader, &(HEADER.to_owned() + source.constants + code));
                gl.compile_shader(shader);
                gl.attach_shader(handle, shader);
                Some(shader)
            };
            let shaders =
                [compile(glow::VERTEX_SHADER, source.vertex)?, compile(glow::FRAGMENT_SHADER, source.fragment)?];
            gl.link_program(handle);
            Some(Self { source, handle, shaders, linked: false, locations: Vec::new() })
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
