//! The mouse or a finger, smoothed. Places run from 0 to 1 across the drawing, with y up.

use glam::{Vec2, Vec3, Vec4};

/// How long a ripple lasts; `shaders/haze/surface.fs` has the same number.
const RIPPLE_S: f32 = 1.6;
const RIPPLE_GAP_S: f32 = 0.25;
/// How far outside a layer's box the pointer fades away, as a share of the box.
const BOX_REACH: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    pub at: Vec2,
    /// In widget sizes a second.
    pub velocity: Vec2,
    /// 1 while the pointer is over the widget.
    pub presence: f32,
    /// Rises with movement and dies away at rest, so that what the pointer pushed aside comes back.
    pub stir: f32,
    /// The latest places touched, newest first, each with the seconds that its ripple has left.
    pub ripples: [Vec3; 6],
    pub press: Press,
    aim: Option<Vec2>,
    /// Seconds for which the last movement still counts.
    moving_s: f32,
}

/// The latest drag, which is not smoothed, and stays where it ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    at: Vec2,
    start: Vec2,
    is_down: bool,
    /// No frame has seen it yet.
    pub is_fresh: bool,
}

impl Press {
    /// `None` while no button is held. Returns whether the press has changed.
    pub fn follow(&mut self, held_at: Option<Vec2>) -> bool {
        let was_down = std::mem::replace(&mut self.is_down, held_at.is_some());
        self.at = held_at.unwrap_or(self.at);
        if self.is_down && !was_down {
            self.start = self.at;
            self.is_fresh = true;
        }
        self.is_down || was_down
    }

    /// Shadertoy's `iMouse`: z is negative once the button is up, and w after the press's first frame.
    pub fn in_pixels(self, size_px: Vec2) -> Vec4 {
        let sign = |is_positive| if is_positive { 1.0 } else { -1.0 };
        let signs = Vec2::new(sign(self.is_down), sign(self.is_fresh));
        ((self.at * size_px).floor(), (self.start * size_px).floor() * signs).into()
    }
}

impl Pointer {
    /// `None` when the pointer has left.
    pub fn aim_at(&mut self, aim: Option<Vec2>) {
        if let Some(place) = aim {
            if self.presence == 0.0 {
                self.at = place;
            }
            if self.ripples[0].z < RIPPLE_S - RIPPLE_GAP_S {
                self.ripples.copy_within(..5, 1);
                self.ripples[0] = place.extend(RIPPLE_S);
            }
            self.moving_s = 0.25;
        }
        self.aim = aim;
    }

    pub fn advance(&mut self, elapsed_s: f32) {
        if elapsed_s == 0.0 {
            return;
        }
        // Each value lands exactly on its goal in the end, so that the widget can settle.
        let ease = |value: f32, goal: f32, lag_s: f32| {
            if (goal - value).abs() < 0.004 { goal } else { value + (goal - value) * elapsed_s / (elapsed_s + lag_s) }
        };
        let aim = self.aim.unwrap_or(self.at);
        let at = Vec2::new(ease(self.at.x, aim.x, 0.06), ease(self.at.y, aim.y, 0.06));
        self.velocity = (at - self.at) / elapsed_s;
        self.at = at;
        self.presence = ease(self.presence, self.aim.is_some().into(), 0.25);
        self.stir = if self.moving_s > 0.0 { ease(self.stir, 1.0, 0.08) } else { ease(self.stir, 0.0, 0.22) };
        self.moving_s -= elapsed_s;
        for ripple in &mut self.ripples {
            ripple.z = (ripple.z - elapsed_s).max(0.0);
        }
    }

    /// As a layer sees it whose box has this lower left corner and size. It is gone once it is well out of the box.
    pub fn seen_from(&self, corner: Vec2, size: Vec2) -> Self {
        let place = |at: Vec2| (at - corner) / size;
        let nearness = |at: Vec2| (1.0 - ((place(at) - 0.5).abs().max_element() - 0.5) / BOX_REACH).clamp(0.0, 1.0);
        let is_pressed_here = nearness(self.press.start) > 0.0;
        let press = Press { at: place(self.press.at), start: place(self.press.start), ..self.press };
        Self {
            at: place(self.at),
            velocity: self.velocity / size,
            presence: self.presence * nearness(self.at),
            stir: self.stir * nearness(self.at),
            ripples: self.ripples.map(|it| place(it.truncate()).extend(it.z * nearness(it.truncate()).floor())),
            press: if is_pressed_here && self.press.start != Vec2::ZERO { press } else { Press::default() },
            ..*self
        }
    }

    pub fn is_calm(&self) -> bool {
        self.stir == 0.0 && self.ripples[0].z == 0.0 && self.presence == f32::from(self.aim.is_some())
    }
}
