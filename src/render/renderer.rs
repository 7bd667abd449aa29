//! The renderer: a context, and a cache of what players have put on it.

use super::{
    context::{Context, context_lost},
    pool::Pool,
    programs::{Halt, Programs},
    samplers::Samplers,
};
use crate::{
    error::Result,
    passes::{
        Blend, Format, Geometry, LayerId, Passes, Table, Texture,
        crop::Part,
        program::{Program, Variant},
    },
};
use glam::UVec2;
use glow::HasContext;
use std::{
    fmt,
    rc::{Rc, Weak},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

static STRAIGHTEN: Program = program!(shared "common/straighten.fs");

/// Where a frame goes: the lower left of a framebuffer that the caller owns.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// `None` is the window or the canvas.
    pub framebuffer: Option<glow::Framebuffer>,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Target {
    /// The window or the canvas.
    pub fn screen(width: u32, height: u32) -> Self {
        Self { framebuffer: None, width, height }
    }
}

/// Whom textures are kept for. They are freed some time after it is dropped.
pub struct Owner(Rc<u32>);

impl Owner {
    pub fn id(&self) -> u32 {
        *self.0
    }
}

impl Default for Owner {
    fn default() -> Self {
        Self(Rc::new(new_id()))
    }
}

fn new_id() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

/// What one player's passes need besides themselves.
pub struct Job<'a> {
    pub owner: u32,
    pub framebuffer: Option<glow::Framebuffer>,
    pub size_px: UVec2,
    pub seed: u32,
    pub tables: &'a dyn Tables,
}

pub trait Tables {
    fn table(&self, layer: LayerId) -> Table<'_>;
}

/// Draws players on a context that the caller owns. Any number of them share one, and its programs and textures.
///
/// It holds only a cache. After a lost context, drop it and make another: players carry on where they were.
///
/// # GL state
///
/// The context must be current during every call that is given the renderer. A frame leaves blending, the scissor,
/// depth and stencil tests, culling, dithering, rasterizer discard and sRGB conversion off, the colour mask, pixel
/// packing and the active texture unit at their defaults, and no program, vertex array, pixel buffer or sampler bound.
/// It changes the framebuffer, the viewport, the scissor box, the blend function and equation and the textures of units
/// 0 to 15, and on desktop OpenGL it turns `PROGRAM_POINT_SIZE` on.
pub struct Renderer {
    pub(super) context: Context,
    pub(super) programs: Programs,
    pub(super) pool: Pool,
    pub(super) samplers: Samplers,
    /// It is empty, but desktop GL draws nothing without one.
    pub(super) vertex_array: glow::VertexArray,
    /// Where each buffer of the run under way is in the pool.
    pub(super) buffers: Vec<Option<usize>>,
    /// Counts uploads, to tell each from the last.
    pub(super) uploads: u32,
    owners: Vec<(u32, Weak<u32>)>,
    id: u32,
}

impl Renderer {
    /// Fails unless the context is WebGL2, OpenGL ES 3, or OpenGL 3.3 or later.
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let context = Context::new(gl)?;
        Ok(Self {
            vertex_array: unsafe { context.gl.create_vertex_array() }.map_err(|_| context_lost())?,
            context,
            programs: Programs::default(),
            pool: Pool::default(),
            samplers: Samplers::default(),
            buffers: Vec::new(),
            uploads: 0,
            owners: Vec::new(),
            id: new_id(),
        })
    }

    /// The context that it draws on.
    pub fn gl(&self) -> &Arc<glow::Context> {
        &self.context.gl
    }

    /// The longest side that a frame may have, in pixels.
    pub fn max_side(&self) -> u32 {
        self.context.max_side_px
    }

    /// Deletes all that it made. Dropping it does not, since its context may be gone by then.
    pub fn destroy(mut self) {
        let gl = &self.context.gl;
        self.pool.clear(gl);
        self.programs.clear(gl);
        self.samplers.clear(gl);
        unsafe { gl.delete_vertex_array(self.vertex_array) };
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Renderer").field("version", self.gl().version()).finish_non_exhaustive()
    }
}

#[doc(hidden)]
impl Renderer {
    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn is_lost(&self) -> bool {
        self.context.is_lost()
    }

    /// Call before anything is drawn for an owner. It also frees what was kept for those that are gone.
    pub fn admit(&mut self, owner: &Owner) {
        while let Some(&(gone, _)) = self.owners.iter().find(|(_, alive)| alive.strong_count() == 0) {
            self.release(gone);
        }
        if self.owners.iter().all(|&(id, _)| id != owner.id()) {
            self.owners.push((owner.id(), Rc::downgrade(&owner.0)));
        }
    }

    /// Call before the first upload for a frame.
    pub fn begin_frame(&mut self) {
        self.pool.begin_frame();
    }

    /// Compiles whichever of these are new. Unless it `waits`, they may be pending.
    pub fn prepare<'a>(
        &mut self,
        programs: impl Iterator<Item = (&'a Program, Variant)> + Clone,
        waits: bool,
    ) -> Result<(), Halt> {
        self.programs.trim(&self.context.gl, programs.clone());
        // All start before any is waited for, so that they compile side by side.
        for (program, variant) in programs.clone() {
            self.programs.start(&self.context, program, variant)?;
        }
        programs
            .into_iter()
            .try_for_each(|(program, variant)| self.programs.finish(&self.context, program, variant, waits))
    }

    /// Hands a program to the driver, for [`Self::link_spare`].
    pub fn queue(&mut self, program: &Program) {
        self.programs.compile(&self.context, program, Variant::Whole);
    }

    /// Starts linking one program that no frame has needed yet. False if there is none.
    pub fn link_spare(&mut self) -> bool {
        self.programs.link_spare(&self.context.gl)
    }

    pub fn draw(&mut self, job: &Job, passes: &Passes) {
        self.run(job, passes);
        self.end_frame(job, passes);
    }

    /// Draws one part of the frame, to the lower left of the framebuffer.
    pub fn draw_part(&mut self, job: &Job, passes: &mut Passes, part: Part) {
        let frame = passes.crop(job.size_px, part);
        self.run(job, passes);
        if let Some(index) = self.buffers[frame.0] {
            self.pool.entry(index).texture.copy_part(&self.context.gl, part, job.framebuffer);
        }
        self.end_frame(job, passes);
    }

    fn end_frame(&mut self, job: &Job, passes: &Passes) {
        self.pool.end_frame(&self.context.gl, job.owner);
        self.programs.claim(job.owner, passes.programs());
    }

    /// Runs the passes for what they leave in persistent buffers, and shows nothing.
    pub fn simulate(&mut self, job: &Job, passes: &mut Passes) {
        passes.divert(UVec2::ONE);
        self.run(job, passes);
    }

    /// Draws off screen, for [`Self::read_pixels`].
    pub fn draw_for_reading(&mut self, job: &Job, passes: &mut Passes) -> Result<(), Halt> {
        let frame = passes.divert(job.size_px);
        let straight = passes.transient(job.size_px, Format::Color);
        passes.draw_onto(straight, &STRAIGHTEN, Geometry::Fill, Blend::Replace).read("u_frame", Texture::Buffer(frame));
        self.prepare(passes.programs(), true)?;
        self.draw(job, passes);
        Ok(())
    }

    /// Straight-alpha RGBA, in rows from the top.
    pub fn read_pixels(&self, size_px: UVec2) -> Vec<u8> {
        let mut bytes = vec![0; size_px.x as usize * size_px.y as usize * 4];
        let pixels = glow::PixelPackData::Slice(Some(&mut bytes));
        unsafe {
            self.gl().read_pixels(0, 0, size_px.x as i32, size_px.y as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels)
        };
        bytes
    }

    pub fn has_persistent(&self, owner: u32) -> bool {
        self.pool.persistent_bytes(owner) > 0
    }

    pub fn copy_persistent(&mut self, owner: u32, heir: u32) {
        self.pool.copy_persistent(&self.context.gl, owner, heir);
    }

    /// Frees the textures of an owner that is out of sight, except its persistent buffers, within a bound.
    pub fn park(&mut self, owner: u32) {
        self.pool.park(&self.context.gl, owner);
    }

    pub fn release(&mut self, owner: u32) {
        self.pool.release(&self.context.gl, owner);
        self.programs.claim(owner, std::iter::empty());
        self.owners.retain(|&(id, _)| id != owner);
    }
}
