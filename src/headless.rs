//! A renderer with no window and no display, through EGL. With Mesa installed it needs no GPU either.
//!
//! ```
//! let mut headless = motefx::headless::Headless::new()?;
//! let rgba = motefx::Player::new("gradient")?.snapshot(headless.renderer(), 64, 48)?;
//! assert_eq!(rgba.len(), 64 * 48 * 4);
//! # Ok::<(), motefx::Error>(())
//! ```
#![allow(unsafe_code)]

use crate::{
    error::{Error, ErrorCode, Result},
    render::Renderer,
};
use glutin::{
    api::egl::{context::PossiblyCurrentContext, device::Device, display::Display},
    config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, GlProfile, Version},
    display::GlDisplay,
    error::ErrorKind,
    prelude::PossiblyCurrentGlContext,
};

/// A context of its own on the first device that gives one, and a renderer on that.
#[derive(Debug)]
pub struct Headless {
    renderer: Renderer,
    context: PossiblyCurrentContext,
}

impl Headless {
    /// On OpenGL ES 3.
    pub fn new() -> Result<Self> {
        Self::open(
            Api::GLES3,
            ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
        )
    }

    /// On the core profile of desktop OpenGL 3.3.
    pub fn desktop() -> Result<Self> {
        let attributes = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));
        Self::open(Api::OPENGL, attributes.with_profile(GlProfile::Core))
    }

    /// Makes its context the current one.
    pub fn renderer(&mut self) -> &mut Renderer {
        if !self.context.is_current() {
            // That fails only for a context that is lost, and then so does the next render.
            let _ = self.context.make_current_surfaceless();
        }
        &mut self.renderer
    }

    fn open(api: Api, attributes: ContextAttributesBuilder) -> Result<Self> {
        let attributes = attributes.build(None);
        let template =
            ConfigTemplateBuilder::new().with_api(api).with_surface_type(ConfigSurfaceTypes::empty()).build();
        // The device outlives its display, and no native window or shared context is involved.
        let open = |device: Device| unsafe {
            let display = Display::with_device(&device, None)?;
            let config = display.find_configs(template.clone())?.next().ok_or(ErrorKind::BadConfig)?;
            let context = display.create_context(&config, &attributes)?.make_current_surfaceless()?;
            let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            Ok::<_, glutin::error::Error>((gl, context))
        };
        let opened = Device::query_devices().ok().and_then(|mut devices| devices.find_map(|device| open(device).ok()));
        let (gl, context) = opened.ok_or_else(|| {
            Error::new(
                ErrorCode::NoContext,
                "EGL has no device to draw on. On Debian or Ubuntu, install libegl1 and libgl1-mesa-dri.",
            )
        })?;
        Ok(Self { renderer: Renderer::new(gl.into())?, context })
    }
}
