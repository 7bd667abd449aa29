//! All of a context's textures. One lasts while the latest frame of some player used it, so nothing is freed by name.
//! Transient ones are lent from pass to pass, and from player to player.

use super::texture::{Storage, Texture};
use crate::passes::{LayerId, Region, Slot};

/// Players that are out of sight keep their persistent buffers up to this much between them.
const MOST_PARKED_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Transient,
    Persistent { layer: LayerId, key: u8 },
    Source(Slot),
    Table(LayerId),
}

pub struct Entry {
    pub texture: Texture,
    /// Of the table or the picture that it holds, or was made from. One that has any can be made again.
    pub revision: Option<u32>,
    /// The part of that picture that it was made from.
    pub region: Region,
    role: Role,
    /// Only a transient texture has more than one.
    owners: Vec<u32>,
    /// By the frame under way.
    is_used: bool,
    /// The first pass of the run under way that may borrow it.
    free_from: usize,
}

#[derive(Default)]
pub struct Pool {
    /// Indices hold until a frame ends.
    entries: Vec<Entry>,
    /// Players out of sight that have persistent buffers, the longest gone first.
    parked: Vec<u32>,
}

impl Entry {
    fn is_kept_for(&self, owner: u32) -> bool {
        matches!(self.role, Role::Persistent { .. }) && self.revision.is_none() && self.owners == [owner]
    }
}

impl Pool {
    pub fn entry(&mut self, index: usize) -> &mut Entry {
        &mut self.entries[index]
    }

    /// Finds one that the frame under way has used already.
    pub fn find_used(&self, owner: u32, role: Role) -> Option<usize> {
        self.entries.iter().position(|entry| entry.is_used && entry.role == role && entry.owners == [owner])
    }

    /// Counts as a use.
    pub fn find(&mut self, owner: u32, role: Role) -> Option<usize> {
        let index = self.entries.iter().position(|entry| entry.role == role && entry.owners == [owner])?;
        self.entry(index).is_used = true;
        Some(index)
    }

    /// The owner's texture for this role, made anew if it has other storage. A persistent one keeps what it held.
    pub fn own(&mut self, gl: &glow::Context, owner: u32, role: Role, storage: Storage) -> Option<usize> {
        let Some(index) = self.find(owner, role) else {
            let create = if matches!(role, Role::Persistent { .. }) { Texture::transparent } else { Texture::new };
            return Some(self.add(owner, role, create(gl, storage)?));
        };
        let entry = self.entry(index);
        if entry.texture.storage != storage {
            let new =
                if entry.is_kept_for(owner) { entry.texture.copy(gl, storage) } else { Texture::new(gl, storage) };
            std::mem::replace(&mut entry.texture, new?).delete(gl);
            entry.revision = None;
        }
        Some(index)
    }

    /// A frame that had to wait for something never ended, and what it used must not count for the next.
    pub fn begin_frame(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.is_used = false);
    }

    /// Makes every transient texture free to borrow.
    pub fn begin_run(&mut self, owner: u32) {
        self.entries.iter_mut().for_each(|entry| entry.free_from = 0);
        forget(&mut self.parked, owner);
    }

    /// A transient texture for the passes from `first` to `last`.
    pub fn lend(
        &mut self,
        gl: &glow::Context,
        owner: u32,
        storage: Storage,
        first: usize,
        last: usize,
    ) -> Option<usize> {
        let is_free = |entry: &Entry| {
            entry.role == Role::Transient && entry.texture.storage == storage && entry.free_from <= first
        };
        let index = match self.entries.iter().position(is_free) {
            Some(index) => index,
            None => self.add(owner, Role::Transient, Texture::new(gl, storage)?),
        };
        let entry = self.entry(index);
        entry.is_used = true;
        entry.free_from = last + 1;
        if !entry.owners.contains(&owner) {
            entry.owners.push(owner);
        }
        Some(index)
    }

    /// Lets go of whatever the owner's frame did not use.
    pub fn end_frame(&mut self, gl: &glow::Context, owner: u32) {
        self.disown(gl, owner, &|entry| entry.is_used);
    }

    pub fn release(&mut self, gl: &glow::Context, owner: u32) {
        self.disown(gl, owner, &|_| false);
        forget(&mut self.parked, owner);
    }

    pub fn clear(&mut self, gl: &glow::Context) {
        self.entries.drain(..).for_each(|entry| entry.texture.delete(gl));
    }

    /// Lets go of all that can be drawn again. Past the bound, those parked longest lose the rest too.
    pub fn park(&mut self, gl: &glow::Context, owner: u32) {
        self.disown(gl, owner, &|entry| entry.is_kept_for(owner));
        if self.persistent_bytes(owner) > MOST_PARKED_BYTES {
            self.release(gl, owner);
        } else if self.persistent_bytes(owner) > 0 && !self.parked.contains(&owner) {
            self.parked.push(owner);
        }
        while self.parked.iter().map(|&parked| self.persistent_bytes(parked)).sum::<u64>() > MOST_PARKED_BYTES {
            self.release(gl, self.parked[0]);
        }
    }

    pub fn persistent_bytes(&self, owner: u32) -> u64 {
        self.entries.iter().filter(|entry| entry.is_kept_for(owner)).map(|entry| entry.texture.bytes()).sum()
    }

    pub fn copy_persistent(&mut self, gl: &glow::Context, owner: u32, heir: u32) {
        for index in 0..self.entries.len() {
            let entry = self.entry(index);
            if entry.is_kept_for(owner)
                && let Some(copy) = entry.texture.copy(gl, entry.texture.storage)
            {
                let role = entry.role;
                self.add(heir, role, copy);
            }
        }
    }

    fn add(&mut self, owner: u32, role: Role, texture: Texture) -> usize {
        self.entries.push(Entry {
            texture,
            revision: None,
            region: Region::default(),
            role,
            owners: vec![owner],
            is_used: true,
            free_from: 0,
        });
        self.entries.len() - 1
    }

    fn disown(&mut self, gl: &glow::Context, owner: u32, keeps: &dyn Fn(&Entry) -> bool) {
        self.entries.retain_mut(|entry| {
            if !keeps(entry) {
                forget(&mut entry.owners, owner);
            }
            if entry.owners.is_empty() {
                entry.texture.delete(gl);
            }
            !entry.owners.is_empty()
        });
    }
}

fn forget(owners: &mut Vec<u32>, owner: u32) {
    owners.retain(|&other| other != owner);
}
