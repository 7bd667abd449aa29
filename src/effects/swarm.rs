//! A picture, some words or a model, held as a living cloud of particles. With no source it is a form of its own.
//!
//! A particle is on a damped spring from its home, which is linear, so its answer to the pointer is a sum over the
//! pointer's recent trail. That is taken in a small field, and no particle has any state.

use super::{EffectLogic, EffectTraits, Frame, InputImage, Needs, Run, homes};
use crate::{
    animation::clock::{MAX_CLOCKS, shuttle},
    input::cloud::Cloud,
    passes::{Blend, Filter, Format, Geometry, Passes, Sampling, Slot, Texture, program::Program},
};
use glam::{UVec2, Vec4};

choice!(Form { Sphere = "sphere", Ring = "ring", Wave = "wave", Galaxy = "galaxy", Field = "field" });

params! {
    /// How far the cloud has dispersed or, with `to`, has become that.
    progress: f32 = number(0, 0, 1).driven(),
    /// What the particles make when there is no source.
    form: Form = any("sphere"),
    /// The number of particles.
    count: u32 = number(24_000, 100, 1_000_000).logarithmic(),
    /// A particle's size, where 1 is its share of the source.
    size: f32 = number(1.15, 0.2, 3.0),
    /// How thick the cloud is.
    depth: f32 = number(0.4, 0.0, 1.0),
    /// How far near and far particles go out of focus.
    softness: f32 = number(0.5, 0.0, 1.0),
    /// How far particles stray from their places.
    looseness: f32 = number(0.4, 0.0, 1.0),
    /// How far a picture's particles line up in rows, as the dots of a print do.
    order: f32 = number(0, 0, 1),
    /// How much a photo stays sharp and stands out in depth. At 0 it is flat dots, as a logo is.
    relief: f32 = number(1, 0, 1),
    /// How much they brighten and dim.
    twinkle: f32 = number(0.3, 0.0, 1.0).group(Group::Motion),
    /// How fast they wander and the cloud turns. At 0 it is still, and costs nothing.
    drift: f32 = number(0.4, 0.0, 2.0).group(Group::Motion),
    /// How much they overshoot as they spring back.
    spring: f32 = number(0.6, 0.0, 1.0).group(Group::Motion),
    /// How much a source takes on the three colours. In `relief`, only what floats off a photo does.
    tint: f32 = number(0, 0, 1).group(Group::Colour),
    /// The first colour.
    color1: Vec4 = color("#22b8ff"),
    /// The second colour.
    color2: Vec4 = color("#8257ff"),
    /// The third colour.
    color3: Vec4 = color("#ff4f9a"),
    /// The colour behind the particles.
    background: Vec4 = color("#00000000"),
    /// How far particles may leave the tag's box, in short sides. It needs no background and no other layer.
    bleed: f32 = number(0.3, 0.0, 4.0).group(Group::Place),
    /// How far from the pointer particles scatter, where 1 is the side of a square as large as the widget.
    radius: f32 = number(0.16, 0.02, 0.6).group(Group::Playback),
    /// How hard the pointer scatters them.
    pointer: f32 = number(1, 0, 2).group(Group::Playback),
    /// Seconds that a run or a morph takes.
    duration: f32 = number(1.8, 0.3, 30.0).logarithmic().group(Group::Playback),
    /// Whether a trigger disperses the cloud or assembles it.
    run: Run = any("out").group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. At 0 it never does.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    crisp { count: 11_000, size: 0.8, depth: 0, looseness: 0.01, order: 1, twinkle: 0.3 }
    beads { count: 3000, size: 0.78, depth: 0, looseness: 0.01, order: 1, relief: 0, twinkle: 0.6 }
    nebula { count: 60_000, size: 0.8, depth: 0.9, softness: 0.6, looseness: 0.7, twinkle: 0.4, tint: 1 }
    ring {
        form: "ring", count: 60_000, size: 0.9, looseness: 0.25, relief: 0, color1: "#ffb02e", color2: "#ff5a36",
        color3: "#e0248f",
    }
    wave {
        form: "wave", count: 9000, looseness: 0, relief: 0, bleed: 0, color1: "#14d6b5", color2: "#1f8fff",
        color3: "#7a4dff",
    }
    galaxy {
        form: "galaxy", count: 64_000, relief: 0, twinkle: 0.5, color1: "#ffe0b0", color2: "#c05cff", color3: "#3d7bff",
        background: "#05040f",
    }
    shimmer {
        form: "field", count: 900, size: 0.5, depth: 0, softness: 0, looseness: 1, relief: 0, twinkle: 1, drift: 1.6,
        bleed: 0, color1: "#7c8496", color2: "#8b93a7", color3: "#a0a7b8",
    }
}

static FIELD: Program = program!("swarm/field.fs");
static PARTICLES: Program = program!("swarm/particle.vs", "swarm/particle.fs");
static RELIEF: Program = program!("swarm/relief.vs", "swarm/relief.fs");

/// The shaders have the same two numbers.
const TRAIL: usize = 40;
const TRAIL_PER_S: f64 = 30.0;

#[derive(Clone)]
pub struct Swarm {
    /// The pointer now, and then at each of the latest ticks.
    trail: [Vec4; TRAIL],
    tick: f64,
}

impl Default for Swarm {
    fn default() -> Self {
        Self { trail: [Vec4::ZERO; TRAIL], tick: 0.0 }
    }
}

impl EffectLogic for Swarm {
    fn traits(&self) -> EffectTraits {
        EffectTraits {
            takes_model: true,
            morphs_models: true,
            progress: Some(ParamIndex::progress as usize),
            bleed: Some(ParamIndex::bleed as usize),
            ..EffectTraits::default()
        }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&homes::WEIGHTS, &homes::HOMES, &FIELD, &PARTICLES, &RELIEF]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        passes.start_from(params.background().with_w(1.0) * params.background().w);
        let clock = frame.flow(0, self.rates(frame)[0], params.period()).into();
        let field = passes.transient(UVec2::splat(192), Format::Field);
        let age = (frame.time_s * TRAIL_PER_S - self.tick) as f32;
        let oldest = self.trail.iter().rposition(|touch| touch.z > 0.0).unwrap_or(0);
        passes
            .draw_onto(field, &FIELD, Geometry::Fill, Blend::Replace)
            .set_array("u_trail", &self.trail)
            .set("u_age", [age, oldest as f32, 0.0, 0.0])
            .set("u_clock", clock)
            .set("u_box", frame.box_px.upwards(frame.size_px));

        let from = homes(frame, passes, 0, frame.picture, frame.cloud);
        let to = homes(frame, passes, 2, frame.to, frame.to_cloud);
        let count = (params.count() as f32 * frame.detail).max(params.count().min(30_000) as f32);
        // The shader holds a point to four times this, which every GPU allows.
        let pitch_px = (frame.box_px.size.element_product() / count).sqrt();
        // Only the shader can tell a photo from a logo.
        let has_picture = from.1 == 0.0 || to.1 == 0.0;
        let program = if has_picture && params.relief() > 0.0 { &RELIEF } else { &PARTICLES };
        let picture = frame.picture.map_or(Texture::Source(Slot::Source), |picture| picture.texture);
        passes
            .draw(program, Geometry::sprites(count as u32, pitch_px * params.size()), Blend::Over)
            .plain_if(from.1 == 0.0 && !frame.may_morph)
            .read("u_field", Texture::Buffer(field))
            .read("u_from", from.0)
            .read("u_to", to.0)
            .sample("u_sharp", picture, Some(Sampling { filter: Filter::Linear, repeats: false }))
            .set("u_ends", [from.1, to.1, self.progress(frame), count])
            .set("u_box", frame.box_px.upwards(frame.size_px))
            .set("u_clock", clock);
        frame.bind_picture(passes);
        frame.bind_second(passes, frame.to);
    }

    fn needs(&self, values: &[Vec4]) -> Needs {
        let params = Params::of(values);
        let bleed = if params.background().w > 0.0 { 0.0 } else { params.bleed() };
        Needs { run_s: Some(params.duration()), mipmaps: true, points: params.count(), bleed, ..Needs::default() }
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        [(Params::of(frame.values).drift() * 0.4).into(); MAX_CLOCKS]
    }

    /// There and back, with a rest at each end that is as long as a morph.
    fn runs_per_lap(&self, has_second: bool) -> f64 {
        if has_second { 4.0 } else { 0.0 }
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        let is_looping = frame.to.is_some() && frame.held.or(frame.drive).is_none();
        Params::of(frame.values).drift() == 0.0 && !is_looping && self.trail[0] == self.trail[TRAIL - 1]
    }

    fn progress(&self, frame: &Frame) -> f32 {
        let params = Params::of(frame.values);
        let own_lap_s = self.runs_per_lap(true) * f64::from(params.duration());
        let lap_s = if params.period() > 0.0 { params.period().into() } else { own_lap_s };
        let looped = if frame.to.is_some() { shuttle(2.0 * frame.time_s / lap_s) } else { 0.0 };
        frame.progress(params.run()).unwrap_or(looped)
    }

    fn advance(&mut self, frame: &Frame) -> f64 {
        let tick = (frame.time_s * TRAIL_PER_S).floor();
        self.trail[0] = frame.touch(1.0).into();
        for _ in 0..((tick - self.tick).abs() as usize).min(TRAIL) {
            self.trail.copy_within(..TRAIL - 1, 1);
        }
        self.tick = tick;
        frame.time_s
    }
}

/// Where one end's particles are, and what that is: a model's number of points, 0 for a picture, or -1 for nothing.
fn homes(
    frame: &Frame,
    passes: &mut Passes,
    key: u8,
    picture: Option<InputImage>,
    cloud: Option<(Cloud, Texture)>,
) -> (Texture, f32) {
    if let Some((cloud, points)) = cloud {
        return (points, cloud.points as f32);
    }
    let Some(picture) = picture else { return (Texture::Source(Slot::Source), -1.0) };
    (homes::find(frame, passes, key, picture, Params::of(frame.values).count()), 0.0)
}
