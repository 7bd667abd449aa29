//! Trades resolution and particle count for frame rate.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Scales each side of the drawing.
    pub resolution: f32,
    /// The share of particles drawn.
    pub detail: f32,
}

impl Quality {
    pub const FULL: Self = Self { resolution: 1.0, detail: 1.0 };
}

const LADDER: [Quality; 4] = [
    Quality::FULL,
    Quality { resolution: 0.8, detail: 0.5 },
    Quality { resolution: 0.625, detail: 0.25 },
    Quality { resolution: 0.5, detail: 0.125 },
];

const WINDOW_S: f64 = 0.75;
/// Slower than any display, even one that is saving power at 30 Hz.
const SLOW_FRAME_S: f64 = 0.040;
/// Only a display of 50 Hz or more delivers a frame this soon.
const QUICK_FRAME_S: f64 = 0.021;
const FIRST_PATIENCE: u32 = 4;
/// EffectTraits five minutes.
const MOST_PATIENCE: u32 = 400;

/// Judges frame intervals a window at a time.
#[derive(Debug, Default)]
pub struct Governor {
    rung: usize,
    window: Window,
    calm_windows: u32,
    /// Extra calm windows to wait before climbing. It grows each time a climb fails, which is what stops oscillation.
    wariness: u32,
    on_trial: bool,
}

#[derive(Debug, Default)]
struct Window {
    elapsed_s: f64,
    longest_s: f64,
    frames: u32,
    quick_frames: u32,
}

impl Window {
    fn is_overloaded(&self) -> bool {
        // One hitch, such as a picture being decoded, is not load.
        let mean_s = (self.elapsed_s - self.longest_s) / f64::from(self.frames - 1);
        // An even 30 frames a second is left alone. Frames dropped by a faster display are not.
        let display_is_fast = self.quick_frames * 8 > self.frames;
        mean_s > if display_is_fast { QUICK_FRAME_S } else { SLOW_FRAME_S }
    }
}

impl Governor {
    pub fn quality(&self) -> Quality {
        LADDER[self.rung]
    }

    pub fn record(&mut self, interval_s: f64) {
        let window = &mut self.window;
        window.elapsed_s += interval_s;
        window.longest_s = window.longest_s.max(interval_s);
        window.frames += 1;
        window.quick_frames += u32::from(interval_s < QUICK_FRAME_S);
        if window.elapsed_s < WINDOW_S || window.frames < 3 {
            return;
        }
        if std::mem::take(window).is_overloaded() { self.descend() } else { self.consider_climbing() }
    }

    fn descend(&mut self) {
        if self.on_trial {
            self.wariness = ((self.wariness + FIRST_PATIENCE) * 4).min(MOST_PATIENCE);
        }
        self.rung = (self.rung + 1).min(LADDER.len() - 1);
        self.calm_windows = 0;
        self.on_trial = false;
    }

    fn consider_climbing(&mut self) {
        self.calm_windows += 1;
        if self.on_trial && self.calm_windows >= FIRST_PATIENCE {
            self.wariness /= 4;
            self.on_trial = false;
        }
        if self.rung > 0 && self.calm_windows >= FIRST_PATIENCE + self.wariness {
            self.rung -= 1;
            self.calm_windows = 0;
            self.on_trial = true;
        }
    }
}
