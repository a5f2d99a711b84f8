//! The files of a web page: the player's own are in the browser's storage, and the others have
//! been uploaded or downloaded. There are no folders to make, and a name is a whole path.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::Facts;
use crate::page;

/// The folder of the player's own files, as `assets/web/files.js` knows it.
const OWN_FOLDER: &str = "browser storage";

fn ask(verb: &str, path: &Path, data: &[u8]) -> io::Result<Vec<u8>> {
    page::ask(verb, &path.to_string_lossy(), data)
}

pub fn facts(path: &Path) -> io::Result<Facts> {
    let (bytes, millis) = serde_json::from_slice(&ask("facts", path, &[])?)?;
    Ok(Facts {
        is_file: true,
        is_folder: false,
        bytes,
        modified: Some(SystemTime::UNIX_EPOCH + Duration::from_millis(millis)),
    })
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    ask("read", path, &[]).map(io::Cursor::new)
}

/// Stores one of the player's own files, and downloads any other.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    ask("save", path, &bytes).map(drop)
}

#[cfg(feature = "window")]
pub fn create_new(path: &Path) -> io::Result<()> {
    match facts(path) {
        Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
        Err(_) => ask("hold", path, &[]).map(drop),
    }
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    serde_json::from_slice(&ask("list", folder, &[]).unwrap_or_default()).unwrap_or_default()
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    ask("remove", path.as_ref(), &[]).map(drop)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    ask("save", to, &ask("read", from, &[])?)?;
    remove_file(from)
}

pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path.as_ref().to_owned())
}

pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    facts(path).map(|_| path.to_owned())
}

pub fn unique_name() -> String {
    page::ask_text("random", "").unwrap_or_default()
}

pub fn own_folders() -> Option<(PathBuf, PathBuf)> {
    Some((OWN_FOLDER.into(), OWN_FOLDER.into()))
}

/// Keeps other tabs from what its name stands for, until it is dropped.
#[derive(Debug)]
pub struct Lock(Option<PathBuf>);

impl Lock {
    /// A page cannot wait, and need not: it reads and writes its storage in one go.
    pub fn wait_for(_: &Path) -> io::Result<Self> {
        Ok(Self(None))
    }

    pub fn try_for(path: &Path) -> io::Result<Option<Self>> {
        Ok(ask("lock", path, &[])
            .ok()
            .map(|_| Self(Some(path.to_owned()))))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.as_ref().map(|path| ask("unlock", path, &[]));
    }
}
