//! What the command tells its user, all on the standard error.

use crate::{encode::Clip, output::Destination};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::collections::HashSet;

const BAR: &str = "{msg} {wide_bar} {pos}/{len} frames, {eta} left";

pub fn error(error: &anyhow::Error) {
    eprintln!("error: {error:#}");
}

pub struct Reporter {
    is_quiet: bool,
    jobs: usize,
    started: usize,
    warned: HashSet<String>,
}

impl Reporter {
    pub fn new(is_quiet: bool, jobs: usize) -> Self {
        Self { is_quiet, jobs, started: 0, warned: HashSet::new() }
    }

    pub fn next_job(&mut self) {
        self.started += 1;
    }

    /// A batch gives each warning once.
    pub fn warn(&mut self, warning: String) {
        if self.warned.insert(warning.clone()) {
            eprintln!("warning: {warning}");
        }
    }

    /// It shows only on a terminal, and until it is dropped.
    pub fn progress(&self, destination: &Destination, frames: u32) -> ProgressBar {
        let bar = if self.is_quiet { ProgressBar::hidden() } else { ProgressBar::new(frames.into()) };
        let style = ProgressStyle::with_template(BAR).expect("the template is valid");
        bar.with_style(style).with_message(self.label(destination)).with_finish(ProgressFinish::AndClear)
    }

    pub fn written(&self, destination: &Destination, clip: &Clip) {
        let Clip { width, height, frames, .. } = clip;
        let length = if destination.is_still() { String::new() } else { format!(", {frames} frames") };
        let sound = if clip.soundtrack.is_some() { ", with sound" } else { "" };
        if !self.is_quiet {
            eprintln!("{}: {width}x{height}{length}{sound}", self.label(destination));
        }
    }

    fn label(&self, destination: &Destination) -> String {
        if self.jobs > 1 { format!("[{}/{}] {destination}", self.started, self.jobs) } else { destination.to_string() }
    }
}
