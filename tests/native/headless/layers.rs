//! Stacks of effects, and what changing one costs.

use super::{
    image::{BLUE, CLEAR, GREEN, RED, assert_color, solid},
    rig::{COUNTER, Gpu, on_both, shader, still},
};
use motefx::{BlendMode, Effect, ErrorCode, Player};

/// Draws this expression of `below`.
fn filter(color: &str) -> Effect {
    let header = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/"#;
    shader(&format!("{header} void main() {{ vec4 below = IMG_THIS_PIXEL(inputImage); gl_FragColor = {color}; }}"))
}

#[test]
fn blend_modes_and_opacity_are_those_of_css() {
    const BELOW: [f32; 3] = [0.2, 0.6, 0.8];
    const ABOVE: [f32; 3] = [0.5, 0.3, 0.1];
    type Formula = fn(f32, f32) -> f32;
    let modes: [(BlendMode, Formula); 8] = [
        (BlendMode::Normal, |_, top| top),
        (BlendMode::Screen, |below, top| 1.0 - (1.0 - below) * (1.0 - top)),
        (BlendMode::Add, |below, top| below + top),
        (BlendMode::Multiply, |below, top| below * top),
        (
            BlendMode::Overlay,
            |below, top| {
                if below < 0.5 { 2.0 * below * top } else { 1.0 - 2.0 * (1.0 - below) * (1.0 - top) }
            },
        ),
        (BlendMode::Lighten, f32::max),
        (BlendMode::Darken, f32::min),
        (BlendMode::Difference, |below, top| (below - top).abs()),
    ];
    let bytes = |[red, green, blue]: [f32; 3]| [red, green, blue, 1.0].map(|share| (share * 255.0).round() as u8);
    on_both(|gpu| {
        let mut player = still();
        player.set_source(solid(bytes(BELOW)));
        player
            .add_layer(&shader(&format!(
                "void main() {{ gl_FragColor = vec4{:?}; }}",
                (ABOVE[0], ABOVE[1], ABOVE[2], 1)
            )))
            .unwrap();
        for (mode, formula) in modes {
            for opacity in [1.0, 0.25, 0.0] {
                player.layer(1).unwrap().set_blend(mode).set_opacity(opacity.into()).unwrap();
                let mixed = [0, 1, 2].map(|at| BELOW[at] + (formula(BELOW[at], ABOVE[at]) - BELOW[at]) * opacity);
                assert_color(gpu.color(&mut player), bytes(mixed));
            }
        }
    });
}

#[test]
fn each_layer_acts_on_those_beneath_it_in_their_order() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&filter("below.gbra"));
        player.set_source(solid([200, 100, 40, 255]));
        player.add_layer(&filter("below * vec4(.5, 1, 1, 1)")).unwrap();
        assert_color(gpu.color(&mut player), [50, 40, 200, 255]);
        player.move_layer(1, 0).unwrap();
        assert_color(gpu.color(&mut player), [100, 40, 100, 255]);
        player.remove_layer(0).unwrap();
        assert_color(gpu.color(&mut player), [100, 40, 200, 255]);

        let refusal = (0..).find_map(|_| player.add_layer(&filter("below.gbra")).err()).unwrap();
        assert_eq!((refusal.code(), player.layer_count()), (ErrorCode::Limit, 9));
        assert_color(gpu.color(&mut player), [200, 100, 40, 255]);
    });
}

#[test]
fn a_player_whose_last_layer_has_gone_draws_nothing() {
    on_both(|gpu| {
        let mut player = still();
        player.set_source(solid(RED));
        assert_color(gpu.color(&mut player), RED);
        player.remove_layer(0).unwrap();
        assert_eq!(gpu.color(&mut player), CLEAR);
    });
}

#[test]
fn a_reorder_remakes_nothing() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(COUNTER));
        player.seek(1.0).unwrap();
        assert_eq!(gpu.color(&mut player)[0], 61);
        // It joins late, so a replay of the two would show in what it has counted.
        player.add_layer(&shader(COUNTER)).unwrap();
        assert_color(gpu.play(&mut player, [8, 8], 10, 1.0 / 60.0).at(4, 4), [10, 0, 0, 255]);
        let textures = gpu.textures();
        for red in [71, 10] {
            player.move_layer(0, 1).unwrap();
            assert_color(gpu.color(&mut player), [red, 0, 0, 255]);
            assert_eq!(gpu.textures(), textures);
        }
    });
}

#[test]
fn imported_pictures_follow_their_layers_and_go_with_them() {
    let importer = |last: &str| {
        let header = r#"/*{ "IMPORTED": { "a": { "PATH": "a" }, "b": { "PATH": "b" } } }*/"#;
        shader(&format!("{header} void main() {{ gl_FragColor = IMG_THIS_PIXEL({last}); }}"))
    };
    on_both(|gpu| {
        let mut player = Player::default();
        let mut add = |shown, [a, b]: [[u8; 4]; 2]| {
            player.add_layer(&importer(shown)).unwrap().import("a", solid(a)).unwrap().import("b", solid(b)).unwrap();
            assert_color(gpu.color(&mut player), if shown == "a" { a } else { b });
            gpu.textures().len()
        };
        let alone = add("b", [RED, GREEN]);
        assert!(add("a", [BLUE, RED]) >= alone + 2);
        player.move_layer(0, 1).unwrap();
        assert_color(gpu.color(&mut player), GREEN);
        player.remove_layer(1).unwrap();
        assert_color(gpu.color(&mut player), BLUE);
        assert_eq!(gpu.textures().len(), alone);
    });
}

#[test]
fn a_stack_with_more_programs_than_are_kept_spare_draws() {
    let passes = [r#"{ "TARGET": "between" }"#; 7].join(",");
    let mut player = Player::default();
    for level in 1..=8 {
        let header = format!(r#"/*{{ "MOTEFX": 1, "PASSES": [{passes}, {{}}] }}*/"#);
        player
            .add_layer(&shader(&format!("{header} void main() {{ gl_FragColor = vec4(0, {level}. / 8., 0, 1); }}")))
            .unwrap();
    }
    assert_color(Gpu::embedded().color(&mut player), GREEN);
}
