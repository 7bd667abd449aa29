//! How an attempt to draw ended, and its form for the script.

use crate::{params::settings::Event, render::Readiness};
use js_sys::Array;
use wasm_bindgen::JsValue;

/// The news, and the detail that [`Event`] promises with it.
pub struct Outcome(pub Event, pub JsValue);

impl From<Event> for Outcome {
    fn from(news: Event) -> Self {
        Self(news, JsValue::UNDEFINED)
    }
}

impl Outcome {
    pub fn unless_ready(readiness: Readiness) -> Result<(), Self> {
        match readiness {
            Readiness::Ready => Ok(()),
            Readiness::Pending => Err(Event::Pending.into()),
            Readiness::Failed([fragment, vertex, link]) => {
                Err(Self(Event::ShaderFailed, Array::of3(&fragment, &vertex, &link).into()))
            }
        }
    }

    pub fn of(result: Result<(), Self>) -> Self {
        result.err().unwrap_or(Event::Drawn.into())
    }

    /// `[news, detail, widget]`.
    pub fn report(self, widget: u32) -> Array {
        Array::of3(&(self.0 as u32).into(), &self.1, &widget.into())
    }
}
