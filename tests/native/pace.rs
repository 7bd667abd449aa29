//! Which frames are drawn, on displays of each kind.

use motefx::animation::{
    curve::Curve,
    pace::{Display, Need, Pace},
};

const FAST: Need = Need::Within { ms: 0.0 };

#[derive(Default)]
struct Page {
    display: Display,
    pace: Pace,
    now_ms: f64,
    time_s: f64,
}

impl Page {
    /// For how many of the display's frames each drawn one stayed, in three seconds. `rounding_ms` is the browser's.
    fn play(&mut self, hz: f64, rounding_ms: f64, need: Need) -> Vec<u32> {
        let mut stays = vec![0];
        let mut previous_ms = None;
        for _ in 0..3 * hz as u32 {
            let asleep_until_ms = self.pace.wakes_at_ms(&self.display).filter(|_| self.display.is_known());
            self.now_ms += 1000.0 / hz;
            *stays.last_mut().unwrap() += 1;
            if asleep_until_ms.is_some_and(|ms| self.now_ms < ms) {
                previous_ms = None;
                continue;
            }
            let stamp_ms = (self.now_ms / rounding_ms).floor() * rounding_ms;
            previous_ms.replace(stamp_ms).into_iter().for_each(|ms| self.display.record(stamp_ms - ms));
            if self.pace.is_due(stamp_ms, &self.display) {
                self.time_s += self.pace.take(stamp_ms, &mut self.display).counted_s;
                self.pace.set_running(true);
                self.pace.plan(need, &self.display);
                stays.push(0);
            }
        }
        stays.pop();
        // It takes a moment to learn the display.
        stays.split_off(stays.len() / 3)
    }
}

#[track_caller]
fn assert_stays(stays: Vec<u32>, frames: u32) {
    assert!(!stays.is_empty() && stays.iter().all(|&stay| stay == frames), "{stays:?} for {frames}");
}

#[test]
fn what_is_fast_gets_about_60_frames_a_second_evenly() {
    for (hz, frames) in [(30.0, 1), (60.0, 1), (75.0, 1), (120.0, 2), (144.0, 2), (165.0, 3), (240.0, 4)] {
        for rounding_ms in [0.1, 1.0] {
            assert_stays(Page::default().play(hz, rounding_ms, FAST), frames);
        }
        assert_stays(Page::default().play(hz, 0.1, Need::EveryFrame), 1);
    }
}

#[test]
fn a_need_is_never_overstepped_and_a_limit_never_passed() {
    for (hz, within, after) in [(60.0, 2, 3), (120.0, 5, 6), (144.0, 6, 7)] {
        assert_stays(Page::default().play(hz, 0.1, Need::Within { ms: 45.0 }), within);
        assert_stays(Page::default().play(hz, 0.1, Need::After { ms: 45.0 }), after);
    }
    for (hz, fps, frames) in [(60.0, 60.0, 1), (60.0, 30.0, 2), (120.0, 120.0, 1), (59.94, 20.0, 3)] {
        assert_stays(Page::default().play(hz, 1.0, Need::After { ms: 1000.0 / fps }), frames);
    }
}

#[test]
fn a_limit_holds_on_another_display_and_no_time_is_lost() {
    let mut page = Page::default();
    for (hz, frames) in [(30.0, 3), (120.0, 12), (60.0, 6)] {
        assert_stays(page.play(hz, 0.1, Need::After { ms: 100.0 }), frames);
    }
    crate::assert_near(page.time_s, 9.0, 0.14);
}

#[test]
fn time_runs_through_a_sleep_but_not_through_a_hidden_tab_or_a_rest() {
    let (mut pace, mut display) = (Pace::default(), Display::default());
    assert_eq!(pace.take(1000.0, &mut display).counted_s, 0.0);
    pace.set_running(true);
    pace.plan(Need::After { ms: 2000.0 }, &display);
    assert_eq!(pace.count_skipped(1500.0), 0.5);
    assert_eq!(pace.take(3000.0, &mut display).counted_s, 1.5);
    assert_eq!(pace.take(603_000.0, &mut display).counted_s, 0.25);
    pace.rest();
    let turn = pace.take(1_203_000.0, &mut display);
    assert_eq!([turn.counted_s, turn.elapsed_s], [0.0; 2]);
}

#[test]
fn a_curve_holds_until_it_next_changes() {
    let points = [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (3.0, 1.0), (4.0, 1.0), (4.0, 5.0)];
    let once = Curve::of_numbers(points, 0.0);
    assert_eq!([0.5, 2.0, 2.5, 3.25, 4.5].map(|time_s| once.holds_s(time_s)), [1.5, 0.0, 0.0, 0.75, f64::INFINITY]);
    let looped = Curve::of_numbers(points, 6.0);
    assert_eq!([4.5, 6.5].map(|time_s| looped.holds_s(time_s)), [1.5, 1.5]);
}
