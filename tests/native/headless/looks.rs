//! What single looks promise, on their own and on a photo.

use super::{
    image::{CLEAR, Image},
    rig::{Gpu, player},
};
use crate::support::Changes;

const SIZE: [u32; 2] = [150, 100];
const GREY: [u8; 4] = [90, 90, 90, 255];

fn drawn_on(gpu: &mut Gpu, picture: &Image, effect: &str, preset: &str, changes: Changes) -> Image {
    let mut player = player(effect, preset, changes);
    player.set_source(picture.picture());
    gpu.snapshot_at(&mut player, picture.size, 0.5)
}

fn share(image: &Image, matches: impl Fn([u8; 4]) -> bool) -> f64 {
    image.pixels.iter().filter(|&&pixel| matches(pixel)).count() as f64 / image.pixels.len() as f64
}

/// A bar on a clear ground, as words and logos are.
fn logo() -> Image {
    Image::from_fn(SIZE, |x, y| if x.abs_diff(75) < 30 && y.abs_diff(50) < 10 { GREY } else { CLEAR })
}

#[test]
fn an_eclipse_streams_from_a_photos_brightest_part_and_leaves_the_photo_in_sight() {
    let mut gpu = Gpu::embedded();
    for sun_x in [45, 105] {
        let is_sun = |x: u32, y: u32| x.abs_diff(sun_x) < 8 && y.abs_diff(40) < 8;
        let photo = Image::from_fn(SIZE, |x, y| if is_sun(x, y) { [255; 4] } else { GREY });
        let lit = drawn_on(&mut gpu, &photo, "rays", "eclipse", changes!(dust: 0, mist: 0));
        let on_ring = |degrees: u32| {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            lit.at((f64::from(sun_x) + cosine * 30.0) as u32, (40.0 + sine * 30.0) as u32)[1]
        };
        let ring: Vec<_> = (0..360).map(on_ring).collect();
        let mean = ring.iter().map(|&level| f64::from(level)).sum::<f64>() / 360.0;
        let shafts = ring.windows(2).filter(|pair| f64::from(pair[0]) < mean && f64::from(pair[1]) >= mean).count();
        let contrast = ring.iter().max().unwrap() - ring.iter().min().unwrap();
        assert!(shafts >= 8 && contrast > 50, "{shafts} shafts, with a contrast of {contrast}");
        let [x, _] = lit.centre_of(|pixel| (150..240).contains(&pixel[1])).unwrap();
        assert!((x * 150.0 - f64::from(sun_x)).abs() < 12.0, "{x}");
        assert!(lit.mean_difference(&photo) < 30.0, "{}", lit.mean_difference(&photo));
    }
}

#[test]
fn an_eclipse_stays_behind_a_logo() {
    let lit = drawn_on(&mut Gpu::embedded(), &logo(), "rays", "eclipse", changes!(dust: 0));
    assert!(lit.at(95, 50)[2] < 120, "{:?}", lit.at(95, 50));
    assert!(lit.at(95, 37)[2] > 180, "{:?}", lit.at(95, 37));
}

#[test]
fn fluid_shows_on_a_photo_and_hides_far_less_of_it_than_ink_does() {
    let mut gpu = Gpu::embedded();
    let photo = Image::from_fn(SIZE, |_, _| GREY);
    let clear = drawn_on(&mut gpu, &photo, "fluid", "", &[]);
    let inked = drawn_on(&mut gpu, &photo, "fluid", "", changes!(clarity: 0));
    let folds = share(&clear, |pixel| pixel[2].abs_diff(GREY[2]) > 25);
    assert!(folds > 0.03, "{folds}");
    let [by_liquid, by_ink] = [clear, inked].map(|image| image.mean_difference(&photo));
    assert!(by_liquid < by_ink / 2.5, "{by_liquid} and {by_ink}");
}

#[test]
fn fluid_is_ink_round_a_logo() {
    let mut gpu = Gpu::embedded();
    let [own, inked] = [1, 0].map(|clarity| drawn_on(&mut gpu, &logo(), "fluid", "", changes!(clarity: clarity)));
    assert!(own == inked);
}

#[test]
fn bounces_balls_pile_up_and_never_come_to_rest() {
    let mut gpu = Gpu::embedded();
    let mut player = player("bounce", "", &[]);
    let [now, later] = [20.0, 21.0].map(|time_s| gpu.snapshot_at(&mut player, SIZE, time_s));
    let [top, bottom] = [0, 70].map(|top| share(&now.crop(0, top, [150, 30]), |pixel| pixel[3] > 250));
    assert!(top < 0.2 && bottom > 0.6, "{top} and {bottom}");
    assert!(now.mean_difference(&later) > 10.0);
}

#[test]
fn a_ball_that_shrinks_away_in_a_pile_stays_on_the_floor() {
    let mut player =
        player("bounce", "", changes!(count: 1, rate: 0.1, size: 0.84, variety: 0, launch: 0, restitution: 0));
    let image = Gpu::embedded().snapshot_at(&mut player, SIZE, 5.4);
    // It has half of its radius of 20 pixels left.
    let [_, y] = image.centre_of(|pixel| pixel[3] > 200).unwrap();
    assert!((y - 0.9).abs() < 0.015, "{y}");
}

#[test]
fn a_hearth_has_dark_logs_under_its_flames() {
    let mut gpu = Gpu::embedded();
    let [with, without] = [0.6, 0.0].map(|logs| {
        gpu.snapshot_at(&mut player("fire", "hearth", changes!(logs: logs, background: "transparent")), SIZE, 2.0)
    });
    let wood = |image: &Image| share(&image.crop(35, 80, [80, 15]), |pixel| pixel[3] > 250 && pixel[0] < 130);
    assert!(wood(&with) > 0.4 && wood(&without) == 0.0, "{} and {}", wood(&with), wood(&without));
    let flames = share(&with.crop(50, 45, [50, 15]), |pixel| pixel[3] > 200 && pixel[0] > 220);
    assert!(flames > 0.3, "{flames}");
}
