//! A model's triangles, and an even scatter of points over them.

use crate::model::random::Random;
use glam::{Vec2, Vec3};

/// The R2 sequence, from the plastic number. Any run of it covers a square with no clumps and no holes.
const R2_STEP: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_3];
/// The cosine of 30 degrees. A face that leans further than that from a corner's normal has a sharp edge there.
const CREASE: f32 = 0.866;
/// Sizes the points of a model that has no faces.
const BARE_AREA: f32 = 1.5;

/// Within a ball of radius 1. A colour is NaN where the file gave none.
pub struct Mesh {
    pub places: Vec<Vec3>,
    pub colors: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

pub struct Point {
    pub place: Vec3,
    pub color: Vec3,
    /// Outwards, if the model is closed. Zero for a bare vertex.
    pub normal: Vec3,
}

impl Mesh {
    /// About `count` points and the area that they cover. They are shuffled, so the first few are an even sample too.
    pub fn sample(&self, count: u32) -> (Vec<Point>, f32) {
        let area: f64 = self.triangles.iter().map(|corners| f64::from(self.area_vector(corners).length())).sum();
        let (mut points, area) =
            if area > 1e-9 { (self.on_faces(count, area), area as f32) } else { (self.on_vertices(count), BARE_AREA) };
        let mut random = Random::new(0, 0);
        for at in 1..points.len() {
            points.swap(at, (random.unit() * at as f32) as usize);
        }
        (points, area)
    }

    fn area_vector(&self, corners: &[u32; 3]) -> Vec3 {
        let [a, b, c] = at_corners(&self.places, corners);
        (b - a).cross(c - a) / 2.0
    }

    /// Walks the triangles in steps of equal area, so each gets its share of points to within one.
    fn on_faces(&self, count: u32, area: f64) -> Vec<Point> {
        let (mut normals, mut volume) = (vec![Vec3::ZERO; self.places.len()], 0.0);
        for corners in &self.triangles {
            let face = self.area_vector(corners);
            let places = at_corners(&self.places, corners);
            volume += face.dot(places[0]);
            let Some(flat) = face.try_normalize() else { continue };
            // Weighted by angle, so that it does not matter how a face was cut into triangles.
            for (corner, &at) in corners.iter().enumerate() {
                let [next, last] = [1, 2].map(|step| places[(corner + step) % 3] - places[corner]);
                normals[at as usize] += flat * next.cross(last).length().atan2(next.dot(last));
            }
        }
        let (mut points, mut owed) = (Vec::new(), 0.5);
        for corners in &self.triangles {
            let face = self.area_vector(corners);
            owed += f64::from(face.length()) / area * f64::from(count);
            if owed < 1.0 {
                continue;
            }
            let flat = face.normalize_or_zero();
            let smooth = at_corners(&normals, corners).map(Vec3::normalize_or_zero);
            let smooth = smooth.map(|normal| if normal.dot(flat) > CREASE { normal } else { flat });
            while owed >= 1.0 {
                owed -= 1.0;
                let square = Vec2::from(R2_STEP.map(|step| (step * points.len() as f64 + 0.5).fract() as f32));
                // The half of the square that is past the diagonal is folded back onto the triangle.
                let along = if square.x + square.y > 1.0 { 1.0 - square } else { square };
                let mix = |[a, b, c]: [Vec3; 3]| a + (b - a) * along.x + (c - a) * along.y;
                points.push(Point {
                    place: mix(at_corners(&self.places, corners)),
                    color: mix(at_corners(&self.colors, corners)),
                    normal: mix(smooth).normalize_or_zero() * volume.signum(),
                });
            }
        }
        points
    }

    fn on_vertices(&self, count: u32) -> Vec<Point> {
        let vertices = self.places.iter().zip(&self.colors).step_by(self.places.len().div_ceil(count as usize));
        vertices.map(|(&place, &color)| Point { place, color, normal: Vec3::ZERO }).collect()
    }
}

fn at_corners(values: &[Vec3], corners: &[u32; 3]) -> [Vec3; 3] {
    corners.map(|at| values[at as usize])
}
