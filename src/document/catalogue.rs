//! What a document needs to know of our effects. The tag's reader has no effects in it, and is handed their tables.

use crate::params::{EffectInfo, Values};
use indexmap::IndexMap;
use std::sync::OnceLock;

pub struct EffectTables {
    pub info: EffectInfo,
    /// How many times its `duration` it takes to come round, or 0: alone, and with a picture to morph to.
    pub runs_per_lap: [f64; 2],
}

type Catalogue = IndexMap<String, EffectTables>;

static CATALOGUE: OnceLock<Catalogue> = OnceLock::new();

#[cfg(all(feature = "bind-scene", target_arch = "wasm32"))]
pub fn install(catalogue: Catalogue) {
    CATALOGUE.get_or_init(|| catalogue);
}

pub fn catalogue() -> &'static Catalogue {
    CATALOGUE.get_or_init(built_in)
}

fn built_in() -> Catalogue {
    use crate::effects::Effect;
    if cfg!(all(feature = "bind-scene", target_arch = "wasm32")) {
        return Catalogue::new();
    }
    let entry = |name: &str| {
        let effect = Effect::named(name).ok()?;
        let runs_per_lap = [false, true].map(|has_second| effect.runs_per_lap(has_second));
        Some((name.into(), EffectTables { info: effect.info().clone(), runs_per_lap }))
    };
    Effect::names().filter_map(entry).collect()
}

/// Every value that a preset, or none, gives. One that the effect animates is left out.
pub fn preset_values(info: &EffectInfo, preset: Option<&str>) -> Values {
    let fixed = info.params.iter().filter(|(_, param)| !param.driven);
    let mut values: Values = fixed.map(|(name, param)| (name.clone(), param.default.clone())).collect();
    values.extend(preset.and_then(|name| info.presets.get(name)).cloned().unwrap_or_default());
    values
}
