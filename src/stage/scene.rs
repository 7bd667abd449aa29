//! One widget's effect, settings and clock, as plain data. The GPU holds only a cache of it.

use crate::{
    effects::{Definition, Effect, Frame, PictureUse},
    model::{
        pass::Passes,
        viewport::{Fit, Placement},
    },
};
use glam::{UVec2, Vec2, Vec4};

/// The size and fineness of one drawing of a scene.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub size_px: UVec2,
    /// The size at full quality, whose proportions hold still while quality moves.
    pub proportions: Vec2,
    pub detail: f32,
    pub max_side_px: u32,
}

impl View {
    pub fn shape(self) -> Vec2 {
        self.proportions / self.proportions.min_element()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub values: Vec<Vec4>,
    pub seed: u32,
    pub fit: Fit,
}

pub struct Scene {
    pub definition: &'static Definition,
    pub settings: Settings,
    /// The picture's natural size, if there is one.
    pub picture: Option<Vec2>,
    effect: Box<dyn Effect>,
    time_s: f64,
    seeking: bool,
}

impl Scene {
    pub fn new(definition: &'static Definition, settings: Settings) -> Self {
        Self { definition, settings, picture: None, effect: (definition.create)(), time_s: 0.0, seeking: false }
    }

    /// A different effect starts again from time 0.
    pub fn configure(&mut self, definition: &'static Definition, settings: Settings) {
        if std::ptr::eq(self.definition, definition) {
            self.settings = settings;
        } else {
            *self = Self { picture: self.picture, ..Self::new(definition, settings) };
        }
    }

    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    pub fn progress(&self) -> f32 {
        self.effect.progress(&self.settings.values, self.time_s)
    }

    pub fn is_settled(&self) -> bool {
        self.effect.is_settled(&self.settings.values)
    }

    pub fn picture_use(&self) -> PictureUse {
        self.effect.picture_use(&self.settings.values)
    }

    pub fn table(&self) -> &[Vec4] {
        self.effect.table()
    }

    /// Returns false, and stays where it is, if the time is past the effect's limit.
    pub fn seek(&mut self, time_s: f64) -> bool {
        let possible = self.effect.can_seek(&self.settings.values, time_s);
        if possible {
            self.effect.rewind();
            (self.time_s, self.seeking) = (time_s, true);
        }
        possible
    }

    /// Moves the clock on, and returns whether there is a frame to draw. There is none until a seek has caught up.
    /// A simulation that cannot keep pace slows the clock, so that it never owes more than one frame's work.
    pub fn advance(&mut self, elapsed_s: f64, view: View) -> bool {
        let time_s = self.time_s + if self.seeking { 0.0 } else { elapsed_s };
        let reached_s = self.effect.advance(&frame(&self.settings, time_s, view, None));
        if self.seeking {
            self.seeking = reached_s < time_s;
        } else {
            self.time_s = reached_s;
        }
        !self.seeking
    }

    pub fn placement(&self, view: View) -> Option<Placement> {
        let fit = if self.picture_use().whole { Fit::Fill } else { self.settings.fit };
        Some(Placement::new(self.picture?, view.size_px.as_vec2(), fit, view.max_side_px))
    }

    pub fn draw(&self, view: View, passes: &mut Passes) {
        passes.reset();
        self.effect.draw(&frame(&self.settings, self.time_s, view, self.placement(view)), passes);
    }
}

fn frame(settings: &Settings, time_s: f64, view: View, picture: Option<Placement>) -> Frame<'_> {
    Frame {
        values: &settings.values,
        time_s,
        seed: settings.seed,
        size_px: view.size_px.as_vec2(),
        shape: view.shape(),
        detail: view.detail,
        picture,
    }
}
