//! A picture that is decoded when it is drawn. So it can move, and a long sequence holds only the steps that show.

use crate::{
    error::Result,
    input::{
        pairing::Thumbnail,
        viewport::{Placement, Rect},
    },
    player::{Picture, PictureData},
    render::Destination,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

/// A time that falls on the start of a frame should not be rounded into the frame before.
const NUDGE_S: f64 = 1e-4;

pub trait Decoder {
    /// The time is the file's own. Past its end it starts again, unless the file says otherwise.
    fn picture_at(&mut self, time_s: f64) -> Result<Picture>;

    /// Frees what can be had again.
    fn release(&mut self);

    /// Nothing for a picture that does not move.
    fn length_s(&self) -> Option<f64>;
}

pub struct Streamed {
    decoder: RefCell<Box<dyn Decoder>>,
    time_s: Cell<f64>,
}

impl Streamed {
    /// Decodes the first frame, which gives the size and shows that the file is sound.
    pub fn open(mut decoder: Box<dyn Decoder>) -> Result<(Picture, Rc<Self>)> {
        let size = decoder.picture_at(0.0)?.size;
        let streamed = Rc::new(Self { decoder: decoder.into(), time_s: Cell::new(0.0) });
        Ok((Picture::new(size, streamed.clone()), streamed))
    }

    /// Returns whether it may now look different.
    pub fn set_time(&self, time_s: f64) -> bool {
        self.time_s.replace(time_s) != time_s && self.decoder.borrow().length_s().is_some()
    }

    pub fn release(&self) {
        self.decoder.borrow_mut().release();
    }
}

impl PictureData for Streamed {
    fn upload(&self, placement: Placement, destination: Destination) -> Result<()> {
        self.decoder.borrow_mut().picture_at(self.time_s.get() + NUDGE_S)?.data.upload(placement, destination)
    }

    /// Of the first frame, so that a morph is the same wherever a clip starts.
    fn thumbnail(&self, frame: Rect, placement: Placement, bytes: &mut Thumbnail) -> Result<()> {
        self.decoder.borrow_mut().picture_at(0.0)?.data.thumbnail(frame, placement, bytes)
    }
}
