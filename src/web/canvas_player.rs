//! The page's side of a player for a Rust program: its size, its pointer and its context.

use super::{
    budget::Budget,
    engine::{Callbacks, Engine},
    surface::Surface,
    widget::{Layout, Widget},
};
use crate::{
    error::{Error, ErrorCode, Result},
    event::Event,
    player::{Picture, Player},
    render::Destination,
};
use glam::Vec2;
use std::{cell::RefCell, fmt, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{
    HtmlCanvasElement, ImageBitmap, OffscreenCanvas, OffscreenCanvasRenderingContext2d, PointerEvent, ResizeObserver,
};

const EVENTS: [&str; 6] =
    ["pointermove", "pointerdown", "pointerup", "pointerleave", "webglcontextlost", "webglcontextrestored"];
/// It has one widget, on one surface.
const ID: u32 = 0;

/// Plays a [`Player`] on a canvas until it is dropped.
///
/// It follows the canvas's size and the pointer, recovers from a lost context, lowers quality under load, and draws only
/// as many frames and pixels as can be seen. A frame that cannot be drawn is logged to the console.
///
/// ```no_run
/// # fn run(canvas: web_sys::HtmlCanvasElement) -> motefx::Result<()> {
/// let playing = motefx::web::CanvasPlayer::new(canvas, motefx::Player::new("orb")?)?;
/// playing.update(|player| player.set("rate", 2))?;
/// # Ok(())
/// # }
/// ```
pub struct CanvasPlayer {
    page: Rc<Page>,
    resizes: ResizeObserver,
    on_event: Closure<dyn Fn(web_sys::Event)>,
    _on_resize: Closure<dyn Fn()>,
    _on_frame: Closure<dyn Fn(f64)>,
    _on_timer: Closure<dyn Fn()>,
}

struct Page {
    canvas: HtmlCanvasElement,
    engine: RefCell<Engine>,
}

impl CanvasPlayer {
    /// Fails if the canvas has no WebGL2 context to give.
    pub fn new(canvas: HtmlCanvasElement, player: Player) -> Result<Self> {
        let mut engine = Engine::default();
        let mut widget = Widget::new(ID, ID, player);
        widget.set_budget(Budget { is_automatic: true, ..Budget::default() });
        widget.adopt_player_clock();
        engine.widgets.push(widget);
        engine.open_surface(Surface::open(ID, canvas.clone())?);
        hold_size(&canvas);

        let page = Rc::new(Page { canvas, engine: RefCell::new(engine) });
        let [for_events, for_resizes, for_frames, for_timers] = [(); 4].map(|()| page.clone());
        let on_event = Closure::<dyn Fn(_)>::new(move |event| for_events.handle(event));
        let on_resize = Closure::<dyn Fn()>::new(move || for_resizes.change(|_| {}));
        let on_frame = Closure::<dyn Fn(_)>::new(move |now_ms| for_frames.frame(now_ms));
        let on_timer = Closure::<dyn Fn()>::new(move || for_timers.engine.borrow_mut().wake());
        page.engine.borrow_mut().callbacks = Some(Callbacks {
            on_frame: on_frame.as_ref().clone().unchecked_into(),
            on_timer: on_timer.as_ref().clone().unchecked_into(),
        });
        let resizes = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
        resizes.observe(&page.canvas);
        for name in EVENTS {
            page.canvas.add_event_listener_with_callback(name, on_event.as_ref().unchecked_ref()).unwrap_throw();
        }
        page.change(|_| {});
        Ok(Self { page, resizes, on_event, _on_resize: on_resize, _on_frame: on_frame, _on_timer: on_timer })
    }

    /// Changes or reads the player, and has the change drawn. An effect that needs a picture waits until it has one.
    ///
    /// # Panics
    ///
    /// If `change` calls this again.
    pub fn update<T>(&self, change: impl FnOnce(&mut Player) -> T) -> T {
        self.page.change(change)
    }
}

impl fmt::Debug for CanvasPlayer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("CanvasPlayer").field("canvas", &self.page.canvas).finish_non_exhaustive()
    }
}

impl Drop for CanvasPlayer {
    fn drop(&mut self) {
        self.resizes.disconnect();
        for name in EVENTS {
            self.page
                .canvas
                .remove_event_listener_with_callback(name, self.on_event.as_ref().unchecked_ref())
                .unwrap_throw();
        }
        let mut engine = self.page.engine.borrow_mut();
        engine.surfaces.drain(..).for_each(Surface::destroy);
        engine.schedule();
    }
}

impl Page {
    fn change<T>(&self, change: impl FnOnce(&mut Player) -> T) -> T {
        let engine = &mut *self.engine.borrow_mut();
        let widget = &mut engine.widgets[0];
        let result = change(widget.player_now());
        widget.adopt_player_clock();
        let size = self.css_size();
        let pixel_ratio = web_sys::window().map_or(1.0, |window| window.device_pixel_ratio() as f32);
        widget.set_layout(Layout { size, bleed: 0.0, pixel_ratio });
        widget.set_visible(size.min_element() > 0.0 && widget.player.check_sources().is_ok());
        widget.plan(&engine.display);
        engine.schedule();
        result
    }

    fn frame(&self, now_ms: f64) {
        for (_, event) in self.engine.borrow_mut().frame(now_ms) {
            if let Event::Failed { error } = event {
                web_sys::console::warn_1(&format!("motefx: {error}").into());
            }
        }
    }

    fn handle(&self, event: web_sys::Event) {
        if let Some(pointer) = event.dyn_ref::<PointerEvent>() {
            let share = Vec2::new(pointer.offset_x() as f32, pointer.offset_y() as f32) / self.css_size();
            let place = (event.type_() != "pointerleave").then_some([share.x, 1.0 - share.y]);
            self.change(|player| player.set_pointer(place, pointer.buttons() > 0));
        } else if event.type_() == "webglcontextlost" {
            // Without this the browser never restores the context.
            event.prevent_default();
            self.engine.borrow_mut().close_surface(ID);
        } else if let Ok(surface) = Surface::open(ID, self.canvas.clone()) {
            self.engine.borrow_mut().open_surface(surface);
        }
    }

    fn css_size(&self) -> Vec2 {
        Vec2::new(self.canvas.client_width() as f32, self.canvas.client_height() as f32)
    }
}

/// A canvas that CSS does not size takes that of its pixels, so it would grow with every frame on a dense screen.
fn hold_size(canvas: &HtmlCanvasElement) {
    let size = format!("{}px {}px", canvas.width(), canvas.height());
    canvas.style().set_property("contain", "size").unwrap_throw();
    canvas.style().set_property("contain-intrinsic-size", &size).unwrap_throw();
}

/// Copies a picture that the browser has decoded, such as `createImageBitmap` makes of an uploaded file.
pub fn picture_from_bitmap(bitmap: &ImageBitmap) -> Result<Picture> {
    let [width, height] = [bitmap.width(), bitmap.height()];
    if width == 0 || height == 0 {
        return Err(Error::new(ErrorCode::SourceFormat, "The bitmap is empty or closed. Give one that has pixels."));
    }
    Picture::count_pixels(width, height)?;
    let read = || {
        let context: OffscreenCanvasRenderingContext2d =
            OffscreenCanvas::new(width, height).ok()?.get_context("2d").ok()??.unchecked_into();
        context.draw_image_with_image_bitmap(bitmap, 0.0, 0.0).ok()?;
        context.get_image_data(0.0, 0.0, width.into(), height.into()).ok()
    };
    Picture::from_rgba(width, height, read().ok_or_else(Destination::unreadable)?.data().0)
}
