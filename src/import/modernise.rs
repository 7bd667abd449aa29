//! Rewrites older and desktop GLSL as GLSL ES 3.00.

use super::{
    overloads::rename_own_built_ins,
    promote::{conversion_functions, promote},
    tokens::{Token, has, is_name, nesting, text_at, write},
};

/// Ordinary names before GLSL ES 3.00.
const NEWLY_RESERVED: &str = "sample filter input output half common active partition resource patch fixed long short \
    cast noise restrict superp this class template union enum public static inline extern external interface using";

/// The user's code with `main` renamed `mfx_main`, and after it `mfx_start`, which runs its global initialisers.
/// `known` declares what the host provides. Only `repairs` can change what valid code means.
pub fn modernise(mut tokens: Vec<Token>, known: &str, is_vertex: bool, repairs: bool) -> String {
    drop_directives(&mut tokens);
    let mut helpers = String::new();
    if repairs {
        promote(&mut tokens, known);
        helpers = conversion_functions() + &rename_own_built_ins(&mut tokens);
        rename_reserved(&mut tokens);
    }
    respell(&mut tokens, is_vertex);
    let calls: String = (0..if repairs { hoist_initialisers(&mut tokens) } else { 0 })
        .map(|at| format!("#ifdef MFX_HAS{at}\nmfx_start{at}();\n#endif\n"))
        .collect();
    format!("{helpers}{}void mfx_start(){{\n{calls}}}\n", write(&tokens))
}

/// The name that a user's identifier has after modernising.
pub fn safe_name(name: &str) -> String {
    if has(NEWLY_RESERVED, name) || name == "texture" { format!("{name}_") } else { name.into() }
}

fn drop_directives(tokens: &mut [Token]) {
    let mut is_dropped = false;
    for index in 0..tokens.len() {
        if tokens[index].text == "#" || !tokens[index].in_directive {
            is_dropped = tokens[index].text == "#" && matches!(text_at(tokens, index + 1), "version" | "extension");
        }
        if is_dropped {
            tokens[index].text = "".into();
            tokens[index].in_directive = false;
        }
    }
}

fn rename_reserved(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let name = text_at(tokens, index);
        // A macro may stand for the function itself.
        let is_function = text_at(tokens, index + 1) == "(" || text_at(tokens, index.wrapping_sub(2)) == "define";
        if has(NEWLY_RESERVED, name) || name == "texture" && !is_function {
            tokens[index].text = safe_name(name).into();
        }
    }
}

/// Names that GLSL ES 3.00 has dropped, for what it now calls otherwise.
fn respell(tokens: &mut [Token], is_vertex: bool) {
    for token in tokens {
        token.text = match &*token.text {
            "main" => "mfx_main",
            "gl_FragColor" => "mfx_color",
            "texture2D" => "texture",
            "texture2DProj" => "textureProj",
            "texture2DLod" | "texture2DLodEXT" => "textureLod",
            "texture2DGradEXT" => "textureGrad",
            // These are part of the language now, so any macro that is always 1 will do.
            "GL_OES_standard_derivatives" | "GL_EXT_shader_texture_lod" => "GL_ES",
            "varying" if is_vertex => "out",
            "varying" | "attribute" => "in",
            "mediump" | "lowp" => "highp",
            _ => continue,
        }
        .into();
    }
}

/// Whether any global that is no constant is given a value where it is declared.
pub fn has_initialisers(tokens: &[Token]) -> bool {
    hoist_initialisers(&mut tokens.to_vec()) > 0
}

/// A global may only start from a constant, so `float a = TIME;` becomes `float a; void mfx_start0(){a = TIME;}`
/// in the same place. Returns how many such functions there are.
fn hoist_initialisers(tokens: &mut [Token]) -> usize {
    let mut count = 0;
    let mut depth = 0;
    let mut statement = Vec::new();
    for index in 0..tokens.len() {
        if tokens[index].in_directive || tokens[index].text.is_empty() {
            continue;
        }
        let step = nesting(&tokens[index].text);
        if depth == 0 {
            statement.push(index);
        }
        depth += step;
        if depth == 0 && matches!(&*tokens[index].text, ";" | "}") {
            count += usize::from(hoist(tokens, &std::mem::take(&mut statement), count));
        }
    }
    count
}

/// `statement` is the tokens of one that are outside any bracket.
fn hoist(tokens: &mut [Token], statement: &[usize], number: usize) -> bool {
    let text = |at: usize| statement.get(at).map_or("", |&index| &tokens[index].text);
    let type_at = usize::from(matches!(text(0), "highp"));
    let is_plain =
        !matches!(text(0), "const" | "uniform" | "in" | "out") && is_name(text(type_at)) && is_name(text(type_at + 1));
    let all = || (0..statement.len()).map(text);
    if !is_plain || text(type_at + 2) == "[" || !all().any(|each| each == "=") || all().next_back() != Some(";") {
        return false;
    }
    let names: Vec<&str> =
        (type_at + 1..statement.len()).filter(|&at| at == type_at + 1 || text(at - 1) == ",").map(text).collect();
    let declared = format!("{};void mfx_start{number}(){{", names.join(","));
    let end = statement[statement.len() - 1];
    tokens[statement[type_at + 1]].prefix.insert_str(0, &declared);
    // The macro is defined only if the preprocessor kept this part.
    tokens[end].suffix += &format!("}}\n#define MFX_HAS{number}\n#line {}\n", tokens[end].line);
    true
}
