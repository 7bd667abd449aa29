//! Keeps an output from taking the place of an input.

use crate::{args::RenderArgs, scene};
use anyhow::{Result, ensure};
use motefx::media::SceneBundle;
use std::{
    collections::HashSet,
    fs,
    path::{self, Component, Path, PathBuf},
};

/// The real paths of the files that must not be written over.
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    /// Those of the whole batch, since one job's output could be a later one's picture.
    pub fn of(args: &RenderArgs) -> Self {
        let RenderArgs { scenes, look, sources, .. } = args;
        let named = scenes.iter().chain(&sources.src).chain(&look.shader).chain(&sources.mask).chain(&sources.sound);
        // What cannot be opened is reported by its own job.
        let bundles = scenes.iter().flat_map(SceneBundle::open).chain(scene::open(args, None));
        Self(named.flat_map(fs::canonicalize).chain(bundles.flat_map(|bundle| bundle.paths())).collect())
    }

    pub fn check_output(&self, output: &Path) -> Result<()> {
        let real = real_path(output)?;
        let name = output.display();
        ensure!(!self.0.contains(&real), "\"{name}\" is an input, so it is not written over. Choose another name.");
        ensure!(!real.is_dir(), "\"{name}\" is a folder. Choose another name.");
        Ok(())
    }
}

/// Where a path will lead once its missing folders have been made.
fn real_path(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = fs::canonicalize(&real).unwrap_or(real);
        }
    }
    Ok(real)
}
