//! explode with a 3D model as its source: a shaded cloud on the model's surface, which turns, bursts and re-forms.
//!
//! There is no depth buffer. A first pass keeps each pixel's nearest depth by blending, and the second hides the
//! points behind it, so open models and faces that are wound either way show too.

use super::{
    DUST_FIELD, Explode, FIELD_SIDE, Params,
    mesh::{Mesh, Point},
    noise_depth,
};
use crate::{
    effects::{Definition, Effect, Frame},
    model::{
        clock::looped_phase,
        pass::{Blend, Format, Geometry, Input, Passes, Program, TABLE_WIDTH},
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

    fn sample(&mut self, count: u32) {
        let (points, area) = self.mesh.sample(count);
        (self.sampled_for, self.points, self.area) = (count, points.len() as u32, area);
        let texels = |Point { place, color, normal }| {
            let bytes = (color.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round();
            let packed = if color.is_nan() { -1.0 } else { bytes.dot(Vec3::new(65536.0, 256.0, 1.0)) };
            [place.extend(packed), normal.extend(0.0)]
        };
        self.table = points.into_iter().flat_map(texels).collect();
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
