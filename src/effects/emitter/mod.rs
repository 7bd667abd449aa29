//! Particles with a life. A particle's place is a formula of its birth and its age, which the GPU works out, so any time
//! can be sought at once. All that is kept is when births were, and where the emitter was then.

mod births;
pub mod burst;
mod draw;
mod table;

use super::{EffectLogic, EffectTraits, Frame, Needs, backdrop, homes};
use crate::{
    animation::clock::MAX_CLOCKS,
    input::outline::RoundedRect,
    passes::{Passes, TABLE_WIDTH, Table, program::Program},
};
use births::{Births, LONGEST_CYCLE, Living, MOST_PARTICLES, Mark, Span};
use draw::Batch;
use glam::{Vec2, Vec4};
use table::{Origin, ParamIndex, Params, Shape};
pub use table::{params, presets};

/// Round an element that is smaller than this, lengths are shares of this many CSS pixels.
const SMALLEST_ELEMENT_PX: f32 = 280.0;
/// How long the small ones of a crackle last; `shaders/emitter/crackle.vs` has the same number.
const CRACKLE_S: f32 = 0.45;
/// The share of a lifetime that a rocket climbs for; `shaders/emitter/flight.glsl` has the same number.
const CLIMB: f32 = 0.3;
/// A shot of rockets has this many, each this share of a lifetime after the last.
const ROCKETS: u32 = 4;
const ROCKET_GAP: f32 = 0.15;
/// Any other shot is spread over this long.
const SHOT_S: f32 = 0.05;
/// No particle is older than this, so a flow that began so long ago has always been there.
const OLDEST_S: f64 = 100.0;
/// How many times over its particles may cover a square of the short side. Much more would stall a GPU, and the page with it.
const MOST_COVER: f32 = 4000.0;
/// Fewer particles than this are never thinned out under load.
const CROWD: f64 = 20_000.0;

impl Params<'_> {
    fn has_rockets(self) -> bool {
        self.climb() > 0.0
    }

    fn largest_radius(self) -> f32 {
        self.size() * self.sizeStart().max(self.sizeMiddle()).max(self.sizeEnd())
    }

    fn most_particles(self) -> u32 {
        let diameter = 2.0 * self.largest_radius();
        ((MOST_COVER / (diameter * diameter)) as u32).min(MOST_PARTICLES)
    }

    /// From a birth until nothing is left of it.
    fn life_s(self) -> f64 {
        let climb = if self.has_rockets() { CLIMB } else { 0.0 };
        let crackle_s = if self.crackle() > 0 { CRACKLE_S } else { 0.0 };
        (self.lifetime() * (1.0 + climb) + crackle_s).into()
    }

    /// How many groups a shot has, and the seconds from one to the next.
    fn shot_groups(self) -> (u32, f64) {
        if self.has_rockets() {
            (ROCKETS.min(self.count()), (self.lifetime() * ROCKET_GAP).into())
        } else {
            (self.count(), f64::from(SHOT_S) / f64::from(self.count()))
        }
    }

    fn shot_s(self) -> f64 {
        let (groups, gap_s) = self.shot_groups();
        f64::from(groups - 1) * gap_s + self.life_s()
    }

    /// Its first group is born at `time_s`. Shots with different numbers have different particles.
    fn shot(self, number: u32, time_s: f64, place: Vec2) -> Span {
        let (groups, gap_s) = self.shot_groups();
        let pose = self.pose(place) + Vec4::W * self.kick();
        let born = f64::from(number) * f64::from(groups) - 1.0;
        Span {
            start: Mark { time_s: time_s - gap_s, born, pose },
            end: Mark { time_s: time_s + f64::from(groups - 1) * gap_s, born: born + f64::from(groups), pose },
            group_size: self.count() / groups,
            cycle: LONGEST_CYCLE,
            is_shot: true,
        }
    }

    fn place(self) -> Vec2 {
        Vec2::new(self.x(), 1.0 - self.y())
    }

    fn pose(self, place: Vec2) -> Vec4 {
        (place, self.direction().to_radians(), self.launch()).into()
    }

    /// Groups a second, and after how many the same ones come again. A loop holds a whole number of them.
    fn flow(self, frame: &Frame) -> (f64, u32) {
        let wanted = f64::from(self.rate()).min(f64::from(self.most_particles()) / self.life_s());
        let thinned = (wanted * f64::from(frame.detail)).max(wanted.min(CROWD / self.life_s()));
        let rate = thinned / f64::from(self.burst());
        let period_s = if frame.lap_s > 0.0 { frame.lap_s } else { self.period().into() };
        if period_s == 0.0 || rate == 0.0 {
            return (rate, LONGEST_CYCLE);
        }
        let groups = (rate * period_s + 0.5).floor().max(1.0);
        (groups / period_s, (groups as u32).min(LONGEST_CYCLE))
    }

    /// The share of its rate that it has now.
    fn activity(self, frame: &Frame) -> f64 {
        let gate = if frame.clicks.is_some() { 0.0 } else { frame.gate };
        // A quick stroke would leave a thin trail.
        let speed = (frame.pointer.velocity * frame.shape).length();
        let stroke = frame.pointer.stir * (0.4 + speed).min(3.0);
        (gate * if self.from() == Origin::Pointer { stroke } else { 1.0 }).into()
    }
}

#[derive(Clone, Default)]
pub struct Emitter {
    births: Births,
    /// Where the flow has got to, and its clock there. The clock also runs while a trigger holds births back.
    mark: Mark,
    clock: f64,
    is_flowing: bool,
    clicks: u32,
    living: Living,
    /// A row for the outline, and one for the spans.
    texels: Vec<Vec4>,
    traced: Option<RoundedRect>,
    revision: u32,
}

impl Emitter {
    fn flow_to(&mut self, frame: &Frame, time_s: f64, clock: f64, pose: Vec4) {
        let params = Params::of(frame.values);
        let activity = params.activity(frame);
        if activity > 0.0 && !self.is_flowing {
            // The first birth comes at once, and not on the way from wherever the last one was.
            self.mark = Mark { born: self.mark.born.ceil() + 0.999, pose, ..self.mark };
        }
        let end = Mark { time_s, born: self.mark.born + (clock - self.clock) * activity, pose };
        let span =
            Span { start: self.mark, end, group_size: params.burst(), cycle: params.flow(frame).1, is_shot: false };
        self.births.add(span, params.life_s());
        self.mark = end;
        self.clock = clock;
        self.is_flowing = activity > 0.0;
    }
}

impl EffectLogic for Emitter {
    fn traits(&self) -> EffectTraits {
        let bleed = Some(ParamIndex::bleed as usize);
        EffectTraits { fires: true, follows_gate: true, attaches: true, bleed, ..EffectTraits::default() }
    }

    fn spare_programs(&self) -> Vec<&Program> {
        let shared = [&backdrop::GRADIENT, &backdrop::PICTURE, &homes::WEIGHTS, &homes::HOMES];
        draw::PROGRAMS.into_iter().chain(shared).collect()
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        let params = Params::of(frame.values);
        backdrop::draw(frame, passes, params.background(), params.background(), params.dim());
        let short_px = frame.box_px.size.min_element();
        let is_element = frame.outline.is_element || params.from() == Origin::Outline;
        let smallest_px = if is_element { SMALLEST_ELEMENT_PX * frame.css_px() } else { 0.0 };
        let batch = Batch {
            living: self.living,
            unit_px: short_px.max(smallest_px),
            margin_px: frame.box_px.origin.x,
            outline_row: 0,
            strip: 0,
        };
        draw::particles(frame, passes, &batch);
    }

    fn needs(&self, values: &[Vec4]) -> Needs {
        let params = Params::of(values);
        let is_clear = params.background().w == 0.0;
        let bleed = if is_clear { params.bleed() } else { 0.0 };
        Needs {
            run_s: Some(params.shot_s() as f32),
            bleed,
            bleed_px: bleed * SMALLEST_ELEMENT_PX,
            in_front: is_clear,
            outline: params.from() == Origin::Outline,
            ..Needs::default()
        }
    }

    fn rates(&self, frame: &Frame) -> [f64; MAX_CLOCKS] {
        [Params::of(frame.values).flow(frame).0; MAX_CLOCKS]
    }

    fn is_settled(&self, frame: &Frame) -> bool {
        let params = Params::of(frame.values);
        self.births.is_empty() && params.activity(frame) * f64::from(params.rate()) == 0.0
    }

    fn advance(&mut self, frame: &Frame) -> f64 {
        let params = Params::of(frame.values);
        let place = if params.from() == Origin::Pointer { frame.in_box(frame.pointer.at) } else { params.place() };
        let pose = params.pose(place);
        let clock = frame.clocks.distances[0];
        let clicks = frame.clicks.unwrap_or(0);
        if frame.is_seeking {
            self.births.clear();
            self.clock = clock - params.flow(frame).0 * OLDEST_S;
            self.mark = Mark { time_s: frame.time_s - OLDEST_S, born: self.clock, pose };
            self.is_flowing = true;
            self.clicks = clicks;
        } else if frame.time_s < self.mark.time_s {
            let lap_clock = frame.clocks.means.map_or(self.clock, |means| means[0] * frame.lap_s);
            self.flow_to(frame, frame.lap_s, lap_clock, self.mark.pose);
            self.births.shift_back(frame.lap_s);
            self.mark = Mark { pose: self.mark.pose, ..Mark::default() };
            self.clock = 0.0;
        }
        self.flow_to(frame, frame.time_s, clock, pose);
        if std::mem::replace(&mut self.clicks, clicks) < clicks {
            let clicked = frame.origin.filter(|_| matches!(params.from(), Origin::Point | Origin::Pointer));
            let place = clicked.map_or(params.place(), |at| frame.in_box(at));
            // It starts just after this moment, so a paused player shows none of it.
            self.births.add(params.shot(clicks, frame.time_s + 1e-3, place), params.life_s());
        }
        self.births.forget_before(frame.time_s - params.life_s());
        frame.time_s
    }

    fn fill_table(&mut self, frame: &Frame) {
        let params = Params::of(frame.values);
        self.texels.resize(2 * TABLE_WIDTH, Vec4::ZERO);
        let (outline_row, span_row) = self.texels.split_at_mut(TABLE_WIDTH);
        self.living = self.births.living(self.mark.time_s, params.life_s(), params.most_particles(), span_row);
        let rect = frame.outline_rect();
        let is_new = params.from() == Origin::Outline && self.traced.replace(rect) != Some(rect);
        if is_new {
            rect.trace(outline_row);
        }
        self.revision = self.revision.wrapping_add(u32::from(is_new || self.living.later_spans > 0));
    }

    fn table(&self) -> Table<'_> {
        Table { texels: &self.texels, revision: self.revision }
    }
}
