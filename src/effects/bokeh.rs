//! Drifting discs of light: points that are out of focus take the shape of the lens's aperture.
//!
//! Each disc is a sprite, so the cost follows the discs drawn and not the pixels times the layers.

use super::{EffectLogic, EffectTraits, Frame, Needs, RateOfChange, backdrop};
use crate::{
    animation::clock::{MAX_CLOCKS, split, sway},
    passes::{Blend, Geometry, Passes, program::Program},
    random::Random,
};
use glam::{Vec2, Vec4};
use std::f32::consts::SQRT_2;

choice!(Layout { Band = "band", Field = "field", Grid = "grid" });

const LENS: &[&str] = &["band", "field"];

params! {
    /// Lights gather along a sweeping band, fill the frame, or sit as plain discs in three grids.
    layout: Layout = any("band"),
    /// The number of lights in each square of the short side.
    count: u32 = number(160, 1, 2000).logarithmic().only("layout", LENS),
    /// The radius of the nearest lights, as a share of the short side.
    size: f32 = number(0.12, 0.005, 0.3).logarithmic().only("layout", LENS),
    /// How much smaller the far lights are.
    depth: f32 = number(1.0, 0.0, 1.0).only("layout", LENS),
    /// How soft the edges are.
    softness: f32 = number(0.25, 0.0, 1.0).only("layout", LENS),
    /// The aperture's number of blades. Below 3 it is round.
    blades: u32 = number(0, 0, 9).only("layout", LENS),
    /// A bright ring at each disc's edge.
    rim: f32 = number(0.7, 0.0, 1.0).only("layout", LENS),
    /// Coloured edges.
    fringe: f32 = number(0.3, 0.0, 1.0).only("layout", LENS),
    /// Squeezes discs into cat's eyes towards the corners.
    squeeze: f32 = number(0.3, 0.0, 1.0).only("layout", LENS),
    /// How much lights brighten and dim.
    twinkle: f32 = number(0.4, 0.0, 1.0).only("layout", LENS).group(Group::Motion),
    /// How fast the nearest lights drift, in short sides a second.
    drift: f32 = number(0.02, 0.0, 0.3).only("layout", LENS).group(Group::Motion),
    /// Where they drift, in degrees anticlockwise from the right.
    direction: f32 = number(30, -180, 180).only("layout", LENS).group(Group::Motion),
    /// How bright the lights are.
    brightness: f32 = number(1.6, 0.1, 3.0),
    /// Makes lights smaller and deepens their edges, so that pale ones show on a white page and leave it readable.
    shade: f32 = number(0, 0, 1).only("layout", LENS),
    /// Over a picture, how much lights come from its own highlights, and take their colours.
    gather: f32 = number(1, 0, 1).only("layout", &["band"]),
    /// The first colour of light; in `grid`, the largest discs.
    color1: Vec4 = color("#ff4f6e"),
    /// The second colour of light.
    color2: Vec4 = color("#b02bff"),
    /// The third colour of light; in `grid`, the smallest discs.
    color3: Vec4 = color("#3d5cff"),
    /// The background at the top.
    top: Vec4 = color("#070819"),
    /// The background at the bottom.
    bottom: Vec4 = color("#1f0b2b"),
    /// How much the background covers a picture.
    dim: f32 = number(0, 0, 1).group(Group::Colour),
    /// How far near lights shift with the pointer.
    pointer: f32 = number(1, 0, 2).only("layout", LENS).group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. At 0 it never does.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    city {
        blades: 6, fringe: 0.5, squeeze: 0.15,
        direction: 0, color1: "#2b5cff", color2: "#0aa8ff", color3: "#19f0d9", top: "#030a14", bottom: "#0b1c28",
    }
    golden {
        count: 220, brightness: 1.2, squeeze: 0.6, direction: 70, color1: "#ffb13d", color2: "#ff8a1f",
        color3: "#ffc46b", top: "#120903", bottom: "#331705",
    }
    snow {
        layout: "field", count: 420, size: 0.04, depth: 0.95, softness: 0.7, rim: 0, fringe: 0, squeeze: 0,
        twinkle: 0, drift: 0.2, direction: -105, brightness: 1.5, color1: "#ffffff", color2: "#dcecff",
        color3: "#bcd8ff", top: "#0c1d3a", bottom: "#3f6491",
    }
    fireflies {
        layout: "field", count: 130, size: 0.14, depth: 0.88, softness: 1, rim: 0, fringe: 0, squeeze: 0, twinkle: 1,
        drift: 0.03, direction: 90, brightness: 2.6, color1: "#ffe14a", color2: "#ffb83d", color3: "#d6ff4a",
        top: "#020b10", bottom: "#062417",
    }
    dust {
        layout: "field", count: 500, size: 0.03, brightness: 2, softness: 0.4, rim: 0.2, twinkle: 0.7, drift: 0.015,
        direction: -20, color1: "#ffc46b", color2: "#f0a040", color3: "#ffdc9e", top: "#00000000",
        bottom: "#00000000",
    }
    festive {
        count: 260, blades: 8, twinkle: 0.8, brightness: 2,
        drift: 0.008, color1: "#ff2e3d", color2: "#ff5a1f", color3: "#ffb13d", top: "#16040a", bottom: "#24060b",
    }
    classic {
        layout: "grid", count: 100, size: 0.1, depth: 0, softness: 0, blades: 0, rim: 0, fringe: 0, squeeze: 0,
        twinkle: 0, drift: 0, direction: 0, brightness: 1, shade: 0, gather: 0, color1: "#59301a", color2: "#8c2673", color3: "#2659b3",
        top: "#0d0826", bottom: "#400d33", dim: 1, pointer: 0, period: 0,
    }
}

static GRID: Program = program!("bokeh/grid.vs", "bokeh/grid.fs");
static LIGHTS: Program = program!("bokeh/lens.vs", "bokeh/lens.fs");

static SPRITES: Program = program!("bokeh/sprite.vs", "common/sprite.fs");

/// Each light fades in, drifts and fades out in this long, then is born elsewhere.
const LIFE_S: f64 = 12.0;
/// The fastest that a grid slides along each axis, in short sides a second.
const GRID_DRIFT: f32 = 0.06;
/// Beyond this aspect ratio a strip gets no more lights.
const MOST_SQUARES: f32 = 64.0;

#[derive(Clone, Default)]
pub struct Bokeh {
    /// How many lives have passed since time 0.
    lives: f64,
    /// For the lights born in this life and in the one before: the drift when it began, and the clocks then.
    starts: [(f32, f64); 2],
}

impl EffectLogic for Bokeh {
    fn traits(&self) -> EffectTraits {
        EffectTraits { ..EffectTraits::default() }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&GRID, &LIGHTS, &backdrop::GRADIENT, &backdrop::PICTURE]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        backdrop::draw(frame, passes, params.top(), params.bottom(), params.dim());
        if params.layout() == Layout::Grid && !frame.has_sprites() {
            (0..).zip([3, 8, 13]).for_each(|(nth, cells)| draw_grid(frame, passes, nth, cells));
        } else {
            let lights = params.count() as f32 * frame.shape.element_product().min(MOST_SQUARES);
            // A loop is a whole number of lives, after which the same lights are born again.
            let period_s = f64::from(params.period());
            let cycle = if period_s > 0.0 { (period_s / LIFE_S).ceil() } else { 65536.0 };
            let life_s = if period_s > 0.0 { period_s / cycle } else { LIFE_S };
            let [lives, age] = split(frame.time_s / life_s);
            // A light's course is set by the drift of its time. What has changed since then is added.
            let course = |back: usize| {
                let (drift, then) = self.starts[back];
                let since_s = frame.time_s - (self.lives - back as f64) * LIFE_S;
                let loops = period_s > 0.0 || frame.clocks.means.is_some();
                let gained = (frame.clocks.distances[0] - then - f64::from(drift) * since_s) as f32;
                if loops { Vec2::X * params.drift() } else { Vec2::new(drift, gained) }
            };
            let (program, blend) = if frame.has_sprites() { (&SPRITES, Blend::Over) } else { (&LIGHTS, Blend::Screen) };
            passes
                .draw(program, Geometry::Quads(lights as u32), blend)
                .plain_if(params.softness() < 0.8 && params.blades() < 3 && params.shade() == 0.0)
                .set("u_life", [lives, age, cycle as f32, life_s as f32])
                .set("u_courses", Vec4::from((course(0), course(1))).into());
            frame.bind_pointer(passes, params.pointer());
            frame.bind_sprites(passes, 0);
            frame.bind_picture(passes);
        }
    }

    fn needs(&self, _values: &[Vec4]) -> Needs {
        Needs { mipmaps: true, ..Needs::default() }
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        [Params::of(frame.values).drift().into(); MAX_CLOCKS]
    }

    fn rate_of_change(&self, frame: &Frame) -> RateOfChange {
        let params = Params::of(frame.values);
        // A loop has shorter lives, and a picture moves the lights that gather on it.
        if params.period() > 0.0 || frame.picture.is_some() {
            return RateOfChange::UNKNOWN;
        }
        if params.layout() == Layout::Grid && !frame.has_sprites() {
            return RateOfChange { moves: GRID_DRIFT * SQRT_2, fades: 0.2 * params.brightness(), gain: 1.0 };
        }
        // Lights keep the drift that they were born with, and all of them circle a little.
        let drift = self.starts.iter().fold(params.drift(), |most, &(drift, _)| most.max(drift));
        // Discs that overlap add up their changes, and so do their soft edges as they drift.
        let crowd = (params.count() as f32 / 160.0).max(1.0).sqrt();
        let fades = params.brightness().max(1.0) * crowd * (0.5 + 0.7 * params.twinkle() + 8.0 * drift);
        RateOfChange { moves: 2.0 * drift, fades, gain: 1.0 }
    }

    fn advance(&mut self, frame: &Frame) -> f64 {
        let drift = Params::of(frame.values).drift();
        let lives = (frame.time_s / LIFE_S).floor();
        let start = |life: f64| (drift, frame.clocks.distances[0] - f64::from(drift) * (frame.time_s - life * LIFE_S));
        if frame.is_seeking || lives > self.lives {
            let goes_on = !frame.is_seeking && lives == self.lives + 1.0;
            *self = Self { lives, starts: [start(lives), if goes_on { self.starts[0] } else { start(lives - 1.0) }] };
        }
        frame.time_s
    }
}

fn draw_grid(frame: &Frame, passes: &mut Passes, nth: u8, cells: u32) {
    let mut random = Random::new(frame.seed, cells);
    let time_s = sway(frame.time_s, Params::of(frame.values).period());
    let mut travel = || split(f64::from(GRID_DRIFT * random.unit() * cells as f32) * time_s);
    let [whole_x, part_x] = travel();
    let [whole_y, part_y] = travel();
    // The drift and a row's own shift each uncover up to one more cell.
    let columns = (frame.shape.x * cells as f32).ceil() + 2.0;
    let rows = (frame.shape.y * cells as f32).ceil() + 1.0;
    passes
        .draw(&GRID, Geometry::Quads((columns * rows) as u32), Blend::Add)
        .set("u_layer", [cells as f32, columns, nth.into(), 0.0])
        .set("u_travel", [whole_x, whole_y, part_x, part_y]);
}
