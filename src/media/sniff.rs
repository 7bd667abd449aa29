//! Tells what a file is by its content, and names the formats that cannot be read.

use super::file::MediaFile;
use crate::error::Result;
use image::ImageFormat;

/// Enough to get past the comments at the top of an SVG or a model.
const HEAD_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Raster(ImageFormat),
    Svg,
    Model,
    Video,
}

pub fn kind_of(file: &MediaFile) -> Result<Kind> {
    let head = file.head(HEAD_BYTES)?;
    let refuse = |format: &str| Err(file.unreadable(format_args!("is {format}, which cannot be read. {RESAVE}")));
    match head[..] {
        [] => Err(file.unreadable("is empty")),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => match still_in_mp4_box(&head) {
            Some(format) => refuse(format),
            None => Ok(Kind::Video),
        },
        [0x1a, 0x45, 0xdf, 0xa3, ..]
        | [b'O', b'g', b'g', b'S', ..]
        | [_, _, _, _, b'm', b'o', b'o', b'v', ..]
        | [_, _, _, _, b'w', b'i', b'd', b'e', 0, ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'A', b'V', b'I', ..] => Ok(Kind::Video),
        [b'I', b'D', b'3', ..]
        | [b'f', b'L', b'a', b'C', ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => {
            Err(file.unreadable("is a sound, not a picture"))
        }
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => refuse("a TIFF or camera raw file"),
        [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', ..] => refuse("a JPEG XL picture"),
        [b'%', b'P', b'D', b'F', ..] => refuse("a PDF"),
        [b'8', b'B', b'P', b'S', ..] => refuse("a Photoshop file"),
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => Err(file.unreadable("is an archive, such as a zip. Unpack it")),
        _ if is_other_model(&head) => {
            Err(file.unreadable("is a model in a format other than OBJ. Export it as an OBJ"))
        }
        _ if is_text(&head) => kind_of_text(file, &String::from_utf8_lossy(&head)),
        _ => match image::guess_format(&head) {
            Ok(format) if format.reading_enabled() => Ok(Kind::Raster(format)),
            Ok(format) => refuse(&format!("a picture in the format {}", format!("{format:?}").to_uppercase())),
            Err(_) => Err(file.unreadable(format_args!("is in a format that is not known. {CHOICES}"))),
        },
    }
}

const RESAVE: &str = "Save it as JPEG, PNG or WebP";
const CHOICES: &str = "Use a JPEG, PNG, WebP, GIF, BMP, SVG, OBJ, MP4 or WebM";

/// ffmpeg opens some of these, but loses their alpha and their rotation.
fn still_in_mp4_box(head: &[u8]) -> Option<&'static str> {
    let box_bytes = u32::from_be_bytes(*head.first_chunk()?) as usize;
    let brands = head.get(8..box_bytes.min(head.len()))?;
    let has = |prefix: &[u8]| brands.chunks(4).any(|brand| brand.starts_with(prefix));
    match () {
        () if has(b"avif") || has(b"avis") => Some("an AVIF picture"),
        () if has(b"hei") || has(b"mif1") || has(b"msf1") => Some("a HEIC picture"),
        () if has(b"crx") => Some("a camera raw file"),
        () => None,
    }
}

fn is_other_model(head: &[u8]) -> bool {
    ["glTF", "ply\n", "ply\r", "solid ", "Kaydara"].iter().any(|start| head.starts_with(start.as_bytes()))
}

fn is_text(head: &[u8]) -> bool {
    !head.contains(&0)
}

fn kind_of_text(file: &MediaFile, text: &str) -> Result<Kind> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let is_markup = text.starts_with('<');
    let is_vertex = |line: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some("v") && words.next().is_some_and(|word| word.parse::<f64>().is_ok())
    };
    if is_markup && text.to_ascii_lowercase().split("<svg").next().is_some_and(|start| start.contains("<html")) {
        Err(file.unreadable("is a web page, not a picture"))
    } else if is_markup && text.contains("<svg") {
        Ok(Kind::Svg)
    } else if text.split(['\n', '\r']).any(is_vertex) {
        Ok(Kind::Model)
    } else {
        Err(file.unreadable(format_args!("is text, not a picture. {CHOICES}")))
    }
}
