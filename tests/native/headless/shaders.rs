//! Users' shaders, through a real compiler.

use super::{
    image::{BLUE, GREEN, Image, RED, assert_color, chart, solid},
    rig::{on_both, shader},
};
use motefx::{Effect, ErrorCode, Player};
use std::f32::consts::TAU;

#[test]
fn every_format_draws_with_y_up_at_the_players_time() {
    on_both(|gpu| {
        let expected = Image::from_fn([15, 5], |x, y| [(x * 17 + 8) as u8, (230 - y * 51) as u8, 51, 255]);
        for code in [
            "/*{}*/ void main() { gl_FragColor = vec4(isf_FragNormCoord, TIME / 10., 1); }",
            "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, iTime / 10., 0); }",
            "uniform vec2 u_resolution; uniform float u_time;
             void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time / 10., 1); }",
        ] {
            let found = gpu.snapshot_at(&mut Player::with_effect(&shader(code)), [15, 5], 2.0);
            assert!(found.max_difference(&expected) <= 1.0, "{code}");
        }
    });
}

#[test]
fn inputs_are_parameters() {
    let code = r#"/*{ "INPUTS": [{ "NAME": "ink", "TYPE": "color" }, { "NAME": "at", "TYPE": "point2D" },
        { "NAME": "lit", "TYPE": "bool" }] }*/ void main() { gl_FragColor = vec4(ink.r, at.y, lit, 1); }"#;
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(code));
        player.layer(0).unwrap().set("ink", "#300").unwrap().set("at", [0.0, 0.4]).unwrap().set("lit", true).unwrap();
        assert_color(gpu.color(&mut player), [51, 102, 255, 255]);
    });
}

#[test]
fn a_transition_goes_from_the_source_to_the_morph_target() {
    on_both(|gpu| {
        let code = "vec4 transition(vec2 p) { return p.x < progress ? getToColor(p) : getFromColor(p); }";
        let mut player = Player::with_effect(&shader(code));
        let picture = chart([16, 16]);
        player.set_source(picture.picture());
        player.set_morph_target(Some(solid(GREEN)));
        player.set("progress", 0.25).unwrap();
        let expected = Image::from_fn([16, 16], |x, y| if x < 4 { GREEN } else { picture.at(x, y) });
        assert!(gpu.snapshot(&mut player, [16, 16]).max_difference(&expected) <= 1.0);
    });
}

#[test]
fn older_and_desktop_glsl_is_repaired() {
    let code = "/*{}*/
        float phase = TIME;
        float round(float x) { return x > 0 ? 1 : x; }
        void main() { float fifth = 1; fifth /= 5; gl_FragColor = vec4(fifth, round(fifth), phase / 5, 1); }";
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(code));
        player.seek(2.0).unwrap();
        assert_color(gpu.color(&mut player), [51, 255, 102, 255]);
    });
}

#[test]
fn an_error_names_its_line_each_time_and_harms_no_other_player() {
    let fine = "/*{}*/ void main() { gl_FragColor = vec4(0, 1, 0, 1); }";
    let work = serde_json::json!({ "renderpass": [
        { "type": "common", "name": "Common", "code": "\nfloat f() { return missing; }" },
        { "type": "image", "name": "Image", "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(f()); }" },
    ] });
    on_both(|gpu| {
        for (fragment, vertex, start) in [
            ("/*{\n}*/\nvoid main() {\n  gl_FragColor = vec4(missing);\n}", None, "Line 4: "),
            (fine, Some("void main() {\n  gl_Position = missing;\n}"), "Line 2 of the vertex shader: "),
            (&work.to_string(), None, "Line 2 of Common: "),
        ] {
            let mut player = Player::with_effect(&Effect::from_shader(fragment, vertex).unwrap());
            for _ in 0..2 {
                let error = gpu.try_snapshot(&mut player, [8, 8]).err().unwrap();
                assert_eq!(error.code(), ErrorCode::Shader);
                assert!(error.message().starts_with(start) && error.message().contains("missing"), "{error}");
            }
            assert_color(gpu.color(&mut Player::with_effect(&shader(fine))), GREEN);
        }
    });
}

#[test]
fn an_imported_picture_is_asked_for_by_its_path_and_keeps_its_size() {
    let code = r#"/*{ "IMPORTED": { "tile": { "PATH": "art/tile.png" } } }*/
        void main() { gl_FragColor = IMG_PIXEL(tile, mod(gl_FragCoord.xy, IMG_SIZE(tile))); }"#;
    on_both(|gpu| {
        let effect = shader(code);
        assert!(effect.imported_files().eq(["art/tile.png"]));
        let mut player = Player::with_effect(&effect);
        let error = gpu.try_snapshot(&mut player, [8, 8]).err().unwrap();
        assert!(error.code() == ErrorCode::SourceMissing && error.message().contains("art/tile.png"), "{error}");

        let tile = Image::from_fn([3, 2], |x, y| [RED, GREEN, BLUE][(x + y) as usize % 3]);
        let mut layer = player.layer(0).unwrap();
        let mut import = |path, image: &Image| layer.import(path, image.picture()).err().map(|error| error.code());
        assert_eq!(import("art/tile.png", &tile), None);
        assert_eq!(import("other.png", &tile), Some(ErrorCode::InvalidValue));
        assert_eq!(import("art/tile.png", &chart([4097, 1])), Some(ErrorCode::Limit));
        let expected = Image::from_fn([9, 8], |x, y| tile.at(x % 3, y % 2));
        assert!(gpu.snapshot(&mut player, [9, 8]).max_difference(&expected) <= 1.0);
    });
}

#[test]
fn an_input_of_sound_shows_what_the_player_hears() {
    let code = r#"/*{ "INPUTS": [{ "NAME": "bands", "TYPE": "audioFFT", "MAX": 8 }] }*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(bands); }"#;
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(code));
        assert_color(gpu.snapshot(&mut player, [8, 1]).at(2, 0), [0, 0, 0, 255]);
        // At -40 dB, and in the middle of the third eighth of the spectrum.
        let tone: Vec<f32> = (0..1024).map(|at| 0.01 * (TAU * at as f32 * 2.5 / 16.0).sin()).collect();
        player.set_sound(0.0, &tone);
        let expected = Image::from_fn([8, 1], |x, _| if x == 2 { [128, 128, 128, 255] } else { [0, 0, 0, 255] });
        assert!(gpu.snapshot(&mut player, [8, 1]).max_difference(&expected) <= 1.0);
    });
}
