//! Which of a display's frames a player draws, and how its time passes between them. Times are a page's, in milliseconds.

/// What most displays have, and what is enough for anything that does not follow a hand.
const USUAL_FRAME_MS: f64 = 1000.0 / 60.0;
/// A frame that comes later than planned by more than this was held up, as in a hidden tab. That time does not count.
const MOST_LATE_MS: f64 = 250.0;
const SAMPLES: usize = 5;

/// How soon a player needs its next frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    EveryFrame,
    /// As late as this allows, and no sooner than about 60 a second.
    Within {
        ms: f64,
    },
    /// No sooner than this.
    After {
        ms: f64,
    },
}

/// Learns the time between a display's frames, which no browser tells.
#[derive(Debug, Default)]
pub struct Display {
    intervals_ms: [f64; SAMPLES],
    count: usize,
    frame_ms: Option<f64>,
}

impl Display {
    /// For two frames of which the second was asked for in the first.
    pub fn record(&mut self, interval_ms: f64) {
        self.intervals_ms[self.count % SAMPLES] = interval_ms;
        self.count += 1;
        let below = |own: f64| self.intervals_ms.iter().filter(|&&other| other < own).count();
        let median = self.intervals_ms.into_iter().filter(|&own| below(own) <= SAMPLES / 2).fold(0.0, f64::max);
        self.frame_ms = Some(median).filter(|&ms| self.count >= SAMPLES && ms > 0.0);
    }

    /// Until it is, every frame has to be asked for, though not all are drawn.
    pub fn is_known(&self) -> bool {
        self.frame_ms.is_some()
    }

    pub fn frame_ms(&self) -> f64 {
        self.frame_ms.unwrap_or(USUAL_FRAME_MS)
    }

    /// A whole number, so that frames come evenly.
    fn frames_for(&self, need: Need) -> f64 {
        let frame_ms = self.frame_ms();
        // Browsers round their timestamps, some of them to a millisecond.
        let frames = match need {
            Need::EveryFrame => 1.0,
            Need::Within { ms } => (ms / frame_ms + 0.02).floor().max((USUAL_FRAME_MS / frame_ms + 0.55).floor()),
            Need::After { ms } => (ms / frame_ms - 0.1).ceil(),
        };
        frames.max(1.0)
    }
}

/// One player's place among a display's frames.
#[derive(Debug, Default)]
pub struct Pace {
    /// Of its latest frame.
    frame_ms: Option<f64>,
    /// Its own time has been counted up to here. `None` while that stands still.
    counted_ms: Option<f64>,
    /// The last of the display's frames that it leaves out, if it leaves any out.
    skips_to_ms: Option<f64>,
    /// Those frames were reckoned on a display that was known.
    is_sure: bool,
    has_rested: bool,
}

/// What has passed by a frame that a player takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// Since its last frame, unless it has rested.
    pub elapsed_s: f64,
    /// The part of that which its own time has yet to be moved by.
    pub counted_s: f64,
    /// Since the last frame that it took or left out. That is one frame of the display, unless this one is late.
    pub interval_ms: f64,
}

impl Pace {
    /// `need` counts from its latest frame.
    pub fn plan(&mut self, need: Need, display: &Display) {
        let skipped = display.frames_for(need) - 1.0;
        self.skips_to_ms = self.frame_ms.filter(|_| skipped > 0.0).map(|ms| ms + skipped * display.frame_ms());
        self.is_sure = display.is_known();
    }

    /// How much time has been counted since its latest frame.
    pub fn counted_since_ms(&self) -> f64 {
        self.counted_ms.zip(self.frame_ms).map_or(0.0, |(counted, frame)| (counted - frame).max(0.0))
    }

    /// When to ask for its next frame, unless that is now.
    pub fn wakes_at_ms(&self, display: &Display) -> Option<f64> {
        self.skips_to_ms.map(|ms| ms + display.frame_ms() / 2.0)
    }

    pub fn is_due(&self, frame_ms: f64, display: &Display) -> bool {
        self.wakes_at_ms(display).is_none_or(|ms| frame_ms >= ms)
    }

    /// Takes a frame that is due.
    pub fn take(&mut self, frame_ms: f64, display: &mut Display) -> Turn {
        let counted_s = self.count_to(frame_ms);
        let before_ms = self.frame_ms.replace(frame_ms).unwrap_or(frame_ms);
        let skipped_ms = self.skips_to_ms.take();
        // No frame of the display as we know it could come so soon, so it is another now.
        if skipped_ms.is_some_and(|ms| self.is_sure && frame_ms - ms < 0.8 * display.frame_ms()) {
            *display = Display::default();
        }
        let planned_ms = skipped_ms.unwrap_or(before_ms);
        let interval_ms = (frame_ms - planned_ms).max(0.0);
        let has_rested = std::mem::take(&mut self.has_rested);
        let elapsed_s =
            if has_rested { 0.0 } else { (planned_ms - before_ms + interval_ms.min(MOST_LATE_MS)) / 1000.0 };
        Turn { elapsed_s, counted_s, interval_ms }
    }

    fn count_to(&mut self, until_ms: f64) -> f64 {
        let Some(counted_ms) = self.counted_ms else { return 0.0 };
        let planned_ms = self.skips_to_ms.map_or(counted_ms, |ms| ms.max(counted_ms));
        self.counted_ms = Some(until_ms.max(counted_ms));
        (until_ms.min(planned_ms + MOST_LATE_MS) - counted_ms).max(0.0) / 1000.0
    }

    /// It wants no frames for now.
    pub fn rest(&mut self) {
        self.counted_ms = None;
        self.has_rested = true;
    }

    /// The seconds that have passed since its latest frame and have not been counted. Only frames that it has left out
    /// count, so its next frame still has time to add.
    pub fn count_skipped(&mut self, now_ms: f64) -> f64 {
        let reached_ms = self.skips_to_ms.map(|ms| ms.min(now_ms));
        reached_ms.map_or(0.0, |ms| self.count_to(ms))
    }

    /// Time from before it began to run does not count.
    pub fn set_running(&mut self, is_running: bool) {
        self.counted_ms = self.counted_ms.or(self.frame_ms).filter(|_| is_running && !self.has_rested);
    }

    pub fn is_running(&self) -> bool {
        self.counted_ms.is_some()
    }

    /// Its next frame is as its first.
    pub fn restart(&mut self) {
        *self = Self::default();
    }
}
