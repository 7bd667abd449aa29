//! A model's triangles, and an even scatter of points over them.

use crate::{
    input::cloud::{Cloud, MAX_POINTS, Point},
    passes::TABLE_WIDTH,
    random::Random,
};
use glam::{Vec2, Vec3, Vec4};

/// The R2 sequence, from the plastic number. Any run of it covers a square with no clumps and no holes.
const R2_STEP: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_3];
/// The same for a line, from the golden ratio.
const R1_STEP: f64 = 0.618_033_988_749_894_9;
/// The cosine of 30 degrees. A face that leans further than that from a corner's normal has a sharp edge there.
const CREASE: f32 = 0.866;
/// Sizes the points of a model that has no faces.
const BARE_AREA: f32 = 1.5;

/// Within a ball of radius 1.
pub struct Mesh {
    pub places: Vec<Vec3>,
    pub colors: Vec<Option<Vec3>>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// As many points as any effect draws, in whole rows of texels.
    pub fn table(&self) -> (Cloud, Vec<Vec4>) {
        let mut texels = Vec::new();
        let cloud = self.sample(MAX_POINTS, |point| texels.push(point.texel()));
        texels.resize(texels.len().next_multiple_of(TABLE_WIDTH), Vec4::ZERO);
        (cloud, texels)
    }

    /// Gives `take` up to `count` points, in an order of which any first few are an even sample too.
    pub fn sample(&self, count: u32, take: impl FnMut(Point)) -> Cloud {
        let add = |sum: &mut f64, corners| {
            *sum += f64::from(self.area_vector(corners).length());
            Some(*sum)
        };
        let areas_up_to: Vec<f64> = self.triangles.iter().scan(0.0, add).collect();
        match areas_up_to.last() {
            Some(&area) if area > 1e-9 => {
                self.on_faces(count, &areas_up_to).for_each(take);
                Cloud { points: count, area: area as f32 }
            }
            _ => {
                self.on_vertices().take(count as usize).for_each(take);
                Cloud { points: count.min(self.places.len() as u32), area: BARE_AREA }
            }
        }
    }

    fn area_vector(&self, corners: &[u32; 3]) -> Vec3 {
        let [a, b, c] = at_corners(&self.places, corners);
        (b - a).cross(c - a) / 2.0
    }

    /// Each vertex's normal, and whether the faces are wound outwards (1) or inwards (-1).
    fn normals(&self) -> (Vec<Vec3>, f32) {
        let mut normals = vec![Vec3::ZERO; self.places.len()];
        let mut volume = 0f32;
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
        (normals, volume.signum())
    }

    /// With the triangles laid end to end by area, one sequence picks a triangle and another the place in it. So after
    /// any number of points each triangle has close to its share, evenly spread.
    fn on_faces(&self, count: u32, areas_up_to: &[f64]) -> impl Iterator<Item = Point> {
        let (normals, outwards) = self.normals();
        let area = areas_up_to[areas_up_to.len() - 1];
        let mut turns: Vec<u32> = (0..self.triangles.len() as u32).collect();
        (0..count).map(move |index| {
            let goal = (R1_STEP * f64::from(index) + 0.5).fract() * area;
            let triangle = areas_up_to.partition_point(|&sum| sum <= goal).min(turns.len() - 1);
            let corners = &self.triangles[triangle];
            turns[triangle] += 1;
            let square = Vec2::from(R2_STEP.map(|step| (step * f64::from(turns[triangle])).fract() as f32));
            // The half of the square that is past the diagonal is folded back onto the triangle.
            let along = if square.x + square.y > 1.0 { 1.0 - square } else { square };
            let mix = |[a, b, c]: [Vec3; 3]| a + (b - a) * along.x + (c - a) * along.y;
            let flat = self.area_vector(corners).normalize_or_zero();
            let smooth = at_corners(&normals, corners).map(Vec3::normalize_or_zero);
            let smooth = smooth.map(|normal| if normal.dot(flat) > CREASE { normal } else { flat });
            let color = match at_corners(&self.colors, corners) {
                [Some(a), Some(b), Some(c)] => Some(mix([a, b, c])),
                _ => None,
            };
            let place = mix(at_corners(&self.places, corners));
            Point { place, color, normal: mix(smooth).normalize_or_zero() * outwards }
        })
    }

    /// Shuffled.
    fn on_vertices(&self) -> impl Iterator<Item = Point> {
        let mut order: Vec<usize> = (0..self.places.len()).collect();
        let mut random = Random::new(0, 0);
        for at in 1..order.len() {
            order.swap(at, (random.unit() * at as f32) as usize);
        }
        order.into_iter().map(|at| Point { place: self.places[at], color: self.colors[at], normal: Vec3::ZERO })
    }
}

fn at_corners<T: Copy>(values: &[T], corners: &[u32; 3]) -> [T; 3] {
    corners.map(|at| values[at as usize])
}
