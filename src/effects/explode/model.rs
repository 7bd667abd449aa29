//! explode with a 3D model as its source: a shaded cloud on the model's surface, which turns, bursts and re-forms.
//!
//! There is no depth buffer. A first pass keeps each pixel's nearest depth by blending, and the second hides the
//! points behind it, so it does not matter which way the faces are wound.

use super::{DUST_FIELD, Explode, FIELD_SIDE, Params, noise_depth};
use crate::{
    effects::{Definition, Effect, Frame},
    model::{
        clock::looped_phase,
        pass::{Blend, Format, Geometry, Input, Passes, Program, TABLE_WIDTH},
        random::Random,
    },
};
use glam::{Vec3, Vec4};
use std::rc::Rc;

static POINTS: Program = program!("explode/model.vert", "explode/model.frag");

pub static MODEL: Definition = Definition {
    programs: &[&DUST_FIELD, &POINTS],
    needs_picture: true,
    has_progress: true,
    poster_s: 0.0,
    create: || unreachable!("made from a mesh"),
};

const MAX_POINTS: u32 = 1_000_000;
const TURN_RATE: f64 = 0.3;

/// Within a ball of radius 1. A colour is NaN where the file gave none.
pub struct Mesh {
    pub places: Vec<Vec3>,
    pub colors: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

pub struct ModelEffect {
    mesh: Rc<Mesh>,
    /// Two texels a point: its place and packed colour, then its normal.
    table: Vec<Vec4>,
    sampled_for: u32,
    points: u32,
    area: f32,
}

impl ModelEffect {
    pub fn new(mesh: Rc<Mesh>) -> Self {
        Self { mesh, table: Vec::new(), sampled_for: 0, points: 0, area: 0.0 }
    }

    /// Walks the triangles in steps of equal area, so each gets its share of points to within one.
    fn sample(&mut self, count: u32) {
        let Mesh { places, colors, triangles } = &*self.mesh;
        let normal = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|at| places[at as usize]);
            (b - a).cross(c - a)
        };
        let area: f64 = triangles.iter().map(|corners| f64::from(normal(corners).length()) / 2.0).sum();
        let mut points = Vec::new();
        let mut add = |place: Vec3, color: Vec3, normal: Vec3| {
            let bytes = (color.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round();
            let packed = if color.is_nan() { -1.0 } else { bytes.dot(Vec3::new(65536.0, 256.0, 1.0)) };
            points.push([place.extend(packed), normal.normalize_or_zero().extend(0.0)]);
        };
        let mut random = Random::new(0, 0);
        if area > 1e-9 {
            let mut owed = 0.5;
            for corners in triangles {
                owed += f64::from(normal(corners).length()) / 2.0 / area * f64::from(count);
                while owed >= 1.0 {
                    owed -= 1.0;
                    let (along, across) = (random.unit().sqrt(), random.unit());
                    let mix = |values: &[Vec3]| {
                        let [a, b, c] = corners.map(|at| values[at as usize]);
                        a.lerp(b.lerp(c, across), along)
                    };
                    add(mix(places), mix(colors), normal(corners));
                }
            }
        } else {
            let stride = places.len().div_ceil(count as usize);
            places.iter().zip(colors).step_by(stride).for_each(|(&place, &color)| add(place, color, Vec3::ZERO));
        }
        // Shuffled, so that the first few of them are an even sample too.
        for at in 1..points.len() {
            points.swap(at, (random.unit() * at as f32) as usize);
        }
        (self.sampled_for, self.points, self.area) =
            (count, points.len() as u32, if area > 1e-9 { area as f32 } else { 1.5 });
        self.table = points.into_flattened();
        self.table.resize(self.table.len().next_multiple_of(TABLE_WIDTH), Vec4::ZERO);
    }
}

impl Effect for ModelEffect {
    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params(frame.values);
        passes.start_from(params.background().with_w(1.0) * params.background().w);
        let field = frame.field(FIELD_SIDE);
        passes
            .draw_onto(field, &DUST_FIELD, Geometry::Fill, Blend::Replace)
            .set("u_depth", noise_depth(frame))
            .set("u_cells", frame.box_px.upwards(frame.size_px))
            .set("u_origin", super::origin(frame));

        let count = (self.points as f32 * frame.detail).max(self.points.min(20_000) as f32);
        let scale_px = frame.box_px.size.min_element() * 0.46;
        let radius_px = ((self.area / count).sqrt() * params.size()).min(0.04) * scale_px;
        let geometry = Geometry::sprites(count as u32, 2.0 * radius_px + 2.0);
        let turn = looped_phase(TURN_RATE, frame.time_s, params.period());
        let depth = frame.scratch(1, frame.size_px, Format::Field);
        let describe = |passes: &mut Passes, nearest, is_depth: bool| {
            passes
                .read("u_field", Input::Scratch(field))
                .read("u_nearest", Input::Scratch(nearest))
                .read("u_table", Input::Table)
                .set("u_model", [turn, scale_px, radius_px, is_depth.into()])
                .set("u_grid", [0.0, 0.0, self.progress(frame), 0.0])
                .set("u_origin", super::origin(frame));
            frame.bind_pointer(passes, params.pointer());
        };
        describe(passes.draw_onto(depth, &POINTS, geometry, Blend::Max), field, true);
        describe(passes.draw(&POINTS, geometry, Blend::Over), depth, false);
    }

    fn advance(&mut self, frame: &Frame) -> f64 {
        let count = Params(frame.values).count().min(MAX_POINTS);
        if count != self.sampled_for {
            self.sample(count);
        }
        frame.time_s
    }

    fn progress(&self, frame: &Frame) -> f32 {
        Explode::default().progress(frame)
    }

    fn run_s(&self, values: &[Vec4]) -> f32 {
        Params(values).duration()
    }

    fn table(&self) -> &[Vec4] {
        &self.table
    }
}
