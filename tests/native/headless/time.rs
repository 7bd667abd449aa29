//! Playing, seeking and copying all come to the same frame.

use super::{
    image::{Image, chart},
    rig::{COUNTER, Gpu, on_both, player, shader},
};
use motefx::{Effect, ErrorCode, Keyframe, Player, Step};

const SIZE: [u32; 2] = [48, 32];
const TRAIL: &str = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }], "PASSES": [{ "TARGET": "past", "PERSISTENT": true }] }*/
void main() { gl_FragColor = max(IMG_THIS_PIXEL(past) - .01, IMG_THIS_PIXEL(inputImage)); }"#;

/// A sequence, keyframes, a simulation and feedback.
fn busy() -> Player {
    let mut player = player("haze", "", changes!(amplitude: 0.05));
    player.set_steps([[20, 20], [64, 16]].map(|size| Step::new(chart(size).picture()).hold(0.25))).unwrap();
    player.layer(0).unwrap().set_keyframes(&[Keyframe::at(0.5).set("rate", 20)]).unwrap();
    let mut balls = player.add_layer(&Effect::named("bounce").unwrap()).unwrap();
    balls.set_keyframes(&[Keyframe::at(0.5).set("wind", 9)]).unwrap();
    player.add_layer(&shader(TRAIL)).unwrap();
    player
}

#[test]
fn playing_at_any_rate_or_speed_gives_the_frame_that_a_seek_does() {
    on_both(|gpu| {
        let mut sought = busy();
        let other = gpu.snapshot_at(&mut sought, SIZE, 0.75);
        let expected = gpu.snapshot_at(&mut sought, SIZE, 0.5);
        assert!(expected.mean_difference(&other) > 1.0);
        for (frames, speed) in [(1, 1.0), (12, 1.0), (64, 1.0), (4, 2.0)] {
            let mut played = busy();
            played.set_speed(speed).unwrap();
            let found = gpu.play(&mut played, SIZE, frames, 0.5 / speed / f64::from(frames));
            assert!(found == expected, "{frames} frames: {}", found.max_difference(&expected));
        }
    });
}

#[test]
fn a_copy_shows_the_same_and_then_goes_its_own_way() {
    on_both(|gpu| {
        let mut original = busy();
        let shown = gpu.play(&mut original, SIZE, 4, 0.125);
        let mut copy = original.clone();
        assert!(gpu.snapshot(&mut copy, SIZE) == shown);
        copy.remove_layer(1).unwrap();
        let changed = gpu.play(&mut copy, SIZE, 1, 0.25);
        assert!(gpu.snapshot(&mut original, SIZE) == shown);
        let later = gpu.play(&mut original, SIZE, 1, 0.25);
        assert!(later != changed && later == gpu.snapshot_at(&mut busy(), SIZE, 0.75));
    });
}

#[test]
fn a_player_carries_on_from_one_renderer_to_another_and_back() {
    let mut gpus = [Gpu::embedded(), Gpu::desktop(), Gpu::embedded()];
    let mut player = busy();
    for turn in [0, 1, 0, 2, 1] {
        let found: Image = gpus[turn].play(&mut player, SIZE, 1, 0.125);
        assert!(found == gpus[turn].snapshot_at(&mut busy(), SIZE, player.time()), "at {} s", player.time());
    }
}

#[test]
fn feedback_takes_sixty_ticks_a_second_and_refuses_a_seek_past_its_limit() {
    on_both(|gpu| {
        let mut player = Player::with_effect(&shader(COUNTER));
        let reds = [0.0, 1.0, 0.0, 0.5].map(|elapsed_s| gpu.play(&mut player, [8, 8], 1, elapsed_s).at(4, 4)[0]);
        assert_eq!(reds, [1, 61, 61, 91]);
        assert_eq!(player.seek(121.0).unwrap_err().code(), ErrorCode::Limit);
        assert_eq!((player.time(), gpu.color(&mut player)[0]), (1.5, 91));
    });
}

/// Every step of it would take days.
#[test]
fn a_time_too_long_to_simulate_is_jumped() {
    let mut gpu = Gpu::embedded();
    for mut player in [Player::with_effect(&shader(TRAIL)), player("bounce", "ballpit", &[]), busy()] {
        player.set_source(chart(SIZE).picture());
        gpu.play(&mut player, SIZE, 1, 1.0);
        gpu.play(&mut player, SIZE, 1, 5e7);
        gpu.play(&mut player, SIZE, 1, 1.0);
        assert_eq!(player.time(), 5e7 + 2.0);
    }
}
