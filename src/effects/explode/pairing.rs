//! Decides where each patch of one picture lands in another.
//!
//! Both are cut into a coarse grid. Patches start out staying put, and two swap destinations whenever that lowers
//! their summed squared distance in place and colour. That tends to optimal transport, whose paths are short and
//! do not cross needlessly, so like colours travel together to where they belong.

use crate::model::{pass::TABLE_WIDTH, random::Random};
use glam::{Vec2, Vec4};

/// Patches along each side; `shaders/explode/morph.vert` has the same number.
pub const SIDE: usize = crate::effects::Thumbnails::SIDE;
const PATCHES: usize = SIDE * SIDE;
const ROUNDS: usize = 240;
/// Changing one channel from nothing to full costs as much as crossing this much of the picture, squared.
const COLOR_WEIGHT: f32 = 1.5;
const SEEN: f32 = 0.02;

/// Takes two thumbnails as RGBA bytes, rows from the top. Each entry of the result is a flight: the patch it starts
/// at and the one it ends at, as columns and rows from the bottom.
pub fn pair(from: &[u8], to: &[u8]) -> Vec<Vec4> {
    let [from, to] = [from, to].map(colors);
    let cost = |start: usize, end: usize| {
        (place(start) - place(end)).length_squared() / PATCHES as f32
            + COLOR_WEIGHT * (from[start] - to[end]).length_squared()
    };
    let mut random = Random::new(0, 0);
    let mut ends: Vec<usize> = (0..PATCHES).collect();
    for round in 0..ROUNDS {
        let reach = (SIDE >> (round % 6)) as f32;
        for one in 0..PATCHES {
            // A partner near this patch, or near where a neighbour is going, is the likeliest to be worth a swap.
            let around = place(if round % 7 < 3 { one } else { ends[one ^ [1, SIDE, 3, 3 * SIDE][round % 7 - 3]] });
            let near = (around + 0.5 + Vec2::new(random.signed(), random.signed()) * reach).abs();
            let other = near.y as usize % SIDE * SIDE + near.x as usize % SIDE;
            if cost(one, ends[other]) + cost(other, ends[one]) < cost(one, ends[one]) + cost(other, ends[other]) {
                ends.swap(one, other);
            }
        }
    }

    let is_whole = |start: usize| from[start].w > SEEN && to[ends[start]].w > SEEN;
    let mut flights = vec![Vec4::ZERO; PATCHES.next_multiple_of(TABLE_WIDTH)];
    for (start, flight) in flights.iter_mut().enumerate().take(PATCHES) {
        let mut patches = [start, ends[start]];
        // Where one shape has more patches than the other, the spare ones share a neighbour's other end.
        let sides = [from[start].w > SEEN, to[ends[start]].w > SEEN];
        if sides[0] != sides[1] {
            let (kept, mut nearest) = (usize::from(sides[1]), f32::MAX);
            for whole in (0..PATCHES).filter(|&other| is_whole(other)).map(|other| [other, ends[other]]) {
                let distance = (place(whole[kept]) - place(patches[kept])).length_squared();
                if distance < nearest {
                    (nearest, patches[1 - kept]) = (distance, whole[1 - kept]);
                }
            }
        }
        *flight = (place(patches[0]), place(patches[1])).into();
    }
    flights
}

fn place(patch: usize) -> Vec2 {
    Vec2::new((patch % SIDE) as f32, (patch / SIDE) as f32)
}

/// Rows from the bottom. Being there at all weighs more than any colour, so a shape always goes to a shape.
fn colors(bytes: &[u8]) -> Vec<Vec4> {
    let color = |patch: usize| {
        let at = ((SIDE - 1 - patch / SIDE) * SIDE + patch % SIDE) * 4;
        let color = Vec4::from_array([0, 1, 2, 3].map(|channel| f32::from(bytes[at + channel]) / 255.0));
        (color * color.w).with_w((color.w * 8.0).min(2.0))
    };
    (0..PATCHES).map(color).collect()
}
