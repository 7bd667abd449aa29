//! The outline of the element that an effect is attached to.

use crate::{animation::clock::unit_vector, passes::TABLE_WIDTH};
use glam::{Vec2, Vec4, Vec4Swizzles};
use std::f32::consts::PI;

/// The rounded rectangle that `beam` runs round, and that `emitter` can give birth on.
///
/// ```
/// use motefx::{Outline, Player};
///
/// let button = Outline { centre: [0.5, 0.8], size: [0.3, 0.12], radii: [[12.0; 2]; 4], ..Outline::CARD };
/// Player::new("beam")?.set_outline(Some(button))?;
/// # Ok::<(), motefx::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS, serde::Serialize), serde(rename_all = "camelCase"))]
pub struct Outline {
    /// As shares of the frame, from its top left.
    pub centre: [f32; 2],
    /// As shares of the frame's width and height.
    pub size: [f32; 2],
    /// Across and down for each corner, clockwise from the top left, in CSS pixels. Radii that overlap shrink, as in CSS.
    pub radii: [[f32; 2]; 4],
    /// In degrees clockwise.
    pub rotation: f32,
    /// How many CSS pixels the frame's short side stands for, at whatever size it is drawn.
    pub short_side: f32,
    /// The frame is that of a control or a card, and `emitter` takes a small one to be larger than it is.
    pub is_element: bool,
}

/// Light turns a corner that is any sharper with a visible kink.
const SHARPEST_PX: f32 = 3.0;
const STEPS_PER_CORNER: usize = 64;

impl Outline {
    /// What there is when none has been given.
    pub const CARD: Self = Self {
        centre: [0.5; 2],
        size: [0.6; 2],
        radii: [[20.0; 2]; 4],
        rotation: 0.0,
        short_side: 360.0,
        is_element: false,
    };
    /// The same over a picture.
    pub const EDGE: Self = Self { size: [1.0; 2], radii: [[0.0; 2]; 4], ..Self::CARD };

    pub(crate) fn is_valid(&self) -> bool {
        let mut lengths = self.radii.as_flattened().iter().chain(&self.size);
        let is_placed = Vec2::from(self.centre).extend(self.rotation).extend(self.short_side).is_finite();
        is_placed && self.short_side > 0.0 && lengths.all(|length| (0.0..f32::INFINITY).contains(length))
    }

    /// In a box of these proportions.
    pub(crate) fn in_box(&self, box_size: Vec2) -> RoundedRect {
        let box_css_px = box_size / box_size.min_element() * self.short_side;
        let size = (Vec2::from(self.size) * box_css_px).max(Vec2::ONE);
        let radii = self.radii.map(|pair| Vec2::from(pair).max(Vec2::splat(SHARPEST_PX)));
        let [top_left, top_right, bottom_right, bottom_left] = radii;
        let across = (top_left + top_right).max(bottom_left + bottom_right).x;
        let down = (top_left + bottom_left).max(top_right + bottom_right).y;
        let fit = (size / Vec2::new(across, down)).min_element().min(1.0);
        RoundedRect {
            centre: Vec2::new(self.centre[0], 1.0 - self.centre[1]) * box_css_px,
            half_size: size / 2.0,
            radii: radii.map(|pair| pair * fit),
            axis: unit_vector(f64::from(self.rotation) / -360.0),
        }
    }
}

/// In CSS pixels from the lower left corner of the widget's box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundedRect {
    pub centre: Vec2,
    pub half_size: Vec2,
    /// Clockwise from the top left.
    pub radii: [Vec2; 4],
    /// Its own x axis.
    pub axis: Vec2,
}

impl RoundedRect {
    /// A quarter of an ellipse is taken by Ramanujan's formula.
    pub fn perimeter(&self) -> f32 {
        let arc = |&Vec2 { x, y }: &Vec2| PI / 4.0 * (3.0 * (x + y) - ((3.0 * x + y) * (x + 3.0 * y)).sqrt());
        let saved: f32 = self.radii.iter().map(|radii| radii.element_sum() - arc(radii)).sum();
        4.0 * self.half_size.element_sum() - saved
    }

    /// Fills a row of a table with evenly spaced places and their outward normals, clockwise from the top left corner.
    pub fn trace(&self, row: &mut [Vec4]) {
        let vertices: [Vec4; 4 * (STEPS_PER_CORNER + 1) + 1] = std::array::from_fn(|index| self.vertex(index));
        let length = |ends: &[Vec4]| (ends[1] - ends[0]).xy().length();
        let spacing = vertices.windows(2).map(length).sum::<f32>() / TABLE_WIDTH as f32;
        let mut texels = (0..).zip(row).peekable();
        let mut passed = 0.0;
        for ends in vertices.windows(2) {
            let edge = length(ends);
            while let Some((index, texel)) = texels.next_if(|(index, _)| *index as f32 * spacing < passed + edge) {
                *texel = ends[0].lerp(ends[1], (index as f32 * spacing - passed) / edge);
            }
            passed += edge;
        }
    }

    fn vertex(&self, index: usize) -> Vec4 {
        let corner = index / (STEPS_PER_CORNER + 1) % 4;
        let quarters = corner as f64 + (index % (STEPS_PER_CORNER + 1)) as f64 / STEPS_PER_CORNER as f64;
        let side = [Vec2::new(-1.0, 1.0), Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::NEG_ONE][corner];
        let radii = self.radii[corner];
        let outward = unit_vector(0.5 - quarters / 4.0);
        let place = side * (self.half_size - radii) + outward * radii;
        (self.centre + self.axis.rotate(place), self.axis.rotate((outward / radii).normalize())).into()
    }
}
