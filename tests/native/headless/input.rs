//! The pointer, clicks and triggers.

use super::{
    image::{GREEN, assert_color, chart, solid},
    rig::{on_both, player, shader},
};
use crate::{assert_near, number};
use motefx::{Player, Trigger};

#[test]
fn the_pointer_stirs_a_picture_where_it_is_and_that_settles_once_it_leaves() {
    const SIZE: [u32; 2] = [96, 64];
    on_both(|gpu| {
        let mut player = player("explode", "", changes!(progress: 0, count: 3000));
        player.set_source(chart(SIZE).picture());
        let whole = gpu.snapshot(&mut player, SIZE);
        assert!(!player.is_animating());
        for step in 0..6u8 {
            player.set_pointer(Some([0.2 + f32::from(step) / 100.0, 0.75]), false);
            gpu.play(&mut player, SIZE, 1, 0.04);
        }
        let stirred = gpu.snapshot(&mut player, SIZE);
        let change = |left, top| stirred.crop(left, top, [48, 32]).mean_difference(&whole.crop(left, top, [48, 32]));
        assert!(change(0, 0) > 1.0 && change(48, 32) < change(0, 0) / 10.0, "{} {}", change(0, 0), change(48, 32));
        assert!(player.is_animating());
        player.set_pointer(None, false);
        assert!(gpu.play(&mut player, SIZE, 12, 0.25) == whole);
        assert!(!player.is_animating());
    });
}

#[test]
fn a_drag_is_shadertoys_mouse() {
    let code = "void mainImage(out vec4 c, vec2 p) { c = vec4(iMouse.xy, iMouse.z + 100., 0) / 255.; }";
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(code));
        for (place, is_down, color) in [
            ([0.25, 0.5], true, [10, 10, 110, 255]),
            ([0.75, 0.25], true, [30, 5, 110, 255]),
            ([0.5, 0.5], false, [30, 5, 90, 255]),
        ] {
            player.set_pointer(Some(place), is_down);
            assert_color(gpu.snapshot(&mut player, [40, 20]).at(0, 0), color);
        }
    });
}

#[test]
fn a_click_runs_explode_out_and_another_brings_it_back() {
    on_both(|gpu| {
        let mut player = player("explode", "", changes!(count: 1000, duration: 1));
        player.set_source(solid(GREEN));
        for progress in [1.0, 0.0] {
            player.click(Some([0.5, 0.5]));
            gpu.play(&mut player, [16, 16], 6, 0.1);
            assert_near(number(&mut player, "progress"), 0.5, 0.1);
            let end = gpu.play(&mut player, [16, 16], 6, 0.1);
            assert_eq!(number(&mut player, "progress"), progress);
            assert!(end.pixels.iter().all(|pixel| f64::from(pixel[3]) == 255.0 * (1.0 - progress)));
            assert!(!player.is_animating());
        }
    });
}

#[test]
fn a_click_fires_bounce_from_that_place() {
    on_both(|gpu| {
        let mut player = player("bounce", "", changes!(collisions: "off", launch: 0, gravity: 0, size: 0.2));
        gpu.play(&mut player, [64, 64], 1, 0.0);
        player.click(Some([0.25, 0.75]));
        let [x, y] = gpu.play(&mut player, [64, 64], 10, 0.05).centre_of(|pixel| pixel[3] > 128).unwrap();
        assert_near(x, 0.25, 0.02);
        assert_near(y, 0.25, 0.02);
    });
}

#[test]
fn a_trigger_fades_in_an_effect_that_has_no_progress() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader("void main() { gl_FragColor = vec4(1); }"));
        for (trigger, alpha) in
            [(Trigger::Scroll(-0.6), 102), (Trigger::Switch(false), 0), (Trigger::Switch(true), 255)]
        {
            player.set_trigger(trigger);
            assert_near(gpu.play(&mut player, [8, 8], 8, 0.25).at(4, 4)[3], alpha.into(), 1.0);
        }
    });
}
