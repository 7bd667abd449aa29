//! Palettes of one to eight colours.

use super::{
    image::{Image, assert_color, solid},
    rig::{Gpu, on_both, player, shader},
};
use motefx::{Easing, Effect, Glide, Keyframe, Player};

const SIZE: [u32; 2] = [96, 60];

fn linear() -> Glide {
    Glide::new(1.0).easing(Easing::default())
}

#[test]
fn each_of_eight_colours_shows_in_every_effect_that_has_colours() {
    let mut gpu = Gpu::embedded();
    let has_colors = |name: &&str| Effect::named(name).unwrap().info().params.contains_key("color1");
    let defaults =
        Effect::names().filter(has_colors).map(|name| (name, if name == "bounce" { "confetti" } else { "" }));
    for (name, preset) in defaults.chain([("gradient", "dunes"), ("bokeh", "classic"), ("aurora", "silk")]) {
        let mut player = player(name, preset, changes!(colors: "#333 ".repeat(8)));
        if name == "bloom" {
            player.set_source(solid([200, 200, 200, 255]));
            player.set("leak", 0.5).unwrap();
        }
        let grey = gpu.snapshot_at(&mut player, SIZE, 1.5);
        for nth in 1..=8 {
            player.set(&format!("color{nth}"), "red").unwrap();
            let difference = gpu.snapshot(&mut player, SIZE).max_difference(&grey);
            assert!(difference > 4.0, "color{nth} of {name} {preset} changes it by {difference}");
            player.set(&format!("color{nth}"), "#333").unwrap();
        }
    }
}

/// Paints its palette's stops from left to right, with its length in eighths as their alpha.
const STRIPES: &str = r#"/*{ "MOTEFX": 1, "PALETTE": true, "INPUTS": [{ "NAME": "color1", "TYPE": "color" }] }*/
void main() { gl_FragColor = vec4(PALETTE(int(isf_FragNormCoord.x * float(PALETTE_STOPS))).rgb, PALETTE_LENGTH / 8.); }"#;

#[test]
fn a_shader_gets_the_colours_that_are_not_none_and_at_least_three() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(STRIPES));
        let mut expect = |player: &mut Player, stops: &[[u8; 3]], alpha: u8| {
            let image = gpu.snapshot(player, [stops.len() as u32, 1]);
            (0..).zip(stops).for_each(|(x, &[r, g, b])| assert_color(image.at(x, 0), [r, g, b, alpha]));
        };
        let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
        player.set("colors", "red, lime").unwrap();
        expect(&mut player, &[red, green, green], 64);
        player.set("color6", "blue").unwrap();
        player.set("color8", "red").unwrap();
        expect(&mut player, &[red, green, blue, red], 128);
        assert_eq!(player.get("colors").unwrap(), "#ff0000, #00ff00, #0000ff, #ff0000".into());
        assert!(player.set("colors", "blue, nonsense").is_err());
        expect(&mut player, &[red, green, blue, red], 128);
    });
}

#[test]
fn palettes_of_different_lengths_glide_and_are_keyed_with_no_jump() {
    let mut gpu = Gpu::embedded();
    let [short, long] = ["navy, gold", "navy, gold, teal, #f008, white, purple"];
    for (from, to, is_keyed) in [(short, long, false), (long, short, false), (short, long, true)] {
        let mut player = player("gradient", "", changes!(drift: 0, colors: from));
        let mut layer = player.layer(0).unwrap();
        let keyframes = [Keyframe::at(0.0).set("colors", from), Keyframe::at(1.0).set("colors", to)];
        if is_keyed { layer.set_keyframes(&keyframes) } else { layer.glide("colors", to, &linear()) }.unwrap();
        let frames: Vec<Image> =
            (0..=100).map(|nth| gpu.play(&mut player, SIZE, 1, f64::from(nth.min(1)) / 99.0)).collect();
        let whole = frames[0].mean_difference(&frames[100]);
        let largest = frames.windows(2).map(|pair| pair[0].mean_difference(&pair[1])).fold(0.0, f64::max);
        assert!(whole > 30.0 && largest < whole / 10.0, "{from} to {to}: a step of {largest} in {whole}");
        let end = gpu.snapshot(&mut super::rig::player("gradient", "", changes!(drift: 0, colors: to)), SIZE);
        assert!(frames[100].max_difference(&end) <= 1.0);
    }
}
