//! What players leave on the GPU, and what a frame allocates.
#![allow(unsafe_code)]

use super::{
    image::chart,
    rig::{COUNTER, Gpu, on_both, player, shader},
};
use crate::allocation::ALLOCATED_BYTES;
use motefx::{
    Effect, Glide, ParamKind, Player, Renderer, Step, Value,
    glow::{self, HasContext},
};

const SIZE: [u32; 2] = [32, 24];

/// It has a texture of each kind: a source, a table, and persistent and transient buffers.
fn laden() -> Player {
    let mut player = player("bounce", "", &[]);
    player.set_source(chart(SIZE).picture());
    player.add_layer(&shader(COUNTER)).unwrap();
    player.seek(0.1).unwrap();
    player
}

#[test]
fn a_dropped_players_textures_are_freed_by_the_next_frame() {
    on_both(|gpu| {
        let mut other = Player::default();
        gpu.color(&mut other);
        let before = gpu.textures();
        let mut players = vec![laden(); 3];
        for player in &mut players {
            gpu.snapshot(player, SIZE);
        }
        assert!(gpu.textures().len() >= before.len() + 3 * 4);
        drop(players);
        gpu.color(&mut other);
        assert_eq!(gpu.textures(), before);
    });
}

#[test]
fn a_picture_that_only_an_unfinished_frame_used_is_freed_by_the_next() {
    let mut gpu = Gpu::embedded();
    let mut player = Player::default();
    gpu.color(&mut player);
    let before = gpu.textures();
    player.add_layer(&shader("void main() { gl_FragColor = missing; }")).unwrap();
    player.set_source(chart(SIZE).picture());
    assert!(gpu.try_snapshot(&mut player, SIZE).is_err());
    player.remove_layer(0).unwrap();
    player.clear_source();
    gpu.color(&mut player);
    assert_eq!(gpu.textures(), before);
}

#[test]
fn every_effect_lets_go_of_a_picture_that_is_taken_away() {
    let mut gpu = Gpu::embedded();
    for name in Effect::names().filter(|name| !Effect::named(name).unwrap().info().needs_picture) {
        let mut player = player(name, "", &[]);
        // Feedback has other passes for its first tick.
        gpu.snapshot(&mut player, SIZE);
        let alone = gpu.snapshot(&mut player, SIZE);
        let count = gpu.textures().len();
        player.set_source(chart(SIZE).picture());
        gpu.snapshot(&mut player, SIZE);
        player.clear_source();
        let after = gpu.snapshot(&mut player, SIZE);
        assert_eq!((name, gpu.textures().len(), after.max_difference(&alone)), (name, count, 0.0));
    }
}

#[test]
fn a_long_sequence_keeps_only_the_steps_that_show() {
    on_both(|gpu| {
        let mut player = player("explode", "", changes!(count: 500, duration: 1));
        player.set_steps(vec![Step::new(chart(SIZE).picture()).hold(1.0); 100]).unwrap();
        let counts = [1.5, 3.5, 91.5].map(|time_s| {
            gpu.snapshot_at(&mut player, SIZE, time_s);
            gpu.textures().len()
        });
        assert!(counts[0] < 12 && counts == [counts[0]; 3], "{counts:?}");
    });
}

#[test]
fn a_second_renderer_shares_a_context_and_destroying_it_leaves_nothing() {
    on_both(|gpu| {
        let gl = gpu.gl();
        let programs = || {
            let names = (1..1024).filter_map(std::num::NonZeroU32::new);
            names.filter(|&name| unsafe { gl.is_program(glow::NativeProgram(name)) }).count()
        };
        let mut first = laden();
        let expected = gpu.snapshot(&mut first, SIZE);
        let before = (gpu.textures(), programs());
        let mut renderer = Renderer::new(gl.clone()).unwrap();
        assert_eq!(laden().snapshot(&mut renderer, SIZE[0], SIZE[1]).unwrap(), expected.pixels.as_flattened());
        assert_eq!(programs(), 2 * before.1);
        renderer.destroy();
        assert_eq!((gpu.textures(), programs()), before);
        assert!(gpu.snapshot(&mut first, SIZE) == expected);
    });
}

#[test]
fn a_glide_through_eight_layers_allocates_under_20_kb_a_frame() {
    let mut gpu = Gpu::embedded();
    let target = gpu.target(SIZE, [0.0; 4]);
    let mut player = player("haze", "", &[]);
    player.set_source(chart(SIZE).picture());
    for effect in ["bokeh", "orb", "bounce", "haze", "gradient", "aurora", "stars", "glass"] {
        player.add_layer(&Effect::named(effect).unwrap()).unwrap();
    }
    // Its count then only falls, so that its pile need not grow again.
    player.layer(3).unwrap().set("collisions", "off").unwrap().set("count", 600).unwrap();
    // Every layer goes to a preset, and every colour and choice elsewhere.
    for index in 0..player.layer_count() {
        let mut layer = player.layer(index).unwrap();
        let info = layer.info().clone();
        layer.set_tween(Some(Glide::new(2.0))).set_preset(info.presets.keys().next().unwrap()).unwrap();
        layer.set_opacity(0.5).unwrap();
        for (name, param) in &info.params {
            let value: Value = match param.kind {
                ParamKind::Color => "teal".into(),
                ParamKind::Choice => param.options[1].clone().into(),
                _ => continue,
            };
            layer.set(name, value).unwrap();
        }
    }
    let mut frame = || {
        let before = ALLOCATED_BYTES.get();
        player.advance(0.1);
        player.render(gpu.renderer(), target).unwrap();
        ALLOCATED_BYTES.get() - before
    };
    // The first compiles its programs.
    frame();
    let mut bytes: Vec<usize> = (0..16).map(|_| frame()).collect();
    println!("Bytes a frame: {bytes:?}");
    // One frame makes room for bounce's collisions, as they come on.
    bytes.sort_unstable();
    bytes.pop();
    assert!(bytes.iter().all(|&bytes| bytes < 20_000), "{bytes:?}");
}
