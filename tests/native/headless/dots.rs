//! Marks average to the picture, and do not beat with the pixels. `cargo test dots -- --nocapture` prints each figure.

use super::{
    image::{CLEAR, Image, solid},
    rig::{Gpu, player, shader},
};
use motefx::Player;

/// Each pattern, with each shape that it takes.
const MARKS: [(&str, &str); 9] = [
    ("halftone", "round"),
    ("halftone", "square"),
    ("halftone", "line"),
    ("cmyk", "round"),
    ("led", "round"),
    ("led", "square"),
    ("ordered", "round"),
    ("noise", "round"),
    ("ascii", "round"),
];
/// The side of the box that marks are averaged over, in pixels.
const BOX: usize = 16;
/// From the first pixel that a local mean reads to its middle.
const REACH: f64 = 1.5 * (BOX - 1) as f64;

/// Marks that can reach both black and white.
fn dots((pattern, shape): (&str, &str), background: &str) -> Player {
    let colors = match (pattern, background) {
        ("ordered" | "noise", _) => "white, black, #bbb",
        (_, "white") => "black",
        _ => "white",
    };
    player(
        "dots",
        "",
        changes!(pattern: pattern, shape: shape, colors: colors, background: background, fill: 1, grid: 0),
    )
}

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

/// Three boxes in a row are nearly a Gaussian.
fn blurred(levels: Vec<f64>) -> Vec<f64> {
    let boxed = |levels: Vec<f64>, _| levels.windows(BOX).map(|run| run.iter().sum::<f64>() / BOX as f64).collect();
    (0..3).fold(levels, boxed)
}

/// One channel as it looks from afar, by columns.
fn local_means(image: &Image, channel: usize) -> Vec<Vec<f64>> {
    let row = |pixels: &[[u8; 4]]| blurred(pixels.iter().map(|pixel| pixel[channel].into()).collect());
    let rows: Vec<_> = image.pixels.chunks(image.size[0] as usize).map(row).collect();
    (0..rows[0].len()).map(|x| blurred(rows.iter().map(|row| row[x]).collect())).collect()
}

/// How far the local mean swings either way, in levels of 255.
fn beat(image: &Image) -> f64 {
    let means = local_means(image, 1).concat();
    let [least, most] = [f64::min, f64::max].map(|pick| means.iter().copied().reduce(pick).unwrap());
    (most - least) / 2.0
}

/// A flat picture would keep its tones and have no beat, so each test also asks for marks.
fn has_marks(image: &Image) -> bool {
    let middle = image.crop(image.size[0] / 2, image.size[1] / 2, [12, 12]);
    let greens = || middle.pixels.iter().map(|pixel| pixel[1]);
    greens().max().unwrap() - greens().min().unwrap() > 40
}

#[test]
fn a_grey_ramp_keeps_its_tones_in_every_pattern() {
    const SIZE: [u32; 2] = [1024, 150];
    let ramp = Image::from_fn(SIZE, |x, _| grey((x / 4) as u8));
    let mut gpu = Gpu::embedded();
    let mut faults = Vec::new();
    for marks in MARKS {
        for (background, wash, size) in [("black", 1, 1.0), ("white", 1, 2.3), ("black", 0, 2.3), ("white", 0, 1.0)] {
            let mut player = dots(marks, background);
            player.layer(0).unwrap().set("wash", wash).unwrap().set("size", size).unwrap();
            player.set_source(ramp.picture());
            let image = gpu.snapshot(&mut player, SIZE);
            let error_at = |(x, column): (usize, Vec<f64>)| {
                (column.iter().sum::<f64>() / column.len() as f64 - (x as f64 + REACH - 1.5) / 4.0).abs()
            };
            let errors = (0..3).flat_map(|channel| local_means(&image, channel).into_iter().enumerate().map(error_at));
            let worst = errors.fold(0.0, f64::max);
            let line = format!("{marks:?} on {background}, wash {wash}, size {size}: {worst:.2}");
            println!("{line}");
            faults.extend((worst > 3.0 || !has_marks(&image)).then_some(line));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Dots as they are usually drawn, with a hard edge.
const PLAIN_DOTS: &str = "void mainImage(out vec4 color, vec2 px) {
  color = vec4(vec3(step(length(mod(px, 4.05) - 2.025), 1.5)), 1);
}";

#[test]
fn a_flat_grey_has_no_moire_at_awkward_sizes() {
    const LIMIT: f64 = 2.0;
    let mut gpu = Gpu::embedded();
    let usual = beat(&gpu.snapshot(&mut Player::with_effect(&shader(PLAIN_DOTS)), [200, 200]));
    assert!(usual > LIMIT, "{usual}");
    let mut faults = Vec::new();
    for marks in MARKS {
        let mut player = dots(marks, "black");
        let mut worst: f64 = 0.0;
        // Each puts a screen, or its diagonal, just off a whole number of pixels. The first is too fine to draw.
        for (side, size, direction) in
            [(131, 0.25, 1), (203, 1.0, 0), (203, 1.0, 45), (215, 1.0, 0), (169, 1.5, 45), (199, 1.43, 0)]
        {
            player.layer(0).unwrap().set("size", size).unwrap().set("direction", direction).unwrap();
            for level in [50, 128, 200] {
                player.set_source(solid(grey(level)));
                let image = gpu.snapshot(&mut player, [side + 2, side]);
                let beat = beat(&image);
                worst = worst.max(beat);
                let line = format!("{marks:?} of {level} at {side} px, size {size}, {direction} degrees: {beat:.2}");
                faults.extend((beat > LIMIT || !has_marks(&image)).then_some(line));
            }
        }
        println!("{marks:?}: {worst:.2}, where plain dots have {usual:.2}");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_large_export_has_the_marks_of_the_preview() {
    let mut gpu = Gpu::embedded();
    for marks in MARKS {
        let mut player = dots(marks, "black");
        player.set("size", 4).unwrap();
        player.set_source(solid(grey(100)));
        // At both of these, a dither's cells and the characters need no rounding.
        let [preview, export] = [450, 900].map(|side| gpu.snapshot(&mut player, [side, side]));
        let mean_at = |x, y| export.crop(x * 2, y * 2, [2, 2]).pixels.iter().map(|pixel| pixel[1] / 4).sum();
        let halved = Image::from_fn(preview.size, |x, y| grey(mean_at(x, y)));
        let greens = Image::from_fn(preview.size, |x, y| grey(preview.at(x, y)[1]));
        let from_export = greens.mean_difference(&halved);
        let from_flat = greens.mean_difference(&Image::from_fn(preview.size, |_, _| grey(100)));
        println!("{marks:?}: {from_export:.2} from the export, {from_flat:.2} from a flat grey");
        assert!(from_export < from_flat / 5.0, "{marks:?}");
    }
}

#[test]
fn a_cut_out_stays_one_on_a_clear_background() {
    let cut_out = Image::from_fn([96, 64], |x, _| if x < 48 { grey(220) } else { CLEAR });
    let mut gpu = Gpu::embedded();
    for marks in MARKS {
        let mut player = dots(marks, "transparent");
        player.set("grid", 1).unwrap();
        player.set_source(cut_out.picture());
        let image = gpu.snapshot(&mut player, cut_out.size);
        let is_clear = |left| image.crop(left, 0, [40, 64]).pixels.iter().all(|pixel| pixel[3] == 0);
        assert_eq!([is_clear(0), is_clear(56)], [false, true], "{marks:?}");
    }
}

#[test]
fn a_still_picture_sleeps_until_the_pointer_comes_or_it_shimmers() {
    const SIZE: [u32; 2] = [96, 64];
    let mut gpu = Gpu::embedded();
    for marks in MARKS {
        let mut player = dots(marks, "black");
        player.set_source(solid(grey(100)));
        let resting = gpu.play(&mut player, SIZE, 1, 0.1);
        assert!(!player.is_animating(), "{marks:?}");
        player.set_pointer(Some([0.2, 0.5]), false);
        let touched = gpu.play(&mut player, SIZE, 4, 0.1);
        let change = |left| touched.crop(left, 0, [32, 64]).mean_difference(&resting.crop(left, 0, [32, 64]));
        assert!(change(0) > 5.0 && change(64) < 0.5, "{marks:?}: {} {}", change(0), change(64));
        player.set_pointer(None, false);
        assert!(gpu.play(&mut player, SIZE, 12, 0.25) == resting && !player.is_animating(), "{marks:?}");
        player.set("shimmer", 0.5).unwrap();
        assert!(gpu.play(&mut player, SIZE, 1, 0.1) != resting && player.is_animating(), "{marks:?}");
    }
}
