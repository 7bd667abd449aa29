//! Reads a shader's file, with the vertex shader that may lie beside it.

use super::file::{Folder, MediaFile};
use crate::{effects::Effect, error::Result, import::import_shader};
use std::path::Path;

/// Above the limit for a shader's text, which the importer names exactly.
const MAX_FILE_MB: usize = 1;

/// Reads a shader's file, with its `.vs` if it has one. See [`Effect::from_shader`].
pub fn open_shader(path: impl AsRef<Path>) -> Result<Effect> {
    let ShaderFiles { fragment, vertex, .. } = ShaderFiles::open(path.as_ref())?;
    Effect::from_shader(&fragment, vertex.as_deref())
}

pub struct ShaderFiles {
    pub fragment: String,
    pub vertex: Option<String>,
    /// The pictures that it imports are here.
    pub folder: Folder,
    pub files: Vec<MediaFile>,
}

impl ShaderFiles {
    pub fn open(path: &Path) -> Result<Self> {
        let file = MediaFile::open(path)?;
        let folder = Folder::around(path)?;
        let fragment = text_of(&file)?;
        let shader = import_shader(&fragment, None).map_err(|error| error.within(&file))?;
        let vertex_name = vertex_name(path);
        let mut files = vec![file];
        let mut vertex = None;
        if shader.wants_vertex || shader.may_have_vertex && folder.has(&vertex_name) {
            let vertex_file = folder.open(&vertex_name).map_err(|error| error.within(&files[0]))?;
            // Nothing in an ISF file says whether it has a vertex shader, so one that is not needed must be ISF's too.
            vertex = Some(text_of(&vertex_file)?).filter(|text| shader.wants_vertex || text.contains("vertShaderInit"));
            files.push(vertex_file);
        }
        Ok(Self { fragment, vertex, folder, files })
    }
}

fn text_of(file: &MediaFile) -> Result<String> {
    Ok(String::from_utf8_lossy(&file.read_within(MAX_FILE_MB)?).into_owned())
}

fn vertex_name(fragment: &Path) -> String {
    let is_capitals = fragment.extension().is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_uppercase));
    let path = fragment.with_extension(if is_capitals { "VS" } else { "vs" });
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
