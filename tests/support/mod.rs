use glam::Vec4;
use motefx::{
    effects::schemas,
    model::schema::{Schema, Value},
};

pub type Changes<'a> = &'a [(&'a str, Value)];

macro_rules! changes {
    ($($name:ident: $value:expr),* $(,)?) => { &[$((stringify!($name), $value.into())),*] };
}

pub fn find(effect: &str) -> (usize, Schema) {
    schemas().into_iter().enumerate().find(|(_, schema)| schema.name == effect).unwrap()
}

/// Defaults, then the preset unless it is "", then the changes.
pub fn values(effect: &str, preset: &str, changes: Changes) -> Vec<Vec4> {
    let (_, schema) = find(effect);
    let mut layers = changes.to_vec();
    if !preset.is_empty() {
        layers.extend(&schema.presets.iter().find(|each| each.name == preset).unwrap().values);
    }
    for (name, _) in &layers {
        assert!(schema.params.iter().any(|param| param.name == *name), "{effect} has no {name}");
    }
    let store = |param: &motefx::model::schema::Param| {
        let value = match layers.iter().find(|(name, _)| *name == param.name) {
            Some(&(_, value)) => value,
            None if param.setting.driven => return Vec4::NAN,
            None => param.setting.default,
        };
        param.store(value).unwrap_or_else(|| panic!("{effect} {preset}: {} cannot be {value:?}", param.name))
    };
    schema.params.iter().map(store).collect()
}
