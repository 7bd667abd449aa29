//! explode with a 3D model as its source: a shaded cloud on the model's surface, which turns, bursts and re-forms.
//!
//! There is no depth buffer. A first pass keeps each pixel's nearest depth by blending, and the second hides the
//! points behind it, so open models and faces that are wound either way show too.

use super::{DECLARED, DUST_FIELD, FIELD_SIDE, Params, noise_depth, origin};
use crate::{
    animation::clock::looped_phase,
    effects::Frame,
    input::cloud::Cloud,
    passes::{Blend, Format, Geometry, Passes, Texture, program::Program},
};

static POINTS: Program = program!("model/points.vs", "model/points.fs");

const TURN_RATE: f64 = 0.3;

pub fn draw(frame: &Frame, passes: &mut Passes, cloud: Cloud, texels: Texture, progress: f32) {
    let params = Params::of(frame.values);
    let field = frame.field(passes, FIELD_SIDE);
    passes
        .draw_onto(field, &DUST_FIELD, Geometry::Fill, Blend::Replace)
        .set("u_depth", noise_depth(frame))
        .set("u_cells", frame.box_px.upwards(frame.size_px))
        .set("u_origin", origin(frame));

    let points = cloud.points.min(params.count());
    let count = (points as f32 * frame.detail).max(points.min(20_000) as f32);
    let scale_px = frame.box_px.size.min_element() * 0.46;
    let radius_px = ((cloud.area / count).sqrt() * params.size()).min(0.04) * scale_px;
    let geometry = Geometry::sprites(count as u32, 2.0 * radius_px + 2.0);
    let turn = looped_phase(TURN_RATE, frame.time_s, params.period());
    let depth = passes.transient(frame.size_px.as_uvec2(), Format::Field);
    let describe = |passes: &mut Passes, nearest, is_depth: bool| {
        passes
            .read("u_field", Texture::Buffer(field))
            .read("u_nearest", Texture::Buffer(nearest))
            .read("u_table", texels)
            .set("u_model", [turn, scale_px, radius_px, is_depth.into()])
            .set("u_grid", [0.0, 0.0, progress, 0.0])
            .set("u_origin", origin(frame));
        frame.bind_pointer(passes, params.pointer());
    };
    describe(passes.draw_onto(depth, &POINTS, geometry, Blend::Max), field, true);
    describe(passes.draw(&POINTS, geometry, Blend::Over), depth, false);
}
