use motefx::animation::clock::{phase, split, travel, unit_vector};
use proptest::prelude::*;
use std::f64::consts::TAU;

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_wrapped_phase_has_the_same_sine(radians in 0.0..1e8f64) {
        prop_assert!((f64::from(phase(radians)).sin() - radians.sin()).abs() < 1e-5);
    }

    #[test]
    fn unit_vector_rounds_as_the_standard_library_does(steps in -(1 << 23)..1 << 23) {
        let turns = f64::from(steps) / f64::from(1 << 24);
        let (sin, cos) = (turns * TAU).sin_cos();
        prop_assert_eq!(unit_vector(turns).to_array(), [cos as f32, sin as f32]);
    }

    #[test]
    fn unit_vector_agrees_with_the_standard_library(turns in -1e4..1e4f64) {
        let vector = unit_vector(turns);
        prop_assert!((f64::from(vector.x) - (turns * TAU).cos()).abs() < 1e-6);
        prop_assert!((f64::from(vector.y) - (turns * TAU).sin()).abs() < 1e-6);
    }

    #[test]
    fn split_keeps_the_fraction_however_large_the_count(whole in 0u32..4_000_000_000, part in 0.0..0.999f64) {
        let [wrapped, fraction] = split(f64::from(whole) + part);
        prop_assert_eq!(wrapped as u32, whole % 65536);
        prop_assert!((f64::from(fraction) - part).abs() < 1e-6);
    }
}

#[test]
fn travel_keeps_its_pace_in_any_loop_and_comes_round() {
    for period_s in [0.0, 0.5, 7.0, 60.0] {
        let at = |time_s| travel(0.3, time_s, period_s);
        assert!((at(2.0).distance(at(2.01)) / 0.01 - 0.3).abs() < 0.002, "{period_s}");
        assert!(at(2.0).distance(at(2.0 + f64::from(period_s) * 1e5)) < 1e-4, "{period_s}");
    }
}
