//! Reads a layer, and checks its values against its effect's tables.

use super::{
    catalogue::{catalogue, preset_values},
    field::{Field, find_name, kept_value, plain},
    read_picture::read_picture,
    timing::snap,
    types::*,
};
use crate::{
    error::Result,
    limits::MAX_SHADER_BYTES,
    params::{EffectInfo, ParamInfo, Value, Values, decimal, layer_box, palette::MAX_COLORS},
};
use indexmap::IndexMap;

const FIELDS: &[&str] = &[
    "effect",
    "blend",
    "opacity",
    "box",
    "clip",
    "clipInvert",
    "earlier",
    "preset",
    "params",
    "keys",
    "code",
    "draft",
    "isHeld",
    "spare",
    "tuned",
];

/// Parameters that came after scenes were first saved. At 0 they do nothing.
const ADDED: &[(&str, &[&str])] = &[
    ("orb", &["body", "ripple"]),
    ("bokeh", &["gather", "shade"]),
    ("bounce", &["gloss"]),
    ("fluid", &["clarity"]),
    ("fire", &["logs"]),
    ("swarm", &["relief"]),
];

pub fn read_layer(field: &Field) -> Result<Layer> {
    field.expect_object(FIELDS)?;
    field.forbid(["keyframes"], "a tag, and a layer has keys")?;
    let effects: Vec<&str> = catalogue().keys().map(String::as_str).chain([SHADER]).collect();
    let effect = field.get("effect").name_among(&effects)?;
    if let Some(tables) = catalogue().get(effect) {
        field.forbid(tables.info.params.keys().map(String::as_str), "its params")?;
    }
    let mut earlier = IndexMap::new();
    for (name, look) in field.get("earlier").entries()? {
        if let Some(effect) = find_name(name, effects.iter().copied()) {
            look.expect_object(&[])?;
            earlier.insert(effect.into(), read_look(&look, effect)?);
        }
    }
    Ok(Layer {
        effect: effect.into(),
        blend: field.get("blend").optional(Field::choice)?.unwrap_or_default(),
        opacity: field.get("opacity").optional(|it| it.number(0.0, 1.0))?.unwrap_or(1.0),
        own_box: field.get("box").optional(read_box)?,
        clip: field.get("clip").optional(read_clip)?,
        clip_invert: field.get("clipInvert").optional(Field::boolean)?.unwrap_or(false),
        look: read_look(field, effect)?,
        earlier,
    })
}

fn read_box(field: &Field) -> Result<[f64; 4]> {
    let info = layer_box::info();
    Ok(info.read("box", &field.value(&info)?)?.to_array().map(decimal))
}

fn read_clip(field: &Field) -> Result<ClipRef> {
    match field.as_str() {
        None => read_picture(field).map(ClipRef::Picture),
        Some(word) if plain(word) == "source" => Ok(ClipRef::Source),
        Some(_) => Err(field.refuse(r#"must be "source" or a picture, as in { "kind": "url", "url": "a.png" }"#)),
    }
}

fn read_look(field: &Field, effect: &str) -> Result<Look> {
    let look = match catalogue().get(effect) {
        Some(tables) => EffectReader { name: effect, info: &tables.info }.look(field)?,
        None => read_shader_look(field)?,
    };
    if look.keys.values().map(Vec::len).sum::<usize>() > MAX_KEYS {
        return Err(field.refuse(format_args!("has more than {MAX_KEYS} keys")));
    }
    Ok(look)
}

fn read_shader_look(field: &Field) -> Result<Look> {
    let Spare { params, keys } = read_inputs(field)?;
    Ok(Look {
        params,
        keys,
        code: Some(field.get("code").text(MAX_SHADER_BYTES)?),
        draft: field.get("draft").optional(|it| it.text(MAX_SHADER_BYTES))?,
        is_held: field.get("isHeld").optional(Field::boolean)?.unwrap_or(false),
        spare: field.get("spare").optional(read_inputs)?,
        ..Look::default()
    })
}

/// A shader's inputs are known only once it has compiled, so here only the kind of value is checked.
fn read_inputs(field: &Field) -> Result<Spare> {
    let mut inputs = Spare::default();
    for (name, value) in field.get("params").entries()? {
        inputs.params.insert(name.into(), value.any_value()?);
    }
    for (name, track) in field.get("keys").entries()? {
        inputs.keys.insert(name.into(), read_track(&track, &|value| value.any_value())?);
    }
    Ok(inputs)
}

fn read_track(field: &Field, read_value: &dyn Fn(&Field) -> Result<Value>) -> Result<Vec<Key>> {
    let track = field.list(1, MAX_KEYS, |key| {
        key.expect_object(&["time", "value", "easing"])?;
        Ok(Key {
            time: snap(key.get("time").number(0.0, MAX_LENGTH_S)?),
            value: read_value(&key.get("value"))?,
            easing: key.get("easing").optional(Field::choice)?.unwrap_or_default(),
        })
    })?;
    if track.is_sorted_by(|key, next| key.time < next.time) {
        Ok(track)
    } else {
        Err(field.refuse("is not in order of time"))
    }
}

struct EffectReader<'a> {
    name: &'a str,
    info: &'a EffectInfo,
}

impl EffectReader<'_> {
    fn look(&self, field: &Field) -> Result<Look> {
        let Tuning { preset, params, .. } = self.tuning(field)?;
        let read_keys = |track: &Field, param: &ParamInfo| read_track(track, &|value| value.value(param));
        let keys = self.by_parameter(field.get("keys").entries()?, self.info.value_count(), read_keys)?;
        let tuned = field.get("tuned").optional(|tuned| {
            let older = tuned.get("older").optional(|it| it.list(0, usize::MAX, |each| self.tuning(each)))?;
            Ok(Tuning { older: older.unwrap_or_default(), ..self.tuning(tuned)? })
        })?;
        Ok(Look { preset, params, keys, tuned, ..Look::default() })
    }

    fn tuning(&self, field: &Field) -> Result<Tuning> {
        field.expect_object(&[])?;
        let given = self.params(&field.get("params"))?;
        let presets: Vec<&str> = self.info.presets.keys().map(String::as_str).collect();
        let preset = field.get("preset");
        let preset = match preset.optional(|it| it.name_among(&presets)) {
            // A saved look has its own values, so it does without a preset that has since gone. A typed one cannot.
            Err(_) if 2 * given.len() > self.info.params.len() || preset.as_str() == Some("") => None,
            found => found?,
        };
        let params = self.filled_in(given, preset);
        Ok(Tuning { preset: preset.map(Into::into), params, older: Vec::new() })
    }

    /// A single colour wins over `colors`.
    fn params(&self, field: &Field) -> Result<Values> {
        let is_shorthand = |(name, _): &(&str, Field)| !self.info.shorthand_names(&plain(name)).is_empty();
        let (lists, entries): (Vec<_>, _) = field.entries()?.into_iter().partition(is_shorthand);
        let mut values = Values::new();
        for (_, list) in lists {
            values.extend(self.colors(&list)?);
        }
        values.extend(self.by_parameter(entries, self.info.params.len(), |it, param| it.value(param))?);
        Ok(values)
    }

    /// `colors` is text, as its attribute is, or a list.
    fn colors(&self, field: &Field) -> Result<Values> {
        let text = match field.as_str() {
            Some(text) => text.into(),
            None => field.list(1, MAX_COLORS, Field::color)?.join(","),
        };
        let refusal = |_| field.refuse(format_args!("must be 1 to {MAX_COLORS} CSS colours"));
        let colors = self.info.expand_colors(&text.into()).map_err(refusal)?;
        let kept = |(name, color): (&str, Value)| Some((name.into(), kept_value(&self.info.params[name], &color)?));
        Ok(colors.into_iter().filter_map(kept).collect())
    }

    /// Values that are left out are the preset's. But a look that has all the others was saved before they were
    /// added, and stays as it was.
    fn filled_in(&self, given: Values, preset: Option<&str>) -> Values {
        let mut values = preset_values(self.info, preset);
        let added = ADDED.iter().find(|(effect, _)| *effect == self.name).map_or(&[][..], |(_, names)| names);
        let is_newer = |name: &str| added.contains(&name) || self.info.params[name].default == "none".into();
        if values.keys().all(|name| given.contains_key(name) || is_newer(name)) {
            values.extend(added.iter().map(|&name| (name.into(), 0.into())));
        }
        values.extend(given);
        values
    }

    /// An object's entries, whose names are among the layer's first `count` values.
    fn by_parameter<T>(
        &self,
        entries: Vec<(&str, Field)>,
        count: usize,
        read: impl Fn(&Field, &ParamInfo) -> Result<T>,
    ) -> Result<IndexMap<String, T>> {
        let values: IndexMap<&str, &ParamInfo> = (0..count).map(|index| self.info.value_info(index)).collect();
        let mut found = IndexMap::new();
        for (given, entry) in entries {
            let Some(name) = find_name(given, values.keys().copied()) else {
                let names = values.keys().copied().collect::<Vec<_>>().join(", ");
                return Err(entry.refuse(format_args!("is not a parameter of {}. Use one of: {names}", self.name)));
            };
            if found.insert(name.into(), read(&entry, values[name])?).is_some() {
                return Err(entry.refuse("is given twice"));
            }
        }
        Ok(found)
    }
}
