//! The name that `-o` gives, with its places for an input's name and a frame's number.

use super::format::Format;
use anyhow::{Error, Result, ensure};
use std::{
    ffi::{OsStr, OsString},
    fmt,
    path::PathBuf,
    str::FromStr,
};

/// Of `{frame}`, as in the zip that the browser records.
const FRAME_DIGITS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(OsString),
    Name,
    Frame { digits: usize },
}

#[derive(Clone, Debug)]
pub struct OutputName {
    parts: Vec<Part>,
    format: Format,
}

/// An output's name with its input's name filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    parts: Vec<Part>,
    pub format: Format,
}

impl FromStr for OutputName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let format = Format::of(text)?;
        ensure!(format.is_picture() || !text.contains("{frame}"), "Numbered frames must be .png or .jpg.");
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let (letter, after_letter) = rest.split_at(first.len_utf8());
            let (part, after) = placeholder(rest, format).unwrap_or((Part::Text(letter.into()), after_letter));
            parts.push(part);
            rest = after;
        }
        Ok(Self { parts, format })
    }
}

/// The one that the text starts with, and what follows it.
fn placeholder(text: &str, format: Format) -> Option<(Part, &str)> {
    if let Some(rest) = text.strip_prefix("{name}") {
        return Some((Part::Name, rest));
    }
    if let Some(rest) = text.strip_prefix("{frame}") {
        return Some((Part::Frame { digits: FRAME_DIGITS }, rest));
    }
    let (width, rest) = text.strip_prefix('%').filter(|_| format.is_picture())?.split_once('d')?;
    let digits = match width.as_bytes() {
        [] => 1,
        [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
        _ => return None,
    };
    Some((Part::Frame { digits }, rest))
}

impl OutputName {
    pub fn has_name(&self) -> bool {
        self.parts.contains(&Part::Name)
    }

    pub fn for_input(&self, name: &OsStr) -> Destination {
        let fill = |part: &Part| if *part == Part::Name { Part::Text(name.into()) } else { part.clone() };
        Destination { parts: self.parts.iter().map(fill).collect(), format: self.format }
    }
}

impl Destination {
    pub fn is_numbered(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Frame { .. }))
    }

    pub fn is_still(&self) -> bool {
        self.format.is_picture() && !self.is_numbered()
    }

    pub fn path(&self, frame: u32) -> PathBuf {
        self.spell(|digits| format!("{frame:0digits$}"))
    }

    fn spell(&self, number: impl Fn(usize) -> String) -> PathBuf {
        let mut path = OsString::new();
        for part in &self.parts {
            match part {
                Part::Text(text) => path.push(text),
                Part::Frame { digits } => path.push(number(*digits)),
                Part::Name => {}
            }
        }
        path.into()
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.spell(|digits| "#".repeat(digits)).display().fmt(formatter)
    }
}
