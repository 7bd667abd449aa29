use crate::{rig::new_gpu, support::layer};
use motefx::{
    passes::program::{Code, Variant},
    render::Halt,
};
use wasm_bindgen_test::wasm_bindgen_test;

/// Tests are a development build, as `npm run dev` is.
#[wasm_bindgen_test]
fn a_built_in_shaders_error_names_its_file_and_line() {
    let haze = layer(0, "haze", "", &[]);
    let mut broken = haze.effect.spare_programs()[0].clone();
    let Code::BuiltIn { params, .. } = &mut broken.code else { panic!("it is imported") };
    // With no parameters declared, the first line that reads one is wrong, and that is in an included file.
    *params = &[];
    let Err(Halt::Failed(error)) = new_gpu().prepare([(&broken, Variant::Whole)].into_iter(), true) else {
        panic!("it compiled")
    };
    let file = include_str!("../../shaders/haze/region.glsl");
    let line = 1 + file.lines().position(|it| it.contains("region_all")).unwrap();
    assert!(error.message().starts_with(&format!("shaders/haze/region.glsl:{line}: 'region_all'")), "{error}");
}
