//! Runs a user's shader as an effect. Its pictures are first made what it expects: whole textures, with straight
//! alpha and y up. A shader with persistent buffers takes 60 steps a second, and seeks by replay.

use super::shader::{MAX_IMAGES, Origin, Shader};
use crate::{
    effects::{Definition, Effect, Frame, OwnProgram, backdrop},
    model::{
        clock::wrap,
        pass::{Blend, Format, Geometry, Input, Passes, Program, Scratch},
        viewport::whole_pixels,
    },
};
use glam::{Vec2, Vec4};
use std::{ops::Range, rc::Rc};

static UNPACK: Program = program!("import/unpack.frag");
static PRESENT: Program = program!("import/present.frag");

static PROGRAMS: &[&Program] = &[&UNPACK, &PRESENT, &backdrop::PICTURE];

const fn definition(needs_picture: bool, has_progress: bool) -> Definition {
    Definition {
        programs: PROGRAMS,
        needs_picture,
        has_progress,
        poster_s: 0.0,
        create: || unreachable!("made from a shader"),
    }
}

static GENERATOR: Definition = definition(false, false);
static FILTER: Definition = definition(true, false);
static TRANSITION: Definition = definition(true, true);

const SAMPLERS: [&str; MAX_IMAGES] = [
    "u_image0",
    "u_image1",
    "u_image2",
    "u_image3",
    "u_image4",
    "u_image5",
    "u_image6",
    "u_image7",
    "u_image8",
    "u_image9",
    "u_image10",
    "u_image11",
    "u_image12",
    "u_image13",
    "u_image14",
    "u_image15",
];
const STEPS_PER_S: f64 = 60.0;
const STEPS_PER_SLICE: u32 = 8;
const MAX_SEEK_S: f64 = 120.0;
/// Buffers that were lost are rebuilt from at most this many steps.
const RECOVERY_STEPS: u32 = 600;
/// Each side of a buffer is held to this, or to the frame's own side if that is larger.
const MAX_BUFFER_SIDE: f32 = 4096.0;
const TRANSITION_S: f32 = 1.5;

pub struct ShaderEffect {
    id: u32,
    shader: Rc<Shader>,
    /// The first step that the buffers remember, and the steps that this frame runs.
    first: u32,
    steps: Range<u32>,
    /// The layer, size and values of the steps so far. `None` when the buffers hold nothing.
    held: Option<(u8, Vec2, Vec<Vec4>)>,
    is_pure: bool,
    is_seeking: bool,
}

impl ShaderEffect {
    pub fn new(id: u32, shader: Rc<Shader>) -> (&'static Definition, Self) {
        let definition = if shader.transition.is_some() {
            &TRANSITION
        } else if shader.needs_picture {
            &FILTER
        } else {
            &GENERATOR
        };
        (definition, Self { id, shader, first: 0, steps: 0..0, held: None, is_pure: false, is_seeking: false })
    }

    /// Each image has two, since a pass cannot read what it draws. The last two are the result and a spare.
    fn scratch(&self, frame: &Frame, image: usize, side: u32, size_px: Vec2) -> Scratch {
        let is_float = matches!(self.shader.images.get(image), Some(image) if matches!(image.origin, Origin::Buffer { is_float: true, .. }));
        let slot = 256 + u16::from(frame.layer) * 64 + image as u16 * 2 + (side % 2) as u16;
        Scratch { slot, size_px: whole_pixels(size_px), format: if is_float { Format::Float } else { Format::Color } }
    }

    /// The buffer that the pass at `index` draws to in `step`.
    fn target(&self, frame: &Frame, index: usize, step: u32) -> Scratch {
        let steps = &self.shader.steps;
        let Some(image) = steps[index].target else { return self.scratch(frame, MAX_IMAGES, 0, frame.size_px) };
        let writes =
            |passes: Range<usize>| steps[passes].iter().filter(|pass| pass.target == Some(image)).count() as u32;
        let variable = |at: usize| if at < 2 { frame.size_px[at] } else { frame.values[at - 2].x };
        let side = |axis: usize| {
            let asked =
                steps[index].size[axis].as_ref().map_or(frame.size_px[axis], |formula| formula.value(&variable));
            asked.floor().min(frame.size_px[axis].max(MAX_BUFFER_SIDE))
        };
        self.scratch(frame, image, step % 2 * writes(0..steps.len()) + writes(0..index), Vec2::new(side(0), side(1)))
    }

    /// Makes the pictures ready, and returns what each image is before any pass has drawn to it.
    fn unpack(&self, frame: &Frame, passes: &mut Passes, is_fresh: bool) -> [Scratch; MAX_IMAGES] {
        let mut images = [self.scratch(frame, MAX_IMAGES, 1, Vec2::ONE); MAX_IMAGES];
        // After the inputs, the script sends each imported picture's size and slot.
        let extras = frame.values.get(self.shader.inputs.len()..).unwrap_or(&[]);
        let mut files = extras.iter().map(|file| (file.z as u8, Vec2::new(file.x, file.y)));
        for (at, image) in self.shader.images.iter().enumerate() {
            let whole = self.scratch(frame, at, 0, frame.size_px);
            images[at] = match image.origin {
                Origin::Picture(slot) => {
                    let placement = [None, frame.to, frame.mask][usize::from(slot)];
                    frame.bind_picture(passes.draw_onto(whole, &UNPACK, Geometry::Fill, Blend::Replace));
                    frame.bind_second(passes, slot, placement);
                    whole
                }
                Origin::File(_) => {
                    let (slot, size_px) = files.next().unwrap_or((0, Vec2::ONE));
                    let natural = self.scratch(frame, at, 0, size_px);
                    passes
                        .draw_onto(natural, &UNPACK, Geometry::Fill, Blend::Replace)
                        .read("u_picture", Input::Picture(slot))
                        .read("u_second", Input::Picture(slot))
                        .set("u_toSecond", [1.0, -1.0, 0.0, 1.0])
                        .set("u_secondArea", [-1.0, -1.0, 1e5, 1e5]);
                    natural
                }
                Origin::Buffer { is_persistent, .. } => {
                    let last = self.shader.steps.iter().rposition(|pass| pass.target == Some(at)).unwrap_or(0);
                    let before = self.target(frame, last, self.steps.start + 1);
                    if is_fresh || !is_persistent {
                        // A pass that draws nothing still clears. It must be given something other than its target to read.
                        passes
                            .draw_onto(before, &PRESENT, Geometry::Points(0), Blend::Over)
                            .read("u_result", Input::Picture(0));
                    }
                    before
                }
            };
        }
        images
    }

    /// A page spends most of its time at a transition's ends, where some formulas leave the picture bent or blurred.
    fn resting_image(&self, frame: &Frame) -> Option<usize> {
        let [start, end] = self.shader.transition?.ends;
        match self.progress(frame) {
            0.0 => Some(start),
            1.0 => Some(end),
            _ => None,
        }
    }

    /// NaN unless the user has set it.
    fn explicit_progress(&self, frame: &Frame) -> f32 {
        self.shader.transition.map_or(0.0, |transition| frame.values[transition.progress].x)
    }

    fn run(&self, frame: &Frame, passes: &mut Passes) {
        let has_feedback = self.shader.has_feedback();
        let mut images = self.unpack(frame, passes, self.steps.start == self.first);
        for step in self.steps.clone() {
            let time_s = if has_feedback { f64::from(step) / STEPS_PER_S } else { frame.time_s };
            let count = (time_s * STEPS_PER_S + 1e-6).floor() as f32;
            for (index, pass) in self.shader.steps.iter().enumerate() {
                let target = self.target(frame, index, step);
                passes
                    .draw_onto(target, &UNPACK, Geometry::Quads(1), Blend::Replace)
                    .with_own_program(self.id)
                    .set("u_clock", [time_s as f32, count.min(1.0) / STEPS_PER_S as f32, count, 0.0])
                    .set("u_pass", [index as f32, self.progress(frame), 0.0, 0.0]);
                frame.bind_pointer(passes, 1.0);
                for (&name, &image) in SAMPLERS.iter().zip(&images).take(self.shader.images.len()) {
                    passes.read(name, Input::Scratch(image));
                }
                if let Some(image) = pass.target {
                    images[image] = target;
                }
            }
        }
    }
}

impl Effect for ShaderEffect {
    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        if !self.steps.is_empty() {
            self.run(frame, passes);
        }
        let is_over_picture = !self.shader.needs_picture && frame.picture.is_some();
        if is_over_picture {
            frame.bind_picture(passes.draw(&backdrop::PICTURE, Geometry::Fill, Blend::Replace));
        }
        let result = match self.resting_image(frame) {
            Some(image) => self.scratch(frame, image, 0, frame.size_px),
            None => self.target(frame, self.shader.steps.len() - 1, self.steps.end + 1),
        };
        passes
            .draw(&PRESENT, Geometry::Fill, if is_over_picture { Blend::Over } else { Blend::Replace })
            .read("u_result", Input::Scratch(result))
            .set("u_leastAlpha", [self.shader.is_opaque.into(); 4]);
    }

    fn advance(&mut self, frame: &Frame) -> f64 {
        if !self.shader.has_feedback() {
            self.steps = 0..1;
            return frame.time_s;
        }
        let (done, end) = (self.steps.end, (frame.time_s * STEPS_PER_S + 1e-6) as u32 + 1);
        // The bits are compared, since an animated input is NaN.
        let is_same = |values: &[Vec4]| {
            values
                .iter()
                .zip(frame.values)
                .all(|(a, b)| a.to_array().map(f32::to_bits) == b.to_array().map(f32::to_bits))
        };
        let held = self.held.as_ref().filter(|(layer, size_px, _)| (*layer, *size_px) == (frame.layer, frame.size_px));
        let is_changed = held.is_none_or(|(_, _, values)| !is_same(values));
        self.is_pure &= !is_changed && frame.pointer.stir == 0.0;
        // A change while paused has no next step to show in.
        let restarts = held.is_none() || end < done || self.is_seeking && !self.is_pure || is_changed && end == done;
        if restarts {
            self.first =
                if self.is_seeking && frame.time_s <= MAX_SEEK_S { 0 } else { end.saturating_sub(RECOVERY_STEPS) };
            (self.is_pure, self.is_seeking) = (true, true);
        }
        if is_changed {
            self.held = Some((frame.layer, frame.size_px, frame.values.to_vec()));
        }
        let start = if restarts { self.first } else { done };
        self.steps = start..end.min(start + STEPS_PER_SLICE);
        if self.steps.end == end {
            self.is_seeking = false;
            return frame.time_s;
        }
        f64::from(self.steps.end - 1) / STEPS_PER_S
    }

    fn is_catching_up(&self) -> bool {
        self.is_seeking && self.shader.has_feedback()
    }

    fn rewind(&mut self) {
        self.is_seeking = true;
        self.is_pure &= self.first == 0;
    }

    fn forget_textures(&mut self) {
        self.held = None;
    }

    fn can_seek(&self, _values: &[Vec4], time_s: f64) -> bool {
        !self.shader.has_feedback() || time_s <= MAX_SEEK_S
    }

    fn progress(&self, frame: &Frame) -> f32 {
        let explicit = self.explicit_progress(frame);
        // There and back, resting on each picture.
        let looped = ((1.0 - (wrap(frame.time_s / 3.0, 2.0) - 1.0).abs()) * 2.0 - 0.5).clamp(0.0, 1.0);
        if explicit.is_nan() { frame.drive.unwrap_or(looped) } else { explicit }
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        let is_looping = self.explicit_progress(frame).is_nan() && frame.drive.is_none();
        !(self.shader.reads_time || self.shader.has_feedback() || is_looping)
    }

    fn run_s(&self, _values: &[Vec4]) -> f32 {
        TRANSITION_S
    }

    fn own_program(&self) -> Option<OwnProgram<'_>> {
        let Shader { vertex, fragment, .. } = &*self.shader;
        Some(OwnProgram { id: self.id, vertex, fragment, has_feedback: self.shader.has_feedback() })
    }
}
