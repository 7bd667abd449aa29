//! Runs passes on a WebGL2 context. The only glow and the only `unsafe`; it knows no effect by name.
//!
//! A [`Gpu`] is a cache. When its context is lost it is dropped whole, and a new one starts empty.

mod programs;
mod textures;

pub use programs::Readiness;

use crate::model::pass::{Blend, Format, Geometry, Input, Pass, Passes, Program, Scratch, TABLE_WIDTH};
use glam::{UVec2, Vec2, Vec4};
use glow::HasContext;
use programs::Programs;
use textures::{Role, Textures};
use wasm_bindgen::JsValue;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

static STRAIGHTEN: Program = program!("common/straighten.frag");
const CAPTURE_SLOT: u16 = u16::MAX;

/// One frame of one widget.
pub struct Job<'a, 'scene> {
    /// Textures are kept for each owner until [`Gpu::release`].
    pub owner: u32,
    pub passes: &'a Passes,
    pub size_px: UVec2,
    pub shape: Vec2,
    pub seed: u32,
    /// A layer's parameters and its table.
    pub layer: &'a dyn Fn(u8) -> [&'scene [Vec4]; 2],
}

pub struct Gpu {
    gl: glow::Context,
    /// For the calls that may throw, which glow would turn into a panic.
    raw: WebGl2RenderingContext,
    programs: Programs,
    textures: Textures,
    pub max_side_px: u32,
}

impl Gpu {
    /// `None` while the context is lost.
    pub fn new(raw: &WebGl2RenderingContext) -> Option<Self> {
        if raw.is_context_lost() {
            return None;
        }
        let gl = glow::Context::from_webgl2_context(raw.clone());
        let has = |name| matches!(raw.get_extension(name), Ok(Some(_)));
        let half_floats = has("EXT_color_buffer_float") || has("EXT_color_buffer_half_float");
        let full_floats = cfg!(feature = "import") && has("EXT_color_buffer_float") && has("OES_texture_float_linear");
        let programs = Programs::new(has("KHR_parallel_shader_compile"));
        let max_side_px = unsafe {
            gl.disable(glow::DITHER);

            gl.enable(glow::SCISSOR_TEST);
            gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE).max(1) as u32
        };
        Some(Self { gl, raw: raw.clone(), programs, textures: Textures::new(half_floats, full_floats), max_side_px })
    }

    /// Starts compiling whichever of `programs` are new, and tells how far they all are.
    pub fn prepare(&mut self, programs: &[&'static Program]) -> Readiness {
        let readiness = self.programs.prepare(&self.gl, programs);
        self.unless_lost(readiness)
    }

    pub fn prepare_own_program(&mut self, id: u32, vertex: &str, fragment: &str) -> Readiness {
        let readiness = self.programs.prepare_own(&self.gl, id, vertex, fragment);
        self.unless_lost(readiness)
    }

    pub fn forget_own_program(&mut self, id: u32) {
        self.programs.forget_own(&self.gl, id);
    }

    pub fn has_textures(&self, owner: u32) -> bool {
        self.textures.has_any(owner)
    }

    /// Runs the passes for what they leave in their textures, and shows nothing.
    pub fn rehearse(&mut self, job: &Job) {
        self.run(job, Some(Scratch { slot: CAPTURE_SLOT, size_px: UVec2::ONE, format: Format::Color }));
    }

    fn unless_lost(&self, readiness: Readiness) -> Readiness {
        match readiness {
            // On a lost context every link reads as failed.
            Readiness::Failed(_) if self.raw.is_context_lost() => Readiness::Pending,
            readiness => readiness,
        }
    }

    pub fn has_picture(&self, owner: u32, slot: u8) -> bool {
        self.textures.has(owner, Role::Picture(slot))
    }

    /// Fails if the canvas is tainted.
    pub fn upload_picture(
        &mut self,
        owner: u32,
        slot: u8,
        canvas: &HtmlCanvasElement,
        mipmaps: bool,
    ) -> Result<(), JsValue> {
        let size_px = UVec2::new(canvas.width(), canvas.height());
        self.textures.bind_sized(&self.gl, owner, Role::Picture(slot), size_px, glow::RGBA8, mipmaps);
        self.raw.pixel_storei(WebGl2RenderingContext::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
        let (target, format, ty) = (glow::TEXTURE_2D, glow::RGBA, glow::UNSIGNED_BYTE);
        let result =
            self.raw.tex_sub_image_2d_with_u32_and_u32_and_html_canvas_element(target, 0, 0, 0, format, ty, canvas);
        self.raw.pixel_storei(WebGl2RenderingContext::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
        if mipmaps {
            unsafe { self.gl.generate_mipmap(target) };
        }
        result
    }

    /// Draws into the lower left of the canvas.
    pub fn draw(&mut self, job: &Job) {
        self.run(job, None);
    }

    /// Draws off screen, and fills `bytes` with straight-alpha RGBA rows from the top.
    pub fn capture(&mut self, job: &Job, bytes: &js_sys::Uint8Array) -> Result<(), JsValue> {
        let frame = Scratch { slot: CAPTURE_SLOT, size_px: job.size_px, format: Format::Color };
        self.run(job, Some(frame));
        // This one is tiny, and the read below blocks anyway, so it is not waited for.
        self.prepare(&[&STRAIGHTEN]);
        let mut passes = Passes::default();
        passes.draw(&STRAIGHTEN, Geometry::Fill, Blend::Replace).read("u_frame", Input::Scratch(frame));
        self.run(&Job { passes: &passes, ..*job }, Some(Scratch { slot: CAPTURE_SLOT - 1, ..frame }));
        let [width, height] = job.size_px.to_array().map(|side| side as i32);
        let (format, ty) = (glow::RGBA, glow::UNSIGNED_BYTE);
        self.raw.read_pixels_with_opt_array_buffer_view(0, 0, width, height, format, ty, Some(bytes))
    }

    pub fn release(&mut self, owner: u32) {
        self.textures.release(&self.gl, owner);
    }

    fn run(&mut self, job: &Job, frame: Option<Scratch>) {
        let mut uploaded = None;
        for (pass, inputs) in job.passes.iter() {
            if inputs.iter().any(|(_, input)| matches!(input, Input::Table))
                && uploaded.replace(pass.layer) != Some(pass.layer)
            {
                self.upload_table(job, pass.layer);
            }
            self.run_pass(job, pass, inputs, pass.target.or(frame));
        }
    }

    fn run_pass(&mut self, job: &Job, pass: &Pass, inputs: &[(&'static str, Input)], target: Option<Scratch>) {
        let size_px = self.aim(job, target);
        if let Some(color) = pass.clear {
            self.clear(color);
        }
        let gl = &self.gl;
        let Some(program) = self.programs.activate(gl, pass) else { return };
        let (mode, vertices) = match pass.geometry {
            Geometry::Fill => (glow::TRIANGLES, 3),
            Geometry::Points(count) => (glow::POINTS, count),
            Geometry::Quads(count) => (glow::TRIANGLES, count * 6),
        };
        let field_zero = if self.textures.half_floats { 0.0 } else { 0.5 };
        program.set(gl, if pass.own_program.is_some() { "u_values" } else { "u_params" }, (job.layer)(pass.layer)[0]);
        program.set(gl, "u_widget", &[(job.size_px.as_vec2(), job.shape).into()]);
        program.set(gl, "u_target", &[(size_px.as_vec2(), f32::from(mode == glow::POINTS), field_zero).into()]);
        program.set(gl, "u_seed", &[Vec4::splat(job.seed as f32)]);
        let mut unit = 0;
        for &(name, input) in inputs {
            let role = match input {
                Input::Vector(vector) => {
                    program.set(gl, name, &[vector]);
                    continue;
                }
                Input::Picture(slot) => Role::Picture(slot),
                Input::Table => Role::Table(pass.layer),
                Input::Scratch(scratch) => Role::Scratch(scratch.slot),
            };
            program.set_sampler(gl, name, unit);
            self.textures.bind_to_unit(gl, job.owner, role, unit);
            unit += 1;
        }
        unsafe {
            let kept = match pass.blend {
                Blend::Replace => glow::ZERO,
                Blend::Over => glow::ONE_MINUS_SRC_ALPHA,
                Blend::Add | Blend::Max => glow::ONE,
                Blend::Screen => glow::ONE_MINUS_SRC_COLOR,
            };
            if pass.blend == Blend::Replace {
                gl.disable(glow::BLEND)
            } else {
                gl.enable(glow::BLEND)
            }
            if cfg!(feature = "import") {
                gl.blend_equation(if pass.blend == Blend::Max { glow::MAX } else { glow::FUNC_ADD });
            }
            gl.blend_func(glow::ONE, kept);
            gl.draw_arrays(mode, 0, vertices as i32);
            if let Some(Scratch { format: Format::Light, slot, .. }) = pass.target {
                self.textures.bind_to_unit(gl, job.owner, Role::Scratch(slot), 0);
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
        }
    }

    /// Points drawing at `target`, or at the canvas, and returns its size.
    fn aim(&mut self, job: &Job, target: Option<Scratch>) -> UVec2 {
        let size_px = target.map_or(job.size_px, |scratch| scratch.size_px);
        let framebuffer = target.and_then(|scratch| self.textures.framebuffer(&self.gl, job.owner, scratch));
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            self.gl.viewport(0, 0, size_px.x as i32, size_px.y as i32);
            self.gl.scissor(0, 0, size_px.x as i32, size_px.y as i32);
        }
        size_px
    }

    fn clear(&self, color: Vec4) {
        unsafe {
            self.gl.clear_color(color.x, color.y, color.z, color.w);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    fn upload_table(&mut self, job: &Job, layer: u8) {
        let table = (job.layer)(layer)[1];
        let rows = (table.len() / TABLE_WIDTH) as u32;
        if rows == 0 {
            return;
        }
        // Powers of two, so that a growing crowd seldom needs a new texture.
        let size_px = UVec2::new(TABLE_WIDTH as u32, rows.next_power_of_two());
        self.textures.bind_sized(&self.gl, job.owner, Role::Table(layer), size_px, glow::RGBA32F, false);
        // The view is used at once, with no allocation in between that could move wasm memory.
        let view = unsafe { js_sys::Float32Array::view(floats(table)) };
        let _ = self.raw.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
            glow::TEXTURE_2D,
            0,
            0,
            0,
            TABLE_WIDTH as i32,
            rows as i32,
            glow::RGBA,
            glow::FLOAT,
            Some(&view),
        );
    }
}

fn floats(vectors: &[Vec4]) -> &[f32] {
    // A `Vec4` is four `f32` with no padding.
    unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * 4) }
}
