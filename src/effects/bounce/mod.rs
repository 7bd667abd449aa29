//! Particles with mass, forces and walls.
//!
//! The simulation takes fixed steps, whatever the display's rate. The vertex shader carries each ball on from the
//! last step to the frame's own time.

mod emitter;
mod motion;
mod pile;
mod simulation;

use super::{EffectLogic, EffectTraits, Frame, Needs, backdrop};
use crate::{
    input::viewport::whole_pixels,
    passes::{Blend, Buffer, Format, Geometry, Passes, Table, Texture, program::Program},
};
use glam::{UVec2, Vec4};
pub use simulation::Simulation;

choice!(Shape { Sphere = "sphere", Disc = "disc", Spark = "spark", Confetti = "confetti", Bubble = "bubble", Firework = "firework" });
choice!(Walls { Box = "box", Floor = "floor", None = "none" });

choice!(Collisions { Off = "off", On = "on" });

params! {
    /// How a particle is drawn. A `firework` leaves a long trail, and each `burst` of them has a place and a colour of its own.
    shape: Shape = any("sphere"),
    /// The most particles at once. After that the oldest is reused.
    count: u32 = number(84, 1, 1_000_000).logarithmic(),
    /// Births a second.
    rate: f32 = number(14, 0, 1_000_000).logarithmic().group(Group::Motion),
    /// How many are born together.
    burst: u32 = number(1, 1, 100_000).logarithmic().group(Group::Motion),
    /// Seconds until a particle has shrunk away. At 0 it stays until it is reused.
    lifetime: f32 = number(6, 0, 60).group(Group::Motion),
    /// The largest radius, where the short side is 4.2.
    size: f32 = number(0.62, 0.001, 1.0).logarithmic(),
    /// How much smaller, and so lighter, a particle may be.
    variety: f32 = number(0.62, 0.0, 0.9),
    /// From satin to a polish that mirrors the room. Glossy balls that collide also shade and mirror each other.
    gloss: f32 = number(1, 0, 1).only("shape", &["sphere"]),
    /// The largest particle's mass. Heavier ones are blown less.
    mass: f32 = number(1.0, 0.05, 20.0).logarithmic().group(Group::Motion),
    /// Downward acceleration.
    gravity: f32 = number(8.0, -30.0, 30.0).group(Group::Motion),
    /// A force to the right.
    wind: f32 = number(0, -30, 30).group(Group::Motion),
    /// How quickly the air slows particles.
    drag: f32 = number(0.05, 0.0, 8.0).group(Group::Motion),
    /// The share of its speed that a particle keeps when it bounces.
    restitution: f32 = number(0.5, 0.0, 1.0).group(Group::Motion),
    /// Whether balls hit each other: up to 20,000, made smaller if they would not fit, and with no `lifetime` never reused.
    collisions: Collisions = any("on").group(Group::Motion),
    /// Which edges particles bounce off.
    walls: Walls = any("box").group(Group::Motion),
    /// Where particles are born, from the left.
    x: f32 = number(0.5, 0.0, 1.0).group(Group::Place),
    /// Where particles are born, from the top.
    y: f32 = number(0.06, -0.2, 1.2).group(Group::Place),
    /// The width of the line they are born on, as a share of the widget's.
    breadth: f32 = number(0.85, 0.0, 1.5).group(Group::Place),
    /// The fastest speed at birth.
    launch: f32 = number(2.0, 0.0, 30.0).group(Group::Motion),
    /// Where they are thrown, in degrees anticlockwise from the right.
    direction: f32 = number(-90, -180, 180).group(Group::Motion),
    /// The angle of the fan they are thrown in, in degrees.
    spread: f32 = number(90, 0, 360).group(Group::Motion),
    /// The first colour.
    color1: Vec4 = color("#ff5c9a"),
    /// The second colour.
    color2: Vec4 = color("#4f2bff"),
    /// The third colour.
    color3: Vec4 = color("#f4ecff"),
    /// The colour behind the particles.
    background: Vec4 = color("#00000000"),
    /// How much the background covers a picture.
    dim: f32 = number(0, 0, 1).group(Group::Colour),
    /// How strongly the pointer stirs.
    pointer: f32 = number(1, 0, 2).group(Group::Playback),
}

presets! {
    ballpit {
        count: 100, rate: 40, lifetime: 0, size: 0.36, variety: 0.5, gloss: 0, gravity: 9.8, restitution: 0.45,
        color1: "#6a4dff", color2: "#b9a8ff", color3: "#ffd9ec",
    }
    fountain {
        shape: "firework", count: 2000, rate: 800, lifetime: 2.3, size: 0.007, variety: 0.75, gravity: 5.5,
        collisions: "off", walls: "none", y: 0.97, breadth: 0, launch: 6.5, direction: 90, spread: 50,
        color1: "#6a4dff", color2: "#2b8cff", color3: "#4dc3ff",
    }
    sparks {
        shape: "spark", count: 4000, rate: 1600, lifetime: 1, size: 0.007, variety: 0.75, gravity: 6, drag: 1.4,
        restitution: 0.5, collisions: "off", walls: "floor", y: 0.4, breadth: 0, launch: 8, direction: 90, spread: 360,
        color1: "#ffe3a1", color2: "#ff9419", color3: "#e8290b", background: "#0a0605",
    }
    confetti {
        shape: "confetti", count: 1500, rate: 220, burst: 330, lifetime: 6, size: 0.075, variety: 0.45, gravity: 2.2,
        drag: 2, collisions: "off", walls: "none", y: 1.02, breadth: 0, launch: 14, direction: 90, spread: 130,
        color1: "#ff3d7f", color2: "#ffc629", color3: "#17b8f0",
    }
    rain {
        shape: "spark", count: 2500, rate: 800, lifetime: 1, size: 0.006, variety: 0.9, gravity: 9.8, restitution: 0.2,
        collisions: "off", walls: "floor", y: -0.1, breadth: 1.5, launch: 11, direction: -100, spread: 2,
        color1: "#7fa3d6", color2: "#4f78b8", color3: "#2b4a80", background: "#0b1422",
    }
    fireworks {
        shape: "firework", count: 1080, rate: 330, burst: 180, lifetime: 2.4, size: 0.008, variety: 0.5, gravity: 0.9,
        drag: 1.5, collisions: "off", walls: "none", y: 0.36, breadth: 0.6, launch: 2.3, direction: 90, spread: 360,
        color1: "#ffa53d", color2: "#ff3d7a", color3: "#3d9dff", background: "#040410",
    }
    bubbles {
        shape: "bubble", count: 200, rate: 9, lifetime: 12, size: 0.5, variety: 0.88, gravity: -0.5, drag: 0.7,
        collisions: "off", walls: "none", y: 1.12, breadth: 1, launch: 3, direction: 90, spread: 80, color1: "#6a4dff",
        color2: "#4dc3ff", color3: "#ff7ac8",
    }
    classic {
        shape: "disc", count: 100, rate: 1, burst: 1, lifetime: 0, size: 0.1, variety: 0, mass: 1, gravity: 9.8,
        wind: 9.8, drag: 0, restitution: 1, walls: "box", x: 0.5, y: 0.5, breadth: 0, launch: 0, direction: 90,
        spread: 0, color1: "#ffffff", color2: "#ffffff", color3: "#ffffff", background: "#000000", dim: 1,
        collisions: "off", gloss: 0, pointer: 0,
    }
}

static BALLS: Program = program!("bounce/ball.vs", "bounce/ball.fs");

static GLOSSY: Program = program!("bounce/ball.vs", "bounce/glossy.fs");

static CROWD: Program = program!("bounce/ball.vs", "bounce/crowd.fs");

static SPECKS: Program = program!("bounce/ball.vs", "common/speck.fs").fixing_choices();

static SPRITES: Program = program!("bounce/sprite.vs", "common/sprite.fs");

/// A click's run takes this long if particles never shrink away.
const ENDLESS_SHOT_S: f32 = 3.0;
/// The widget's short side, in the simulation's units.
const SHORT_SIDE: f32 = 4.2;
/// The largest ball's radius in the map of the crowd, in texels.
const CROWD_RADIUS: f32 = 20.0;

impl Params<'_> {
    fn collides(self) -> bool {
        self.collisions() == Collisions::On
    }

    fn shines(self) -> bool {
        matches!(self.shape(), Shape::Spark | Shape::Firework)
    }

    fn is_glossy(self) -> bool {
        self.shape() == Shape::Sphere && self.gloss() > 0.0
    }

    fn most_balls(self) -> u32 {
        if self.collides() { self.count().min(20_000) } else { self.count() }
    }

    /// A pile could never settle if balls kept being taken from under it.
    fn stops_when_full(self) -> bool {
        self.collides() && self.lifetime() == 0.0
    }
}

impl Simulation {
    /// Gives the latest pass what `ball.vs` needs to place every `stride`th ball.
    fn bind_balls(&self, frame: &Frame, passes: &mut Passes, px_per_unit: f32, stride: u32) {
        let (low, high) = motion::walls(frame);
        passes
            .read("u_table", Texture::Table)
            .set("u_step", [self.since_step_s(frame.time_s), px_per_unit, stride as f32, motion::largest_radius(frame)])
            .set("u_bounds", [low.x, low.y, high.x, high.y]);
    }

    /// A coarse map of the balls, in which each finds its neighbours. Balls that pass through each other have none.
    fn draw_crowd(&self, frame: &Frame, passes: &mut Passes) -> Buffer {
        if !Params::of(frame.values).collides() {
            return passes.blank(UVec2::ONE, Format::Half);
        }
        // In powers of two, so that a size that glides needs few textures.
        let wanted = (CROWD_RADIUS * SHORT_SIDE / motion::largest_radius(frame)) as u32;
        let side = (wanted.next_power_of_two() as f32).min(frame.short_side_px());
        let crowd = passes.transient(whole_pixels(frame.shape * side), Format::Half);
        passes.draw_onto(crowd, &CROWD, Geometry::Quads(self.alive()), Blend::Add);
        self.bind_balls(frame, passes, side / SHORT_SIDE, 1);
        crowd
    }
}

impl EffectLogic for Simulation {
    fn traits(&self) -> EffectTraits {
        EffectTraits { poster_s: 4.0, fires: true, ..EffectTraits::default() }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&BALLS, &GLOSSY, &CROWD, &backdrop::GRADIENT, &backdrop::PICTURE]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        backdrop::draw(frame, passes, params.background(), params.background(), params.dim());
        // Under load a large crowd is drawn as every nth ball, each with n times the area.
        let stride = if self.alive() > 20_000 { (1.0 / frame.detail) as u32 } else { 1 };
        let px_per_unit = frame.short_side_px() / SHORT_SIDE;
        let diameter_px = 2.0 * motion::largest_radius(frame) * (stride as f32).sqrt() * px_per_unit + 1.0;
        let count = self.alive() / stride;
        let (geometry, blend) = match params.shape() {
            _ if frame.has_sprites() => (Geometry::Quads(count), Blend::Over),
            _ if params.shines() => (Geometry::Quads(count), Blend::Add),
            Shape::Disc => (Geometry::sprites(count, diameter_px), Blend::Over),
            // With room for a tumble or a shadow.
            _ => (Geometry::sprites(count, diameter_px * 1.6), Blend::Over),
        };
        let are_specks = params.shape() == Shape::Disc && matches!(geometry, Geometry::Points(_));
        if params.is_glossy() && !frame.has_sprites() {
            let crowd = self.draw_crowd(frame, passes);
            passes.draw(&GLOSSY, geometry, blend).read("u_crowd", Texture::Buffer(crowd));
        } else {
            let own = if are_specks { &SPECKS } else { &BALLS };
            passes.draw(if frame.has_sprites() { &SPRITES } else { own }, geometry, blend).plain_if(are_specks);
        }
        self.bind_balls(frame, passes, px_per_unit, stride);
        frame.bind_sprites(passes, 0);
    }

    fn needs(&self, values: &[Vec4]) -> Needs {
        // Taking up new values costs about as much as this many balls.
        const UPKEEP: u32 = 200;
        let params = Params::of(values);
        let life_s = if params.lifetime() > 0.0 { params.lifetime() } else { ENDLESS_SHOT_S };
        Needs {
            run_s: Some(life_s + simulation::VOLLEY_S),
            headroom: params.shines(),
            sharp_edges: params.walls() == Walls::Box && !params.shines(),
            tick_work: UPKEEP + params.most_balls() * simulation::ball_cost(params),
            ..Needs::default()
        }
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        self.is_at_rest(frame)
    }

    fn advance(&mut self, frame: &Frame) -> f64 {
        self.run_towards(frame)
    }

    fn can_seek(&self, values: &[Vec4], time_s: f64) -> bool {
        simulation::can_replay(Params::of(values), time_s)
    }

    fn table(&self) -> Table<'_> {
        self.rows()
    }
}
