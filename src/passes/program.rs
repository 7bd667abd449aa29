//! A pair of shaders and its id, and the text that a driver is given for each.

/// `mediump` is 16 bits on phones, so everything is `highp`.
const HEADER: &str = "#version 300 es\nprecision highp float;precision highp int;precision highp sampler2D;\n";
static BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/shaders.glsl"));

/// A hash, so the same shader on ten widgets is compiled once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProgramId(pub u32);

impl ProgramId {
    /// FNV-1a.
    pub const fn of(text: &str) -> Self {
        Self(0x811c_9dc5).and(text.as_bytes())
    }

    pub const fn and(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            (self.0, bytes) = ((self.0 ^ *byte as u32).wrapping_mul(0x100_0193), rest);
        }
        self
    }

    /// The same program, without what `PLAIN` rules out. Some GPUs, and software, pay even for a branch not taken.
    pub const fn plain(self) -> Self {
        Self(!self.0)
    }
}

#[derive(Debug)]
pub enum Glsl {
    /// A file under `shaders/` and those that it includes, by where each starts and ends in [`BUILT_IN`].
    BuiltIn(&'static [(usize, usize)]),
    /// This part of its layer's [`Code`].
    Given(usize),
}

/// GLSL that the script gives a layer, so that the wasm need not hold it. First come the names of the effect's
/// parameters. Then come a shader effect's two shaders, or a Rust effect's [`LazyFiles`] once it has a use for them.
pub type Code = [String];
/// Under `shaders/`: a vertex and a fragment shader for each of an effect's programs that load on first use.
pub type LazyFiles = &'static [[&'static str; 2]];

/// What is fixed when a program is compiled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Full,
    /// Always plain, and for drawing only points.
    PlainPoints,
    /// One pass of a shader effect, or any of them.
    Pass(Option<u8>),
}

#[derive(Debug)]
pub struct Program {
    pub id: ProgramId,
    pub vertex: Glsl,
    pub fragment: Glsl,
    pub variant: Variant,
}

/// A [`Program`] from two files under `shaders/`, or from a fragment shader that covers its target. A [`Variant`] may
/// follow the two, after a semicolon.
macro_rules! program {
    ($fragment:literal) => {
        program!("common/fill.vs", $fragment)
    };
    ($vertex:literal, $fragment:literal) => {
        program!($vertex, $fragment; Full)
    };
    ($vertex:literal, $fragment:literal; $variant:ident) => {{
        use $crate::passes::program::{Glsl, Program, ProgramId, Variant};
        Program {
            id: ProgramId::of(concat!(module_path!(), $vertex, $fragment, stringify!($variant))),
            vertex: Glsl::BuiltIn(include!(concat!(env!("OUT_DIR"), "/shaders/", $vertex, ".rs"))),
            fragment: Glsl::BuiltIn(include!(concat!(env!("OUT_DIR"), "/shaders/", $fragment, ".rs"))),
            variant: Variant::$variant,
        }
    }};
}

impl Program {
    pub const fn lazy(files: LazyFiles, index: usize) -> Self {
        let id = ProgramId::of(files[index][0]).and(files[index][1].as_bytes());
        Self { id, vertex: Glsl::Given(2 * index + 1), fragment: Glsl::Given(2 * index + 2), variant: Variant::Full }
    }

    pub fn is_built_in(&self) -> bool {
        !matches!(self.variant, Variant::Pass(_))
    }

    pub fn is_lazy(&self) -> bool {
        self.is_built_in() && matches!(self.fragment, Glsl::Given(_))
    }

    /// The whole text of the vertex shader and of the fragment shader. A plan filters floats itself where the GPU cannot.
    pub fn sources(&self, code: &Code, is_plain: bool, has_unfiltered_floats: bool) -> [String; 2] {
        let mut prelude = String::from(HEADER);
        if has_unfiltered_floats {
            prelude += "#define MFX_UNFILTERED_FLOATS\n";
        }
        prelude += if is_plain { "#define MFX_PLAIN true\n" } else { "#define MFX_PLAIN false\n" };
        match self.variant {
            Variant::Full => prelude += "const bool PLAIN=MFX_PLAIN,POINTS=false;\n",
            Variant::PlainPoints => prelude += "const bool PLAIN=true,POINTS=true;\n",
            Variant::Pass(None) => prelude += "#define MFX_PASS mfx_pass.x\n",
            Variant::Pass(Some(index)) => {
                // As a sum, since writing a number takes formatting code that nothing else needs.
                prelude += "#define MFX_PASS (0";
                (0..index).for_each(|_| prelude += "+1");
                prelude += ")\n";
            }
        }
        let part = |index: usize| code.get(index).map_or("", String::as_str);
        prelude += part(0);
        [&self.vertex, &self.fragment].map(|glsl| {
            let mut source = prelude.clone();
            match glsl {
                Glsl::BuiltIn(files) => {
                    files.iter().for_each(|&(start, end)| source += BUILT_IN.get(start..end).unwrap_or_default())
                }
                Glsl::Given(index) => source += part(*index),
            }
            source
        })
    }
}

/// Puts a file and its line in place of each line number in a driver's log. A development build ends each source with
/// comments such as `//@ 14 shaders/lib/noise.glsl 1`: its line 14 is that file's line 1, and so on to the next.
pub fn name_lines(log: &str, source: &str) -> String {
    let origin = |line: usize| {
        source.lines().rev().find_map(|note| {
            let (from, rest) = note.strip_prefix("//@ ")?.split_once(' ')?;
            let (file, first) = rest.rsplit_once(' ')?;
            Some(format!("{file}:{}", first.parse::<usize>().ok()? + line.checked_sub(from.parse().ok()?)?))
        })
    };
    let named = |error: &str| {
        let (line, cause) = error.strip_prefix("ERROR: 0:")?.split_once(':')?;
        Some(format!("{}:{cause}\n", origin(line.parse().ok()?)?))
    };
    log.lines().map(|error| named(error).unwrap_or_else(|| format!("{error}\n"))).collect()
}
