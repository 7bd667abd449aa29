//! A layer's own frame: its left, top, width and height, as shares of the widget.

use super::{
    info::{ParamInfo, ParamKind},
    value::{Value, words_of},
};
use crate::text::parse_number;
use glam::{Vec2, Vec4, Vec4Swizzles};

pub const WHOLE: Vec4 = Vec4::new(0.0, 0.0, 1.0, 1.0);
/// Room to slide a layer in from any side, or to draw it at twice the size.
pub const MAX_BOX_SHARE: f32 = 2.0;
pub(super) const ADVICE: &str = "left, top, width and height as shares of the widget, such as \"0.6 0 0.4 0.4\". \
    Left and top are from -2 to 2, and width and height from 0 to 2";

const LEAST: Vec4 = Vec4::new(-MAX_BOX_SHARE, -MAX_BOX_SHARE, 0.0, 0.0);
const MOST: Vec4 = Vec4::splat(MAX_BOX_SHARE);

pub fn info() -> ParamInfo {
    let description = Some("The layer's left, top, width and height, as shares of the widget.".into());
    ParamInfo { kind: ParamKind::Box, default: WHOLE.to_array().into(), description, ..ParamInfo::default() }
}

/// One that is out of range is refused, since `60 0 40 40` would be clamped to a box that is out of sight.
pub(super) fn read(value: &Value) -> Option<Vec4> {
    let shares = match value {
        Value::Text(text) => words_of(text).map(share_of).collect::<Option<_>>()?,
        _ => value.as_numbers()?,
    };
    let shares = Vec4::from(<[f64; 4]>::try_from(shares).ok()?.map(|share| share as f32));
    (shares.cmpge(LEAST) & shares.cmple(MOST)).all().then_some(shares)
}

/// An easing may overshoot.
pub fn clamp(shares: Vec4) -> Vec4 {
    shares.clamp(LEAST, MOST)
}

pub fn is_empty(shares: Vec4) -> bool {
    shares.zw().cmple(Vec2::ZERO).any()
}

fn share_of(word: &str) -> Option<f64> {
    word.strip_suffix('%').map_or_else(|| parse_number(word), |percent| Some(parse_number(percent)? / 100.0))
}
