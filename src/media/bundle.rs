//! A scene document, and where its files are found.

use super::{
    file::{Folder, MediaFile, not_fetched},
    shader::ShaderFiles,
    sniff::kind_of,
};
use crate::{
    document::{Document, Layer, MAX_SCENE_MB, Overrides, PictureRef, SHADER, SceneFile},
    effects::Effect,
    error::{Error, ErrorCode, Result},
};
use percent_encoding::percent_decode_str;
use std::{
    cell::RefCell,
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
};

/// A scene that can still be changed, and the files that it may read: those that it holds, those inside its folder, and
/// those that are attached. It fetches nothing.
///
/// ```no_run
/// use motefx::{document::PictureRef, media::{SceneBundle, ScenePlayer}};
///
/// let mut bundle = SceneBundle::open("hero.motefx.json")?;
/// bundle.document.steps[0].picture = PictureRef::File { id: bundle.attach("../photos/pier.jpg")? };
/// let scene = ScenePlayer::new(&bundle, 1280, 720)?;
/// # Ok::<(), motefx::Error>(())
/// ```
pub struct SceneBundle {
    /// The scene.
    pub document: Document,
    folder: Option<Folder>,
    /// The bottom layer's, if that came from a file of its own.
    shader: Option<ShaderFiles>,
    /// By id: those that are attached, and those that have been decoded or found.
    files: RefCell<HashMap<String, MediaFile>>,
    /// The scene's own file.
    origin: Option<PathBuf>,
}

impl SceneBundle {
    /// Reads a scene file of any format. Its folder is the one that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = MediaFile::open(path.as_ref())?;
        let explain = |error: Error| match kind_of(&file) {
            Ok(_) => file.unreadable("is a picture, a video or a model, and not a scene"),
            Err(_) => error.within(&file),
        };
        let document = Document::parse(&*file.read_within(MAX_SCENE_MB)?).map_err(explain)?;
        let folder = Some(Folder::around(path.as_ref())?);
        Ok(Self { folder, origin: file.origin().map(PathBuf::from), ..Self::new(document) })
    }

    /// With no folder, so it reads nothing from the disk but what is attached.
    pub fn new(document: Document) -> Self {
        Self { document, folder: None, shader: None, files: RefCell::default(), origin: None }
    }

    /// Lets it read what is inside this folder, in place of any other.
    pub fn set_folder(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.folder = Some(Folder::new(path.as_ref())?);
        Ok(())
    }

    /// Adds a file from anywhere to the document's `files`, and returns its id.
    pub fn attach(&mut self, path: impl AsRef<Path>) -> Result<String> {
        let file = MediaFile::open(path.as_ref())?;
        let mut id = format!("attached-{}", self.document.files.len());
        while self.document.file(&id).is_some() {
            id.push('+');
        }
        let name = path.as_ref().display().to_string();
        self.document.files.push(SceneFile { id: id.clone(), name, ..SceneFile::default() });
        self.files.get_mut().insert(id.clone(), file);
        Ok(id)
    }

    /// Makes a shader's file the bottom layer. Its `.vs` and the pictures that it imports are read from its own folder.
    pub fn attach_shader(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let shader = ShaderFiles::open(path.as_ref())?;
        self.document.apply(&Overrides { shader: Some(shader.fragment.clone()), ..Overrides::default() })?;
        self.shader = Some(shader);
        Ok(())
    }

    /// The real paths of its files on the disk, whether or not they show.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Document { steps, to, mask, files, layers, .. } = &self.document;
        let pictures = steps.iter().map(|step| &step.picture).chain(to).chain(mask);
        let linked = pictures.filter(|it| matches!(it, PictureRef::Url { .. })).flat_map(|it| self.picture(it));
        let listed = files.iter().filter(|file| file.data.is_none()).flat_map(|file| self.file(&file.id));
        let mut found: Vec<MediaFile> = linked.chain(listed).collect();
        found.extend(self.shader.iter().flat_map(|shader| shader.files.clone()));
        for layer in 0..layers.len() {
            if let Ok(Some(shader)) = self.shader(layer) {
                found.extend(shader.imported_files().flat_map(|path| self.import(layer, path)));
            }
        }
        found.iter().filter_map(MediaFile::origin).map(PathBuf::from).chain(self.origin.clone()).collect()
    }

    pub(super) fn picture(&self, picture: &PictureRef) -> Result<MediaFile> {
        match picture {
            PictureRef::Sample { art } => {
                Ok(MediaFile::from_bytes("the sample picture", art.unwrap_or_default().svg().as_bytes()))
            }
            PictureRef::File { id } => self.file(id),
            PictureRef::Url { url, .. } => self.at_url(url),
        }
    }

    pub(super) fn file(&self, id: &str) -> Result<MediaFile> {
        if let Some(file) = self.files.borrow().get(id) {
            return Ok(file.clone());
        }
        let entry =
            self.document.file(id).ok_or_else(|| Error::invalid("id", id, "that of one of the scene's files"))?;
        let file = match (entry.bytes()?, &entry.url) {
            (Some(bytes), _) => MediaFile::from_bytes(&entry.name, bytes),
            (None, Some(url)) => self.at_url(url)?,
            (None, None) => self.in_folder(self.folder.as_ref(), &entry.name)?,
        };
        self.files.borrow_mut().insert(id.into(), file.clone());
        Ok(file)
    }

    /// A layer's shader, if it has one that runs.
    pub(super) fn shader(&self, layer: usize) -> Result<Option<Effect>> {
        let Layer { effect, look, .. } = &self.document.layers[layer];
        let code = look.running_code().filter(|_| effect == SHADER);
        let vertex = self.own_shader(layer).and_then(|shader| shader.vertex.as_deref());
        let shader = code.map(|code| Effect::from_shader(code, vertex)).transpose();
        shader.map_err(|error| error.within(format_args!("layers.{layer}")))
    }

    /// A picture that a layer's shader imports.
    pub(super) fn import(&self, layer: usize, path: &str) -> Result<MediaFile> {
        self.in_folder(self.own_shader(layer).map(|shader| &shader.folder).or(self.folder.as_ref()), path)
    }

    fn own_shader(&self, layer: usize) -> Option<&ShaderFiles> {
        self.shader.as_ref().filter(|shader| self.document.layers[layer].look.code.as_ref() == Some(&shader.fragment))
    }

    fn at_url(&self, url: &str) -> Result<MediaFile> {
        let path = url.split(['?', '#']).next().unwrap_or_default();
        if path.starts_with("//") || path.contains("://") {
            return Err(not_fetched(url));
        }
        self.in_folder(self.folder.as_ref(), &percent_decode_str(path).decode_utf8_lossy())
    }

    fn in_folder(&self, folder: Option<&Folder>, name: &str) -> Result<MediaFile> {
        let no_folder =
            || Error::new(ErrorCode::SourceMissing, format!("The scene has no folder to find \"{name}\" in."));
        folder.ok_or_else(no_folder)?.open(name)
    }
}

impl fmt::Debug for SceneBundle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("SceneBundle").field("folder", &self.folder).finish_non_exhaustive()
    }
}
