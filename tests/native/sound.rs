//! The level, the waveform and the spectrum of known sounds.

use crate::{assert_near, number};
use motefx::{
    Player,
    animation::sound::{Heard, MEMORY_S, SAMPLE_RATE, SoundFile, WINDOW, Window, next_level, window_at},
};
use std::f64::consts::{E, SQRT_2, TAU};

/// A whole number of its waves fits a window.
const TONE_HZ: f64 = 3000.0;

fn sine(amplitude: f64, at: usize) -> f32 {
    (amplitude * (TAU * TONE_HZ * at as f64 / SAMPLE_RATE).sin()) as f32
}

fn tone(amplitude: f64) -> Window {
    std::array::from_fn(|at| sine(amplitude, at))
}

fn from_decibels(decibels: f64) -> f64 {
    10f64.powf(decibels / 20.0)
}

#[test]
fn the_level_runs_from_a_quiet_room_to_a_raised_voice() {
    for (decibels, level) in [(-60.0, 0.0), (-48.0, 0.0), (-29.0, 0.5f64.powf(1.5)), (-10.0, 1.0), (0.0, 1.0)] {
        assert_near(next_level(0.5, &tone(SQRT_2 * from_decibels(decibels)), 10.0), level, 1e-4);
    }
}

#[test]
fn the_level_rises_quickly_falls_gently_at_any_frame_rate_and_lands_on_zero() {
    assert_near(next_level(0.0, &tone(1.0), 0.05), 1.0 - 1.0 / E, 1e-5);
    for frames in [1, 12] {
        let level = (0..frames).fold(1.0, |level, _| next_level(level, &tone(0.0), 0.2 / f64::from(frames)));
        assert_near(level, 1.0 / E, 1e-5);
    }
    assert_eq!(next_level(1.0, &tone(0.0), MEMORY_S), 0.0);
}

#[test]
fn a_files_level_follows_its_sound_and_reads_each_hop_once() {
    let open = |reads: std::rc::Rc<std::cell::Cell<usize>>| {
        let samples: Vec<f32> = (0..96_000).map(|at| sine(f64::from((48_000..72_000).contains(&at)), at)).collect();
        SoundFile::new(samples.len(), move |start| {
            reads.update(|count| count + 1);
            window_at(&samples, start)
        })
    };
    let reads = std::rc::Rc::default();
    let mut played = open(std::rc::Rc::clone(&reads));
    for frame in 0..=480 {
        played.level_at(f64::from(frame) / 120.0);
    }
    assert_eq!(played.level_at(1.9), 0.0);
    assert!(played.level_at(2.5) > 0.99);
    assert_near(played.level_at(3.22), 1.0 / E, 0.04);
    assert_eq!(played.level_at(1e8), 0.0);
    assert_eq!(reads.get(), 4 * 60 + 1);
    assert_eq!(open(Default::default()).level_at(3.22), played.level_at(3.22));
}

#[test]
fn a_tone_is_one_band_of_the_spectrum_as_high_as_it_is_loud() {
    for columns in [16, 512, 2048] {
        let bands = Heard::of(tone(from_decibels(-40.0))).spectrum(columns);
        let own = (TONE_HZ / (SAMPLE_RATE / 2.0) * columns as f64) as usize;
        // Half way from -70 to -10 dB.
        assert_near(bands[own], 0.5, 1e-3);
        let mut others = bands.iter().enumerate().filter(|(column, _)| column.abs_diff(own) > 1 + columns / 256);
        assert!(others.all(|(_, &level)| level == 0.0), "{columns}");
    }
    assert_eq!(Heard::of(tone(0.0)).spectrum(8), [0.0; 8]);
}

#[test]
fn a_waveform_has_silence_at_a_half_and_so_has_what_is_no_sample() {
    let window = window_at(&[1.0, f32::NAN, -0.5, f32::INFINITY], -1);
    assert_eq!(Heard::of(window).waveform(WINDOW)[..6], [0.5, 1.0, 0.5, 0.25, 0.5, 0.5]);
}

#[test]
fn sound_raises_energy_from_its_own_value_to_the_top_of_its_range() {
    let mut player = Player::new("orb").unwrap();
    player.set("energy", 0.2).unwrap();
    for (level, energy) in [(0.5, 0.6), (7.0, 1.0), (f32::NAN, 0.2), (0.0, 0.2)] {
        player.set_sound(level, &[]);
        assert_near(number(&mut player, "energy"), energy, 1e-6);
    }
}
