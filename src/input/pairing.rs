//! Decides where each patch of one picture lands in another.
//!
//! Both are cut into a coarse grid. Patches start out staying put, and two swap destinations whenever that lowers
//! their summed squared distance in place and colour. That tends to optimal transport, whose paths are short and
//! do not cross needlessly, so like colours travel together to where they belong. A patch that is the same in both stays put.

use crate::{
    passes::{Slot, TABLE_WIDTH},
    random::Random,
};
use glam::{Vec2, Vec4};

/// Patches along each side; `shaders/explode/morph.vs` has the same number.
pub const SIDE: usize = 64;
const PATCHES: usize = SIDE * SIDE;
const SWAP_ROUNDS: usize = 240;
/// The rounds after those each settle one row of flights. All are about as long.
pub const ROUNDS: usize = SWAP_ROUNDS + SIDE;
/// Changing one channel from nothing to full costs as much as crossing this much of the picture, squared.
const COLOR_WEIGHT: f32 = 1.5;
const SEEN: f32 = 0.02;
/// The cost of staying, below which a patch has not changed.
const SAME: f32 = 3e-4;

/// RGBA bytes, rows from the top.
pub type Thumbnail = [u8; PATCHES * 4];

/// Worked out a few rounds at a time, so that it can be done ahead, between frames.
#[derive(Clone)]
pub struct Pairing {
    /// Of the two pictures.
    pub slots: [Slot; 2],
    /// Another for each new pairing.
    pub revision: u32,
    /// For each flight, the patch it starts at and the one it ends at, as columns and rows from the bottom.
    pub flights: Vec<Vec4>,
    /// Each patch's colour in the first picture, and then in the second.
    colors: Vec<Vec4>,
    ends: Vec<u32>,
    random: Random,
    round: usize,
}

impl Pairing {
    pub fn new(slots: [Slot; 2], revision: u32, thumbnails: &[Thumbnail; 2]) -> Self {
        let mut colors = vec![Vec4::ZERO; 2 * PATCHES];
        let mut ends = vec![0; PATCHES];
        for (index, own) in colors.iter_mut().enumerate() {
            *own = color(&thumbnails[index / PATCHES % 2], index % PATCHES);
        }
        ends.iter_mut().zip(0..).for_each(|(end, start)| *end = start);
        let flights = vec![Vec4::ZERO; PATCHES.next_multiple_of(TABLE_WIDTH)];
        Self { slots, revision, flights, colors, ends, random: Random::new(0, 0), round: 0 }
    }

    /// Returns whether it is finished.
    pub fn work(&mut self, rounds: usize) -> bool {
        for round in self.round..ROUNDS.min(self.round + rounds) {
            match round.checked_sub(SWAP_ROUNDS) {
                None => self.swap(round),
                Some(row) => (row * SIDE..(row + 1) * SIDE).for_each(|start| self.settle(start)),
            }
            self.round += 1;
        }
        self.round == ROUNDS
    }

    fn swap(&mut self, round: usize) {
        let reach = (SIDE >> (round % 6)) as f32;
        for one in 0..PATCHES {
            // A partner near this patch, or near where a neighbour is going, is the likeliest to be worth a swap.
            let neighbour = one ^ [0, 0, 0, 1, SIDE, 3, 3 * SIDE][round % 7];
            let around = place(if neighbour == one { one } else { self.end(neighbour) });
            let near = (around + 0.5 + Vec2::new(self.random.signed(), self.random.signed()) * reach).abs();
            let other = near.y as usize % SIDE * SIDE + near.x as usize % SIDE;
            let own = self.end(one);
            let theirs = self.end(other);
            let is_better =
                self.cost(one, theirs) + self.cost(other, own) < self.cost(one, own) + self.cost(other, theirs);
            if is_better && self.cost(one, one).min(self.cost(other, other)) > SAME {
                self.ends.swap(one, other);
            }
        }
    }

    fn end(&self, start: usize) -> usize {
        self.ends[start] as usize
    }

    fn cost(&self, start: usize, end: usize) -> f32 {
        place(start).distance_squared(place(end)) / PATCHES as f32
            + COLOR_WEIGHT * self.colors[start].distance_squared(self.colors[PATCHES + end])
    }

    /// Where one shape has more patches than the other, the spare ones share a neighbour's other end.
    fn settle(&mut self, start: usize) {
        let flight = |start: usize| {
            let end = self.end(start);
            ([start, end], [self.colors[start].w > SEEN, self.colors[PATCHES + end].w > SEEN])
        };
        let (mut ends, sides) = flight(start);
        if sides[0] != sides[1] {
            let kept = usize::from(sides[1]);
            let mut nearest = f32::MAX;
            for (whole, sides) in (0..PATCHES).map(flight) {
                let distance = (place(whole[kept]) - place(ends[kept])).length_squared();
                if sides == [true; 2] && distance < nearest {
                    nearest = distance;
                    ends[1 - kept] = whole[1 - kept];
                }
            }
        }
        self.flights[start] = (place(ends[0]), place(ends[1])).into();
    }
}

fn place(patch: usize) -> Vec2 {
    Vec2::new((patch % SIDE) as f32, (patch / SIDE) as f32)
}

/// Rows from the bottom. Being there at all weighs more than any colour, so a shape always goes to a shape.
fn color(bytes: &Thumbnail, patch: usize) -> Vec4 {
    let texel: [u8; 4] = bytes.as_chunks().0[(SIDE - 1 - patch / SIDE) * SIDE + patch % SIDE];
    let color = Vec4::new(texel[0].into(), texel[1].into(), texel[2].into(), texel[3].into()) / 255.0;
    (color * color.w).with_w((color.w * 8.0).min(2.0))
}
