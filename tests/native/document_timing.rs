//! What a scene document comes to when it plays.

use crate::document::with;
use motefx::{
    Effect,
    document::{Document, Facts, ResolvedKeyframe, ResolvedScene, WORD_ROOM, Words},
};
use serde_json::{Value as Json, json};

fn explode() -> Json {
    json!({ "effect": "explode", "params": { "duration": 2 } })
}

fn document(scene: Json) -> Document {
    Document::parse(with(json!({ "motefx": 3, "layers": [explode()] }), scene).to_string()).unwrap()
}

fn resolve(scene: Json) -> ResolvedScene {
    document(scene).resolve(&Facts::default())
}

fn held(holds_s: &[u32], loops: bool) -> Json {
    json!({ "steps": holds_s.iter().map(|hold| json!({ "hold": hold })).collect::<Vec<_>>(), "loops": loops })
}

fn summary(keyframes: &[ResolvedKeyframe]) -> Vec<String> {
    let one = |keyframe: &ResolvedKeyframe| {
        let values: Vec<_> = keyframe.values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        format!("{} {} {:?}", keyframe.time, values.join(" "), keyframe.easing)
    };
    keyframes.iter().map(one).collect()
}

#[test]
fn a_scene_is_as_long_as_its_effects_lap_or_as_its_holds_and_the_changes_between_them() {
    let orb = json!({ "layers": [{ "effect": "orb" }] });
    let scenes = [
        json!({}),
        orb,
        json!({ "length": 9 }),
        held(&[1, 0, 4], true),
        held(&[1, 0, 4], false),
        held(&[600, 600], true),
    ];
    let timings = scenes.map(|scene| resolve(scene).timing);
    assert_eq!(timings.each_ref().map(|it| it.length_s), [4.0, 10.0, 9.0, 11.0, 9.0, 600.0]);
    assert_eq!(timings.each_ref().map(|it| it.is_clip), [false, false, true, true, true, true]);
    assert_eq!(timings.each_ref().map(|it| it.time_in_clip(12.0)), [12.0, 12.0, 3.0, 1.0, 9.0, 12.0]);
    assert_eq!(timings[3].starts_s, [0.0, 3.0, 5.0, 11.0]);
}

#[test]
fn in_a_long_clip_an_effect_keeps_its_pace_unless_it_has_keys() {
    let keyed = with(explode(), json!({ "keys": { "wind": [{ "time": 0, "value": 1 }] } }));
    let scene =
        resolve(json!({ "length": 21, "layers": [explode(), keyed, { "effect": "orb" }, { "effect": "bounce" }] }));
    assert_eq!(scene.layers.iter().map(|layer| layer.period_s).collect::<Vec<_>>(), [4.2, 21.0, 21.0, 0.0]);
    assert_eq!(json!(scene.layers[0].params), json!({ "duration": 2.0, "period": 4.2 }));
    assert!(scene.timing.seam.unwrap().starts_with("bounce cannot"));
}

#[test]
fn keys_hold_their_first_value_from_the_start_close_a_loop_and_are_idle_past_the_end() {
    let wind = json!([{ "time": 1, "value": 0.5, "easing": "linear" }, { "time": 2, "value": 1, "easing": "ease-in" }, { "time": 9, "value": 2 }]);
    let layer = with(explode(), json!({ "keys": { "wind": wind, "size": [{ "time": 2, "value": 3 }] } }));
    let played =
        |loops| summary(&resolve(json!({ "length": 5, "loops": loops, "layers": [layer] })).layers[0].keyframes);
    let start = ["0 wind=0.5 size=3 Linear", "1 wind=0.5 Linear"];
    assert_eq!(played(false), [&start[..], &["2 wind=1 size=3 Linear"]].concat());
    assert_eq!(played(true), [&start[..], &["2 wind=1 SpeedUp", "2 size=3 Linear", "5 wind=0.5 Linear"]].concat());
}

#[test]
fn steps_that_play_once_end_on_the_last() {
    let keyframes = resolve(held(&[1, 3], false)).step_keyframes;
    assert_eq!(summary(&keyframes), ["0 step=0 Linear", "1 step=0 Linear", "3 step=1 Linear"]);
}

#[test]
fn a_videos_sound_starts_with_its_step_and_fades_with_it() {
    let video = |is_muted| json!({ "picture": { "kind": "url", "url": "a.MP4?v=2" }, "hold": 1, "isMuted": is_muted });
    let scene = resolve(json!({ "steps": [video(true), video(false)] }));
    assert_eq!(scene.heard_at(0.5), []);
    let [heard] = scene.heard_at(1.5)[..] else { panic!() };
    assert_eq!((heard.step, heard.volume), (1, 0.25));
    assert!((heard.entered_s - 1.0).abs() < 1e-3);
}

#[test]
fn only_what_a_layer_reads_takes_part() {
    let shown = |effect, behind| {
        let sample = json!({ "kind": "sample" });
        let scene =
            resolve(json!({ "layers": [{ "effect": effect }], "behind": behind, "to": sample, "mask": sample }));
        [&scene.steps[0].picture, &scene.to, &scene.mask].map(Option::is_some)
    };
    assert_eq!(shown("explode", false), [true, true, false]);
    assert_eq!(shown("haze", false), [true, false, true]);
    assert_eq!(shown("orb", false), [false, false, false]);
    assert_eq!(shown("orb", true), [true, false, false]);
}

#[test]
fn a_shader_takes_the_values_that_it_has_inputs_for_and_one_that_is_held_lets_its_picture_through() {
    let code = "uniform float glowLevel; void main() { gl_FragColor = vec4(glowLevel); }";
    let facts =
        Facts { shaders: [(0, Effect::from_shader(code, None).unwrap().info().clone())].into(), ..Facts::default() };
    let layer = json!({ "effect": "shader", "code": code, "params": { "glow-level": "0.25", "gone": 1 } });
    let running = document(json!({ "layers": [layer] }));
    assert_eq!(json!(running.resolve(&facts).layers[0].params), json!({ "glowLevel": 0.25 }));
    assert!(running.check_inputs(&facts).unwrap_err().message().starts_with("layers.0: \"gone\" is not a parameter"));
    let held = document(json!({ "layers": [with(layer, json!({ "isHeld": true }))] })).resolve(&facts);
    assert_eq!((&*held.layers[0].effect, json!(held.layers[0].params)), ("haze", json!({ "amplitude": 0.0 })));
}

#[test]
fn words_break_where_they_were_typed_to_and_where_the_frame_ends() {
    let lines = |text: &str, size, ratio| Words { text: text.into(), size, ..Words::default() }.lines(ratio);
    assert_eq!(lines("  Coming   soon ", 12.0, 16.0 / 9.0).lines, ["Coming soon"]);
    assert_eq!(lines("One\r\n\r\ntwo <b>", 5.0, 1.0).lines, ["One", "", "two <b>"]);
    assert_eq!(lines("See you in winter", 16.0, 9.0 / 16.0).lines, ["See you in", "winter"]);
    assert_eq!(lines("冬にまた会いましょう。", 18.0, 1.0).lines, ["冬にまた会", "いましょ", "う。"]);
    assert_eq!(lines("Naïveté", 150.0, 1.0).size, lines("Nai\u{308}vete\u{301}", 150.0, 1.0).size);
    let long = lines("Unbreakable", 150.0, 3.0);
    assert_eq!(long.lines, ["Unbreakable"]);
    assert!((14.0..17.0).contains(&long.size), "{}", long.size);
    let many = lines(&"word ".repeat(100), 150.0, 3.0);
    assert!(many.lines.len() as f64 * 1.15 * many.size <= 100.0 * WORD_ROOM / 3.0 + 0.1);
    assert_eq!(many.lines.join(" "), "word ".repeat(100).trim());
}
