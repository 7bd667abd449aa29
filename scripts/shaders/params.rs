//! Reads the order of an effect's parameters from its `params!` table, so that shaders can name them and the names
//! need not be shipped. `u_size` becomes its place in `u_params`, and `shape_round` a test of that place.

use std::{collections::HashMap, fs};

/// Empty for a shader folder that is not an effect's.
pub fn replacements(effect: &str) -> HashMap<String, String> {
    let file = ["{}.rs", "{}/mod.rs"].map(|name| format!("src/effects/{}", name.replace("{}", effect)));
    let Some(rust) = file.iter().find_map(|path| fs::read_to_string(path).ok()) else { return HashMap::new() };
    let rows =
        between(&rust, "params! {", "\n}").unwrap().lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let mut replacements = HashMap::new();
    for (index, (name, rest)) in rows.filter_map(|row| row.split_once(": ")).enumerate() {
        let kind = rest.split(' ').next().unwrap();
        let place = format!("u_params[{index}]{}", if kind == "Vec4" { "" } else { ".x" });
        let options = between(&rust, &format!("choice!({kind} {{"), "}").unwrap_or("");
        for (value, option) in options.split('"').skip(1).step_by(2).enumerate() {
            replacements.insert(format!("{name}_{option}"), format!("({place}=={value}.)"));
        }
        replacements.insert(format!("u_{name}"), place);
    }
    replacements
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
