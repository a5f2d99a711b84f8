//! A real file system.

use std::fs::{self, File, TryLockError};
pub use std::fs::{canonicalize, create_dir_all, remove_file, rename};
use std::io::{self, Read};
pub use std::path::absolute;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::Facts;

pub fn facts(path: &Path) -> io::Result<Facts> {
    path.metadata().map(|facts| Facts {
        is_file: facts.is_file(),
        is_folder: facts.is_dir(),
        bytes: facts.len(),
        modified: facts.modified().ok(),
    })
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Makes an empty file, unless there is one.
#[cfg(feature = "window")]
pub fn create_new(path: &Path) -> io::Result<()> {
    File::create_new(path).map(drop)
}

/// A name that no other game comes up with.
pub fn unique_name() -> String {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{}-{}", now.as_nanos(), std::process::id())
}

/// The folders for settings and for data, by the system's custom.
pub fn own_folders() -> Option<(PathBuf, PathBuf)> {
    let folders = directories::ProjectDirs::from("", "", "astar-chase")?;
    Some((folders.config_dir().into(), folders.data_dir().into()))
}

/// What is in `folder`, which is nothing if it cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// Keeps other games from what its file stands for, until it is dropped.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        file.lock().map(|()| Self { _file: file })
    }

    /// The lock, unless another has it.
    pub fn try_for(path: &Path) -> io::Result<Option<Self>> {
        let file = File::create(path)?;
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then_some(Self { _file: file }))
    }
}
