//! A GL context, and what it can do.

use crate::{
    error::{Error, ErrorCode, Result},
    passes::source_text::GlslTarget,
};
use glow::HasContext;
use std::sync::Arc;

pub struct Context {
    pub gl: Arc<glow::Context>,
    pub half_floats: bool,
    pub full_floats: bool,
    /// An iPhone draws to floats of 32 bits, but cannot filter them.
    pub filters_floats: bool,
    /// It can say whether a program has linked without waiting for that.
    pub can_poll: bool,
    pub max_side_px: u32,
    /// For what glow would panic on: a lost context, and uploads from the DOM.
    #[cfg(target_arch = "wasm32")]
    pub webgl: Option<web_sys::WebGl2RenderingContext>,
}

impl Context {
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let extensions = gl.supported_extensions();
        let has = |name: &str| extensions.contains(name) || extensions.contains(&format!("GL_{name}"));
        let version = gl.version();
        let is_desktop = !version.is_embedded;
        let is_enough = match (version.major, version.minor) {
            number if is_desktop => number >= (4, 2) || number >= (3, 3) && has("ARB_texture_storage"),
            number => number >= (3, 0),
        };
        if !is_enough {
            let message = "motefx needs WebGL2, OpenGL ES 3, or OpenGL 3.3 with ARB_texture_storage.";
            return Err(Error::new(ErrorCode::NoContext, message));
        }
        let full_floats = is_desktop || has("EXT_color_buffer_float");
        Ok(Self {
            half_floats: full_floats || has("EXT_color_buffer_half_float"),
            full_floats,
            filters_floats: is_desktop || has("OES_texture_float_linear"),
            can_poll: has("KHR_parallel_shader_compile"),
            max_side_px: unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32,
            #[cfg(target_arch = "wasm32")]
            webgl: None,
            gl,
        })
    }

    pub fn glsl(&self) -> GlslTarget {
        GlslTarget {
            is_desktop: !self.gl.version().is_embedded,
            has_unfiltered_floats: self.full_floats && !self.filters_floats,
        }
    }

    pub fn is_lost(&self) -> bool {
        #[cfg(target_arch = "wasm32")]
        return self.webgl.as_ref().is_some_and(|webgl| webgl.is_context_lost());
        #[cfg(not(target_arch = "wasm32"))]
        false
    }
}

pub fn context_lost() -> Error {
    Error::new(ErrorCode::ContextLost, "The GPU's context is lost. Make a new renderer once it is back.")
}
