//! Runs a shader effect, ours or a user's, from its plan.
//!
//! Its pictures are first made what it expects: whole textures, with straight alpha and y up. A persistent image is
//! two buffers. A tick reads one and leaves the other, so the same tick can be drawn again and change nothing.

use super::{EffectLogic, EffectTraits, Frame, InputImage, Needs, RateOfChange, Run, Tick, backdrop};
use crate::{
    animation::{
        clock::{MAX_CLOCKS, looped_rate, shuttle, wrap},
        step_timing::TRANSITION_S,
    },
    input::viewport::whole_pixels,
    params::{EffectInfo, palette::Palette},
    passes::{
        Blend, Buffer, Format, Geometry, Passes, Texture,
        formula::{FRAME_VARIABLES, Formula},
        plan::{Image, MAX_IMAGES, Plan, PlannedPass},
        program::{Program, ShaderCode},
    },
};
use glam::{UVec2, Vec2, Vec4};
use std::rc::Rc;

static UNPACK: Program = program!(shared "common/unpack.fs");
static PRESENT: Program = program!(shared "common/present.fs");

macro_rules! samplers {
    ($($index:literal)+) => { [$(concat!("mfx_image", $index)),+] };
}

const SAMPLERS: [&str; MAX_IMAGES] = samplers!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
const MAX_SEEK_S: f64 = 120.0;
/// Each side of a buffer is held to this, or to the frame's own side if that is larger.
const MAX_BUFFER_SIDE: f32 = 4096.0;
const MAX_SPRITES: u32 = 2_000_000;
/// A float of 32 bits resolves half a millisecond up to here. It is 1130 turns, so most sines do not jump at the wrap.
const TIME_WRAP_S: f64 = 7100.0;
/// Past this it cannot count frames one by one.
const FRAME_WRAP: f64 = 16_777_216.0;
const DAY_S: f64 = 86_400.0;

#[derive(Clone)]
pub struct ShaderEffect {
    plan: Rc<Plan>,
    /// One for each pass, or one for all.
    programs: Rc<[Program]>,
    needs_picture: bool,
    palette_indices: Rc<[usize]>,
}

impl ShaderEffect {
    pub fn new(plan: Plan, code: ShaderCode, info: &EffectInfo) -> Self {
        let count = if plan.has_program_per_pass { plan.passes.len() as u8 } else { 1 };
        let programs = Program::imported(code, (0..count).map(|index| plan.has_program_per_pass.then_some(index)));
        Self {
            programs: programs.into(),
            plan: plan.into(),
            needs_picture: info.needs_picture,
            palette_indices: info.palette_indices().into(),
        }
    }

    fn evaluate(&self, formula: &Formula, frame: &Frame) -> f32 {
        formula.value(&|index| match index {
            0 => frame.size_px.x,
            1 => frame.size_px.y,
            2 => frame.picture.is_some().into(),
            3 => Palette::of(frame.values, &self.palette_indices).steepest_slope(),
            _ => frame.values.get(index - FRAME_VARIABLES.len()).map_or(0.0, |value| value.x),
        })
    }

    fn evaluate_given(&self, formula: &Option<Formula>, frame: &Frame) -> Option<f32> {
        formula.as_ref().map(|formula| self.evaluate(formula, frame))
    }

    fn period_s(&self, frame: &Frame) -> f32 {
        self.evaluate_given(&self.plan.period, frame).unwrap_or(0.0)
    }

    /// The size and format of what a pass draws.
    fn storage(&self, frame: &Frame, pass: &PlannedPass) -> (UVec2, Format) {
        let side = |formula: &Option<Formula>, own: f32| {
            formula.as_ref().map_or(own, |formula| self.evaluate(formula, frame).floor().min(own.max(MAX_BUFFER_SIDE)))
        };
        let size = Vec2::new(side(&pass.width, frame.size_px.x), side(&pass.height, frame.size_px.y));
        let format = match pass.target.map(|image| self.plan.images[usize::from(image)]) {
            // Phones cannot blend floats of 32 bits.
            Some(Image::Buffer { format: Format::Float, .. }) if pass.blend != Blend::Replace => Format::Half,
            Some(Image::Buffer { format, .. }) => format,
            _ => Format::Color,
        };
        (whole_pixels(size), format)
    }

    fn last_pass_onto(&self, image: u8) -> Option<usize> {
        self.plan.passes.iter().rposition(|pass| pass.target == Some(image))
    }

    /// What an image is before any pass has drawn to it, and where a persistent one is left for the next tick.
    fn prepare(&self, frame: &Frame, passes: &mut Passes, index: u8) -> (Buffer, Option<Buffer>) {
        let has_mipmaps = self.plan.is_mipmapped(index);
        let is_persistent = match self.plan.images[usize::from(index)] {
            image @ (Image::Picture(slot) | Image::Flipped(slot)) => {
                let is_flipped = matches!(image, Image::Flipped(_));
                return (unpack_picture(frame, passes, index * 2, slot, is_flipped, has_mipmaps), None);
            }
            Image::File(nth) => return (unpack_file(frame, passes, nth), None),
            Image::Buffer { is_persistent, .. } => is_persistent,
        };
        let last = self.last_pass_onto(index).map(|last| &self.plan.passes[last]);
        let (size_px, format) = last.map_or((UVec2::ONE, Format::Color), |pass| self.storage(frame, pass));
        if !is_persistent {
            return (passes.blank(size_px, format), None);
        }
        let Tick { index: tick, age, is_new } = frame.tick;
        let [after, before] = [0, 1].map(|back| {
            let buffer = passes.persistent(index * 2 + ((tick + back) % 2) as u8, size_px, format);
            passes.mipmap(buffer, has_mipmaps);
            buffer
        });
        (if age == 0 { passes.blank(size_px, format) } else { before }, is_new.then_some(after))
    }

    /// Gives the latest pass what the importer's wrapper declares.
    fn describe(&self, frame: &Frame, passes: &mut Passes, index: usize, size_px: Vec2, images: &[Buffer]) {
        let plan = &self.plan;
        let pass = &self.plan.passes[index];
        // Feedback sets itself up in frame 0, so that is whichever tick its buffers start from.
        let count = if plan.has_feedback() { frame.tick.age.into() } else { Tick::index_at(frame.time_s) };
        let time_s = frame.time_s;
        let delta_s = (count.min(1.0) / Tick::PER_S) as f32;
        let is_premultiplied = pass.target.is_none() || pass.blend != Blend::Replace;
        let period_s = self.period_s(frame);
        let looped = if period_s > 0.0 { wrap(time_s / f64::from(period_s), 1.0) } else { 0.0 };
        let mut clocks = [Vec4::ZERO; MAX_CLOCKS];
        for (index, rate) in self.rates(frame).into_iter().enumerate() {
            clocks[index] = frame.flow(index, rate, period_s);
        }
        passes
            .plain_if(
                plan.plain.as_ref().is_some_and(|plain| self.evaluate(plain, frame) + frame.pointer.presence == 0.0),
            )
            .set("mfx_time", [wrap(time_s, TIME_WRAP_S), delta_s, wrap(count, FRAME_WRAP), wrap(time_s, DAY_S)])
            .set("mfx_pass", [index as f32, self.progress(frame), is_premultiplied.into(), plan.is_opaque.into()])
            .set("mfx_size", [size_px.x, size_px.y, looped, 0.0])
            .set("mfx_touch", frame.touch(1.0))
            .set("mfx_mouse", frame.pointer.press.in_pixels(frame.size_px).into())
            .set_array("mfx_clocks", &clocks);
        for (&name, &(image, sampling)) in SAMPLERS.iter().zip(&pass.reads) {
            passes.near(self.reach(frame, image)).sample(name, Texture::Buffer(images[usize::from(image)]), sampling);
        }
    }

    fn reach(&self, frame: &Frame, image: u8) -> f32 {
        let claim = self.plan.claims.reaches.iter().find(|&&(claimed, _)| claimed == image);
        claim.map(|(_, formula)| self.evaluate(formula, frame)).filter(|&reach| reach >= 0.0).unwrap_or(f32::INFINITY)
    }

    /// A page spends most of its time at a transition's ends, where some formulas leave the picture bent or blurred.
    fn resting_image(&self, frame: &Frame) -> Option<u8> {
        let transition = self.plan.transition?;
        match self.progress(frame) {
            0.0 => Some(transition.start),
            1.0 => Some(transition.end),
            _ => None,
        }
    }
}

impl EffectLogic for ShaderEffect {
    fn traits(&self) -> EffectTraits {
        EffectTraits {
            needs_picture: self.needs_picture,
            reads_mask: self.plan.images.iter().any(|image| matches!(image, Image::Picture(2) | Image::Flipped(2))),
            progress: self.plan.transition.map(|transition| transition.progress.into()),
            has_feedback: self.plan.has_feedback(),
            ..EffectTraits::default()
        }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        self.programs.iter().chain([&UNPACK, &PRESENT, &backdrop::PICTURE]).collect()
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let plan = &self.plan;
        let mut images = [Buffer(0); MAX_IMAGES];
        let mut kept = [None; MAX_IMAGES];
        for index in 0..plan.images.len() {
            (images[index], kept[index]) = self.prepare(frame, passes, index as u8);
        }
        let is_over_picture = frame.picture.is_some() && !plan.images.contains(&Image::Picture(0));
        if is_over_picture {
            backdrop::draw_picture(frame, passes, Blend::Replace);
        }
        let first_blend = if is_over_picture { Blend::Over } else { Blend::Replace };

        // A buffer is shown, or else the passes with no target, from the last one that replaces those before it.
        let presented = self.resting_image(frame).or(plan.passes.last().and_then(|pass| pass.target));
        let first_shown = plan.passes.iter().rposition(|pass| pass.target.is_none() && pass.blend == Blend::Replace);
        for (index, pass) in plan.passes.iter().enumerate() {
            let program = &self.programs[index % self.programs.len()];
            let geometry = pass.sprites.as_ref().map_or(Geometry::Quads(1), |sprites| {
                let count = (self.evaluate(&sprites.count, frame) as u32).min(MAX_SPRITES);
                if sprites.are_points { Geometry::Points(count) } else { Geometry::Quads(count) }
            });
            if let Some(image) = pass.target {
                let (size_px, format) = self.storage(frame, pass);
                let after = kept[usize::from(image)].filter(|_| self.last_pass_onto(image) == Some(index));
                let target = after.unwrap_or_else(|| passes.transient(size_px, format));
                passes.mipmap(target, plan.is_mipmapped(image));
                passes.draw_onto(target, program, geometry, pass.blend);
                self.describe(frame, passes, index, size_px.as_vec2(), &images);
                images[usize::from(image)] = target;
            } else if presented.is_none() && Some(index) >= first_shown {
                passes.draw(program, geometry, if pass.blend == Blend::Replace { first_blend } else { pass.blend });
                self.describe(frame, passes, index, frame.size_px, &images);
            }
        }
        if let Some(image) = presented {
            passes
                .draw(&PRESENT, Geometry::Fill, first_blend)
                .near(0.0)
                .read("u_result", Texture::Buffer(images[usize::from(image)]))
                .set("u_leastAlpha", [plan.is_opaque.into(); 4]);
        }
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        let mut rates = [0.0; MAX_CLOCKS];
        rates
            .iter_mut()
            .zip(&self.plan.clocks)
            .for_each(|(rate, formula)| *rate = self.evaluate(formula, frame).into());
        rates
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        let plan = &self.plan;
        let is_looping = plan.transition.is_some() && frame.held.or(frame.drive).is_none();
        let has_running_clock = self.rates(frame) != [0.0; MAX_CLOCKS];
        !(plan.reads_time || plan.has_feedback() || is_looping || has_running_clock)
    }

    fn rate_of_change(&self, frame: &Frame) -> RateOfChange {
        let claims = &self.plan.claims;
        let moves = self.evaluate_given(&claims.moves, frame);
        let fades = self.evaluate_given(&claims.fades, frame);
        let gain = self.evaluate_given(&claims.gain, frame).filter(|&gain| gain >= 0.0).unwrap_or(f32::INFINITY);
        if moves.or(fades).is_none() {
            return RateOfChange { gain, ..RateOfChange::UNKNOWN };
        }
        let period_s = self.period_s(frame);
        let hurry = self.rates(frame).into_iter().map(|rate| loop_hurry(rate, period_s)).fold(1.0, f32::max);
        RateOfChange { moves: moves.unwrap_or(0.0) * hurry, fades: fades.unwrap_or(0.0) * hurry, gain }
    }

    fn useful_short_side_px(&self, frame: &Frame) -> f32 {
        let side_px = self.evaluate_given(&self.plan.claims.useful_side, frame);
        side_px.filter(|&side_px| side_px > 0.0).unwrap_or(f32::INFINITY)
    }

    fn progress(&self, frame: &Frame) -> f32 {
        frame.progress(Run::Out).unwrap_or(shuttle(frame.time_s / 3.0))
    }

    fn needs(&self, _values: &[Vec4]) -> Needs {
        Needs { run_s: Some(TRANSITION_S as f32), sharp_edges: !self.plan.spills, ..Needs::default() }
    }

    fn can_seek(&self, _values: &[Vec4], time_s: f64) -> bool {
        !self.plan.has_feedback() || time_s <= MAX_SEEK_S
    }
}

/// How many times as fast as its rate a clock may run in a loop, which holds a whole number of its turns and its lives.
fn loop_hurry(rate: f64, period_s: f32) -> f32 {
    /// A lap of one and a half lives is rounded to two.
    const MOST_ROUNDING: f64 = 4.0 / 3.0;
    if rate == 0.0 || period_s == 0.0 {
        return 1.0;
    }
    (looped_rate(rate.abs(), period_s) / rate.abs()).max(MOST_ROUNDING) as f32
}

fn unpack_picture(
    frame: &Frame,
    passes: &mut Passes,
    key: u8,
    slot: u8,
    is_flipped: bool,
    has_mipmaps: bool,
) -> Buffer {
    let second = match slot {
        0 => None,
        1 => frame.to,
        _ => frame.mask,
    };
    let Some(InputImage { texture: origin, .. }) = second.or(frame.picture) else {
        return passes.blank(UVec2::ONE, Format::Color);
    };
    // The layers beneath have not been dithered.
    let format = if matches!(origin, Texture::Buffer(_)) { Format::Half } else { Format::Color };
    // A still is unpacked only once.
    let whole = passes.derived(key, frame.size_px.as_uvec2(), format, origin);
    passes.mipmap(whole, has_mipmaps);
    passes.draw_onto(whole, &UNPACK, Geometry::Fill, Blend::Replace).set("u_flip", [is_flipped.into(); 4]);
    frame.bind_picture(if is_flipped { passes } else { passes.near(0.0) });
    frame.bind_second(passes, second);
    whole
}

fn unpack_file(frame: &Frame, passes: &mut Passes, nth: u8) -> Buffer {
    let (texture, size) = frame.imported(nth);
    let natural = passes.transient(whole_pixels(size), Format::Color);
    passes
        .draw_onto(natural, &UNPACK, Geometry::Fill, Blend::Replace)
        .read("u_picture", texture)
        .read("u_second", texture)
        .set("u_flip", [0.0; 4])
        .set("u_toSecond", [1.0, -1.0, 0.0, 1.0])
        .set("u_secondArea", [-1.0, -1.0, 1e5, 1e5]);
    natural
}
