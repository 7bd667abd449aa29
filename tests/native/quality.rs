use motefx::scene::quality::{Governor, Quality};

/// Plays on a display of `hz` with frames that cost `cost_s` at full quality. Returns how often quality changed.
fn play(governor: &mut Governor, hz: f64, cost_s: f64, seconds: f64) -> u32 {
    let (mut now_s, mut shown_s, mut changes) = (0.0, 0.0, 0);
    while now_s < seconds {
        let before = governor.quality();
        // The GPU works on while the display waits, so a frame appears at the first refresh after it is done.
        now_s += (cost_s * f64::from(before.detail)).max(1.0 / hz);
        let refresh_s = (now_s * hz - 1e-6).ceil() / hz;
        governor.record(refresh_s - shown_s);
        shown_s = refresh_s;
        changes += u32::from(governor.quality() != before);
    }
    changes
}

#[test]
fn no_display_rate_is_mistaken_for_load() {
    for hz in [30.0, 50.0, 60.0, 144.0] {
        assert_eq!(play(&mut Governor::default(), hz, 0.004, 120.0), 0, "{hz} Hz");
    }
}

#[test]
fn a_hitch_is_not_load() {
    let mut governor = Governor::default();
    for _ in 0..20 {
        governor.record(0.25);
        assert_eq!(play(&mut governor, 60.0, 0.004, 2.0), 0);
    }
    assert_eq!(governor.quality(), Quality::FULL);
}

#[test]
fn load_lowers_quality_and_its_end_restores_it() {
    for (hz, cost_s) in [(60.0, 0.026), (60.0, 0.1), (30.0, 0.1)] {
        let mut governor = Governor::default();
        play(&mut governor, hz, cost_s, 3.0);
        assert!(governor.quality().resolution < 1.0 && governor.quality().detail < 1.0);
        play(&mut governor, hz, 0.004, 20.0);
        assert_eq!(governor.quality(), Quality::FULL);
    }
}

#[test]
fn steady_load_does_not_oscillate() {
    for cost_s in [0.022, 0.03, 0.05, 0.09] {
        let mut governor = Governor::default();
        assert!(play(&mut governor, 60.0, cost_s, 90.0) <= 9, "{cost_s}");
        assert!(play(&mut governor, 60.0, cost_s, 300.0) <= 2, "{cost_s}");
    }
}

#[test]
fn quality_comes_back_when_the_page_itself_is_what_is_slow() {
    let mut governor = Governor::default();
    let is_coarse = |_: &u32| {
        governor.record(0.05);
        governor.quality() != Quality::FULL
    };
    let coarse: Vec<u32> = (0..20 * 600).filter(is_coarse).collect();
    // It tries for a second and a half, and then ever more seldom.
    assert!(coarse.iter().filter(|&&frame| frame < 20 * 10).count() <= 32, "{coarse:?}");
    assert!(coarse.len() < 20 * 10, "{}", coarse.len());
    play(&mut governor, 60.0, 0.004, 5.0);
    play(&mut governor, 60.0, 0.1, 3.0);
    assert_ne!(governor.quality(), Quality::FULL, "a load of our own is answered again");
}
