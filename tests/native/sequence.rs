//! When a sequence's steps show, and how it moves between them when it is asked to.

use crate::assert_near;
use motefx::{
    ErrorCode, Keyframe, Picture, Player, Step,
    animation::{
        step_timing::{StepTiming, entered_at, position_at, scrolled_position},
        transition::Transition,
    },
};

fn timing(holds_s: &[f64], run_s: f64) -> StepTiming {
    StepTiming { holds_s: holds_s.into(), run_s }
}

fn even() -> StepTiming {
    timing(&[2.0; 3], 1.0)
}

#[test]
fn the_loop_holds_each_step_and_goes_on_from_the_last_to_the_first() {
    let times = [0.0, 2.0, 2.5, 4.0, 8.5, 9.0, 9e5 + 2.25];
    let at = |lead_s| times.map(|time_s| position_at(&even().loop_curve(lead_s), time_s));
    assert_eq!(at(0.0), [0.0, 0.0, 0.5, 1.0, 2.5, 0.0, 0.25]);
    assert_eq!(at(-6.0), [1.0, 1.0, 1.5, 2.0, 0.5, 1.0, 1.25]);
}

#[test]
fn each_step_can_have_a_hold_of_its_own() {
    let curve = timing(&[1.0, 0.0, 4.0], 2.0).loop_curve(0.0);
    let positions = [1.0, 2.0, 3.0, 4.0, 5.0, 9.0, 10.0, 11.5].map(|time_s| position_at(&curve, time_s));
    assert_eq!(positions, [0.0, 0.5, 1.0, 1.5, 2.0, 2.0, 2.5, 0.0]);
}

#[test]
fn a_period_holds_one_whole_round_and_a_new_timing_carries_on_from_what_shows() {
    assert_eq!(
        [4.0, 8.0, 12.0].map(|period_s| timing(&[1.0, 3.0], 2.0).fitted_to(period_s)),
        [timing(&[0.5, 1.5], 1.0), timing(&[1.0, 3.0], 2.0), timing(&[3.0, 5.0], 2.0)]
    );
    let slower = timing(&[10.0, 1.0, 10.0, 10.0, 10.0], 4.0);
    assert_eq!(position_at(&slower.loop_curve(0.0), slower.retime(9.0 + 5.25, &even())), 1.25);
}

#[test]
fn a_steps_own_time_runs_from_when_it_began_to_show() {
    let entered = |(step, time_s)| (entered_at(&even().loop_curve(0.0), step, 3, time_s) * 1000.0).round() / 1000.0;
    let asked = [(0, 2.5), (1, 2.5), (1, 5.9), (0, 8.5), (0, 10.0), (2, 16.0)];
    assert_eq!(asked.map(entered), [0.0, 2.0, 2.0, 8.0, 8.0, 14.0]);
}

#[test]
fn scrolling_rests_on_each_step() {
    let positions = [-1.0, 0.04, 0.25, 0.47, 0.53, 1.0].map(|share| scrolled_position(share, 3));
    assert_eq!(positions, [0.0, 0.0, 0.5, 1.0, 1.0, 2.0]);
}

#[test]
fn a_transition_turns_round_or_is_sent_on_with_no_jump() {
    let after = |transition: &mut Transition, elapsed_s| {
        transition.advance(elapsed_s);
        (transition.pair, transition.amount)
    };
    let mut transition = Transition::new([1, 1], 0.0, 1.0);
    transition.aim(2, true);
    assert_eq!(after(&mut transition, 0.5), ([1, 2], 0.5));
    transition.aim(1, false);
    assert_eq!(after(&mut transition, 0.25), ([1, 2], 0.25));
    transition.aim(7, true);
    let states = [0.125, 0.125, 0.5].map(|elapsed_s| after(&mut transition, elapsed_s));
    assert_eq!(states, [([1, 2], 0.75), ([2, 7], 0.0), ([2, 7], 0.5)]);
}

fn step() -> Step {
    Step::new(Picture::from_rgba(1, 1, [255; 4]).unwrap())
}

/// Three steps, each held for two seconds. Haze fades for one.
fn slideshow(effect: &str) -> Player {
    let mut player = Player::new(effect).unwrap();
    player.set_steps(vec![step().hold(2.0); 3]).unwrap();
    player
}

fn at(player: &mut Player, time_s: f64) -> f64 {
    player.seek(time_s).unwrap();
    player.step().unwrap()
}

fn after(player: &mut Player, elapsed_s: f64) -> f64 {
    player.advance(elapsed_s);
    player.step().unwrap()
}

#[test]
fn a_players_steps_take_their_pace_from_its_bottom_effect() {
    let mut haze = slideshow("haze");
    assert_eq!([1.0, 2.5, 4.0, 8.5, 9.5].map(|time_s| at(&mut haze, time_s)), [0.0, 0.5, 1.0, 2.5, 0.0]);
    haze.set("period", 18).unwrap();
    assert_eq!([4.0, 5.5, 23.5].map(|time_s| at(&mut haze, time_s)), [0.0, 0.5, 0.5]);
    let mut explode = slideshow("explode");
    explode.set("duration", 4).unwrap();
    assert_eq!(at(&mut explode, 3.0), 0.25);
}

#[test]
fn next_and_previous_set_out_at_once_and_the_loop_carries_on_from_there() {
    let mut player = slideshow("haze");
    player.next_step();
    assert_eq!([0.5, 0.5, 1.9].map(|elapsed_s| after(&mut player, elapsed_s)), [0.5, 1.0, 1.0]);
    assert_near(after(&mut player, 0.6), 1.5, 0.02);
    assert_eq!(at(&mut player, 1.0), 0.0);
    player.previous_step();
    assert_eq!([0.25, 0.75].map(|elapsed_s| after(&mut player, elapsed_s)), [2.75, 2.0]);
}

#[test]
fn a_step_that_is_set_stays_and_goes_where_it_is_sent_even_while_paused() {
    let mut player = slideshow("haze");
    player.set_step(Some(0.25)).unwrap();
    assert_eq!(after(&mut player, 100.0), 0.25);
    player.set_step(Some(9.0)).unwrap();
    assert_eq!(player.step(), Some(2.0));
    player.set_speed(0.0).unwrap();
    player.go_to_step(0).unwrap();
    assert!(player.is_animating());
    assert_eq!([0.5, 0.5].map(|elapsed_s| after(&mut player, elapsed_s)), [1.0, 0.0]);
    assert!(!player.is_animating());
    assert_eq!(at(&mut player, 4.0), 0.0);
    player.set_step(None).unwrap();
    assert_eq!(at(&mut player, 4.0), 1.0);
}

#[test]
fn keyframes_decide_the_step_before_all_else() {
    let mut player = slideshow("haze");
    player.set_step(Some(2.0)).unwrap();
    player.layer(0).unwrap().set_keyframes(&[Keyframe::at(8.0).set("step", 2)]).unwrap();
    player.next_step();
    assert_eq!([1.0, 5.0].map(|elapsed_s| after(&mut player, elapsed_s)), [0.25, 1.5]);
}

#[test]
fn bad_steps_are_refused_and_leave_the_sequence_as_it_was() {
    let mut player = slideshow("haze");
    assert_eq!(player.set_steps(std::iter::repeat(step())).unwrap_err().code(), ErrorCode::Limit);
    assert_eq!(player.set_steps([step().hold(f64::NAN)]).unwrap_err().code(), ErrorCode::InvalidValue);
    assert_eq!(player.set_step(Some(f64::NAN)).unwrap_err().code(), ErrorCode::InvalidValue);
    assert_eq!(player.go_to_step(3).unwrap_err().code(), ErrorCode::InvalidValue);
    assert_eq!(at(&mut player, 8.5), 2.5);
    player.set_steps([]).unwrap();
    assert_eq!(player.step(), None);
}
