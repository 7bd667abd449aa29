//! One step of flight, two balls to a SIMD vector.
//!
//! Flight under a constant force and the moment of meeting a wall are both solved exactly, so the step's length
//! changes no path and a lossless ball keeps its energy. `shaders/bounce/flight.glsl` does the same between steps.

use super::{Frame, Params, SHORT_SIDE, Walls};
use glam::{Vec2, Vec4, Vec4Swizzles};

pub const STEPS_PER_S: f64 = 60.0;
pub const STEP_S: f32 = 1.0 / STEPS_PER_S as f32;

/// Two balls: their places (x, y, x, y), their velocities, and their traits (grade, age, grade, age).
/// A grade is a ball's own random number in `0..1`, which sets its size, mass and colour.
pub type Pair = [Vec4; 3];

/// The lower left and upper right corners of the space that balls stay in.
pub fn walls(frame: &Frame) -> (Vec2, Vec2) {
    const FAR: Vec2 = Vec2::splat(1e6);
    let half = frame.shape * (SHORT_SIDE / 2.0);
    match Params(frame.values).walls() {
        Walls::Box => (-half, half),
        Walls::Floor => (Vec2::new(-FAR.x, -half.y), FAR),
        Walls::None => (-FAR, FAR),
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
        let params = Params(frame.values);
        let both = |vector: Vec2| Vec4::from((vector, vector));
        let (low, high) = walls(frame);
        Self {
            gravity: both(Vec2::NEG_Y * params.gravity()),
            wind: both(Vec2::X * params.wind() / params.mass()),
            damping: 1.0 / (1.0 + params.drag() * STEP_S),
            restitution: params.restitution(),
            size: params.size(),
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

    /// Takes each lane that is past a wall back to its moment of impact, and flies the rest of the step from there.
    #[inline(always)]
    fn rebound(&self, place: &mut Vec4, velocity: &mut Vec4, wall: Vec4, acceleration: Vec4) {
        let outward = Vec4::ONE.copysign(*place - wall);
        let (depth, speed, push) = ((*place - wall).abs(), *velocity * outward, acceleration * outward);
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
