//! GPU work as data: an ordered list of passes, which `gpu` runs.

use glam::{UVec2, Vec4};

#[derive(Debug)]
pub struct Program {
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// Declares the constants `PLAIN` and `POINTS` for both.
    pub constants: &'static str,
}

impl Program {
    /// The same shaders without what `PLAIN` rules out. Some GPUs, and software, pay even for a branch not taken.
    pub const fn plain(&self) -> Self {
        Self { constants: "const bool PLAIN=true,POINTS=false;", ..*self }
    }

    /// As [`Self::plain`], for drawing only points.
    pub const fn plain_points(&self) -> Self {
        Self { constants: "const bool PLAIN=true,POINTS=true;", ..*self }
    }
}

/// A [`Program`] from two files under `shaders/`, or from a fragment shader that covers its target.
macro_rules! program {
    ($fragment:literal) => {
        program!("common/fill.vert", $fragment)
    };
    ($vertex:literal, $fragment:literal) => {
        $crate::model::pass::Program {
            vertex: include_str!(concat!(env!("OUT_DIR"), "/shaders/", $vertex)),
            fragment: include_str!(concat!(env!("OUT_DIR"), "/shaders/", $fragment)),
            constants: "const bool PLAIN=false,POINTS=false;",
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Eight bits a channel.
    Color,
    /// As many bits as the GPU can draw to and filter, up to 32.
    Float,
    /// Summed light: ten bits a channel, mipmapped, no alpha. See `shaders/lib/light.glsl`.
    Light,
    /// Three signed numbers: half floats where the GPU can draw to them, else ten bits. See `shaders/lib/field.glsl`.
    Field,
}

/// A texture that one pass draws and later passes of the same frame read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scratch {
    pub slot: u16,
    pub size_px: UVec2,
    pub format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Vector(Vec4),
    /// One of the scene's pictures.
    Picture(u8),
    /// The effect's simulation state, [`TABLE_WIDTH`] texels a row.
    Table,
    Scratch(Scratch),
}

/// With a million particles the table is still under the 2048 rows that every GPU allows.
pub const TABLE_WIDTH: usize = 1536;

/// All colours are premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blend {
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
    pub program: &'static Program,
    /// An effect's own program, which takes the place of `program`.
    pub own_program: Option<u32>,
    pub geometry: Geometry,
    pub blend: Blend,
    /// `None` is the frame itself.
    pub target: Option<Scratch>,
    /// What the target is filled with first.
    pub clear: Option<Vec4>,
    /// Whose parameters and table it reads.
    pub layer: u8,
    inputs_from: usize,
}

/// One frame's passes. Reused from frame to frame, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct Passes {
    passes: Vec<Pass>,
    inputs: Vec<(&'static str, Input)>,
    layer: u8,
    target: Option<Scratch>,
    /// What the layer's target holds before the first pass that draws to it.
    clear: Option<Vec4>,
}

impl Passes {
    pub fn reset(&mut self) {
        self.passes.clear();
        self.inputs.clear();
    }

    /// Starts a layer, whose passes draw to `target`, or to the frame.
    pub fn begin(&mut self, layer: u8, target: Option<Scratch>) {
        (self.layer, self.target, self.clear) = (layer, target, Some(Vec4::ZERO));
    }

    /// Sets the colour that the layer starts from.
    pub fn start_from(&mut self, color: Vec4) {
        self.clear = Some(color);
    }

    /// Starts a pass. The calls chained after it describe that pass.
    pub fn draw(&mut self, program: &'static Program, geometry: Geometry, blend: Blend) -> &mut Self {
        let clear = self.clear.take();
        self.push(program, geometry, blend, self.target, clear)
    }

    /// Starts a pass that draws a scratch texture afresh.
    pub fn draw_onto(
        &mut self,
        target: Scratch,
        program: &'static Program,
        geometry: Geometry,
        blend: Blend,
    ) -> &mut Self {
        self.push(program, geometry, blend, Some(target), Some(Vec4::ZERO))
    }

    fn push(
        &mut self,
        program: &'static Program,
        geometry: Geometry,
        blend: Blend,
        target: Option<Scratch>,
        clear: Option<Vec4>,
    ) -> &mut Self {
        let clear = clear.filter(|_| blend != Blend::Replace);
        self.passes.push(Pass {
            program,
            own_program: None,
            geometry,
            blend,
            target,
            clear,
            layer: self.layer,
            inputs_from: self.inputs.len(),
        });
        self
    }

    pub fn with_own_program(&mut self, id: u32) -> &mut Self {
        if let Some(pass) = self.passes.last_mut() {
            pass.own_program = Some(id);
        }
        self
    }

    pub fn read(&mut self, uniform: &'static str, input: Input) -> &mut Self {
        self.inputs.push((uniform, input));
        self
    }

    pub fn set(&mut self, uniform: &'static str, [x, y, z, w]: [f32; 4]) -> &mut Self {
        self.read(uniform, Input::Vector(Vec4::new(x, y, z, w)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Pass, &[(&'static str, Input)])> {
        self.passes.iter().enumerate().map(|(index, pass)| {
            let end = self.passes.get(index + 1).map_or(self.inputs.len(), |next| next.inputs_from);
            (pass, &self.inputs[pass.inputs_from..end])
        })
    }
}
