//! What a scene knows of its sources. Their pixels are its player's business.

use super::cloud::Cloud;
use crate::passes::Slot;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub enum SourceInfo {
    /// With its natural size.
    Picture(Vec2),
    /// The same for one that was drawn from words or HTML.
    Words(Vec2),
    Model(Cloud),
}

#[derive(Clone, Debug, Default)]
pub struct SourceInfos(Vec<(Slot, SourceInfo)>);

impl SourceInfos {
    pub fn get(&self, slot: Slot) -> Option<SourceInfo> {
        self.0.iter().find(|entry| entry.0 == slot).map(|entry| entry.1)
    }

    /// The natural size, if the slot holds a picture.
    pub fn picture_size(&self, slot: Slot) -> Option<Vec2> {
        if let SourceInfo::Picture(size) | SourceInfo::Words(size) = self.get(slot)? { Some(size) } else { None }
    }

    pub fn set(&mut self, slot: Slot, info: Option<SourceInfo>) {
        self.0.retain(|entry| entry.0 != slot);
        self.0.extend(info.map(|info| (slot, info)));
    }
}
