//! How many frames and pixels a widget may have, and how many of those it needs.

use crate::{animation::pace::Need, input::viewport::drawn_ratio, player::Player};

/// A clock that is read between frames is right anyway, so this only bounds the harm of a claim that is wrong.
const LONGEST_STEP_S: f64 = 0.5;
/// A host loads what keyframes will show this long ahead, so it is woken for that before a hold ends.
const LOOK_AHEAD_S: f64 = 1.0;
/// Browsers take a longer timer to be due at once.
const LONGEST_SLEEP_S: f64 = 3600.0;
/// Shares of each side. There are few, so that a value which glides seldom resizes the canvas.
const RESOLUTIONS: [f32; 4] = [0.25, 0.375, 0.5, 0.75];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Budget {
    /// It draws only what can be seen, and may lose quality under load.
    pub is_automatic: bool,
    /// The page's own limits, each of which takes the place of that.
    pub fps: Option<f64>,
    pub pixel_ratio: Option<f32>,
}

/// What a widget's host is doing with it.
#[derive(Clone, Copy, Default)]
pub struct Hosting {
    /// It has something of its own to move, and so is told of each frame.
    pub wants_ticks: bool,
    /// That cannot wait for the effect to need a frame.
    pub is_busy: bool,
    pub follows_scroll: bool,
}

impl Budget {
    /// From the latest frame, since which the player's time has been counted on by `counted_ms`.
    pub fn need(self, player: &Player, hosting: Hosting, short_side_css_px: f32, counted_ms: f64) -> Need {
        let scene = &player.scene;
        // A pointer comes to rest frame by frame, and until then the picture may be coarse.
        let is_easing = player.follows_wall_clock() || scene.is_running() || !scene.inputs.pointer.is_calm();
        let is_changing = player.is_stale || hosting.is_busy || is_easing;
        let follows_hand = scene.follows_pointer() || hosting.follows_scroll && is_changing;
        let speed = player.speed();
        let hold_s = if is_changing || follows_hand || speed == 0.0 { 0.0 } else { scene.holds_s() / speed };
        let shortest_ms = self.fps.filter(|_| speed > 0.0).map(|fps| 1000.0 / fps);
        if self.is_automatic && hold_s > 0.0 && scene.is_still() {
            let sleep_s = if hold_s > LOOK_AHEAD_S * 1.1 { hold_s - LOOK_AHEAD_S } else { hold_s };
            let ms = counted_ms + 1000.0 * sleep_s.min(LONGEST_SLEEP_S);
            if shortest_ms.is_none_or(|shortest_ms| ms > 2.0 * shortest_ms) {
                return Need::Within { ms };
            }
        }
        match shortest_ms {
            Some(ms) => Need::After { ms },
            None if !self.is_automatic || follows_hand => Need::EveryFrame,
            None if hold_s == 0.0 => Need::Within { ms: 0.0 },
            None => {
                let step_s = (scene.longest_step_s(short_side_css_px) / speed).min(LONGEST_STEP_S);
                Need::Within { ms: (1000.0 * step_s).min(counted_ms + 1000.0 * hold_s) }
            }
        }
    }

    /// Pixels for each CSS pixel, before any are given up under load.
    pub fn ratio(self, player: &Player, screen_ratio: f32, short_side_css_px: f32) -> f32 {
        if let Some(most) = self.pixel_ratio {
            return most.min(screen_ratio);
        }
        let full = drawn_ratio(screen_ratio, player.scene.is_clipped());
        let useful_px = if self.is_automatic { player.scene.useful_short_side_px() } else { f32::INFINITY };
        full * RESOLUTIONS.into_iter().find(|share| share * full * short_side_css_px >= useful_px).unwrap_or(1.0)
    }
}
