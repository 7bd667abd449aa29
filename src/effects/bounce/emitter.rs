//! When balls are born, and how each one starts.

use super::{
    Frame, Params, SHORT_SIDE, Shape,
    motion::{Forces, STEP_S, STEPS_PER_S},
};
use crate::{animation::clock::unit_vector, random::Random};
use glam::{Vec2, Vec4, Vec4Swizzles};

/// Births are counted from the last change of rate and never summed step by step, so a replay may start anywhere.
#[derive(Clone, Copy, Default)]
pub struct Schedule {
    rate: f64,
    from_step: f64,
    due_then: f64,
}

impl Schedule {
    pub fn set_rate(&mut self, rate: f64, step: f64) {
        if rate != self.rate {
            *self = Self { rate, from_step: step, due_then: self.due(step) };
        }
    }

    fn due(&self, step: f64) -> f64 {
        self.due_then + self.rate * (step - self.from_step) / STEPS_PER_S
    }

    /// How many balls are born before `step`.
    pub fn born_before(&self, step: f64, burst: f64) -> f64 {
        (self.due(step) / burst).ceil() * burst
    }

    /// Seconds from `step` until the ball with this serial number is born.
    pub fn wait_s(&self, serial: f64, step: f64, burst: f64) -> f32 {
        ((((serial / burst).floor() * burst - self.due(step)) / self.rate) as f32).clamp(0.0, STEP_S)
    }
}

/// Place, velocity and traits of a ball `wait_s` before its birth, as if it were already in flight.
/// Shaders hide it until then, so a fast stream leaves the emitter evenly instead of in clumps, one a step.
pub fn newborn(frame: &Frame, forces: &Forces, serial: f64, wait_s: f32) -> [Vec2; 3] {
    let params = Params::of(frame.values);
    let mut random = Random::new(frame.seed, serial as u64 as u32);
    let grade = random.unit();
    // A firework's sparks all start where its burst does, which is well away from the last one.
    let is_firework = params.shape() == Shape::Firework;
    let shell = (serial / f64::from(params.burst())).floor() + f64::from(frame.seed);
    let site = unit_vector(shell * 0.41);
    let (along, up) = if is_firework { (site.x, site.y * params.breadth() * 0.2) } else { (random.signed(), 0.0) };
    let across = params.x() - 0.5 + params.breadth() * along / 2.0;
    let clicked = frame.clicks.and(frame.origin).map(|at| at - 0.5);
    let place = clicked.unwrap_or(Vec2::new(across, 0.5 - params.y() + up)) * frame.shape * SHORT_SIDE;
    // A narrow jet is densest in its middle, which rounds its top.
    let fan = if params.spread() < 180.0 { random.unit() - random.unit() } else { random.signed() };
    let degrees = params.direction() + params.spread() * fan / 2.0;
    // A jet keeps close to full speed, while a wide fan fills its inside.
    let slack = 0.25 + params.spread().min(120.0) / 200.0;
    let luck = random.unit();
    // Those lie on a sphere, seen flat.
    let share = if is_firework { (1.0 - luck * luck).sqrt() } else { 1.0 - slack * luck };
    let speed = params.launch() * share * (1.0 - 0.2 * (fan * fan).min(1.0 - params.spread() / 360.0));
    let velocity = unit_vector(f64::from(degrees) / 360.0) * speed;
    let earlier = velocity - forces.on(Vec4::splat(grade)).1.xy() * wait_s;
    [place - (earlier + velocity) * (wait_s / 2.0), earlier, Vec2::new(grade, -wait_s)]
}
