//! Hot air, waves and water: the picture seen through a surface that bends light.
//!
//! The surface's slope is drawn once a frame into a small field, so a pixel costs a few texture reads and no noise.

use super::{EffectLogic, EffectTraits, Frame, RateOfChange};
use crate::{
    animation::clock::{MAX_CLOCKS, NOISE_PERIOD, looped_phase, wrap},
    passes::{Blend, Geometry, Passes, Texture, program::Program},
};
use glam::Vec4;

choice!(Pattern { Heat = "heat", Water = "water", Pool = "pool", Cloth = "cloth", Sine = "sine" });
choice!(Region { All = "all", Band = "band", Ellipse = "ellipse" });

const NATURAL: &[&str] = &["heat", "water", "pool", "cloth"];
const PART: &[&str] = &["band", "ellipse"];

params! {
    /// What bends the light: rising air, a lake's surface, water seen from within, cloth in wind, or a plain wave.
    pattern: Pattern = any("heat"),
    /// How far the picture is displaced, as a share of its width. At 0 it is the source itself.
    amplitude: f32 = number(0.005, 0.0, 0.1).logarithmic(),
    /// How fine the ripples are, in radians over the picture's height.
    frequency: f32 = number(70, 1, 300).logarithmic(),
    /// How fast the ripples move, in radians a second.
    rate: f32 = number(5, 0, 30).group(Group::Motion),
    /// Softens the picture where it is bent most.
    blur: f32 = number(0.4, 0.0, 1.0).only("pattern", NATURAL),
    /// Splits colours apart, as a prism does.
    split: f32 = number(0.2, 0.0, 1.0).only("pattern", NATURAL),
    /// Light on the ripples: glints, caustics or folds.
    shine: f32 = number(0.2, 0.0, 1.0).only("pattern", NATURAL),
    /// A colour that the air or water adds, as strongly as its alpha.
    tint: Vec4 = color("#00000000").only("pattern", NATURAL),
    /// The part of the picture that ripples. A `mask` picture narrows it further.
    region: Region = any("all").group(Group::Place),
    /// The region's centre, from the left.
    x: f32 = number(0.5, 0.0, 1.0).only("region", &["ellipse"]).group(Group::Place),
    /// The region's centre, from the top.
    y: f32 = number(0.7, 0.0, 1.0).only("region", PART).group(Group::Place),
    /// The region's width, as a share of the widget's.
    breadth: f32 = number(0.5, 0.02, 2.0).only("region", &["ellipse"]).group(Group::Place),
    /// The region's height, as a share of the widget's.
    reach: f32 = number(0.6, 0.02, 2.0).only("region", PART).group(Group::Place),
    /// How gradually the region ends.
    softness: f32 = number(0.6, 0.01, 1.0).only("region", PART).group(Group::Place),
    /// How strongly the pointer makes ripples.
    pointer: f32 = number(1, 0, 2).only("pattern", NATURAL).group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. At 0 it never does.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    desert {
        amplitude: 0.007, frequency: 90, rate: 7, blur: 0.7, split: 0.1, tint: "#ffb35c26", region: "band", y: 0.58,
        reach: 0.6, softness: 0.9,
    }
    campfire {
        amplitude: 0.01, frequency: 42, rate: 7, blur: 0.7, shine: 0.4, tint: "#ff6a1426", region: "ellipse", y: 0.8,
        breadth: 0.6, reach: 1.5, softness: 0.9,
    }
    jet {
        amplitude: 0.01, frequency: 60, rate: 20, blur: 1, split: 0.35, shine: 0.3, region: "ellipse", y: 0.8, breadth: 0.7,
        reach: 0.9, softness: 1,
    }
    water {
        pattern: "water", amplitude: 0.014, frequency: 45, rate: 2.5, blur: 0.1, split: 0.1, shine: 0.35, region: "band", y: 1,
        reach: 0.8, softness: 0.5,
    }
    underwater {
        pattern: "pool", amplitude: 0.008, frequency: 20, rate: 2.2, blur: 0.2, split: 0.4, shine: 0.38, tint: "#00a6d926",
    }
    flag { pattern: "cloth", amplitude: 0.02, frequency: 14, rate: 3, blur: 0, split: 0, shine: 0.55 }
    classic {
        pattern: "sine", amplitude: 0.003, frequency: 100, rate: 3, blur: 0, split: 0, shine: 0, tint: "#00000000",
        region: "all", x: 0.5, y: 0.5, breadth: 1, reach: 1, softness: 0.5, pointer: 0, period: 0,
    }
}

static SINE: Program = program!("haze/sine.fs").fixing_choices();
static SURFACE: Program = program!("haze/surface.fs").fixing_choices();
static REFRACT: Program = program!("haze/refract.fs").fixing_choices();

/// Between texels a bend is off by its size times the square of its fineness. Water and caustics have finer detail than heat.
fn field_side(params: &Params) -> f32 {
    let is_gentle = params.pattern() == Pattern::Heat && params.amplitude() * params.frequency().powi(2) < 40.0;
    if is_gentle { 208.0 } else { 288.0 }
}

#[derive(Clone, Default)]
pub struct Haze;

impl EffectLogic for Haze {
    fn traits(&self) -> EffectTraits {
        EffectTraits { needs_picture: true, reads_mask: true, ..EffectTraits::default() }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&SINE, &SURFACE, &REFRACT]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        let (rate, time_s) = frame.clock(0, params.rate().into(), params.period());
        let period_s = f64::from(params.period());
        let wave = looped_phase(rate, time_s, params.period());
        // How far noise has travelled and how far it has changed, in its own cells.
        let flow = |time_s: f64, weight: f32| {
            [wave, wrap(rate * time_s * 0.3, NOISE_PERIOD), wrap(rate * time_s * 0.12, NOISE_PERIOD), weight]
        };
        if params.pattern() == Pattern::Sine || params.amplitude() == 0.0 {
            passes.draw(&SINE, Geometry::Fill, Blend::Replace).set("u_flow", flow(0.0, 0.0));
        } else {
            // Noise never repeats, so a loop fades from it to the same noise one period earlier.
            let turn = if period_s > 0.0 { f64::from(wrap(time_s / period_s, 1.0)) } else { 0.0 };
            let time_s = if period_s > 0.0 { turn * period_s } else { time_s };
            let surface = frame.field(passes, frame.size_px.min_element().min(field_side(&params)));
            passes
                .draw_onto(surface, &SURFACE, Geometry::Fill, Blend::Replace)
                .plain_if(period_s == 0.0 && frame.pointer.ripples[0].z == 0.0)
                .set("u_flow", flow(time_s, 0.0))
                .set("u_earlier", flow(time_s - period_s, turn as f32))
                .set_array("u_ripples", &frame.pointer.ripples.map(|ripple| ripple.extend(0.0)));
            passes.draw(&REFRACT, Geometry::Fill, Blend::Replace).read("u_field", Texture::Buffer(surface));
        }
        passes.plain_if(frame.mask.is_none());
        frame.bind_picture(passes);
        frame.bind_second(passes, frame.mask);
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        [Params::of(frame.values).rate().into(); MAX_CLOCKS]
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        Params::of(frame.values).amplitude() == 0.0 || Params::of(frame.values).rate() == 0.0
    }

    fn rate_of_change(&self, frame: &Frame) -> RateOfChange {
        let params = Params::of(frame.values);
        // A loop also fades from one noise to another.
        let Some(picture) = frame.picture.filter(|_| params.period() == 0.0) else { return RateOfChange::UNKNOWN };
        // For each radian: how many amplitudes the bend changes by, and how much of its shine the light does.
        let (bend, light) = match params.pattern() {
            Pattern::Sine => (1.0, 0.0),
            Pattern::Cloth => (3.0, 1.0),
            Pattern::Heat => (2.5, 0.3),
            Pattern::Pool => (2.0, 3.0),
            Pattern::Water => (4.0, 4.0),
        };
        // `shaders/haze/refract.fs` smears the picture along the bend.
        let farthest = params.amplitude() * (1.0 + 0.6 * params.blur() + 0.4 * params.split());
        // What is magnified moves faster, and a strong bend magnifies without bound.
        let magnification = 1.0 / (1.0 - farthest * params.frequency().max(30.0) / 0.7).max(0.0);
        let picture_width = picture.placement.picture.size.x / frame.short_side_px();
        let moves = params.rate() * farthest * picture_width * bend * magnification;
        RateOfChange { moves, fades: params.rate() * params.shine() * light, ..RateOfChange::UNKNOWN }
    }
}
