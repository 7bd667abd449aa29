//! Compiles each program once for a context, without blocking where the browser allows.

use crate::passes::{
    Passes,
    program::{Code, Program, ProgramId, name_lines},
};
use glam::Vec4;
use wasm_bindgen::prelude::*;
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram, WebGlShader, WebGlUniformLocation};

#[wasm_bindgen]
extern "C" {
    /// The context again, with answers of the types that are wanted. Logs only pass through to the script, so they are
    /// not copied into wasm and out.
    pub type Queries;
    #[wasm_bindgen(method, js_name = getParameter)]
    pub fn limit(this: &Queries, name: u32) -> u32;
    #[wasm_bindgen(method, js_name = getProgramParameter)]
    fn status(this: &Queries, program: &WebGlProgram, name: u32) -> bool;
    #[wasm_bindgen(method, js_name = getShaderInfoLog)]
    fn shader_log(this: &Queries, shader: &WebGlShader) -> JsValue;
    #[wasm_bindgen(method, js_name = getProgramInfoLog)]
    fn program_log(this: &Queries, program: &WebGlProgram) -> JsValue;
}

/// Loaded programs that no scene has are kept up to this many, for a layer that comes back or is about to be added.
const MOST_UNCLAIMED: usize = 32;
const COMPLETION_STATUS_KHR: u32 = 0x91b1;

#[derive(Debug, PartialEq)]
pub enum Readiness {
    Pending,
    Ready,
    /// With the logs of the fragment shader, the vertex shader and the linker.
    Failed([JsValue; 3]),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Linking is where a driver does most of its work.
    Unlinked,
    Linking,
    Linked,
}

pub struct Compiled {
    id: ProgramId,
    is_built_in: bool,
    handle: WebGlProgram,
    shaders: [WebGlShader; 2],
    stage: Stage,
    locations: Vec<(&'static str, Option<WebGlUniformLocation>)>,
}

pub struct Programs {
    /// Oldest first.
    compiled: Vec<Compiled>,
    /// It has `KHR_parallel_shader_compile`.
    can_poll: bool,
    has_unfiltered_floats: bool,
}

impl Programs {
    pub fn new(can_poll: bool, has_unfiltered_floats: bool) -> Self {
        Self { compiled: Vec::new(), can_poll, has_unfiltered_floats }
    }

    pub fn is_ready(&self, id: ProgramId) -> bool {
        self.compiled.iter().any(|compiled| compiled.id == id && compiled.stage == Stage::Linked)
    }

    /// Hands the program's text to the driver, unless that has it already. `id` is its own, or its plain one.
    pub fn compile(&mut self, gl: &Gl, program: &Program, id: ProgramId, code: &Code) -> Option<&mut Compiled> {
        if self.find(id).is_none() {
            let sources = program.sources(code, id != program.id, self.has_unfiltered_floats);
            self.compiled.push(Compiled::new(gl, id, program.is_built_in(), sources)?);
        }
        self.find(id)
    }

    /// Tells how far those are that `passes` draw with, or else all. If it `waits`, they are never pending.
    pub fn prepare(
        &mut self,
        gl: &Gl,
        programs: &[&Program],
        passes: Option<&Passes>,
        code: &Code,
        waits: bool,
    ) -> Readiness {
        let polls = self.can_poll && !waits;
        // All start before any is waited for, so that they compile side by side.
        for have_started in [false, true] {
            for index in 0..2 * programs.len() {
                let (program, is_plain) = (programs[index / 2], index % 2 == 1);
                let id = if is_plain { program.id.plain() } else { program.id };
                if passes.map_or(is_plain, |passes| passes.programs().all(|used| used != id)) {
                    continue;
                }
                let Some(compiled) = self.compile(gl, program, id, code) else { return Readiness::Pending };
                compiled.link(gl);
                match have_started.then(|| compiled.readiness(gl, polls)) {
                    None | Some(Readiness::Ready) => {}
                    Some(other) => return other,
                }
            }
        }
        Readiness::Ready
    }

    /// Starts linking one program that no frame has needed yet. False if there is none.
    pub fn link_spare(&mut self, gl: &Gl) -> bool {
        self.compiled.iter_mut().any(|compiled| compiled.link(gl))
    }

    pub fn trim(&mut self, gl: &Gl, is_claimed: &dyn Fn(ProgramId) -> bool) {
        let mut unclaimed = 0;
        for index in (0..self.compiled.len()).rev() {
            let Compiled { id, is_built_in, .. } = self.compiled[index];
            if is_built_in || is_claimed(id) || is_claimed(id.plain()) {
                continue;
            }
            unclaimed += 1;
            if unclaimed > MOST_UNCLAIMED {
                let Compiled { handle, shaders, .. } = self.compiled.remove(index);
                gl.delete_program(Some(&handle));
                shaders.iter().for_each(|shader| gl.delete_shader(Some(shader)));
            }
        }
    }

    pub fn activate(&mut self, gl: &Gl, id: ProgramId) -> Option<&mut Compiled> {
        let compiled = self.find(id)?;
        gl.use_program(Some(&compiled.handle));
        Some(compiled)
    }

    fn find(&mut self, id: ProgramId) -> Option<&mut Compiled> {
        self.compiled.iter_mut().find(|compiled| compiled.id == id)
    }
}

impl Compiled {
    fn new(gl: &Gl, id: ProgramId, is_built_in: bool, [vertex, fragment]: [String; 2]) -> Option<Self> {
        let handle = gl.create_program()?;
        let compile = |stage, source| {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&handle, &shader);
            Some(shader)
        };
        let shaders = [compile(Gl::VERTEX_SHADER, &vertex)?, compile(Gl::FRAGMENT_SHADER, &fragment)?];
        Some(Self { id, is_built_in, handle, shaders, stage: Stage::Unlinked, locations: Vec::new() })
    }

    /// Returns whether that was still to do.
    fn link(&mut self, gl: &Gl) -> bool {
        let is_due = self.stage == Stage::Unlinked;
        if is_due {
            gl.link_program(&self.handle);
            self.stage = Stage::Linking;
        }
        is_due
    }

    fn readiness(&mut self, gl: &Gl, polls: bool) -> Readiness {
        if self.stage != Stage::Linked {
            let is = |status| gl.unchecked_ref::<Queries>().status(&self.handle, status);
            if polls && !is(COMPLETION_STATUS_KHR) {
                return Readiness::Pending;
            }
            if !is(Gl::LINK_STATUS) {
                let log = |shader| {
                    let log = gl.unchecked_ref::<Queries>().shader_log(shader);
                    if !cfg!(debug_assertions) {
                        return log;
                    }
                    name_lines(&log.as_string().unwrap_or_default(), &gl.get_shader_source(shader).unwrap_or_default())
                        .into()
                };
                let linker = gl.unchecked_ref::<Queries>().program_log(&self.handle);
                return Readiness::Failed([log(&self.shaders[1]), log(&self.shaders[0]), linker]);
            }
            self.stage = Stage::Linked;
        }
        Readiness::Ready
    }

    /// A uniform that the program does not use is skipped.
    pub fn set(&mut self, gl: &Gl, name: &'static str, vectors: &[Vec4]) {
        if let Some(location) = self.location(gl, name).filter(|_| !vectors.is_empty()) {
            gl.uniform4fv_with_f32_array(Some(location), super::floats(vectors));
        }
    }

    pub fn set_sampler(&mut self, gl: &Gl, name: &'static str, unit: u32) {
        if let Some(location) = self.location(gl, name) {
            gl.uniform1i(Some(location), unit as i32);
        }
    }

    fn location(&mut self, gl: &Gl, name: &'static str) -> Option<&WebGlUniformLocation> {
        let index = self.locations.iter().position(|&(known, _)| known == name).unwrap_or_else(|| {
            self.locations.push((name, gl.get_uniform_location(&self.handle, name)));
            self.locations.len() - 1
        });
        self.locations[index].1.as_ref()
    }
}
