//! Opens a picture, an animation, a video or a model as a player's source.

use super::{
    animation::Animation,
    file::MediaFile,
    probe::Probe,
    raster::Still,
    sniff::{Kind, kind_of},
    streamed::{Decoder, Streamed},
    svg,
    video::Video,
};
use crate::{
    error::Result,
    player::{Model, Picture, Source},
};
use std::rc::Rc;

/// The proportions of a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The width and the height of a picture or a video, once it is upright.
    Pixels(u32, u32),
    /// The width over the height of what is sharp at any size.
    Ratio(f64),
}

impl Shape {
    /// The width over the height.
    pub fn ratio(self) -> f64 {
        match self {
            Self::Pixels(width, height) => f64::from(width) / f64::from(height),
            Self::Ratio(ratio) => ratio,
        }
    }
}

pub struct Visual {
    pub file: MediaFile,
    pub source: Source,
    /// Of a picture of pixels.
    pub stream: Option<Rc<Streamed>>,
    /// Of a video or an animation.
    pub length_s: Option<f64>,
    /// Of a video.
    pub probe: Option<Probe>,
}

impl Visual {
    pub fn open(file: MediaFile) -> Result<Self> {
        match kind_of(&file)? {
            Kind::Svg => Ok(Self::new(svg::open(&file)?.into(), file)),
            Kind::Model => Ok(Self::new(Model::from_obj(&file.read()?).map_err(|it| it.within(&file))?.into(), file)),
            Kind::Raster(format) => match Animation::open(&file, format)? {
                Some(animation) => Self::streamed(animation, file),
                None => Self::streamed(Still::new(file.clone(), format), file),
            },
            Kind::Video => {
                let probe = Probe::of(&file)?;
                let video = Video::open(&file, &probe)?;
                Ok(Self { probe: Some(probe), ..Self::streamed(video, file)? })
            }
        }
    }

    /// For the places that take no model.
    pub fn picture(&self) -> Result<Picture> {
        match &self.source {
            Source::Picture(picture) => Ok(picture.clone()),
            _ => Err(self.file.unreadable("is a model, where a picture is needed")),
        }
    }

    /// A model has none.
    pub fn shape(&self) -> Option<Shape> {
        let picture = self.picture().ok()?;
        Some(match self.stream {
            Some(_) => Shape::Pixels(picture.width(), picture.height()),
            None => Shape::Ratio(f64::from(picture.size.x) / f64::from(picture.size.y)),
        })
    }

    fn new(source: Source, file: MediaFile) -> Self {
        Self { file, source, stream: None, length_s: None, probe: None }
    }

    fn streamed(decoder: impl Decoder + 'static, file: MediaFile) -> Result<Self> {
        let length_s = decoder.length_s();
        let (picture, stream) = Streamed::open(Box::new(decoder))?;
        Ok(Self { stream: Some(stream), length_s, ..Self::new(picture.into(), file) })
    }
}
