//! The GL state that passes count on, for a context that others use too.

use super::renderer::Renderer;
use crate::passes::plan::MAX_IMAGES;
use glow::HasContext;

const ALWAYS_OFF: [u32; 5] =
    [glow::DITHER, glow::DEPTH_TEST, glow::STENCIL_TEST, glow::CULL_FACE, glow::RASTERIZER_DISCARD];
const PACKING: [(u32, i32); 8] = [
    (glow::UNPACK_ALIGNMENT, 4),
    (glow::UNPACK_ROW_LENGTH, 0),
    (glow::UNPACK_SKIP_PIXELS, 0),
    (glow::UNPACK_SKIP_ROWS, 0),
    (glow::PACK_ALIGNMENT, 4),
    (glow::PACK_ROW_LENGTH, 0),
    (glow::PACK_SKIP_PIXELS, 0),
    (glow::PACK_SKIP_ROWS, 0),
];
/// WebGL's own, which flip and premultiply what is uploaded.
const WEBGL_UNPACKING: [u32; 2] = [0x9240, 0x9241];

#[doc(hidden)]
impl Renderer {
    /// Once is enough for a context that nothing else uses.
    pub fn take_over_state(&self) {
        let gl = self.gl();
        unsafe {
            ALWAYS_OFF.into_iter().for_each(|capability| gl.disable(capability));
            PACKING.into_iter().for_each(|(name, value)| gl.pixel_store_i32(name, value));
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.active_texture(glow::TEXTURE0);
            gl.color_mask(true, true, true, true);
            gl.enable(glow::SCISSOR_TEST);
            gl.bind_vertex_array(Some(self.vertex_array));
            if self.context.glsl().is_desktop {
                gl.enable(glow::PROGRAM_POINT_SIZE);
                gl.disable(glow::FRAMEBUFFER_SRGB);
            }
            if cfg!(target_arch = "wasm32") {
                WEBGL_UNPACKING.into_iter().for_each(|name| gl.pixel_store_i32(name, 0));
            }
        }
    }

    /// Undoes what would change how others draw. A sampler that stayed bound would override their textures' settings.
    pub fn hand_back_state(&self) {
        let gl = self.gl();
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.disable(glow::BLEND);
            gl.blend_equation(glow::FUNC_ADD);
            gl.use_program(None);
            gl.bind_vertex_array(None);
            (0..MAX_IMAGES as u32).for_each(|unit| gl.bind_sampler(unit, None));
            gl.active_texture(glow::TEXTURE0);
        }
    }
}
