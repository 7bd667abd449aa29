//! A picture bursts into particles.
//!
//! Curl noise is drawn once a frame into a small field, and each particle looks its motion up there. A particle's
//! place is a closed form of `progress`, so any moment can be shown and the run reverses exactly.

mod model;
mod shards;

use super::{EffectLogic, EffectTraits, Frame, InputImage, Needs, Run, backdrop};
use crate::{
    animation::clock::{MAX_CLOCKS, NOISE_PERIOD, sway, unit_vector, wrap},
    input::{pairing, viewport::whole_pixels},
    passes::{Blend, Format, Geometry, Passes, Texture, program::Program},
};
use glam::{Vec2, Vec4};

choice!(Motion { Sweep = "sweep", Radial = "radial", Scatter = "scatter", Cloud = "cloud" });
choice!(Shape { Square = "square", Round = "round", Picture = "picture", Shard = "shard" });

const IN_PLACE: &[&str] = &["sweep", "radial", "scatter"];

params! {
    /// How far the explosion has gone. It loops by itself until you set it.
    progress: f32 = number(0, 0, 1).driven(),
    /// How the picture breaks up: from one side, from the centre, in patches, or as a cloud of light seen in 3D.
    motion: Motion = any("sweep"),
    /// Seconds from whole to gone. The loop takes twice as long, and turns back before the particles fade.
    duration: f32 = number(3.5, 0.3, 30.0).logarithmic().group(Group::Playback),
    /// The number of particles.
    count: u32 = number(300_000, 100, 2_000_000).logarithmic(),
    /// A particle's size, where 1 is its share of the picture.
    size: f32 = number(1.15, 0.2, 4.0),
    /// A particle's outline; `picture` makes each one a miniature of the whole, and `shard` breaks it as glass, into about 5,000 at most.
    shape: Shape = any("round"),
    /// Where the front and the wind go, in degrees anticlockwise from the right.
    direction: f32 = number(20, -180, 180).only("motion", IN_PLACE).group(Group::Motion),
    /// How far the wind carries particles.
    wind: f32 = number(0.4, 0.0, 2.0).only("motion", IN_PLACE).group(Group::Motion),
    /// How strongly eddies fold particles into filaments.
    swirl: f32 = number(0.9, 0.0, 2.0).only("motion", IN_PLACE).group(Group::Motion),
    /// How far particles fly apart from their neighbours.
    spread: f32 = number(0.04, 0.0, 1.0).only("motion", IN_PLACE).group(Group::Motion),
    /// Pulls particles down, or lifts them when negative.
    gravity: f32 = number(-0.1, -2.0, 2.0).only("motion", IN_PLACE).group(Group::Motion),
    /// How torn the front is.
    ragged: f32 = number(0.4, 0.0, 1.0).only("motion", IN_PLACE),
    /// How much of a particle is gone at the end.
    fade: f32 = number(1, 0, 1).only("motion", IN_PLACE),
    /// How brightly particles burn as they leave.
    glow: f32 = number(0.35, 0.0, 2.0).only("motion", IN_PLACE),
    /// The colour they burn with.
    ember: Vec4 = color("#ffc98f").only("motion", IN_PLACE),
    /// How much the picture chars, and leaves as flakes of ash.
    ash: f32 = number(0, 0, 1).only("motion", IN_PLACE),
    /// The colour behind the picture.
    background: Vec4 = color("#00000000"),
    /// How far particles may leave the tag's box, in short sides. It needs `explode` to be the only layer.
    bleed: f32 = number(0, 0, 4).only("motion", IN_PLACE).group(Group::Place),
    /// Whether a trigger takes the picture apart or puts it together.
    run: Run = any("out").group(Group::Playback),
    /// How far the pointer pushes particles aside.
    pointer: f32 = number(1, 0, 2).only("motion", IN_PLACE).group(Group::Playback),
    /// Seconds after which the effect repeats with no seam. It takes the place of `duration` in the loop.
    period: f32 = number(0, 0, 600).logarithmic().group(Group::Playback),
}

presets! {
    dust {
        direction: 10, size: 1, count: 400_000, wind: 0.3, swirl: 0.15, spread: 0.25, gravity: -0.25, ragged: 0.4, glow: 0,
    }
    ash {
        count: 90_000, size: 1, shape: "square", direction: 60, wind: 0.3, swirl: 0.5, spread: 0.15, gravity: -0.4,
        glow: 1.3, ember: "#ff5a0a", ash: 1, ragged: 0.7, duration: 5,
    }
    embers {
        direction: 90, count: 160_000, size: 0.8, wind: 0.3, swirl: 0.6, spread: 0.06, gravity: -0.3, ragged: 0.7,
        glow: 2, ember: "#ff4000", ash: 0.5, duration: 4,
    }
    sand {
        direction: 0, count: 400_000, size: 1, swirl: 0.12, spread: 0.01, gravity: 2, ragged: 0.3,
        glow: 0.25, ember: "#e8b860",
    }
    shatter {
        motion: "radial", count: 170, shape: "shard", wind: 0.25, spread: 0.15, gravity: 0.35, glow: 1, ember: "#ffffff",
        duration: 3,
    }
    swirl {
        direction: 20, count: 500_000, wind: 0.25, swirl: 1.1, spread: 0.004, gravity: 0, ragged: 0.4, fade: 0.7,
        glow: 0.15, ember: "#ffffff", duration: 5,
    }
    classic {
        motion: "cloud", duration: 5, count: 10_000, size: 1.1, shape: "square", direction: 0, wind: 0, swirl: 0,
        spread: 0, gravity: 0, ragged: 0, fade: 0, glow: 0, ember: "#ffffff", ash: 0, background: "#000000",
        bleed: 0, run: "out", pointer: 0, period: 0,
    }
}

static CLOUD_FIELD: Program = program!("explode/cloud_field.fs");
static CLOUD: Program = program!("explode/cloud.vs", "explode/cloud.fs").fixing_choices();
static DUST_FIELD: Program = program!("explode/dust_field.fs");
static INTACT: Program = program!("explode/intact.fs");
static DUST: Program = program!("explode/dust.vs", "explode/dust.fs");

static SPECKS: Program = program!("explode/dust.vs", "common/speck.fs");
static MORPH: Program = program!("explode/morph.vs", "explode/dust.fs");

/// The front has crossed the picture by this progress; `shaders/explode/front.glsl` has the same number.
const CROSSING: f32 = 0.58;
/// There and back.
const RUNS_PER_LAP: f64 = 2.0;
const FIELD_SIDE: f32 = 128.0;

#[derive(Clone, Default)]
pub struct Explode;

impl EffectLogic for Explode {
    fn traits(&self) -> EffectTraits {
        EffectTraits {
            needs_picture: true,
            takes_model: true,
            progress: Some(ParamIndex::progress as usize),
            bleed: Some(ParamIndex::bleed as usize),
            ..EffectTraits::default()
        }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        vec![&CLOUD_FIELD, &CLOUD, &DUST_FIELD, &INTACT, &DUST, &MORPH, &shards::SHARDS, &backdrop::PICTURE]
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        passes.start_from(params.background().with_w(1.0) * params.background().w);
        let progress = self.progress(frame);
        // A sparse grid is part of the look, and cheap anyway.
        let count = (params.count() as f32 * frame.detail).max(params.count().min(20_000) as f32);
        if let Some((cloud, points)) = frame.cloud {
            if frame.picture.is_some() {
                backdrop::draw_picture(frame, passes, first_blend(params));
            }
            model::draw(frame, passes, cloud, points, progress);
        } else if is_cloud(frame) {
            draw_cloud(frame, passes, progress, count);
        } else if progress == 0.0 && frame.pointer.stir * params.pointer() == 0.0 {
            backdrop::draw_picture(frame, passes, first_blend(params));
        } else if frame.to.is_none() && params.shape() == Shape::Shard {
            shards::draw(frame, passes, progress);
        } else {
            draw_dust(frame, passes, progress, count);
        }
    }

    fn needs(&self, values: &[Vec4]) -> Needs {
        let params = Params::of(values);
        let is_in_3d = params.motion() == Motion::Cloud;
        let bleed = if is_in_3d { 0.0 } else { params.bleed() };
        Needs {
            run_s: Some(params.duration()),
            whole_picture: is_in_3d,
            mipmaps: true,
            headroom: params.glow() > 0.5,
            flights: true,
            points: params.count(),
            bleed,
            ..Needs::default()
        }
    }

    /// Runs from whole to gone.
    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        [1.0 / f64::from(Params::of(frame.values).duration()); MAX_CLOCKS]
    }

    fn runs_per_lap(&self, _has_second: bool) -> f64 {
        RUNS_PER_LAP
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        let params = Params::of(frame.values);
        let progress = self.progress(frame);
        let is_looping = frame.held.or(frame.drive).is_none();
        let ends_still = !is_cloud(frame) && (params.fade() == 1.0 || frame.to.is_some());
        !is_looping && frame.cloud.is_none() && (progress == 0.0 || progress == 1.0 && ends_still)
    }

    fn progress(&self, frame: &Frame) -> f32 {
        let params = Params::of(frame.values);
        if let Some(progress) = frame.progress(params.run()) {
            return progress;
        }
        let period_s = f64::from(params.period());
        let runs = if period_s > 0.0 { RUNS_PER_LAP * frame.time_s / period_s } else { frame.clocks.distances[0] };
        if is_cloud(frame) {
            return (1.0 - unit_vector(runs / 4.0).x.abs()).max(0.0);
        }
        // There and back, resting on each whole picture so that it can be seen.
        const REST: f32 = 0.12;
        let out = 1.0 - (wrap(runs, 2.0) - 1.0).abs();
        let moving = 1.0 - if frame.to.is_some() { 2.0 * REST } else { REST };
        let share = ((out - REST) / moving).clamp(0.0, 1.0);
        if frame.to.is_some() {
            return share;
        }
        // It slows to a halt as a thrown thing does, so the turn has no jolt.
        turning_point(params) * share * (2.0 - share)
    }
}

/// The progress at which the loop turns back. The rest of a run only clears the air, which a loop would show as a gap.
fn turning_point(params: Params) -> f32 {
    // A logo in the middle has begun to fade by the time that the front has crossed.
    const WITHOUT_ASH: f32 = 0.9 * CROSSING;
    // Most of what chars is gone at once, so more of the picture has to be left.
    WITHOUT_ASH - 0.1 * params.ash()
}

/// A cloud has no second shape to take, so a morph sweeps instead.
fn is_cloud(frame: &Frame) -> bool {
    Params::of(frame.values).motion() == Motion::Cloud && !frame.may_morph
}

/// With no background there is nothing to blend the picture with.
fn first_blend(params: Params) -> Blend {
    if params.background().w > 0.0 { Blend::Over } else { Blend::Replace }
}

/// Columns and rows of near-square cells, at least `count` in all.
fn grid(count: f32, area: Vec2) -> Vec2 {
    let columns = ((count * area.x / area.y).sqrt() + 0.5).floor().max(1.0).min(count.ceil());
    Vec2::new(columns, (count / columns).ceil())
}

/// Where a round front starts, and whether the front is round.
fn origin(frame: &Frame) -> [f32; 4] {
    let is_radial = Params::of(frame.values).motion() == Motion::Radial;
    frame.origin.map_or([0.5, 0.5, is_radial.into(), 0.0], |at| [at.x, at.y, 1.0, 0.0])
}

fn noise_depth(frame: &Frame) -> [f32; 4] {
    [wrap(0.1 * sway(frame.time_s, Params::of(frame.values).period()), NOISE_PERIOD); 4]
}

fn draw_cloud(frame: &Frame, passes: &mut Passes, progress: f32, count: f32) {
    // A cell of a one-cell grid would be this share of the widget's height when it comes nearest to the camera.
    const NEAREST_SPAN: f32 = 2.0 / (2.0 * 4.0 * 0.414);
    let grid = grid(count, Vec2::ONE);
    let field = passes.transient(whole_pixels(grid.min(Vec2::splat(FIELD_SIDE))), Format::Field);
    passes.draw_onto(field, &CLOUD_FIELD, Geometry::Fill, Blend::Replace).set("u_depth", noise_depth(frame));

    let largest_px = Params::of(frame.values).size() * NEAREST_SPAN * frame.size_px.y / grid.x;
    let points = Geometry::sprites(grid.element_product() as u32, largest_px);
    // Layers beneath have no mipmaps.
    let has_mipmaps = matches!(frame.picture, Some(InputImage { texture: Texture::Source(_), .. }));
    let level = if has_mipmaps { ((frame.short_side_px() / grid.x / 2.0) as u32).max(1).ilog2() } else { 0 };
    passes
        .draw(&CLOUD, points, Blend::Add)
        .plain_if(matches!(points, Geometry::Points(_)))
        .read("u_field", Texture::Buffer(field))
        .set("u_grid", [grid.x, grid.y, progress, level as f32]);
    frame.bind_picture(passes);
}

fn draw_dust(frame: &Frame, passes: &mut Passes, progress: f32, count: f32) {
    let params = Params::of(frame.values);
    let area = frame.picture.filter(|_| frame.to.is_none()).map_or(frame.box_px, |picture| picture.placement.area);
    let (grid, program) = if frame.to.is_some() {
        // Every patch of a morph is the same whole number of particles.
        ((grid(count, area.size) / pairing::SIDE as f32).ceil() * pairing::SIDE as f32, &MORPH)
    } else {
        (grid(count, area.size), &DUST)
    };
    let describe = |passes: &mut Passes| {
        passes
            .set("u_grid", [grid.x, grid.y, progress, frame.to.is_some().into()])
            .set("u_cells", area.upwards(frame.size_px))
            .set("u_origin", origin(frame));
    };

    let field = frame.field(passes, FIELD_SIDE);
    describe(passes.draw_onto(field, &DUST_FIELD, Geometry::Fill, Blend::Replace).set("u_depth", noise_depth(frame)));
    // Room for the odd large particle, and for its smoothed edge.
    let largest_px = (area.size / grid).max_element() * params.size().max(1.0) * (2.0 + 10.0 * params.ash()) + 1.0;
    let particles = Geometry::sprites(grid.element_product() as u32, largest_px);
    let is_plain = frame.to.is_none() && frame.pointer.stir == 0.0;
    let is_fine = is_plain && largest_px < 8.0 && params.shape() == Shape::Round && params.ash() == 0.0;
    let program = if is_fine { &SPECKS } else { program };
    let mut draw = |program, geometry, blend, is_plain| {
        describe(
            passes
                .draw(program, geometry, blend)
                .plain_if(is_plain)
                .read("u_field", Texture::Buffer(field))
                .read("u_table", Texture::Table),
        );
        frame.bind_picture(passes);
        frame.bind_second(passes, frame.to);
        frame.bind_pointer(passes, params.pointer());
    };
    if frame.to.is_some() || progress <= CROSSING {
        draw(&INTACT, Geometry::Fill, first_blend(params), is_plain);
    }
    draw(program, particles, Blend::Over, is_fine);
}
