//! Stacks layers. Each is given all that lies beneath it as its picture, and draws the whole result.
//! One layer at full opacity therefore draws straight to the frame, with no texture in between.

use super::scene::Scene;
use crate::{
    effects::{Beneath, Frame},
    model::{
        pass::{Blend, Format, Geometry, Input, Passes, Program, Scratch},
        viewport::{Fit, Placement},
    },
};

pub static BLEND: Program = program!("common/blend.frag");

/// Built-in effects use the slots below this one, and imported shaders those from 256.
const FIRST_SLOT: u16 = 200;

pub fn compose(scene: &Scene, passes: &mut Passes) {
    passes.reset();
    // At most three are needed at once: what is beneath, the layer, and the two blended.
    let mut turn = 0;
    let mut next_scratch = || {
        turn += 1;
        Scratch { slot: FIRST_SLOT + turn % 3, size_px: scene.view.size_px, format: Format::Color }
    };
    let mut beneath = None;
    for (index, layer) in scene.layers.iter().enumerate() {
        let frame = scene.frame(index, &layer.values);
        let frame = Frame { picture: beneath.or(frame.picture), ..frame };
        let opacity = scene.opacity(layer);
        let own = (layer.blend != 0 || opacity < 1.0).then(&mut next_scratch);
        let result = (index + 1 < scene.layers.len()).then(&mut next_scratch);

        passes.begin(frame.layer, own.or(result));
        // Light that is to be blended with the picture must not bring the picture along.
        let is_alone = layer.blend != 0 && !layer.definition.needs_picture;
        layer.effect.draw(&Frame { picture: frame.picture.filter(|_| !is_alone), ..frame }, passes);
        if let Some(own) = own {
            passes.begin(frame.layer, result);
            passes
                .draw(&BLEND, Geometry::Fill, Blend::Replace)
                .read("u_layer", Input::Scratch(own))
                .set("u_mix", [layer.blend.into(), opacity, 0.0, 0.0]);
            frame.bind_picture(passes);
        }
        let placement = Placement::new(frame.size_px, scene.view, Fit::Fill);
        beneath = result.map(|scratch| Beneath { input: Input::Scratch(scratch), placement });
    }
}
