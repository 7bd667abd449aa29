//! OBJ files as clouds of points.

use glam::{Vec2, Vec3};
use motefx::{import::obj::import_obj, input::cloud::Point};

fn sample(obj: &str, count: u32) -> Vec<Point> {
    let mut points = Vec::new();
    import_obj(obj.as_bytes()).unwrap().sample(count, |point| points.push(point));
    points
}

fn cloud(obj: &str, count: u32) -> Vec<Vec3> {
    sample(obj, count).iter().map(|point| point.place).collect()
}

#[test]
fn a_surface_is_sampled_evenly_by_area_and_a_concave_face_is_not_overfilled() {
    // An L of three unit squares, as one face that starts where a fan would spill into the notch.
    let points = cloud("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6", 30_000);
    let share = |right: bool, up: bool| {
        points.iter().filter(|point| (point.x > 0.0, point.y > 0.0) == (right, up)).count() as f32 / 30_000.0
    };
    assert_eq!((points.len(), share(true, true)), (30_000, 0.0));
    assert!(
        [share(false, false), share(true, false), share(false, true)]
            .iter()
            .all(|share| (share - 1.0 / 3.0).abs() < 0.01)
    );
}

#[test]
fn scale_offset_index_style_and_line_endings_change_nothing() {
    let plain = cloud("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3 4\n", 500);
    let moved = "\u{feff}mtllib gone.mtl\r\nv 1e9 0 0 1\r\nv 1000000000.5 0 0\r\nv 1000000000.5 .5 0 # note\r\nv 1e9 .5 .5\r\nf -4/1/1 -3//2 \\\r\n -2/3 -1\r\n";
    assert_eq!(cloud(moved, 500), plain);
    assert_eq!(cloud(&moved.replace("\r\n", "\r"), 500), plain);
}

#[test]
fn bare_points_keep_their_places_and_colours() {
    let mut points: Vec<_> =
        sample("v -1 0 0 1 0 0\nv 1 0 0 0 0 1", 500).iter().map(|it| (it.place, it.color)).collect();
    points.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    assert_eq!(points, [(Vec3::NEG_X, Some(Vec3::X)), (Vec3::X, Some(Vec3::Z))]);
    assert!(import_obj(b"v 0 0 0\nf 1 2 3").err().unwrap().message().contains("Line 2"));
}

#[test]
fn normals_point_outwards_and_are_smooth_except_at_a_sharp_edge() {
    for (sides, is_inside_out) in [(4, false), (4, true), (24, false), (24, true)] {
        let ring = (0..sides).map(|at| Vec2::from_angle(at as f32 / sides as f32 * std::f32::consts::TAU));
        let vertices = ring.map(|Vec2 { x, y }| format!("v {x} {y} 0\nv {x} {y} 1\n"));
        let faces = (0..sides).map(|at| {
            let [a, b] = [at, (at + 1) % sides].map(|side| 2 * side + 1);
            let [a, b] = if is_inside_out { [b, a] } else { [a, b] };
            format!("f {a} {b} {} {}\n", b + 1, a + 1)
        });
        for point in sample(&vertices.chain(faces).collect::<String>(), 500) {
            let outwards = point.place.with_z(0.0);
            let expected = if sides == 4 { outwards.signum().with_z(0.0) } else { outwards };
            assert!(point.normal.angle_between(expected).to_degrees() < 3.0, "{sides} sides: {}", point.normal);
        }
    }
}

#[test]
fn a_million_triangles_are_ordinary() {
    let vertices: String = (0..1_000_002).map(|at| format!("v {} {} 0\n", at / 2, at % 2 * 1000)).collect();
    let faces: String = (1..=1_000_000).map(|at| format!("f {at} {} {}\n", at + 1, at + 2)).collect();
    assert_eq!(import_obj((vertices + &faces).as_bytes()).unwrap().triangles.len(), 1_000_000);
}

#[test]
fn a_thin_ring_with_a_gap_keeps_its_outline() {
    let arc = |radius: f32| (0..=50).map(move |at| Vec2::from_angle(at as f32 * 0.12) * radius);
    let vertices: String = arc(1.0).chain(arc(0.9).rev()).map(|Vec2 { x, y }| format!("v {x} {y} 0\n")).collect();
    let face: String = (1..=102).map(|corner| format!(" {corner}")).collect();
    assert!(cloud(&format!("{vertices}f{face}"), 2000).iter().all(|place| place.length() > 0.88));
}

/// A random scatter would leave some of these cells with half or double their share.
#[test]
fn the_first_points_of_a_cloud_are_as_even_as_the_whole() {
    let points = cloud("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4", 50_000);
    for count in [1000, 7000, 50_000] {
        let mut cells = [0; 100];
        for place in &points[..count] {
            let cell = ((place.truncate() * 0.5f32.sqrt() + 0.5) * 9.9999).as_uvec2();
            cells[(cell.y * 10 + cell.x) as usize] += 1;
        }
        let share = count as f32 / 100.0;
        assert!(cells.iter().all(|&got| (got as f32 - share).abs() <= 4.0 + share * 0.03), "{count}: {cells:?}");
    }
}
