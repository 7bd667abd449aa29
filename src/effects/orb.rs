//! Snakes of light around a glass ball.
//!
//! Every snake is in one draw. As `beads` they are sprites added straight to the frame. As `silk` they are strokes
//! summed with headroom, then given a glow and tone-mapped, so that dense places keep their hue.

use super::{Definition, Effect, Frame, backdrop};
use crate::model::{
    clock::phase,
    pass::{Blend, Format, Geometry, Input, Passes, Program, Scratch},
    viewport::whole_pixels,
};
use glam::{UVec2, Vec2, Vec4};

choice!(Layout { Swarm = "swarm", Vortex = "vortex", Atom = "atom", Meridians = "meridians", Cross = "cross", Single = "single" });
choice!(Trail { Silk = "silk", Beads = "beads" });
choice!(Palette { Custom = "custom", Flame = "flame" });

params! {
    /// How the snakes are arranged.
    layout: Layout = text("swarm"),
    /// A snake is one smooth stroke, or a string of sprites.
    trail: Trail = text("silk"),
    /// The number of snakes. `cross` always has 24 and `single` one.
    count: u32 = number(28, 1, 200).logarithmic().only("layout", &["swarm", "vortex", "atom", "meridians"]),
    /// A snake's length, in radians of its orbit.
    length: f32 = number(3.4, 0.2, 12.0),
    /// Half the width of a snake's head, where the orbit's radius is 1.
    size: f32 = number(0.035, 0.005, 0.4).logarithmic(),
    /// How far a sprite's light reaches towards its edge.
    falloff: f32 = number(0.1, 0.01, 2.0).logarithmic().only("trail", &["beads"]),
    /// How far snakes weave from their orbits.
    wobble: f32 = number(0.35, 0.0, 1.0),
    /// Swells and brightens the orb. Drive it with a voice level.
    energy: f32 = number(0, 0, 1),
    /// How bright the snakes are.
    brightness: f32 = number(1.0, 0.1, 4.0),
    /// The light that spills around the snakes.
    glow: f32 = number(1, 0, 3).only("trail", &["silk"]),
    /// Your three colours, or fire from black to white.
    palette: Palette = text("custom"),
    /// The colour of the tails.
    color1: Vec4 = text("#4a2bff").only("palette", &["custom"]),
    /// The colour of the bodies.
    color2: Vec4 = text("#ff2d95").only("palette", &["custom"]),
    /// The colour of the heads.
    color3: Vec4 = text("#27c8ff").only("palette", &["custom"]),
    /// The ball's radius. `cross` halves it and `single` has none.
    core: f32 = number(0.5, 0.0, 1.0),
    /// The ball's colour and opacity.
    glass: Vec4 = text("#5a3cffb3"),
    /// The colour behind the orb.
    background: Vec4 = text("#00000000"),
    /// How much the background covers a picture.
    dim: f32 = number(0, 0, 1),
}

presets! {
    classic {
        layout: "meridians", trail: "beads", count: 36, length: 7, size: 0.12, falloff: 0.1, wobble: 0, energy: 0,
        brightness: 1, glow: 0, palette: "flame", color1: "#9c0000", color2: "#fcb800", color3: "#ffffff",
        core: 0.1666667, glass: "#3333cc4d", background: "#000000", dim: 1,
    }
    plasma {
        count: 90, length: 2.2, size: 0.018, wobble: 1, glow: 1.5, color1: "#d4002a", color2: "#ff5a00",
        color3: "#ffb52e", core: 0.62, glass: "#ff4a12e6",
    }
    atom {
        layout: "atom", count: 3, length: 5.6, size: 0.05, wobble: 0, brightness: 1.8, glow: 1.6, color1: "#1447ff",
        color2: "#00b3ff", color3: "#7df9ff", core: 0.2, glass: "#18a8ffff",
    }
    assistant {
        count: 9, length: 6, size: 0.3, wobble: 0.6, brightness: 0.55, glow: 0.8, color1: "#00c2ff",
        color2: "#8a3dff", color3: "#ff4d8d", core: 0,
    }
    comet {
        layout: "single", length: 7, size: 0.045, wobble: 0, brightness: 2.2, glow: 2, color1: "#e0115f",
        color2: "#ff6a00", color3: "#ffd166",
    }
    aurora {
        layout: "vortex", count: 70, length: 4.2, size: 0.02, wobble: 0.5, brightness: 0.8, color1: "#6a2bff",
        color2: "#00b8d9", color3: "#2bff9a", core: 0,
    }
}

static BALL: Program = program!("orb/ball.vert", "orb/ball.frag");
static BEADS: Program = program!("orb/beads.vert", "orb/beads.frag");
static SILK: Program = program!("orb/silk.vert", "orb/silk.frag");
static GLOW: Program = program!("orb/glow.frag");
static DEVELOP: Program = program!("orb/develop.vert", "orb/develop.frag");

pub static DEFINITION: Definition = Definition {
    slots: SLOTS,
    programs: &[&BALL, &BEADS, &SILK, &GLOW, &DEVELOP, &backdrop::GRADIENT, &backdrop::PICTURE],
    needs_picture: false,
    poster_s: 2.0,
    create: || Box::new(Orb),
};

/// Sprites or strokes in a snake; `shaders/orb/snake.glsl` has the same number.
const LINKS: u32 = 100;

struct Orb;

impl Effect for Orb {
    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params(frame.values);
        backdrop::draw(frame, passes, params.background(), params.background(), params.dim());
        let (snakes, ball_radius) = match params.layout() {
            Layout::Cross => (24, params.core() / 2.0),
            Layout::Single => (1, 0.0),
            _ => (params.count(), params.core()),
        };
        let ball = [ball_radius; 4];
        let links = Geometry::Quads(snakes * LINKS);
        if params.trail() == Trail::Beads {
            passes.draw(&BALL, Geometry::Quads(1), Blend::Over).set("u_ball", ball);
            set_phases(frame, passes.draw(&BEADS, links, Blend::Add).set("u_ball", ball));
            return;
        }
        let side_px = whole_pixels(Vec2::splat(frame.short_side_px()));
        let light = Scratch { slot: 0, size_px: side_px, format: Format::Light };
        let glow = Scratch { slot: 1, size_px: UVec2::splat(96), format: Format::Field };
        set_phases(frame, passes.draw(&SILK, links, Blend::Screen).onto(light).set("u_ball", ball));
        passes.draw(&GLOW, Geometry::Fill, Blend::Replace).onto(glow).read("u_light", Input::Scratch(light));
        passes
            .draw(&DEVELOP, Geometry::Quads(1), Blend::Over)
            .read("u_light", Input::Scratch(light))
            .read("u_field", Input::Scratch(glow))
            .set("u_ball", ball);
    }
}

/// Each frequency wraps by itself, since those of the single snake share no short period.
fn set_phases(frame: &Frame, passes: &mut Passes) {
    let at = |rate: f64| phase(rate * frame.time_s);
    passes.set("u_phase", [1.0, 0.125, 0.81, 1.231].map(at)).set("u_knot", [1.24, 3.12, 2.97, 0.0].map(at));
}
