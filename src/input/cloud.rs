//! A model as the engine takes it: points on its surface, in an order of which any first few are an even sample.

use glam::{Vec3, Vec4};

pub const MAX_POINTS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloud {
    pub points: u32,
    /// Of the surface, within a ball of radius 1.
    pub area: f32,
}

pub struct Point {
    pub place: Vec3,
    pub color: Option<Vec3>,
    /// Outwards, if the model is closed. Zero for a bare vertex.
    pub normal: Vec3,
}

impl Point {
    /// Four whole numbers of 24 bits, which floats hold exactly. Each axis has 16 bits of the place over 8 of the
    /// normal, and the last is the colour, or -1. `shaders/model/points.vs` reads them back.
    pub fn texel(&self) -> Vec4 {
        let whole = |unit: Vec3, steps: f32| ((unit.clamp(-Vec3::ONE, Vec3::ONE) + 1.0) * steps).round();
        let bytes = self.color.map(|color| (color.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round());
        let color = bytes.map_or(-1.0, |bytes| bytes.dot(Vec3::new(65536.0, 256.0, 1.0)));
        (whole(self.place, 32767.0) * 256.0 + whole(self.normal, 127.0)).extend(color)
    }
}
