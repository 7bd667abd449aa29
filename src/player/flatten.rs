//! Snapshots on a solid colour. They need no straight alpha, which spares a software renderer a pass over every pixel.

use super::state::Player;
use crate::{error::Result, render::Renderer, scene::compose::compose};

impl Player {
    /// As [`Player::snapshot`], but over a colour, and so opaque.
    pub fn snapshot_over(
        &mut self,
        renderer: &mut Renderer,
        width: u32,
        height: u32,
        color: [u8; 3],
    ) -> Result<Vec<u8>> {
        let mut bytes = self.read_back(renderer, width, height, |player, renderer| {
            compose(&player.scene, &mut player.passes);
            player.passes.divert(player.scene.inputs.view.size_px);
            renderer.prepare(player.passes.programs(), true)?;
            player.draw(renderer, None, None);
            Ok(())
        })?;
        let (pixels, _) = bytes.as_chunks_mut();
        pixels.iter_mut().for_each(|pixel| *pixel = over(*pixel, color));
        // GL's rows run from the bottom.
        let mut rows = pixels.chunks_mut(width as usize);
        while let (Some(first), Some(last)) = (rows.next(), rows.next_back()) {
            first.swap_with_slice(last);
        }
        Ok(bytes)
    }
}

/// `pixel` is premultiplied. It is taken as one word, so that the compiler does several at once.
fn over(pixel: [u8; 4], color: [u8; 3]) -> [u8; 4] {
    let word = u32::from_le_bytes(pixel);
    let clear = (255 - (word >> 24)) as u16;
    let channel = |at: usize| {
        let showing = (u16::from(color[at]) * clear + 127) / 255;
        u32::from(((word >> (8 * at)) as u8).saturating_add(showing as u8)) << (8 * at)
    };
    (channel(0) | channel(1) | channel(2) | 0xff << 24).to_le_bytes()
}
