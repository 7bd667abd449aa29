//! Pictures, models, morphs and sequences.

use super::{
    image::{BLUE, CLEAR, GREEN, Image, RED, assert_color, chart, solid},
    rig::{on_both, player, still},
};
use crate::assert_near;
use motefx::{ErrorCode, Fit, Model, Picture, Step};

/// Red and green are how far across and down the picture a place is.
fn ramps([width, height]: [u32; 2]) -> Picture {
    let level = |at: u32, side: u32| ((f64::from(at) + 0.5) / f64::from(side) * 255.0).round() as u8;
    Image::from_fn([width, height], |x, y| [level(x, width), level(y, height), 0, 255]).picture()
}

#[test]
fn a_picture_of_the_frames_size_is_drawn_as_it_is() {
    on_both(|gpu| {
        let picture = chart([61, 37]);
        for mut player in [still(), player("explode", "", changes!(progress: 0))] {
            player.set_source(picture.picture());
            assert!(gpu.snapshot(&mut player, picture.size).max_difference(&picture) <= 1.0);
        }
    });
}

#[test]
fn a_picture_of_any_size_lies_where_its_fit_says() {
    on_both(|gpu| {
        let mut player = still();
        // The size that it has in a frame of 60 by 40, whose middle it shares.
        for (natural, fit, shown) in [
            ([1000, 250], Fit::Cover, [160.0, 40.0]),
            ([1200, 200], Fit::Contain, [60.0, 10.0]),
            ([1000, 250], Fit::Fill, [60.0, 40.0]),
            ([15, 30], Fit::Cover, [60.0, 120.0]),
            ([15, 30], Fit::Contain, [20.0, 40.0]),
            ([20_000, 20], Fit::Cover, [40_000.0, 40.0]),
            ([20, 20_000], Fit::Fill, [60.0, 40.0]),
        ] {
            player.set_source(ramps(natural));
            player.set_fit(fit);
            let expected = Image::from_fn([60, 40], |x, y| {
                let place = [f64::from(x) - 29.5, f64::from(y) - 19.5];
                let shares = [0, 1].map(|axis| place[axis] / shown[axis] + 0.5);
                // Past the middle of its last texel, a picture that is enlarged stays as it is.
                let [red, green] = [0, 1].map(|axis| {
                    let edge = 0.5 / f64::from(natural[axis]);
                    (shares[axis].clamp(edge, 1.0 - edge) * 255.0).round() as u8
                });
                if shares.iter().all(|share| (0.0..1.0).contains(share)) { [red, green, 0, 255] } else { CLEAR }
            });
            let found = gpu.snapshot(&mut player, [60, 40]);
            // Shrinking has only one side to average over at an edge.
            let [mean, max] = [found.mean_difference(&expected), found.max_difference(&expected)];
            assert!(mean < 0.5 && max <= 3.0, "{natural:?} {fit:?}: {mean}, and at most {max}");
        }
    });
}

#[test]
fn the_smallest_and_thinnest_pictures_are_drawn() {
    on_both(|gpu| {
        let mut player = still();
        for (natural, fit, covered) in [
            ([1, 1], Fit::Cover, 800),
            ([1, 1], Fit::Contain, 400),
            ([10_000, 1], Fit::Contain, 40),
            ([1, 100_000], Fit::Cover, 800),
        ] {
            player.set_source(Image::from_fn(natural, |_, _| GREEN).picture());
            player.set_fit(fit);
            let pixels = gpu.snapshot(&mut player, [40, 20]).pixels;
            assert_eq!(pixels.iter().filter(|pixel| pixel[1] > 250 && pixel[3] > 250).count(), covered, "{natural:?}");
        }
    });
}

#[test]
fn shrinking_averages_every_pixel_and_takes_no_colour_from_clear_ones() {
    on_both(|gpu| {
        let mut player = still();
        player.set_source(Image::from_fn([320, 320], |x, _| if x % 5 < 3 { RED } else { [0, 255, 0, 0] }).picture());
        assert_color(gpu.color(&mut player), [255, 0, 0, 153]);
    });
}

#[test]
fn a_source_that_is_missing_or_of_the_wrong_kind_is_an_error_until_there_is_one() {
    on_both(|gpu| {
        let mut player = still();
        assert_eq!(gpu.try_snapshot(&mut player, [8, 8]).err().unwrap().code(), ErrorCode::SourceMissing);
        player.set_source(diamond());
        assert_eq!(gpu.try_snapshot(&mut player, [8, 8]).err().unwrap().code(), ErrorCode::SourceFormat);
        for color in [RED, BLUE] {
            player.set_source(solid(color));
            assert_color(gpu.color(&mut player), color);
        }
        player.clear_source();
        assert_eq!(gpu.try_snapshot(&mut player, [8, 8]).err().unwrap().code(), ErrorCode::SourceMissing);
    });
}

#[test]
fn a_mask_keeps_haze_to_where_it_is_white() {
    on_both(|gpu| {
        let picture = chart([96, 64]);
        let mut player = player("haze", "", changes!(amplitude: 0.05));
        player.set_source(picture.picture());
        player
            .set_mask(Some(Image::from_fn([96, 64], |x, _| if x < 48 { [0, 0, 0, 255] } else { [255; 4] }).picture()));
        let found = gpu.snapshot_at(&mut player, [96, 64], 1.0);
        let [left, right] = [0, 48].map(|x| found.crop(x, 0, [48, 64]).max_difference(&picture.crop(x, 0, [48, 64])));
        assert!(left <= 2.0 && right > 50.0, "{left} {right}");
    });
}

/// Two pyramids that share a base: red above it and blue below.
fn diamond() -> Model {
    let mut obj = String::new();
    for (tip, color) in [(2, "1 0 0"), (-2, "0 0 1")] {
        for place in [&format!("0 {tip} 0"), "1 0 0", "0 0 1", "-1 0 0", "0 0 -1"] {
            obj += &format!("v {place} {color}\n");
        }
        obj += "f -5 -4 -3\nf -5 -3 -2\nf -5 -2 -1\nf -5 -1 -4\n";
    }
    Model::from_obj(obj.as_bytes()).unwrap()
}

#[test]
fn a_model_stands_upright_in_the_middle_in_its_own_colours() {
    on_both(|gpu| {
        let mut player = player("explode", "", changes!(progress: 0, count: 5000));
        player.set_source(diamond());
        let image = gpu.snapshot(&mut player, [96, 64]);
        let [red, blue] = [0, 2].map(|own| image.centre_of(|it| it[3] > 128 && it[own] / 2 > it[2 - own]).unwrap());
        assert_near(red[0], 0.5, 0.03);
        assert_near(blue[0], 0.5, 0.03);
        assert!(red[1] < 0.45 && blue[1] > 0.55, "{red:?} {blue:?}");
        assert_eq!(image.at(10, 32), CLEAR);
    });
}

#[test]
fn a_swarm_takes_a_models_shape() {
    on_both(|gpu| {
        let mut player = player("swarm", "", changes!(count: 5000, background: "transparent"));
        player.set_source(diamond());
        let image = gpu.snapshot_at(&mut player, [64, 64], 1.0);
        let light = |left, top| image.crop(left, top, [12, 12]).pixels.iter().map(|it| u32::from(it[3])).sum::<u32>();
        let [above, below, left, right] = [light(26, 10), light(26, 42), light(4, 26), light(48, 26)];
        assert!(above.min(below) > 4 * left.max(right), "{above} {below} {left} {right}");
    });
}

#[test]
fn a_morph_matches_both_ends_and_carries_a_patch_across() {
    const SIZE: [u32; 2] = [96, 64];
    on_both(|gpu| {
        let [from, to] = [12, 68].map(|left| {
            Image::from_fn(
                SIZE,
                |x, y| if (left..left + 16).contains(&x) && (24..40).contains(&y) { RED } else { CLEAR },
            )
        });
        let mut player = player("explode", "", changes!(count: 6000, glow: 0));
        player.set_source(from.picture());
        player.set_morph_target(Some(to.picture()));
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|progress| {
            player.set("progress", progress).unwrap();
            gpu.snapshot(&mut player, SIZE)
        });
        assert!(start.max_difference(&from) <= 2.0 && end.max_difference(&to) <= 2.0);
        // A fade would leave the room between them empty.
        assert!(middle.crop(34, 0, [28, 64]).pixels.iter().filter(|pixel| pixel[3] > 60).count() > 20);
    });
}

#[test]
fn a_sequence_shows_each_step_and_fades_between_them() {
    on_both(|gpu| {
        let mut player = still();
        player.set_source(solid([255; 4]));
        player.set_steps([RED, GREEN, BLUE].map(|color| Step::new(solid(color)).hold(2.0))).unwrap();
        for (time_s, color) in
            [(1.0, RED), (2.5, [128, 128, 0, 255]), (4.0, GREEN), (7.0, BLUE), (8.5, [128, 0, 128, 255]), (10.0, RED)]
        {
            player.seek(time_s).unwrap();
            assert_color(gpu.color(&mut player), color);
        }
        player.go_to_step(2).unwrap();
        // It goes straight there, with nothing of the step between.
        for color in [[128, 0, 128, 255], BLUE] {
            player.advance(0.5);
            assert_color(gpu.color(&mut player), color);
        }
        player.set_steps([]).unwrap();
        assert_color(gpu.color(&mut player), [255; 4]);
    });
}
