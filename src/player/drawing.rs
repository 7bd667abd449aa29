//! The steps from a player to pixels.

use super::state::Player;
use crate::{
    error::{Error, ErrorCode, Result, within_limit},
    input::{sources::SourceInfo, viewport::View},
    limits::{MAX_SNAPSHOT_MEGAPIXELS, MAX_SNAPSHOT_SIDE},
    passes::{LayerId, Passes, Slot, Table, crop::Part},
    render::{Halt, Job, Owner, Renderer, Tables, Target, context_lost},
    scene::{Scene, compose::compose},
};
use glam::UVec2;

impl Player {
    /// Draws the present frame into a target, in place of what that held, as sRGB with premultiplied alpha.
    ///
    /// It waits for shaders to compile and for a seek to catch up. See [`Renderer`] for the GL state that it changes.
    pub fn render(&mut self, renderer: &mut Renderer, target: Target) -> Result<()> {
        self.render_part(renderer, target, None)
    }

    /// The same, but a part of the frame goes to the target's lower left in place of the whole.
    #[doc(hidden)]
    pub fn render_part(&mut self, renderer: &mut Renderer, target: Target, part: Option<Part>) -> Result<()> {
        self.draw_and_wait(renderer, UVec2::new(target.width, target.height), |player, renderer| {
            player.list_passes(renderer, true)?;
            player.draw(renderer, target.framebuffer, part);
            Ok(())
        })
    }

    /// The present frame as sRGB with straight alpha: four bytes a pixel, in rows from the top.
    pub fn snapshot(&mut self, renderer: &mut Renderer, width: u32, height: u32) -> Result<Vec<u8>> {
        self.read_back(renderer, width, height, Self::draw_for_reading)
    }

    /// `draw` leaves the pixels in the target that is bound.
    pub(super) fn read_back(
        &mut self,
        renderer: &mut Renderer,
        width: u32,
        height: u32,
        draw: impl Fn(&mut Self, &mut Renderer) -> Result<(), Halt>,
    ) -> Result<Vec<u8>> {
        within_limit(width.max(height) as usize, MAX_SNAPSHOT_SIDE, "pixels a side for a snapshot")?;
        within_limit(
            ((width * height) as usize).div_ceil(1_000_000),
            MAX_SNAPSHOT_MEGAPIXELS,
            "megapixels for a snapshot",
        )?;
        let size_px = UVec2::new(width, height);
        self.draw_and_wait(renderer, size_px, draw)?;
        Ok(renderer.read_pixels(size_px))
    }

    fn draw_and_wait(
        &mut self,
        renderer: &mut Renderer,
        size_px: UVec2,
        draw: impl Fn(&mut Self, &mut Renderer) -> Result<(), Halt>,
    ) -> Result<()> {
        let view = exact_view(size_px, renderer)?;
        #[cfg(feature = "media")]
        let view = View { bleed: self.margin, ..view };
        self.check_sources()?;
        renderer.take_over_state();
        let result = loop {
            let elapsed_s = std::mem::take(&mut self.owed_s);
            // Keeps the scene from counting that time twice, and from dropping any of it.
            self.scene.run_to(self.time());
            match self.catch_up(renderer, elapsed_s, view, true).and_then(|()| draw(self, renderer)) {
                Err(Halt::Failed(error)) => break Err(error),
                _ if renderer.is_lost() => break Err(context_lost()),
                Err(Halt::Pending) => {}
                Ok(()) => break Ok(()),
            }
        };
        renderer.hand_back_state();
        result
    }

    /// Says what is missing. The tag checks its own sources, since it has other advice to give.
    pub(crate) fn check_sources(&self) -> Result<()> {
        self.check_imports()?;
        if !self.scene.layers.first().is_some_and(|bottom| bottom.traits.needs_picture) {
            return Ok(());
        }
        let takes_model = self.scene.layers.iter().any(|layer| layer.traits.takes_model);
        let slots = self.scene.step_blend().map_or([Slot::Source; 2], |blend| blend.slots);
        slots.into_iter().try_for_each(|slot| match self.scene.inputs.sources.get(slot) {
            None => {
                Err(Error::new(ErrorCode::SourceMissing, "The effect needs a picture. Give it one with set_source()."))
            }
            Some(SourceInfo::Model(_)) if !takes_model => {
                let message = "The effect needs a picture. A model can only be the source of explode or swarm.";
                Err(Error::new(ErrorCode::SourceFormat, message))
            }
            Some(_) => Ok(()),
        })
    }

    /// Brings the scene, its textures and its feedback towards the frame, for a few milliseconds at most.
    pub(crate) fn catch_up(
        &mut self,
        renderer: &mut Renderer,
        elapsed_s: f64,
        view: View,
        waits: bool,
    ) -> Result<(), Halt> {
        let owner = self.join(renderer);
        renderer.begin_frame();
        let Self { scene, sources, passes, sequence, .. } = self;
        if scene.feedback_layers() > 0 && !renderer.has_persistent(owner) {
            scene.forget_history();
        }
        if !scene.advance(elapsed_s, view) {
            return Err(Halt::Pending);
        }
        // A sequence of its own may have a thousand steps. A host gives only those that it wants uploaded.
        let showing = scene.step_blend().filter(|_| sequence.is_some()).map(|blend| blend.slots);
        let is_wanted = |slot| !matches!(slot, Slot::Step(_)) || showing.is_none_or(|slots| slots.contains(&slot));
        sources.upload(renderer, owner, scene, is_wanted)?;
        let has_caught_up = scene.simulate(|scene| {
            list_passes(scene, passes, renderer, waits).map(|()| renderer.simulate(&job(owner, scene, None), passes))
        })?;
        if has_caught_up { Ok(()) } else { Err(Halt::Pending) }
    }

    /// Fails until the programs that the frame draws with are ready.
    pub(crate) fn list_passes(&mut self, renderer: &mut Renderer, waits: bool) -> Result<(), Halt> {
        list_passes(&self.scene, &mut self.passes, renderer, waits)
    }

    /// Runs the passes that were last listed.
    pub(crate) fn draw(&mut self, renderer: &mut Renderer, framebuffer: Option<glow::Framebuffer>, part: Option<Part>) {
        let job = job(self.owner.id(), &self.scene, framebuffer);
        match part {
            Some(part) => renderer.draw_part(&job, &mut self.passes, part),
            None => renderer.draw(&job, &self.passes),
        }
        self.scene.finish_tick();
    }

    /// Reading the pixels blocks anyway, so it waits for its programs.
    pub(crate) fn draw_for_reading(&mut self, renderer: &mut Renderer) -> Result<(), Halt> {
        compose(&self.scene, &mut self.passes);
        renderer.draw_for_reading(&job(self.owner.id(), &self.scene, None), &mut self.passes)?;
        self.scene.finish_tick();
        Ok(())
    }

    /// Returns the id under which the renderer keeps its textures.
    pub(crate) fn join(&mut self, renderer: &mut Renderer) -> u32 {
        // What another renderer still has of it would be out of date by the time that it went back.
        if self.renderer_id.replace(renderer.id()) != Some(renderer.id()) {
            self.owner = Owner::default();
        }
        renderer.admit(&self.owner);
        self.owner.id()
    }
}

/// A drawing of just this size, if the GPU allows it.
pub(crate) fn exact_view(size_px: UVec2, renderer: &Renderer) -> Result<View> {
    let max_side_px = renderer.max_side();
    if size_px.min_element() == 0 {
        return Err(Error::invalid("size", format_args!("{}x{}", size_px.x, size_px.y), "at least one pixel a side"));
    }
    if size_px.max_element() > max_side_px {
        return Err(Error::new(ErrorCode::Limit, format!("This GPU has a limit of {max_side_px} pixels a side.")));
    }
    Ok(View::exact(size_px, max_side_px))
}

fn list_passes(scene: &Scene, passes: &mut Passes, renderer: &mut Renderer, waits: bool) -> Result<(), Halt> {
    compose(scene, passes);
    renderer.prepare(passes.programs(), waits)
}

fn job(owner: u32, scene: &Scene, framebuffer: Option<glow::Framebuffer>) -> Job<'_> {
    Job { owner, framebuffer, size_px: scene.inputs.view.size_px, seed: scene.inputs.seed, tables: scene }
}

impl Tables for Scene {
    fn table(&self, id: LayerId) -> Table<'_> {
        let Some(layer) = self.layers.iter().find(|layer| layer.id == id) else { return Table::default() };
        match self.pairings.iter().find(|pairing| layer.needs().flights && Some(pairing.slots) == self.pair()) {
            Some(pairing) => Table { texels: &pairing.flights, revision: pairing.revision },
            None => layer.effect.table(),
        }
    }
}
