use crate::support::layer;
use motefx::effects::{LAZY_EFFECTS, schemas};

#[test]
fn every_default_and_preset_value_is_valid() {
    for schema in schemas() {
        for preset in schema.presets.iter().map(|preset| preset.name).chain([""]) {
            assert_eq!(layer(0, schema.name, preset, &[]).values.len() - 1, schema.params.len());
        }
    }
}

#[test]
fn classic_pins_every_parameter() {
    for schema in schemas().into_iter().filter(|schema| !LAZY_EFFECTS.contains(&schema.name)) {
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

fn read(file: std::path::PathBuf) -> String {
    std::fs::read_to_string(file).unwrap()
}

#[test]
fn every_parameter_is_used() {
    for schema in schemas() {
        let files = std::fs::read_dir(format!("shaders/{}", schema.name)).unwrap().map(|entry| entry.unwrap().path());
        let glsl: String = files.chain(["shaders/lib/palette.glsl".into()]).map(read).collect();
        let path = format!("src/effects/{}", schema.name);
        let files = std::fs::read_dir(&path).map_or(vec![format!("{path}.rs").into()], |folder| {
            folder.map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
        });
        let rust: String = files.into_iter().map(read).collect();
        for name in schema.params.iter().filter(|param| !param.setting.driven).map(|param| param.name) {
            let in_shader = glsl.contains(&format!("u_{name}"))
                || glsl.contains(&format!(" {name}_"))
                || glsl.contains(&format!("({name}_"));
            assert!(in_shader || rust.contains(&format!(".{name}()")), "{}: {name}", schema.name);
        }
    }
}

#[test]
fn only_the_animated_parameter_can_go_without_a_value() {
    let mut explode = layer(0, "explode", "", &[]);
    assert_eq!([explode.set(0, None), explode.set(1, None)], [Some(()), None]);
    assert_eq!(explode.set(explode.values.len(), Some(glam::Vec4::ONE)), None);
}
