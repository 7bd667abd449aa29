//! Compiles each program once for a context, without blocking where the driver allows.

use super::context::{Context, context_lost};
use crate::{
    error::Error,
    passes::{
        program::{Code, Program, ProgramId, Variant},
        shader_log::{ShaderLogs, name_lines},
        source_text::source_text,
    },
};
use glam::Vec4;
use glow::HasContext;

/// Imported programs that no player draws with are kept up to this many, for a layer that comes back or is about to be added.
const MOST_UNCLAIMED: usize = 32;

/// Why a frame was not drawn.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Try again: shaders are compiling, a seek is catching up, or a step is late.
    Pending,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LinkState {
    /// Linking is where a driver does most of its work.
    Unlinked,
    Linking,
    Linked,
}

pub struct Compiled {
    key: (ProgramId, Variant),
    is_built_in: bool,
    handle: glow::Program,
    shaders: [glow::Shader; 2],
    state: LinkState,
    /// The text to try next, if this does not link.
    repaired: Option<[String; 2]>,
    /// Those whose latest frame drew with it.
    owners: Vec<u32>,
    uniforms: Vec<Uniform>,
}

#[derive(Default)]
pub struct Programs {
    /// Oldest first.
    compiled: Vec<Compiled>,
}

impl Programs {
    /// Hands the program's text to the driver, unless that has it already. `None` on a lost context.
    pub fn compile(&mut self, context: &Context, program: &Program, variant: Variant) -> Option<&mut Compiled> {
        if self.find(program, variant).is_none() {
            self.compiled.push(Compiled::new(context, program, variant)?);
        }
        self.find(program, variant)
    }

    pub fn start(&mut self, context: &Context, program: &Program, variant: Variant) -> Result<(), Halt> {
        self.compile(context, program, variant).ok_or_else(context_lost)?.link(&context.gl);
        Ok(())
    }

    pub fn finish(&mut self, context: &Context, program: &Program, variant: Variant, waits: bool) -> Result<(), Halt> {
        let gl = &context.gl;
        let compiled = self.find(program, variant).ok_or_else(context_lost)?;
        while compiled.state != LinkState::Linked {
            if context.can_poll && !waits && !unsafe { gl.get_program_completion_status(compiled.handle) } {
                return Err(Halt::Pending);
            }
            if unsafe { gl.get_program_link_status(compiled.handle) } {
                compiled.state = LinkState::Linked;
                compiled.repaired = None;
            } else if context.is_lost() {
                // Every link then reads as failed.
                return Err(context_lost().into());
            } else if let Some(repaired) = compiled.repaired.take() {
                compiled.give_text(gl, &repaired);
                compiled.link(gl);
            } else {
                return Err(compiled.explain(context, program).into());
            }
        }
        Ok(())
    }

    /// Starts linking one program that no frame has needed yet. False if there is none.
    pub fn link_spare(&mut self, gl: &glow::Context) -> bool {
        self.compiled.iter_mut().any(|compiled| compiled.link(gl))
    }

    /// These are now all that the owner draws with.
    pub fn claim<'a>(&mut self, owner: u32, used: impl Iterator<Item = (&'a Program, Variant)> + Clone) {
        for compiled in self.compiled.iter_mut().filter(|compiled| !compiled.is_built_in) {
            compiled.owners.retain(|&other| other != owner);
            if used.clone().any(|(program, _)| program.id == compiled.key.0) {
                compiled.owners.push(owner);
            }
        }
    }

    /// Deletes the oldest imported programs that nobody draws with, past a bound. A frame is about to draw with `needed`.
    pub fn trim<'a>(&mut self, gl: &glow::Context, needed: impl Iterator<Item = (&'a Program, Variant)> + Clone) {
        let is_needed = |compiled: &Compiled| needed.clone().any(|(program, _)| program.id == compiled.key.0);
        let is_unclaimed = |it: &Compiled| !it.is_built_in && it.owners.is_empty() && !is_needed(it);
        let excess = self.compiled.iter().filter(|it| is_unclaimed(it)).count().saturating_sub(MOST_UNCLAIMED);
        self.compiled.extract_if(.., |it| is_unclaimed(it)).take(excess).for_each(|compiled| compiled.delete(gl));
    }

    pub fn clear(&mut self, gl: &glow::Context) {
        self.compiled.drain(..).for_each(|compiled| compiled.delete(gl));
    }

    pub fn activate(&mut self, gl: &glow::Context, program: &Program, variant: Variant) -> Option<&mut Compiled> {
        let compiled = self.find(program, variant)?;
        unsafe { gl.use_program(Some(compiled.handle)) };
        Some(compiled)
    }

    fn find(&mut self, program: &Program, variant: Variant) -> Option<&mut Compiled> {
        self.compiled.iter_mut().find(|compiled| compiled.key == (program.id, variant))
    }
}

impl Compiled {
    fn new(context: &Context, program: &Program, variant: Variant) -> Option<Self> {
        let gl = &context.gl;
        let text = source_text(program, variant, context.glsl());
        let handle = unsafe { gl.create_program() }.ok()?;
        let attach = |kind| unsafe { gl.create_shader(kind).ok().inspect(|&shader| gl.attach_shader(handle, shader)) };
        let mut compiled = Self {
            key: (program.id, variant),
            is_built_in: program.is_built_in(),
            handle,
            shaders: [attach(glow::VERTEX_SHADER)?, attach(glow::FRAGMENT_SHADER)?],
            state: LinkState::Unlinked,
            repaired: text.repaired,
            owners: Vec::new(),
            uniforms: Vec::new(),
        };
        compiled.give_text(gl, &text.first);
        Some(compiled)
    }

    fn give_text(&mut self, gl: &glow::Context, text: &[String; 2]) {
        for (shader, source) in self.shaders.into_iter().zip(text) {
            unsafe {
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
            }
        }
        self.state = LinkState::Unlinked;
    }

    /// Returns whether that was still to do.
    fn link(&mut self, gl: &glow::Context) -> bool {
        let is_due = self.state == LinkState::Unlinked;
        if is_due {
            unsafe { gl.link_program(self.handle) };
            self.state = LinkState::Linking;
        }
        is_due
    }

    fn explain(&self, context: &Context, program: &Program) -> Error {
        let mut logs = self.shaders.map(|shader| unsafe { context.gl.get_shader_info_log(shader) });
        if cfg!(debug_assertions) {
            let sources = source_text(program, self.key.1, context.glsl()).first;
            logs.iter_mut().zip(sources).for_each(|(log, source)| *log = name_lines(log, &source));
        }
        let [vertex, fragment] = logs;
        let logs = ShaderLogs { fragment, vertex, linker: unsafe { context.gl.get_program_info_log(self.handle) } };
        logs.explain(if let Code::Imported { code, .. } = &program.code { &code.tabs } else { &[] })
    }

    fn delete(self, gl: &glow::Context) {
        unsafe {
            gl.delete_program(self.handle);
            self.shaders.into_iter().for_each(|shader| gl.delete_shader(shader));
        }
    }

    /// A uniform that the program does not use is skipped.
    pub fn set(&mut self, gl: &glow::Context, name: &'static str, vectors: &[Vec4]) {
        if let Some(location) = self.uniform(gl, name).change_to(vectors) {
            unsafe { gl.uniform_4_f32_slice(Some(location), bytemuck::cast_slice(vectors)) };
        }
    }

    pub fn set_sampler(&mut self, gl: &glow::Context, name: &'static str, unit: u32) {
        if let Some(location) = self.uniform(gl, name).change_to(&[Vec4::splat(unit as f32)]) {
            unsafe { gl.uniform_1_i32(Some(location), unit as i32) };
        }
    }

    fn uniform(&mut self, gl: &glow::Context, name: &'static str) -> &mut Uniform {
        let index = self.uniforms.iter().position(|uniform| uniform.name == name).unwrap_or_else(|| {
            let location = unsafe { gl.get_uniform_location(self.handle, name) };
            self.uniforms.push(Uniform { name, location, value: None });
            self.uniforms.len() - 1
        });
        &mut self.uniforms[index]
    }
}

struct Uniform {
    name: &'static str,
    location: Option<glow::UniformLocation>,
    /// What it holds, if that is one vector. Most stay the same from frame to frame, and each call to WebGL allocates.
    value: Option<Vec4>,
}

impl Uniform {
    /// Where to write them, unless there is no need.
    fn change_to(&mut self, vectors: &[Vec4]) -> Option<&glow::UniformLocation> {
        let value = if let [one] = vectors { Some(*one) } else { None };
        let is_known = std::mem::replace(&mut self.value, value) == value && value.is_some();
        self.location.as_ref().filter(|_| !is_known && !vectors.is_empty())
    }
}
