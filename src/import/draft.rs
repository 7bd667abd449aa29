//! What every shader format comes down to, before its code is wrapped.

use crate::{
    params::{ParamInfo, ParamKind, Value, Values},
    passes::plan::{Image, Import, Plan},
};
use indexmap::IndexMap;

pub struct Input {
    pub name: String,
    pub glsl_type: String,
    pub info: ParamInfo,
}

#[derive(Default)]
pub struct Draft {
    pub plan: Plan,
    pub needs_picture: bool,
    pub inputs: Vec<Input>,
    pub presets: IndexMap<String, Values>,
    /// What the code calls `mfx_image0` and on.
    pub sampler_names: Vec<String>,
    pub imports: Vec<Import>,
    /// The names of a Shadertoy work's tabs, for errors.
    pub tabs: Vec<String>,
    /// Its format allows a vertex shader in a file beside it.
    pub may_have_vertex: bool,
}

impl Draft {
    /// Returns its index, which is also its sampler's. Too many are refused before any index is used.
    pub fn add_image(&mut self, name: &str, image: Image) -> u8 {
        self.sampler_names.push(name.into());
        self.plan.images.push(image);
        (self.plan.images.len() - 1) as u8
    }
}

/// Some files have a default outside their own range, and are meant to be seen with it.
pub fn number_input(kind: ParamKind, default: Option<f64>, min: Option<f64>, max: Option<f64>) -> ParamInfo {
    let default = default.unwrap_or(min.unwrap_or(0.0).max(0.0));
    let min = min.map(|min| min.min(default));
    let max = max.map(|max| max.max(default));
    ParamInfo { kind, default: default.into(), min, max, ..ParamInfo::default() }
}

pub fn boolean_input(default: &[f64]) -> ParamInfo {
    ParamInfo {
        kind: ParamKind::Boolean,
        default: default.first().is_some_and(|&it| it != 0.0).into(),
        ..ParamInfo::default()
    }
}

pub fn color_input(rgba: &[f64]) -> ParamInfo {
    let channel = |at: usize| rgba.get(at).map_or(if at == 3 { 1.0 } else { 0.0 }, |share| share.clamp(0.0, 1.0));
    let hex = u32::from_be_bytes([0, 1, 2, 3].map(|at| (channel(at) * 255.0).round() as u8));
    ParamInfo { kind: ParamKind::Color, default: format!("#{hex:08x}").into(), ..ParamInfo::default() }
}

pub fn vector_input(size: usize, default: &[f64]) -> ParamInfo {
    let default = Value::Vector((0..size).map(|at| default.get(at).copied().unwrap_or(0.0)).collect());
    ParamInfo { kind: ParamKind::Vector, default, ..ParamInfo::default() }
}
