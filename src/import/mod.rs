//! Other people's formats: ISF, Shadertoy, glslCanvas and gl-transitions shaders, and OBJ models.
//! This is the `import` feature, which ships as a second wasm that loads on first use.

mod alpha;
mod effect;
mod formula;
mod isf;
mod modernise;
pub mod obj;
mod plain;
mod promote;
mod shader;
mod tokens;

pub use effect::ShaderEffect;
pub use shader::{Shader, import_shader};

/// A public error code, and a message that names the cause.
#[derive(Debug)]
pub struct Refusal(pub &'static str, pub String);

fn malformed<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal("shader", message.into()))
}

fn with_lf_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn within_limit(count: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    if count <= limit { Ok(()) } else { Err(Refusal("limit", format!("It is past the limit of {limit} {what}."))) }
}
