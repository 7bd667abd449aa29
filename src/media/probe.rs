//! Asks ffprobe what is in a file of video or sound.

use super::{
    ffmpeg::{self, Process},
    file::MediaFile,
};
use crate::error::Result;
use serde::{Deserialize, de::DeserializeOwned};
use std::{collections::HashMap, io::BufReader, process::Stdio};

#[derive(Deserialize)]
pub struct Probe {
    streams: Vec<Stream>,
    format: Container,
}

#[derive(Deserialize)]
struct Container {
    duration: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Stream {
    pub index: u32,
    pub codec_name: String,
    pub color_space: Option<String>,
    pub channels: u32,
    pub height: u32,
    width: u32,
    codec_type: String,
    sample_aspect_ratio: String,
    r_frame_rate: String,
    side_data_list: Vec<SideData>,
    disposition: HashMap<String, u32>,
    tags: HashMap<String, String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct SideData {
    rotation: f64,
}

#[derive(Deserialize)]
struct Packets {
    packets: Vec<Packet>,
}

#[derive(Deserialize)]
struct Packet {
    pts_time: Option<String>,
    duration_time: Option<String>,
}

impl Probe {
    pub fn of(file: &MediaFile) -> Result<Self> {
        ask(file, &["-show_streams", "-show_format"])
    }

    /// An album's cover does not count.
    pub fn video(&self) -> Option<&Stream> {
        self.streams.iter().find(|it| it.codec_type == "video" && it.disposition.get("attached_pic") != Some(&1))
    }

    pub fn sound(&self) -> Option<&Stream> {
        self.streams.iter().find(|stream| stream.codec_type == "audio")
    }

    /// A recording from a browser does not say, and has to be read to its end.
    pub fn duration_s(&self, file: &MediaFile) -> Result<f64> {
        let seconds = |text: &Option<String>| text.as_ref()?.parse::<f64>().ok();
        if let Some(duration_s) = seconds(&self.format.duration) {
            return Ok(duration_s);
        }
        let Packets { packets } = ask(file, &["-show_entries", "packet=pts_time,duration_time"])?;
        let end_s = |it: &Packet| Some(seconds(&it.pts_time)? + seconds(&it.duration_time).unwrap_or(0.0));
        Ok(packets.iter().filter_map(end_s).fold(0.0, f64::max))
    }
}

impl Stream {
    /// Upright, and with square pixels.
    pub fn shown_size(&self) -> (u32, u32) {
        let width = (f64::from(self.width) * ratio(&self.sample_aspect_ratio).unwrap_or(1.0)).round() as u32;
        let is_on_its_side = self.side_data_list.iter().any(|it| it.rotation.abs() % 180.0 == 90.0);
        if is_on_its_side { (self.height, width) } else { (width, self.height) }
    }

    pub fn frame_rate(&self) -> Option<f64> {
        ratio(&self.r_frame_rate)
    }

    /// Whether it is a WebM's picture with a second one for its alpha.
    pub fn has_side_alpha(&self) -> bool {
        self.tags.iter().any(|(name, value)| name.eq_ignore_ascii_case("alpha_mode") && value == "1")
    }
}

/// From such as `30000/1001` or `4:3`.
fn ratio(text: &str) -> Option<f64> {
    let (over, under) = text.split_once(['/', ':'])?;
    Some(over.parse::<f64>().ok()? / under.parse::<f64>().ok()?).filter(|ratio| ratio.is_normal())
}

fn ask<Answer: DeserializeOwned>(file: &MediaFile, question: &[&str]) -> Result<Answer> {
    let mut command = ffmpeg::command("ffprobe");
    command.args(["-of", "json"]).args(question).args(ffmpeg::input(file)?).stdout(Stdio::piped());
    let mut process = Process::spawn(&mut command, format!("read {file} as video or sound"))?;
    let answer =
        serde_json::Value::deserialize(&mut serde_json::Deserializer::from_reader(BufReader::new(process.stdout())));
    process.finish()?;
    answer.and_then(serde_json::from_value).map_err(|cause| file.unreadable(format_args!("cannot be probed: {cause}")))
}
