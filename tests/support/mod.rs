use glam::Vec4;
use motefx::{
    effects::{create, schemas},
    params::{param::Kind, schema::Value},
    scene::layer::Layer,
};

pub type Changes<'a> = &'a [(&'a str, Value)];

macro_rules! changes {
    ($($name:ident: $value:expr),* $(,)?) => { &[$((stringify!($name), $value.into())),*] };
}

pub fn layer(id: u32, effect: &str, preset: &str, changes: Changes) -> Layer {
    let mut layer = Layer::new(id, create(effect).unwrap());
    layer.code = vec![declarations(effect)];
    set_values(&mut layer, effect, preset, changes);
    layer
}

/// What `www/element/engine/code.ts` writes.
fn declarations(effect: &str) -> String {
    let params = schemas().into_iter().find(|schema| schema.name == effect).unwrap().params;
    let mut text = format!("uniform vec4 mfx_values[{}];\n", params.len());
    for (index, param) in params.iter().enumerate() {
        let (name, lane) = (param.name, if param.kind == Kind::Color { "" } else { ".x" });
        text += &format!("#define u_{name} mfx_values[{index}]{lane}\n");
        let options = if let Kind::Choice(options) = param.kind { options } else { &[] };
        for (value, option) in options.iter().enumerate() {
            text += &format!("#define {name}_{option} (u_{name}=={value}.)\n");
        }
    }
    text
}

pub fn set_values(layer: &mut Layer, effect: &str, preset: &str, changes: Changes) {
    for (index, value) in values(effect, preset, changes).into_iter().enumerate() {
        layer.set(index, value).unwrap();
    }
}

/// Defaults, then the preset unless it is "", then the changes.
fn values(effect: &str, preset: &str, changes: Changes) -> Vec<Option<Vec4>> {
    let schema = schemas().into_iter().find(|schema| schema.name == effect).unwrap();
    let mut layers = changes.to_vec();
    if !preset.is_empty() {
        layers.extend(&schema.presets.iter().find(|each| each.name == preset).unwrap().values);
    }
    for (name, _) in &layers {
        assert!(schema.params.iter().any(|param| param.name == *name), "{effect} has no {name}");
    }
    let store = |param: &motefx::params::schema::Param| {
        let value = match layers.iter().find(|(name, _)| *name == param.name) {
            Some(&(_, value)) => value,
            None if param.setting.driven => return None,
            None => param.setting.default,
        };
        Some(param.store(value).unwrap_or_else(|| panic!("{effect} {preset}: {} cannot be {value:?}", param.name)))
    };
    schema.params.iter().map(store).collect()
}
