use crate::rig::{Image, Shot};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn rows_shift_by_the_sine_of_their_height() {
    // A ramp of 16 levels a pixel reads an offset to a sixteenth of a pixel.
    let ramp =
        Image::from_fn(1000, 400, |x, _| [(x.clamp(492, 507) - 492) as u8 * 16, if x == 0 { 255 } else { 0 }, 0]);
    for time_s in [0.0, 1.3, 30.0 * 86_400.0] {
        let image = Shot { effect: "haze", changes: &[], time_s, size: [1000, 400], picture: Some(&ramp) }.take();
        for y in 0..400 {
            let expected = 3.0 * (100.0 * (f64::from(y) + 0.5) / 400.0 + 3.0 * time_s).sin();
            let measured = f64::from(image.rgb(500, y)[0]) / 16.0 - 8.0;
            assert!((measured - expected).abs() < 0.3, "row {y} at {time_s}: {measured} for {expected}");
            if expected < 0.0 {
                assert_eq!(image.rgb(0, y)[1], 255.0, "the edge is clamped");
            }
        }
    }
}
