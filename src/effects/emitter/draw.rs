//! The passes that draw an emitter's living particles.

use super::{
    Frame, Origin, Params, Shape,
    births::{Living, MOST_PARTICLES},
    homes,
    table::DECLARED,
};
use crate::{
    animation::clock::{looped_phase, looped_rate},
    effects::soft::SoftBuffer,
    passes::{Blend, Format, Geometry, Passes, Slot, Texture, program::Program},
    random::Random,
};
use glam::{UVec2, Vec3, Vec4};
use std::f32::consts::TAU;

static PARTICLES: Program = program!("emitter/particle.vs", "emitter/particle.fs").fixing_choices();
static TRAILS: Program = program!("emitter/trail.vs", "emitter/trail.fs").fixing_choices();
static CRACKLES: Program = program!("emitter/crackle.vs", "emitter/crackle.fs").fixing_choices();
static SPRITES: Program = program!("emitter/sprite.vs", "common/sprite.fs").fixing_choices();
static PUFFS: Program = program!("emitter/puff.vs", "emitter/puff.fs").fixing_choices();
static WISPS: Program = program!("emitter/wisp.vs", "emitter/wisp.fs").fixing_choices();
static HALOS: Program = program!("emitter/halo.vs", "emitter/halo.fs").fixing_choices();
static BILLOWS: Program = program!(shared "emitter/billows.fs");
static HAZE: Program = program!(shared "common/tile.vs", "emitter/haze.fs");
pub static PROGRAMS: [&Program; 8] = [&PARTICLES, &TRAILS, &CRACKLES, &PUFFS, &WISPS, &HALOS, &BILLOWS, &HAZE];

/// `shaders/emitter/births.glsl` has the same number.
const SOURCE_HOMES: u32 = 32_768;
const MOST_TRAIL_SEGMENTS: u32 = 8;
const MOST_WISP_SEGMENTS: u32 = 48;
const MOST_HALOS: f32 = 256.0;
/// To a unit, in the buffers that each is summed in.
const HALO_TEXELS: f32 = 96.0;
const SMOKE_TEXELS: f32 = 400.0;
/// In radians a second: of the four waves of turbulence, and of the wander across and down.
const EDDY_RATES: [f64; 4] = [0.7, 1.1, 1.7, 2.3];
const WANDER_RATES: [f64; 2] = [1.1, 1.7];

/// The particles of an emitter, or of one shot of a burst.
pub struct Batch {
    pub living: Living,
    /// What lengths are shares of.
    pub unit_px: f32,
    /// How far the drawing reaches past the widget's box.
    pub margin_px: f32,
    /// Of the layer's table.
    pub outline_row: usize,
    /// Which of the layer's imports has its sprites.
    pub strip: u8,
}

pub fn particles(frame: &Frame, passes: &mut Passes, batch: &Batch) {
    let params = Params::of(frame.values);
    let count = batch.living.particles;
    let homes = frame.picture.filter(|_| params.from() == Origin::Source);
    let homes =
        homes.map_or(Texture::Source(Slot::Source), |picture| homes::find(frame, passes, 0, picture, SOURCE_HOMES));
    let bind = |passes: &mut Passes| bind_batch(frame, passes, batch, homes);
    let show = |passes: &mut Passes, soft: SoftBuffer| {
        soft.show(passes, &HAZE).set("u_margin", [batch.margin_px; 4]);
    };
    // A trail's segments and a crackle's sparks give way before the particles themselves do.
    let most_each = (MOST_PARTICLES / count.max(1)).max(1);
    let blend = light_blend(params);

    if params.glow() > 0.0 {
        // By how many there will be, since a stride that changed as they came would make the glow jump.
        let crowd = (params.rate() * params.lifetime()).max(params.count() as f32).min(MOST_PARTICLES as f32);
        let stride = ((crowd / MOST_HALOS) as u32 + 1).next_power_of_two();
        let halos = SoftBuffer::new(frame, passes, batch.unit_px / HALO_TEXELS);
        let strength = 1.6 / (crowd / stride as f32).sqrt().max(8.0);
        passes.draw_onto(halos.buffer, &HALOS, Geometry::Quads(count / stride), Blend::Screen);
        bind(passes.set("u_parts", [stride as f32, strength, 0.0, 0.0]));
        show(passes, halos);
    }
    if params.trail() > 0.0 && count > 0 {
        let segments = most_each.min(MOST_TRAIL_SEGMENTS);
        bind(passes.draw(&TRAILS, Geometry::Quads(count * segments), blend).set("u_parts", [segments as f32; 4]));
    }
    if frame.sources.get(Slot::Import(frame.layer, batch.strip)).is_some() {
        bind(passes.draw(&SPRITES, Geometry::Quads(count), Blend::Over));
        frame.bind_sprites(passes, batch.strip);
    } else if params.shape() == Shape::Smoke {
        let billows = passes.transient(UVec2::splat(192), Format::Color);
        passes.draw_onto(billows, &BILLOWS, Geometry::Fill, Blend::Replace);
        let puffs = SoftBuffer::new(frame, passes, batch.unit_px / SMOKE_TEXELS);
        bind(
            passes
                .draw_onto(puffs.buffer, &PUFFS, Geometry::Quads(count), Blend::Over)
                .read("u_billows", Texture::Buffer(billows)),
        );
        show(passes, puffs);
    } else if params.shape() == Shape::Wisp {
        let segments = most_each.min(MOST_WISP_SEGMENTS);
        let wisps = SoftBuffer::new(frame, passes, batch.unit_px / SMOKE_TEXELS);
        passes.draw_onto(wisps.buffer, &WISPS, Geometry::Quads(count * segments), Blend::Over);
        bind(passes.set("u_parts", [segments as f32; 4]));
        show(passes, wisps);
    } else {
        bind(passes.draw(&PARTICLES, geometry(params, batch), blend));
    }
    if params.crackle() > 0 && count > 0 {
        let sparks = most_each.min(params.crackle());
        bind(passes.draw(&CRACKLES, Geometry::Quads(count * sparks), blend).set("u_parts", [sparks as f32; 4]));
    }
}

/// Glows add up to white, unless there is a pale background that they would be lost on.
fn light_blend(params: Params) -> Blend {
    let background = params.background();
    let is_pale = background.truncate().dot(Vec3::splat(background.w / 3.0)) > 0.5;
    if params.shape() == Shape::Glow && !is_pale { Blend::Screen } else { Blend::Over }
}

fn geometry(params: Params, batch: &Batch) -> Geometry {
    let count = batch.living.particles;
    // A point cannot be long, and has to hold its shape at any angle.
    let largest_px =
        if params.shape() == Shape::Spark { f32::MAX } else { 3.0 * params.largest_radius() * batch.unit_px };
    Geometry::sprites(count, largest_px)
}

/// Gives the latest pass what `shaders/emitter/flight.glsl` needs.
fn bind_batch(frame: &Frame, passes: &mut Passes, batch: &Batch, homes: Texture) {
    let params = Params::of(frame.values);
    let period_s = params.period();
    let mut random = Random::new(frame.seed, 0);
    let mut phase = |rate| looped_phase(rate, frame.time_s, period_s) + random.unit() * TAU;
    let [across, down] = WANDER_RATES.map(|rate| [phase(rate), looped_rate(rate, period_s) as f32]);
    let Living { oldest, later_spans, .. } = batch.living;
    let is_straight = params.swirl() == 0.0 && params.pull() == 0.0 && params.wander() == 0.0 && !params.has_rockets();
    let pointer = if params.from() == Origin::Pointer { 0.0 } else { params.pointer() };
    passes
        .plain_if(is_straight && later_spans == 0)
        .read("u_table", Texture::Table)
        .read("u_homes", homes)
        .set_array("u_oldest", &oldest)
        .set("u_box", frame.box_px.upwards(frame.size_px))
        .set("u_batch", [batch.unit_px, frame.css_px(), batch.outline_row as f32, later_spans as f32])
        .set("u_margin", [batch.margin_px; 4])
        .set("u_eddies", EDDY_RATES.map(&mut phase))
        .set("u_wander", Vec4::new(across[0], down[0], across[1], down[1]).into());
    frame.bind_pointer(passes, pointer);
    frame.bind_picture(passes);
}
