//! What only a host can find out about a scene: the inputs of its shaders, and what its files hold.

use super::types::{Document, Medium, PictureRef};
use crate::params::EffectInfo;
use serde::Serialize;
use std::collections::BTreeMap;

/// What a host has found out. See [`Document::resolve`].
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// By the layer's index: the tables of each shader that has compiled. Any other shader lets its picture through.
    pub shaders: BTreeMap<usize, EffectInfo>,
    /// By a file's `id` or a picture's `url`. Any other goes by its type or its name.
    pub media: BTreeMap<String, MediaTraits>,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
pub struct MediaTraits {
    /// What kind of thing it is.
    pub medium: Medium,
    /// It is a video or an animated picture.
    pub moves: bool,
}

impl MediaTraits {
    /// By the ending of a file's name or address, unless its medium is known.
    pub fn guess(address: &str, medium: Option<Medium>) -> Self {
        let path = address.split(['?', '#']).next().unwrap_or_default();
        let ending = path.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
        let medium = medium.unwrap_or(match &*ending {
            "mp4" | "m4v" | "webm" | "mov" | "ogv" => Medium::Video,
            "obj" => Medium::Model,
            _ => Medium::Picture,
        });
        Self { medium, moves: medium == Medium::Video || ending == "gif" }
    }
}

impl Facts {
    pub(super) fn traits_of(&self, document: &Document, picture: &PictureRef) -> MediaTraits {
        let known = |key: &str| self.media.get(key).copied();
        match picture {
            PictureRef::Sample { .. } => MediaTraits { medium: Medium::Picture, moves: false },
            PictureRef::Url { url, medium } => known(url).unwrap_or_else(|| MediaTraits::guess(url, *medium)),
            PictureRef::File { id } => known(id).unwrap_or_else(|| {
                let file = document.file(id);
                let medium = file.and_then(|file| medium_of_data(file.data.as_deref()?));
                MediaTraits::guess(file.map_or("", |file| file.url.as_ref().unwrap_or(&file.name)), medium)
            }),
        }
    }
}

fn medium_of_data(data_url: &str) -> Option<Medium> {
    let types = [("data:video/", Medium::Video), ("data:model/", Medium::Model), ("data:image/", Medium::Picture)];
    types.into_iter().find(|(start, _)| data_url.starts_with(start)).map(|(_, medium)| medium)
}
