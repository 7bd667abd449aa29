//! A part of a frame, as a long tag draws, against the same pixels of the whole.

use super::{
    claims::{balloons, random_player},
    rig::{Gpu, player, shader},
};
use crate::{every_look, support::effect};
use glam::UVec2;
use motefx::{BlendMode, Clip, Effect, Player, Target, passes::crop::Part};

const LONG: [u32; 2] = [96, 960];
const CLEAR: [f32; 4] = [0.0; 4];

/// Its corner is the lower left.
fn part_at(origin: [u32; 2], size: [u32; 2]) -> Part {
    Part { origin_px: origin.into(), size_px: size.into() }
}

/// The largest difference in any channel.
fn error_of_part(gpu: &mut Gpu, player: &mut Player, size: [u32; 2], part: Part) -> f64 {
    let target = gpu.target(size, CLEAR);
    let mut draw_at = |time_s: f64, seed: f64, part: Option<Part>| {
        player.set_seed(seed);
        player.seek(time_s).unwrap();
        player.render_part(gpu.renderer(), target, part).unwrap();
        let UVec2 { x: width, y: height } = part.map_or(size.into(), |part| part.size_px);
        gpu.read(Target { width, height, ..target })
    };
    let whole = draw_at(0.6, 1.0, None);
    // What the part leaves undrawn in each buffer must not be right by chance.
    draw_at(0.3, 2.0, None);
    let top = size[1] - part.origin_px.y - part.size_px.y;
    draw_at(0.6, 1.0, Some(part)).max_difference(&whole.crop(part.origin_px.x, top, part.size_px.into()))
}

fn middle() -> Part {
    part_at([0, 430], [96, 100])
}

fn over_gradient(top: &str, preset: &str) -> Player {
    let mut stack = player("gradient", "", changes!(grain: 1));
    stack.add_layer(&effect(top)).unwrap().set_preset(preset).unwrap();
    stack
}

#[test]
fn a_part_of_every_look_is_as_in_the_whole_alone_and_over_another_layer() {
    let mut gpu = Gpu::embedded();
    for (name, preset) in every_look() {
        let mut alone = player(name, &preset, &[]);
        if alone.layer_info(0).unwrap().needs_picture {
            alone.set_source(balloons());
        }
        // A fire burns at the foot of the frame.
        let part = if name == "fire" { part_at([0, 30], [96, 100]) } else { middle() };
        for mut player in [alone, over_gradient(name, &preset)] {
            let error = error_of_part(&mut gpu, &mut player, LONG, part);
            assert!(error <= 1.0, "{name} {preset}: {error}");
        }
    }
}

#[test]
fn a_part_is_as_in_the_whole_for_random_values_of_the_effects_that_claim_a_reach() {
    let mut gpu = Gpu::embedded();
    for name in ["aurora", "bloom", "fire", "glass", "gradient", "links", "rays", "stars"] {
        for key in [0, 2, 4] {
            let mut player = random_player(&mut gpu, name, key);
            let error = error_of_part(&mut gpu, &mut player, [640, 128], part_at([100 * key + 31, 17], [90, 60]));
            assert!(error <= 1.0, "{name} {key}: {error}");
        }
    }
}

#[test]
fn a_part_is_as_in_the_whole_across_boxes_blends_and_clips() {
    let mut gpu = Gpu::embedded();
    let mut stack = over_gradient("stars", "");
    for (name, shares) in
        [("orb", [0.1, 0.4, 0.8, 0.1]), ("glass", [0.3, 0.2, 0.7, 0.32]), ("rays", [0.0, 0.9, 1.0, 0.1])]
    {
        stack.add_layer(&effect(name)).unwrap().set_box(shares).unwrap();
    }
    stack.add_layer(&effect("aurora")).unwrap().set_blend(BlendMode::Screen).set_clip(Some(Clip::Picture(balloons())));
    for part in [middle(), part_at([0, 0], [96, 50]), part_at([40, 900], [56, 60])] {
        assert!(error_of_part(&mut gpu, &mut stack, LONG, part) <= 1.0, "{part:?}");
    }
    assert_eq!(error_of_part(&mut gpu, &mut Player::default(), LONG, middle()), 0.0);
}

#[test]
fn a_shader_has_all_of_a_buffer_unless_it_claims_a_reach() {
    let with_header = |claim: &str| {
        Player::with_effect(&shader(&format!(
            r#"/*{{ "MOTEFX": 1, {claim} "PASSES": [{{ "TARGET": "clock" }}, {{}}] }}*/
            void main() {{
              gl_FragColor = PASSINDEX == 0 ? vec4(TIME, 0, 0, 1) : IMG_PIXEL(clock, gl_FragCoord.xy + vec2(0, 48));
            }}"#
        )))
    };
    let mut gpu = Gpu::embedded();
    let claims = ["", r#""REACH": { "clock": 0.5 },"#, r#""REACH": { "clock": -1 },"#, r#""REACH": { "clock": 0.4 },"#];
    let are_right = claims.map(|claim| error_of_part(&mut gpu, &mut with_header(claim), LONG, middle()) == 0.0);
    assert_eq!(are_right, [true, true, true, false]);
}

#[test]
fn a_reach_that_names_no_image_is_refused() {
    for (reach, cause) in [(r#"{ "paint": 0 }"#, "paint must be an image"), ("0.1", "must be an object")] {
        let code = format!(r#"/*{{ "MOTEFX": 1, "REACH": {reach} }}*/ void main() {{ gl_FragColor = vec4(1); }}"#);
        let error = Effect::from_shader(&code, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_tenth_of_a_background_shades_little_more_than_a_tenth_of_its_pixels() {
    let mut gpu = Gpu::desktop();
    let target = gpu.target([200, 2400], CLEAR);
    let part = part_at([0, 1800], [200, 240]);
    let alone = ["gradient", "stars", "rays", "links", "bokeh"].map(|name| (name, player(name, "", &[])));
    for (name, mut player) in alone.into_iter().chain([("a stack", over_gradient("stars", ""))]) {
        let [whole, some] = [None, Some(part)].map(|part| gpu.shaded_pixels_of_part(&mut player, target, part));
        assert!(some * 5 < whole, "{name}: {some} of {whole}");
    }
}
