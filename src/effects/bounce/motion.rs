//! One step of flight, two balls to a SIMD vector.
//!
//! Flight under a constant force and the moment of meeting a wall are both solved exactly, so the step's length
//! changes no path and a lossless ball keeps its energy. `shaders/bounce/flight.glsl` does the same between steps.

use super::{
    Frame, Params, SHORT_SIDE, Walls,
    pile::{Body, Pile, WALLS},
};
use glam::{Vec2, Vec4, Vec4Swizzles};

pub const STEPS_PER_S: f64 = crate::effects::Tick::PER_S;
pub const STEP_S: f32 = 1.0 / STEPS_PER_S as f32;

/// Speeds below which a pile counts as still. The mean is two pixels a second in a widget 720 high.
const CALM_MEAN: f32 = 0.012;
const CALM_FASTEST: f32 = 0.6;

/// Two balls: their places (x, y, x, y), their velocities, and their traits (grade, age, grade, age).
/// A grade is a ball's own random number in `0..1`, which sets its size, mass and colour.
pub type Pair = [Vec4; 3];

pub fn ball(pairs: &[Pair], slot: usize) -> [Vec2; 3] {
    pairs[slot / 2].map(|both| if slot.is_multiple_of(2) { both.xy() } else { both.zw() })
}

pub fn set_ball(pairs: &mut [Pair], slot: usize, ball: [Vec2; 3]) {
    for (both, own) in pairs[slot / 2].iter_mut().zip(ball) {
        *both = if slot.is_multiple_of(2) { (own, both.zw()) } else { (both.xy(), own) }.into();
    }
}

/// The lower left and upper right corners of the space that balls stay in.
pub fn walls(frame: &Frame) -> (Vec2, Vec2) {
    const FAR: Vec2 = Vec2::splat(1e6);
    let half = frame.shape * (SHORT_SIDE / 2.0);
    match Params::of(frame.values).walls() {
        Walls::Box => (-half, half),
        Walls::Floor => (Vec2::new(-FAR.x, -half.y), FAR),
        Walls::None => (-FAR, FAR),
    }
}

/// Colliding balls that would fill more than half of the widget are made smaller.
pub fn largest_radius(frame: &Frame) -> f32 {
    let params = Params::of(frame.values);
    let mean_scale = 1.0 - params.variety() * 0.62;
    let room = (frame.shape.element_product() / (6.3 * params.most_balls() as f32)).sqrt() * SHORT_SIDE / mean_scale;
    if params.collides() { params.size().min(room) } else { params.size() }
}

/// Balls near a moving pointer are carried along with it, pushed out of its way and tossed up.
pub fn stir(frame: &Frame, pairs: &mut [Pair]) {
    const REACH: f32 = 0.9;
    let both = |vector: Vec2| Vec4::from((vector, vector)) * Vec4::from((frame.shape, frame.shape)) * SHORT_SIDE;
    let at = both(frame.pointer.at - 0.5);
    let carry = both(frame.pointer.velocity).min(Vec4::splat(12.0)).max(Vec4::splat(-12.0));
    let strength = frame.pointer.stir * Params::of(frame.values).pointer();
    for [place, velocity, _] in pairs {
        let away = (*place - at) / REACH;
        let squares = away * away;
        let nearness = (1.0 - squares - squares.yxwz()).max(Vec4::ZERO) * strength;
        *velocity += (carry * 1.5 + away * 7.0 + Vec4::new(0.0, 5.0, 0.0, 5.0) - *velocity) * nearness * 0.3;
    }
}

/// The settings of a step, spread over both balls' lanes.
pub struct Forces {
    gravity: Vec4,
    /// The wind's acceleration of a ball of full size.
    wind: Vec4,
    damping: f32,
    restitution: f32,
    size: f32,
    variety: f32,
    low: Vec4,
    high: Vec4,
}

impl Forces {
    pub fn new(frame: &Frame) -> Self {
        let params = Params::of(frame.values);
        let both = |vector: Vec2| Vec4::from((vector, vector));
        let (low, high) = walls(frame);
        Self {
            gravity: both(Vec2::NEG_Y * params.gravity()),
            wind: both(Vec2::X * params.wind() / params.mass()),
            damping: 1.0 / (1.0 + params.drag() * STEP_S),
            restitution: params.restitution(),
            size: largest_radius(frame),
            variety: params.variety(),
            low: both(low),
            high: both(high),
        }
    }

    /// Radius and acceleration. Small balls outnumber large ones, and mass follows area.
    #[inline(always)]
    pub fn on(&self, grade: Vec4) -> (Vec4, Vec4) {
        let scale = 1.0 - self.variety * (1.0 - grade * grade);
        (scale * self.size, self.gravity + self.wind / (scale * scale))
    }

    pub fn step(&self, pairs: &mut [Pair]) {
        for [place, velocity, traits] in pairs {
            let (radius, acceleration) = self.on(traits.xxzz());
            let start = *velocity * self.damping;
            *velocity = start + acceleration * STEP_S;
            *place += (start + *velocity) * (STEP_S / 2.0);
            *traits += Vec4::new(0.0, STEP_S, 0.0, STEP_S);
            let inside = place.max(self.low + radius).min(self.high - radius);
            if inside.cmpne(*place).any() {
                self.rebound(place, velocity, inside, acceleration);
            }
        }
    }

    /// The same step for balls that hit each other. Returns whether they have all but stopped.
    pub fn step_colliding(&self, pairs: &mut [Pair], balls: usize, lifetime_s: f32, pile: &mut Pile) -> bool {
        pile.bodies.clear();
        pile.bodies.extend(
            [self.low, self.low, self.high, self.high].map(|corner| Body { place: corner.xy(), ..Body::default() }),
        );
        for slot in 0..balls {
            let [place, velocity, traits] = ball(pairs, slot);
            let (radius, acceleration) = self.on(Vec4::splat(traits.x));
            // It shrinks away at the end of its life, as the shader draws it.
            let left = if lifetime_s > 0.0 { ((1.0 - traits.y / lifetime_s) * 5.0).clamp(0.0, 1.0) } else { 1.0 };
            let velocity = velocity * self.damping;
            let acceleration = acceleration.xy();
            let inverse_mass = 1.0 / (radius.x * radius.x);
            pile.bodies.push(Body { place, velocity, acceleration, radius: radius.x * left, inverse_mass });
        }
        pile.step(self.size, self.restitution.min(0.95));
        let mut fastest = 0f32;
        let mut total = 0.0;
        for (slot, body) in pile.bodies[WALLS..].iter().enumerate() {
            let place = body.place.max(self.low.xy() + body.radius).min(self.high.xy() - body.radius);
            let [before, _, traits] = ball(pairs, slot);
            set_ball(pairs, slot, [place, body.velocity, traits + Vec2::new(0.0, STEP_S)]);
            let speed = place.distance(before) / STEP_S;
            fastest = fastest.max(speed);
            total += speed;
        }
        fastest < CALM_FASTEST && total < CALM_MEAN * balls as f32
    }

    /// Takes each lane that is past a wall back to its moment of impact, and flies the rest of the step from there.
    #[inline(always)]
    fn rebound(&self, place: &mut Vec4, velocity: &mut Vec4, wall: Vec4, acceleration: Vec4) {
        let outward = Vec4::ONE.copysign(*place - wall);
        let depth = (*place - wall).abs();
        let speed = *velocity * outward;
        let push = acceleration * outward;
        let hit = depth.cmpgt(Vec4::ZERO) & speed.cmpgt(Vec4::ZERO);
        let impact = (speed * speed - 2.0 * push * depth).max(Vec4::ZERO).sqrt();
        let since_s = (2.0 * depth / (speed + impact)).min(Vec4::splat(STEP_S));
        let rebound = impact * self.restitution;
        let clearance = (rebound - push * since_s / 2.0) * since_s;
        // A hop shorter than the step leaves the ball on the wall, which is how it comes to rest.
        let leaving = Vec4::select(clearance.cmpgt(Vec4::ZERO), rebound - push * since_s, rebound);
        *place = Vec4::select(hit, wall - outward * clearance.max(Vec4::ZERO), wall);
        *velocity = Vec4::select(hit, -outward * leaving, *velocity);
        // A wall that takes speed also grips the ball along itself.
        let grip = Vec4::splat(1.0 - 0.1 * (1.0 - self.restitution));
        *velocity *= Vec4::select(hit, grip, Vec4::ONE).yxwz();
    }
}
