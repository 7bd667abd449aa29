//! Plays an animated GIF, PNG or WebP. It holds one frame, and starts again to go back.

use super::{
    file::MediaFile,
    raster::{Corrections, damaged},
    streamed::Decoder,
};
use crate::{error::Result, player::Picture};
use image::{
    AnimationDecoder, Frame, Frames, ImageFormat, ImageResult,
    codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
    metadata::LoopCount,
};
use std::{io::Cursor, rc::Rc, time::Duration};

/// Browsers slow a frame that claims to last no longer than this down to `SLOWED`.
const TOO_BRIEF: Duration = Duration::from_millis(10);
const SLOWED: Duration = Duration::from_millis(100);

pub struct Animation {
    file: MediaFile,
    format: ImageFormat,
    corrections: Corrections,
    /// When each frame ends.
    ends_s: Vec<f64>,
    /// How many times it plays before its last frame stays.
    plays: f64,
    playing: Option<Playing>,
}

struct Playing {
    frames: Frames<'static>,
    index: usize,
    picture: Picture,
}

impl Animation {
    /// Nothing if the file has only one frame.
    pub fn open(file: &MediaFile, format: ImageFormat) -> Result<Option<Self>> {
        let bytes = file.read()?;
        let corrections = Corrections::read(file, &bytes, format)?;
        let Some((frames, plays)) = start(bytes, format).map_err(|cause| damaged(file, format, cause))? else {
            return Ok(None);
        };
        let add_delay = |elapsed: &mut Duration, frame: Frame| {
            let delay = Duration::from(frame.delay());
            *elapsed += if delay > TOO_BRIEF { delay } else { SLOWED };
            Some(elapsed.as_secs_f64())
        };
        // As in a browser, a file that is cut short plays the frames that it has.
        let ends_s: Vec<f64> = frames.map_while(ImageResult::ok).scan(Duration::ZERO, add_delay).collect();
        Ok((ends_s.len() > 1).then(|| Self { file: file.clone(), format, corrections, ends_s, plays, playing: None }))
    }

    fn index_at(&self, time_s: f64) -> usize {
        let last = self.ends_s.len() - 1;
        let length_s = self.ends_s[last];
        if time_s >= length_s * self.plays {
            return last;
        }
        self.ends_s.partition_point(|&end_s| end_s <= time_s % length_s).min(last)
    }

    fn play_to(&mut self, index: usize) -> Result<Playing> {
        let failed = |cause| damaged(&self.file, self.format, cause);
        let changed = || self.file.unreadable("changed while it was being read");
        let (mut frames, passed) = match self.playing.take() {
            Some(playing) if playing.index == index => return Ok(playing),
            Some(playing) if playing.index < index => (playing.frames, playing.index + 1),
            _ => (start(self.file.read()?, self.format).map_err(failed)?.ok_or_else(changed)?.0, 0),
        };
        let frame = frames.nth(index - passed).ok_or_else(changed)?.map_err(failed)?;
        Ok(Playing { frames, index, picture: self.corrections.apply(frame.into_buffer().into())? })
    }
}

impl Decoder for Animation {
    fn picture_at(&mut self, time_s: f64) -> Result<Picture> {
        let playing = self.play_to(self.index_at(time_s))?;
        Ok(self.playing.insert(playing).picture.clone())
    }

    fn release(&mut self) {
        self.playing = None;
    }

    fn length_s(&self) -> Option<f64> {
        self.ends_s.last().copied()
    }
}

/// The frames, and how many times they play. Nothing if the file cannot have several.
fn start(bytes: Rc<[u8]>, format: ImageFormat) -> ImageResult<Option<(Frames<'static>, f64)>> {
    let bytes = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => {
            // A GIF counts the times after the first.
            let (frames, repeats) = frames_of(GifDecoder::new(bytes)?);
            Some((frames, repeats + 1.0))
        }
        ImageFormat::Png => {
            let decoder = PngDecoder::new(bytes)?;
            if decoder.is_apng()? { Some(frames_of(decoder.apng()?)) } else { None }
        }
        ImageFormat::WebP => Some(WebPDecoder::new(bytes)?).filter(WebPDecoder::has_animation).map(frames_of),
        _ => None,
    })
}

fn frames_of(decoder: impl AnimationDecoder<'static>) -> (Frames<'static>, f64) {
    let count = match decoder.loop_count() {
        LoopCount::Infinite => f64::INFINITY,
        LoopCount::Finite(count) => count.get().into(),
    };
    (decoder.into_frames(), count)
}
