//! A compiler, with no GL and no engine: ISF, Shadertoy, glslCanvas and gl-transitions shaders become plans, and OBJ
//! models become clouds. It runs in wasms of its own for users' files, and in the build for our shader effects.

mod alpha;
#[cfg(target_arch = "wasm32")]
mod exports;
mod extras;
mod formula;
mod header;
mod host;
pub mod info;
mod isf;
pub mod mesh;
mod modernise;
pub mod obj;
mod overloads;
mod plain;
mod promote;
mod shader;
mod shadertoy;
mod tokens;

pub use shader::{Shader, import_shader};

/// A public error code, and a message that names the cause.
#[derive(Debug)]
pub struct Refusal(pub &'static str, pub String);

impl Refusal {
    /// One that has a line keeps it.
    fn at_line(self, line: usize) -> Self {
        if self.1.starts_with("Line ") { self } else { Self(self.0, format!("Line {line}: {}", self.1)) }
    }
}

fn malformed<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal("shader", message.into()))
}

/// The standard library's parser would add 12 kB of tables to the download.
fn decimal(text: &str) -> Option<f64> {
    lexical_parse_float::FromLexical::from_lexical(text.as_bytes()).ok()
}

fn with_lf_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn within_limit(count: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    if count <= limit { Ok(()) } else { Err(Refusal("limit", format!("It is past the limit of {limit} {what}."))) }
}
