//! Palettes. An effect that has one takes `color1` to `color8`, and draws with those that are not `none`.
//!
//! A colour's alpha goes on from 1 to 2 as it leaves the palette, so palettes of any two lengths can be mixed.

use super::{
    info::{EffectInfo, Group, ParamInfo, ParamKind},
    value::Value,
};
use crate::error::{Error, Result};
use glam::Vec4;
use indexmap::IndexMap;

pub const MAX_COLORS: usize = 8;
pub const NAMES: [&str; MAX_COLORS] = ["color1", "color2", "color3", "color4", "color5", "color6", "color7", "color8"];
/// The name that sets all of them.
pub const SHORTHAND: &str = "colors";
/// As it is stored.
pub const NONE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 2.0);
/// Shaders may read this many colours of a shorter palette, and get its last one again.
pub const FEWEST_STOPS: usize = 3;

pub fn is_none(color: Vec4) -> bool {
    color.w >= NONE.w
}

/// What a table lacks of `color1` to `color8`.
pub fn missing_params(has: impl Fn(&str) -> bool) -> impl Iterator<Item = (String, ParamInfo)> {
    let description = Some("One more colour for the palette.".into());
    let group = Some(Group::Colour);
    let info = ParamInfo { kind: ParamKind::Color, default: "none".into(), group, description, ..ParamInfo::default() };
    NAMES.into_iter().filter(move |name| !has(name)).map(move |name| (name.into(), info.clone()))
}

/// Any colour but the first may be `none`.
pub fn is_optional(name: &str) -> bool {
    NAMES[1..].contains(&name)
}

/// A Rust effect's table, with a whole palette if it has `color1`.
pub fn with_palette(mut params: IndexMap<String, ParamInfo>) -> IndexMap<String, ParamInfo> {
    if let Some(first) = params.get(NAMES[0]).cloned() {
        let missing: Vec<_> = missing_params(|name| params.contains_key(name)).collect();
        params.extend(missing.into_iter().map(|(name, info)| (name, ParamInfo { only: first.only.clone(), ..info })));
        params.iter_mut().for_each(|(name, info)| info.optional = is_optional(name));
    }
    params
}

/// The colours that a frame draws with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    colors: [Vec4; MAX_COLORS],
    count: usize,
    /// A colour that is coming or going counts in part.
    pub length: f32,
}

impl Palette {
    /// `indices` are those of [`EffectInfo::palette_indices`].
    pub fn of(values: &[Vec4], indices: &[usize]) -> Self {
        let mut palette = Self::default();
        for color in indices.iter().map(|&index| values[index]).filter(|&color| !is_none(color)) {
            let presence = (NONE.w - color.w).min(1.0);
            let before = palette.colors[MAX_COLORS - 1];
            let shown = if presence < 1.0 { before.lerp(color.with_w(1.0), presence) } else { color };
            palette.colors[palette.count..].fill(shown);
            palette.count += 1;
            palette.length += presence;
        }
        palette
    }

    /// As one ramp over 0..1: how fast any premultiplied channel changes, where that is fastest.
    pub fn steepest_slope(&self) -> f32 {
        let premultiplied = |color: Vec4| color.with_w(1.0) * color.w;
        let steps =
            self.stops().windows(2).map(|pair| (premultiplied(pair[1]) - premultiplied(pair[0])).abs().max_element());
        steps.fold(0.0, f32::max) * (self.length - 1.0).max(0.0)
    }

    /// None for an effect that has no palette.
    pub fn stops(&self) -> &[Vec4] {
        &self.colors[..if self.count == 0 { 0 } else { self.count.max(FEWEST_STOPS) }]
    }
}

impl EffectInfo {
    /// Of `color1` to `color8`, or none if it has no palette.
    pub(crate) fn palette_indices(&self) -> Vec<usize> {
        let has_palette = self.params.get(NAMES[1]).is_some_and(|info| info.optional);
        NAMES.iter().filter(|_| has_palette).filter_map(|name| self.params.get_index_of(*name)).collect()
    }

    /// The colours that `colors` sets. A shader's own input of that name keeps it, and then there are none.
    pub(crate) fn shorthand_names(&self, name: &str) -> Vec<&'static str> {
        let is_shorthand = name == SHORTHAND && !self.params.contains_key(name);
        let is_color = |name: &&str| self.params.get(*name).is_some_and(|info| info.kind == ParamKind::Color);
        NAMES.into_iter().take_while(|name| is_shorthand && is_color(name)).collect()
    }

    /// The change as it is or, for `colors`, a change of each colour.
    pub(crate) fn expand<'a>(&self, name: &'a str, value: Option<&Value>) -> Result<Vec<(&'a str, Option<Value>)>> {
        let names = self.shorthand_names(name);
        if names.is_empty() {
            return Ok(vec![(name, value.cloned())]);
        }
        let Some(value) = value else { return Ok(names.into_iter().map(|name| (name, None)).collect()) };
        Ok(self.expand_colors(value)?.into_iter().map(|(name, color)| (name, Some(color))).collect())
    }

    /// A value for each colour that `colors` sets. Those have been checked.
    pub(crate) fn expand_colors(&self, value: &Value) -> Result<Vec<(&'static str, Value)>> {
        let names = self.shorthand_names(SHORTHAND);
        let text = value.to_string();
        let colors = split_list(&text);
        let refusal =
            || Error::invalid(SHORTHAND, value, &format!("1 to {} CSS colours, such as \"teal, gold\"", names.len()));
        let last = colors.last().filter(|_| colors.len() <= names.len()).ok_or_else(refusal)?;
        let change = |(index, &name): (usize, &&'static str)| {
            let info = &self.params[name];
            let color = Value::from(*colors.get(index).unwrap_or(if info.optional { &"none" } else { last }));
            info.read(name, &color).map(|_| (name, color))
        };
        names.iter().enumerate().map(change).collect()
    }
}

/// At commas and spaces, other than those inside a function such as `rgb()`.
fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_gap = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && (letter == ',' || letter.is_whitespace())
    };
    text.split(is_gap).filter(|item| !item.is_empty()).collect()
}
