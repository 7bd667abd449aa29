//! Reads a video's frames from ffmpeg, one at a time.

use super::{
    ffmpeg::{self, Process},
    file::MediaFile,
    probe::{Probe, Stream},
    streamed::Decoder,
};
use crate::{error::Result, player::Picture};
use std::{io::Read, process::Stdio};

/// Up to this far ahead it decodes on, and further it starts again from a key frame.
const NEAR_S: f64 = 2.0;
/// A file whose frames come unevenly claims a rate of up to 1000 or more, or none.
const MAX_FRAME_RATE: f64 = 120.0;
const UNEVEN_FRAME_RATE: f64 = 60.0;
/// Browsers take a video that does not name its colours for BT.709 from this height on, and ffmpeg never does.
const HIGH_DEFINITION: u32 = 720;

pub struct Video {
    file: MediaFile,
    stream: Stream,
    frame_rate: f64,
    duration_s: f64,
    playing: Option<Playing>,
}

struct Playing {
    process: Process,
    index: u64,
    picture: Picture,
}

impl Video {
    pub fn open(file: &MediaFile, probe: &Probe) -> Result<Self> {
        let stream = probe.video().ok_or_else(|| file.unreadable("has no picture in it"))?.clone();
        let (width, height) = stream.shown_size();
        Picture::count_pixels(width, height).map_err(|error| error.within(file))?;
        let frame_rate = stream.frame_rate().filter(|&rate| rate <= MAX_FRAME_RATE).unwrap_or(UNEVEN_FRAME_RATE);
        let duration_s = probe.duration_s(file)?.max(frame_rate.recip());
        Ok(Self { file: file.clone(), stream, frame_rate, duration_s, playing: None })
    }

    fn play_to(&mut self, index: u64) -> Result<Playing> {
        let near = (NEAR_S * self.frame_rate) as u64;
        let (mut process, next) = match self.playing.take() {
            Some(playing) if playing.index == index => return Ok(playing),
            Some(it) if (it.index..=it.index + near).contains(&index) => (it.process, it.index + 1),
            _ => (self.start_at(index)?, index),
        };
        let (width, height) = self.stream.shown_size();
        let mut rgba = vec![0; width as usize * height as usize * 4];
        for _ in next..=index {
            process.stdout().read_exact(&mut rgba).map_err(|_| process.failure())?;
        }
        Ok(Playing { process, index, picture: Picture::from_rgba(width, height, rgba)? })
    }

    fn start_at(&self, index: u64) -> Result<Process> {
        let Self { file, stream, frame_rate, .. } = self;
        let mut command = ffmpeg::command("ffmpeg");
        if stream.has_side_alpha() {
            // ffmpeg's own decoders drop it.
            command.args(["-c:v", if stream.codec_name == "vp8" { "libvpx" } else { "libvpx-vp9" }]);
        }
        if index > 0 {
            // An accurate seek would skip the frame that is showing at that time. The `fps` filter keeps it.
            command.args(["-noaccurate_seek", "-ss", &format!("{:.6}", index as f64 / frame_rate)]);
        }
        let (width, height) = stream.shown_size();
        let matrix = if stream.color_space.is_none() && stream.height >= HIGH_DEFINITION { "bt709" } else { "auto" };
        // The last frame stays, since the sound may go on for longer.
        let filters = format!(
            "tpad=stop=-1:stop_mode=clone,fps={frame_rate}:start_time=0,\
             scale={width}:{height}:in_color_matrix={matrix}:flags=bilinear+accurate_rnd+full_chroma_int"
        );
        command.args(ffmpeg::input(file)?).args(["-map", &format!("0:{}", stream.index), "-vf", &filters]);
        command.args(["-f", "rawvideo", "-pix_fmt", "rgba", "pipe:1"]).stdout(Stdio::piped());
        Process::spawn(&mut command, format!("read {file}"))
    }
}

impl Decoder for Video {
    fn picture_at(&mut self, time_s: f64) -> Result<Picture> {
        let playing = self.play_to((time_s % self.duration_s * self.frame_rate) as u64)?;
        Ok(self.playing.insert(playing).picture.clone())
    }

    fn release(&mut self) {
        self.playing = None;
    }

    fn length_s(&self) -> Option<f64> {
        Some(self.duration_s)
    }
}
