//! Ball-to-ball collisions.
//!
//! A grid finds the pairs that touch. Each pair pushes with an impulse that is carried over from the last step and
//! corrected a few times in this one, so a deep pile soon holds its own weight and lies still.

use super::motion::STEP_S;
use glam::Vec2;

const SUBSTEPS: u32 = 3;
const SUBSTEP_S: f32 = STEP_S / SUBSTEPS as f32;
/// Pairs this many radii apart are already watched, in case they close within the step.
const MARGIN: f32 = 0.4;
/// Overlap is undone at this rate a second, and no faster than this many radii a second.
const PUSH_RATE: f32 = 36.0;
const MAX_PUSH: f32 = 12.0;
/// The share of its impulse that a contact forgets at each correction, which damps a pile's ringing.
const GIVE: f32 = 0.01;
/// The share of sliding that a contact takes away in a step.
const GRIP: f32 = 0.15;
/// A squeezed ball is slowed in step with the squeeze, as friction slows buried sand. Without it a deep pile rings.
const BURIAL: f32 = 0.3;
const MAX_BURIAL: f32 = 0.15;
/// Slower meetings do not bounce.
const BOUNCE_SPEED: f32 = 0.6;
/// These bound a ball's work, even when thousands are born in one spot.
const MAX_CONTACTS: usize = 12;
const MAX_TRIES_PER_CELL: usize = 16;
/// The grid wraps around, so it covers any space.
const GRID_SIDE: i32 = 128;
const NONE: u32 = u32::MAX;
/// The first bodies stand for the walls.
pub const WALLS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Body {
    pub place: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
    /// 0 for a ball that is gone.
    pub radius: f32,
    pub inverse_mass: f32,
}

#[derive(Clone, Copy)]
struct Contact {
    ball: u32,
    other: u32,
    /// From the other towards the ball.
    normal: Vec2,
    reach: f32,
    mass: f32,
    impulse: f32,
}

#[derive(Clone, Default)]
pub struct Pile {
    pub bodies: Vec<Body>,
    /// In the order of their balls, so that last step's can be found by walking both lists together.
    contacts: Vec<Contact>,
    previous: Vec<Contact>,
    /// The latest ball in each cell, and for each ball the one before it.
    cells: Vec<u32>,
    links: Vec<u32>,
}

impl Pile {
    /// Makes all the room that `balls` will need, and forgets the past. A count that glides resets it with every frame.
    pub fn reset(&mut self, balls: usize) {
        if balls == 0 {
            *self = Self::default();
        }
        for contacts in [&mut self.contacts, &mut self.previous] {
            contacts.clear();
            contacts.reserve(balls * MAX_CONTACTS);
        }
        self.bodies.clear();
        self.bodies.reserve(balls + WALLS);
        // Each step fills these afresh.
        self.cells.resize(if balls > 0 { (GRID_SIDE * GRID_SIDE) as usize } else { 0 }, NONE);
        self.links.resize(balls + WALLS, NONE);
    }

    pub fn has_room_for(&self, balls: usize) -> bool {
        self.links.len() == balls + WALLS
    }

    pub fn step(&mut self, largest_radius: f32, restitution: f32) {
        self.find_contacts(largest_radius);
        let Self { bodies, contacts, .. } = self;
        for contact in contacts.iter() {
            let closing = contact.relative_velocity(bodies);
            let gap = contact.gap(bodies);
            let approach = closing.dot(contact.normal);
            // Both of these only ever take energy away.
            if approach < -BOUNCE_SPEED && gap < -approach * STEP_S {
                contact.push(bodies, contact.normal * (-(1.0 + restitution) * approach * contact.mass));
            } else if contact.impulse > 0.0 {
                contact.push(bodies, (contact.normal * approach - closing) * (GRIP * contact.mass));
                for index in [contact.ball, contact.other] {
                    let body = &mut bodies[index as usize];
                    body.velocity *= 1.0 - (contact.impulse * body.inverse_mass * BURIAL).min(MAX_BURIAL);
                }
            }
        }
        for _ in 0..SUBSTEPS {
            bodies.iter_mut().for_each(|body| body.velocity += body.acceleration * SUBSTEP_S);
            contacts.iter().for_each(|contact| contact.push(bodies, contact.normal * contact.impulse));
            correct(contacts, bodies, MAX_PUSH * largest_radius);
            bodies.iter_mut().for_each(|body| body.place += body.velocity * SUBSTEP_S);
            // Undoing overlap moves balls, but must leave them no speed.
            correct(contacts, bodies, 0.0);
        }
    }

    fn find_contacts(&mut self, largest_radius: f32) {
        let Self { bodies, contacts, previous, cells, links } = self;
        std::mem::swap(contacts, previous);
        contacts.clear();
        cells.fill(NONE);
        let margin = MARGIN * largest_radius;
        let per_cell = 1.0 / (2.0 * largest_radius + margin);
        let mut earlier = previous.as_slice();
        for (index, ball) in bodies.iter().enumerate().skip(WALLS).filter(|(_, ball)| ball.radius > 0.0) {
            let own;
            earlier = &earlier[earlier.iter().take_while(|old| (old.ball as usize) < index).count()..];
            (own, earlier) = earlier.split_at(earlier.iter().take_while(|old| old.ball as usize == index).count());
            let limit = contacts.len() + MAX_CONTACTS;
            let mut touch = |other: u32, normal: Vec2| {
                let Body { radius, inverse_mass, .. } = bodies[other as usize];
                let impulse = own.iter().find(|old| old.other == other).map_or(0.0, |old| old.impulse);
                let reach = ball.radius + radius;
                let mass = 1.0 / (ball.inverse_mass + inverse_mass);
                if contacts.len() < limit {
                    contacts.push(Contact { ball: index as u32, other, normal, reach, mass, impulse });
                }
            };
            for (wall, normal) in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().enumerate() {
                if (ball.place - bodies[wall].place).dot(normal) < ball.radius + margin {
                    touch(wall as u32, normal);
                }
            }
            let column = (ball.place.x * per_cell).floor() as i32;
            let row = (ball.place.y * per_cell).floor() as i32;
            let cell = |right: i32, up: i32| {
                ((row.wrapping_add(up) & (GRID_SIDE - 1)) * GRID_SIDE + (column.wrapping_add(right) & (GRID_SIDE - 1)))
                    as usize
            };
            for around in 0..9 {
                let mut other = cells[cell(around % 3 - 1, around / 3 - 1)];
                for _ in 0..MAX_TRIES_PER_CELL {
                    let Some(neighbour) = bodies.get(other as usize) else { break };
                    // The nudge parts two balls that are in the very same place.
                    let apart = ball.place - neighbour.place + Vec2::new(1e-7, 0.0);
                    let within = ball.radius + neighbour.radius + margin;
                    if apart.length_squared() < within * within {
                        touch(other, apart / (apart.length() + 1e-12));
                    }
                    other = links[other as usize];
                }
            }
            links[index] = std::mem::replace(&mut cells[cell(0, 0)], index as u32);
        }
    }
}

fn correct(contacts: &mut [Contact], bodies: &mut [Body], max_push: f32) {
    for contact in contacts {
        let gap = contact.gap(bodies);
        let allowed = if gap > 0.0 { gap / SUBSTEP_S } else { (gap * PUSH_RATE).max(-max_push) };
        let approach = contact.relative_velocity(bodies).dot(contact.normal);
        let impulse = (contact.impulse * (1.0 - GIVE) - contact.mass * (approach + allowed)).max(0.0);
        contact.push(bodies, contact.normal * (impulse - contact.impulse));
        contact.impulse = impulse;
    }
}

impl Contact {
    #[inline(always)]
    fn gap(&self, bodies: &[Body]) -> f32 {
        (bodies[self.ball as usize].place - bodies[self.other as usize].place).dot(self.normal) - self.reach
    }

    #[inline(always)]
    fn relative_velocity(&self, bodies: &[Body]) -> Vec2 {
        bodies[self.ball as usize].velocity - bodies[self.other as usize].velocity
    }

    #[inline(always)]
    fn push(&self, bodies: &mut [Body], impulse: Vec2) {
        let ball = &mut bodies[self.ball as usize];
        ball.velocity += impulse * ball.inverse_mass;
        let other = &mut bodies[self.other as usize];
        other.velocity -= impulse * other.inverse_mass;
    }
}
