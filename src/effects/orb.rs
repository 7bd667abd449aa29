//! Snakes of light around a glass ball.
//!
//! Every snake is in one draw. As `beads` they are sprites added straight to the frame. As `silk` they are strokes
//! summed with headroom, then given a glow and tone-mapped, so that dense places keep their hue.

use super::{EffectLogic, EffectTraits, Frame, RateOfChange, backdrop, light};
use crate::{
    animation::clock::{MAX_CLOCKS, looped_phase},
    passes::{Blend, Format, Geometry, Passes, Texture, program::Program},
};
use glam::{UVec2, Vec4};

choice!(Layout { Swarm = "swarm", Vortex = "vortex", Ring = "ring", Atom = "atom", Meridians = "meridians", Cross = "cross", Single = "single" });
choice!(Trail { Silk = "silk", Beads = "beads" });
choice!(Palette { Custom = "custom", Flame = "flame" });

params! {
    /// How the snakes are arranged.
    layout: Layout = any("atom"),
    /// A snake is one smooth stroke, or a string of sprites.
    trail: Trail = any("silk"),
    /// The number of snakes. `cross` always has 24 and `single` one.
    count: u32 = number(40, 1, 200).logarithmic().only("layout", &["swarm", "vortex", "ring", "atom", "meridians"]),
    /// A snake's length, in radians of its orbit.
    length: f32 = number(6.0, 0.2, 12.0),
    /// Half the width of a snake's head, where the orbit's radius is 1.
    size: f32 = number(0.015, 0.005, 0.4).logarithmic(),
    /// How far a sprite's light reaches towards its edge.
    falloff: f32 = number(0.1, 0.01, 2.0).logarithmic().only("trail", &["beads"]),
    /// How far snakes weave from their orbits.
    wobble: f32 = number(0.0, 0.0, 1.0).group(Group::Motion),
    /// How fast the snakes go round.
    rate: f32 = number(1, 0, 6).group(Group::Motion),
    /// Swells and brightens the orb. `audio` drives it.
    energy: f32 = number(0, 0, 1).group(Group::Motion),
    /// How much `energy` makes the outline ripple.
    ripple: f32 = number(0, 0, 1).only("trail", &["silk"]).group(Group::Motion),
    /// How bright the snakes are.
    brightness: f32 = number(0.7, 0.1, 4.0),
    /// The light that spills around the snakes.
    glow: f32 = number(1, 0, 3).only("trail", &["silk"]),
    /// Your own colours, or fire from black to white.
    palette: Palette = any("custom").group(Group::Colour),
    /// The colour of the tails.
    color1: Vec4 = color("#4a2bff").only("palette", &["custom"]),
    /// The colour of the bodies.
    color2: Vec4 = color("#ff2d95").only("palette", &["custom"]),
    /// The colour of the heads.
    color3: Vec4 = color("#12b5ff").only("palette", &["custom"]),
    /// The ball's radius. `cross` halves it and `single` has none.
    core: f32 = number(1.0, 0.0, 1.0),
    /// The ball's colour and opacity.
    glass: Vec4 = color("#3d14d666"),
    /// A sphere of dark glass that holds the light, so that it keeps its shape on a light page. `single` has none.
    body: f32 = number(1, 0, 1).only("trail", &["silk"]),
    /// The colour behind the orb.
    background: Vec4 = color("#00000000"),
    /// How much the background covers a picture.
    dim: f32 = number(0, 0, 1).group(Group::Colour),
    /// How far the orb turns towards the pointer.
    pointer: f32 = number(1, 0, 2).group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. At 0 it never does.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    plasma {
        layout: "vortex", count: 70, size: 0.05, wobble: 0.2, brightness: 0.5, color1: "#a3004d", color2: "#ff3d14",
        color3: "#ffa63d", core: 0, glass: "#ff1f1499",
    }
    atom { count: 60, size: 0.012, color1: "#3a1cff", color2: "#0a8cff", color3: "#19f0d9", core: 0, glass: "#1447ff" }
    assistant {
        layout: "swarm", count: 36, length: 5, size: 0.14, wobble: 0.9, brightness: 0.5, glow: 0.6, color1: "#00b3ff",
        color2: "#7a2bff", color3: "#ff2e88", glass: "#3d4dff99",
    }
    comet {
        layout: "ring", count: 7, length: 5, size: 0.1, brightness: 1.2, color1: "#7a0ce0", color2: "#ff1f5a",
        color3: "#ff8a1f", core: 0,
    }
    aurora {
        layout: "vortex", count: 80, size: 0.05, wobble: 0.4, brightness: 0.3, color1: "#5a1bff", color2: "#008fd9",
        color3: "#00e07a", core: 0, glass: "#0a4dff",
    }
    halo {
        layout: "ring", length: 5, size: 0.05, wobble: 0.8, color1: "#ff2e63", color2: "#a12bff",
        color3: "#2b8cff", core: 0,
    }
    idle {
        layout: "vortex", count: 70, size: 0.05, wobble: 0.2, rate: 0.4, ripple: 0.9, brightness: 0.35, glow: 0.6,
        color1: "#14c4ff", color2: "#6a4dff", color3: "#8fa3ff", core: 0, glass: "#3d4dff99",
    }
    listening {
        layout: "vortex", count: 70, size: 0.05, wobble: 0.2, rate: 0.9, ripple: 0.7, brightness: 0.5, glow: 0.6,
        color1: "#3a1cff", color2: "#0a6cff", color3: "#19f0d9", core: 0, glass: "#0a4dff99",
    }
    thinking {
        layout: "vortex", count: 70, size: 0.05, wobble: 0.2, rate: 3, ripple: 0.3, brightness: 0.5, glow: 0.6,
        color1: "#3a1cff", color2: "#a02bff", color3: "#ff4fd5", core: 0, glass: "#3d1bff99",
    }
    speaking {
        layout: "vortex", count: 70, size: 0.05, wobble: 0.2, rate: 1.5, ripple: 1, brightness: 0.5, glow: 0.6,
        color1: "#7a2bff", color2: "#ff2e88", color3: "#ff9a3d", core: 0, glass: "#7a2bff99",
    }
    classic {
        layout: "meridians", trail: "beads", count: 36, length: 7, size: 0.12, falloff: 0.1, wobble: 0, rate: 1, energy: 0,
        ripple: 0, brightness: 1, glow: 0, palette: "flame", color1: "#9c0000", color2: "#fcb800", color3: "#ffffff",
        core: 0.1666667, glass: "#3333cc4d", body: 0, background: "#000000", dim: 1, pointer: 0, period: 0,
    }
}

static BALL: Program = program!("orb/ball.vs", "orb/ball.fs");
static BEADS: Program = program!("orb/beads.vs", "orb/beads.fs").fixing_choices();
static SILK: Program = program!("orb/silk.vs", "orb/silk.fs");
static DEVELOP: Program = program!("orb/develop.vs", "orb/develop.fs");

/// Sprites or strokes in a snake; `shaders/orb/snake.glsl` has the same number.
const LINKS: u32 = 100;

#[derive(Clone, Default)]
pub struct Orb;

impl EffectLogic for Orb {
    fn traits(&self) -> EffectTraits {
        EffectTraits { poster_s: 2.0, ..EffectTraits::default() }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&BALL, &BEADS, &SILK, &DEVELOP, &backdrop::GRADIENT, &backdrop::PICTURE]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        backdrop::draw(frame, passes, params.background(), params.background(), params.dim());
        let (snakes, ball_radius) = match params.layout() {
            Layout::Cross => (24, params.core() / 2.0),
            Layout::Single => (1, 0.0),
            _ => (params.count(), params.core()),
        };
        let links = Geometry::Quads(snakes * LINKS);
        if params.trail() == Trail::Beads {
            set_motion(frame, passes.draw(&BALL, Geometry::Quads(1), Blend::Over), ball_radius);
            let is_plain = params.wobble() + params.pointer() == 0.0;
            set_motion(frame, passes.draw(&BEADS, links, Blend::Add).plain_if(is_plain), ball_radius);
            return;
        }
        let light = passes.transient(UVec2::splat(frame.short_side_px() as u32), Format::Light);
        set_motion(frame, passes.draw_onto(light, &SILK, links, Blend::Screen), ball_radius);
        let glow = passes.transient(UVec2::splat(light::GLOW_SIDE), Format::Field);
        // These buffers lie over the orb, and not over the frame.
        light::blur(passes, light, glow, f32::INFINITY);
        passes
            .draw(&DEVELOP, Geometry::Quads(1), Blend::Over)
            .read("u_light", Texture::Buffer(light))
            .read("u_field", Texture::Buffer(glow));
        set_motion(frame, passes.plain_if(params.ripple() == 0.0), ball_radius);
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        [Params::of(frame.values).rate().into(); MAX_CLOCKS]
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        Params::of(frame.values).rate() == 0.0
    }

    fn rate_of_change(&self, frame: &Frame) -> RateOfChange {
        let params = Params::of(frame.values);
        // Strokes swing round as they turn end on, which shows if they are bold. A loop hurries each phase in its own way.
        let is_bold = params.size() > 0.1 || params.brightness() > 2.0 || params.trail() == Trail::Beads;
        if is_bold || params.period() > 0.0 {
            return RateOfChange::UNKNOWN;
        }
        // In short sides a second.
        let head_speed = match params.layout() {
            Layout::Single => 2.5,
            Layout::Atom => 1.6,
            _ => 0.7,
        };
        let speed = params.rate() * head_speed * (1.0 + 0.5 * params.wobble()) * (1.0 + 0.5 * params.energy());
        RateOfChange { moves: speed, fades: 0.0, gain: 1.0 }
    }
}

/// Each frequency wraps by itself, since those of the single snake share no short period.
fn set_motion(frame: &Frame, passes: &mut Passes, ball_radius: f32) {
    let params = Params::of(frame.values);
    let (pace, time_s) = frame.clock(0, params.rate().into(), params.period());
    let at = |rate: f64| looped_phase(rate * pace, time_s, params.period());
    // In a loop the slow phase turns just once, and the shader fits its multiples to that.
    let slow = if params.period() > 0.0 { 1e-9 } else { 0.125 };
    passes.set("u_phase", [at(1.0), at(slow), at(0.81), at(1.231)]).set("u_knot", [at(1.24), at(3.12), at(2.97), 0.0]);
    passes.set("u_ball", [ball_radius, params.period() * pace as f32, 0.0, 0.0]);
    frame.bind_pointer(passes, params.pointer());
}
