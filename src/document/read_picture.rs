//! Reads where a picture or a file is.

use super::{field::Field, types::*};
use crate::error::Result;

pub const MAX_ID_LENGTH: usize = 100;

pub fn read_picture(field: &Field) -> Result<PictureRef> {
    field.expect_object(&["kind", "art", "url", "medium", "id"])?;
    match field.get("kind").name_among(&["sample", "url", "file"])? {
        "file" => Ok(PictureRef::File { id: field.get("id").text(MAX_ID_LENGTH)? }),
        "url" => read_address(field),
        _ => read_sample(field),
    }
}

fn read_sample(picture: &Field) -> Result<PictureRef> {
    picture.forbid(["url"], "a picture whose kind is \"url\"")?;
    Ok(PictureRef::Sample { art: picture.get("art").optional(Field::choice)? })
}

fn read_address(picture: &Field) -> Result<PictureRef> {
    let medium = picture.get("medium");
    medium.optional(|it| it.name_among(&["picture", "video", "model"]))?;
    Ok(PictureRef::Url { url: read_url(&picture.get("url"))?, medium: medium.optional(Field::choice)? })
}

pub fn read_file(field: &Field) -> Result<SceneFile> {
    field.expect_object(&["id", "name", "seconds", "data", "url"])?;
    let read_data = |data: &Field| match data.as_str() {
        Some(text) if text.starts_with("data:") => Ok(text.to_owned()),
        _ => Err(data.refuse("is not a data URL")),
    };
    Ok(SceneFile {
        id: field.get("id").text(MAX_ID_LENGTH)?,
        name: field.get("name").text(1000)?,
        seconds: field.get("seconds").optional(|it| it.number(0.0, f64::MAX))?,
        data: field.get("data").optional(read_data)?,
        url: field.get("url").optional(read_url)?,
    })
}

/// Any other scheme could run script or read a local file.
fn read_url(field: &Field) -> Result<String> {
    // As a browser reads it, which skips these even inside a scheme.
    let url = field.text(4000)?.trim_matches(|it| it <= ' ').replace(['\t', '\n', '\r'], "");
    let scheme = url.split_inclusive([':', '/', '\\', '?', '#']).next().and_then(|first| first.strip_suffix(':'));
    match scheme.map(str::to_ascii_lowercase).as_deref() {
        None | Some("http" | "https") if !url.is_empty() => Ok(url),
        _ => Err(field.refuse("does not start with http or https, and is not a path from the scene's folder")),
    }
}
