//! Keyframes as a player's user writes them. `keyframes` has what they do to clocks and simulations.

use crate::{assert_near, number};
use motefx::{Easing, Effect, ErrorCode, Keyframe, Player, Value};

fn keyed(effect: &str, keyframes: &[Keyframe]) -> Player {
    let mut player = Player::new(effect).unwrap();
    player.layer(0).unwrap().set_keyframes(keyframes).unwrap();
    player
}

fn at(player: &mut Player, name: &str, time_s: f64) -> f64 {
    player.seek(time_s).unwrap();
    number(player, name)
}

fn rate(time_s: f64, rate: i32) -> Keyframe {
    Keyframe::at(time_s).set("rate", rate)
}

#[test]
fn each_value_follows_its_own_keys_jumps_and_holds_its_last() {
    let keyframes = [rate(0.0, 0).set("x", 0), rate(2.0, 10), rate(2.0, 20), rate(4.0, 30).set("x", 1)];
    let mut player = keyed("haze", &keyframes);
    assert_eq!([1.0, 2.0, 3.0, 1e6].map(|time_s| at(&mut player, "rate", time_s)), [5.0, 20.0, 25.0, 30.0]);
    assert_eq!(at(&mut player, "x", 1.0), 0.25);
}

#[test]
fn an_easing_leads_on_from_its_keyframe_and_stays_in_range() {
    let easing: Easing = "cubic-bezier(0.3, 2, 0.6, 1)".parse().unwrap();
    let mut player = keyed("haze", &[rate(0.0, 0).easing(easing.clone()), rate(2.0, 28), rate(4.0, 0)]);
    for share in (0..40).map(|step| f64::from(step) / 40.0) {
        assert_near(at(&mut player, "rate", share * 2.0), (28.0 * f64::from(easing.at(share))).min(30.0), 0.01);
    }
    assert_eq!(at(&mut player, "rate", 1.0), 30.0);
    assert_eq!(at(&mut player, "rate", 2.5), 21.0);
}

#[test]
fn a_late_first_key_and_a_reset_follow_the_value_that_is_set() {
    let mut player = keyed("haze", &[rate(2.0, 20), Keyframe::at(4.0).reset("rate")]);
    for own in [0f64, 10.0] {
        player.set("rate", own).unwrap();
        let rates = [0.0, 1.0, 2.0, 9.0].map(|time_s| at(&mut player, "rate", time_s));
        assert_eq!(rates, [own, own.midpoint(20.0), 20.0, own]);
    }
    player.layer(0).unwrap().set_keyframes(&[]).unwrap();
    assert_eq!(at(&mut player, "rate", 2.0), 10.0);
}

#[test]
fn whole_numbers_round_and_a_choice_reads_as_the_nearer_option() {
    let keyframes =
        [Keyframe::at(0.0).set("count", 100).set("run", "out"), Keyframe::at(1.0).set("count", 103).set("run", "in")];
    let mut player = keyed("explode", &keyframes);
    for (time_s, count, run) in [(0.4, 101.0, "out"), (0.6, 102.0, "in")] {
        assert_eq!(at(&mut player, "count", time_s), count);
        assert_eq!(player.get("run").unwrap(), Value::from(run));
    }
}

#[test]
fn keyframes_repeat_with_the_effects_period_or_else_their_own() {
    let mut player = keyed("haze", &[rate(0.0, 0), rate(10.0, 10)]);
    player.layer(0).unwrap().repeat_keyframes(4.0).unwrap();
    assert_eq!(at(&mut player, "rate", 9.0), 1.0);
    player.set("period", 6).unwrap();
    assert_eq!(at(&mut player, "rate", 9.0), 3.0);
}

#[test]
fn a_bad_keyframe_is_named_and_changes_nothing() {
    let mut player = keyed("haze", &[rate(0.0, 7)]);
    for (bad, code, cause) in [
        (rate(0.5, 1), ErrorCode::InvalidValue, "in order"),
        (rate(f64::NAN, 1), ErrorCode::InvalidValue, "time"),
        (rate(3601.0, 1), ErrorCode::Limit, "seconds"),
        (Keyframe::at(2.0).set("rat", 1), ErrorCode::UnknownParameter, "\"rat\""),
        (Keyframe::at(2.0).set("rate", "fast"), ErrorCode::InvalidValue, "from 0 to 30"),
        (Keyframe::at(2.0).set("tint", "reddish"), ErrorCode::InvalidValue, "CSS colour"),
    ] {
        let error = player.layer(0).unwrap().set_keyframes(&[rate(1.0, 1), bad]).err().unwrap();
        assert_eq!(error.code(), code, "{error}");
        assert!(error.message().starts_with("keyframes[1]: ") && error.message().contains(cause), "{error}");
        assert_eq!(number(&mut player, "rate"), 7.0);
    }
    let mut upper = player.add_layer(&Effect::named("haze").unwrap()).unwrap();
    let mut refusal = |keyframes: &[Keyframe]| upper.set_keyframes(keyframes).err().map(|error| error.code());
    assert_eq!(refusal(&[rate(-1.0, 1)]), Some(ErrorCode::InvalidValue));
    assert_eq!(refusal(&[Keyframe::at(0.0).set("step", 1)]), Some(ErrorCode::UnknownParameter));
    assert_eq!(refusal(&vec![rate(0.0, 1); 1000]), None);
    assert_eq!(refusal(&vec![rate(0.0, 1); 1001]), Some(ErrorCode::Limit));
    assert_eq!(refusal(&vec![rate(0.0, 1).easing("steps(1000)".parse().unwrap()); 300]), Some(ErrorCode::Limit));
}
