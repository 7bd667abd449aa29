//! The document's fields, as docs/scene.md describes them, and their limits.

use super::art::Art;
use crate::{
    error::{Error, ErrorCode, Result},
    params::{
        Value, Values,
        mixing::BlendMode,
        settings::{Fit, TriggerKind},
    },
};
use indexmap::IndexMap;
use serde::Serialize;
use std::ops::Not;

/// The format that is written. Every earlier one is read too.
pub const FORMAT: u32 = 4;
/// What a layer has as its `effect` when it runs a user's shader.
pub const SHADER: &str = "shader";
/// Of a scene file, which leaves room for 256 MB of files in Base64.
pub const MAX_SCENE_MB: usize = 350;
/// In a scene.
pub const MAX_SCENE_LAYERS: usize = 8;
/// In a scene.
pub const MAX_SCENE_STEPS: usize = 100;
/// In a scene.
pub const MAX_SCENE_FILES: usize = 1000;
/// In a layer. With those that close its loops and one for each step, they are still within the limit of keyframes.
pub const MAX_KEYS: usize = 400;
/// In a step.
pub const MAX_WORDS_LENGTH: usize = 500;
/// Of a scene, in seconds.
pub const MIN_LENGTH_S: f64 = 0.1;
/// Of a scene or of a step's hold, in seconds.
pub const MAX_LENGTH_S: f64 = 600.0;
/// In hundredths of the frame's width.
pub const MIN_WORD_SIZE: f64 = 0.5;
/// In hundredths of the frame's width.
pub const MAX_WORD_SIZE: f64 = 150.0;

choice!(
    /// The frame's width to its height.
    #[derive(Default)]
    pub Aspect {
        Wide = "16:9",
        #[default]
        Photo = "3:2",
        Square = "1:1",
        Portrait = "4:5",
        Tall = "9:16",
        Banner = "3:1",
    }
);

impl Aspect {
    /// The width over the height.
    pub fn ratio(self) -> f64 {
        match self {
            Self::Wide => 16.0 / 9.0,
            Self::Photo => 1.5,
            Self::Square => 1.0,
            Self::Portrait => 0.8,
            Self::Tall => 9.0 / 16.0,
            Self::Banner => 3.0,
        }
    }
}

choice!(
    /// What lies under the scene. Checks stand for nothing at all.
    #[derive(Default)]
    pub Backdrop {
        #[default]
        Dark = "dark",
        Light = "light",
        Checked = "checked",
    }
);

impl Backdrop {
    /// As `#rrggbb`.
    pub fn color(self) -> Option<&'static str> {
        match self {
            Self::Dark => Some("#060609"),
            Self::Light => Some("#ffffff"),
            Self::Checked => None,
        }
    }
}

choice!(
    /// What a file holds.
    pub Medium { Picture = "picture", Video = "video", Model = "model", Sound = "sound" }
);

choice!(
    /// How a key leads on to the next.
    #[derive(Default)]
    pub KeyEasing {
        #[default]
        Smooth = "ease-in-out",
        Linear = "linear",
        SpeedUp = "ease-in",
        SlowDown = "ease-out",
        Overshoot = "cubic-bezier(0.3, 1.6, 0.6, 1)",
        Hold = "step-end",
    }
);

/// A scene, in the present format. [`Document::parse`] reads one, and serde writes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename = "Scene"))]
#[non_exhaustive]
pub struct Document {
    /// The format's version.
    pub motefx: u32,
    /// The frame's shape.
    pub aspect: Aspect,
    /// What lies under it.
    pub backdrop: Backdrop,
    /// How pictures fill the frame.
    pub fit: Fit,
    /// Another number gives another arrangement.
    pub seed: f64,
    /// Multiplies time.
    pub speed: f64,
    /// What drives it on a page.
    pub trigger: TriggerKind,
    /// Its sources, of which there is at least one.
    #[cfg_attr(feature = "catalogue", ts(type = "[Step, ...Step[]]"))]
    pub steps: Vec<Step>,
    /// Seconds, or none for as long as its effect takes. Several steps have a length of their own.
    pub length: Option<f64>,
    /// Whether it starts again after its length.
    pub loops: bool,
    /// The id of a file.
    pub sound: Option<String>,
    /// The picture to morph to.
    pub to: Option<PictureRef>,
    /// White where `haze` should ripple.
    pub mask: Option<PictureRef>,
    /// Whether the picture shows behind effects that do not need one.
    pub behind: bool,
    /// Every file that the user has added, in use or not.
    pub files: Vec<SceneFile>,
    /// From the bottom up. There is at least one.
    #[cfg_attr(feature = "catalogue", ts(type = "[Layer, ...Layer[]]"))]
    pub layers: Vec<Layer>,
}

impl Document {
    /// With this layer, over the sample picture.
    pub fn new(layer: Layer) -> Self {
        Self {
            motefx: FORMAT,
            aspect: Aspect::default(),
            backdrop: Backdrop::default(),
            fit: Fit::default(),
            seed: 0.0,
            speed: 1.0,
            trigger: TriggerKind::Loop,
            steps: vec![Step::default()],
            length: None,
            loops: true,
            sound: None,
            to: None,
            mask: None,
            behind: false,
            files: Vec::new(),
            layers: vec![layer],
        }
    }

    /// One of its `files`.
    pub fn file(&self, id: &str) -> Option<&SceneFile> {
        self.files.iter().find(|file| file.id == id)
    }

    pub(super) fn is_sequence(&self) -> bool {
        self.steps.len() > 1
    }
}

/// One source of a scene.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// It may also be a video or a model.
    pub picture: PictureRef,
    /// They take the picture's place, unless they are blank or not shown.
    pub words: Words,
    /// Seconds before it begins to become the next.
    pub hold: f64,
    /// A video's own sound is left out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_muted: bool,
}

impl Default for Step {
    fn default() -> Self {
        Self { picture: PictureRef::Sample { art: None }, words: Words::default(), hold: 2.0, is_muted: false }
    }
}

/// Where a picture, a video or a model is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename = "Picture"))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PictureRef {
    /// One that comes with motefx.
    Sample {
        /// The balloons, unless it names another.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "catalogue", ts(optional))]
        art: Option<Art>,
    },
    /// One of the scene's `files`.
    File {
        /// The file's.
        id: String,
    },
    /// One on the web, or beside the scene.
    Url {
        /// An http or https address, or a relative one.
        url: String,
        /// What was found there, if it has been tried.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "catalogue", ts(optional))]
        medium: Option<Medium>,
    },
}

/// A step's words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Words {
    /// Plain text.
    pub text: String,
    /// In hundredths of the frame's width. They are made smaller if they would not fit.
    pub size: f64,
    /// As `#rrggbb` or `#rrggbbaa`.
    pub color: String,
    /// Words that are not shown are only kept.
    pub is_shown: bool,
}

impl Default for Words {
    fn default() -> Self {
        Self { text: String::new(), size: 12.0, color: "#ff7aa5".into(), is_shown: true }
    }
}

/// A file that a scene holds, or that lies beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(optional_fields))]
pub struct SceneFile {
    /// What the scene's other fields call it.
    pub id: String,
    /// With no `data` and no `url`, it is looked for beside the scene under this name.
    pub name: String,
    /// How long it is, if it was given as a sound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Its bytes, as a data URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
    /// Where it is, if it has no `data`: an http or https address, or a relative one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

impl SceneFile {
    /// The bytes of its `data`, if it has that.
    pub fn bytes(&self) -> Result<Option<Vec<u8>>> {
        let decode = |data: &str| Some(data_url::DataUrl::process(data).ok()?.decode_to_vec().ok()?.0);
        let unreadable = || damaged(format_args!("the data of \"{:.100}\" cannot be read", self.name));
        self.data.as_deref().map(|data| decode(data).ok_or_else(unreadable)).transpose()
    }
}

/// An effect or a shader, with its values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    /// One of our effects, or `shader`.
    #[cfg_attr(feature = "catalogue", ts(type = "Effect"))]
    pub effect: String,
    /// How it mixes with what is beneath it.
    pub blend: BlendMode,
    /// From 0 to 1.
    pub opacity: f64,
    /// Its own frame: left, top, width and height, as shares of the scene's. With none it has all of that.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub own_box: Option<[f64; 4]>,
    /// It shows only where this is opaque.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub clip: Option<ClipRef>,
    /// It shows everywhere else instead.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub clip_invert: bool,
    /// What it has under this effect.
    #[serde(flatten)]
    pub look: Look,
    /// What it had under other effects, for an editor.
    #[cfg_attr(feature = "catalogue", ts(type = "Partial<Record<Effect, Look>>"))]
    pub earlier: IndexMap<String, Look>,
}

/// What a layer is clipped to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ClipRef {
    /// The scene's own picture or words.
    Source,
    /// Another picture, which fills the frame as the scene's own does.
    #[serde(untagged)]
    Picture(PictureRef),
}

impl Layer {
    /// The picture that it is clipped to, unless that is the source.
    pub fn clip_picture(&self) -> Option<&PictureRef> {
        if let ClipRef::Picture(picture) = self.clip.as_ref()? { Some(picture) } else { None }
    }
}

/// By the name of a parameter, or `opacity` or `box`. Each list is in order of time, and none is empty.
pub type Keys = IndexMap<String, Vec<Key>>;

/// A layer's values under one effect.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// Only a label, since `params` has every value.
    pub preset: Option<String>,
    /// For a shader, these are its inputs.
    pub params: Values,
    /// A keyed value wins over the one in `params`.
    pub keys: Keys,
    /// For a shader: the last code that compiled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub code: Option<String>,
    /// Later code that has not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub draft: Option<String>,
    /// The code came from elsewhere, and does not run until the user agrees.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_held: bool,
    /// What the user set for inputs that the code has lost, or that cannot take it now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub spare: Option<Spare>,
    /// The user's own values, as they were when a preset last took their place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub tuned: Option<Tuning>,
}

impl Look {
    /// A shader's code, unless that is held.
    pub fn running_code(&self) -> Option<&str> {
        self.code.as_deref().filter(|_| !self.is_held)
    }
}

/// Values and keys that a shader has no inputs for.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
pub struct Spare {
    /// By an input's name, type and default.
    pub params: Values,
    /// By an input's name.
    pub keys: Keys,
}

/// Values that were put aside.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
pub struct Tuning {
    /// The preset that they started from.
    pub preset: Option<String>,
    /// Every value.
    pub params: Values,
    /// Those that were put aside before, the newest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub older: Vec<Tuning>,
}

/// A value at a time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
pub struct Key {
    /// Seconds, in whole hundredths.
    pub time: f64,
    /// As in `params`.
    pub value: Value,
    /// It leads on to the next key.
    pub easing: KeyEasing,
}

/// `why` completes "This scene is damaged:".
pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Scene, format!("This scene is damaged: {why}."))
}
