//! New layers, and the changes that a tag's attributes or the command's options make to a scene's bottom layer.

use super::{
    catalogue::{catalogue, preset_values},
    field::{find_name, kept_value},
    types::*,
};
use crate::{
    error::{Error, ErrorCode, Result},
    params::{
        EffectInfo, Value,
        mixing::{BlendMode, LAYER_VALUES},
    },
};
use indexmap::IndexMap;

/// What wins over a scene's bottom layer. See [`Document::apply`].
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// One of our effects. If it is another than the layer has, that starts from its defaults.
    pub effect: Option<String>,
    /// A shader's code, in place of an effect.
    pub shader: Option<String>,
    /// Values that the layer had moved from its own preset outlast it.
    pub preset: Option<String>,
    /// By parameter. Each takes the place of any keys too.
    pub params: Vec<(String, Value)>,
}

impl Layer {
    /// One of our effects, in any letter case, with its defaults.
    pub fn of_effect(effect: &str) -> Result<Self> {
        let names: Vec<&str> = catalogue().keys().map(String::as_str).collect();
        let unknown = || Error::not_one_of(ErrorCode::UnknownEffect, "an effect", effect, &names);
        let name = find_name(effect, names.iter().copied()).ok_or_else(unknown)?;
        Ok(Self::new(name, Look { params: preset_values(&catalogue()[name].info, None), ..Look::default() }))
    }

    /// A shader of your own.
    pub fn of_shader(code: &str) -> Self {
        Self::new(SHADER, Look { code: Some(code.into()), ..Look::default() })
    }

    fn new(effect: &str, look: Look) -> Self {
        Self {
            effect: effect.into(),
            blend: BlendMode::Normal,
            opacity: 1.0,
            own_box: None,
            clip: None,
            clip_invert: false,
            look,
            earlier: IndexMap::new(),
        }
    }

    /// Its opacity and its box are the layer's own, keys and all.
    fn switch_to(&mut self, other: Self) {
        let keys = LAYER_VALUES.iter().filter_map(|&name| self.look.keys.shift_remove_entry(name)).collect();
        self.effect = other.effect;
        self.look = Look { keys, ..other.look };
    }

    fn set_preset(&mut self, info: &EffectInfo, given: &str) -> Result<()> {
        let preset = info.presets.keys().nth(info.preset_index(given)?);
        let before = preset_values(info, self.look.preset.as_deref());
        let mut params = preset_values(info, preset.map(String::as_str));
        params.extend(self.look.params.drain(..).filter(|(name, value)| before.get(name) != Some(value)));
        self.look.preset = preset.cloned();
        self.look.params = params;
        Ok(())
    }

    /// A shader has no tables yet, so it keeps what it is given. [`Document::check_inputs`] checks that.
    fn set(&mut self, info: Option<&EffectInfo>, given: &str, value: &Value) -> Result<()> {
        let known = info.map_or_else(
            || find_name(given, self.look.params.keys().chain(self.look.keys.keys()).map(String::as_str)),
            |info| find_name(given, info.params.keys().map(String::as_str)),
        );
        let name = known.unwrap_or(given).to_owned();
        let mut kept = None;
        if let Some(info) = info {
            let param = &info.params[info.index_of(&name)?];
            param.read(&name, value)?;
            kept = kept_value(param, value);
        }
        self.look.keys.shift_remove(&name);
        // Of a shader's `colors` and one of them, the later wins.
        if info.is_none() {
            self.look.params.shift_remove(&name);
        }
        self.look.params.insert(name, kept.unwrap_or_else(|| value.clone()));
        Ok(())
    }
}

impl Document {
    /// Changes its bottom layer. The scene's length follows, if that is the effect's own.
    pub fn apply(&mut self, overrides: &Overrides) -> Result<()> {
        let mut layer = self.layers[0].clone();
        if let Some(code) = &overrides.shader {
            layer.switch_to(Layer::of_shader(code));
        } else if let Some(other) = overrides.effect.as_deref().map(Layer::of_effect).transpose()?
            && other.effect != layer.effect
        {
            layer.switch_to(other);
        }
        let info = catalogue().get(&layer.effect).map(|tables| &tables.info);
        match (info, &overrides.preset) {
            (Some(info), Some(preset)) => layer.set_preset(info, preset)?,
            (None, Some(preset)) => layer.look.preset = Some(preset.clone()),
            (_, None) => {}
        }
        for (name, value) in &overrides.params {
            match info.filter(|info| !info.shorthand_names(name).is_empty()) {
                Some(tables) => {
                    for (name, color) in tables.expand_colors(value)? {
                        layer.set(info, name, &color)?;
                    }
                }
                None => layer.set(info, name, value)?,
            }
        }
        self.layers[0] = layer;
        Ok(())
    }
}
