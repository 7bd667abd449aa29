//! What effects claim of how rarely and how small they can be drawn, against their pixels.

use super::{
    image::{Image, chart},
    rig::{Gpu, player, shader},
};
use crate::{every_look, support::effect};
use motefx::{BlendMode, Clip, ParamInfo, ParamKind, Player, Value, passes::Slot, random::Random};

/// At a pixel ratio of 2, so that the next pixel is half a CSS pixel away.
const SIZE: [u32; 2] = [480, 400];
/// Two levels, and one for dither.
const UNSEEN_STEP: f64 = 3.0;
const UNSEEN_SCALING: f64 = 3.0;
/// The effects that claim a step for some values, and are soft.
const PACED: [&str; 4] = ["gradient", "rays", "glass", "bloom"];
/// Those that have fine lines or points. Such a thing's peak rises and falls as it crosses a pixel, however slowly.
const FINE: [&str; 7] = ["aurora", "bokeh", "dots", "haze", "links", "orb", "stars"];
const FINE_SLACK: f64 = 0.5;
/// Those that claim a size, each with what it needs for that.
const SOFT: [(&str, Option<&str>); 4] =
    [("gradient", Some("grain")), ("rays", None), ("aurora", None), ("fire", Some("logs"))];

pub fn balloons() -> motefx::Picture {
    Image::load("pictures/balloons.png").picture()
}

/// Often an end of the range, since that is where a formula goes wrong.
fn random_share(random: &mut Random) -> f64 {
    f64::from(random.unit() * 1.5 - 0.25).clamp(0.0, 1.0)
}

fn random_value(info: &ParamInfo, random: &mut Random) -> Value {
    match info.kind {
        ParamKind::Choice => info.options[(random.unit() * info.options.len() as f32) as usize].as_str().into(),
        ParamKind::Color => {
            let [red, green, blue, alpha] = [0; 4].map(|_| (random_share(random) * 255.0) as u8);
            let alpha = if random.unit() < 0.8 { 255 } else { alpha };
            format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}").into()
        }
        _ => {
            let min = info.min.unwrap();
            let number = min + (info.max.unwrap() - min) * random_share(random).powi(1 + i32::from(info.logarithmic));
            if info.kind == ParamKind::Integer { number.round().into() } else { number.into() }
        }
    }
}

/// With random values and a random seed. Some have a picture, a pointer at rest or a loop.
pub fn random_player(gpu: &mut Gpu, effect: &str, key: u32) -> Player {
    let mut random = Random::new(1, key);
    let mut player = player(effect, "", &[]);
    let info = player.layer_info(0).unwrap().clone();
    // Each length of palette is another program to compile, and only the gradient's claims depend on it.
    let has_long_palette = effect == "gradient" && key % 2 == 1;
    for (name, param) in info.params.iter().filter(|(_, param)| has_long_palette || param.default != "none".into()) {
        let chance = if name == "period" { 0.15 } else { 0.75 };
        if random.unit() < chance {
            player.set(name, random_value(param, &mut random)).unwrap();
        }
    }
    player.set_seed(key.into());
    if random.unit() < 0.3 || info.needs_picture {
        player.set_source(balloons());
    }
    if random.unit() < 0.25 {
        player.set_pointer(Some([random.unit(), random.unit()]), false);
        gpu.play(&mut player, [8, 8], 4, 100.0);
    }
    player
}

fn claimed_step_s(player: &Player, size: [u32; 2]) -> f64 {
    player.scene().longest_step_s(size[0].min(size[1]) as f32 / 2.0)
}

/// The most levels by which a pixel of either frame is outside the range of the 3 by 3 around it in the other.
fn visible_step(one: &Image, other: &Image, slack: f64) -> f64 {
    one.max_outside_neighbours(other, slack).max(other.max_outside_neighbours(one, slack))
}

/// Clear glass moves the fine lines of its picture.
fn slack_of(effect: &str, player: &Player) -> f64 {
    let has_picture = player.scene().inputs.sources.get(Slot::Source).is_some();
    let is_clear = || matches!(player.clone().get("frost"), Ok(Value::Number(frost)) if frost < 0.45);
    if effect == "glass" && has_picture && is_clear() { FINE_SLACK } else { 0.0 }
}

/// What shows between a moment and so many of the claimed steps later. `None` where nothing is claimed, or nothing moves.
fn step_after(gpu: &mut Gpu, player: &mut Player, time_s: f64, steps: f64) -> Option<f64> {
    step_with_slack(gpu, player, time_s, steps, 0.0)
}

fn step_with_slack(gpu: &mut Gpu, player: &mut Player, time_s: f64, steps: f64, slack: f64) -> Option<f64> {
    // This comes first, since a claim may depend on how its picture is laid out.
    let before = gpu.snapshot_at(player, SIZE, time_s);
    let step_s = Some(claimed_step_s(player, SIZE)).filter(|step_s| step_s.is_normal())?;
    Some(visible_step(&before, &gpu.snapshot_at(player, SIZE, time_s + step_s * steps), slack))
}

/// What shows at a share of the claimed size, against a drawing that is well over that.
fn scaling_at(gpu: &mut Gpu, player: &mut Player, share: f32) -> Option<f64> {
    let side_px = Some(player.scene().useful_short_side_px()).filter(|side_px| side_px.is_finite())?;
    let [small, large] = [share, 1.6].map(|share| gpu.snapshot_at(player, [(side_px * share).ceil() as u32; 2], 7.3));
    Some(large.usual_difference_from_scaled(&small))
}

fn over_balloons(mut player: Player) -> Player {
    player.set_source(balloons());
    player
}

#[test]
fn no_look_shows_a_step_within_the_time_that_it_claims() {
    let mut gpu = Gpu::embedded();
    let mut checked = Vec::new();
    for (effect, preset) in every_look().filter(|(effect, _)| PACED.contains(effect)) {
        let alone = player(effect, &preset, &[]);
        let moments = [(alone.clone(), 3.1), (alone.clone(), 47.9), (over_balloons(alone), 20.4)];
        for (mut player, time_s) in moments {
            let slack = slack_of(effect, &player);
            let Some(step) = step_with_slack(&mut gpu, &mut player, time_s, 1.0, slack) else { continue };
            assert!(step <= UNSEEN_STEP, "{effect} {preset} at {time_s} s: {step}");
            checked.push(effect);
        }
    }
    checked.dedup();
    checked.sort_unstable();
    // Every look of rays has dust, which needs every frame.
    assert_eq!(checked, ["bloom", "glass", "gradient"]);
}

#[test]
fn no_random_values_show_a_step_within_the_time_that_they_claim() {
    let mut gpu = Gpu::embedded();
    for effect in PACED {
        let step = |key: u32| {
            let mut player = random_player(&mut gpu, effect, key);
            let slack = slack_of(effect, &player);
            Some((key, step_with_slack(&mut gpu, &mut player, f64::from(key) * 1.7, 1.0, slack)?))
        };
        let steps: Vec<_> = (0..100).filter_map(step).take(3).collect();
        assert!(steps.len() == 3 && steps.iter().all(|&(_, step)| step <= UNSEEN_STEP), "{effect}: {steps:?}");
    }
}

#[test]
fn fine_things_show_no_step_within_the_time_that_they_claim_and_do_in_a_much_longer_one() {
    let mut gpu = Gpu::embedded();
    for effect in FINE {
        let looks = every_look().filter(|(name, _)| *name == effect);
        let mut players: Vec<_> = looks.map(|(_, preset)| player(effect, &preset, &[])).collect();
        players.extend([0, 1, 2, 4].map(|key| random_player(&mut gpu, effect, key)));
        for player in &mut players {
            match effect {
                // The colour inside a mark shows only where that is several pixels wide.
                "dots" => player.set("size", 3).unwrap(),
                "haze" => player.set_source(chart(SIZE).picture()),
                "stars" => player.set("meteors", 0).unwrap(),
                _ => {}
            }
        }
        let mut step_of = |player: &mut Player, steps| step_with_slack(&mut gpu, player, 5.7, steps, FINE_SLACK);
        let steps: Vec<_> = players.iter_mut().filter_map(|player| step_of(player, 1.0)).collect();
        assert!(steps.len() >= 4 && steps.iter().all(|&step| step <= UNSEEN_STEP), "{effect}: {steps:?}");
        assert!(step_of(&mut players[0], 16.0).unwrap() > UNSEEN_STEP, "{effect}");
    }
}

#[test]
fn haze_allows_for_what_its_smear_and_its_magnification_speed_up() {
    let mut cloth = player("haze", "", changes!(pattern: "cloth", blur: 0.1, split: 1, shine: 0));
    cloth.set_source(chart(SIZE).picture());
    let mut gpu = Gpu::embedded();
    let steps = [5.7, 31.4].map(|time_s| step_with_slack(&mut gpu, &mut cloth, time_s, 1.0, FINE_SLACK).unwrap());
    assert!(steps.iter().all(|&step| step <= UNSEEN_STEP), "{steps:?}");
}

#[test]
fn a_snake_goes_behind_the_orbs_ball_with_no_jump() {
    /// Too short for motion to show, while a jump is as large in any time.
    const INSTANT_S: f64 = 0.0005;
    let mut gpu = Gpu::embedded();
    // Beads are large, with a dark tail, since those that are smaller than a pixel twinkle.
    let beads = changes!(trail: "beads", size: 0.3, falloff: 1, brightness: 0.15, color1: "black");
    for mut orb in [player("orb", "", &[]), player("orb", "", beads)] {
        // Snakes that weave dive into the ball, and opaque glass hides them most.
        orb.set("wobble", 1).unwrap();
        orb.set("glass", "#3d14d6").unwrap();
        let step_at = |nth: u8| {
            let time_s = f64::from(nth) * 1.7;
            let [before, after] = [time_s, time_s + INSTANT_S].map(|time_s| gpu.snapshot_at(&mut orb, SIZE, time_s));
            visible_step(&before, &after, FINE_SLACK)
        };
        let steps: Vec<_> = (0..12).map(step_at).collect();
        assert!(steps.iter().all(|&step| step <= UNSEEN_STEP), "{steps:?}");
    }
}

#[test]
fn every_effect_that_claims_a_step_is_checked() {
    let mut gpu = Gpu::embedded();
    for (effect, preset) in every_look() {
        let mut player = over_balloons(player(effect, &preset, &[]));
        gpu.snapshot(&mut player, [8, 8]);
        let is_checked = PACED.contains(&effect) || FINE.contains(&effect);
        assert!(is_checked || !claimed_step_s(&player, SIZE).is_normal(), "{effect} {preset}");
    }
}

#[test]
fn a_step_that_is_several_times_too_long_shows() {
    let mut gpu = Gpu::embedded();
    let players = [
        player("gradient", "", &[]),
        player("rays", "", changes!(dust: 0)),
        player("glass", "", &[]),
        over_balloons(player("bloom", "", &[])),
    ];
    for (index, mut player) in players.into_iter().enumerate() {
        let step = step_after(&mut gpu, &mut player, 3.1, 16.0).unwrap();
        assert!(step > UNSEEN_STEP, "{index}: {step}");
    }
}

#[test]
fn a_short_loop_hurries_a_clock_and_shortens_the_step() {
    let mut gpu = Gpu::embedded();
    let mut looped = over_balloons(player("bloom", "", changes!(period: 3)));
    let hurry = claimed_step_s(&player("bloom", "", &[]), SIZE) / claimed_step_s(&looped, SIZE);
    assert!(step_after(&mut gpu, &mut looped, 0.3, 1.0).unwrap() <= UNSEEN_STEP);
    assert!(step_after(&mut gpu, &mut looped, 0.3, hurry).unwrap() > UNSEEN_STEP);
}

#[test]
fn still_light_over_a_changing_layer_shows_no_step_at_that_layers_pace() {
    let mut gpu = Gpu::embedded();
    for name in ["aurora", "stars", "links"] {
        let mut stack = player("gradient", "dawn", &[]);
        let mut light = stack.add_layer(&effect(name)).unwrap();
        for motion in ["drift", "twinkle", "meteors"] {
            if light.info().params.contains_key(motion) {
                light.set(motion, 0).unwrap();
            }
        }
        let step = step_after(&mut gpu, &mut stack, 3.1, 1.0).unwrap();
        assert!(step <= UNSEEN_STEP, "{name}: {step}");
    }
}

#[test]
fn a_shooting_star_in_a_still_sky_needs_every_frame() {
    let mut gpu = Gpu::embedded();
    let mut sky = player("stars", "", changes!(drift: 0, twinkle: 0, count: 10));
    let step_at = |time_s: f64| {
        let [before, after] = [time_s, time_s + 1.0 / 120.0].map(|time_s| gpu.snapshot_at(&mut sky, SIZE, time_s));
        visible_step(&before, &after, 0.0)
    };
    let [flying, gone] = [1.1, 3.0].map(step_at);
    assert!(flying > UNSEEN_STEP && gone == 0.0, "{flying} and {gone}");
    assert_eq!(claimed_step_s(&sky, SIZE), 0.0);
}

const WITH_FEEDBACK: &str = r#""MOVES": 0.1, "USEFUL_SIDE": 400, "PASSES": [{ "TARGET": "past", "PERSISTENT": true }]"#;

fn claiming(claims: &str) -> motefx::Effect {
    shader(&format!(r#"/*{{ "MOTEFX": 1, {claims} }}*/ void main() {{ gl_FragColor = vec4(TIME); }}"#))
}

/// For a short side of 100 CSS pixels.
fn fps(player: &Player) -> f64 {
    player.scene().longest_step_s(100.0).recip().round()
}

#[test]
fn a_header_claims_frames_by_its_motion_or_its_fading_whichever_needs_more() {
    let fps_of = |claims| fps(&Player::with_effect(&claiming(claims)));
    assert_eq!(fps_of(r#""MOVES": 0.1"#), 20.0);
    assert_eq!(fps_of(r#""MOVES": 0.1, "FADES": [0.1, "0.6 / 2"]"#), 51.0);
    for unknown in
        [r#""GAIN": 1"#, r#""MOVES": "1 / 0""#, r#""MOVES": "0 / 0", "FADES": 1"#, r#""FADES": -1"#, WITH_FEEDBACK]
    {
        assert_eq!(fps_of(unknown), f64::INFINITY, "{unknown}");
    }
}

#[test]
fn layers_add_their_frames_and_one_that_may_amplify_those_beneath_needs_all() {
    let mut stack = Player::with_effect(&claiming(r#""MOVES": 0.1"#));
    stack.add_layer(&claiming(r#""MOVES": 0.05, "GAIN": 2"#)).unwrap();
    assert_eq!(fps(&stack), 50.0);
    stack.add_layer(&effect("dots")).unwrap();
    assert_eq!(fps(&stack), f64::INFINITY);
    stack.layer(2).unwrap().set("drift", 0).unwrap().set_blend(BlendMode::Screen);
    assert_eq!(fps(&stack), 50.0);
    stack.layer(0).unwrap().set_opacity(0.0).unwrap();
    assert_eq!(fps(&stack), 10.0);
    stack.layer(1).unwrap().set_box([0.0, 0.0, 1.0, 0.5]).unwrap();
    Gpu::embedded().snapshot(&mut stack, [30, 20]);
    assert_eq!(fps(&stack), 5.0);
    stack.remove_layer(1).unwrap();
    assert_eq!(fps(&stack), 0.0);
}

#[test]
fn a_soft_look_scaled_up_from_the_size_that_it_claims_is_the_same() {
    let mut gpu = Gpu::embedded();
    for (effect, preset) in every_look() {
        let scaling = scaling_at(&mut gpu, &mut player(effect, &preset, &[]), 1.0);
        assert!(scaling.is_none_or(|scaling| scaling <= UNSEEN_SCALING), "{effect} {preset}: {scaling:?}");
    }
}

#[test]
fn random_values_scale_up_from_the_size_that_they_claim_and_not_from_far_less() {
    let mut gpu = Gpu::embedded();
    for (effect, sharp_part) in SOFT {
        let scaling = |key: u32| {
            let mut player = random_player(&mut gpu, effect, key);
            sharp_part.into_iter().for_each(|name| player.set(name, 0).unwrap());
            scaling_at(&mut gpu, &mut player, 1.0)
        };
        let scaling = (0..100).find_map(scaling).unwrap();
        assert!(scaling <= UNSEEN_SCALING, "{effect}: {scaling}");
    }
    let scaling = scaling_at(&mut gpu, &mut player("aurora", "", &[]), 0.25).unwrap();
    assert!(scaling > UNSEEN_SCALING, "{scaling}");
}

#[test]
fn a_picture_a_box_a_clip_feedback_or_a_layer_with_no_claim_keeps_the_full_size() {
    let soft = || Player::with_effect(&claiming(r#""USEFUL_SIDE": 300"#));
    let side_after = |change: &dyn Fn(&mut Player)| {
        let mut player = soft();
        change(&mut player);
        player.scene().useful_short_side_px()
    };
    assert_eq!(side_after(&|_| {}), 300.0);
    assert_eq!(side_after(&|it| _ = it.add_layer(&claiming(r#""USEFUL_SIDE": 400"#)).unwrap()), 500.0);
    let sides = [
        side_after(&|it| it.set_source(balloons())),
        side_after(&|it| _ = it.layer(0).unwrap().set_box([0.0, 0.0, 0.5, 1.0]).unwrap()),
        side_after(&|it| _ = it.layer(0).unwrap().set_clip(Some(Clip::Picture(balloons())))),
        side_after(&|it| _ = it.add_layer(&claiming(WITH_FEEDBACK)).unwrap()),
        side_after(&|it| _ = it.add_layer(&effect("stars")).unwrap()),
    ];
    assert_eq!(sides, [f32::INFINITY; 5]);
}
