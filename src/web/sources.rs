//! A widget's pictures and model, which live in the browser, and what of them the GPU and the scene already have.

use super::picture::Picture;
use crate::{
    effects::Thumbnails,
    gpu::Gpu,
    model::{
        pass::TABLE_WIDTH,
        viewport::{Framing, View},
    },
    stage::{inputs::PICTURES, scene::Scene},
};
use glam::Vec2;
use js_sys::Float32Array;

#[derive(Default)]
pub struct Sources {
    pictures: [Option<Picture>; PICTURES],
    /// A texel for each point, in whole rows. It never enters wasm memory, which could not be given back.
    cloud: Option<Float32Array>,
    uploaded_rows: u32,
    /// The shape and framing of the scene's thumbnails.
    thumbnailed: Option<(Vec2, Framing)>,
    revision: u32,
}

impl Sources {
    /// The same sources, for another widget.
    pub fn copy(&self) -> Self {
        let pictures = self.pictures.each_ref().map(|picture| picture.as_ref().map(Picture::copy));
        Self { pictures, cloud: self.cloud.clone(), uploaded_rows: 0, ..*self }
    }

    pub fn set_picture(&mut self, slot: usize, picture: Option<Picture>) -> Option<()> {
        *self.pictures.get_mut(slot)? = picture;
        self.thumbnailed = None;
        Some(())
    }

    pub fn set_cloud(&mut self, texels: Option<Float32Array>) {
        (self.cloud, self.uploaded_rows) = (texels, 0);
    }

    /// Returns whether there is such a picture.
    pub fn refresh(&mut self, slot: usize) -> bool {
        self.pictures.get_mut(slot).and_then(Option::as_mut).map(Picture::refresh).is_some()
    }

    /// Frees what only drawing needs.
    pub fn park(&mut self) {
        self.pictures.iter_mut().flatten().for_each(Picture::park);
    }

    /// `None` if a source has become broken or tainted.
    pub fn make_thumbnails(&mut self, scene: &mut Scene, view: View) -> Option<()> {
        let ([from, Some(to), ..], true) = (&self.pictures, scene.needs().thumbnails) else { return Some(()) };
        // Rounded, so that a resize seldom needs new ones.
        let size = view.box_px().size;
        let (shape, framing) = ((size / size.min_element() * 16.0 + 0.5).floor(), scene.inputs.framing);
        if self.thumbnailed != Some((shape, framing)) {
            let read = |picture: &Picture| picture.thumbnail(Thumbnails::SIDE as f32, shape, framing);
            let (from, to, revision) = (read(from.as_ref().unwrap_or(to))?, read(to)?, self.revision + 1);
            scene.inputs.thumbnails = Some(Thumbnails { from, to, revision });
            (self.thumbnailed, self.revision) = (Some((shape, framing)), revision);
        }
        Some(())
    }

    /// Uploads what the GPU lacks. `None` if a source has become broken or tainted.
    pub fn upload(&mut self, gpu: &mut Gpu, owner: u32, scene: &Scene) -> Option<()> {
        let needs = scene.needs();
        for (slot, picture) in self.pictures.iter_mut().enumerate() {
            if let Some(picture) = picture {
                picture.upload(gpu, owner, slot as u8, scene.placement(slot)?, needs.mipmaps)?;
            }
        }
        if let (Some(texels), Some(cloud)) = (&self.cloud, scene.inputs.cloud) {
            let rows = cloud.points.min(needs.points).div_ceil(TABLE_WIDTH as u32);
            if rows > 0 && (rows > self.uploaded_rows || !gpu.has_cloud(owner)) {
                gpu.upload_cloud(owner, texels, rows);
                self.uploaded_rows = rows;
            }
        }
        Some(())
    }
}
