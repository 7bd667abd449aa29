//! Hot air, waves and water: the picture seen through a surface that bends light.
//!
//! The surface's slope is drawn once a frame into a small field, so a pixel costs a few texture reads and no noise.

use super::{Definition, Effect, Frame};
use crate::model::{
    clock::{NOISE_PERIOD, phase, wrap},
    pass::{Blend, Format, Geometry, Input, Passes, Program},
};
use glam::Vec4;

choice!(Pattern { Heat = "heat", Water = "water", Pool = "pool", Cloth = "cloth", Sine = "sine" });
choice!(Region { All = "all", Band = "band", Ellipse = "ellipse" });

const NATURAL: &[&str] = &["heat", "water", "pool", "cloth"];
const PART: &[&str] = &["band", "ellipse"];

params! {
    /// What bends the light: rising air, a lake's surface, water seen from within, cloth in wind, or a plain wave.
    pattern: Pattern = text("heat"),
    /// How far the picture is displaced, as a share of its width. At 0 it is the source itself.
    amplitude: f32 = number(0.004, 0.0, 0.1).logarithmic(),
    /// How fine the ripples are, in radians over the picture's height.
    frequency: f32 = number(70, 1, 300).logarithmic(),
    /// How fast the ripples move, in radians a second.
    rate: f32 = number(5, 0, 30),
    /// Softens the picture where it is bent most.
    blur: f32 = number(0.4, 0.0, 1.0).only("pattern", NATURAL),
    /// Splits colours apart, as a prism does.
    split: f32 = number(0.2, 0.0, 1.0).only("pattern", NATURAL),
    /// Light on the ripples: glints, caustics or folds.
    shine: f32 = number(0.2, 0.0, 1.0).only("pattern", NATURAL),
    /// A colour that the air or water adds, as strongly as its alpha.
    tint: Vec4 = text("#00000000").only("pattern", NATURAL),
    /// The part of the picture that ripples.
    region: Region = text("all"),
    /// The region's centre, from the left.
    x: f32 = number(0.5, 0.0, 1.0).only("region", &["ellipse"]),
    /// The region's centre, from the top.
    y: f32 = number(0.7, 0.0, 1.0).only("region", PART),
    /// The region's width, as a share of the widget's.
    breadth: f32 = number(0.5, 0.02, 2.0).only("region", &["ellipse"]),
    /// The region's height, as a share of the widget's.
    reach: f32 = number(0.6, 0.02, 2.0).only("region", PART),
    /// How gradually the region ends.
    softness: f32 = number(0.6, 0.01, 1.0).only("region", PART),
}

presets! {
    classic {
        pattern: "sine", amplitude: 0.003, frequency: 100, rate: 3, blur: 0, split: 0, shine: 0, tint: "#00000000",
        region: "all", x: 0.5, y: 0.5, breadth: 1, reach: 1, softness: 0.5,
    }
    desert {
        amplitude: 0.005, frequency: 150, rate: 7, blur: 0.7, split: 0.1, tint: "#ffb35c38", region: "band", y: 0.58,
        reach: 0.6, softness: 0.9,
    }
    campfire {
        amplitude: 0.012, frequency: 45, rate: 9, blur: 0.5, shine: 0.5, tint: "#ff7a1f47", region: "ellipse", y: 0.8,
        breadth: 0.6, reach: 1.5, softness: 0.9,
    }
    jet { amplitude: 0.012, frequency: 110, rate: 24, blur: 1, split: 0.8, region: "band", y: 0.5, reach: 0.5 }
    water {
        pattern: "water", amplitude: 0.012, frequency: 60, rate: 2.5, blur: 0.1, split: 0.1, shine: 0.55,
        region: "band", y: 1, reach: 1.1, softness: 0.25,
    }
    underwater {
        pattern: "pool", amplitude: 0.008, frequency: 20, rate: 2.2, blur: 0.2, split: 0.4, shine: 0.7,
        tint: "#0aa5c866",
    }
    flag { pattern: "cloth", amplitude: 0.02, frequency: 10, rate: 3, blur: 0, split: 0, shine: 0.7 }
}

static SINE: Program = program!("haze/sine.frag");
static SURFACE: Program = program!("haze/surface.frag");
static REFRACT: Program = program!("haze/refract.frag");

pub static DEFINITION: Definition = Definition {
    slots: SLOTS,
    programs: &[&SINE, &SURFACE, &REFRACT],
    needs_picture: true,
    poster_s: 0.0,
    create: || Box::new(Haze),
};

struct Haze;

impl Effect for Haze {
    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params(frame.values);
        let radians = f64::from(params.rate()) * frame.time_s;
        // How far noise has travelled and how far it has changed, in its own cells.
        let flow = [phase(radians), wrap(radians * 0.3, NOISE_PERIOD), wrap(radians * 0.12, NOISE_PERIOD), 0.0];
        if params.pattern() == Pattern::Sine || params.amplitude() == 0.0 {
            passes.draw(&SINE, Geometry::Fill, Blend::Replace).set("u_flow", flow);
        } else {
            let surface = frame.coarse_scratch(0, 288.0, Format::Field);
            passes.draw(&SURFACE, Geometry::Fill, Blend::Replace).onto(surface).set("u_flow", flow);
            passes.draw(&REFRACT, Geometry::Fill, Blend::Replace).read("u_field", Input::Scratch(surface));
        }
        frame.bind_picture(passes);
    }

    fn is_settled(&self, values: &[Vec4]) -> bool {
        Params(values).amplitude() == 0.0 || Params(values).rate() == 0.0
    }
}
