//! The `motefx` command, which renders scenes with no browser and no display. docs/command.md is its manual.

#[cfg(not(target_os = "linux"))]
compile_error!("The motefx command draws through EGL, and builds only on Linux.");

mod args;
mod batch;
mod color;
mod encode;
mod inputs;
mod job;
mod list;
mod output;
mod render;
mod report;
mod scene;
mod size;

use anyhow::Result;
use args::{Cli, Command, ListArgs};
use clap::{CommandFactory, FromArgMatches};
use motefx::{Effect, media::open_shader};
use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let result = match Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Render(args) => batch::run(&args, &args.sources_in_order(&matches)),
        Command::List(args) => print_list(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(&error);
            ExitCode::FAILURE
        }
    }
}

fn print_list(args: &ListArgs) -> Result<()> {
    let out = &mut io::stdout().lock();
    let printed = match (&args.effect, &args.shader) {
        (Some(name), _) => list::describe_effect(out, name, Effect::named(name)?.info()),
        (_, Some(path)) => list::describe_effect(out, &path.display().to_string(), open_shader(path)?.info()),
        (None, None) => list::list_effects(out),
    };
    // A reader such as `head` has all that it wants.
    let is_cut_short = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    printed.or_else(|error| if error.downcast_ref().is_some_and(is_cut_short) { Ok(()) } else { Err(error) })
}
