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
    let source = frame.picture.filter(|_| params.from() == Origin::Source);
    let homes = source.map(|picture| homes::find(frame, passes, 0, picture, SOURCE_HOMES));
    let drawing = Drawing { frame, params, batch, homes: homes.unwrap_or(Texture::Source(Slot::Source)) };
    let count = batch.living.particles;
    let blend = light_blend(params);

    if params.glow() > 0.0 {
        drawing.halos(passes);
    }
    if params.trail() > 0.0 {
        drawing.parts(passes, &TRAILS, MOST_TRAIL_SEGMENTS, blend);
    }
    match params.shape() {
        _ if frame.sources.get(Slot::Import(frame.layer, batch.strip)).is_some() => {
            drawing.bind(passes.draw(&SPRITES, Geometry::Quads(count), Blend::Over));
            frame.bind_sprites(passes, batch.strip);
        }
        Shape::Smoke => drawing.puffs(passes),
        Shape::Wisp => drawing.wisps(passes),
        _ => drawing.bind(passes.draw(&PARTICLES, geometry(params, batch), blend)),
    }
    if params.crackle() > 0 {
        drawing.parts(passes, &CRACKLES, params.crackle(), blend);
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

struct Drawing<'a> {
    frame: &'a Frame<'a>,
    params: Params<'a>,
    batch: &'a Batch,
    homes: Texture,
}

impl Drawing<'_> {
    fn halos(&self, passes: &mut Passes) {
        let Self { frame, params, batch, .. } = *self;
        // By how many there will be, since a stride that changed as they came would make the glow jump.
        let crowd = (params.rate() * params.lifetime()).max(params.count() as f32).min(params.most_particles() as f32);
        let stride = ((crowd / MOST_HALOS) as u32 + 1).next_power_of_two();
        let strength = 1.6 / (crowd / stride as f32).sqrt().max(8.0);
        let halos = SoftBuffer::new(frame, passes, batch.unit_px / HALO_TEXELS);
        passes.draw_onto(halos.buffer, &HALOS, Geometry::Quads(batch.living.particles / stride), Blend::Screen);
        self.bind(passes.set("u_parts", [stride as f32, strength, 0.0, 0.0]));
        self.show(passes, halos);
    }

    fn puffs(&self, passes: &mut Passes) {
        let billows = passes.transient(UVec2::splat(192), Format::Color);
        passes.draw_onto(billows, &BILLOWS, Geometry::Fill, Blend::Replace);
        let puffs = SoftBuffer::new(self.frame, passes, self.batch.unit_px / SMOKE_TEXELS);
        passes.draw_onto(puffs.buffer, &PUFFS, Geometry::Quads(self.batch.living.particles), Blend::Over);
        self.bind(passes.read("u_billows", Texture::Buffer(billows)));
        self.show(passes, puffs);
    }

    fn wisps(&self, passes: &mut Passes) {
        let (segments, quads) = self.quads_of(MOST_WISP_SEGMENTS);
        let wisps = SoftBuffer::new(self.frame, passes, self.batch.unit_px / SMOKE_TEXELS);
        self.bind(passes.draw_onto(wisps.buffer, &WISPS, quads, Blend::Over).set("u_parts", [segments; 4]));
        self.show(passes, wisps);
    }

    /// Draws up to `most` quads for each particle.
    fn parts(&self, passes: &mut Passes, program: &Program, most: u32, blend: Blend) {
        let (each, quads) = self.quads_of(most);
        self.bind(passes.draw(program, quads, blend).set("u_parts", [each; 4]));
    }

    /// In a crowd each particle has fewer.
    fn quads_of(&self, most: u32) -> (f32, Geometry) {
        let count = self.batch.living.particles;
        let each = (MOST_PARTICLES / count.max(1)).min(most).max(1);
        (each as f32, Geometry::Quads(count * each))
    }

    fn show(&self, passes: &mut Passes, soft: SoftBuffer) {
        soft.show(passes, &HAZE).set("u_margin", [self.batch.margin_px; 4]);
    }

    /// Gives the latest pass what `shaders/emitter/flight.glsl` needs.
    fn bind(&self, passes: &mut Passes) {
        let Self { frame, params, batch, homes } = *self;
        let period_s = params.period();
        let mut random = Random::new(frame.seed, 0);
        let mut phase = |rate| looped_phase(rate, frame.time_s, period_s) + random.unit() * TAU;
        let [across, down] = WANDER_RATES.map(|rate| [phase(rate), looped_rate(rate, period_s) as f32]);
        let Living { oldest, later_spans, .. } = batch.living;
        let is_straight =
            params.swirl() == 0.0 && params.pull() == 0.0 && params.wander() == 0.0 && !params.has_rockets();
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
}
