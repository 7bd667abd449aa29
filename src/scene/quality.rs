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
/// About five minutes.
const MOST_PATIENCE: u32 = 400;

/// With this many rungs less it has two fifths of the pixels, which must show in the frame rate.
const TELLING_RUNGS: usize = 2;
/// Frames that still take this share of what they did were never waiting for us.
const NO_BETTER: f64 = 0.9;

/// Judges frame intervals a window at a time.
#[derive(Debug, Default)]
pub struct Governor {
    rung: usize,
    window: Window,
    calm_windows: u32,
    /// Extra calm windows to wait before climbing. It grows each time a climb fails, which is what stops oscillation.
    wariness: u32,
    on_trial: bool,
    /// The mean interval at full quality, during the descent from there.
    unaided_s: Option<f64>,
    /// Overloaded windows to let pass at full quality, since less of it did not help, and how many it was last time.
    windows_to_bear: u32,
    last_borne: u32,
}

#[derive(Debug, Default)]
struct Window {
    elapsed_s: f64,
    longest_s: f64,
    frames: u32,
    quick_frames: u32,
}

impl Window {
    /// One hitch, such as a picture being decoded, is not load.
    fn mean_s(&self) -> f64 {
        (self.elapsed_s - self.longest_s) / f64::from(self.frames - 1)
    }

    fn is_overloaded(&self) -> bool {
        // An even 30 frames a second is left alone. Frames dropped by a faster display are not.
        let display_is_fast = self.quick_frames * 8 > self.frames;
        self.mean_s() > if display_is_fast { QUICK_FRAME_S } else { SLOW_FRAME_S }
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
        let window = std::mem::take(window);
        if window.is_overloaded() { self.answer_load(window.mean_s()) } else { self.consider_climbing() }
    }

    fn answer_load(&mut self, mean_s: f64) {
        // The load may have begun part of the way through the first window.
        if self.rung == 0 {
            self.unaided_s = Some(mean_s);
        } else if self.rung < TELLING_RUNGS {
            self.unaided_s = self.unaided_s.map(|first_s| first_s.max(mean_s));
        }
        let compared_s = self.unaided_s.take_if(|_| self.rung == TELLING_RUNGS);
        if self.windows_to_bear > 0 {
            self.windows_to_bear -= 1;
            self.calm_windows = 0;
        } else if compared_s.is_some_and(|unaided_s| mean_s > NO_BETTER * unaided_s) {
            // The page's own script is what is slow.
            let last_borne = ((self.last_borne + FIRST_PATIENCE) * 4).min(MOST_PATIENCE);
            *self = Self { windows_to_bear: last_borne, last_borne, ..Self::default() };
        } else {
            self.descend();
        }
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
        self.unaided_s = None;
        // That load has gone, and the next may well be ours.
        if self.calm_windows >= FIRST_PATIENCE {
            self.windows_to_bear = 0;
        }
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
