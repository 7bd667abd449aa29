//! The whole text that a driver is given for a program.

use super::program::{BuiltInFile, Code, Program, Variant};
use crate::params::{ParamKind, declare::Declared, palette::FEWEST_STOPS};
use std::cell::RefCell;

static BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/shaders.glsl"));

/// What a shader with a palette may name.
pub const PALETTE_GLSL: &str = "\nuniform vec4 mfx_palette[MFX_STOPS+1];const int PALETTE_STOPS=MFX_STOPS;\n\
    #define PALETTE_LENGTH mfx_palette[0].x\n#define PALETTE(index) mfx_palette[(index)+1]\n\
    #define PALETTE_LATER(step) MFX_LATER(step)\n";

thread_local!(static HANDED_OVER: RefCell<Vec<(String, String)>> = RefCell::default());

pub fn provide_glsl(path: String, text: String) {
    HANDED_OVER.with_borrow_mut(|files| files.push((path, text)));
}

fn text_of(file: BuiltInFile) -> String {
    match file {
        BuiltInFile::Parts(parts) => parts.iter().map(|&(start, end)| &BUILT_IN[start..end]).collect(),
        BuiltInFile::HandedOver(path) => HANDED_OVER
            .with_borrow(|files| files.iter().find(|file| file.0 == path).map(|file| file.1.clone()))
            .unwrap_or_default(),
    }
}

/// What the text depends on in a context.
#[derive(Clone, Copy)]
pub struct GlslTarget {
    /// OpenGL, and not OpenGL ES or WebGL.
    pub is_desktop: bool,
    /// It draws to floats of 32 bits but cannot filter them, so a shader effect does that itself.
    pub has_unfiltered_floats: bool,
}

/// Each pair is a vertex and a fragment shader.
pub struct SourceText {
    pub first: [String; 2],
    /// To try if the driver refuses the first.
    pub repaired: Option<[String; 2]>,
}

pub fn source_text(program: &Program, variant: Variant, target: GlslTarget) -> SourceText {
    let mut prelude = String::from(if target.is_desktop {
        "#version 330 core\n"
    } else {
        // `mediump` is 16 bits on phones.
        "#version 300 es\nprecision highp float;precision highp int;precision highp sampler2D;\n"
    });
    // A long draw is made in parts.
    prelude += "uniform vec4 mfx_first;\n#define gl_VertexID (gl_VertexID+int(mfx_first.x))\n";
    // A shader is also compiled before it has a layer, to find its faults.
    let stops = program.stops.max(FEWEST_STOPS);
    // SwiftShader unrolls no loop, which costs up to a fifth of a frame.
    let steps: String = (1..stops).map(|index| format!("step({index});")).collect();
    prelude += &format!("#define MFX_STOPS {stops}\n#define MFX_LATER(step) {steps}\n");
    let is_plain = variant != Variant::Whole;
    match &program.code {
        Code::BuiltIn { files, params } => {
            let draws_points = matches!(variant, Variant::Plain { draws_points: true, .. });
            prelude += &format!("const bool PLAIN={is_plain},POINTS={draws_points};\n");
            prelude += &declarations(params, variant);
            prelude += PALETTE_GLSL;
            let text = |file| prelude.clone() + &with_values(&text_of(file), params);
            SourceText { first: files.map(text), repaired: None }
        }
        Code::Imported { code, pass } => {
            if target.has_unfiltered_floats {
                prelude += "#define MFX_UNFILTERED_FLOATS\n";
            }
            let pass = pass.map_or("mfx_pass.x".into(), |index| index.to_string());
            prelude += &format!("#define MFX_PLAIN {is_plain}\n#define MFX_PASS {pass}\n");
            let text = |pair: &[String; 2]| pair.each_ref().map(|code| prelude.clone() + code);
            SourceText { first: text(&code.as_written), repaired: code.repaired.as_ref().map(text) }
        }
    }
}

/// The option `round` of a choice `shape` is `shape_round`.
fn declarations(params: &[Declared], mut variant: Variant) -> String {
    let mut text = format!("uniform vec4 mfx_values[{}];\n", params.len().max(1));
    let choices = params.iter().enumerate().filter(|(_, param)| param.kind == ParamKind::Choice);
    for (index, Declared { name, options, .. }) in choices.rev() {
        let value = if let Variant::Plain { choices: Some(choices), .. } = &mut variant {
            let option = *choices & 0xff;
            *choices >>= 8;
            format!("{option}.")
        } else {
            format!("mfx_values[{index}].x")
        };
        for (number, option) in options.iter().enumerate() {
            text += &format!("#define {name}_{option} ({value}=={number}.)\n");
        }
    }
    text
}

/// Puts each number's or colour's uniform in place of its name, so no local may have that name. A macro would also
/// catch `.x` and `length()`, and globals make software renderers slower.
fn with_values(code: &str, params: &[Declared]) -> String {
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let mut text = String::new();
    let mut rest = code;
    while let Some(first) = rest.chars().next() {
        let end = if rest.starts_with("//") { rest.find('\n') } else { rest.find(|it| !is_in_word(it)) };
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()).max(first.len_utf8()));
        let is_variable = !text.ends_with('.') && !after.starts_with('(');
        match params.iter().enumerate().find(|(_, param)| is_variable && param.name == word) {
            Some((_, Declared { kind: ParamKind::Choice, .. })) | None => text += word,
            Some((index, Declared { kind: ParamKind::Color, .. })) => text += &format!("mfx_values[{index}]"),
            Some((index, _)) => text += &format!("mfx_values[{index}].x"),
        }
        rest = after;
    }
    text
}
