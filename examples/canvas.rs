//! An effect on a canvas, in Rust alone. The controls of `rust/index.html` call the methods of [`Demo`], and
//! [`CanvasPlayer`] runs the `requestAnimationFrame` loop. `npm start` builds it and links to it from the examples.
#![cfg(target_arch = "wasm32")]

use motefx::{
    Effect, ParamInfo, ParamKind, Picture, Player, Value,
    web::{CanvasPlayer, picture_from_bitmap},
};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ImageBitmap};

/// What the page holds. An `Err` reaches it as an exception.
#[wasm_bindgen]
pub struct Demo {
    canvas: CanvasPlayer,
    picture: Option<Picture>,
}

/// The attributes of an `<input type="range">`.
#[wasm_bindgen(getter_with_clone)]
#[allow(missing_docs)]
pub struct Slider {
    pub name: String,
    pub min: f64,
    pub max: f64,
    pub value: f64,
}

#[wasm_bindgen]
impl Demo {
    /// It draws nothing until it is told what to show.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement) -> Result<Self, JsValue> {
        console_error_panic_hook::set_once();
        Ok(Self { canvas: CanvasPlayer::new(canvas, Player::default())?, picture: None })
    }

    /// The name of every effect.
    pub fn effects() -> Vec<String> {
        Effect::names().map(String::from).collect()
    }

    /// The names of an effect's presets.
    pub fn presets(effect: &str) -> Result<Vec<String>, JsValue> {
        Ok(Effect::named(effect)?.info().presets.keys().cloned().collect())
    }

    /// Starts a preset afresh, and returns its sliders.
    pub fn show(&self, effect: &str, preset: &str) -> Result<Vec<Slider>, JsValue> {
        let effect = Effect::named(effect)?;
        let mut player = Player::with_effect(&effect);
        player.set_preset(preset)?;
        if let Some(picture) = &self.picture {
            player.set_source(picture.clone());
        }
        player.set_speed(self.canvas.update(|shown| shown.speed()))?;
        if player.speed() == 0.0 {
            player.seek(player.poster_time())?;
        }
        let sliders = effect.info().params.iter().filter_map(|(name, info)| slider(&mut player, name, info)).collect();
        self.canvas.update(|shown| *shown = player);
        Ok(sliders)
    }

    /// Sets a parameter.
    pub fn set(&self, name: &str, value: f64) -> Result<(), JsValue> {
        Ok(self.canvas.update(|player| player.set(name, value))?)
    }

    /// Takes a picture that the browser has decoded.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(&mut self, bitmap: &ImageBitmap) -> Result<(), JsValue> {
        let picture = picture_from_bitmap(bitmap)?;
        self.canvas.update(|player| player.set_source(picture.clone()));
        self.picture = Some(picture);
        Ok(())
    }

    /// While it is paused, a frame is drawn only for a change.
    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&self, is_paused: bool) -> Result<(), JsValue> {
        Ok(self.canvas.update(|player| player.set_speed(if is_paused { 0.0 } else { 1.0 }))?)
    }
}

/// A parameter gets one if it is a number that matters in this preset, and that the effect does not animate itself.
fn slider(player: &mut Player, name: &str, info: &ParamInfo) -> Option<Slider> {
    let matters = info
        .only
        .iter()
        .all(|(choice, options)| matches!(player.get(choice), Ok(Value::Text(chosen)) if options.contains(&chosen)));
    if info.kind != ParamKind::Number || info.driven || !matters {
        return None;
    }
    Some(Slider { name: name.into(), min: info.min?, max: info.max?, value: player.get(name).ok()?.as_number()? })
}
