//! explode with `shape` set to `shard`: the picture breaks as a pane of glass does.

use super::{DECLARED, Params, origin};
use crate::{
    effects::Frame,
    passes::{Blend, Geometry, Passes, program::Program},
};

pub static SHARDS: Program = program!("explode/shard.vs", "explode/shard.fs");

/// Each vertex cuts its shard out afresh, and finer ones would be nothing but cracks.
const MAX_SHARDS: u32 = 5000;
const SPLINTERS: u32 = 300;

pub fn draw(frame: &Frame, passes: &mut Passes, progress: f32) {
    let params = Params::of(frame.values);
    let count = params.count().min(MAX_SHARDS) as f32;
    let spokes = count.sqrt().round();
    let per_wedge = (count / spokes).round();
    let area = frame.picture.map_or(frame.box_px, |picture| picture.placement.area);
    passes
        .draw(&SHARDS, Geometry::Quads((spokes * per_wedge) as u32 + SPLINTERS), Blend::Over)
        .set("u_grid", [spokes, per_wedge, progress, 0.0])
        .set("u_cells", area.upwards(frame.size_px))
        .set("u_origin", origin(frame));
    frame.bind_picture(passes);
    frame.bind_pointer(passes, params.pointer());
}
