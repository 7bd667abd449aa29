//! How an attempt to draw ended, and its form for the script.

use crate::{params::settings::News, render::Readiness};
use js_sys::Array;
use wasm_bindgen::JsValue;

/// The news, and the detail that [`News`] promises with it.
pub struct Outcome(pub News, pub JsValue);

impl From<News> for Outcome {
    fn from(news: News) -> Self {
        Self(news, JsValue::UNDEFINED)
    }
}

impl Outcome {
    pub fn unless_ready(readiness: Readiness) -> Result<(), Self> {
        match readiness {
            Readiness::Ready => Ok(()),
            Readiness::Pending => Err(News::Pending.into()),
            Readiness::Failed([fragment, vertex, link]) => {
                Err(Self(News::ShaderFailed, Array::of3(&fragment, &vertex, &link).into()))
            }
        }
    }

    pub fn of(result: Result<(), Self>) -> Self {
        result.err().unwrap_or(News::Drawn.into())
    }

    /// `[news, detail, widget]`.
    pub fn report(self, widget: u32) -> Array {
        Array::of3(&(self.0 as u32).into(), &self.1, &widget.into())
    }
}
