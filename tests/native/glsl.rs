//! Our own shaders: how the build prepares them, and the rules that they keep.

use crate::build::{expand, joined, legend, squeeze};
use motefx::{import::import_shader, passes::shader_log::name_lines};
use std::{fs, path::Path};

/// Each file's name from `shaders/` on.
fn files() -> Vec<String> {
    let folders = fs::read_dir("shaders").unwrap().map(|entry| entry.unwrap().path());
    let paths = folders.flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    paths.map(|path| path.strip_prefix("shaders").unwrap().to_str().unwrap().into()).collect()
}

fn read(name: &str) -> String {
    fs::read_to_string(Path::new("shaders").join(name)).unwrap()
}

/// A software renderer cannot show these faults. `](` is an array constructor, which Mali drivers refuse.
fn fault(code: &str) -> Option<&'static str> {
    let code = squeeze(code);
    ["mediump", "lowp", "flat ", "fract(sin(", "fract(cos(", "]("].into_iter().find(|banned| code.contains(banned))
}

#[test]
fn shaders_avoid_what_differs_between_gpus() {
    assert_eq!(fault("vec3 modes[2] = vec3 [ ] (a, b);"), Some("]("));
    for name in files() {
        assert_eq!(fault(&read(&name)), None, "{name}");
    }
}

#[test]
fn so_does_the_code_around_every_format_of_shader() {
    for source in [
        r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/ void main() { gl_FragColor = vec4(1); }"#,
        "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iChannelResolution[0].xy); }",
        "vec4 transition(vec2 p) { return getToColor(p); }",
        "uniform vec2 u_mouse; void main() { gl_FragColor = u_mouse.xyxy; }",
    ] {
        let code = import_shader(source, None).unwrap().data.code;
        assert_eq!(fault(&(code.as_written.concat() + &code.repaired.unwrap().concat())), None, "{source}");
    }
}

#[test]
fn only_comments_and_spaces_are_removed() {
    let code =
        "float width = 2.; // outer\n{ float k, b;\n  b = 5. - -k; color = vec4(width); }\n#define A (1 + 2)\nA;";
    assert_eq!(squeeze(code), "float width=2.;{float k,b;b=5.- -k;color=vec4(width);}\n#define A (1 + 2)\nA;");
    let words = |code: &str| -> Vec<String> {
        let code = code.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).map(String::from).collect()
    };
    for name in files() {
        assert_eq!(words(&squeeze(&read(&name))), words(&read(&name)), "{name}");
    }
}

#[test]
fn every_line_of_an_expanded_shader_is_traced_to_its_file() {
    let pieces = expand(Path::new("shaders"), "explode/morph.vs");
    let (code, legend) = (joined(&pieces), legend(&pieces));
    assert_eq!(code.matches("uniform vec4 u_widget").count(), 1);
    for (index, line) in code.lines().enumerate() {
        let named = name_lines(&format!("ERROR: 0:{}: oops", index + 1), &legend);
        let [file, number, " oops\n"] = named.split(':').collect::<Vec<_>>()[..] else { panic!("{named}") };
        assert_eq!(fs::read_to_string(file).unwrap().lines().nth(number.parse::<usize>().unwrap() - 1), Some(line));
    }
}
