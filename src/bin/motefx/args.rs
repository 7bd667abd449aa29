//! The command line, and the checks that need only one value.

use crate::{
    color::Color,
    output::OutputName,
    size::{Margin, Size},
};
use anyhow::{Context, Result};
use clap::{ArgMatches, Args, Parser, Subcommand, builder::TypedValueParser};
use motefx::{
    Fit, Value,
    document::{MAX_LENGTH_S, MAX_WORD_SIZE, MIN_WORD_SIZE},
    limits::{MAX_DURATION_S, MAX_TIME_S},
    params::settings::MAX_SPEED,
};
use std::path::PathBuf;

const MAX_FPS: f64 = 120.0;

const EXAMPLES: &str = r#"Examples:
  motefx render hero.motefx.json --size 1920x1080 -o hero.mp4
  motefx render hero.motefx.json --size 1200x630 --time 1.5 -o poster.png
  motefx render --effect bokeh --preset snow --src photo.jpg --duration 4 -o snow.gif
  motefx render --text "Coming soon" --background transparent -o "frames/{frame}.png"
  motefx render --effect swarm --src logos/*.svg --each --duration 3 -o "clips/{name}.webm"
  motefx list aurora

MP4, WebM, video sources and sound need ffmpeg on the PATH."#;

/// Renders particle and light effects to pictures and clips, with no browser and no display.
#[derive(Parser)]
#[command(name = "motefx", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Render a scene file, or an effect over pictures or words
    #[command(after_help = EXAMPLES)]
    Render(Box<RenderArgs>),
    /// List the effects, or one effect's presets and parameters
    #[command(after_help = "Examples:\n  motefx list\n  motefx list aurora\n  motefx list --shader ripple.fs")]
    List(ListArgs),
}

#[derive(Args)]
pub struct ListArgs {
    /// The effect to describe
    pub effect: Option<String>,
    /// Describe a shader's inputs instead
    #[arg(long, value_name = "FILE", conflicts_with = "effect")]
    pub shader: Option<PathBuf>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RenderArgs {
    /// A scene file from the playground, or several for a file each. Options win over its values
    #[arg(value_name = "SCENE")]
    pub scenes: Vec<PathBuf>,
    /// The file to write: .png, .jpg, .gif, .mp4 or .webm. {name} stands for the input's name, and {frame} or %04d makes
    /// numbered frames
    #[arg(short, long, value_name = "FILE")]
    pub output: OutputName,
    /// Show no progress, and do not name the files that are written
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub look: LookArgs,
    #[command(flatten)]
    pub sources: SourceArgs,
    #[command(flatten)]
    pub clip: ClipArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Effect")]
pub struct LookArgs {
    /// One of those that `motefx list` shows [default: explode]
    #[arg(long, value_name = "NAME")]
    pub effect: Option<String>,
    /// An ISF, Shadertoy, glslCanvas or gl-transitions shader, in place of an effect
    #[arg(long, value_name = "FILE", conflicts_with = "effect")]
    pub shader: Option<PathBuf>,
    /// One of the effect's presets
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Set a parameter, such as count=80000 or color1=teal. It can be given several times
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, Value)>,
    /// Another number gives another arrangement
    #[arg(long, value_name = "NUMBER", value_parser = number_within(-1e15, 1e15))]
    pub seed: Option<f64>,
    /// Multiplies time, and changes the pitch of sound
    #[arg(long, value_name = "NUMBER", value_parser = number_within(0.0, MAX_SPEED))]
    pub speed: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Sources")]
pub struct SourceArgs {
    /// Pictures, videos or OBJ models. Several are a sequence
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub src: Vec<PathBuf>,
    /// Make a file of each --src, in place of a sequence
    #[arg(long, requires = "src", conflicts_with = "text")]
    pub each: bool,
    /// Words to draw. Several, or some among --src, are a sequence in the order given
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub text: Vec<String>,
    /// The CSS colour of the words
    #[arg(long, value_name = "COLOUR")]
    pub text_color: Option<Color>,
    /// Their size in hundredths of the frame's width, if they fit at that [default: 12]
    #[arg(long, value_name = "NUMBER", value_parser = number_within(MIN_WORD_SIZE, MAX_WORD_SIZE))]
    pub text_size: Option<f64>,
    /// How long each step of a sequence stays [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = number_within(0.0, MAX_LENGTH_S))]
    pub hold: Option<f64>,
    /// How pictures fill the frame [default: cover, or contain with --margin]
    #[arg(long, value_parser = fit())]
    pub fit: Option<Fit>,
    /// Clear room round the sources, for particles to fly into: 0.1 or 10% of the short side, or pixels such as 40
    #[arg(long, value_name = "SIZE")]
    pub margin: Option<Margin>,
    /// A picture that is white where haze should ripple
    #[arg(long, value_name = "FILE")]
    pub mask: Option<PathBuf>,
    /// A sound that plays in the clip, and that effects move to
    #[arg(long, value_name = "FILE")]
    pub sound: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct ClipArgs {
    /// In pixels, such as 1920x1080, 800 or x600 [default: the shape of the scene or of the first source]
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    pub size: Option<Size>,
    /// The moment of a still, or the start of a clip
    #[arg(long, value_name = "SECONDS", value_parser = number_within(0.0, MAX_TIME_S))]
    pub time: Option<f64>,
    /// How long a clip is [default: the length of the scene]
    #[arg(long, value_name = "SECONDS", value_parser = number_within(0.001, MAX_DURATION_S))]
    pub duration: Option<f64>,
    /// Frames a second
    #[arg(long, value_name = "NUMBER", default_value = "30", value_parser = number_within(1.0, MAX_FPS))]
    pub fps: f64,
    /// A CSS colour, or transparent [default: the scene's backdrop; else none for PNG and black for the rest]
    #[arg(long, value_name = "COLOUR")]
    pub background: Option<Color>,
    /// Leave all sound out of the file
    #[arg(long)]
    pub no_sound: bool,
}

/// What `--src` or `--text` gives.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Words(String),
}

impl RenderArgs {
    /// Only the matches know how the two options were mingled.
    pub fn sources_in_order(&self, matches: &ArgMatches) -> Vec<Source> {
        let places = |id| matches.subcommand().and_then(|(_, own)| own.indices_of(id)).into_iter().flatten();
        let files = places("src").zip(self.sources.src.iter().cloned().map(Source::File));
        let words = places("text").zip(self.sources.text.iter().cloned().map(Source::Words));
        let mut sources: Vec<_> = files.chain(words).collect();
        sources.sort_by_key(|&(place, _)| place);
        sources.into_iter().map(|(_, source)| source).collect()
    }
}

fn setting(text: &str) -> Result<(String, Value)> {
    let (name, value) = text.split_once('=').context("Give a name and a value, such as count=80000.")?;
    Ok((name.trim().into(), value.into()))
}

fn number_within(min: f64, max: f64) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.with_context(|| format!("Use a number from {min} to {max}."))
    }
}

fn fit() -> impl TypedValueParser<Value = Fit> {
    let names = clap::builder::PossibleValuesParser::new(["cover", "contain", "fill"]);
    names.try_map(|name| serde_json::from_value(name.into()))
}
