//! A context to draw on, and players to draw.
#![allow(unsafe_code)]

use super::image::Image;
use crate::support::{self, Changes};
use motefx::{
    Effect, Player, Renderer, Result, Target,
    glow::{self, HasContext},
    headless::Headless,
    passes::crop::Part,
};
use std::{num::NonZeroU32, sync::Arc};

/// Adds a level of red with each tick, so that red counts the ticks that it remembers.
pub const COUNTER: &str = r#"/*{ "PASSES": [{ "TARGET": "past", "PERSISTENT": true }] }*/
void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(past).r + 1. / 255., 0, 0, 1); }"#;

pub struct Gpu(Headless);

/// Runs a test on OpenGL ES 3, and then on desktop OpenGL 3.3.
pub fn on_both(test: impl Fn(&mut Gpu)) {
    test(&mut Gpu::embedded());
    println!("It passed on OpenGL ES.");
    test(&mut Gpu::desktop());
}

impl Gpu {
    pub fn embedded() -> Self {
        let mut gpu = Self(Headless::new().unwrap());
        assert!(gpu.gl().version().is_embedded);
        gpu
    }

    pub fn desktop() -> Self {
        let mut gpu = Self(Headless::desktop().unwrap());
        assert!(!gpu.gl().version().is_embedded);
        gpu
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        self.0.renderer()
    }

    pub fn gl(&mut self) -> Arc<glow::Context> {
        self.renderer().gl().clone()
    }

    /// Whatever comes of it, GL must have had nothing to complain of.
    pub fn try_snapshot(&mut self, player: &mut Player, size: [u32; 2]) -> Result<Image> {
        let bytes = player.snapshot(self.renderer(), size[0], size[1]);
        assert_eq!(unsafe { self.gl().get_error() }, glow::NO_ERROR);
        Ok(Image::from_bytes(size, &bytes?))
    }

    #[track_caller]
    pub fn snapshot(&mut self, player: &mut Player, size: [u32; 2]) -> Image {
        self.try_snapshot(player, size).unwrap()
    }

    #[track_caller]
    pub fn snapshot_at(&mut self, player: &mut Player, size: [u32; 2], time_s: f64) -> Image {
        player.seek(time_s).unwrap();
        self.snapshot(player, size)
    }

    /// Of a player that draws one colour.
    #[track_caller]
    pub fn color(&mut self, player: &mut Player) -> [u8; 4] {
        self.snapshot(player, [8, 8]).at(4, 4)
    }

    /// Draws so many frames, each a time after the last, and gives the last.
    pub fn play(&mut self, player: &mut Player, size: [u32; 2], frames: u32, interval_s: f64) -> Image {
        let frame = |_| {
            player.advance(interval_s);
            self.snapshot(player, size)
        };
        (0..frames).map(frame).reduce(|_, later| later).unwrap()
    }

    /// A framebuffer of the caller's own, filled with a colour.
    pub fn target(&mut self, [width, height]: [u32; 2], color: [f32; 4]) -> Target {
        let gl = self.gl();
        unsafe {
            let storage = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, width as i32, height as i32);
            let framebuffer = gl.create_framebuffer().ok();
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::RENDERBUFFER, storage);
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &color);
            Target { framebuffer, width, height }
        }
    }

    /// How many fragments a frame draws, in all of its passes. Only desktop OpenGL counts them.
    pub fn shaded_pixels(&mut self, player: &mut Player, target: Target) -> u32 {
        self.shaded_pixels_of_part(player, target, None)
    }

    pub fn shaded_pixels_of_part(&mut self, player: &mut Player, target: Target, part: Option<Part>) -> u32 {
        let gl = self.gl();
        unsafe {
            let query = gl.create_query().unwrap();
            gl.begin_query(glow::SAMPLES_PASSED, query);
            player.render_part(self.renderer(), target, part).unwrap();
            gl.end_query(glow::SAMPLES_PASSED);
            gl.get_query_parameter_u32(query, glow::QUERY_RESULT)
        }
    }

    /// The bytes as they are, so with premultiplied alpha.
    pub fn read(&mut self, Target { framebuffer, width, height }: Target) -> Image {
        let gl = self.gl();
        let mut bytes = vec![0; (width * height * 4) as usize];
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            let pixels = glow::PixelPackData::Slice(Some(&mut bytes));
            gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
            assert_eq!(gl.get_error(), glow::NO_ERROR);
        }
        let upwards = Image::from_bytes([width, height], &bytes);
        Image::from_fn(upwards.size, |x, y| upwards.at(x, height - 1 - y))
    }

    /// The names of the context's textures. Drivers count them up from 1.
    pub fn textures(&mut self) -> Vec<NonZeroU32> {
        let gl = self.gl();
        (1..4096)
            .filter_map(NonZeroU32::new)
            .filter(|&name| unsafe { gl.is_texture(glow::NativeTexture(name)) })
            .collect()
    }
}

pub fn player(effect: &str, preset: &str, changes: Changes) -> Player {
    let mut player = Player::with_effect(&support::effect(effect));
    player.set_preset(preset).unwrap();
    changes.iter().for_each(|(name, value)| player.set(name, value.clone()).unwrap());
    player
}

pub fn shader(code: &str) -> Effect {
    Effect::from_shader(code, None).unwrap()
}

/// An effect that draws its picture as it is.
pub fn still() -> Player {
    player("haze", "", changes!(amplitude: 0))
}
