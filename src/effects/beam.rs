//! Light that runs round an element. Its lengths are CSS pixels, so it is the same on a button as on a wide card.
//!
//! The core is a narrow ribbon along the outline. The glow is the sum of lamps along the same line, in a coarse buffer, and
//! only the tiles of the frame that it reaches are shaded.

use super::{EffectLogic, EffectTraits, Frame, Needs, backdrop, soft::SoftBuffer};
use crate::{
    animation::clock::{MAX_CLOCKS, looped_phase, looped_rate, split, travel, wrap_exactly},
    input::outline::RoundedRect,
    passes::{Blend, Geometry, Passes, TABLE_WIDTH, Table, Texture, program::Program},
    random::Random,
};
use glam::Vec4;
use std::f64::consts::TAU;

choice!(Pattern { Comet = "comet", Aura = "aura", Arc = "arc", Spot = "spot" });

const COMET: &[&str] = &["comet"];

params! {
    /// Comets that run round, an aura of colour all the way round, an electric arc, or a spot of light that leans to the pointer.
    pattern: Pattern = any("comet"),
    /// How many comets there are.
    count: u32 = number(1, 1, 12).only("pattern", COMET),
    /// The length of a tail, as a share of the way to the next comet.
    tail: f32 = number(0.4, 0.02, 1.0).only("pattern", COMET),
    /// The width of the core, in CSS pixels.
    thickness: f32 = number(2.0, 0.5, 12.0).logarithmic(),
    /// How bright the glow is.
    glow: f32 = number(1, 0, 3),
    /// How far the glow spills, in CSS pixels.
    reach: f32 = number(52, 8, 200).logarithmic(),
    /// How much of the glow falls on the element itself.
    inside: f32 = number(0.6, 0.0, 1.0),
    /// How much of the outline shows where it is not lit.
    track: f32 = number(0.12, 0.0, 1.0),
    /// How many sparks it sheds.
    sparks: f32 = number(0.4, 0.0, 1.0),
    /// How bright it is.
    brightness: f32 = number(1.0, 0.1, 3.0),
    /// Swells the light. Sound drives it.
    energy: f32 = number(0, 0, 1),
    /// Laps a second, clockwise, on an outline of 1000 CSS pixels. One that is four times as long takes twice the time.
    rate: f32 = number(0.25, -3.0, 3.0).group(Group::Motion),
    /// The first colour; in a comet, that of the head.
    color1: Vec4 = color("#ffa238"),
    /// The second colour.
    color2: Vec4 = color("#ff3d8b"),
    /// The third colour.
    color3: Vec4 = color("#7a4dff"),
    /// The colour behind the light. With one, the light lies behind the tag's content.
    background: Vec4 = color("#00000000"),
    /// How much the background covers a picture.
    dim: f32 = number(0, 0, 1).group(Group::Colour),
    /// How much the outline lights up near the pointer.
    pointer: f32 = number(1, 0, 2).group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. At 0 it never does.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    chase { count: 3, tail: 0.7, rate: 0.2, reach: 40, sparks: 0.2, color1: "#19d3ff", color2: "#8a5cff", color3: "#ff3d9a" }
    aura {
        pattern: "aura", thickness: 2.5, reach: 60, inside: 0.45, sparks: 0, rate: 0.12, color1: "#ff3d8b", color2: "#ff9a2e",
        color3: "#19c8ff", color4: "#8a4dff",
    }
    arc {
        pattern: "arc", thickness: 1.4, glow: 1.2, reach: 44, inside: 0.5, track: 0.35, sparks: 0.5, color1: "#3dc8ff", color2: "#3d7bff",
        color3: "#8a5cff",
    }
    spot { pattern: "spot", reach: 80, inside: 0.9, sparks: 0, rate: 0.12, color1: "#2be0c0", color2: "#2b8cff", color3: "#7a4dff" }
}

static LAMPS: Program = program!("beam/lamp.vs", "beam/lamp.fs").fixing_choices();
static GLOW: Program = program!("common/tile.vs", "beam/glow.fs");
static CORE: Program = program!("beam/core.vs", "beam/core.fs").fixing_choices();
static SPARKS: Program = program!("beam/spark.vs", "beam/spark.fs").fixing_choices();

/// `rate` is true of an outline of this many CSS pixels.
const NOMINAL_PERIMETER: f32 = 1000.0;
/// In each `reach`: the glow's texels, and the lamps. Finer ones look no different.
const TEXELS_PER_REACH: f32 = 12.0;
const LAMPS_PER_REACH: f32 = 6.0;
/// Sparks and an arc stray this many CSS pixels.
const STRAY_PX: f32 = 32.0;
/// An arc has this many strands; `shaders/beam/core.vs` draws each in turn.
const STRANDS: u32 = 3;
/// How fast an arc writhes, in units of noise a second.
const WRITHE: f64 = 1.6;
/// `shaders/beam/spark.vs` has the same number.
const SPARK_LIFE_S: f64 = 0.9;

#[derive(Clone, Default)]
pub struct Beam {
    texels: Vec<Vec4>,
    traced: RoundedRect,
    revision: u32,
}

impl EffectLogic for Beam {
    fn traits(&self) -> EffectTraits {
        EffectTraits { attaches: true, ..EffectTraits::default() }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&LAMPS, &GLOW, &CORE, &SPARKS, &backdrop::GRADIENT, &backdrop::PICTURE]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        backdrop::draw(frame, passes, params.background(), params.background(), params.dim());
        let perimeter = self.traced.perimeter();
        let light = Light::new(frame, perimeter, self.rates(frame)[0]);

        let lamps = (perimeter / params.reach() * LAMPS_PER_REACH).clamp(32.0, TABLE_WIDTH as f32) as u32;
        let glow = SoftBuffer::new(frame, passes, params.reach() * frame.css_px() / TEXELS_PER_REACH);
        light.bind(frame, passes.draw_onto(glow.buffer, &LAMPS, Geometry::Quads(lamps), Blend::Add), lamps);

        let RoundedRect { centre, half_size, radii, axis } = self.traced;
        glow.show(passes, &GLOW)
            .set("u_axis", Vec4::from((axis, axis)).into())
            .set("u_rect", Vec4::from((centre, half_size)).into())
            .set_array("u_radii", &[radii.map(|pair| pair.x).into(), radii.map(|pair| pair.y).into()]);
        light.bind(frame, passes, 0);

        let segments = (perimeter / 1.5).min(TABLE_WIDTH as f32) as u32;
        let strands = if params.pattern() == Pattern::Arc { STRANDS + 1 } else { 1 };
        light.bind(frame, passes.draw(&CORE, Geometry::Quads(segments * strands), Blend::Over), segments);

        let comets = if params.pattern() == Pattern::Comet { params.count() } else { 0 };
        let sparks = params.sparks() * 80.0 * (comets.max(1) as f32 * perimeter / NOMINAL_PERIMETER).sqrt();
        light.bind(frame, passes.draw(&SPARKS, Geometry::Quads(comets + sparks as u32), Blend::Over), comets);
    }

    fn needs(&self, values: &[Vec4]) -> Needs {
        let params = Params::of(values);
        let is_clear = params.background().w == 0.0;
        // In steps, so that a `reach` that glides seldom resizes the canvas.
        let bleed_px = (params.reach() / STRAY_PX).ceil() * STRAY_PX;
        Needs { bleed_px: if is_clear { bleed_px } else { 0.0 }, in_front: is_clear, outline: true, ..Needs::default() }
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        let pace = (NOMINAL_PERIMETER / frame.outline_rect().perimeter()).sqrt();
        [f64::from(Params::of(frame.values).rate() * pace) * TAU; MAX_CLOCKS]
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        let params = Params::of(frame.values);
        params.rate() == 0.0 && params.sparks() == 0.0 && params.pattern() != Pattern::Arc
    }

    fn fill_table(&mut self, frame: &Frame) {
        let rect = frame.outline_rect();
        if std::mem::replace(&mut self.traced, rect) != rect {
            self.texels.resize(TABLE_WIDTH, Vec4::ZERO);
            rect.trace(&mut self.texels);
            self.revision = self.revision.wrapping_add(1);
        }
    }

    fn table(&self) -> Table<'_> {
        Table { texels: &self.texels, revision: self.revision }
    }
}

/// What every pass of a frame is given.
struct Light {
    perimeter: f32,
    /// The share of a lap that it starts at.
    start: f32,
    clock: [f32; 4],
    life: [f32; 4],
}

impl Light {
    /// `own_rate` is in radians a second.
    fn new(frame: &Frame, perimeter: f32, own_rate: f64) -> Self {
        let period_s = Params::of(frame.values).period();
        let (rate, time_s) = frame.clock(0, own_rate, period_s);
        let turned = looped_phase(rate.abs(), time_s * rate.signum(), period_s);
        let laps_per_s = looped_rate(own_rate.abs(), period_s).copysign(own_rate) / TAU;
        let writhed = travel(WRITHE, frame.time_s, period_s);
        let life_rate = looped_rate(TAU / SPARK_LIFE_S, period_s) / TAU;
        let cycle = if period_s > 0.0 { (life_rate * f64::from(period_s) + 0.5).floor() } else { 65536.0 };
        let [lives, age] = split(wrap_exactly(frame.time_s * life_rate, cycle));
        Self {
            perimeter: perimeter.round(),
            start: Random::new(frame.seed, 0).unit(),
            clock: [turned, laps_per_s as f32, writhed.x, writhed.y],
            life: [lives, age, cycle as f32, 0.0],
        }
    }

    /// Gives the latest pass what `shaders/beam/light.glsl` needs, and the number of the parts that it draws.
    fn bind(&self, frame: &Frame, passes: &mut Passes, parts: u32) {
        passes
            .plain_if(true)
            .read("u_table", Texture::Table)
            .set("u_box", frame.box_px.upwards(frame.size_px))
            .set("u_beam", [frame.css_px(), self.perimeter, parts as f32, self.start])
            .set("u_clock", self.clock)
            .set("u_life", self.life);
        frame.bind_pointer(passes, Params::of(frame.values).pointer());
    }
}
