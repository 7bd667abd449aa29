//! A widget's pictures and models, which live in the browser, and what of them the GPU and the scene already have.

use super::picture::{Painter, Picture};
use crate::{
    effects::Source,
    input::pairing::{Pairing, ROUNDS, SIDE},
    params::settings::is_imported,
    render::Renderer,
    scene::Scene,
};
use glam::Vec2;

#[derive(Clone, Default)]
pub struct Sources {
    /// By slot.
    pictures: Vec<Option<Picture>>,
    /// The shape that the scene's pairings are for.
    paired_for: Vec2,
    revision: u32,
}

impl Sources {
    pub fn set(&mut self, scene: &mut Scene, slot: usize, source: Option<Source>, painter: &Painter) {
        while self.pictures.len() <= slot {
            self.pictures.push(None);
            scene.inputs.sources.push(None);
        }
        (scene.inputs.sources[slot], self.pictures[slot]) = (source, source.map(|_| Picture::new(painter.clone())));
        while let Some(stale) =
            scene.pairings.iter().position(|pairing| pairing.slots[0] == slot || pairing.slots[1] == slot)
        {
            scene.pairings.swap_remove(stale);
        }
    }

    /// Returns whether there is such a picture.
    pub fn refresh(&mut self, slot: usize) -> bool {
        self.pictures.get_mut(slot).and_then(Option::as_mut).map(Picture::refresh).is_some()
    }

    /// Works on a morph's flights, and returns whether they are whole. `None` if a source is broken or tainted.
    pub fn pair(&mut self, scene: &mut Scene, slots: [usize; 2], rounds: usize) -> Option<bool> {
        if !scene.needs().flights {
            return Some(true);
        }
        // Rounded, so that a resize seldom needs new ones.
        let size = scene.inputs.view.box_px().size;
        let (shape, framing) = ((size / size.min_element() * 16.0 + 0.5).floor(), scene.inputs.framing);
        if std::mem::replace(&mut self.paired_for, shape) != shape {
            scene.pairings.clear();
        }
        if !scene.pairings.iter().any(|pairing| pairing.slots == slots) {
            let mut thumbnails = [[0; SIDE * SIDE * 4]; 2];
            for (&slot, bytes) in slots.iter().zip(&mut thumbnails) {
                let Source::Picture(natural) = scene.inputs.source(slot)? else { return None };
                self.pictures.get(slot)?.as_ref()?.thumbnail(natural, shape, framing, bytes)?;
            }
            scene.pairings.push(Pairing::new(slots, self.revision, &thumbnails));
            self.revision += 1;
        }
        Some(scene.pairings.iter_mut().find(|pairing| pairing.slots == slots)?.work(rounds))
    }

    /// Uploads what the GPU lacks, and finishes the flights that this frame needs. `None` as for [`Self::pair`].
    pub fn upload(&mut self, renderer: &mut Renderer, owner: u32, scene: &mut Scene) -> Option<()> {
        let needs = scene.needs();
        for (slot, picture) in self.pictures.iter_mut().enumerate() {
            match (picture, scene.inputs.source(slot)) {
                (Some(picture), Some(Source::Model(cloud))) => {
                    picture.upload_points(renderer, owner, slot, cloud.points.min(needs.points))
                }
                (Some(picture), _) => {
                    picture.upload(renderer, owner, slot, scene.placement(slot)?, needs.mipmaps || is_imported(slot))?
                }
                _ => {}
            }
        }
        scene.pair().map_or(Some(true), |slots| self.pair(scene, slots, ROUNDS)).map(drop)
    }
}
