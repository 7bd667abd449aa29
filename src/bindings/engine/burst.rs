//! The shots of `burst()`, which one widget draws over the page.

use super::{effect::EffectHandle, objects::shot_options, widget::WidgetHandle};
use crate::{
    bindings::convert::{entries, value},
    effects::{Effect, Shot},
    error::Result,
    player::Player,
};
use wasm_bindgen::prelude::*;

/// One that has yet to be fired.
#[wasm_bindgen(js_name = Shot)]
pub struct ShotHandle(Shot);

#[wasm_bindgen(js_class = Shot)]
impl ShotHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        emitter: &EffectHandle,
        preset: &str,
        #[wasm_bindgen(unchecked_param_type = "Record<string, T.ParamValue>")] params: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "T.ShotOptions")] options: &JsValue,
    ) -> Result<Self> {
        let mut player = Player::with_effect(emitter.effect());
        player.set_preset(preset)?;
        for (name, given) in entries(params) {
            player.set(&name, value(&given).unwrap_or_default())?;
        }
        let layer = player.scene.layers.remove(0);
        let is_given = |index| layer.state.is_explicit(index);
        Ok(Self(Shot::new(layer.params().into(), layer.palette(), is_given, shot_options(options))))
    }

    #[wasm_bindgen(getter)]
    pub fn count(&self) -> u32 {
        self.0.count()
    }

    #[wasm_bindgen(getter, js_name = durationS)]
    pub fn duration_s(&self) -> f64 {
        self.0.duration_s()
    }
}

#[wasm_bindgen(js_class = Widget)]
impl WidgetHandle {
    /// The layer that draws shots.
    #[wasm_bindgen(js_name = addBurstLayer)]
    pub fn add_burst_layer(&self) -> Result<()> {
        self.player(|player| player.add_layer(&Effect::burst()).map(drop))
    }

    /// It starts now.
    pub fn fire(&self, shot: ShotHandle) {
        self.player(|player| {
            let fired = shot.0.fired_at(player.time());
            player.scene.inputs.shots.push(fired);
        });
    }

    #[wasm_bindgen(js_name = removeShot)]
    pub fn remove_shot(&self, id: u32) {
        self.player(|player| player.scene.inputs.shots.retain(|shot| shot.id() != id));
    }
}
