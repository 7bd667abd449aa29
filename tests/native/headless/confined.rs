//! Layers with a box or a clip.

use super::{
    image::{BLUE, CLEAR, GREEN, Image, RED, assert_color, chart, solid},
    rig::{Gpu, on_both, player, shader, still},
};
use crate::{every_look, support::effect};
use motefx::{BlendMode, Clip, Effect, ErrorCode, Keyframe, Player, Step, choice::Choice};

const SIZE: [u32; 2] = [96, 64];
/// It is from 24 to 72 across, and from 8 to 40 down.
const BOX: [f64; 4] = [0.25, 0.125, 0.5, 0.5];
const WHOLE: [f64; 4] = [0.0, 0.0, 1.0, 1.0];
const BOX_SIZE: [u32; 2] = [48, 32];
const PLAIN_RED: &str = "void main() { gl_FragColor = vec4(1, 0, 0, 1); }";

fn is_in_box(x: u32, y: u32) -> bool {
    (24..72).contains(&x) && (8..40).contains(&y)
}

fn is_in_disc(x: u32, y: u32) -> bool {
    (f64::from(x) - 40.0).hypot(f64::from(y) - 30.0) < 22.0
}

fn shape(is_in: fn(u32, u32) -> bool) -> Image {
    Image::from_fn(SIZE, |x, y| if is_in(x, y) { GREEN } else { CLEAR })
}

fn over_chart(mut player: Player) -> Player {
    player.set_source(chart(SIZE).picture());
    player
}

/// How many pixels differ from the chart: outside a shape, and inside it.
fn changes(image: &Image, is_in: fn(u32, u32) -> bool) -> [usize; 2] {
    let chart = chart(SIZE);
    let places = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
    let changed = places.filter(|&(x, y)| image.at(x, y) != chart.at(x, y));
    [false, true].map(|side| changed.clone().filter(|&(x, y)| is_in(x, y) == side).count())
}

/// A moment at which every effect has something to show, and that `fluid` soon reaches.
fn moment_of(effect: &str) -> f64 {
    if effect == "fluid" { 0.3 } else { 1.8 }
}

#[test]
fn pixels_outside_a_box_or_a_clip_are_untouched_with_every_effect_and_blend_mode() {
    let gpu = &mut Gpu::embedded();
    for name in Effect::names() {
        // It is drawn one way on the source, and another on a layer.
        for index in [0, 1] {
            let mut player = over_chart(if index == 0 { Player::default() } else { still() });
            player.add_layer(&effect(name)).unwrap();
            player.seek(moment_of(name)).unwrap();
            for &mode in BlendMode::ALL {
                let mut check = |shares, clip: Option<Image>, is_inverted, is_in| {
                    let clip = clip.map(|image| Clip::Picture(image.picture()));
                    let mut layer = player.layer(index).unwrap();
                    layer.set_blend(mode).set_clip(clip).invert_clip(is_inverted).set_box(shares).unwrap();
                    let [outside, inside] = changes(&gpu.snapshot(&mut player, SIZE), is_in);
                    assert_eq!(outside, 0, "{name} as layer {index}, {mode:?}");
                    // A beam runs round the picture's edge, which the disc leaves out.
                    let may_be_idle = mode != BlendMode::Normal || name == "beam";
                    assert!(inside > 0 || may_be_idle, "{name} as layer {index} shows nothing");
                };
                check(BOX, None, false, is_in_box);
                check(WHOLE, Some(shape(is_in_disc)), false, is_in_disc);
                check(BOX, Some(shape(is_in_disc)), true, |x, y| is_in_box(x, y) && !is_in_disc(x, y));
            }
        }
    }
}

#[test]
fn no_look_glows_outside_its_box() {
    let gpu = &mut Gpu::embedded();
    for (name, preset) in every_look() {
        let mut player = over_chart(player(name, &preset, &[]));
        // This one covers it, so the stack is finished with a glow.
        player.add_layer(&effect("haze")).unwrap().set("amplitude", 0).unwrap();
        player.layer(0).unwrap().set_box(BOX).unwrap();
        let [outside, _] = changes(&gpu.snapshot_at(&mut player, SIZE, moment_of(name) / 3.0), is_in_box);
        assert_eq!(outside, 0, "{name} {preset}");
    }
}

#[test]
fn an_effect_with_a_background_is_in_its_box_what_it_is_in_a_widget_of_that_size() {
    on_both(|gpu| {
        for name in ["aurora", "gradient", "bokeh", "bounce", "orb", "fluid", "beam", "emitter"] {
            let make = || {
                let mut player = player(name, "", &[]);
                player.set("background", "#102030").ok();
                player
            };
            let alone = gpu.snapshot_at(&mut make(), BOX_SIZE, moment_of(name));
            let mut boxed = make();
            boxed.layer(0).unwrap().set_box(BOX).unwrap();
            let frame = gpu.snapshot_at(&mut boxed, SIZE, moment_of(name));
            let difference = frame.crop(24, 8, BOX_SIZE).mean_difference(&alone);
            assert!(difference < 1.0, "{name} differs by {difference}");
            assert_eq!(frame.at(23, 20), CLEAR);
        }
    });
}

#[test]
fn light_fades_out_before_the_edges_of_its_box_but_not_at_those_of_the_widget() {
    let gpu = &mut Gpu::embedded();
    let black = || solid([0, 0, 0, 255]);
    let brightest = |image: Image| image.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().max().unwrap();
    for name in ["aurora", "fire", "rays", "bokeh", "fluid", "emitter", "links", "stars"] {
        let mut player = player(name, "", &[]);
        player.set_source(black());
        // Bokeh's lights would wait for the picture's own.
        player.set("gather", 0).ok();
        player.layer(0).unwrap().set_box([0.25, 0.25, 0.5, 0.5]).unwrap();
        let frame = gpu.snapshot_at(&mut player, [400, 300], moment_of(name));
        let edges = [(100, 75, [200, 1]), (100, 224, [200, 1]), (100, 75, [1, 150]), (299, 75, [1, 150])];
        assert!(edges.iter().all(|&(x, y, size)| brightest(frame.crop(x, y, size)) <= 1), "{name} is cut");
        assert!(brightest(frame) > 60, "{name} does not show");
    }
    let mut fire = player("fire", "", &[]);
    fire.set_source(black());
    fire.layer(0).unwrap().set_box([0.0, 0.5, 1.0, 0.5]).unwrap();
    assert!(brightest(gpu.snapshot_at(&mut fire, SIZE, 2.0).crop(0, 63, [96, 1])) > 200);
}

#[test]
fn a_filter_acts_on_the_part_of_the_picture_in_its_box_wherever_that_moves() {
    let header = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/"#;
    let mirror = format!(
        "{header} void main() {{ gl_FragColor = IMG_NORM_PIXEL(inputImage, vec2(1. - isf_FragNormCoord.x, isf_FragNormCoord.y)); }}"
    );
    on_both(|gpu| {
        for index in [0, 1] {
            let mut player = over_chart(if index == 0 { Player::default() } else { still() });
            player.add_layer(&shader(&mirror)).unwrap();
            for left in [24, 48, 0] {
                player.layer(index).unwrap().set_box([f64::from(left) / 96.0, 0.125, 0.5, 0.5]).unwrap();
                let beneath = chart(SIZE).crop(left, 8, BOX_SIZE);
                let mirrored = Image::from_fn(BOX_SIZE, |x, y| beneath.at(47 - x, y));
                assert!(gpu.snapshot(&mut player, SIZE).crop(left, 8, BOX_SIZE).max_difference(&mirrored) <= 1.0);
            }
        }
    });
}

#[test]
fn boxes_that_overlap_stack_and_may_reach_past_the_frame_or_be_empty() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(PLAIN_RED));
        player.layer(0).unwrap().set_box([-0.5, -0.5, 1.0, 2.0]).unwrap();
        let blue = shader("void main() { gl_FragColor = vec4(0, 0, 1, 1); }");
        player.add_layer(&blue).unwrap().set_blend(BlendMode::Add).set_box("25% 0 50% 100%").unwrap();
        player.add_layer(&blue).unwrap().set_box([0.875, 0.5, 0.0, 0.5]).unwrap();
        player.add_layer(&blue).unwrap().set_box([1.5, 0.0, 0.5, 1.0]).unwrap();
        let columns = [RED, [255, 0, 255, 255], BLUE, CLEAR];
        let expected = Image::from_fn(SIZE, |x, _| columns[x as usize / 24]);
        assert_eq!(gpu.snapshot(&mut player, SIZE).max_difference(&expected), 0.0);
    });
}

#[test]
fn a_keyed_box_is_where_its_keys_say_and_a_simulation_in_it_plays_as_it_seeks() {
    let keys = [Keyframe::at(0.0).set("box", [0.0, 0.0, 0.5, 0.5]), Keyframe::at(2.0).set("box", "0.5 0.5 0.25 0.5")];
    let gpu = &mut Gpu::embedded();
    let mut red = Player::with_effect(&shader(PLAIN_RED));
    red.layer(0).unwrap().set_keyframes(&keys).unwrap();
    let expected = shape(|x, y| (24..60).contains(&x) && (16..48).contains(&y));
    let found = gpu.snapshot_at(&mut red, SIZE, 1.0);
    assert!(found.pixels.iter().zip(&expected.pixels).all(|(found, expected)| found[3] == expected[3]));

    let mut balls = player("bounce", "classic", changes!(rate: 5));
    balls.layer(0).unwrap().set_keyframes(&keys).unwrap();
    let played = gpu.play(&mut balls, SIZE, 30, 0.05);
    assert!(played.max_difference(&gpu.snapshot_at(&mut balls, SIZE, 1.5)) <= 2.0);
}

#[test]
fn the_pointer_is_given_in_the_box_and_is_gone_far_outside_it() {
    let mut player =
        Player::with_effect(&shader(r#"/*{ "MOTEFX": 1 }*/ void main() { gl_FragColor = vec4(POINTER.xyz, 1); }"#));
    player.layer(0).unwrap().set_box(BOX).unwrap();
    let gpu = &mut Gpu::embedded();
    player.set_pointer(Some([0.375, 0.75]), false);
    assert_color(gpu.play(&mut player, SIZE, 30, 0.1).at(48, 24), [64, 191, 255, 255]);
    player.set_pointer(Some([0.95, 0.75]), false);
    assert_eq!(gpu.play(&mut player, SIZE, 30, 0.1).at(48, 24)[2], 0);
}

#[test]
fn a_clip_lets_through_as_much_as_it_is_opaque() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(PLAIN_RED));
        player.set_source(solid(BLUE));
        player.layer(0).unwrap().set_clip(Some(Clip::Picture(solid([0, 0, 0, 51]))));
        assert_color(gpu.color(&mut player), [51, 0, 204, 255]);
        player.layer(0).unwrap().invert_clip(true);
        assert_color(gpu.color(&mut player), [204, 0, 51, 255]);
        player.layer(0).unwrap().set_clip(None);
        assert_color(gpu.color(&mut player), RED);
    });
}

#[test]
fn the_edge_of_a_source_that_is_its_own_clip_has_no_fringe() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(PLAIN_RED));
        player.set_source(solid([0, 0, 255, 102]));
        player.layer(0).unwrap().set_clip(Some(Clip::Source));
        assert_color(gpu.color(&mut player), [255, 0, 0, 102]);
        // The source lies on the effect, with nothing showing through between them.
        player.layer(0).unwrap().invert_clip(true);
        assert_color(gpu.color(&mut player), [153, 0, 102, 255]);
    });
}

#[test]
fn steps_change_outside_the_box_of_the_layer_that_runs_them() {
    let mut player = player("explode", "", &[]);
    player.set_steps([RED, BLUE].map(|color| Step::new(solid(color)).hold(0.0))).unwrap();
    player.layer(0).unwrap().set("duration", 2).unwrap().set_box(BOX).unwrap();
    assert_color(Gpu::embedded().snapshot_at(&mut player, SIZE, 1.0).at(2, 2), [128, 0, 128, 255]);
}

#[test]
fn eight_layers_in_ninths_shade_under_a_quarter_of_the_pixels_of_eight_full_ones() {
    let gpu = &mut Gpu::desktop();
    let target = gpu.target([1280, 720], [0.0; 4]);
    let names: Vec<&str> = Effect::names().collect();
    for stack in [&names[..8], &names[names.len() - 8..], &["gradient"; 8], &["orb"; 8]] {
        let [boxed, full] = [true, false].map(|are_boxed| {
            let mut player = over_chart(Player::default());
            for (index, name) in (0..).zip(stack) {
                let ninth = [index % 3, index / 3, 1, 1].map(|thirds| f64::from(thirds) / 3.0);
                player.add_layer(&effect(name)).unwrap().set_box(if are_boxed { ninth } else { WHOLE }).unwrap();
            }
            player.seek(if stack.contains(&"fluid") { 0.03 } else { 1.8 }).unwrap();
            // The first frame also makes what is kept.
            player.render(gpu.renderer(), target).unwrap();
            player.advance(1.0 / 60.0);
            gpu.shaded_pixels(&mut player, target)
        });
        assert!(boxed * 4 < full, "{stack:?} shade {boxed} pixels in boxes, and {full} without");
        println!("{stack:?} shade {:.3} as many", f64::from(boxed) / f64::from(full));
    }
}

#[test]
fn a_box_that_is_not_four_shares_in_range_is_refused() {
    let mut player = Player::new("orb").unwrap();
    for text in ["", "0 0 1", "60 0 40 40", "0 0 -0.5 1", "left top"] {
        let error = player.layer(0).unwrap().set_box(text).unwrap_err();
        assert_eq!(error.code(), ErrorCode::InvalidValue);
        assert!(error.message().contains("left, top, width and height"), "{error}");
    }
    assert!(player.layer(0).unwrap().set_box([0.0, f64::NAN, 1.0, 1.0]).is_err());
}
