//! Files are made in a hidden folder, and moved to their places once all are whole.

use anyhow::{Context, Result, ensure};
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};
use std::{
    fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};
use tempfile::TempDir;

/// The folders that an interrupt must remove. It keeps the lock, so nothing is moved out of them after it.
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A frame can take minutes to reach, so an interrupt does not wait for the one under way.
pub fn remove_on_interrupt() -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::spawn(move || signals.forever().for_each(end_by));
    Ok(())
}

fn end_by(signal: i32) {
    let folders = folders();
    for folder in folders.iter() {
        // Once it has another name, no encoder can put a new file in it.
        let doomed = folder.with_extension("gone");
        let _ = fs::rename(folder, &doomed).and_then(|()| fs::remove_dir_all(&doomed));
    }
    let _ = writeln!(io::stderr(), "\nInterrupted. No unfinished file was kept.");
    // A shell's loop stops only for this. `exit` would also take the GL driver apart while it draws, and crash.
    let _ = emulate_default_handler(signal);
}

/// A folder that is removed when this is dropped, and on an interrupt.
pub struct Staging(TempDir);

impl Staging {
    pub fn within(parent: &Path) -> Result<Self> {
        let mut folders = folders();
        // Made under the lock, so that an interrupt cannot miss it.
        let folder = TempDir::with_prefix_in(".motefx-", parent).map(|folder| {
            folders.push(folder.path().into());
            Self(folder)
        });
        folder.with_context(|| format!("Nothing can be written in \"{}\"", parent.display()))
    }

    /// On the same disk as the output, so that moving is one step. The output's own folder may not be there yet.
    pub fn near(output: &Path) -> Result<Self> {
        let absolute = path::absolute(output)?;
        let nearest = absolute.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&absolute);
        ensure!(nearest.is_dir(), "\"{}\" is a file, so nothing can be written in it.", nearest.display());
        Self::within(nearest)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Where the nth file of an output is made.
    pub fn file(&self, nth: u32) -> PathBuf {
        self.path().join(nth.to_string())
    }

    /// Moves the nth file to the nth of these paths.
    pub fn deliver(self, paths: impl Iterator<Item = PathBuf>) -> Result<()> {
        let _holds_off_interrupts = folders();
        for (nth, path) in (0..).zip(paths) {
            let moved =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(self.file(nth), &path));
            moved.with_context(|| format!("\"{}\" cannot be written", path.display()))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut folders = folders();
        // Also under the lock, or an interrupt could end the program halfway through.
        let _ = fs::remove_dir_all(self.path());
        folders.retain(|folder| folder != self.path());
    }
}
