//! Values on their way to what they were set to.

use crate::{assert_near, number, support::layer};
use motefx::{Easing, Glide, Player, Value, scene::layer::Layer};

fn linear(duration_s: f64) -> Glide {
    Glide::new(duration_s).easing(Easing::default())
}

fn glide(player: &mut Player, name: &str, value: impl Into<Value>, glide: &Glide) {
    player.layer(0).unwrap().glide(name, value, glide).unwrap();
}

fn after(player: &mut Player, name: &str, elapsed_s: f64) -> f64 {
    player.advance(elapsed_s);
    number(player, name)
}

fn haze(rate: i32) -> Player {
    let mut player = Player::new("haze").unwrap();
    player.set("rate", rate).unwrap();
    player
}

#[test]
fn a_glide_is_eased_and_arrives_by_the_wall_clock_at_any_speed() {
    for speed in [0.0, 1.0, 5.0] {
        let mut player = haze(0);
        player.set_speed(speed).unwrap();
        glide(&mut player, "rate", 10, &Glide::new(2.0));
        assert!(player.is_animating());
        // CSS's `ease` is 0.8024 of the way at half of its time.
        assert_near(after(&mut player, "rate", 1.0), 8.024, 0.002);
        assert_eq!(after(&mut player, "rate", 1.0), 10.0);
        assert_eq!(player.is_animating(), speed > 0.0);
    }
}

#[test]
fn a_glide_that_overtakes_another_starts_where_that_was() {
    let mut player = haze(0);
    glide(&mut player, "rate", 20, &linear(2.0));
    assert_eq!(after(&mut player, "rate", 1.0), 10.0);
    glide(&mut player, "rate", 2, &linear(4.0));
    assert_eq!([0.0, 1.0, 3.0].map(|elapsed_s| after(&mut player, "rate", elapsed_s)), [10.0, 8.0, 2.0]);
}

#[test]
fn setting_another_value_ends_a_glide() {
    let mut player = haze(0);
    glide(&mut player, "rate", 20, &linear(2.0));
    player.advance(1.0);
    player.set("rate", 3).unwrap();
    assert_eq!([0.0, 0.25].map(|elapsed_s| after(&mut player, "rate", elapsed_s)), [3.0; 2]);
}

#[test]
fn a_period_and_a_glide_of_no_length_change_at_once() {
    let mut player = haze(0);
    glide(&mut player, "period", 8, &linear(2.0));
    assert_eq!(number(&mut player, "period"), 8.0);
    for (rate, duration_s) in (1..).zip([0.0, -1.0, f64::NAN]) {
        glide(&mut player, "rate", rate, &Glide::new(duration_s));
        assert_eq!(number(&mut player, "rate"), f64::from(rate));
    }
}

#[test]
fn a_tween_glides_every_later_change_and_preset() {
    let mut player = haze(0);
    player.layer(0).unwrap().set_tween(Some(linear(2.0))).set("rate", 10).unwrap().set_preset("classic").unwrap();
    assert_eq!(after(&mut player, "rate", 1.0), 5.0);
    assert_eq!(number(&mut player, "frequency"), 70f64.midpoint(100.0));
    // The preset's rate is 3.
    player.layer(0).unwrap().reset("rate").unwrap();
    assert_eq!(after(&mut player, "rate", 1.0), 4.0);
    player.layer(0).unwrap().set_tween(None).set("rate", 30).unwrap();
    assert_eq!(number(&mut player, "rate"), 30.0);
}

#[test]
fn a_progress_glides_from_where_the_effect_had_taken_it() {
    let mut player = Player::new("explode").unwrap();
    let driven = after(&mut player, "progress", 2.0);
    assert!((0.1..0.9).contains(&driven), "{driven}");
    glide(&mut player, "progress", 1, &linear(2.0));
    assert_near(number(&mut player, "progress"), driven, 1e-6);
    assert_near(after(&mut player, "progress", 1.0), driven.midpoint(1.0), 1e-6);
    assert_eq!(after(&mut player, "progress", 5.0), 1.0);
    player.layer(0).unwrap().reset("progress").unwrap();
    player.seek(2.0).unwrap();
    assert_eq!(number(&mut player, "progress"), driven);
}

/// How much of each option of its first parameter is drawn.
fn shares(layer: &Layer) -> [f32; 5] {
    let [nearer, from, to, amount] = layer.values[0].to_array();
    let mut shares = [0.0; 5];
    if amount > 0.0 {
        shares[from as usize] += 1.0 - amount;
        shares[to as usize] += amount;
    } else {
        shares[nearer as usize] = 1.0;
    }
    shares
}

#[test]
fn a_choice_fades_and_is_turned_round_or_sent_on_with_no_jump() {
    for (turn, goal) in [(30, 0), (30, 2), (70, 2), (70, 0)] {
        let mut layer = layer(0, "haze", "", &[]);
        let choose = |layer: &mut Layer, option: usize, now_s| {
            layer.state.set(0, Some(glam::Vec4::X * option as f32), None, None, now_s);
            layer.sync(now_s);
        };
        choose(&mut layer, 0, 0.0);
        layer.state.tween = Some(linear(1.0));
        choose(&mut layer, 1, 0.0);
        for step in 1..=turn + 101 {
            let before = shares(&layer);
            let now_s = f64::from(step) / 100.0;
            layer.sync(now_s);
            if step == turn {
                assert_near(shares(&layer)[1], now_s, 1e-5);
                choose(&mut layer, goal, now_s);
            }
            let jump = shares(&layer).iter().zip(before).map(|(now, was)| (now - was).abs()).fold(0.0, f32::max);
            assert!(jump < 0.02, "{jump} at {now_s} s, on the way to {goal}");
        }
        assert_eq!(shares(&layer)[goal], 1.0);
    }
}
