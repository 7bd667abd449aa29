//! A scene's sound: what its effects listen to, and the mix of that with its videos.

use super::{
    file::{MediaFile, no_temporary_file},
    probe::{Probe, Stream},
    samples::Samples,
    visual::Visual,
};
use crate::{
    animation::sound::{SAMPLE_RATE, SoundFile, WINDOW, window_at},
    document::ResolvedScene,
    error::{Result, within_limit},
};
use glam::Vec2;
use std::io::Write;

/// The samples a second of a soundtrack.
pub const SOUND_RATE: u32 = 48_000;
const RATE: f64 = SOUND_RATE as f64;
const MAX_SOUND_MINUTES: usize = 15;
/// The samples that are mixed at one volume. A fade's steps are then too fine to hear.
const BLOCK: usize = 96;

/// The scene's own sound, which plays once from its start.
pub struct Sound {
    file: MediaFile,
    stream: Stream,
    pub length_s: f64,
    pub analysis: SoundFile,
}

impl Sound {
    pub fn open(file: MediaFile) -> Result<Self> {
        let probe = Probe::of(&file)?;
        let stream = probe.sound().ok_or_else(|| file.unreadable("has no sound in it"))?.clone();
        let length_s = probe.duration_s(&file)?;
        within_limit((length_s / 60.0).ceil() as usize, MAX_SOUND_MINUTES, "minutes for a sound")
            .map_err(|error| error.within(&file))?;
        let samples = Samples::decode(&file, &stream, SAMPLE_RATE as u32, MAX_SOUND_MINUTES as f64 * 60.0)?;
        let analysis = SoundFile::new(samples.count(), move |start| {
            // A disk that cannot give back what it has just taken will fail the output too.
            let stereo = samples.read(start, WINDOW).unwrap_or_default();
            window_at(&stereo.iter().map(|sample| sample.element_sum() / 2.0).collect::<Vec<_>>(), 0)
        });
        Ok(Self { file, stream, length_s, analysis })
    }
}

/// All that can be heard in a scene, decoded.
pub struct Mixer<'a> {
    scene: &'a ResolvedScene,
    speed: f64,
    sound: Option<Samples>,
    /// By step, with the video's length.
    steps: Vec<Option<(Samples, f64)>>,
}

impl<'a> Mixer<'a> {
    /// Nothing if all is silent. It will not be asked for anything after the scene's time `end_s`.
    pub fn new(
        scene: &'a ResolvedScene,
        speed: f64,
        sound: Option<&Sound>,
        steps: &[Option<Visual>],
        end_s: f64,
    ) -> Result<Option<Self>> {
        let end_s = if scene.timing.is_clip { end_s.min(scene.timing.length_s) } else { end_s };
        let decode = |file, stream| Samples::decode(file, stream, SOUND_RATE, end_s);
        let mut heard = Vec::new();
        for (step, visual) in scene.steps.iter().zip(steps) {
            let video = visual.as_ref().filter(|_| step.is_heard);
            let track = video.and_then(|video| Some((&video.file, video.probe.as_ref()?.sound()?, video.length_s?)));
            heard
                .push(track.map(|(file, stream, length_s)| decode(file, stream).map(|it| (it, length_s))).transpose()?);
        }
        let sound = sound.map(|sound| decode(&sound.file, &sound.stream)).transpose()?;
        let is_heard = sound.is_some() || heard.iter().any(Option::is_some);
        Ok(is_heard.then_some(Self { scene, speed, sound, steps: heard }))
    }

    /// `start_s` is the scene's time, and `duration_s` the clock's.
    pub fn write(&self, start_s: f64, duration_s: f64, out: &mut dyn Write) -> Result<()> {
        let timing = &self.scene.timing;
        let count = (duration_s * RATE).round() as usize;
        let mut written = 0;
        while written < count {
            let time_s = timing.time_in_clip(start_s + written as f64 / RATE * self.speed);
            let left_s = if timing.is_clip { timing.length_s - time_s } else { f64::INFINITY };
            // A block ends with the clip, so that a loop starts again on the very sample.
            let length = if left_s > 0.0 { (left_s / self.speed * RATE).ceil() as usize } else { BLOCK };
            let mut block = vec![Vec2::ZERO; length.min(BLOCK).min(count - written)];
            if left_s > 0.0 {
                self.mix(time_s, &mut block)?;
            }
            out.write_all(bytemuck::cast_slice(&block)).map_err(no_temporary_file)?;
            written += block.len();
        }
        out.flush().map_err(no_temporary_file)
    }

    fn mix(&self, time_s: f64, block: &mut [Vec2]) -> Result<()> {
        if let Some(sound) = &self.sound {
            self.add(sound, time_s, 1.0, block)?;
        }
        for heard in self.scene.heard_at(time_s) {
            if let Some((samples, length_s)) = &self.steps[heard.step] {
                self.add(samples, (time_s - heard.entered_s) % length_s, heard.volume as f32, block)?;
            }
        }
        Ok(())
    }

    /// It is played faster or slower as a tape is, so its pitch changes too.
    fn add(&self, samples: &Samples, from_s: f64, volume: f32, block: &mut [Vec2]) -> Result<()> {
        let start = from_s * RATE;
        let count = (block.len() as f64 * self.speed) as usize + 3;
        let heard = samples.read(start as isize, count).map_err(no_temporary_file)?;
        for (index, mixed) in block.iter_mut().enumerate() {
            let place = start.fract() + index as f64 * self.speed;
            let before = place as usize;
            *mixed += heard[before].lerp(heard[before + 1], place.fract() as f32) * volume;
        }
        Ok(())
    }
}
