//! `motefx render`: runs each job, and goes on past one that fails.

use crate::{
    args::{RenderArgs, Source},
    inputs::Inputs,
    job::{self, Job},
    output::{Staging, remove_on_interrupt},
    render::render,
    report::{self, Reporter},
    scene,
};
use anyhow::{Result, ensure};
use motefx::headless::Headless;
use std::env;

pub fn run(args: &RenderArgs, sources: &[Source]) -> Result<()> {
    let jobs = job::plan(args, sources)?;
    let inputs = Inputs::of(args);
    for job in &jobs {
        inputs.check_output(&job.destination.path(0))?;
    }
    if args.scenes.len() < 2 && jobs.len() > 1 {
        // A fault in what they share is told once.
        scene::open(args, jobs[0].scene.as_deref())?;
    }
    remove_on_interrupt()?;
    // So that an interrupt also removes the copies of a scene's videos that ffmpeg is given.
    let scratch = Staging::within(&env::temp_dir()).ok();
    if let Some(scratch) = &scratch {
        let _ = tempfile::env::override_temp_dir(scratch.path());
    }
    let mut headless = Headless::new()?;
    let mut reporter = Reporter::new(args.quiet, jobs.len());
    let mut run_job = |job: &Job| render(args, job, &inputs, headless.renderer(), &mut reporter);
    if let [job] = &jobs[..] {
        return run_job(job);
    }
    let mut failed = Vec::new();
    for job in &jobs {
        if let Err(error) = run_job(job) {
            let input = format!("\"{}\"", job.input.clone().unwrap_or_default().display());
            report::error(&if error.to_string().contains(&input) { error } else { error.context(input.clone()) });
            failed.push(input);
        }
    }
    ensure!(failed.is_empty(), "{} of {} failed: {}.", failed.len(), jobs.len(), failed.join(", "));
    Ok(())
}
