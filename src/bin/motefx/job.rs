//! The files that one run makes, none of which may take another's place.

use crate::{
    args::{RenderArgs, Source},
    output::Destination,
};
use anyhow::{Result, bail, ensure};
use std::{
    collections::HashMap,
    ffi::OsStr,
    path::{Path, PathBuf},
};

/// One still, one clip or one set of numbered frames.
pub struct Job {
    pub scene: Option<PathBuf>,
    pub sources: Vec<Source>,
    /// What sets it apart from the others of its batch.
    pub input: Option<PathBuf>,
    pub destination: Destination,
}

pub fn plan(args: &RenderArgs, sources: &[Source]) -> Result<Vec<Job>> {
    let RenderArgs { scenes, output, look, .. } = args;
    let first_file = args.sources.src.first();
    let job = |scene: Option<&PathBuf>, sources: Vec<Source>, input: Option<&PathBuf>| {
        let effect = OsStr::new(look.effect.as_deref().unwrap_or("motefx"));
        let destination = output.for_input(input.map_or(effect, |input| name_of(input)));
        Job { scene: scene.cloned(), sources, input: input.cloned(), destination }
    };
    let jobs: Vec<Job> = if args.sources.each {
        ensure!(scenes.len() < 2, "--each makes a file of each --src, so it takes one scene at most.");
        args.sources.src.iter().map(|src| job(scenes.first(), vec![Source::File(src.clone())], Some(src))).collect()
    } else if scenes.is_empty() {
        vec![job(None, sources.to_vec(), first_file.or(look.shader.as_ref()))]
    } else {
        scenes.iter().map(|scene| job(Some(scene), sources.to_vec(), Some(scene))).collect()
    };
    ensure!(
        jobs.len() == 1 || output.has_name(),
        "This makes {} files, so -o needs {{name}} in it, as in \"clips/{{name}}.mp4\".",
        jobs.len()
    );
    check_distinct(&jobs)?;
    Ok(jobs)
}

/// Without its folder and its ending, which for a scene is `.motefx.json`.
fn name_of(input: &Path) -> &OsStr {
    let stem = Path::new(input.file_stem().unwrap_or_default());
    if stem.extension() == Some("motefx".as_ref()) { stem.file_stem().unwrap_or_default() } else { stem.as_os_str() }
}

fn check_distinct(jobs: &[Job]) -> Result<()> {
    let mut inputs = HashMap::new();
    for Job { input, destination, .. } in jobs {
        let input = input.as_deref().unwrap_or(Path::new("")).display();
        if let Some(other) = inputs.insert(destination.path(0), input.to_string()) {
            bail!("\"{other}\" and \"{input}\" would both be written to \"{destination}\". Rename one of them.");
        }
    }
    Ok(())
}
