//! A file that is to be played, on disk or out of a scene, and the folder that a scene or a shader must keep to.

use crate::error::{Error, ErrorCode, Result, within_limit};
use std::{
    cell::OnceCell,
    fmt, fs,
    io::{self, Read, Write},
    path::{Component, Path, PathBuf},
    rc::Rc,
};
use tempfile::NamedTempFile;

/// Of a picture or a model. Video and sound are never held in memory, and may be larger.
const MAX_FILE_MB: usize = 256;

/// Copies share their content.
#[derive(Clone)]
pub struct MediaFile {
    /// As its owner knows it.
    name: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Disk(PathBuf),
    Memory { bytes: Rc<[u8]>, copy_on_disk: Rc<OnceCell<NamedTempFile>> },
}

impl MediaFile {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let path = fs::canonicalize(path).map_err(|cause| cannot_read(&name, &cause))?;
        Self::on_disk(name, path)
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Rc<[u8]>>) -> Self {
        Self { name: name.into(), content: Content::Memory { bytes: bytes.into(), copy_on_disk: Rc::default() } }
    }

    /// A pipe or a device would never end.
    fn on_disk(name: String, path: PathBuf) -> Result<Self> {
        if !path.is_file() {
            let what = if path.is_dir() { "a folder. Name the files in it" } else { "not an ordinary file" };
            return Err(Error::new(ErrorCode::SourceMissing, format!("\"{name}\" is {what}.")));
        }
        Ok(Self { name, content: Content::Disk(path) })
    }

    /// Where it really is, if it came from the disk.
    pub fn origin(&self) -> Option<&Path> {
        match &self.content {
            Content::Disk(path) => Some(path),
            Content::Memory { .. } => None,
        }
    }

    /// An absolute path at which another program can read it.
    pub fn path(&self) -> Result<&Path> {
        let (bytes, copy_on_disk) = match &self.content {
            Content::Disk(path) => return Ok(path),
            Content::Memory { bytes, copy_on_disk } => (bytes, copy_on_disk),
        };
        if let Some(copy) = copy_on_disk.get() {
            return Ok(copy.path());
        }
        let mut copy = NamedTempFile::new().map_err(no_temporary_file)?;
        copy.write_all(bytes).map_err(no_temporary_file)?;
        Ok(copy_on_disk.get_or_init(|| copy).path())
    }

    /// Up to so many bytes from its start.
    pub fn head(&self, count: usize) -> Result<Vec<u8>> {
        match &self.content {
            Content::Memory { bytes, .. } => Ok(bytes[..count.min(bytes.len())].to_vec()),
            Content::Disk(path) => {
                let mut head = Vec::new();
                let read = fs::File::open(path).and_then(|file| file.take(count as u64).read_to_end(&mut head));
                read.map(|_| head).map_err(|cause| cannot_read(&self.name, &cause))
            }
        }
    }

    pub fn read(&self) -> Result<Rc<[u8]>> {
        self.read_within(MAX_FILE_MB)
    }

    pub fn read_within(&self, limit_mb: usize) -> Result<Rc<[u8]>> {
        let path = match &self.content {
            Content::Disk(path) => path,
            Content::Memory { bytes, .. } => return Ok(bytes.clone()),
        };
        let failed = |cause| cannot_read(&self.name, &cause);
        let size_mb = fs::metadata(path).map_err(failed)?.len().div_ceil(1 << 20);
        within_limit(size_mb as usize, limit_mb, "MB for such a file").map_err(|error| error.within(self))?;
        Ok(fs::read(path).map_err(failed)?.into())
    }

    /// `fault` finishes a sentence that starts with the file's name.
    pub fn unreadable(&self, fault: impl fmt::Display) -> Error {
        Error::new(ErrorCode::SourceFormat, format!("{self} {fault}."))
    }
}

impl fmt::Display for MediaFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\"{}\"", self.name)
    }
}

/// The only place from which a scene or a shader may have files read.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Result<Self> {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        fs::canonicalize(path).map(Self).map_err(|cause| cannot_read(&path.display().to_string(), &cause))
    }

    /// The one that a file is in.
    pub fn around(file: &Path) -> Result<Self> {
        Self::new(file.parent().unwrap_or(file))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    pub fn open(&self, name: &str) -> Result<MediaFile> {
        if name.contains("://") {
            return Err(not_fetched(name));
        }
        let outside = || {
            let folder = self.0.display();
            let message = format!("\"{name}\" is outside the folder \"{folder}\", so it is not read. Copy it in.");
            Error::new(ErrorCode::SourceMissing, message)
        };
        // Asked first, so that an error does not tell which files there are outside.
        if climbs_out(Path::new(name)) {
            return Err(outside());
        }
        let path = fs::canonicalize(self.0.join(name)).map_err(|cause| cannot_read(name, &cause))?;
        if !path.starts_with(&self.0) {
            return Err(outside());
        }
        MediaFile::on_disk(name.into(), path)
    }
}

fn climbs_out(path: &Path) -> bool {
    let depth = path.components().try_fold(0_usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_none()
}

pub fn not_fetched(url: &str) -> Error {
    let message = format!("\"{url}\" is a web address, and nothing is fetched. Download it, and use that file.");
    Error::new(ErrorCode::SourceMissing, message)
}

pub fn no_temporary_file(cause: io::Error) -> Error {
    Error::new(ErrorCode::Limit, format!("A temporary file cannot be used: {cause}."))
}

fn cannot_read(name: &str, cause: &io::Error) -> Error {
    let message = match cause.kind() {
        io::ErrorKind::NotFound if name.contains("://") => return not_fetched(name),
        io::ErrorKind::NotFound => format!("There is no file \"{name}\"."),
        _ => format!("\"{name}\" cannot be read: {cause}."),
    };
    Error::new(ErrorCode::SourceMissing, message)
}
