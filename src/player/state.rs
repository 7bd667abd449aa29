//! The player, its layers and its settings. Its other methods are in the files beside this one.

use super::{layer::LayerMut, sequence::OwnSequence, source::Source, sources::Sources};
use crate::{
    animation::sound::Heard,
    effects::Effect,
    error::{Error, ErrorCode, Result, within_limit},
    input::{outline::Outline, viewport::Framing},
    limits::MAX_LAYERS,
    params::{EffectInfo, Value, settings::Fit},
    passes::{LayerId, Passes, Slot},
    random::seed_from,
    render::Owner,
    scene::{Scene, layer::Layer},
};
use std::fmt;

/// A stack of effects over a source, at a time. It is plain data, and touches GL only while it renders.
///
/// ```
/// use motefx::{BlendMode, Effect, Player};
///
/// let mut player = Player::new("aurora")?;
/// player.set_preset("silk")?;
/// player.set("color1", "teal")?;
/// player.add_layer(&Effect::named("bokeh")?)?.set_preset("snow")?.set_blend(BlendMode::Screen);
/// player.seek(2.5)?;
/// # Ok::<(), motefx::Error>(())
/// ```
pub struct Player {
    pub(crate) scene: Scene,
    /// Something has changed since its host last drew it.
    pub(crate) is_stale: bool,
    pub(super) sources: Sources,
    pub(super) sequence: Option<OwnSequence>,
    pub(super) speed: f64,
    /// Its time runs on while its frames stay the same, since its host has a sound or a length that goes by it.
    pub(crate) keeps_time: bool,
    /// The clear room round its sources, as a share of the short side.
    #[cfg(feature = "media")]
    pub(crate) margin: f32,
    /// The wall clock, which glides go by.
    pub(crate) clock_s: f64,
    /// Time that the pointer and the trigger have yet to be told of.
    pub(super) owed_s: f64,
    pub(super) owner: Owner,
    /// The renderer that has the owner's textures.
    pub(super) renderer_id: Option<u32>,
    pub(super) passes: Passes,
    last_layer_id: LayerId,
}

impl Default for Player {
    /// With no layers, so it draws nothing.
    fn default() -> Self {
        Self {
            scene: Scene::default(),
            is_stale: true,
            sources: Sources::default(),
            sequence: None,
            speed: 1.0,
            keeps_time: false,
            #[cfg(feature = "media")]
            margin: 0.0,
            clock_s: 0.0,
            owed_s: 0.0,
            owner: Owner::default(),
            renderer_id: None,
            passes: Passes::default(),
            last_layer_id: 0,
        }
    }
}

impl Clone for Player {
    /// The copy has this one's time and simulations. An effect with feedback replays up to ten seconds of its past.
    fn clone(&self) -> Self {
        Self {
            scene: self.scene.clone(),
            is_stale: true,
            sources: self.sources.clone(),
            sequence: self.sequence.clone(),
            owner: Owner::default(),
            renderer_id: None,
            passes: Passes::default(),
            ..*self
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Player");
        fields.field("layer_count", &self.layer_count()).field("time", &self.time()).finish_non_exhaustive()
    }
}

impl Player {
    /// Plays one of [our effects](Effect::names), with its defaults.
    pub fn new(effect: &str) -> Result<Self> {
        Ok(Self::with_effect(&Effect::named(effect)?))
    }

    /// Plays any effect, with its defaults.
    pub fn with_effect(effect: &Effect) -> Self {
        let mut player = Self::default();
        player.push_layer(effect);
        player
    }

    /// Puts an effect on top of the others. It is given all that lies beneath it as its picture.
    pub fn add_layer(&mut self, effect: &Effect) -> Result<LayerMut<'_>> {
        within_limit(self.layer_count(), MAX_LAYERS, "layers over the bottom one")?;
        self.push_layer(effect);
        self.layer(self.layer_count() - 1)
    }

    /// A layer to change, counted from 0 at the bottom.
    pub fn layer(&mut self, index: usize) -> Result<LayerMut<'_>> {
        self.check_layer(index)?;
        Ok(LayerMut::new(self, index))
    }

    /// How many layers it has.
    pub fn layer_count(&self) -> usize {
        self.scene.layers.len()
    }

    /// The parameters and presets of a layer's effect.
    pub fn layer_info(&self, index: usize) -> Option<&EffectInfo> {
        Some(&self.scene.layers.get(index)?.state.info)
    }

    /// Those above it move down.
    pub fn remove_layer(&mut self, index: usize) -> Result<()> {
        self.check_layer(index)?;
        let id = self.scene.layers.remove(index).id;
        self.sources.clear(&mut self.scene, |slot| slot.layer() == Some(id));
        self.note_new_layers();
        Ok(())
    }

    /// Gives a layer another place in the stack. It keeps its simulation.
    pub fn move_layer(&mut self, from: usize, to: usize) -> Result<()> {
        self.check_layer(from.max(to))?;
        let layer = self.scene.layers.remove(from);
        self.scene.layers.insert(to, layer);
        self.note_new_layers();
        Ok(())
    }

    /// [`LayerMut::set_preset`], for the bottom layer.
    pub fn set_preset(&mut self, name: &str) -> Result<()> {
        self.layer(0)?.set_preset(name).map(drop)
    }

    /// [`LayerMut::set`], for the bottom layer.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        self.layer(0)?.set(name, value).map(drop)
    }

    /// [`LayerMut::get`], for the bottom layer.
    pub fn get(&mut self, name: &str) -> Result<Value> {
        self.layer(0)?.get(name)
    }

    /// The [`Picture`](crate::Picture) or [`Model`](crate::Model) that the bottom layer acts on or draws over.
    pub fn set_source(&mut self, source: impl Into<Source>) {
        self.fill_slot(Slot::Source, Some(source.into()));
    }

    /// Takes the source away.
    pub fn clear_source(&mut self) {
        self.fill_slot(Slot::Source, None);
    }

    /// A second picture, which `explode`, `swarm` and transitions turn the source into.
    pub fn set_morph_target(&mut self, picture: Option<crate::Picture>) {
        self.fill_slot(Slot::To, picture.map(Source::Picture));
    }

    /// A picture that is white where `haze` should ripple.
    pub fn set_mask(&mut self, picture: Option<crate::Picture>) {
        self.fill_slot(Slot::Mask, picture.map(Source::Picture));
    }

    /// How pictures fill the frame. They cover it unless this says otherwise.
    pub fn set_fit(&mut self, fit: Fit) {
        self.set_framing(fit.into());
    }

    /// The outline that `beam` and `emitter` follow. With none, it is the edge of the source's frame, or else [`Outline::CARD`].
    pub fn set_outline(&mut self, outline: Option<Outline>) -> Result<()> {
        if outline.is_some_and(|outline| !outline.is_valid()) {
            return Err(Error::new(ErrorCode::InvalidValue, "An outline takes finite numbers, and no length below 0."));
        }
        if std::mem::replace(&mut self.scene.inputs.outline, outline) != outline {
            self.scene.note_change();
            self.is_stale = true;
        }
        Ok(())
    }

    /// Another number gives another arrangement. It starts at 0.
    pub fn set_seed(&mut self, seed: f64) {
        let seed = seed_from(seed);
        if std::mem::replace(&mut self.scene.inputs.seed, seed) != seed {
            self.note_change();
        }
    }

    pub(crate) fn set_framing(&mut self, framing: Framing) {
        if std::mem::replace(&mut self.scene.inputs.framing, framing) != framing {
            self.scene.pairings.clear();
            self.note_change();
        }
    }

    pub(crate) fn fill_slot(&mut self, slot: Slot, source: Option<Source>) {
        self.sources.set(&mut self.scene, slot, source);
        self.is_stale = true;
    }

    #[doc(hidden)]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A live picture has new pixels.
    #[doc(hidden)]
    pub fn refresh_slot(&mut self, slot: Slot) {
        self.is_stale |= self.sources.refresh(slot);
    }

    /// Does a few milliseconds of the work that a morph will need, and returns whether more is left.
    #[doc(hidden)]
    pub fn pair_ahead(&mut self, slots: [Slot; 2]) -> bool {
        const ROUNDS_AT_A_TIME: usize = 16;
        self.sources.pair(&mut self.scene, slots, ROUNDS_AT_A_TIME) == Ok(false)
    }

    /// The scene has been given another setting.
    pub(super) fn note_change(&mut self) {
        if self.speed == 0.0 {
            self.scene.replay_if_easy();
        }
        self.scene.note_change();
        self.is_stale = true;
    }

    fn push_layer(&mut self, effect: &Effect) {
        self.last_layer_id += 1;
        self.scene.layers.push(Layer::new(self.last_layer_id, effect.clone()));
        self.paint_sound(self.layer_count() - 1, &Heard::SILENCE.into());
        self.note_new_layers();
    }

    fn note_new_layers(&mut self) {
        self.scene.note_new_layers();
        self.is_stale = true;
        self.retime_sequence();
    }

    fn check_layer(&self, index: usize) -> Result<()> {
        let missing = || {
            Error::new(ErrorCode::InvalidValue, format!("There is no layer {index}. It has {}.", self.layer_count()))
        };
        self.scene.layers.get(index).map(drop).ok_or_else(missing)
    }
}
