//! Draws on this thread while another encodes.

use super::{
    clip::{Clip, Encoder},
    gif::GifEncoder,
    pictures::PictureEncoder,
    video::VideoEncoder,
};
use crate::output::{Format, Staging};
use anyhow::Result;
use std::{panic, sync::mpsc, thread};

/// Enough to even out the two threads' pace. Memory holds no more than these, however long the clip.
const FRAMES_IN_WAITING: usize = 2;

/// `draw` gives each frame as sRGB with straight alpha, on its background.
pub fn encode(clip: &Clip, staging: &Staging, mut draw: impl FnMut(u32) -> Result<Vec<u8>>) -> Result<()> {
    let mut encoder: Box<dyn Encoder> = match clip.format {
        Format::Png | Format::Jpeg => Box::new(PictureEncoder::new(clip, staging)),
        Format::Gif => Box::new(GifEncoder::new(clip, &staging.file(0))?),
        Format::Mp4 | Format::Webm => Box::new(VideoEncoder::new(clip, &staging.file(0))?),
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel::<Vec<u8>>(FRAMES_IN_WAITING);
        let encoding =
            scope.spawn(|| (0..).zip(receiver).try_for_each(|(index, frame)| encoder.add(index, frame.as_chunks().0)));
        for index in 0..clip.frames {
            if sender.send(draw(index)?).is_err() {
                // The encoder has stopped, and will say why.
                break;
            }
        }
        drop(sender);
        encoding.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })?;
    encoder.finish()
}
