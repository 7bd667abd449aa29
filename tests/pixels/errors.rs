use crate::rig::new_gpu;
use motefx::{effects::create, render::Readiness};
use wasm_bindgen_test::wasm_bindgen_test;

/// Tests are a development build, as `npm run dev` is.
#[wasm_bindgen_test]
fn a_built_in_shaders_error_names_its_file_and_line() {
    let haze = create("haze").unwrap();
    let mut programs = Vec::new();
    haze.programs(&mut programs);
    // With no parameters declared, the first line that reads one is wrong, and that is in an included file.
    let Readiness::Failed([log, ..]) = new_gpu().prepare(&programs[..1], None, &[], true) else {
        panic!("it compiled")
    };
    let log = log.as_string().unwrap();
    let line = 1 + include_str!("../../shaders/haze/region.glsl").lines().position(|it| it.contains("u_x")).unwrap();
    assert!(log.starts_with(&format!("shaders/haze/region.glsl:{line}: 'u_x'")), "{log}");
}
