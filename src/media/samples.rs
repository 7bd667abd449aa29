//! A file's sound, decoded into a temporary file, so that its length takes no memory.

use super::{
    ffmpeg::{self, Process},
    file::{MediaFile, no_temporary_file},
    probe::Stream,
};
use crate::error::Result;
use glam::Vec2;
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
};

/// Each sample has the left channel and the right.
pub struct Samples {
    file: File,
    count: usize,
}

impl Samples {
    /// From the file's start until `end_s` at the latest.
    pub fn decode(source: &MediaFile, stream: &Stream, rate: u32, end_s: f64) -> Result<Self> {
        let file = tempfile::tempfile().map_err(no_temporary_file)?;
        // A browser plays one channel as loudly on both sides, where ffmpeg would share it out.
        let stereo = if stream.channels == 1 { "pan=stereo|c0=c0|c1=c0" } else { "aformat=channel_layouts=stereo" };
        let filters = format!("{stereo},aresample={rate}:async=1:first_pts=0");
        let mut command = ffmpeg::command("ffmpeg");
        command.args(ffmpeg::input(source)?).args(["-map", &format!("0:{}", stream.index), "-af", &filters]);
        command.args(["-t", &format!("{end_s:.6}"), "-f", "f32le", "pipe:1"]);
        command.stdout(file.try_clone().map_err(no_temporary_file)?);
        Process::spawn(&mut command, format!("read the sound of {source}"))?.finish()?;
        let count = file.metadata().map_err(no_temporary_file)?.len() as usize / size_of::<Vec2>();
        Ok(Self { file, count })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// It is silent before its start and after its end.
    pub fn read(&self, start: isize, count: usize) -> io::Result<Vec<Vec2>> {
        let mut samples = vec![Vec2::ZERO; count];
        let place = |at: isize| (at - start).clamp(0, count as isize) as usize;
        let heard = &mut samples[place(0)..place(self.count as isize)];
        let mut file = &self.file;
        file.seek(SeekFrom::Start((start.max(0) as usize * size_of::<Vec2>()) as u64))?;
        file.read_exact(bytemuck::cast_slice_mut(heard))?;
        Ok(samples)
    }
}
