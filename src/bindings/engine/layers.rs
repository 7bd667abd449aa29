//! A widget's layers, which are counted from 0 at the bottom. Giving one a value that it has already changes nothing.

use super::{effect::EffectHandle, widget::WidgetHandle};
use crate::{
    animation::glide::Glide,
    bindings::convert::{choice, object_of, value, value_to_js},
    error::Result,
    packed::unpack,
    params::Value,
    player::LayerMut,
    scene::layer_state::GlideRequest,
};
use wasm_bindgen::prelude::*;

impl WidgetHandle {
    pub(super) fn layer<T>(&self, index: usize, action: impl FnOnce(&mut LayerMut) -> Result<T>) -> Result<T> {
        self.player(|player| action(&mut player.layer(index)?))
    }
}

#[wasm_bindgen(js_class = Widget)]
impl WidgetHandle {
    /// Puts a layer on top, with its defaults.
    #[wasm_bindgen(js_name = addLayer)]
    pub fn add_layer(&self, effect: &EffectHandle) -> Result<()> {
        self.player(|player| player.add_layer(effect.effect()).map(drop))
    }

    #[wasm_bindgen(js_name = removeLayer)]
    pub fn remove_layer(&self, layer: usize) -> Result<()> {
        self.player(|player| player.remove_layer(layer))
    }

    #[wasm_bindgen(js_name = moveLayer)]
    pub fn move_layer(&self, from: usize, to: usize) -> Result<()> {
        self.player(|player| player.move_layer(from, to))
    }

    /// An empty name is no preset.
    #[wasm_bindgen(js_name = setPreset)]
    pub fn set_preset(&self, layer: usize, name: &str) -> Result<()> {
        self.layer(layer, |layer| layer.set_preset(name).map(drop))
    }

    /// With no value, the preset or the default has the parameter again.
    #[wasm_bindgen(js_name = setParam)]
    pub fn set_param(
        &self,
        layer: usize,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "T.ParamValue | undefined")] given: &JsValue,
    ) -> Result<()> {
        self.layer(layer, |layer| layer.change(layer.info().index_of(name)?, value(given), None).map(drop))
    }

    /// The same, by a glide that began at this `performance.now()`. False if the parameter has arrived already.
    #[wasm_bindgen(js_name = glideParam)]
    pub fn glide_param(
        &self,
        layer: usize,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "T.ParamValue | undefined")] given: &JsValue,
        duration_s: f64,
        easing: &[u8],
        start_ms: f64,
    ) -> Result<bool> {
        let request =
            GlideRequest { glide: Glide::new(duration_s).easing(unpack(easing)?), start_s: start_ms / 1000.0 };
        self.layer(layer, |layer| {
            let index = layer.info().index_of(name)?;
            Ok(layer.change(index, value(given), Some(request))?.layer().state.has_glide(index))
        })
    }

    /// For when the script's timer says that it has arrived.
    #[wasm_bindgen(js_name = finishGlide)]
    pub fn finish_glide(&self, layer: usize, name: &str) -> Result<()> {
        self.layer(layer, |layer| {
            let index = layer.info().index_of(name)?;
            layer.edit(|layer, _| layer.state.finish_glide(index));
            Ok(())
        })
    }

    /// Seconds over which later changes glide, or 0.
    #[wasm_bindgen(js_name = setTween)]
    pub fn set_tween(&self, layer: usize, duration_s: f64) -> Result<()> {
        self.layer(layer, |layer| {
            layer.set_tween((duration_s > 0.0).then(|| Glide::new(duration_s)));
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = setMixing)]
    pub fn set_mixing(
        &self,
        layer: usize,
        #[wasm_bindgen(unchecked_param_type = "T.BlendMode")] blend: &str,
        opacity: f64,
    ) -> Result<()> {
        self.layer(layer, |layer| layer.set_blend(choice("a blend", blend)?).set_opacity(opacity).map(drop))
    }

    #[wasm_bindgen(js_name = setLayerBox)]
    pub fn set_layer_box(&self, layer: usize, shares: Vec<f64>) -> Result<()> {
        self.layer(layer, |layer| layer.set_box(Value::Vector(shares)).map(drop))
    }

    /// Over a whole page, a preset's background gives way.
    #[wasm_bindgen(js_name = setOverlay)]
    pub fn set_overlay(&self, layer: usize, is_overlay: bool) -> Result<()> {
        self.layer(layer, |layer| {
            layer.edit(|layer, now_s| layer.state.set_overlay(is_overlay, now_s));
            Ok(())
        })
    }

    /// They repeat after `period_s`, unless that is 0.
    #[wasm_bindgen(js_name = setKeyframes)]
    pub fn set_keyframes(&self, layer: usize, keyframes: &[u8], period_s: f64) -> Result<()> {
        let tracks = unpack(keyframes)?;
        self.layer(layer, |layer| layer.set_tracks(Some(tracks)).repeat_keyframes(period_s).map(drop))
    }

    #[wasm_bindgen(js_name = clearKeyframes)]
    pub fn clear_keyframes(&self, layer: usize) -> Result<()> {
        self.layer(layer, |layer| {
            layer.set_tracks(None);
            Ok(())
        })
    }

    /// The parameters that are not at what they were set to: those that are keyed, gliding, raised by sound or driven.
    #[wasm_bindgen(js_name = movedValues, unchecked_return_type = "Record<string, T.ParamValue>")]
    pub fn moved_values(&self, layer: usize) -> Result<JsValue> {
        self.layer(layer, |layer| {
            let info = layer.layer().state.info.clone();
            let mut values = Vec::new();
            for (index, name) in info.params.keys().enumerate() {
                let own = layer.layer();
                if own.curve(index).is_some() || own.drives(index) || own.state.is_moved(index) {
                    values.push((name.as_str(), value_to_js(&layer.value(index))));
                }
            }
            Ok(object_of(&values))
        })
    }
}
