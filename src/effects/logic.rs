//! What every effect implements, and what it tells the scene about itself.

use super::{change::RateOfChange, frame::Frame};
use crate::{
    animation::clock::MAX_CLOCKS,
    passes::{Passes, Table, program::Program},
};
use dyn_clone::DynClone;
use glam::Vec4;

/// What is fixed about an effect.
#[derive(Clone, Copy, Debug, Default)]
pub struct EffectTraits {
    pub needs_picture: bool,
    pub takes_model: bool,
    pub reads_mask: bool,
    /// It goes from one step of a sequence to the next by itself, also where one is a model.
    pub morphs_models: bool,
    /// A click sets it off once, where it would fade another effect in.
    pub fires: bool,
    /// A trigger starts and stops it by [`Frame::gate`], where it would fade another effect in.
    pub follows_gate: bool,
    /// It can follow an element's outline, and lie in front of the element.
    pub attaches: bool,
    /// The parameter that it animates until the user sets it. A trigger drives that, where it would fade another effect in.
    pub progress: Option<usize>,
    /// The parameter that gives it room outside its box. A canvas cannot change size with every frame.
    pub bleed: Option<usize>,
    /// Each frame builds on persistent buffers, so it is drawn once for every tick.
    pub has_feedback: bool,
    /// A moment that makes a good still, for people who ask for reduced motion.
    pub poster_s: f64,
}

/// What an effect asks of the scene, with the values that it has now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    /// How long a triggered run takes, if not as long as a fade.
    pub run_s: Option<f32>,
    /// All of the picture, whatever `fit` says, unless there is another to morph to.
    pub whole_picture: bool,
    pub mipmaps: bool,
    /// It draws light that is brighter than white.
    pub headroom: bool,
    /// The flights of a morph, as its table.
    pub flights: bool,
    /// The most points of a model that it draws.
    pub points: u32,
    /// Room outside the widget's box, in short sides.
    pub bleed: f32,
    /// The least room outside an element, in CSS pixels.
    pub bleed_px: f32,
    /// A place in front of the tag's content, since it hides none of that.
    pub in_front: bool,
    /// The element's outline.
    pub outline: bool,
    /// The edges of a layer's box as they are, since it spills no light that they would cut.
    pub sharp_edges: bool,
    /// The work of one tick of its simulation, in steps of one ball. With none, it has no past to replay.
    pub tick_work: u32,
}

/// The work that one call may do, in steps of one ball: around ten milliseconds.
pub const SLICE: u32 = 3_000_000;
/// The most that a replay may take, in such steps for each tick, times seconds.
pub const MAX_REPLAY_WORK_S: f64 = 1e8;

/// Most effects hold no state, and implement only the first three.
pub trait EffectLogic: DynClone {
    fn traits(&self) -> EffectTraits;

    /// The programs that are worth compiling before a frame needs them.
    fn spare_programs(&self) -> Vec<&Program>;

    fn draw(&self, frame: &Frame, passes: &mut Passes);

    fn needs(&self, _values: &[Vec4]) -> Needs {
        Needs::default()
    }

    /// What its clocks gain in a second. [`Frame::clock`] reads them.
    fn rates(&self, _frame: &Frame) -> [f64; MAX_CLOCKS] {
        [0.0; MAX_CLOCKS]
    }

    /// How many times its `duration` it takes to come round by itself, or 0 if it never does.
    fn runs_per_lap(&self, _has_second: bool) -> f64 {
        0.0
    }

    /// Whether later frames would all look like this one.
    fn is_settled(&self, _frame: &Frame) -> bool {
        false
    }

    /// How fast it changes at most, at any time and with any seed, while its values and the pointer stay as they are.
    fn rate_of_change(&self, _frame: &Frame) -> RateOfChange {
        RateOfChange::UNKNOWN
    }

    /// The short side past which more pixels do not show: scaled up from there, 99% of them are within 3/255.
    fn useful_short_side_px(&self, _frame: &Frame) -> f32 {
        f32::INFINITY
    }

    /// The value of [`EffectTraits::progress`].
    fn progress(&self, _frame: &Frame) -> f32 {
        0.0
    }

    /// Brings its state towards the frame's, for a few milliseconds at most, and returns the time reached.
    fn advance(&mut self, frame: &Frame) -> f64 {
        frame.time_s
    }

    /// Whether a replay from zero to this time is within its limit.
    fn can_seek(&self, _values: &[Vec4], _time_s: f64) -> bool {
        true
    }

    /// Called once for a frame, after its last [`Self::advance`].
    fn fill_table(&mut self, _frame: &Frame) {}

    fn table(&self) -> Table<'_> {
        Table::default()
    }
}

dyn_clone::clone_trait_object!(EffectLogic);
