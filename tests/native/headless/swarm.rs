//! What `relief` does to a photo, and that it leaves a logo alone.

use super::{
    image::{Image, chart},
    rig::{Gpu, player},
};

const PRESETS: [&str; 3] = ["", "crisp", "nebula"];

fn draw(gpu: &mut Gpu, preset: &str, relief: f64, picture: &Image) -> Image {
    let mut player = player("swarm", preset, changes!(relief: relief, bleed: 0));
    player.set_source(picture.picture());
    gpu.snapshot_at(&mut player, picture.size, 2.0)
}

#[test]
fn a_photo_is_solid_inside_and_frays_at_its_border() {
    let mut gpu = Gpu::embedded();
    for (preset, size) in PRESETS.into_iter().zip([[640, 400], [900, 200], [400, 640]]) {
        let image = draw(&mut gpu, preset, 1.0, &chart(size));
        let middle = image.crop(size[0] / 4, size[1] / 4, size.map(|side| side / 2));
        let holes = |image: &Image| image.pixels.iter().filter(|pixel| pixel[3] < 128).count();
        assert_eq!(holes(&middle), 0, "{preset:?}");
        assert!(holes(&image.crop(0, 0, [size[0], 4])) > 2 * size[0] as usize, "{preset:?}");
    }
}

#[test]
fn a_photo_keeps_its_colours_and_detail_that_is_finer_than_its_particles() {
    let mut gpu = Gpu::embedded();
    let stripes = Image::from_fn([960, 600], |x, _| [200, [20, 180][x as usize / 3 % 2], 20, 255]);
    for preset in PRESETS {
        let middle = draw(&mut gpu, preset, 1.0, &stripes).crop(240, 150, [480, 300]);
        let mean = |level: &dyn Fn(&[[u8; 4]]) -> u8| {
            middle.pixels.windows(4).map(|run| f64::from(level(run))).sum::<f64>() / middle.pixels.len() as f64
        };
        let contrast = mean(&|run| run[0][1].abs_diff(run[3][1]));
        let redness = mean(&|run| run[0][0].saturating_sub(run[0][2]));
        assert!(contrast > 80.0 && redness > 120.0, "{preset:?}: {contrast}, {redness}");
    }
}

#[test]
fn relief_leaves_a_logo_as_it_is() {
    let mut gpu = Gpu::embedded();
    let logo = Image::load("pictures/leaf.png");
    let [flat, raised] = [0.0, 1.0].map(|relief| draw(&mut gpu, "", relief, &logo));
    assert!(flat.mean_difference(&raised) < 0.01);
}
