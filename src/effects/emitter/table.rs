//! An emitter's parameters and presets. Lengths are in short sides, and speeds in short sides a second.

use glam::Vec4;

choice!(pub Origin {
    Point = "point", Line = "line", Ring = "ring", Area = "area", Outline = "outline", Source = "source", Pointer = "pointer"
});
choice!(pub Shape {
    Glow = "glow", Spark = "spark", Glint = "glint", Star = "star", Smoke = "smoke", Wisp = "wisp", Confetti = "confetti", Heart = "heart", Petal = "petal"
});
choice!(pub Paint { Age = "age", Random = "random", Burst = "burst", Source = "source" });

const PLACED: &[&str] = &["point", "line", "ring", "area"];

params! {
    /// Where particles are born. `outline` is the element's edge, and `source` is wherever the picture or the words are opaque.
    from: Origin = any("point").group(Group::Place),
    /// Where they are born, from the left.
    x: f32 = number(0.5, -0.2, 1.2).only("from", PLACED).group(Group::Place),
    /// Where they are born, from the top.
    y: f32 = number(0.88, -0.2, 1.2).only("from", PLACED).group(Group::Place),
    /// The width of the line or the area, as a share of the widget's.
    breadth: f32 = number(1, 0, 2).only("from", &["line", "area"]).group(Group::Place),
    /// The height of the area, as a share of the widget's.
    reach: f32 = number(1, 0, 2).only("from", &["area"]).group(Group::Place),
    /// The radius of the ring.
    radius: f32 = number(0.3, 0.0, 2.0).only("from", &["ring"]).group(Group::Place),
    /// How far from its place a particle may be born.
    scatter: f32 = number(0.0, 0.0, 0.5).group(Group::Place),
    /// How far the emitter roams by itself, as a share of the widget.
    wander: f32 = number(0, 0, 1).only("from", PLACED).group(Group::Place),
    /// Births a second. At most a million particles are alive at once, or fewer if they are large.
    rate: f32 = number(620, 0, 1_000_000).logarithmic().group(Group::Motion),
    /// How many are born together.
    burst: u32 = number(1, 1, 100_000).logarithmic().group(Group::Motion),
    /// How many one click throws, when clicks are the trigger.
    count: u32 = number(120, 1, 1_000_000).logarithmic().group(Group::Playback),
    /// The speed that a click adds at birth.
    kick: f32 = number(0.5, 0.0, 10.0).group(Group::Playback),
    /// The longest life, in seconds.
    lifetime: f32 = number(3.2, 0.05, 60.0).logarithmic().group(Group::Motion),
    /// How much shorter a life may be.
    lifeVariety: f32 = number(0.5, 0.0, 1.0).group(Group::Motion),
    /// The fastest speed at birth, in short sides a second.
    launch: f32 = number(0.85, 0.0, 10.0).group(Group::Motion),
    /// How much slower a particle may start.
    launchVariety: f32 = number(0.7, 0.0, 1.0).group(Group::Motion),
    /// Where they are thrown, in degrees anticlockwise from the right.
    direction: f32 = number(90, -180, 180).group(Group::Motion),
    /// The angle of the fan they are thrown in, in degrees.
    spread: f32 = number(110, 0, 360).group(Group::Motion),
    /// How far they are thrown straight out from the edge, in place of `direction`.
    outward: f32 = number(1, 0, 1).only("from", &["ring", "outline"]).group(Group::Motion),
    /// How far each `burst` climbs as a rocket, before it opens into a ball.
    climb: f32 = number(0, 0, 2).group(Group::Motion),
    /// Downward acceleration. Below 0 they rise.
    gravity: f32 = number(-0.25, -10.0, 10.0).group(Group::Motion),
    /// Acceleration to the right.
    wind: f32 = number(0, -10, 10).group(Group::Motion),
    /// How quickly the air slows them. In a second they keep e to the minus this of their speed.
    drag: f32 = number(1.4, 0.0, 12.0).group(Group::Motion),
    /// How far eddies in the air carry them.
    turbulence: f32 = number(0.8, 0.0, 2.0).group(Group::Motion),
    /// The size of the largest eddies.
    eddies: f32 = number(0.5, 0.05, 3.0).logarithmic().group(Group::Motion),
    /// How fast they circle the point that pulls, in radians a second anticlockwise.
    swirl: f32 = number(0, -10, 10).group(Group::Motion),
    /// How quickly they are drawn to that point.
    pull: f32 = number(0, 0, 5).group(Group::Motion),
    /// That point, from the left.
    pullX: f32 = number(0.5, -0.2, 1.2).group(Group::Place),
    /// That point, from the top.
    pullY: f32 = number(0.5, -0.2, 1.2).group(Group::Place),
    /// How much they sway and tumble.
    flutter: f32 = number(0, 0, 2).group(Group::Motion),
    /// The fastest that they turn, in radians a second.
    spin: f32 = number(0, 0, 12).group(Group::Motion),
    /// How a particle is drawn.
    shape: Shape = any("glow"),
    /// The largest radius.
    size: f32 = number(0.03, 0.0005, 0.6).logarithmic(),
    /// How much smaller a particle may be.
    variety: f32 = number(0.88, 0.0, 1.0),
    /// How much they brighten and dim.
    twinkle: f32 = number(0.3, 0.0, 1.0),
    /// How much they light the air around them.
    glow: f32 = number(1, 0, 3),
    /// The seconds of its path that each leaves lit behind it.
    trail: f32 = number(0, 0, 3),
    /// How many small sparks each breaks into at its end.
    crackle: u32 = number(0, 0, 12),
    /// Where the middle of a life is, for size and opacity.
    middle: f32 = number(0.15, 0.01, 0.99).group(Group::Life),
    /// Multiplies the size at birth.
    sizeStart: f32 = number(0.6, 0.0, 2.0).group(Group::Life),
    /// Multiplies the size in the middle of a life.
    sizeMiddle: f32 = number(1, 0, 2).group(Group::Life),
    /// Multiplies the size at the end.
    sizeEnd: f32 = number(0.3, 0.0, 2.0).group(Group::Life),
    /// The opacity at birth.
    opacityStart: f32 = number(0.3, 0.0, 1.0).group(Group::Life),
    /// The opacity in the middle of a life. Above 1 it is opaque for longer.
    opacityMiddle: f32 = number(1, 0, 4).group(Group::Life),
    /// The opacity at the end.
    opacityEnd: f32 = number(0, 0, 1).group(Group::Life),
    /// Whether a particle goes through the colours as it ages, has one at random or with its `burst`, or has the picture's.
    paint: Paint = any("age").group(Group::Colour),
    /// The first colour.
    color1: Vec4 = color("#ffb02e"),
    /// The second colour.
    color2: Vec4 = color("#ff3d6e"),
    /// The third colour.
    color3: Vec4 = color("#7a3dff"),
    /// The colour behind the particles. With one, they always lie behind the tag's content.
    background: Vec4 = color("#00000000"),
    /// How much the background covers a picture.
    dim: f32 = number(0, 0, 1).group(Group::Colour),
    /// How far particles may leave the tag's box. It needs no background.
    bleed: f32 = number(0.3, 0.0, 4.0).group(Group::Place),
    /// How far the pointer pushes them aside.
    pointer: f32 = number(1, 0, 2).group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. At 0 it never does.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    sparks {
        shape: "spark", y: 0.5, rate: 300, glow: 0.6, count: 90, kick: 0, lifetime: 0.85, lifeVariety: 0.36, launch: 2.1, launchVariety: 0.85,
        spread: 360, gravity: 2.4, drag: 5.5, turbulence: 0, size: 0.0044, variety: 0.55, twinkle: 0, middle: 0.4, sizeStart: 1,
        sizeMiddle: 0.85, sizeEnd: 0, opacityStart: 1, opacityEnd: 1, paint: "random", color1: "#ffb11a", color2: "#ff7a14",
        color3: "#ffcf40", color4: "#f5490f", bleed: 0.45, pointer: 0.3,
    }
    sparkles {
        shape: "glint", from: "area", y: 0.5, scatter: 0.025, rate: 90, glow: 0.5, count: 40, kick: 0.9, lifetime: 1.6, launch: 0.06, spread: 360,
        gravity: 0.12, drag: 2.5, turbulence: 0.05, size: 0.075, variety: 0.86, twinkle: 0.15, middle: 0.3, sizeStart: 0.1, sizeEnd: 0,
        opacityStart: 0.8, opacityEnd: 0.8, paint: "random", color1: "#ffc23d", color2: "#ff8ad0", color3: "#a98aff", color4: "#ffb02e",
        bleed: 0.2,
    }
    smoke {
        shape: "smoke", glow: 0, y: 0.95, scatter: 0.012, rate: 20, count: 40, kick: 0.3, lifetime: 5.5, lifeVariety: 0.3, launch: 0.22,
        launchVariety: 0.5, spread: 70, gravity: -0.11, wind: 0.025, drag: 0.8, turbulence: 0.4, eddies: 0.5, spin: 0.5, size: 0.19,
        variety: 0.45, twinkle: 0, middle: 0.3, sizeStart: 0.14, sizeMiddle: 0.7, sizeEnd: 1.6, opacityStart: 0.8, opacityMiddle: 0.6,
        color1: "#8d8a8c", color2: "#9c9ea6", color3: "#a9aeb9", bleed: 0.6,
    }
    steam {
        shape: "wisp", glow: 1.2, from: "line", breadth: 0.14, y: 0.85, rate: 7, count: 16, kick: 0.1, lifetime: 6, lifeVariety: 0.3, launch: 0.16,
        launchVariety: 0.5, spread: 26, gravity: -0.1, drag: 0.7, turbulence: 0.6, eddies: 0.36, size: 0.08, variety: 0.5,
        twinkle: 0, middle: 0.2, sizeStart: 0.35, sizeMiddle: 0.6, sizeEnd: 2, opacityStart: 0, opacityMiddle: 0.45,
        color1: "#dfe3e8", color2: "#c3cad4", color3: "#b4bdcb", bleed: 0,
    }
    petals {
        shape: "petal", glow: 0, from: "area", x: 0.4, y: 0.3, breadth: 1.4, reach: 1.3, rate: 22, count: 40, kick: 1.6, lifetime: 7, lifeVariety: 0.3,
        launch: 0.1, spread: 200, gravity: 0.3, wind: 0.16, drag: 2.5, turbulence: 0.35, eddies: 1.2, flutter: 0.8, spin: 1.6, size: 0.04,
        variety: 0.68, twinkle: 0, middle: 0.5, sizeStart: 1, sizeEnd: 1, opacityStart: 0, opacityMiddle: 4, paint: "random", color1: "#ff9dbb",
        color2: "#ffb9cf", color3: "#f783ac", bleed: 0,
    }
    hearts {
        shape: "heart", glow: 0, scatter: 0.04, rate: 9, count: 12, kick: 0.45, lifetime: 2.6, lifeVariety: 0.35, launch: 0.75, launchVariety: 0.85,
        spread: 190, gravity: -0.62, drag: 2.6, turbulence: 0, flutter: 0.6, size: 0.06, variety: 0.6, twinkle: 0, middle: 0.1,
        sizeStart: 0.1, sizeEnd: 0.35, opacityStart: 1, opacityMiddle: 4, paint: "random", color1: "#ff2d55", color2: "#ff5c8a", color3: "#ff8fab",
        color4: "#f5336f", bleed: 0.85,
    }
    magic {
        shape: "glint", y: 0.5, wander: 0.7, scatter: 0.012, rate: 380, count: 160, kick: 1.1, lifetime: 2.2, lifeVariety: 0.7, launch: 0.26,
        launchVariety: 1, spread: 360, gravity: 0.06, drag: 1.6, turbulence: 0.35, eddies: 0.35, size: 0.045, variety: 0.97, twinkle: 0.6,
        middle: 0.1, sizeStart: 1.1, sizeMiddle: 0.8, sizeEnd: 0.15, opacityStart: 1, opacityEnd: 0.2, color1: "#38d6ff", color2: "#8a5cff",
        color3: "#ff4fb8", color4: "#ffb02e",
    }
    confetti {
        shape: "confetti", glow: 0, y: 0.95, rate: 90, burst: 140, count: 140, kick: 0, lifetime: 3.15, lifeVariety: 0.36, launch: 4.35,
        launchVariety: 0.77, spread: 112, gravity: 1.9, drag: 4.6, turbulence: 0, flutter: 1, spin: 4.5, size: 0.015, variety: 0.35,
        twinkle: 0, middle: 0.78, sizeStart: 1, sizeEnd: 1, opacityStart: 1, paint: "random", color1: "#ff3d7f", color2: "#ffc629",
        color3: "#17b8f0", color4: "#7c5cff", color5: "#2fd68a", color6: "#ff7a2e", bleed: 0.8,
    }
    fireworks {
        shape: "spark", y: 0.92, glow: 2, rate: 320, burst: 160, count: 640, kick: 0, lifetime: 1.57, lifeVariety: 0.3, launch: 1.4, launchVariety: 0.08,
        spread: 120, climb: 0.72, gravity: 0.45, drag: 3.8, turbulence: 0, size: 0.004, variety: 0.2, twinkle: 0.35, opacityMiddle: 1.4, trail: 0.5, crackle: 3,
        middle: 0.6, sizeStart: 1, sizeMiddle: 0.7, sizeEnd: 0.5, opacityStart: 1, opacityEnd: 0.15, paint: "burst", color1: "#ffab1a",
        color2: "#ff3d8b", color3: "#19bfff", color4: "#a05cff", bleed: 1,
    }
    stars {
        shape: "star", glow: 0, y: 0.5, rate: 75, count: 44, kick: 0, lifetime: 1.35, lifeVariety: 0.36, launch: 2, launchVariety: 0.7, spread: 360,
        gravity: 0.45, drag: 5, turbulence: 0, spin: 3, size: 0.0325, variety: 0.72, twinkle: 0, middle: 0.55, sizeStart: 0.8, sizeEnd: 0,
        opacityStart: 1, opacityEnd: 1, paint: "random", color1: "#ffc21a", color2: "#ffa51f", color3: "#ffd84d", bleed: 0.5,
    }
    vortex {
        shape: "spark", from: "ring", y: 0.5, radius: 0.44, scatter: 0.05, rate: 170, lifetime: 2.6, lifeVariety: 0.3, launch: 0.05,
        gravity: 0, turbulence: 0.1, swirl: 1.5, pull: 0.8, size: 0.003, variety: 0.6, trail: 0.6, middle: 0.35, sizeEnd: 0.6,
        opacityStart: 0, opacityEnd: 0.3, color1: "#7a3dff", color2: "#2b8cff", color3: "#2be0d0", bleed: 0.15,
    }
}
