//! GLSL ES 3.00 forbids a function with the name of a built-in one, which older shaders often have. All calls of such
//! a name go to `own_<name>`, and that is given the built-in forms too, so the compiler still picks by type.

use super::tokens::{Token, has, nesting, text_at};

/// The result and the parameters, a letter each as in [`type_of`], and the functions that have that form.
const FORMS: [(&str, &str); 23] = [
    (
        "TT",
        "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt \
        inversesqrt abs sign floor ceil trunc round roundEven fract normalize",
    ),
    ("TTT", "atan pow mod min max step reflect"),
    ("VVf", "mod min max"),
    ("VfV", "step"),
    ("TTTT", "clamp mix smoothstep faceforward"),
    ("VVff", "clamp"),
    ("VVVf", "mix"),
    ("VffV", "smoothstep"),
    ("TTTf", "refract"),
    ("fT", "length"),
    ("fTT", "distance dot"),
    ("333", "cross"),
    ("MM", "inverse transpose"),
    ("fM", "determinant"),
    ("MMM", "matrixCompMult"),
    ("MVV", "outerProduct"),
    ("II", "abs sign"),
    ("III", "min max"),
    ("IIII", "clamp"),
    ("BVV", "equal notEqual lessThan lessThanEqual greaterThan greaterThanEqual"),
    ("BB", "not"),
    ("bB", "any all"),
    // Older shaders cannot have meant the built-in ones.
    ("", "modf isnan isinf texture textureLod textureSize texelFetch"),
];

/// The type at a size from 1 to 4, if it has one.
fn type_of(letter: char, size: usize) -> Option<String> {
    let (scalar, stem) = match letter {
        'f' => return Some("float".into()),
        'b' => return Some("bool".into()),
        '3' => return (size == 3).then(|| "vec3".into()),
        'T' => (Some("float"), "vec"),
        'I' => (Some("int"), "ivec"),
        'M' => (None, "mat"),
        'B' => (None, "bvec"),
        _ => (None, "vec"),
    };
    if size == 1 { scalar.map(String::from) } else { Some(format!("{stem}{size}")) }
}

/// Returns the built-in forms that the user has not defined, as functions.
pub fn rename_own_built_ins(tokens: &mut [Token]) -> String {
    let own = definitions(tokens);
    let is_own = |name: &str| own.iter().any(|(known, _)| known == name);
    let mut forwarders = String::new();
    for (form, names) in FORMS {
        for (name, size) in
            names.split_whitespace().filter(|name| is_own(name)).flat_map(|name| [1, 2, 3, 4].map(|size| (name, size)))
        {
            let types: Option<Vec<String>> = form.chars().map(|letter| type_of(letter, size)).collect();
            let Some([result, parameters @ ..]) = types.as_deref() else { continue };
            if !own.iter().any(|(known, types)| known == name && *types == parameters.concat()) {
                let arguments = &["a", "b", "c"][..parameters.len()];
                let declared: Vec<String> =
                    parameters.iter().zip(arguments).map(|(of, it)| format!("{of} {it}")).collect();
                let declared = declared.join(",");
                let arguments = arguments.join(",");
                forwarders += &format!("{result} own_{name}({declared}){{return {name}({arguments});}}");
            }
        }
    }
    // A constant's value can only have called the built-in one.
    let mut is_constant = false;
    let mut is_value = false;
    for index in 0..tokens.len() {
        match text_at(tokens, index) {
            "const" => is_constant = true,
            "=" => is_value = is_constant,
            ";" | "{" => {
                is_constant = false;
                is_value = false;
            }
            name if !is_value && text_at(tokens, index + 1) == "(" && is_own(name) => {
                tokens[index].text = format!("own_{name}").into();
            }
            _ => {}
        }
    }
    forwarders
}

/// The built-in names that the code defines, each with its parameters' types run together.
fn definitions(tokens: &[Token]) -> Vec<(String, String)> {
    const MOST: usize = 200;
    let mut found = Vec::new();
    let mut depth = 0;
    let mut start = 0usize;
    let mut is_desktop_only = false;
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "#" {
            let directive = [1, 2].map(|ahead| text_at(tokens, index + ahead));
            is_desktop_only =
                directive == ["ifndef", "GL_ES"] || is_desktop_only && !matches!(directive[0], "else" | "endif");
        }
        if token.text == "(" && depth == 0 {
            start = index;
        }
        depth = (depth + nesting(&token.text)).max(0);
        let name = text_at(tokens, start.wrapping_sub(1));
        let is_definition = token.text == ")" && depth == 0 && text_at(tokens, index + 1) == "{" && !is_desktop_only;
        if is_definition && found.len() < MOST && FORMS.iter().any(|(_, names)| has(names, name)) {
            let is_type = |text: &&str| has("float int bool vec ivec bvec mat", text.trim_end_matches(['2', '3', '4']));
            found.push((name.into(), tokens[start..index].iter().map(|token| &*token.text).filter(is_type).collect()));
        }
    }
    found
}
