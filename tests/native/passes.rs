//! The fast paths, as properties of the pass list.

use crate::{allocation::ALLOCATED_BYTES, every_look, is_shader_effect, scene, seek, support::Changes, view};
use motefx::{
    input::viewport::View,
    passes::{
        Geometry, Input, Passes,
        program::{Program, Variant},
        source_text::{GlslTarget, source_text},
    },
    scene::compose::{compose, spare_programs},
};

/// Programs for specks, like those for sprites and models, are compiled only when a frame needs them.
fn draws_specks(program: &Program) -> bool {
    let target = GlslTarget { is_desktop: false, has_unfiltered_floats: false };
    // A development build names the files that a text is made of.
    source_text(program, Variant::Whole, target).first[1].contains("shaders/common/speck.fs")
}

fn passes_at(effect: &str, preset: &str, changes: Changes, time_s: f64, view: View) -> Passes {
    let mut scene = scene(effect, preset, changes);
    seek(&mut scene, time_s, view);
    let mut passes = Passes::default();
    compose(&scene, &mut passes);
    let spare: Vec<_> = spare_programs(&scene.layers[0]).map(|program| program.id).collect();
    assert!(
        passes.programs().all(|(program, _)| spare.contains(&program.id) || draws_specks(program)),
        "{effect} {preset}"
    );
    passes
}

fn geometry(effect: &str, preset: &str, changes: Changes, view: View) -> Vec<Geometry> {
    passes_at(effect, preset, changes, 2.0, view).iter().map(|(pass, _)| pass.geometry).collect()
}

fn sprites(geometry: &[Geometry]) -> u32 {
    geometry
        .iter()
        .map(|each| if let Geometry::Points(count) | Geometry::Quads(count) = each { *count } else { 0 })
        .sum()
}

#[test]
fn explode_draws_a_small_field_and_then_every_particle_at_once() {
    let passes = passes_at("explode", "classic", changes!(count: 1_000_000), 2.0, view(1280, 720));
    let listed: Vec<_> = passes
        .iter()
        .map(|(pass, _)| (pass.geometry, pass.target.map(|field| passes.buffers[field.0].size_px.x)))
        .collect();
    assert_eq!(listed, [(Geometry::Fill, Some(128)), (Geometry::Points(1_000_000), None)]);
    let dust = sprites(&geometry("explode", "", changes!(count: 1_000_000), view(1280, 720)));
    assert!((1_000_000..1_002_000).contains(&dust));
}

#[test]
fn all_snakes_are_one_draw() {
    assert_eq!(geometry("orb", "classic", &[], view(800, 600)), [Geometry::Quads(1), Geometry::Quads(3600)]);
    assert!(geometry("orb", "", changes!(count: 200), view(800, 600)).contains(&Geometry::Quads(20_000)));
}

#[test]
fn bokeh_draws_sprites_whose_number_does_not_depend_on_resolution() {
    for preset in ["", "classic"] {
        let small = geometry("bokeh", preset, &[], view(320, 180));
        assert_eq!(small, geometry("bokeh", preset, &[], view(3840, 2160)));
        assert_eq!(small.iter().filter(|&&each| each == Geometry::Fill).count(), 1);
    }
}

#[test]
fn large_particles_are_triangles() {
    for (effect, small, large) in [
        ("explode", changes!(count: 100_000), changes!(count: 100)),
        ("bounce", changes!(size: 0.01), changes!(size: 0.1)),
    ] {
        assert!(matches!(geometry(effect, "classic", small, view(1280, 720)).last(), Some(Geometry::Points(_))));
        assert!(matches!(geometry(effect, "classic", large, view(1280, 720)).last(), Some(Geometry::Quads(_))));
    }
}

#[test]
fn lower_detail_draws_fewer_particles() {
    let crowd: Changes = changes!(count: 100_000, rate: 100_000, collisions: "off");
    for (effect, changes) in [("explode", &crowd[..1]), ("bounce", crowd)] {
        let drawn = sprites(&geometry(effect, "", changes, View { detail: 0.25, ..view(1280, 720) }));
        assert!((25_000..25_500).contains(&drawn), "{effect}: {drawn}");
    }
}

#[test]
fn an_emitter_seeks_to_an_hour_with_the_work_that_it_takes_to_seek_to_a_second() {
    let work = |time_s: f64| {
        let mut scene = scene("emitter", "", changes!(rate: 50_000, lifetime: 2));
        let before = ALLOCATED_BYTES.get();
        let slices = seek(&mut scene, time_s, view(640, 360));
        let mut passes = Passes::default();
        compose(&scene, &mut passes);
        let geometry: Vec<_> = passes.iter().map(|(pass, _)| pass.geometry).collect();
        (slices, ALLOCATED_BYTES.get() - before, scene.layers[0].effect.table().revision, geometry)
    };
    let (slices, _, uploads, geometry) = work(1.0);
    assert_eq!((slices, uploads, sprites(&geometry[geometry.len() - 1..])), (1, 0, 100_000));
    assert_eq!(work(3600.0), work(1.0));
}

#[test]
fn an_emitter_has_at_most_a_million_particles_and_fewer_under_load_or_if_they_are_large() {
    let crowd: Changes = changes!(rate: 1_000_000, lifetime: 60, glow: 0, size: 0.002);
    assert_eq!(geometry("emitter", "", crowd, view(1280, 720)), [Geometry::Points(1_000_000)]);
    assert_eq!(sprites(&geometry("emitter", "", crowd, View { detail: 0.25, ..view(1280, 720) })), 250_000);
    let large: Changes = changes!(rate: 1_000_000, glow: 0, size: 0.5);
    assert_eq!(geometry("emitter", "", large, view(1280, 720)), [Geometry::Quads(4000)]);
}

#[test]
fn shaders_never_get_a_raw_time() {
    const MONTH_S: f64 = 30.0 * 86_400.0 + 1.7;
    // A shader effect is given ISF's own TIME too. Its clocks are checked on pixels, in `headless::sweeps`.
    for (effect, preset) in every_look().filter(|&(effect, _)| !is_shader_effect(effect) && effect != "bounce") {
        let passes = passes_at(effect, &preset, &[], MONTH_S, view(640, 360));
        for (name, input) in passes.iter().flat_map(|(_, inputs)| inputs) {
            let Input::Vectors(place) = input else { continue };
            let vector = &passes.vectors[place.clone()];
            let is_exact = |value: f32| value.abs() < 1000.0 || value.fract() == 0.0 && value.abs() <= 16_777_216.0;
            assert!(
                vector.iter().flat_map(|each| each.to_array()).all(is_exact),
                "{effect} {preset}: {name} {vector:?}"
            );
        }
    }
}

#[test]
fn every_look_draws_only_with_programs_that_can_be_compiled_ahead_or_with_specks() {
    for (effect, preset) in every_look() {
        assert!(passes_at(effect, &preset, &[], 2.0, view(640, 360)).programs().count() > 0);
    }
}
