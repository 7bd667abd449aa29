//! The GPU takes its curl from exact gradients. Here the noise has values only, found by a different route, and
//! the curl comes from finite differences.

use crate::rig::{Image, SEED, Shot};
use glam::{Vec2, Vec3, vec3};
use motefx::{
    passes::{
        Blend, Geometry, Texture,
        program::{Program, ShaderCode},
    },
    random::scramble,
};
use wasm_bindgen_test::wasm_bindgen_test;

/// Sums the kernel of every lattice point nearby, with no need to find the simplex.
fn noise(p: [f64; 3], channel: u32) -> f64 {
    let skew = p.iter().sum::<f64>() / 3.0;
    let value = |corner: i32| {
        let point = [0, 1, 2].map(|axis| (p[axis] + skew).floor() as i32 + (corner >> axis & 1));
        let unskew = f64::from(point.iter().sum::<i32>()) / 6.0;
        let d = [0, 1, 2].map(|axis| p[axis] - f64::from(point[axis]) + unskew);
        let key = (point[0] & 63 | (point[1] & 63) << 6 | (point[2] & 63) << 12) as u32 | channel << 18;
        let bits = scramble(key ^ SEED);
        let height: f64 = (0..3).map(|axis| (f64::from(bits >> (10 * axis) & 1023) / 511.5 - 1.0) * d[axis]).sum();
        (0.5 - d.iter().map(|each| each * each).sum::<f64>()).max(0.0).powi(4) * height
    };
    (0..8).map(value).sum()
}

fn home(column: u32, row: u32) -> Vec3 {
    let (u, v) = ((column as f32 + 0.5) / 100.0, (row as f32 + 0.5) / 100.0);
    vec3(2.0 * u - 1.0, 2.0 - 2.0 * v, 0.0)
}

fn unit_curl(home: Vec3, time_s: f64) -> Vec3 {
    let potential = |p: [f64; 3]| [noise(p.map(|x| 2.0 * x), 0), 2.0 * noise(p, 1), noise(p.map(|x| 2.0 * x), 2)];
    let slope = |component: usize, axis: usize| {
        let at = |step: f64| {
            let mut p = [2.0 * f64::from(home.x), 0.8 * f64::from(home.y), 0.1 * time_s];
            p[axis] += step;
            potential(p)[component]
        };
        ((at(1e-5) - at(-1e-5)) / 2e-5) as f32
    };
    vec3(slope(2, 1) - slope(1, 2), slope(0, 2) - slope(2, 0), slope(1, 0) - slope(0, 1)).normalize()
}

const SHOW_FIELD_CODE: [&str; 2] = [
    "void main(){ gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, .25, .5) * 4. - 1.; }",
    "uniform sampler2D u_field; uniform vec4 u_target; out vec4 color;
    void main(){ color = vec4(normalize(texelFetch(u_field, ivec2(gl_FragCoord.xy), 0).xyz - u_target.w) * .5 + .5, 1); }",
];

#[wasm_bindgen_test]
fn the_field_is_the_curl_of_the_noise() {
    let white = Image::from_fn(100, 100, |_, _| [255; 3]);
    let code = ShaderCode { as_written: SHOW_FIELD_CODE.map(String::from), ..ShaderCode::default() };
    let show_field = &Program::imported(code, [None])[0];
    for time_s in [0.0, 3.7, 30.0 * 86_400.0 + 11.0] {
        let shot = Shot { effect: "explode", changes: &[], time_s, size: [100, 100], picture: Some(&white) };
        let image = shot.take_with(|passes| {
            let field = passes.iter().find_map(|(pass, _)| pass.target).unwrap();
            passes.draw(show_field, Geometry::Fill, Blend::Replace).read("u_field", Texture::Buffer(field));
        });
        for (at, rgb) in image.pixels() {
            let expected = unit_curl(home(at.x as u32, at.y as u32), time_s);
            assert!((Vec3::from(rgb) / 127.5 - 1.0).distance(expected) < 0.02, "{at} at {time_s}");
        }
    }
}

fn project(point: Vec3) -> Vec2 {
    let seen = point - vec3(0.0, 1.5, 5.0);
    500.0 + Vec2::new(seen.x, -seen.y) / -seen.z * 500.0 / std::f32::consts::FRAC_PI_8.tan()
}

#[wasm_bindgen_test]
fn points_start_upright_and_move_by_progress_times_the_scaled_unit_curl() {
    let cells = [(12, 20), (85, 33), (58, 90)];
    let picture = Image::from_fn(1000, 1000, |x, y| cells.map(|cell| if (x / 10, y / 10) == cell { 255 } else { 0 }));
    for (time_s, explicit) in [(0.0, None), (1.5, None), (3.0, None), (8.0, None), (2.0, Some(0.6))] {
        let progress = explicit.unwrap_or(1.0 - (std::f64::consts::PI * time_s / 10.0).cos().abs());
        let changes: Vec<_> = explicit.iter().map(|&progress| ("progress", progress.into())).collect();
        let image =
            Shot { effect: "explode", changes: &changes, time_s, size: [1000, 1000], picture: Some(&picture) }.take();
        for (channel, &(column, row)) in cells.iter().enumerate() {
            let home = home(column, row);
            let moved = home + progress as f32 * vec3(2.0 * home.x, home.y, 1.0) * unit_curl(home, time_s);
            let (centre, _) = image.spot(channel);
            assert!(centre.distance(project(moved)) < 1.0, "at {time_s}: {centre} for {}", project(moved));
        }
    }
}

#[wasm_bindgen_test]
fn the_three_shapes() {
    let draw = |shape: &'static str, picture: &Image| {
        let changes = changes!(shape: shape, count: 100, size: 0.8, progress: 0);
        Shot { effect: "explode", changes, time_s: 0.0, size: [1000, 1000], picture: Some(picture) }.take()
    };
    let white = Image::from_fn(1000, 1000, |_, _| [255; 3]);
    let cell_px = project(vec3(0.2, 0.0, 0.0)).x - 500.0;
    let squares = 100.0 * (0.8 * cell_px).powi(2);
    assert!((draw("square", &white).spot(0).1 / squares - 1.0).abs() < 0.03);
    assert!((draw("round", &white).spot(0).1 / squares - std::f32::consts::FRAC_PI_4).abs() < 0.03);

    let corner = Image::from_fn(1000, 1000, |x, y| if x < 500 && y < 500 { [255, 0, 0] } else { [0, 0, 255] });
    let (image, centre) = (draw("picture", &corner), project(vec3(0.9, 0.1, 0.0)).as_uvec2());
    assert_eq!(image.rgb(centre.x - 9, centre.y - 9), [255.0, 0.0, 0.0]);
    assert_eq!(image.rgb(centre.x + 9, centre.y - 9), [0.0, 0.0, 255.0]);
    assert_eq!(image.rgb(centre.x - 9, centre.y + 9), [0.0, 0.0, 255.0]);
}
