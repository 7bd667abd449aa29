//! A compiler, with no GL and no engine: ISF, Shadertoy, glslCanvas and gl-transitions shaders become plans, and OBJ
//! models become clouds.

mod alpha;
mod compile;
mod draft;
mod extras;
mod formula;
mod header;
mod host;
mod isf;
mod isf_input;
mod json;
pub mod mesh;
mod modernise;
pub mod obj;
mod overloads;
mod plain;
mod promote;
mod shadertoy;
mod text;
mod tokens;

pub use compile::{ImportedShader, import_shader};
