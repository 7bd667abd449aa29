//! What must be true of every look.

use super::{
    image::Image,
    rig::{Gpu, player, still},
};
use crate::{build::effect_source, every_look, is_shader_effect, support::effect};
use motefx::{Player, animation::clock::NOISE_PERIOD, import::import_shader, passes::formula::FRAME_VARIABLES};
use std::{f64::consts::PI, path::Path};

struct Look {
    effect: &'static str,
    preset: String,
}

impl Look {
    fn picture(&self) -> Option<motefx::Picture> {
        (effect(self.effect).info().needs_picture || self.effect == "bloom").then(balloons)
    }

    fn player(&self) -> Player {
        let mut player = player(self.effect, &self.preset, &[]);
        self.picture().into_iter().for_each(|picture| player.set_source(picture));
        player
    }

    /// Fewer particles, for checks that draw it many times.
    fn thin_out(&self, player: &mut Player) {
        if ["explode", "swarm"].contains(&self.effect) && self.preset != "shatter" {
            player.set("count", 2500).unwrap();
        }
    }

    fn sparse_player(&self) -> Player {
        let mut player = self.player();
        self.thin_out(&mut player);
        player
    }

    /// `fluid` is replayed to any moment, so checks that seek it many times look earlier.
    fn pace(&self) -> f64 {
        if self.effect == "fluid" { 0.1 } else { 1.0 }
    }
}

fn balloons() -> motefx::Picture {
    Image::load("pictures/balloons.png").picture()
}

fn looks() -> impl Iterator<Item = Look> {
    every_look().map(|(effect, preset)| Look { effect, preset })
}

fn defaults() -> impl Iterator<Item = Look> {
    looks().filter(|look| look.preset.is_empty())
}

/// Lists every look for which `check` says what is wrong.
#[track_caller]
fn sweep(looks: impl Iterator<Item = Look>, mut check: impl FnMut(&mut Gpu, &Look) -> Option<String>) {
    let mut gpu = Gpu::embedded();
    let fault = |look: Look| Some(format!("{} {}: {}", look.effect, look.preset, check(&mut gpu, &look)?));
    let faults: Vec<_> = looks.filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_moment_is_the_same_whatever_was_shown_before() {
    const SIZE: [u32; 2] = [96, 60];
    let mut used = Player::new("orb").unwrap();
    let mut other_gpu = Gpu::embedded();
    sweep(looks(), |gpu, look| {
        let time_s = 2.3 * look.pace();
        let mut fresh = look.player();
        used.remove_layer(0).unwrap();
        used.add_layer(&effect(look.effect)).unwrap().set_preset(&look.preset).unwrap();
        if !look.preset.is_empty() {
            look.thin_out(&mut fresh);
            look.thin_out(&mut used);
        }
        let expected = other_gpu.snapshot_at(&mut fresh, SIZE, time_s);

        used.clear_source();
        look.picture().into_iter().for_each(|picture| used.set_source(picture));
        used.set_seed(5.0);
        gpu.snapshot_at(&mut used, SIZE, 4.0 * look.pace());
        gpu.play(&mut used, SIZE, 1, 0.02);
        gpu.snapshot_at(&mut used.clone(), [50, 70], look.pace());
        used.set_seed(0.0);
        let copied = gpu.snapshot_at(&mut used.clone(), SIZE, time_s);
        let sought = gpu.snapshot_at(&mut used, SIZE, time_s);
        let is_visible = expected.pixels.iter().any(|pixel| pixel[3] > 0 && pixel[..3] != [0; 3]);
        let checks = [is_visible, copied == expected, sought == expected];
        checks.contains(&false).then(|| format!("visible, the same in a copy, the same sought: {checks:?}"))
    });
}

#[test]
fn another_seed_gives_another_arrangement() {
    sweep(defaults(), |gpu, look| {
        let [one, other] = [1.0, 2.0].map(|seed| {
            let mut player = look.player();
            player.set_seed(seed);
            gpu.snapshot_at(&mut player, [150, 100], 2.5 * look.pace())
        });
        let mean = one.mean_difference(&other);
        (mean <= 0.3).then(|| mean.to_string())
    });
}

#[test]
fn with_a_period_every_look_but_bounces_moves_and_its_last_frame_joins_its_first() {
    sweep(looks().filter(|look| look.effect != "bounce"), |gpu, look| {
        let mut player = look.sparse_player();
        player.set("period", 5.0 * look.pace()).unwrap();
        // Shards move only with the progress.
        if look.effect == "explode" && look.preset != "shatter" {
            player.set("progress", 0.5).unwrap();
        }
        // In order of time, so that feedback is played once.
        let [start, first, second, later, once, last, again] = [0.0, 0.001, 0.003, 1.3, 1.5, 4.999, 6.5]
            .map(|time_s| gpu.snapshot_at(&mut player, [120, 80], time_s * look.pace()).over_black());
        let repeat = once.mean_difference(&again);
        let seam = last.mean_difference(&first);
        let usual = first.mean_difference(&second);
        let moved = start.mean_difference(&later);
        (repeat > 0.02 || seam > usual * 2.0 + 0.02 || moved < 0.02)
            .then(|| format!("repeat {repeat}, seam {seam}, usual {usual}, moved {moved}"))
    });
}

/// When an effect's clocks first wrap, with its defaults.
fn wraps_s(effect: &str) -> Vec<f64> {
    if !is_shader_effect(effect) {
        // The orb's angles, haze's noise, bokeh's lives and explode's noise.
        return vec![16.0 * PI, 128.0, 320.0, 12.0 * 65536.0, 1920.0];
    }
    let shader = import_shader(&effect_source(Path::new("shaders"), effect), None).unwrap().data;
    // Of the frame's own variables, a rate reads only whether it has a picture, which it has not.
    let default_of = |param: usize| shader.info.params[param].default.as_number().unwrap() as f32;
    let default = |variable: usize| variable.checked_sub(FRAME_VARIABLES.len()).map_or(0.0, default_of);
    let rates = shader.plan.clocks.iter().map(|rate| f64::from(rate.value(&default)));
    rates.filter(|&rate| rate != 0.0).map(|rate| NOISE_PERIOD / rate).collect()
}

#[test]
fn a_month_in_and_where_phases_wrap_motion_is_as_smooth_as_at_the_start() {
    let is_wanted =
        |look: &Look| !["bounce", "fluid"].contains(&look.effect) && ["", "classic"].contains(&&*look.preset);
    sweep(looks().filter(is_wanted), |gpu, look| {
        let mut player = look.player();
        if look.effect == "explode" {
            player.layer(0).unwrap().set("progress", 0.4).unwrap().set("count", 20_000).unwrap();
        }
        let mut step = |time_s: f64| {
            let [before, after] = [-0.008, 0.008]
                .map(|offset_s| gpu.snapshot_at(&mut player, [200, 140], time_s + offset_s).over_black());
            before.mean_difference(&after)
        };
        let usual = step(10.0);
        let times = wraps_s(look.effect).into_iter().chain([30.0 * 86_400.0 + 0.5]);
        let mut ratios = times.map(|time_s| (time_s, step(time_s) / usual));
        ratios.find(|&(_, ratio)| !(ratio > 0.3 && ratio < 3.0)).map(|(time_s, ratio)| format!("{ratio} at {time_s} s"))
    });
}

fn luminance(image: &Image) -> f64 {
    let linear = |level: u8| (f64::from(level) / 255.0).powf(2.2);
    let of = |&[red, green, blue, _]: &[u8; 4]| 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    image.pixels.iter().map(of).sum::<f64>() / image.pixels.len() as f64
}

/// WCAG 2.3.1: a flash is a pair of opposing changes of a tenth in relative luminance.
fn opposing_changes(levels: &[f64]) -> u32 {
    let mut extreme = levels[0];
    let mut direction = 0.0;
    let mut changes = 0;
    for &level in levels {
        if (level - extreme) * direction > 0.0 {
            extreme = level;
        } else if (level - extreme).abs() >= 0.1 {
            direction = (level - extreme).signum();
            extreme = level;
            changes += 1;
        }
    }
    changes
}

#[test]
fn no_look_flashes_more_than_three_times_a_second() {
    assert_eq!(opposing_changes(&[0.0, 0.2, 0.4, 0.35, 0.1, 0.15, 0.3]), 3);
    sweep(looks(), |gpu, look| {
        let mut player = look.sparse_player();
        let start_s = 2.0 * look.pace();
        player.seek(start_s).unwrap();
        let frames: Vec<_> = (0..21).map(|_| gpu.play(&mut player, [48, 48], 1, 0.05).over_black()).collect();
        assert!(player.time() >= start_s + 0.99);
        let changes = [[0, 0], [24, 0], [0, 24], [24, 24]].map(|[left, top]| {
            let quarter = frames.iter().map(|frame| luminance(&frame.crop(left, top, [24, 24])));
            opposing_changes(&quarter.collect::<Vec<_>>())
        });
        changes.iter().any(|&changes| changes > 6).then(|| format!("{changes:?}"))
    });
}

#[test]
fn no_channel_ever_exceeds_alpha_so_transparent_light_composites_the_same_everywhere() {
    let mut shared = None;
    sweep(looks(), |gpu, look| {
        let target = *shared.get_or_insert_with(|| gpu.target([160, 120], [0.0; 4]));
        let mut player = look.player();
        for name in ["background", "top", "bottom"] {
            if player.get(name).is_ok() {
                player.set(name, "transparent").unwrap();
            }
        }
        player.seek(2.0 * look.pace()).unwrap();
        player.render(gpu.renderer(), target).unwrap();
        let pixels = gpu.read(target).pixels;
        let excess = pixels.iter().find(|pixel| pixel[..3].iter().any(|&level| level > pixel[3]));
        let is_empty = pixels.iter().all(|&pixel| pixel == [0; 4]);
        (excess.is_some() || is_empty).then(|| format!("{excess:?}"))
    });
}

#[test]
fn each_shader_effect_is_the_same_as_a_layer_as_over_that_picture_and_played_as_sought() {
    const SIZE: [u32; 2] = [96, 64];
    sweep(defaults().filter(|look| is_shader_effect(look.effect)), |gpu, look| {
        let [mut alone, mut stacked] = [look.player(), still()];
        alone.set_source(balloons());
        stacked.set_source(balloons());
        let plain = gpu.snapshot(&mut stacked, SIZE);
        stacked.add_layer(&effect(look.effect)).unwrap();
        let played = gpu.play(&mut alone.clone(), SIZE, 2, 0.05);
        let own = gpu.snapshot_at(&mut alone, SIZE, 0.1);
        let layered = gpu.snapshot_at(&mut stacked, SIZE, 0.1);
        let [effect, as_layer, as_played] = [plain, layered, played].map(|other| own.mean_difference(&other));
        (effect < 0.3 || as_layer > 0.8 || as_played > 0.0)
            .then(|| format!("from the picture {effect}, as a layer {as_layer}, as played {as_played}"))
    });
}
