//! What a player can be given to act on.

use super::picture::Picture;
use crate::{
    error::Result,
    input::{cloud::Cloud, sources::SourceInfo},
    render::Destination,
};
use glam::Vec4;
use std::{fmt, rc::Rc};

/// What the bottom layer acts on or draws over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// Every effect takes one.
    Picture(Picture),
    /// `explode` and `swarm` take one.
    Model(Model),
}

/// A table in whole rows.
pub trait Texels {
    fn upload(&self, rows: u32, destination: Destination) -> Result<()>;
}

impl Texels for Vec<Vec4> {
    fn upload(&self, rows: u32, destination: Destination) -> Result<()> {
        destination.write_rows(self, rows)
    }
}

/// A 3D model, as points on its surface. Copies share them.
#[derive(Clone)]
pub struct Model {
    pub(crate) cloud: Cloud,
    pub(crate) texels: Rc<dyn Texels>,
}

impl Model {
    /// Reads a Wavefront OBJ file, with the colours of its vertices if it has them.
    ///
    /// ```
    /// let mut player = motefx::Player::new("swarm")?;
    /// player.set_source(motefx::Model::from_obj(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")?);
    /// # Ok::<(), motefx::Error>(())
    /// ```
    #[cfg(feature = "import")]
    pub fn from_obj(file: &[u8]) -> Result<Self> {
        let (cloud, texels) = crate::import::obj::import_obj(file)?.table();
        Ok(Self { cloud, texels: Rc::new(texels) })
    }
}

impl Source {
    pub(super) fn info(&self) -> SourceInfo {
        match self {
            Self::Picture(picture) if picture.is_words => SourceInfo::Words(picture.size),
            Self::Picture(picture) => SourceInfo::Picture(picture.size),
            Self::Model(model) => SourceInfo::Model(model.cloud),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Model").field("points", &self.cloud.points).finish_non_exhaustive()
    }
}

impl From<Picture> for Source {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

impl From<Model> for Source {
    fn from(model: Model) -> Self {
        Self::Model(model)
    }
}
