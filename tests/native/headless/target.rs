//! Drawing on a context and a framebuffer that are the caller's.
#![allow(unsafe_code)]

use super::{
    image::{CLEAR, Image, assert_color, chart, solid},
    rig::{on_both, player, still},
};
use motefx::{
    Effect, ErrorCode, Player, Target,
    glow::{self, HasContext},
};

const MAGENTA: [f32; 4] = [1.0, 0.0, 1.0, 1.0];
const SWITCHES: [u32; 7] = [
    glow::BLEND,
    glow::SCISSOR_TEST,
    glow::DEPTH_TEST,
    glow::STENCIL_TEST,
    glow::CULL_FACE,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
];
const PACKING: [u32; 6] = [
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_PIXELS,
    glow::UNPACK_SKIP_ROWS,
    glow::PACK_ROW_LENGTH,
    glow::PACK_SKIP_PIXELS,
    glow::PACK_SKIP_ROWS,
];

#[test]
fn a_frame_replaces_the_lower_left_of_a_framebuffer_and_nothing_else() {
    on_both(|gpu| {
        let mut pictured = still();
        pictured.set_source(chart([20, 12]).picture());
        let mut layered = pictured.clone();
        layered.add_layer(&Effect::named("bokeh").unwrap()).unwrap();
        for mut player in [pictured, layered, player("bounce", "", &[]), Player::default()] {
            let expected = gpu.snapshot_at(&mut player, [20, 12], 1.0).over_black();
            let whole = gpu.target([32, 24], MAGENTA);
            player.render(gpu.renderer(), Target { width: 20, height: 12, ..whole }).unwrap();
            let found = gpu.read(whole);
            for (x, y) in (0..24).flat_map(|y| (0..32).map(move |x| (x, y))) {
                let [red, green, blue, alpha] = found.at(x, y);
                if x < 20 && y >= 12 {
                    assert_color([red, green, blue, 255], expected.at(x, y - 12));
                } else {
                    assert_eq!([red, green, blue, alpha], [255, 0, 255, 255]);
                }
            }
        }
    });
}

#[test]
fn a_target_is_premultiplied_and_a_snapshot_is_not() {
    on_both(|gpu| {
        let mut player = still();
        player.set_source(solid([250, 100, 50, 153]));
        let target = gpu.target([8, 8], MAGENTA);
        player.render(gpu.renderer(), target).unwrap();
        assert_color(gpu.read(target).at(4, 4), [150, 60, 30, 153]);
        assert_color(gpu.color(&mut player), [250, 100, 50, 153]);
        assert_eq!(gpu.color(&mut Player::default()), CLEAR);
    });
}

/// Much of what another renderer might have left behind.
fn disturb(gl: &glow::Context) {
    unsafe {
        SWITCHES.into_iter().for_each(|switch| gl.enable(switch));
        PACKING.into_iter().for_each(|name| gl.pixel_store_i32(name, 3));
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8);
        gl.pixel_store_i32(glow::PACK_ALIGNMENT, 8);
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, gl.create_buffer().ok());
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, gl.create_buffer().ok());
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.enable_vertex_attrib_array(0);
        gl.bind_sampler(0, gl.create_sampler().ok());
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.color_mask(false, true, false, false);
        gl.blend_equation(glow::FUNC_SUBTRACT);
        gl.blend_func(glow::ZERO, glow::ZERO);
        gl.scissor(1, 1, 2, 2);
        gl.viewport(1, 1, 2, 2);
        if !gl.version().is_embedded {
            gl.enable(glow::FRAMEBUFFER_SRGB);
        }
    }
}

fn assert_state_as_documented(gl: &glow::Context) {
    unsafe {
        assert_eq!(SWITCHES.map(|switch| gl.is_enabled(switch)), [false; 7]);
        assert_eq!(PACKING.map(|name| gl.get_parameter_i32(name)), [0; 6]);
        assert_eq!([glow::UNPACK_ALIGNMENT, glow::PACK_ALIGNMENT].map(|name| gl.get_parameter_i32(name)), [4; 2]);
        assert_eq!(gl.get_parameter_bool_array(glow::COLOR_WRITEMASK), [true; 4]);
        assert_eq!([glow::CURRENT_PROGRAM, glow::VERTEX_ARRAY_BINDING].map(|name| gl.get_parameter_i32(name)), [0; 2]);
        for unit in 0..16 {
            gl.active_texture(glow::TEXTURE0 + unit);
            assert_eq!(gl.get_parameter_i32(glow::SAMPLER_BINDING), 0);
        }
        if !gl.version().is_embedded {
            assert!(gl.is_enabled(glow::PROGRAM_POINT_SIZE) && !gl.is_enabled(glow::FRAMEBUFFER_SRGB));
        }
    }
}

#[test]
fn the_callers_state_changes_no_pixel_and_is_left_as_documented() {
    const SIZE: [u32; 2] = [31, 21];
    on_both(|gpu| {
        let mut original = player("explode", "", changes!(progress: 0.3, count: 2000));
        original.set_source(chart([45, 33]).picture());
        let target = gpu.target(SIZE, MAGENTA);
        let gl = gpu.gl();
        let mut draw = |prepare: fn(&glow::Context)| -> [Image; 2] {
            prepare(&gl);
            original.clone().render(gpu.renderer(), target).unwrap();
            assert_state_as_documented(&gl);
            let rendered = gpu.read(target);
            prepare(&gl);
            let snapshot = gpu.snapshot(&mut original.clone(), SIZE);
            assert_state_as_documented(&gl);
            [rendered, snapshot]
        };
        assert!(draw(disturb) == draw(|_| {}));
    });
}

#[test]
fn a_texture_unit_past_the_sixteenth_is_left_alone_even_if_it_is_active() {
    on_both(|gpu| {
        let gl = gpu.gl();
        let own = unsafe { gl.create_texture() }.ok();
        unsafe {
            gl.active_texture(glow::TEXTURE16);
            gl.bind_texture(glow::TEXTURE_2D, own);
        }
        gpu.color(&mut player("orb", "", &[]));
        unsafe {
            gl.active_texture(glow::TEXTURE16);
            assert_eq!(gl.get_parameter_texture(glow::TEXTURE_BINDING_2D), own);
        }
    });
}

#[test]
fn a_size_that_cannot_be_drawn_is_refused() {
    on_both(|gpu| {
        let mut player = Player::default();
        let too_wide = Target::screen(gpu.renderer().max_side() + 1, 1);
        assert_eq!(player.render(gpu.renderer(), too_wide).unwrap_err().code(), ErrorCode::Limit);
        for (size, code) in [
            ([0, 8], ErrorCode::InvalidValue),
            ([8193, 1], ErrorCode::Limit),
            ([6001, 6000], ErrorCode::Limit),
            ([u32::MAX; 2], ErrorCode::Limit),
        ] {
            assert_eq!(gpu.try_snapshot(&mut player, size).err().unwrap().code(), code);
        }
    });
}
