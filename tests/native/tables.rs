use crate::support::values;
use motefx::effects::{EFFECTS, schemas};

#[test]
fn every_default_and_preset_value_is_valid() {
    for schema in schemas() {
        for preset in schema.presets.iter().map(|preset| preset.name).chain([""]) {
            assert_eq!(values(schema.name, preset, &[]).len(), schema.params.len());
        }
    }
}

#[test]
fn classic_pins_every_parameter() {
    for schema in schemas() {
        let classic = schema.presets.iter().find(|preset| preset.name == "classic").unwrap();
        for param in schema.params.iter().filter(|param| !param.setting.driven) {
            let name = param.name;
            assert!(classic.values.iter().any(|(pinned, _)| *pinned == name), "{}: {name}", schema.name);
        }
    }
}

#[test]
fn conditions_name_real_options() {
    for schema in schemas() {
        for (choice, options) in schema.params.iter().filter_map(|param| param.setting.only) {
            let choice = schema.params.iter().find(|param| param.name == choice).unwrap();
            assert!(options.iter().all(|&option| choice.store(option.into()).is_some()), "{options:?}");
        }
    }
}

#[test]
fn every_parameter_is_used() {
    for (schema, definition) in schemas().iter().zip(EFFECTS) {
        let glsl: String = definition.programs.iter().flat_map(|program| [program.vertex, program.fragment]).collect();
        assert!(schema.params.len() <= motefx::model::param::MAX_PARAMS);
        let path = format!("src/effects/{}", schema.name);
        let files = std::fs::read_dir(&path).map_or(vec![format!("{path}.rs").into()], |folder| {
            folder.map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
        });
        let rust: String = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
        for (index, name) in schema.params.iter().map(|param| param.name).enumerate() {
            let in_shader = glsl.contains(&format!("u_params[{index}]"));
            assert!(in_shader || rust.contains(&format!(".{name}()")), "{}: {name}", schema.name);
        }
    }
}

/// A software renderer cannot show these faults, so they are checked by rule.
#[test]
fn shaders_avoid_what_differs_between_gpus() {
    for program in EFFECTS.iter().flat_map(|definition| definition.programs) {
        for code in [program.vertex, program.fragment] {
            for banned in ["mediump", "lowp", "flat ", "fract(sin(", "fract(cos("] {
                assert!(!code.contains(banned), "{banned} in {code}");
            }
        }
    }
}

/// Mali drivers refuse them, with "S0032: no default precision defined".
#[test]
fn no_shader_has_an_array_constructor() {
    let folders = std::fs::read_dir("shaders").unwrap().map(|entry| entry.unwrap().path());
    for file in folders.flat_map(|folder| std::fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path()) {
        let code: String = std::fs::read_to_string(&file).unwrap().split_whitespace().collect();
        assert!(!code.contains("]("), "{}", file.display());
    }
}
