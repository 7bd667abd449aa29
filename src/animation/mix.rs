//! What lies between two values of a parameter.

use crate::params::{ParamInfo, ParamKind, layer_box, palette};
use color::{AlphaColor, Oklab, Srgb};
use glam::Vec4;

/// How a result of `mix` becomes a value.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Interpolation {
    Smooth,
    Whole,
    /// The mix is the option that it leaves, the one that it goes to, and how far it is.
    CrossFade,
}

impl Interpolation {
    pub fn of(info: &ParamInfo) -> Self {
        match info.kind {
            _ if info.is_discrete() => Self::CrossFade,
            ParamKind::Integer => Self::Whole,
            _ => Self::Smooth,
        }
    }

    /// A cross-fade gives the nearer option, followed by its own three numbers.
    pub fn finish(self, mixed: Vec4) -> Vec4 {
        match self {
            Self::Smooth => mixed,
            Self::Whole => (mixed + 0.5).floor(),
            Self::CrossFade => Vec4::new(if mixed.z < 0.5 { mixed.x } else { mixed.y }, mixed.x, mixed.y, mixed.z),
        }
    }
}

/// The amount may overshoot, and the result stays in range.
pub fn mix(info: &ParamInfo, from: Vec4, to: Vec4, amount: f32) -> Vec4 {
    mixer(info, from, to)(amount)
}

/// `mix`, for many amounts between the same two values.
pub fn mixer(info: &ParamInfo, from: Vec4, to: Vec4) -> impl Fn(f32) -> Vec4 {
    // In OKLab and weighted by alpha, as CSS mixes them.
    let to_oklab = |rgba: Vec4| AlphaColor::<Srgb>::new(rgba.min(Vec4::ONE).into()).convert::<Oklab>();
    // A colour keeps its hue while it joins a palette or leaves it.
    let end = |own: Vec4, other: Vec4| to_oklab(if palette::is_none(own) { other } else { own });
    let colors = (info.kind == ParamKind::Color).then(|| [end(from, to), end(to, from)]);
    let most_alpha = from.w.max(to.w).max(1.0);
    move |amount| match colors {
        _ if info.is_discrete() => Vec4::new(from.x, to.x, amount.clamp(0.0, 1.0), 0.0),
        _ if amount == 0.0 => from,
        _ if amount == 1.0 => to,
        Some([start, end]) => {
            let mixed = Vec4::from(start.lerp_rect(end, amount).convert::<Srgb>().components);
            mixed.with_w(from.lerp(to, amount).w).clamp(Vec4::ZERO, Vec4::ONE.with_w(most_alpha))
        }
        None if info.kind == ParamKind::Vector => from.lerp(to, amount),
        None if info.kind == ParamKind::Box => layer_box::clamp(from.lerp(to, amount)),
        None => Vec4::X * info.clamp(from.lerp(to, amount).x.into()) as f32,
    }
}
