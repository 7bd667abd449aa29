//! The crate's one error type. Its codes are those of the tag's `error` event.

use crate::{choice::Choice, text::format_number};
use std::fmt;

choice!(
    /// What kind of thing went wrong. These names are stable, where messages are not.
    #[non_exhaustive]
    pub ErrorCode {
        /// No effect has that name.
        UnknownEffect = "unknown-effect",
        /// The effect has no such preset.
        UnknownPreset = "unknown-preset",
        /// The effect has no such parameter.
        UnknownParameter = "unknown-parameter",
        /// A value is of the wrong kind.
        InvalidValue = "invalid-value",
        /// The effect needs a picture, and has none.
        SourceMissing = "source-missing",
        /// A browser will not let the picture be read.
        SourceCors = "source-cors",
        /// A picture or a model is damaged, or is the wrong kind of source.
        SourceFormat = "source-format",
        /// Something is past a stated limit.
        Limit = "limit",
        /// There is no WebGL2, OpenGL ES 3 or OpenGL 3.3 to draw with.
        NoContext = "no-webgl2",
        /// The GPU's context is gone.
        ContextLost = "context-lost",
        /// A shader cannot be read or compiled.
        Shader = "shader",
        /// A scene document is damaged, or is from a later release.
        Scene = "scene",
    }
);

impl ErrorCode {
    /// The code as the tag spells it, such as `"unknown-preset"`.
    pub fn as_str(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A code to match on, and a message that names the cause. A call that fails has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename = "EngineError"))]
pub struct Error(#[cfg_attr(feature = "catalogue", ts(inline))] Box<Details>);

// Boxed, so that a `Result<()>` fits in a register.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
struct Details {
    code: ErrorCode,
    message: String,
}

/// A result whose error is ours.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What kind of thing went wrong.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The cause and, where there is one, the remedy.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self(Box::new(Details { code, message: message.into() }))
    }

    pub(crate) fn invalid(name: &str, value: impl fmt::Display, valid: &str) -> Self {
        Self::new(ErrorCode::InvalidValue, format!("{} is not a valid {name}. Use {valid}.", quote(value)))
    }

    pub(crate) fn not_one_of(code: ErrorCode, what: &str, value: impl fmt::Display, valid: &[&str]) -> Self {
        Self::new(code, format!("{} is not {what}. Use one of: {}.", quote(value), valid.join(", ")))
    }

    /// Says where the fault is, such as in which entry of a list.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.code(), format!("{place}: {self}"))
    }
}

/// Cut short, since a data URL would fill the screen.
fn quote(value: impl fmt::Display) -> String {
    let text = value.to_string();
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Refuses NaN and the infinities, and clamps any other number.
pub(crate) fn clamped(name: &str, number: f64, min: f64, max: f64) -> Result<f64> {
    if number.is_finite() {
        Ok(number.max(min).min(max))
    } else {
        Err(Error::invalid(name, format_number(number), "a number"))
    }
}

/// `what` is what is counted, such as "layers".
pub(crate) fn within_limit(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        Ok(())
    } else {
        Err(Error::new(ErrorCode::Limit, format!("It is past the limit of {limit} {what}.")))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// So that `?` works in an exported function. It becomes the `MoteFxError` that the tag reports.
#[cfg(target_arch = "wasm32")]
impl From<Error> for wasm_bindgen::JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(error.message());
        thrown.set_name("MoteFxError");
        // A new error takes any property.
        let _ = js_sys::Reflect::set(&thrown, &"code".into(), &error.code().as_str().into());
        thrown.into()
    }
}
