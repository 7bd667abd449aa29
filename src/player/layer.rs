//! One layer of a player, borrowed to be changed.

use super::{picture::Picture, source::Source, state::Player};
use crate::{
    animation::{
        glide::Glide,
        keyframes::{Keyframe, KeyframeTracks},
    },
    error::{Error, ErrorCode, Result, clamped, within_limit},
    limits::{MAX_DURATION_S, MAX_IMPORTED_SIDE},
    params::{EffectInfo, Value, mixing::BlendMode},
    passes::{Slot, plan::Import},
    scene::{clip::ClipShape, layer::Layer, layer_state::GlideRequest},
};
use std::rc::Rc;

/// What a layer is clipped to. It shows where that is opaque.
#[derive(Clone, Debug)]
pub enum Clip {
    /// It fills the frame as the source does.
    Picture(Picture),
    /// The player's own source.
    Source,
}

/// One layer of a [`Player`]. Its values are the effect's defaults, then its preset, then what is set, then its keyframes.
///
/// ```
/// use motefx::{Glide, Player, Value};
///
/// let mut player = Player::new("orb")?;
/// let linear = Glide::new(2.0).easing("linear".parse()?);
/// player.layer(0)?.set("rate", 1)?.glide("rate", 3, &linear)?;
/// player.advance(1.0);
/// assert_eq!(player.get("rate")?, Value::Number(2.0));
/// # Ok::<(), motefx::Error>(())
/// ```
#[derive(Debug)]
pub struct LayerMut<'a> {
    player: &'a mut Player,
    index: usize,
}

impl<'a> LayerMut<'a> {
    pub(super) fn new(player: &'a mut Player, index: usize) -> Self {
        Self { player, index }
    }

    /// Its effect's parameters and presets.
    pub fn info(&self) -> &EffectInfo {
        &self.layer().state.info
    }

    /// Chooses a named set of values. With an empty name it has none. Values that were set outlast it.
    pub fn set_preset(&mut self, name: &str) -> Result<&mut Self> {
        let preset = (!name.is_empty()).then(|| self.info().preset_index(name)).transpose()?;
        Ok(self.edit(|layer, now_s| layer.state.set_preset(preset, now_s)))
    }

    /// Sets a parameter. A number outside its range is clamped. `colors` sets a whole palette, such as `"teal, gold"`.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<&mut Self> {
        self.change_named(name, Some(value.into()), None)
    }

    /// Takes a parameter there from where it is. `period` and `bleed` change at once.
    pub fn glide(&mut self, name: &str, value: impl Into<Value>, glide: &Glide) -> Result<&mut Self> {
        self.change_named(name, Some(value.into()), Some(glide))
    }

    /// Gives a parameter back to the preset or the default. A `progress` is then animated again.
    pub fn reset(&mut self, name: &str) -> Result<&mut Self> {
        self.change_named(name, None, None)
    }

    /// A parameter's value now, with its glide or its keyframes. A colour is text such as `#ff6347`.
    pub fn get(&mut self, name: &str) -> Result<Value> {
        let names = self.info().shorthand_names(name);
        if names.is_empty() {
            return Ok(self.value(self.info().index_of(name)?));
        }
        let mut colors = names.iter().map(|name| Ok(self.get(name)?.to_string())).collect::<Result<Vec<_>>>()?;
        colors.retain(|color| color != "none");
        Ok(colors.join(", ").into())
    }

    /// Has every later change of a parameter, the preset, the opacity or the box glide.
    pub fn set_tween(&mut self, glide: Option<Glide>) -> &mut Self {
        self.edit(|layer, _| layer.state.tween = glide)
    }

    /// How much of the layer shows, from 0 to 1.
    pub fn set_opacity(&mut self, opacity: f64) -> Result<&mut Self> {
        self.change(self.info().opacity_index(), Some(opacity.into()), None)
    }

    /// Gives it a frame of its own: left, top, width and height, as shares of the whole. Outside that it changes nothing.
    ///
    /// ```
    /// let mut player = motefx::Player::new("orb")?;
    /// player.layer(0)?.set_box([0.6, 0.0, 0.4, 0.4])?;
    /// # Ok::<(), motefx::Error>(())
    /// ```
    pub fn set_box(&mut self, shares: impl Into<Value>) -> Result<&mut Self> {
        self.change(self.info().box_index(), Some(shares.into()), None)
    }

    /// Has it show only where a picture is opaque.
    pub fn set_clip(&mut self, clip: Option<Clip>) -> &mut Self {
        let (shape, picture) = match clip {
            None => (None, None),
            Some(Clip::Picture(picture)) => (Some(ClipShape::Picture), Some(Source::Picture(picture))),
            Some(Clip::Source) => (Some(ClipShape::Source), None),
        };
        self.player.fill_slot(Slot::Clip(self.layer().id), picture);
        self.player.scene.layers[self.index].clip.shape = shape;
        self.player.note_change();
        self
    }

    /// Has it show everywhere but in its clip.
    pub fn invert_clip(&mut self, is_inverted: bool) -> &mut Self {
        if std::mem::replace(&mut self.player.scene.layers[self.index].clip.is_inverted, is_inverted) != is_inverted {
            self.player.note_change();
        }
        self
    }

    /// How it mixes with what is beneath it.
    pub fn set_blend(&mut self, blend: BlendMode) -> &mut Self {
        if std::mem::replace(&mut self.player.scene.layers[self.index].blend, blend) != blend {
            self.player.note_change();
        }
        self
    }

    /// Has values follow the player's time. List keyframes in order; two at one time are a jump, and the last values hold.
    ///
    /// ```
    /// use motefx::{Keyframe, Player, Value};
    ///
    /// let mut player = Player::new("orb")?;
    /// player.layer(0)?.set_keyframes(&[
    ///     Keyframe::at(0.0).set("size", 0.1).easing("ease-in-out".parse()?),
    ///     Keyframe::at(2.0).set("size", 0.3).set("color1", "gold"),
    /// ])?;
    /// player.seek(1.0)?;
    /// assert_eq!(player.get("size")?, Value::Number(0.2));
    /// # Ok::<(), motefx::Error>(())
    /// ```
    pub fn set_keyframes(&mut self, keyframes: &[Keyframe]) -> Result<&mut Self> {
        let tracks = KeyframeTracks::read(keyframes, self.info(), self.index == 0)?;
        Ok(self.set_tracks(Some(tracks.into())))
    }

    /// Has its keyframes repeat after so many seconds, or never with 0. A `period` parameter that is above 0 wins.
    pub fn repeat_keyframes(&mut self, period_s: f64) -> Result<&mut Self> {
        let period_s = clamped("period", period_s, 0.0, MAX_DURATION_S)?;
        Ok(self.edit(|layer, _| layer.spare_period_s = period_s))
    }

    /// Gives its shader one of the [pictures that it imports](crate::Effect::imported_files).
    pub fn import(&mut self, path: &str, picture: Picture) -> Result<&mut Self> {
        let wanted = Import::File(path.into());
        let places: Vec<u8> =
            (0..).zip(self.layer().imports.iter()).filter(|it| *it.1 == wanted).map(|it| it.0).collect();
        if places.is_empty() {
            return Err(Error::invalid("import", path, "a path that the shader imports"));
        }
        places.into_iter().try_for_each(|nth| self.set_import(nth, Some(picture.clone())))?;
        Ok(self)
    }

    /// `bounce` and `bokeh` take their sprites as the first.
    pub(crate) fn set_import(&mut self, nth: u8, picture: Option<Picture>) -> Result<()> {
        let side = picture.as_ref().map_or(0, |picture| picture.width().max(picture.height()));
        within_limit(side as usize, MAX_IMPORTED_SIDE, "pixels a side for a picture that a shader imports")?;
        self.player.fill_slot(Slot::Import(self.layer().id, nth), picture.map(Source::Picture));
        Ok(())
    }

    pub(crate) fn set_tracks(&mut self, tracks: Option<Rc<KeyframeTracks>>) -> &mut Self {
        self.edit(|layer, _| layer.keyframes = tracks)
    }

    fn change_named(&mut self, name: &str, value: Option<Value>, glide: Option<&Glide>) -> Result<&mut Self> {
        for (name, value) in self.info().expand(name, value.as_ref())? {
            let request = glide.map(|glide| GlideRequest { glide: glide.clone(), start_s: self.player.clock_s });
            self.change(self.info().index_of(name)?, value, request)?;
        }
        Ok(self)
    }

    pub(crate) fn change(
        &mut self,
        index: usize,
        value: Option<Value>,
        request: Option<GlideRequest>,
    ) -> Result<&mut Self> {
        let (name, info) = self.info().value_info(index);
        let value = value.map(|value| info.read(name, &value)).transpose()?;
        let leaves_drive = self.layer().drives(index) && (request.is_some() || self.layer().state.tween.is_some());
        let driven = leaves_drive.then(|| self.player.scene.progress(self.index));
        Ok(self.edit(|layer, now_s| layer.state.set(index, value, request, driven, now_s)))
    }

    pub(crate) fn value(&mut self, index: usize) -> Value {
        let stored = match self.layer().curve(index) {
            Some(curve) => curve.at(self.player.time()),
            None if self.layer().drives(index) => glam::Vec4::X * self.player.scene.progress(self.index),
            None => self.layer().values[index],
        };
        self.info().value_info(index).1.describe(stored)
    }

    pub(crate) fn layer(&self) -> &Layer {
        &self.player.scene.layers[self.index]
    }

    /// `change` is also given the wall clock.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Layer, f64)) -> &mut Self {
        change(&mut self.player.scene.layers[self.index], self.player.clock_s);
        self.player.sync_layer(self.index);
        self.player.retime_sequence();
        self
    }
}

impl Player {
    pub(super) fn sync_layer(&mut self, index: usize) {
        if self.scene.layers[index].sync(self.clock_s) {
            self.note_change();
        }
    }

    /// Names a picture that a shader imports and has not been given.
    pub(super) fn check_imports(&self) -> Result<()> {
        for layer in &self.scene.layers {
            for (nth, import) in (0..).zip(layer.imports.iter()) {
                if let (Import::File(path), None) = (import, self.scene.inputs.sources.get(Slot::Import(layer.id, nth)))
                {
                    let message = format!("The shader imports \"{path}\". Give it that picture with import().");
                    return Err(Error::new(ErrorCode::SourceMissing, message));
                }
            }
        }
        Ok(())
    }
}
