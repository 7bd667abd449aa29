//! MP4 and WebM, through ffmpeg.

use super::{
    clip::{Clip, Encoder},
    yuv::to_yuv,
};
use crate::output::Format;
use anyhow::Result;
use motefx::media::{
    SOUND_RATE,
    ffmpeg::{self, Process},
};
use std::{io::Write, path::Path, process::Stdio};

const BT709: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";
/// Fine particles need far more bits than camera footage does. With its index first, an MP4 plays while it downloads.
const MP4: &str = "-c:v libx264 -preset superfast -crf 20 -c:a aac -b:a 192k -movflags +faststart -f mp4";
const WEBM: &str =
    "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -crf 24 -b:v 0 -c:a libopus -b:a 160k -f webm";

pub struct VideoEncoder<'a> {
    clip: &'a Clip,
    process: Process,
    planes: Vec<u8>,
}

impl<'a> VideoEncoder<'a> {
    pub fn new(clip: &'a Clip, path: &Path) -> Result<Self> {
        let Clip { width, height, fps, .. } = clip;
        let (name, settings) = if clip.format == Format::Mp4 { ("an MP4", MP4) } else { ("a WebM", WEBM) };
        let layout = if clip.has_alpha() { "yuva420p" } else { "yuv420p" };
        let mut command = ffmpeg::command("ffmpeg");
        // The frames are tagged on their way in too, or ffmpeg 7 would convert them.
        let frames = format!("-f rawvideo -pix_fmt {layout} -s {width}x{height} -framerate {fps} {BT709} -i pipe:0");
        command.args(frames.split(' ')).stdin(Stdio::piped());
        if let Some(soundtrack) = &clip.soundtrack {
            command.args(format!("-f f32le -ar {SOUND_RATE} -ac 2 -i").split(' ')).arg(ffmpeg::file_url(soundtrack));
        }
        command.args(BT709.split(' ')).args(settings.split(' ')).arg(ffmpeg::file_url(path));
        Ok(Self { clip, process: Process::spawn(&mut command, format!("write {name}"))?, planes: Vec::new() })
    }
}

impl Encoder for VideoEncoder<'_> {
    fn add(&mut self, _index: u32, pixels: &[[u8; 4]]) -> Result<()> {
        to_yuv(pixels, self.clip.width as usize, self.clip.has_alpha(), &mut self.planes);
        Ok(self.process.stdin().write_all(&self.planes).map_err(|_| self.process.failure())?)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        Ok(self.process.finish()?)
    }
}
