//! An effect turns (parameters, time, seed, size) into passes. It never sees GL.
//!
//! A Rust effect has logic of its own, and is listed here. A shader effect is data, which `shader` runs.

mod backdrop;
mod bokeh;
mod bounce;
mod burst;
mod explode;
mod frame;
mod haze;
pub mod light;
mod orb;
mod shader;
mod swarm;

pub use frame::{Frame, InputImage, Source, Tick};
pub use shader::ShaderEffect;

use crate::{
    animation::clock::MAX_CLOCKS,
    params::schema::Schema,
    passes::{
        Passes, Table,
        program::{LazyFiles, Program},
    },
};
use glam::Vec4;

choice!(pub Run { Out = "out", In = "in" });

/// What is fixed about an effect.
#[derive(Clone, Copy, Debug, Default)]
pub struct EffectTraits {
    pub params: usize,
    pub needs_picture: bool,
    pub takes_model: bool,
    /// It goes from one step of a sequence to the next by itself, also where one is a model.
    pub morphs_models: bool,
    /// A click sets it off once, where it would fade another effect in.
    pub fires: bool,
    /// The parameter that it animates until the user sets it. A trigger drives that, where it would fade another effect in.
    pub progress: Option<usize>,
    /// Each frame builds on persistent buffers, so it is drawn once for every [`Tick`].
    pub has_feedback: bool,
    /// A moment that makes a good still, for people who ask for reduced motion.
    pub poster_s: f64,
}

/// What an effect asks of the stage, with the values that it has now.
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
    /// The work of one [`Tick`] of its simulation, in steps of one ball. With none, it has no past to replay.
    pub tick_work: u32,
}

/// The work that one call may do, in steps of one ball: around ten milliseconds.
pub const SLICE: u32 = 3_000_000;
/// The most that a replay may take, in such steps for each [`Tick`], times seconds.
pub const MAX_REPLAY_WORK_S: f64 = 1e8;

/// Most effects hold no state, and implement only the first three.
pub trait EffectLogic: Duplicate {
    fn traits(&self) -> EffectTraits;

    /// Adds every program that it can draw with.
    fn programs<'a>(&'a self, all: &mut Vec<&'a Program>);

    fn draw(&self, frame: &Frame, passes: &mut Passes);

    fn needs(&self, _values: &[Vec4]) -> Needs {
        Needs::default()
    }

    /// What its clocks gain in a second. [`Frame::clock`] reads them.
    fn rates(&self, _frame: &Frame) -> [f64; MAX_CLOCKS] {
        [0.0; MAX_CLOCKS]
    }

    /// Whether later frames would all look like this one.
    fn is_settled(&self, _frame: &Frame) -> bool {
        false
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

    fn table(&self) -> Table<'_> {
        Table::default()
    }
}

/// Lets a scene be copied, with its effects' state. Deriving `Clone` gives it.
pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn EffectLogic>;
}

impl<T: EffectLogic + Clone + 'static> Duplicate for T {
    fn duplicate(&self) -> Box<dyn EffectLogic> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn EffectLogic> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

macro_rules! effects {
    ($($name:ident::$type:ident),+) => {
        pub fn create(name: &str) -> Option<Box<dyn EffectLogic>> {
            match name {
                $(stringify!($name) => Some(Box::<$name::$type>::default()),)+
                "burst" => Some(Box::new(burst::Burst)),
                _ => None,
            }
        }

        pub fn schemas() -> Vec<Schema> {
            vec![$({
                let EffectTraits { needs_picture, takes_model, .. } = <$name::$type>::default().traits();
                let (params, presets) = ($name::params(), $name::presets());
                Schema { name: stringify!($name), needs_picture, takes_model, params, presets }
            }),+]
        }
    };
}

/// The Rust effects whose tables and shaders load on first use.
pub const LAZY_EFFECTS: [&str; 1] = ["swarm"];
/// The code that loads on first use, by the name that the script has for it.
pub const LAZY_CODE: [(&str, LazyFiles); 5] = [
    ("model", explode::model::FILES),
    ("swarm", swarm::FILES),
    ("burst", burst::FILES),
    ("bounce", bounce::FILES),
    ("bokeh", bokeh::FILES),
];

effects!(explode::Explode, orb::Orb, haze::Haze, bokeh::Bokeh, bounce::Simulation, swarm::Swarm);
