use crate::rig::Shot;
use glam::Vec2;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn the_first_ball_is_in_its_place_before_and_after_the_wall() {
    let (corner_s, px) = ((2.0f64 / 4.9).sqrt(), 840.0 / 4.2);
    for time_s in [0.0, 0.3, 0.507, 0.635, 0.639, 0.648, 0.9, 1.278, 1.5] {
        // A slow rate keeps the second ball out of the picture.
        let image =
            Shot { effect: "bounce", changes: changes!(rate: 0.1), time_s, size: [840, 840], picture: None }.take();
        let from_rest_s = if time_s < corner_s { time_s } else { time_s - 2.0 * corner_s };
        let expected = Vec2::splat(420.0 + (4.9 * from_rest_s * from_rest_s) as f32 * px);
        let (centre, area) = image.spot(0);
        assert!(centre.distance(expected) < 1.0, "at {time_s}: {centre} for {expected}");
        assert!(((area / std::f32::consts::PI).sqrt() - 0.1 * px).abs() < 0.2);
    }
}

#[wasm_bindgen_test]
fn a_ball_is_born_each_second() {
    let at = |time_s| Shot { effect: "bounce", changes: &[], time_s, size: [420, 420], picture: None }.take();
    assert_eq!(at(0.99).rgb(210, 210), [0.0; 3]);
    assert_eq!(at(1.0).rgb(210, 210), [255.0; 3]);
}
