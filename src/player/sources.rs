//! A player's sources, and what of them the GPU and the scene already have.

use super::source::Source;
use crate::{
    error::Result,
    input::{
        pairing::{Pairing, ROUNDS, SIDE},
        viewport::{Placement, View, whole_pixels},
    },
    passes::{Slot, TABLE_WIDTH},
    render::Renderer,
    scene::Scene,
};
use glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
enum Uploaded {
    Nothing,
    Picture { placement: Placement, has_mipmaps: bool },
    Rows(u32),
}

#[derive(Clone)]
struct Entry {
    slot: Slot,
    source: Source,
    uploaded: Uploaded,
}

#[derive(Clone, Default)]
pub struct Sources {
    entries: Vec<Entry>,
    /// The shape that the scene's pairings are for.
    paired_for: Vec2,
    pairings_made: u32,
}

impl Sources {
    pub fn set(&mut self, scene: &mut Scene, slot: Slot, source: Option<Source>) {
        scene.inputs.sources.set(slot, source.as_ref().map(Source::info));
        scene.pairings.retain(|pairing| !pairing.slots.contains(&slot));
        self.entries.retain(|entry| entry.slot != slot);
        self.entries.extend(source.map(|source| Entry { slot, source, uploaded: Uploaded::Nothing }));
    }

    pub fn clear(&mut self, scene: &mut Scene, is_unwanted: impl Fn(Slot) -> bool) {
        while let Some(entry) = self.entries.iter().find(|entry| is_unwanted(entry.slot)) {
            self.set(scene, entry.slot, None);
        }
    }

    /// A live picture has new pixels. Returns whether there is such a source.
    pub fn refresh(&mut self, slot: Slot) -> bool {
        self.entries
            .iter_mut()
            .find(|entry| entry.slot == slot)
            .map(|entry| entry.uploaded = Uploaded::Nothing)
            .is_some()
    }

    /// Works on a morph's flights, and returns whether none of that is left to do.
    pub fn pair(&mut self, scene: &mut Scene, slots: [Slot; 2], rounds: usize) -> Result<bool> {
        if !scene.needs().flights {
            return Ok(true);
        }
        // Rounded, so that a resize seldom needs new ones.
        let size = scene.inputs.view.box_px().size;
        let shape = (size / size.min_element() * 16.0 + 0.5).floor();
        if std::mem::replace(&mut self.paired_for, shape) != shape {
            scene.pairings.clear();
        }
        if let Some(pairing) = scene.pairings.iter_mut().find(|pairing| pairing.slots == slots) {
            return Ok(pairing.work(rounds));
        }
        let view = View::exact(whole_pixels(shape * SIDE as f32), u32::MAX);
        let mut thumbnails = [[0; SIDE * SIDE * 4]; 2];
        for (slot, bytes) in slots.into_iter().zip(&mut thumbnails) {
            let entry = self.entries.iter().find(|entry| entry.slot == slot);
            let Some(Source::Picture(picture)) = entry.map(|entry| &entry.source) else { return Ok(true) };
            picture.data.thumbnail(view.box_px(), Placement::new(picture.size, view, scene.inputs.framing), bytes)?;
        }
        let mut pairing = Pairing::new(slots, self.pairings_made, &thumbnails);
        self.pairings_made += 1;
        let is_done = pairing.work(rounds);
        scene.pairings.push(pairing);
        Ok(is_done)
    }

    /// Uploads what the GPU lacks, and finishes the flights that this frame needs.
    pub fn upload(
        &mut self,
        renderer: &mut Renderer,
        owner: u32,
        scene: &mut Scene,
        is_wanted: impl Fn(Slot) -> bool,
    ) -> Result<()> {
        scene.pairings.retain(|pairing| pairing.slots.into_iter().any(&is_wanted));
        let needs = scene.needs();
        for Entry { slot, source, uploaded } in self.entries.iter_mut().filter(|entry| is_wanted(entry.slot)) {
            let held = if renderer.has_source(owner, *slot) { *uploaded } else { Uploaded::Nothing };
            let has_mipmaps = needs.mipmaps || matches!(slot, Slot::Import(..));
            let destination = renderer.destination(owner, *slot, has_mipmaps);
            *uploaded = match source {
                Source::Model(model) => {
                    let rows = model.cloud.points.min(needs.points).div_ceil(TABLE_WIDTH as u32);
                    if rows == 0 || matches!(held, Uploaded::Rows(held) if held >= rows) {
                        held
                    } else {
                        model.texels.upload(rows, destination)?;
                        Uploaded::Rows(rows)
                    }
                }
                Source::Picture(picture) => {
                    let Some(placement) = scene.placement(*slot) else { continue };
                    let wanted = Uploaded::Picture { placement, has_mipmaps };
                    if held != wanted {
                        picture.data.upload(placement, destination)?;
                    }
                    wanted
                }
            };
        }
        scene.pair().map_or(Ok(()), |slots| self.pair(scene, slots, ROUNDS).map(drop))
    }
}
