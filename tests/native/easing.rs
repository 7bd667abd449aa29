//! Easings against their definitions in CSS Easing Functions Level 2.

use crate::assert_near;
use motefx::{Easing, ErrorCode};
use proptest::prelude::*;

/// Finds the curve's parameter for a time by bisection, where the engine flattens the curve.
fn bezier([x1, y1, x2, y2]: [f64; 4], time: f64) -> f64 {
    let along = |a: f64, b: f64, t: f64| 3.0 * (1.0 - t).powi(2) * t * a + 3.0 * (1.0 - t) * t * t * b + t.powi(3);
    let mut range = [0f64, 1.0];
    for _ in 0..50 {
        let middle = range[0].midpoint(range[1]);
        range[usize::from(along(x1, x2, middle) > time)] = middle;
    }
    along(y1, y2, range[0])
}

fn worst_error(css: &str, handles: [f64; 4]) -> f64 {
    let easing: Easing = css.parse().unwrap();
    let times = (0..=200).map(|step| f64::from(step) / 200.0);
    times.map(|time| (f64::from(easing.at(time)) - bezier(handles, time)).abs()).fold(0.0, f64::max)
}

#[track_caller]
fn assert_passes_through(css: &str, points: &[(f64, f64)]) {
    let easing: Easing = css.parse().unwrap();
    for &(time, amount) in points {
        assert_near(easing.at(time), amount, 1e-5);
    }
}

#[test]
fn keywords_are_their_curves() {
    for (css, handles) in [
        ("linear", [0.0, 0.0, 1.0, 1.0]),
        ("ease", [0.25, 0.1, 0.25, 1.0]),
        ("ease-in", [0.42, 0.0, 1.0, 1.0]),
        (" Ease-Out ", [0.0, 0.0, 0.58, 1.0]),
        ("ease-in-out", [0.42, 0.0, 0.58, 1.0]),
    ] {
        assert!(worst_error(css, handles) < 2e-4, "{css}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_bezier_is_followed_even_where_it_overshoots(x in prop::array::uniform2(0.0..=1f64), y in prop::array::uniform2(-2.0..3f64)) {
        let css = format!("cubic-bezier({}, {}, {}, {})", x[0], y[0], x[1], y[1]);
        let error = worst_error(&css, [x[0], y[0], x[1], y[1]]);
        prop_assert!(error < 1e-3, "{css}: {error}");
    }
}

#[test]
fn steps_jump_where_their_position_says() {
    let times = [0.0, 0.24, 0.25, 0.6, 0.99, 1.0];
    for (css, jumps, taken) in [
        ("steps(4)", 4, [0, 0, 1, 2, 3, 4]),
        ("steps(4, end)", 4, [0, 0, 1, 2, 3, 4]),
        ("steps(4, jump-end)", 4, [0, 0, 1, 2, 3, 4]),
        ("steps(4, start)", 4, [1, 1, 2, 3, 4, 4]),
        ("steps(4, jump-start)", 4, [1, 1, 2, 3, 4, 4]),
        ("steps(4, jump-both)", 5, [1, 1, 2, 3, 4, 5]),
        ("steps(4, jump-none)", 3, [0, 0, 1, 2, 3, 3]),
        ("step-start", 1, [1; 6]),
        ("step-end", 1, [0, 0, 0, 0, 0, 1]),
    ] {
        let easing: Easing = css.parse().unwrap();
        assert_eq!(times.map(|time| easing.at(time)), taken.map(|taken| taken as f32 / jumps as f32), "{css}");
    }
}

#[test]
fn linear_spreads_stops_that_have_no_time() {
    assert_passes_through("linear(0, 0.25, 1)", &[(0.25, 0.125), (0.5, 0.25), (0.75, 0.625)]);
    assert_passes_through("linear(0, 1 40%, 0, 0.5, 1)", &[(0.2, 0.5), (0.4, 1.0), (0.6, 0.0), (0.8, 0.5)]);
    assert_passes_through("linear(0, 25% 75% 0.5, 1)", &[(0.125, 0.25), (0.3, 0.5), (0.7, 0.5), (0.875, 0.75)]);
}

#[test]
fn linear_never_goes_back_in_time_and_runs_on_past_its_ends() {
    assert_passes_through("linear(0, 0.2 60%, 0.8 30%, 1)", &[(0.3, 0.1), (0.6, 0.8), (0.8, 0.9)]);
    assert_passes_through("linear(0 -100%, 1 300%)", &[(0.0, 0.25), (0.5, 0.375), (1.0, 0.5)]);
    assert_passes_through("linear(0 25%, 1 75%)", &[(0.0, -0.5), (0.5, 0.5), (1.0, 1.5)]);
    assert_passes_through("linear(0, 1 200%, 5)", &[(0.5, 0.25), (1.0, 0.5)]);
}

#[test]
fn what_css_refuses_is_refused() {
    for css in [
        "",
        "bouncy",
        "ease()",
        "ease-in(1)",
        "step-end()",
        "steps",
        "steps(0)",
        "steps(-1)",
        "steps(1.5)",
        "steps(1, jump-none)",
        "steps(2, middle)",
        "cubic-bezier(0, 0, 1)",
        "cubic-bezier(-0.1, 0, 1, 1)",
        "cubic-bezier(0, 0, 1.1, 1)",
        "cubic-bezier(0, nan, 1, 1)",
        "cubic-bezier(0, inf, 1, 1)",
        "linear()",
        "linear(1)",
        "linear(0, 50%, 1)",
        "linear(0 1, 1)",
        "linear(0 1% 2% 3%, 1)",
        "linear(0, 1",
    ] {
        let error = css.parse::<Easing>().expect_err(css);
        assert!(error.code() == ErrorCode::InvalidValue && error.message().contains(css), "{error}");
    }
    for css in ["steps(1001)".into(), format!("linear({}1)", "0, ".repeat(1000))] {
        assert_eq!(css.parse::<Easing>().unwrap_err().code(), ErrorCode::Limit);
    }
}
