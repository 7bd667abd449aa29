//! Sound, as it raises `energy` and fills a shader's inputs.

use super::{
    picture::{Picture, PictureData},
    source::Source,
    state::Player,
};
use crate::{
    animation::sound::{Heard, window_at},
    error::Result,
    input::viewport::Placement,
    passes::{Slot, plan::Import},
    render::Destination,
};
use glam::UVec2;
use std::rc::Rc;

type Analysis = fn(&Heard, usize) -> Vec<f32>;

/// One row of greys.
struct SoundPicture {
    heard: Rc<Heard>,
    analyse: Analysis,
}

impl PictureData for SoundPicture {
    fn upload(&self, placement: Placement, destination: Destination) -> Result<()> {
        let columns = placement.crop.size.x as u32;
        let greys =
            (self.analyse)(&self.heard, columns as usize).into_iter().map(|level| (level * 255.0).round() as u8);
        let bytes: Vec<u8> = greys.flat_map(|grey| [grey, grey, grey, 255]).collect();
        destination.write_pixels(UVec2::new(columns, 1), &bytes)
    }
}

impl Player {
    /// What it hears now. The level, from 0 to 1, raises `energy` in each effect that has it. The samples, which are the
    /// latest 1024 of one channel at 24 kHz, fill ISF's inputs of sound.
    pub fn set_sound(&mut self, level: f32, samples: &[f32]) {
        self.hear(level, Heard::of(window_at(samples, 0)));
    }

    pub(crate) fn hear(&mut self, level: f32, heard: Heard) {
        let heard = Rc::new(heard);
        for index in 0..self.layer_count() {
            self.scene.layers[index].state.sound_level = if level > 0.0 { level.min(1.0) } else { 0.0 };
            self.sync_layer(index);
            self.paint_sound(index, &heard);
        }
    }

    pub(super) fn paint_sound(&mut self, index: usize, heard: &Rc<Heard>) {
        let id = self.scene.layers[index].id;
        for (nth, import) in (0..).zip(self.scene.layers[index].imports.clone().iter()) {
            let (columns, analyse): (u32, Analysis) = match *import {
                Import::Waveform(columns) => (columns, Heard::waveform),
                Import::Spectrum(columns) => (columns, Heard::spectrum),
                Import::File(_) => continue,
            };
            let picture =
                Picture::new(UVec2::new(columns, 1).as_vec2(), Rc::new(SoundPicture { heard: heard.clone(), analyse }));
            self.fill_slot(Slot::Import(id, nth), Some(Source::Picture(picture)));
        }
    }
}
