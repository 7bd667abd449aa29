//! Stacks layers. Each is given all that lies beneath it as its picture, and draws the whole result.
//! One layer at full opacity therefore draws straight to the frame, with no texture in between.

use super::scene::Scene;
use crate::{
    effects::{Beneath, Frame},
    model::{
        mixing::{self, BlendMode},
        pass::{Blend, Format, Geometry, Passes, Texture},
        program::Program,
        viewport::{Fit, Placement},
    },
};
use glam::Vec4;

static BLEND: Program = program!(mixing::LAYOUT, "common/blend.frag");

/// Every program that the scene could come to draw with.
pub fn programs(scene: &Scene) -> Vec<&Program> {
    let mut programs = vec![&BLEND];
    scene.layers.iter().for_each(|layer| programs.append(&mut layer.effect.programs()));
    programs
}

pub fn compose(scene: &Scene, passes: &mut Passes) {
    passes.reset();
    // A step that will not be shown needs no layer that feedback cannot see.
    let count = if scene.is_behind() { scene.stepped_layers() } else { scene.layers.len() };
    let (view, mut beneath) = (scene.inputs.view, None);
    for (index, layer) in scene.layers[..count].iter().enumerate() {
        let frame = scene.frame(index);
        let frame = Frame { picture: beneath.or(frame.picture), ..frame };
        let (opacity, is_blended) = (scene.opacity(layer), layer.blend != BlendMode::Normal);
        let own = (is_blended || opacity < 1.0).then(|| passes.transient(view.size_px, Format::Color));
        let result = (index + 1 < count).then(|| passes.transient(view.size_px, Format::Color));

        passes.begin(layer.id, &layer.values, own.or(result));
        // Light that is to be blended with the picture must not bring the picture along.
        let is_alone = is_blended && !layer.about.needs_picture;
        layer.effect.draw(&Frame { picture: frame.picture.filter(|_| !is_alone), ..frame }, passes);
        if let Some(own) = own {
            passes.begin(layer.id, &[f32::from(layer.blend as u8), opacity].map(Vec4::splat), result);
            passes.draw(&BLEND, Geometry::Fill, Blend::Replace).read("u_layer", Texture::Buffer(own));
            frame.bind_picture(passes);
        }
        let placement = Placement::new(frame.size_px, view, Fit::Fill.into());
        beneath = result.map(|buffer| Beneath { texture: Texture::Buffer(buffer), placement });
    }
}
