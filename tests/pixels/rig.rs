use crate::support::{Changes, layer};
use glam::{UVec2, Vec2};
use motefx::{
    input::{sources::SourceInfo, viewport::View},
    passes::{Passes, Slot},
    render::{Job, Renderer},
    scene::{Scene, compose::compose},
};
use std::cell::RefCell;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

pub const SEED: u32 = 4242;

thread_local!(static GPU: RefCell<Renderer> = RefCell::new(new_gpu()));

pub fn new_gpu() -> Renderer {
    Renderer::from_webgl2(canvas().get_context("webgl2").unwrap().unwrap().unchecked_ref()).unwrap()
}

fn canvas() -> HtmlCanvasElement {
    web_sys::window().unwrap().document().unwrap().create_element("canvas").unwrap().unchecked_into()
}

pub struct Image {
    pub size: UVec2,
    bytes: Vec<u8>,
}

impl Image {
    pub fn from_fn(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Self {
        let pixel = |index| {
            let [r, g, b] = color(index % width, index / width);
            [r, g, b, 255]
        };
        Self { size: UVec2::new(width, height), bytes: (0..width * height).flat_map(pixel).collect() }
    }

    pub fn rgb(&self, x: u32, y: u32) -> [f32; 3] {
        [0, 1, 2].map(|channel| self.bytes[((y * self.size.x + x) * 4) as usize + channel].into())
    }

    /// Each pixel's centre and colour.
    pub fn pixels(&self) -> impl Iterator<Item = (Vec2, [f32; 3])> {
        (0..self.size.y)
            .flat_map(move |y| (0..self.size.x).map(move |x| (UVec2::new(x, y).as_vec2() + 0.5, self.rgb(x, y))))
    }

    /// The centre of a channel's light, and the area in pixels that it would fill at full brightness.
    pub fn spot(&self, channel: usize) -> (Vec2, f32) {
        let (moment, total) = self
            .pixels()
            .fold((Vec2::ZERO, 0.0), |(moment, total), (at, rgb)| (moment + at * rgb[channel], total + rgb[channel]));
        (moment / total, total / 255.0)
    }
}

pub struct Shot<'a> {
    pub effect: &'a str,
    pub changes: Changes<'a>,
    pub time_s: f64,
    pub size: [u32; 2],
    /// Of the same size as the shot.
    pub picture: Option<&'a Image>,
}

impl Shot<'_> {
    pub fn take(&self) -> Image {
        self.take_with(|_| {})
    }

    /// Draws the classic preset, after `amend` has had its say on the passes.
    pub fn take_with(&self, amend: impl Fn(&mut Passes)) -> Image {
        let size = UVec2::from(self.size);
        let view = View::exact(size, 4096);
        let mut scene = Scene::default();
        scene.layers.push(layer(0, self.effect, "classic", self.changes));
        scene.inputs.seed = SEED;
        scene.inputs.sources.set(Slot::Source, self.picture.map(|picture| SourceInfo::Picture(picture.size.as_vec2())));
        scene.seek(self.time_s);
        while !scene.advance(0.0, view) {}
        let mut passes = Passes::default();
        compose(&scene, &mut passes);
        amend(&mut passes);

        let bytes = GPU.with_borrow_mut(|renderer| {
            renderer.take_over_state();
            if let Some(picture) = self.picture {
                renderer.destination(1, Slot::Source, true).write_canvas(&paint(picture)).unwrap();
            }
            let job = Job { owner: 1, framebuffer: None, size_px: size, seed: SEED, tables: &scene };
            renderer.draw_for_reading(&job, &mut passes).unwrap();
            renderer.read_pixels(size)
        });
        Image { size, bytes }
    }
}

fn paint(image: &Image) -> HtmlCanvasElement {
    let canvas = canvas();
    canvas.set_width(image.size.x);
    canvas.set_height(image.size.y);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    context
        .put_image_data(&ImageData::new_with_u8_clamped_array(Clamped(&image.bytes), image.size.x).unwrap(), 0.0, 0.0)
        .unwrap();
    canvas
}
