//! A folder in which to run the command, and ways to read what it has written.

use image::{Rgba, RgbaImage};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};
use tempfile::TempDir;

pub const MOTEFX: &str = env!("CARGO_BIN_EXE_motefx");
/// Shows its picture as it is.
pub const PLAIN: &str = "render --effect haze --set amplitude=0";

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

/// It is also the command's folder for temporary files, so that any that are left behind show.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.made_room_for(name), content).unwrap();
    }

    /// 48 by 32 pixels of one colour.
    pub fn paint(&self, name: &str, color: [u8; 4]) {
        RgbaImage::from_pixel(48, 32, Rgba(color)).save(self.made_room_for(name)).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// What is in one of its folders, hidden or not.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split at its spaces.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("TMPDIR", self.0.path());
        command
    }

    /// Returns what it said.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        text(&succeeded(&mut self.command(MOTEFX, line)).stderr)
    }

    /// Renders a PNG.
    #[track_caller]
    pub fn still(&self, line: &str) -> RgbaImage {
        self.run(&format!("{line} -o still.png"));
        self.image("still.png")
    }

    /// It must fail, name the cause, and leave nothing behind.
    #[track_caller]
    pub fn assert_refuses(&self, line: &str, cause: &str) {
        let before = self.names("");
        assert_has(&failed(&mut self.command(MOTEFX, line)), cause);
        assert_eq!(self.names(""), before, "{line}");
    }

    /// Returns its output.
    #[track_caller]
    pub fn ffmpeg(&self, line: &str) -> Vec<u8> {
        succeeded(&mut self.command("ffmpeg", &format!("-v error {line}"))).stdout
    }

    /// A clip's streams, as ffprobe has them.
    pub fn streams(&self, name: &str) -> Vec<Value> {
        let mut ffprobe = self.command("ffprobe", "-v error -of json -count_frames -show_streams");
        let answer: Value = serde_json::from_slice(&succeeded(ffprobe.arg(self.path(name))).stdout).unwrap();
        answer["streams"].as_array().unwrap().clone()
    }

    fn made_room_for(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).unwrap();
        path
    }
}

#[track_caller]
pub fn succeeded(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", text(&output.stderr));
    output
}

/// Returns what it said. A panic's status is 101.
#[track_caller]
pub fn failed(command: &mut Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    assert!(matches!(status.code(), Some(1 | 2)), "{command:?} ended with {status}: {}", text(&stderr));
    text(&stderr)
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// A scene of format 3 that shows its pictures as they are. `fields` are JSON.
pub fn plain_scene(fields: &str) -> String {
    format!(r#"{{ "motefx": 3, "layers": [{{ "effect": "haze", "params": {{ "amplitude": 0 }} }}], {fields} }}"#)
}

pub fn scene_of_picture(url: &str) -> String {
    plain_scene(&format!(r#""steps": [{{ "picture": {{ "kind": "url", "url": "{url}" }} }}]"#))
}

pub fn middle(image: &RgbaImage) -> [u8; 4] {
    image[(image.width() / 2, image.height() / 2)].0
}

#[track_caller]
pub fn assert_has(said: &str, part: &str) {
    assert!(said.contains(part), "{part:?} is not in: {said}");
}

#[track_caller]
pub fn assert_color(found: [u8; 4], expected: [u8; 4], limit: u8) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= limit);
    assert!(is_near, "{found:?} is not within {limit} of {expected:?}");
}
