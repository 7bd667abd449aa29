//! Triggers, and how far each layer has run.

/// What drives a layer from 0 to 1: its progress if it has one, and otherwise its opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Trigger {
    /// Nothing does: an effect with a progress runs to and fro by itself.
    #[default]
    Loop,
    /// Runs to 1 when on and back to 0 when off.
    Switch(bool),
    /// From -1 as the frame comes into view, through 0 in the middle, to 1 as it leaves.
    Scroll(f32),
}

impl Trigger {
    /// From 0 to 1: how far it is on at this moment.
    pub(super) fn gate(self) -> f32 {
        match self {
            Self::Loop => 1.0,
            Self::Switch(on) => on.into(),
            Self::Scroll(position) => (position + 1.0).clamp(0.0, 1.0),
        }
    }
}

/// How quickly a run gets up to speed or turns round.
const TURN_S: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    level: f32,
    /// From -1 to 1.
    pace: f32,
}

impl Run {
    /// `None` in a loop. An effect with its own progress plays as the widget leaves; others appear as it comes.
    pub fn level(self, trigger: Trigger, has_progress: bool) -> Option<f32> {
        match trigger {
            Trigger::Loop => None,
            Trigger::Switch(_) => Some(self.level),
            Trigger::Scroll(position) => Some((position + f32::from(!has_progress)).clamp(0.0, 1.0)),
        }
    }

    pub fn is_running(self, trigger: Trigger) -> bool {
        matches!(trigger, Trigger::Switch(on) if self.level != f32::from(on))
    }

    /// Has all of the way to go, however far it had come.
    pub fn restart(&mut self, trigger: Trigger) {
        *self = Self { level: f32::from(trigger != Trigger::Switch(true)), pace: 0.0 };
    }

    pub fn finish(&mut self, trigger: Trigger) {
        *self = Self { level: f32::from(trigger == Trigger::Switch(true)), pace: 0.0 };
    }

    pub fn advance(&mut self, trigger: Trigger, elapsed_s: f32, duration_s: f32) {
        let Trigger::Switch(on) = trigger else { return *self = Self::default() };
        self.pace += (if on { 1.0 } else { -1.0 } - self.pace) * elapsed_s / (elapsed_s + TURN_S);
        self.level = (self.level + self.pace * elapsed_s / duration_s).clamp(0.0, 1.0);
        if !self.is_running(trigger) {
            self.pace = 0.0;
        }
    }
}
