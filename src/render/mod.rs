//! Runs passes on a WebGL2 context. The only GL and the only `unsafe`; it knows no effect by name.
//!
//! A [`Renderer`] is a cache. When its context is lost it is dropped whole, and a new one starts empty.

mod execute;
mod pool;
mod programs;
mod samplers;
mod texture;
mod upload;

pub use programs::Readiness;

use crate::passes::{
    Blend, Format, Geometry, LayerId, Passes, Table, Texture,
    program::{Code, Program, ProgramId},
};
use glam::{UVec2, Vec2, Vec4};
use js_sys::Uint8Array;
use pool::Pool;
use programs::{Programs, Queries};
use samplers::Samplers;
use wasm_bindgen::JsCast;
use web_sys::WebGl2RenderingContext as Gl;

static STRAIGHTEN: Program = program!("common/straighten.fs");

/// What one widget's passes need besides themselves.
pub struct Job<'a> {
    pub owner: u32,
    pub size_px: UVec2,
    pub shape: Vec2,
    pub seed: u32,
    pub tables: &'a dyn Tables,
}

pub trait Tables {
    fn table(&self, layer: LayerId) -> Table<'_>;
}

pub struct Renderer {
    gl: Gl,
    programs: Programs,
    pool: Pool,
    samplers: Samplers,
    /// Where each buffer of the run under way is in the pool.
    buffers: Vec<Option<usize>>,
    /// Counts pictures, to tell each from the last.
    uploads: u32,
    half_floats: bool,
    full_floats: bool,
    /// An iPhone draws to floats of 32 bits, but cannot filter them.
    filters_floats: bool,
    pub max_side_px: u32,
}

impl Renderer {
    /// `None` while the context is lost.
    pub fn new(gl: &Gl) -> Option<Self> {
        let has = |name: &str| matches!(gl.get_extension(name), Ok(Some(_)));
        gl.disable(Gl::DITHER);
        gl.enable(Gl::SCISSOR_TEST);
        let max_side_px = gl.unchecked_ref::<Queries>().limit(Gl::MAX_TEXTURE_SIZE);
        let (full_floats, filters_floats) = (has("EXT_color_buffer_float"), has("OES_texture_float_linear"));
        let renderer = Self {
            gl: gl.clone(),
            programs: Programs::new(has("KHR_parallel_shader_compile"), full_floats && !filters_floats),
            pool: Pool::default(),
            samplers: Samplers::default(),
            buffers: Vec::new(),
            uploads: 0,
            half_floats: full_floats || has("EXT_color_buffer_half_float"),
            full_floats,
            filters_floats,
            max_side_px,
        };
        // A lost context has no extensions, and no limits.
        (!gl.is_context_lost()).then_some(renderer)
    }

    /// Starts on whichever of these are new, or on those that `passes` draw with, and tells how far they all are.
    pub fn prepare(&mut self, programs: &[&Program], passes: Option<&Passes>, code: &Code, waits: bool) -> Readiness {
        match self.programs.prepare(&self.gl, programs, passes, code, waits) {
            // On a lost context every link reads as failed.
            Readiness::Failed(_) if self.gl.is_context_lost() => Readiness::Pending,
            readiness => readiness,
        }
    }

    /// A pass may be run only once its program is.
    pub fn is_ready(&self, id: ProgramId) -> bool {
        self.programs.is_ready(id)
    }

    /// Queues programs for [`Self::link_spare`]. A lazy one waits for its first frame, by which its code has come.
    pub fn queue(&mut self, programs: &[&Program], code: &Code) {
        for program in programs.iter().filter(|program| !program.is_lazy()) {
            self.programs.compile(&self.gl, program, program.id, code);
        }
    }

    /// Starts linking one program that no frame has needed yet. False if there is none.
    pub fn link_spare(&mut self) -> bool {
        self.programs.link_spare(&self.gl)
    }

    pub fn trim_programs(&mut self, is_claimed: &dyn Fn(ProgramId) -> bool) {
        self.programs.trim(&self.gl, is_claimed);
    }

    /// Draws into the lower left of the canvas.
    pub fn draw(&mut self, job: &Job, passes: &Passes) {
        self.run(job, passes);
        self.pool.end_frame(&self.gl, job.owner);
    }

    /// Runs the passes for what they leave in persistent buffers, and shows nothing.
    pub fn simulate(&mut self, job: &Job, passes: &mut Passes) {
        passes.divert(UVec2::ONE);
        self.run(job, passes);
    }

    /// Draws off screen, and fills `bytes` with straight-alpha RGBA rows from the top.
    pub fn capture(&mut self, job: &Job, passes: &mut Passes, bytes: &Uint8Array) -> Option<()> {
        let frame = passes.divert(job.size_px);
        let straight = passes.transient(job.size_px, Format::Color);
        passes.draw_onto(straight, &STRAIGHTEN, Geometry::Fill, Blend::Replace).read("u_frame", Texture::Buffer(frame));
        self.prepare(&[&STRAIGHTEN], None, &[], true);
        self.draw(job, passes);
        let (width, height) = (job.size_px.x as i32, job.size_px.y as i32);
        let (format, ty) = (Gl::RGBA, Gl::UNSIGNED_BYTE);
        self.gl.read_pixels_with_opt_array_buffer_view(0, 0, width, height, format, ty, Some(bytes)).ok()
    }

    pub fn has_persistent(&self, owner: u32) -> bool {
        self.pool.persistent_bytes(owner) > 0
    }

    pub fn copy_persistent(&mut self, owner: u32, heir: u32) {
        self.pool.copy_persistent(&self.gl, owner, heir);
    }

    /// Frees the textures of a widget that is out of sight, except its persistent buffers, within a bound.
    pub fn park(&mut self, owner: u32) {
        self.pool.park(&self.gl, owner);
    }

    pub fn release(&mut self, owner: u32) {
        self.pool.release(&self.gl, owner);
    }
}

fn floats(vectors: &[Vec4]) -> &[f32] {
    // A `Vec4` is four `f32` with no padding.
    unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * 4) }
}
