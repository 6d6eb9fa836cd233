//! Reading and writing files and folders with care.

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

/// An I/O error in words, without its number.
pub fn cause(error: &io::Error) -> String {
    let message = error.to_string();
    message
        .split(" (os error")
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

/// UTF-8 from a stream of UTF-8, or of UTF-16 with a byte-order mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// Reads up to one byte more than `limit`, so that an endless file is refused quickly.
pub fn read_at_most(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A folder that may not exist yet.
#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    /// The permissions that it and any missing folders above it are made with.
    mode: u32,
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, mode: 0o777 }
    }

    pub fn private(path: PathBuf) -> Self {
        Self { path, mode: 0o700 }
    }

    pub fn join(&self, name: &str) -> Self {
        Self {
            path: self.path.join(name),
            ..*self
        }
    }

    pub fn make(&self) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = self.path.ancestors().take_while(is_missing).collect();
        DirBuilder::new()
            .recursive(true)
            .mode(self.mode)
            .create(&self.path)?;
        missing.into_iter().try_for_each(sync_name)
    }
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Makes a new or changed name outlast a power cut.
pub fn sync_name(path: &Path) -> io::Result<()> {
    match File::open(folder_of(path)).and_then(|folder| folder.sync_all()) {
        // Not every folder can be read, and not every file system syncs one.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::PermissionDenied
            ) =>
        {
            Ok(())
        }
        synced => synced,
    }
}

/// A file's next version, written beside it and not yet in its place.
pub struct Replacement {
    aside: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        // A link stays a link, and the file keeps its permissions.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Folder::new(folder_of(&path).into()).make()?;
        let create = |path: &Path| File::options().append(true).create_new(true).open(path);
        let aside = tempfile::Builder::new()
            .prefix(".writing-")
            .make_in(folder_of(&path), create)?;
        aside.as_file().write_all(bytes)?;
        if let Ok(existing) = fs::metadata(&path) {
            aside.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { aside, path })
    }

    /// Puts it in place in one step. Any end of the program leaves the old version or the new.
    pub fn commit(self) -> io::Result<File> {
        self.aside
            .persist(&self.path)
            .map_err(|failure| failure.error)
    }

    /// The same, and so does a power cut.
    pub fn commit_durably(self) -> io::Result<File> {
        self.aside.as_file().sync_all()?;
        let path = self.path.clone();
        let file = self.commit()?;
        sync_name(&path)?;
        Ok(file)
    }
}

/// Writes a whole file in one step, with any folders that it needs.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    Replacement::write(path, text.as_bytes())?.commit()?;
    Ok(())
}
