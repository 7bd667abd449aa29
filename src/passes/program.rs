//! A pair of shaders, and the variants in which it is compiled.

use crate::params::{ParamKind, declare::Declared};
use glam::Vec4;
use serde::Serialize;
use std::sync::Arc;

/// A hash, so the same shader on ten players is compiled once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProgramId(u64);

impl ProgramId {
    /// FNV-1a.
    pub const fn of(text: &str) -> Self {
        Self(0xcbf2_9ce4_8422_2325).and(text.as_bytes())
    }

    pub const fn and(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
            bytes = rest;
        }
        self
    }
}

/// The GLSL that the importer makes of a shader. Each pair is a vertex and a fragment shader.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ShaderCode {
    /// As the user wrote it, but for names that GLSL ES 3.00 spells otherwise.
    pub as_written: [String; 2],
    /// To try if the driver refuses that: older and desktop GLSL, rewritten. Repairs can misread valid code.
    pub repaired: Option<[String; 2]>,
    /// The names of a Shadertoy work's tabs, for errors.
    pub tabs: Vec<String>,
}

/// A file under `shaders/`, with those that it includes.
#[derive(Clone, Copy, Debug)]
pub enum BuiltInFile {
    /// Where each starts and ends in the text that the build writes.
    Parts(&'static [(usize, usize)]),
    /// By the path under which the tag's script hands it over.
    HandedOver(&'static str),
}

#[derive(Clone, Debug)]
pub enum Code {
    /// With the parameters that its shaders may name.
    BuiltIn { files: [BuiltInFile; 2], params: &'static [Declared] },
    /// One pass of a shader effect, or any of them.
    Imported { code: Arc<ShaderCode>, pass: Option<u8> },
}

#[derive(Clone, Debug)]
pub struct Program {
    pub id: ProgramId,
    pub code: Code,
    /// Its plain variant has the layer's choices as constants, and so is compiled again when one changes.
    pub fixes_choices: bool,
    /// The stops of the palette that it is compiled for, so that a short palette pays for no long one.
    pub stops: usize,
}

/// Some GPUs, and software, pay even for a branch not taken, so the usual case is compiled without the rare ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Whole,
    /// `PLAIN` is true, and a Rust effect's `POINTS` says whether it draws points.
    Plain {
        draws_points: bool,
        /// For a program that fixes them: each choice's option as a byte, with the last choice lowest.
        choices: Option<u64>,
    },
}

/// A Rust effect's [`Program`], from two files under `shaders/`, or from a fragment shader that covers its target.
/// One that is `shared` names no parameters.
macro_rules! program {
    (shared $($file:literal),+) => { program!(&[]; $($file),+) };
    ($($file:literal),+) => { program!(DECLARED; $($file),+) };
    ($params:expr; $fragment:literal) => { program!($params; "common/fill.vs", $fragment) };
    ($params:expr; $vertex:literal, $fragment:literal) => {
        $crate::passes::program::Program {
            id: $crate::passes::program::ProgramId::of(concat!(module_path!(), $vertex, $fragment)),
            code: $crate::passes::program::Code::BuiltIn {
                files: [
                    include!(concat!(env!("OUT_DIR"), "/shaders/", $vertex, ".rs")),
                    include!(concat!(env!("OUT_DIR"), "/shaders/", $fragment, ".rs")),
                ],
                params: $params,
            },
            fixes_choices: false,
            stops: 0,
        }
    };
}

impl Program {
    /// One for each of these passes.
    pub fn imported(code: ShaderCode, passes: impl IntoIterator<Item = Option<u8>>) -> Vec<Self> {
        let id = ProgramId::of(&code.as_written[0]).and(code.as_written[1].as_bytes());
        let code = Arc::new(code);
        let program = |pass: Option<u8>| Self {
            id: id.and(pass.as_slice()),
            code: Code::Imported { code: code.clone(), pass },
            fixes_choices: false,
            stops: 0,
        };
        passes.into_iter().map(program).collect()
    }

    /// For one that branches on a choice for every pixel or particle.
    pub const fn fixing_choices(mut self) -> Self {
        self.fixes_choices = true;
        self
    }

    /// One that effects share reads no palette, and stays as it is.
    pub fn with_stops(&self, stops: usize) -> Self {
        if stops == 0 || matches!(self.code, Code::BuiltIn { params: [], .. }) {
            return self.clone();
        }
        Self { id: self.id.and(&[0, stops as u8]), stops, ..self.clone() }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.code, Code::BuiltIn { .. })
    }

    /// The plain variant for a layer with these values.
    pub fn plain(&self, values: &[Vec4], draws_points: bool) -> Variant {
        let Code::BuiltIn { params, .. } = self.code else {
            return Variant::Plain { draws_points: false, choices: None };
        };
        let chosen = params.iter().zip(values).filter(|(param, _)| param.kind == ParamKind::Choice);
        let choices = chosen.fold(0, |all, (_, option)| all << 8 | option.x as u64);
        Variant::Plain { draws_points, choices: self.fixes_choices.then_some(choices) }
    }
}
