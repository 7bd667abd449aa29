//! A player's own sequence, whose steps are all at hand. The tag loads its steps as it goes, so it keeps the
//! [`Sequence`] itself and gives the player only the track.

use super::{source::Source, state::Player};
use crate::{
    animation::{
        sequence::{Sequence, StepTrack},
        step_timing::{DEFAULT_HOLD_S, StepTiming, run_length_s},
    },
    error::{Error, ErrorCode, Result, clamped, within_limit},
    limits::{MAX_DURATION_S, MAX_STEPS},
    passes::Slot,
};

/// One step of a sequence. See [`Player::set_steps`].
#[derive(Clone, Debug)]
pub struct Step {
    source: Source,
    hold_s: f64,
}

impl Step {
    /// It is held for three seconds.
    pub fn new(source: impl Into<Source>) -> Self {
        Self { source: source.into(), hold_s: DEFAULT_HOLD_S }
    }

    /// Held for so many seconds instead.
    #[must_use]
    pub fn hold(self, hold_s: f64) -> Self {
        Self { hold_s, ..self }
    }
}

#[derive(Clone)]
pub struct OwnSequence {
    holds_s: Vec<f64>,
    position: Sequence,
}

impl Player {
    /// Shows these in turn in place of the source, and then starts again. With none there is no sequence.
    ///
    /// The bottom effect takes each to the next: `explode` and `swarm` morph, a transition runs, and any other fades.
    ///
    /// ```
    /// use motefx::{Picture, Player, Step};
    ///
    /// let step = |rgba: [u8; 4]| Picture::from_rgba(1, 1, rgba).map(|picture| Step::new(picture).hold(2.0));
    /// let mut player = Player::new("explode")?;
    /// player.set("duration", 1)?;
    /// player.set_steps([step([255, 0, 0, 255])?, step([0, 0, 255, 255])?])?;
    /// player.seek(2.5)?;
    /// assert_eq!(player.step(), Some(0.5));
    /// # Ok::<(), motefx::Error>(())
    /// ```
    pub fn set_steps(&mut self, steps: impl IntoIterator<Item = Step>) -> Result<()> {
        let steps: Vec<Step> = steps.into_iter().take(MAX_STEPS + 1).collect();
        within_limit(steps.len(), MAX_STEPS, "steps")?;
        let holds_s =
            steps.iter().map(|step| clamped("hold", step.hold_s, 0.0, MAX_DURATION_S)).collect::<Result<_>>()?;
        self.sequence = (!steps.is_empty()).then(|| OwnSequence { holds_s, position: Sequence::default() });
        self.sources.clear(&mut self.scene, |slot| matches!(slot, Slot::Step(_)));
        for (index, step) in steps.into_iter().enumerate() {
            self.fill_slot(Slot::Step(index), Some(step.source));
        }
        self.set_step_track(None);
        self.retime_sequence();
        Ok(())
    }

    /// Where its sequence is, from 0, with fractions between two steps.
    pub fn step(&self) -> Option<f64> {
        Some(self.sequence.as_ref()?.position.position(self.time()))
    }

    /// Holds its sequence at a position or, with `None`, lets it loop again.
    pub fn set_step(&mut self, position: Option<f64>) -> Result<()> {
        let held = position.map(|position| clamped("step", position, 0.0, MAX_STEPS as f64)).transpose()?;
        self.steer(|sequence, _| {
            sequence.transition = None;
            sequence.configure(|settings| settings.held = held);
        });
        Ok(())
    }

    /// Sets out for the next step now. It does nothing while keyframes decide the step.
    pub fn next_step(&mut self) {
        self.turn(true);
    }

    /// Sets out for the step before.
    pub fn previous_step(&mut self) {
        self.turn(false);
    }

    /// Sets out straight for a step.
    pub fn go_to_step(&mut self, step: usize) -> Result<()> {
        let count = self.sequence.as_ref().map_or(0, |own| own.holds_s.len());
        if step >= count {
            return Err(Error::new(ErrorCode::InvalidValue, format!("There is no step {step}. It has {count}.")));
        }
        self.travel(step, None);
        Ok(())
    }

    pub(crate) fn set_step_track(&mut self, track: Option<StepTrack>) {
        if self.scene.steps != track {
            self.scene.steps = track;
            self.note_change();
        }
    }

    /// The bottom layer decides how long a change of step takes, and may key the position.
    pub(super) fn retime_sequence(&mut self) {
        let (Some(own), Some(bottom)) = (&self.sequence, self.scene.layers.first()) else { return };
        let run_s = run_length_s(bottom.state.number("duration"), bottom.has_progress());
        let timing = StepTiming { holds_s: own.holds_s.clone(), run_s }.fitted_to(bottom.period_s());
        let keyed = bottom.keyframes.as_ref().and_then(|keyframes| keyframes.step_curve(bottom.period_s()));
        let has_shown = self.renderer_id.is_some();
        self.steer(|sequence, time_s| {
            sequence.set_timing(timing, has_shown.then_some(time_s));
            sequence.configure(|settings| settings.keyed = keyed);
        });
    }

    pub(super) fn seek_sequence(&mut self) {
        self.steer(Sequence::seek);
    }

    pub(super) fn is_in_transition(&self) -> bool {
        self.sequence.as_ref().is_some_and(|own| own.position.transition.is_some())
    }

    /// It also arrives in a paused player.
    pub(super) fn advance_transition(&mut self, elapsed_s: f64) {
        if !self.is_in_transition() {
            return;
        }
        let elapsed_s = elapsed_s * if self.speed > 0.0 { self.speed } else { 1.0 };
        self.steer(|sequence, time_s| {
            sequence.transition.iter_mut().for_each(|transition| transition.advance(elapsed_s));
            if let Some(transition) = sequence.transition.filter(|it| it.has_arrived()) {
                sequence.settle(transition.goal, time_s);
            }
        });
    }

    fn turn(&mut self, is_forward: bool) {
        if let Some(own) = &self.sequence {
            self.travel(own.position.neighbour(self.time(), is_forward), Some(is_forward));
        }
    }

    /// A position that was set goes along, so that it stays where it was sent.
    fn travel(&mut self, step: usize, is_forward: Option<bool>) {
        self.steer(|sequence, time_s| {
            if sequence.can_turn() {
                sequence.travel(step, time_s, None, is_forward);
                sequence.configure(|settings| settings.held = settings.held.and(Some(step as f64)));
            }
        });
    }

    /// `change` is also given the time.
    fn steer(&mut self, change: impl FnOnce(&mut Sequence, f64)) {
        let Some(own) = &mut self.sequence else { return };
        change(&mut own.position, self.scene.time_s());
        let track = own.position.track();
        self.set_step_track(track);
    }
}
