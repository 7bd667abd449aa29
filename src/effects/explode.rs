//! A picture bursts into particles.
//!
//! Curl noise is drawn once a frame into a small field, and each particle looks its motion up there. A particle's
//! place is a closed form of `progress`, so any moment can be shown and the run reverses exactly.

use super::{Definition, Effect, Frame, PictureUse, backdrop};
use crate::model::{
    clock::{NOISE_PERIOD, unit_vector, wrap},
    pass::{Blend, Format, Geometry, Input, Passes, Program, Scratch},
    viewport::whole_pixels,
};
use glam::{Vec2, Vec4};

choice!(Motion { Sweep = "sweep", Radial = "radial", Scatter = "scatter", Cloud = "cloud" });
choice!(Shape { Square = "square", Round = "round", Picture = "picture" });

const IN_PLACE: &[&str] = &["sweep", "radial", "scatter"];

params! {
    /// How far the explosion has gone. It loops by itself until you set it.
    progress: f32 = number(0, 0, 1).driven(),
    /// How the picture breaks up: from one side, from the centre, in patches, or as a cloud of light seen in 3D.
    motion: Motion = text("sweep"),
    /// Seconds from whole to gone. The loop takes as long again to come back.
    duration: f32 = number(5.0, 0.5, 30.0).logarithmic(),
    /// The number of particles.
    count: u32 = number(300_000, 100, 2_000_000).logarithmic(),
    /// A particle's size, where 1 is its share of the picture.
    size: f32 = number(1.15, 0.2, 4.0),
    /// A particle's outline; `picture` makes each one a miniature of the whole.
    shape: Shape = text("round"),
    /// Where the front and the wind go, in degrees anticlockwise from the right.
    direction: f32 = number(20, -180, 180).only("motion", IN_PLACE),
    /// How far the wind carries particles.
    wind: f32 = number(0.4, 0.0, 2.0).only("motion", IN_PLACE),
    /// How strongly eddies fold particles into filaments.
    swirl: f32 = number(0.9, 0.0, 2.0).only("motion", IN_PLACE),
    /// How far particles fly apart from their neighbours.
    spread: f32 = number(0.04, 0.0, 1.0).only("motion", IN_PLACE),
    /// Pulls particles down, or lifts them when negative.
    gravity: f32 = number(-0.1, -2.0, 2.0).only("motion", IN_PLACE),
    /// How torn the front is.
    ragged: f32 = number(0.4, 0.0, 1.0).only("motion", IN_PLACE),
    /// How much of a particle is gone at the end.
    fade: f32 = number(1, 0, 1).only("motion", IN_PLACE),
    /// How brightly particles burn as they leave.
    glow: f32 = number(0.35, 0.0, 2.0).only("motion", IN_PLACE),
    /// The colour they burn with.
    ember: Vec4 = text("#ffc98f").only("motion", IN_PLACE),
    /// How much particles turn to grey ash.
    ash: f32 = number(0, 0, 1).only("motion", IN_PLACE),
    /// The colour behind the picture.
    background: Vec4 = text("#00000000"),
}

presets! {
    classic {
        motion: "cloud", duration: 5, count: 10_000, size: 1.1, shape: "square", direction: 0, wind: 0, swirl: 0,
        spread: 0, gravity: 0, ragged: 0, fade: 0, glow: 0, ember: "#ffffff", ash: 0, background: "#000000",
    }
    dust { direction: 10, wind: 0.3, swirl: 0.12, spread: 0.4, gravity: -0.25, ragged: 0.25, glow: 0, duration: 3 }
    ash {
        motion: "scatter", count: 60_000, shape: "square", direction: 50, wind: 0.3, swirl: 0.3, spread: 0.25,
        glow: 0.5, ember: "#ff5a1f", ash: 1, ragged: 0.6,
    }
    embers {
        direction: 90, wind: 0.35, swirl: 0.35, spread: 0.12, gravity: -0.3, ragged: 0.6, glow: 1.8,
        ember: "#ff6a14", size: 0.7, count: 200_000,
    }
    sand { direction: -90, wind: 0, swirl: 0.06, spread: 0.03, gravity: 1.8, ragged: 0.7, glow: 0, count: 400_000 }
    shatter {
        motion: "radial", count: 900, size: 0.9, shape: "square", wind: 0.7, swirl: 0.05, spread: 0.5, gravity: 0.6,
        ragged: 0.2, glow: 0.15, ember: "#ffffff", duration: 3,
    }
    swirl {
        motion: "radial", count: 500_000, wind: 0.05, swirl: 1.3, spread: 0.01, gravity: 0, ragged: 0.3, fade: 0.35,
        glow: 0.2, ember: "#ffffff", duration: 7,
    }
}

static CLOUD_FIELD: Program = program!("explode/cloud_field.frag");
static CLOUD: Program = program!("explode/cloud.vert", "explode/cloud.frag");
static DUST_FIELD: Program = program!("explode/dust_field.frag");
static INTACT: Program = program!("explode/intact.frag");
static DUST: Program = program!("explode/dust.vert", "explode/dust.frag");

pub static DEFINITION: Definition = Definition {
    slots: SLOTS,
    programs: &[&CLOUD_FIELD, &CLOUD, &DUST_FIELD, &INTACT, &DUST, &backdrop::PICTURE],
    needs_picture: true,
    poster_s: 0.0,
    create: || Box::new(Explode),
};

const FIELD_SIDE: f32 = 128.0;

struct Explode;

impl Effect for Explode {
    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params(frame.values);
        passes.clear = params.background().with_w(1.0) * params.background().w;
        let progress = self.progress(frame.values, frame.time_s);
        // A sparse grid is part of the look, and cheap anyway.
        let count = (params.count() as f32 * frame.detail).max(params.count().min(20_000) as f32);
        if params.motion() == Motion::Cloud {
            draw_cloud(frame, passes, progress, count);
        } else if progress == 0.0 {
            frame.bind_picture(passes.draw(&backdrop::PICTURE, Geometry::Fill, Blend::Over));
        } else {
            draw_dust(frame, passes, progress, count);
        }
    }

    fn picture_use(&self, values: &[Vec4]) -> PictureUse {
        let params = Params(values);
        PictureUse { whole: params.motion() == Motion::Cloud, mipmaps: true }
    }

    fn is_settled(&self, values: &[Vec4]) -> bool {
        let params = Params(values);
        let gone = params.progress() == 1.0 && params.fade() == 1.0 && params.motion() != Motion::Cloud;
        params.progress() == 0.0 || gone
    }

    fn progress(&self, values: &[Vec4], time_s: f64) -> f32 {
        let params = Params(values);
        if !params.progress().is_nan() {
            return params.progress();
        }
        let runs = time_s / f64::from(params.duration());
        if params.motion() == Motion::Cloud {
            return (1.0 - unit_vector(runs / 4.0).x.abs()).max(0.0);
        }
        // There and back at an even pace, resting on the whole picture so that it can be seen.
        const REST: f32 = 0.1;
        let out = 1.0 - (wrap(runs, 2.0) - 1.0).abs();
        ((out - REST) / (1.0 - REST)).max(0.0)
    }
}

/// Columns and rows of near-square cells, at least `count` in all.
fn grid(count: f32, area: Vec2) -> Vec2 {
    let columns = ((count * area.x / area.y).sqrt() + 0.5).floor().max(1.0).min(count.ceil());
    Vec2::new(columns, (count / columns).ceil())
}

fn noise_depth(frame: &Frame) -> [f32; 4] {
    [wrap(0.1 * frame.time_s, NOISE_PERIOD); 4]
}

fn draw_cloud(frame: &Frame, passes: &mut Passes, progress: f32, count: f32) {
    // A cell of a one-cell grid would be this share of the widget's height when it comes nearest to the camera.
    const NEAREST_SPAN: f32 = 2.0 / (2.0 * 4.0 * 0.414);
    let grid = grid(count, Vec2::ONE);
    let field = Scratch { slot: 0, size_px: whole_pixels(grid.min(Vec2::splat(FIELD_SIDE))), format: Format::Field };
    passes.draw(&CLOUD_FIELD, Geometry::Fill, Blend::Replace).onto(field).set("u_depth", noise_depth(frame));

    let largest_px = Params(frame.values).size() * NEAREST_SPAN * frame.size_px.y / grid.x;
    passes
        .draw(&CLOUD, Geometry::sprites(grid.element_product() as u32, largest_px), Blend::Add)
        .read("u_field", Input::Scratch(field))
        .set("u_grid", [grid.x, grid.y, progress, 0.0]);
    frame.bind_picture(passes);
}

fn draw_dust(frame: &Frame, passes: &mut Passes, progress: f32, count: f32) {
    let Some(placement) = frame.picture else { return };
    let field = frame.coarse_scratch(0, FIELD_SIDE, Format::Field);
    let area_px = placement.picture.size.min(frame.size_px);
    let left_px = placement.picture.origin.x.max(0.0);
    let bottom_px = frame.size_px.y - placement.picture.origin.y.max(0.0) - area_px.y;
    let area = [left_px, bottom_px, area_px.x, area_px.y];
    passes
        .draw(&DUST_FIELD, Geometry::Fill, Blend::Replace)
        .onto(field)
        .set("u_depth", noise_depth(frame))
        .set("u_area", area);

    let grid = grid(count, area_px);
    // Room for the odd large particle, and for its smoothed edge.
    let largest_px = (area_px / grid).max_element() * Params(frame.values).size().max(1.0) * 2.0 + 1.0;
    let particles = Geometry::sprites(grid.element_product() as u32, largest_px);
    for (program, geometry) in [(&INTACT, Geometry::Fill), (&DUST, particles)] {
        passes
            .draw(program, geometry, Blend::Over)
            .read("u_field", Input::Scratch(field))
            .set("u_grid", [grid.x, grid.y, progress, 0.0])
            .set("u_area", area);
        frame.bind_picture(passes);
    }
}
