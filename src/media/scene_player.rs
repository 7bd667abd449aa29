//! A player with a scene's files, which keeps its videos and its sound in step with its time.

use super::{
    bundle::SceneBundle,
    layers,
    soundtrack::{Mixer, Sound},
    streamed::Streamed,
    visual::{Shape, Visual},
    words,
};
use crate::{
    animation::step_timing::entered_at,
    document::{PictureRef, ResolvedScene, Words},
    error::{Error, Result, clamped},
    limits::MAX_TIME_S,
    passes::Slot,
    player::{Picture, Player, Step},
    render::{Renderer, Target},
    scene::step_blend::StepBlend,
};
use glam::UVec2;
use std::{fmt, io::Write, path::Path};

/// Of the short side, on each side.
const MAX_MARGIN: f64 = 0.45;

/// Plays a scene a frame at a time. Times are the scene's own, which pass [`Player::speed`] times as fast as the clock's.
///
/// Frames come quickest in order. A clip starts again after its length, or stays at its end, as the scene says.
pub struct ScenePlayer {
    player: Player,
    scene: ResolvedScene,
    size_px: UVec2,
    /// By step, where its picture shows.
    steps: Vec<Option<Visual>>,
    /// With their steps, where they show.
    words: Vec<(usize, Words)>,
    /// The picture to morph to, and the mask.
    extras: Vec<(Slot, Visual)>,
    sound: Option<Sound>,
    has_started: bool,
    held_shaders: Vec<usize>,
    missing_letters: String,
}

impl ScenePlayer {
    /// Reads a scene file, to be drawn at this size in pixels.
    pub fn open(path: impl AsRef<Path>, width: u32, height: u32) -> Result<Self> {
        Self::new(&SceneBundle::open(path)?, width, height)
    }

    /// Opens all the files that the scene shows, and names the first that cannot be read.
    pub fn new(bundle: &SceneBundle, width: u32, height: u32) -> Result<Self> {
        let document = &bundle.document;
        let (scene, player) = layers::build(bundle)?;
        let open = |picture: &PictureRef| Visual::open(bundle.picture(picture)?);
        let mut steps = Vec::new();
        for (index, step) in scene.steps.iter().enumerate() {
            let visual = step.picture.as_ref().map(open).transpose()?;
            visual.iter().flat_map(|it| &it.stream).filter(|_| index > 0).for_each(|stream| stream.release());
            steps.push(visual);
        }
        let mut extras = Vec::new();
        for (slot, picture) in [(Slot::To, &scene.to), (Slot::Mask, &scene.mask)] {
            extras.extend(picture.as_ref().map(open).transpose()?.map(|visual| (slot, visual)));
        }
        let with_words = (0..steps.len()).filter(|&index| scene.steps[index].words.is_some());
        let mut playing = Self {
            words: with_words.map(|index| (index, document.steps[index].words.clone())).collect(),
            sound: document.sound.as_ref().map(|id| Sound::open(bundle.file(id)?)).transpose()?,
            held_shaders: (0..document.layers.len()).filter(|&index| document.layers[index].look.is_held).collect(),
            size_px: UVec2::ONE,
            has_started: false,
            missing_letters: String::new(),
            player,
            scene,
            steps,
            extras,
        };
        playing.give_sources()?;
        playing.resize(width, height, 0.0)?;
        Ok(playing)
    }

    /// Changes its size in pixels, and the clear room round its sources, as a share of the short side.
    pub fn resize(&mut self, width: u32, height: u32, margin: f64) -> Result<()> {
        if width == 0 || height == 0 {
            return Err(Error::invalid("size", format_args!("{width}x{height}"), "at least one pixel a side"));
        }
        if !(0.0..=MAX_MARGIN).contains(&margin) {
            return Err(Error::invalid("margin", margin, &format!("a share of the short side from 0 to {MAX_MARGIN}")));
        }
        let size_px = UVec2::new(width, height);
        let inner_px = size_px.as_dvec2() - 2.0 * margin * f64::from(size_px.min_element());
        let ratio = inner_px.x / inner_px.y;
        self.missing_letters.clear();
        for (index, words) in &self.words {
            let drawn = words::draw(&words.lines(ratio), ratio)?;
            self.player.fill_slot(self.slot_of(*index), Some(Picture { is_words: true, ..drawn.picture }.into()));
            self.missing_letters += &drawn.missing;
        }
        self.size_px = size_px;
        self.player.margin = margin as f32;
        Ok(())
    }

    /// What plays, with its timing.
    pub fn scene(&self) -> &ResolvedScene {
        &self.scene
    }

    /// The player that draws it, for changing its values as it plays.
    pub fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    /// That of the first picture or video among its steps.
    pub fn source_shape(&self) -> Option<Shape> {
        self.steps.iter().flatten().find_map(Visual::shape)
    }

    /// How long its sound takes, or else the video or the animation that is its first step.
    pub fn media_length_s(&self) -> Option<f64> {
        self.sound.as_ref().map(|sound| sound.length_s).or_else(|| self.steps[0].as_ref()?.length_s)
    }

    /// A time at which the effect is well under way, and any picture can still be made out.
    pub fn still_time(&self) -> f64 {
        let timing = &self.scene.timing;
        let runs = self.player.scene.layers.iter().any(|layer| layer.has_progress());
        timing.still_s.unwrap_or_else(|| if runs { 0.22 * timing.length_s } else { self.player.poster_time() })
    }

    /// Sentences on what will not look as its maker meant.
    pub fn warnings(&self) -> Vec<String> {
        let held = |index| format!("The shader of layers.{index} does not run, because it has \"isHeld\".");
        let mut warnings: Vec<String> = self.held_shaders.iter().map(held).collect();
        if !self.missing_letters.is_empty() {
            let letters = &self.missing_letters;
            warnings.push(format!("No font on this machine has \"{letters:.20}\". Install one, such as a Noto font."));
        }
        warnings
    }

    /// The frame at a time, as [`Player::snapshot`] gives it.
    pub fn snapshot(&mut self, renderer: &mut Renderer, time_s: f64) -> Result<Vec<u8>> {
        let UVec2 { x: width, y: height } = self.size_px;
        self.draw_at(time_s, |player| player.snapshot(renderer, width, height))
    }

    /// The same over a colour, as [`Player::snapshot_over`] gives it.
    pub fn snapshot_over(&mut self, renderer: &mut Renderer, time_s: f64, color: [u8; 3]) -> Result<Vec<u8>> {
        let UVec2 { x: width, y: height } = self.size_px;
        self.draw_at(time_s, |player| player.snapshot_over(renderer, width, height, color))
    }

    /// Draws the frame at a time into a framebuffer, as [`Player::render`] does. `None` is the window.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        framebuffer: Option<glow::Framebuffer>,
        time_s: f64,
    ) -> Result<()> {
        let target = Target { framebuffer, width: self.size_px.x, height: self.size_px.y };
        self.draw_at(time_s, |player| player.render(renderer, target))
    }

    /// Writes what is heard from a time on, for `duration_s` of the clock: pairs of `f32` for the left and the right, at
    /// [`SOUND_RATE`](super::SOUND_RATE). Returns false, and writes nothing, if the scene has no sound.
    pub fn write_sound(&self, start_s: f64, duration_s: f64, mut out: impl Write) -> Result<bool> {
        let start_s = clamped("time", start_s, 0.0, MAX_TIME_S)?;
        let duration_s = clamped("duration", duration_s, 0.0, MAX_TIME_S)?;
        let speed = self.player.speed();
        if speed == 0.0 {
            return Ok(false);
        }
        let mixer = Mixer::new(&self.scene, speed, self.sound.as_ref(), &self.steps, start_s + duration_s * speed)?;
        Ok(mixer.map(|mixer| mixer.write(start_s, duration_s, &mut out)).transpose()?.is_some())
    }

    fn is_sequence(&self) -> bool {
        self.steps.len() > 1
    }

    fn slot_of(&self, step: usize) -> Slot {
        if self.is_sequence() { Slot::Step(step) } else { Slot::Source }
    }

    /// Words get their pictures once the size is known.
    fn give_sources(&mut self) -> Result<()> {
        if self.is_sequence() {
            let blank = Picture::from_rgba(1, 1, [0; 4])?;
            self.player.set_steps(self.scene.steps.iter().map(|step| Step::new(blank.clone()).hold(step.hold_s)))?;
        }
        for (index, visual) in self.steps.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?))) {
            self.player.fill_slot(self.slot_of(index), Some(visual.source.clone()));
        }
        for (slot, visual) in &self.extras {
            self.player.fill_slot(*slot, Some(visual.picture()?.into()));
        }
        Ok(())
    }

    fn draw_at<T>(&mut self, time_s: f64, draw: impl FnOnce(&mut Player) -> Result<T>) -> Result<T> {
        let time_s = self.scene.timing.time_in_clip(clamped("time", time_s, 0.0, MAX_TIME_S)?);
        // Running on replays nothing, so a long clip is not held to the limit of a seek.
        if self.has_started && time_s >= self.player.time() {
            self.player.scene.run_to(time_s);
        } else {
            self.player.seek(time_s)?;
        }
        self.has_started = true;
        if let Some(Sound { analysis, .. }) = &mut self.sound {
            self.player.set_sound(analysis.level_at(time_s), &analysis.window_around(time_s));
        }
        self.cue_pictures(time_s);
        draw(&mut self.player)
    }

    /// A step's video starts when the step comes in. Steps that do not show give up their pixels.
    fn cue_pictures(&mut self, time_s: f64) {
        let track = self.player.scene.steps.as_ref();
        let showing = track.and_then(|track| StepBlend::at(track, time_s)).map(|blend| blend.slots);
        let mut cues: Vec<(Slot, &Streamed, f64)> = Vec::new();
        for (index, visual) in self.steps.iter().enumerate() {
            let Some(stream) = visual.as_ref().and_then(|visual| visual.stream.as_ref()) else { continue };
            let slot = self.slot_of(index);
            if showing.is_some_and(|slots| !slots.contains(&slot)) {
                stream.release();
                continue;
            }
            let entered_s = track.map_or(0.0, |track| entered_at(&track.position, index, self.steps.len(), time_s));
            cues.push((slot, stream, time_s - entered_s));
        }
        cues.extend(self.extras.iter().filter_map(|(slot, visual)| Some((*slot, &**visual.stream.as_ref()?, time_s))));
        for (slot, stream, own_s) in cues {
            if stream.set_time(own_s) {
                self.player.refresh_slot(slot);
            }
        }
    }
}

impl fmt::Debug for ScenePlayer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("ScenePlayer").field("player", &self.player).finish_non_exhaustive()
    }
}
