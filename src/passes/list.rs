//! GPU work as data: an ordered list of passes over declared buffers, which the renderer runs.

use super::{
    crop::Bounds,
    program::{Program, Variant},
};
use crate::params::palette::Palette;
use glam::{UVec2, Vec2, Vec4};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    /// Eight bits a channel.
    Color,
    /// Half floats where the GPU can draw to them, else eight bits. It can always be filtered and blended.
    Half,
    /// As many bits as the GPU can draw to, up to 32. If it cannot filter those, the shader must.
    Float,
    /// Summed light: ten bits a channel, mipmapped, no alpha. See `shaders/lib/light.glsl`.
    Light,
    /// Three signed numbers: half floats where the GPU can draw to them, else ten bits. See `shaders/lib/field.glsl`.
    Field,
}

/// Stays with a layer wherever it moves in its stack. A layer whose effect changes is a new one.
pub type LayerId = u32;

/// Where a player keeps a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Source,
    /// The picture to morph to.
    To,
    Mask,
    Step(usize),
    /// The nth picture that a layer imports.
    Import(LayerId, u8),
    /// The picture that a layer is clipped to.
    Clip(LayerId),
}

/// The index of the first [`Slot::Step`].
pub const FIRST_STEP_SLOT: usize = 3;

impl Slot {
    /// The source, the picture to morph to and the mask, and then the steps.
    pub fn from_index(index: usize) -> Self {
        let fitted: [Self; FIRST_STEP_SLOT] = [Self::Source, Self::To, Self::Mask];
        index.checked_sub(FIRST_STEP_SLOT).map_or_else(|| fitted[index], Self::Step)
    }

    /// The layer that it belongs to, unless all of them share it.
    pub fn layer(self) -> Option<LayerId> {
        if let Self::Import(layer, _) | Self::Clip(layer) = self { Some(layer) } else { None }
    }
}

/// The part of the frame that a layer is laid out for. It may reach past the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// Its lower left corner, with y up.
    pub origin_px: Vec2,
    pub size_px: UVec2,
    /// Its sides in short sides.
    pub shape: Vec2,
}

/// A texture that passes draw to and read. It means something only to the [`Passes`] that declared it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buffer(pub usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Life {
    /// Holds anything until it is drawn, and goes back to the pool after the last pass that names it.
    Transient,
    /// Starts transparent, and lasts while every frame declares it. Another size scales what it holds.
    Persistent { layer: LayerId, key: u8 },
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub size_px: UVec2,
    pub format: Format,
    pub life: Life,
    pub has_mipmaps: bool,
    /// The slot of the source that decides what it holds. Passes onto it are skipped until that or their region changes.
    pub origin: Option<Slot>,
    pub last_pass: usize,
    /// The farthest that any pass reads it from the pixel that it draws, in the frame's pixels. See [`Passes::near`].
    pub(super) reach_px: f32,
    /// What the passes of a [cropped](Passes::crop) frame read of it, in the same.
    pub(super) read_px: Option<Bounds>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A `vec4` or an array of them, by their place in [`Passes::vectors`].
    Vectors(Range<usize>),
    /// With no sampling it is clamped, and filtered as well as it can be.
    Texture(Texture, Option<Sampling>),
}

impl Input {
    pub(super) fn buffer(&self) -> Option<Buffer> {
        if let Self::Texture(Texture::Buffer(buffer), _) = *self { Some(buffer) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Filter {
    Nearest,
    Linear,
    Mipmap,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    pub filter: Filter,
    pub repeats: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Texture {
    /// The source in this slot: a picture, or a model's points in rows as a table is.
    Source(Slot),
    /// The layer's [`Table`].
    Table,
    Buffer(Buffer),
}

/// With a million particles a table is still under the 2048 rows that every GPU allows.
pub const TABLE_WIDTH: usize = 1536;

/// Numbers that an effect works out for its shaders, in whole rows of [`TABLE_WIDTH`].
#[derive(Clone, Copy, Default)]
pub struct Table<'a> {
    pub texels: &'a [Vec4],
    /// It is uploaded again only when this changes.
    pub revision: u32,
}

/// All colours are premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Blend {
    #[default]
    Replace,
    Over,
    Add,
    Screen,
    Max,
}

/// Vertices come from `gl_VertexID` alone: there are no buffers, and no instancing, which is slow in software.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    Fill,
    Points(u32),
    Quads(u32),
}

impl Geometry {
    /// Points are cheapest, but GPUs cap their size and may drop one as soon as its centre leaves the view.
    pub fn sprites(count: u32, largest_px: f32) -> Self {
        const MAX_POINT_PX: f32 = 16.0;
        if largest_px <= MAX_POINT_PX { Self::Points(count) } else { Self::Quads(count) }
    }
}

#[derive(Clone, Debug)]
pub struct Pass {
    /// `None` only clears.
    pub program: Option<Program>,
    pub variant: Variant,
    pub geometry: Geometry,
    pub blend: Blend,
    /// `None` is the frame itself.
    pub target: Option<Buffer>,
    /// What the target is filled with first.
    pub clear: Option<Vec4>,
    pub layer: LayerId,
    pub region: Region,
    /// Its target is as large as the frame, and it draws only to its region of that.
    pub is_inset: bool,
    /// What it draws of its target, in shares of that.
    pub scissor: Bounds,
    /// The layer's parameters, by their place in [`Passes::vectors`].
    pub values: Range<usize>,
    /// The same for the length of its palette, and then its stops.
    pub palette: Range<usize>,
    inputs_from: usize,
}

/// One frame's passes. Reused from frame to frame, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct Passes {
    pub buffers: Vec<Declaration>,
    pub vectors: Vec<Vec4>,
    pub(super) passes: Vec<Pass>,
    pub(super) inputs: Vec<(&'static str, Input)>,
    layer: LayerId,
    region: Region,
    values: Range<usize>,
    palette: Range<usize>,
    target: Option<Buffer>,
    /// What the layer's target holds before the first pass that draws to it.
    clear: Option<Vec4>,
    /// For the latest pass's next reads.
    reach_px: f32,
}

impl Passes {
    pub fn reset(&mut self) {
        self.buffers.clear();
        self.vectors.clear();
        self.passes.clear();
        self.inputs.clear();
        self.values = 0..0;
        self.palette = 0..0;
    }

    /// Starts a layer, whose passes draw to `target`, or to the frame.
    pub fn begin(&mut self, layer: LayerId, region: Region, target: Option<Buffer>) {
        self.values = 0..0;
        self.palette = 0..0;
        self.layer = layer;
        self.region = region;
        self.target = target;
        self.clear = Some(Vec4::ZERO);
    }

    /// Gives them to all of the layer's later passes.
    pub fn set_values(&mut self, values: &[Vec4], palette: &Palette) {
        self.values = self.store(values);
        let start = self.store(&[Vec4::splat(palette.length)]).start;
        self.palette = start..self.store(palette.stops()).end;
    }

    /// Sets the colour that the layer starts from.
    pub fn start_from(&mut self, color: Vec4) {
        self.clear = Some(color);
    }

    pub fn transient(&mut self, size_px: UVec2, format: Format) -> Buffer {
        self.declare(size_px, format, Life::Transient)
    }

    /// `key` tells it from the layer's others.
    pub fn persistent(&mut self, key: u8, size_px: UVec2, format: Format) -> Buffer {
        self.declare(size_px, format, Life::Persistent { layer: self.layer, key })
    }

    /// A buffer for what depends on nothing but `origin`. For a source's, `key` is as for a persistent one.
    pub fn derived(&mut self, key: u8, size_px: UVec2, format: Format, origin: Texture) -> Buffer {
        let Texture::Source(slot) = origin else { return self.transient(size_px, format) };
        let buffer = self.persistent(key, size_px, format);
        self.declaration(buffer).origin = Some(slot);
        buffer
    }

    /// Each pass onto the buffer then also makes its mipmaps, or does not.
    pub fn mipmap(&mut self, buffer: Buffer, has_mipmaps: bool) {
        self.declaration(buffer).has_mipmaps = has_mipmaps;
    }

    /// A transient buffer that is transparent.
    pub fn blank(&mut self, size_px: UVec2, format: Format) -> Buffer {
        let buffer = self.transient(size_px, format);
        self.push(None, Geometry::Fill, Blend::Over, Some(buffer), Some(Vec4::ZERO));
        buffer
    }

    /// For a layer that may draw nothing.
    pub fn clear_target(&mut self) {
        let clear = self.clear.take();
        self.push(None, Geometry::Fill, Blend::Over, self.target, clear);
    }

    /// Starts a pass. The calls chained after it describe that pass.
    pub fn draw(&mut self, program: &Program, geometry: Geometry, blend: Blend) -> &mut Self {
        let clear = self.clear.take();
        self.push(Some(program), geometry, blend, self.target, clear)
    }

    /// Starts a pass that draws a buffer afresh.
    pub fn draw_onto(&mut self, target: Buffer, program: &Program, geometry: Geometry, blend: Blend) -> &mut Self {
        self.push(Some(program), geometry, blend, Some(target), Some(Vec4::ZERO))
    }

    /// Draws the latest pass with its program's [plain variant](Variant::Plain), if it needs nothing behind `!PLAIN`.
    pub fn plain_if(&mut self, is_plain: bool) -> &mut Self {
        if let Some(Pass { program: Some(program), variant, geometry, values, .. }) = self.passes.last_mut()
            && is_plain
        {
            *variant = program.plain(&self.vectors[values.clone()], matches!(geometry, Geometry::Points(_)));
        }
        self
    }

    /// Has the latest pass draw only to its region, and leave the rest of its target as it is.
    pub fn inset(&mut self) {
        if let Some(pass) = self.passes.last_mut() {
            pass.is_inset = true;
        }
    }

    /// Promises that the buffers which the latest pass is given next lie over the frame, and that it reads them within so
    /// many short sides of the pixel that it draws. When only a part of the frame is drawn, less of them then is too.
    pub fn near(&mut self, short_sides: f32) -> &mut Self {
        self.reach_px = short_sides * self.region.size_px.min_element() as f32;
        self
    }

    pub fn read(&mut self, uniform: &'static str, texture: Texture) -> &mut Self {
        self.sample(uniform, texture, None)
    }

    pub fn sample(&mut self, uniform: &'static str, texture: Texture, sampling: Option<Sampling>) -> &mut Self {
        if let Texture::Buffer(buffer) = texture {
            let declaration = &mut self.buffers[buffer.0];
            declaration.last_pass = self.passes.len() - 1;
            declaration.reach_px = declaration.reach_px.max(self.reach_px);
        }
        self.inputs.push((uniform, Input::Texture(texture, sampling)));
        self
    }

    pub fn set(&mut self, uniform: &'static str, vector: [f32; 4]) -> &mut Self {
        self.set_array(uniform, &[vector.into()])
    }

    pub fn set_array(&mut self, uniform: &'static str, vectors: &[Vec4]) -> &mut Self {
        let place = self.store(vectors);
        self.inputs.push((uniform, Input::Vectors(place)));
        self
    }

    /// Sends all that was drawn to the frame to a new buffer instead.
    pub fn divert(&mut self, size_px: UVec2) -> Buffer {
        let buffer = self.transient(size_px, Format::Color);
        self.declaration(buffer).last_pass = self.passes.len();
        for pass in &mut self.passes {
            pass.target.get_or_insert(buffer);
        }
        buffer
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Pass, &[(&'static str, Input)])> {
        self.passes.iter().enumerate().map(|(index, pass)| (pass, &self.inputs[self.inputs_of(index)]))
    }

    pub fn programs(&self) -> impl Iterator<Item = (&Program, Variant)> + Clone {
        self.passes.iter().filter_map(|pass| Some((pass.program.as_ref()?, pass.variant)))
    }

    pub(super) fn inputs_of(&self, pass: usize) -> Range<usize> {
        self.passes[pass].inputs_from..self.passes.get(pass + 1).map_or(self.inputs.len(), |next| next.inputs_from)
    }

    fn declaration(&mut self, buffer: Buffer) -> &mut Declaration {
        &mut self.buffers[buffer.0]
    }

    fn declare(&mut self, size_px: UVec2, format: Format, life: Life) -> Buffer {
        self.buffers.push(Declaration {
            size_px,
            format,
            life,
            has_mipmaps: format == Format::Light,
            origin: None,
            last_pass: 0,
            reach_px: 0.0,
            read_px: None,
        });
        Buffer(self.buffers.len() - 1)
    }

    fn store(&mut self, vectors: &[Vec4]) -> Range<usize> {
        let start = self.vectors.len();
        self.vectors.extend_from_slice(vectors);
        start..self.vectors.len()
    }

    fn push(
        &mut self,
        program: Option<&Program>,
        geometry: Geometry,
        blend: Blend,
        target: Option<Buffer>,
        clear: Option<Vec4>,
    ) -> &mut Self {
        if let Some(buffer) = target {
            self.declaration(buffer).last_pass = self.passes.len();
        }
        self.reach_px = f32::INFINITY;
        let clear = clear.filter(|_| (geometry, blend) != (Geometry::Fill, Blend::Replace));
        self.passes.push(Pass {
            program: program.map(|program| program.with_stops(self.palette.len().saturating_sub(1))),
            variant: Variant::Whole,
            geometry,
            blend,
            target,
            clear,
            layer: self.layer,
            region: self.region,
            is_inset: false,
            scissor: Bounds::ALL,
            values: self.values.clone(),
            palette: self.palette.clone(),
            inputs_from: self.inputs.len(),
        });
        self
    }
}
