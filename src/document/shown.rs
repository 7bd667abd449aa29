//! Which of a scene's pictures and words take part in it.

use super::{
    catalogue::catalogue,
    facts::{Facts, MediaTraits},
    types::*,
};
use crate::params::EffectInfo;
use std::sync::LazyLock;

/// A shader that is not running lets its picture through.
static NOT_RUNNING: LazyLock<EffectInfo> = LazyLock::new(|| EffectInfo { needs_picture: true, ..Default::default() });

/// A document, with what its host knows of it.
pub struct Shown<'a> {
    pub document: &'a Document,
    pub facts: &'a Facts,
    pub has_model: bool,
}

impl Step {
    pub(super) fn shown_words(&self) -> Option<&Words> {
        Some(&self.words).filter(|words| words.is_shown && !words.text.trim().is_empty())
    }
}

impl<'a> Shown<'a> {
    pub fn new(document: &'a Document, facts: &'a Facts) -> Self {
        let mut pictures = document.steps.iter().filter(|step| step.shown_words().is_none());
        let has_model = pictures.any(|step| facts.traits_of(document, &step.picture).medium == Medium::Model);
        Self { document, facts, has_model }
    }

    pub fn traits_of(&self, picture: &PictureRef) -> MediaTraits {
        self.facts.traits_of(self.document, picture)
    }

    /// The tables of a layer's shader, if it has one that runs.
    pub fn shader(&self, index: usize) -> Option<&'a EffectInfo> {
        self.document.layers[index].look.running_code().and(self.facts.shaders.get(&index))
    }

    pub fn info(&self, index: usize) -> &'a EffectInfo {
        let own = catalogue().get(&self.document.layers[index].effect).map(|tables| &tables.info);
        own.or(self.shader(index)).unwrap_or(&NOT_RUNNING)
    }

    pub fn layer_indices(&self) -> std::ops::Range<usize> {
        0..self.document.layers.len()
    }

    pub fn shows_model(&self) -> bool {
        self.has_model && self.layer_indices().any(|index| self.info(index).takes_model)
    }

    pub fn needs_source(&self) -> bool {
        // bloom does run with no picture, but has then only its light leak to show.
        let is_bloom = self.document.layers[0].effect == "bloom";
        let is_clip = self.document.layers.iter().any(|layer| layer.clip == Some(ClipRef::Source));
        self.document.is_sequence() || self.info(0).needs_picture || is_bloom || is_clip || self.shows_model()
    }

    pub fn picture(&self, step: &'a Step) -> Option<&'a PictureRef> {
        let is_wanted = self.needs_source() || self.document.behind && !self.has_model;
        Some(&step.picture).filter(|_| is_wanted && step.shown_words().is_none())
    }

    pub fn to(&self) -> Option<&'a PictureRef> {
        let readers: &[&str] = if self.has_model { &[] } else { &["explode", "swarm"] };
        self.document.to.as_ref().filter(|_| !self.document.is_sequence() && self.has_shader_or(readers))
    }

    pub fn mask(&self) -> Option<&'a PictureRef> {
        self.document.mask.as_ref().filter(|_| self.has_shader_or(&["haze"]))
    }

    fn has_shader_or(&self, effects: &[&str]) -> bool {
        let is_it = |index| self.shader(index).is_some() || effects.contains(&&*self.document.layers[index].effect);
        self.layer_indices().any(is_it)
    }
}
