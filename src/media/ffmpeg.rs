//! Runs ffmpeg and ffprobe, and says why when they are missing or fail.

use super::file::{MediaFile, no_temporary_file};
use crate::error::{Error, ErrorCode, Result};
use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

/// Containers that hold all their own data. A playlist could lead to any file or address.
const DEMUXERS: &str = "mov,matroska,ogg,avi,mp3,wav,flac,aac,aiff,caf";
/// The end of a log has the cause.
const LOG_LINES: usize = 4;

/// `program` is ffmpeg or ffprobe. It reports only errors, and does not read the terminal.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.args(["-v", "error"]).stdin(Stdio::null()).stdout(Stdio::null());
    command
}

/// So that no name is taken for an option or a protocol.
pub fn file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

/// The arguments that read a user's file, and nothing that it points to.
pub(super) fn input(file: &MediaFile) -> Result<Vec<OsString>> {
    let limits = ["-protocol_whitelist", "file", "-format_whitelist", DEMUXERS, "-i"].map(OsString::from);
    Ok(limits.into_iter().chain([file_url(file.path()?)]).collect())
}

/// A running program, which is ended when this is dropped.
#[derive(Debug)]
pub struct Process {
    child: Child,
    /// A pipe that nobody read would fill, and stall it.
    log: File,
    task: String,
}

impl Process {
    /// `task` finishes the sentence "ffmpeg is needed to".
    pub fn spawn(command: &mut Command, task: String) -> Result<Self> {
        let log = tempfile::tempfile().map_err(no_temporary_file)?;
        let spawned = command.stderr(log.try_clone().map_err(no_temporary_file)?).spawn();
        let child = spawned.map_err(|cause| {
            let program = command.get_program().display();
            let fault = match cause.kind() {
                io::ErrorKind::NotFound => "is not on the PATH".into(),
                _ => format!("cannot be started ({cause})"),
            };
            let message = format!(
                "{program} is needed to {task}, and {fault}. Install ffmpeg, as with `sudo apt install ffmpeg` on Debian \
                 or Ubuntu."
            );
            Error::new(ErrorCode::SourceFormat, message)
        })?;
        Ok(Self { child, log, task })
    }

    /// Its input, which must have been piped.
    pub fn stdin(&mut self) -> &mut ChildStdin {
        self.child.stdin.as_mut().expect("the input is piped")
    }

    /// Its output, which must have been piped.
    pub fn stdout(&mut self) -> &mut ChildStdout {
        self.child.stdout.as_mut().expect("the output is piped")
    }

    /// Closes its input and waits for it.
    pub fn finish(&mut self) -> Result<()> {
        if self.child.wait().is_ok_and(|status| status.success()) { Ok(()) } else { Err(self.failure()) }
    }

    /// Why it has stopped early.
    pub fn failure(&mut self) -> Error {
        let status = self.child.wait().map_or_else(|cause| cause.to_string(), |status| status.to_string());
        let mut log = Vec::new();
        // With no log, the status will have to do.
        let _ = self.log.rewind().and_then(|()| self.log.read_to_end(&mut log));
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.lines().collect();
        let last_lines: String =
            lines[lines.len().saturating_sub(LOG_LINES)..].iter().flat_map(|it| ["\n  ", it]).collect();
        Error::new(ErrorCode::SourceFormat, format!("ffmpeg could not {} ({status}).{last_lines}", self.task))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
