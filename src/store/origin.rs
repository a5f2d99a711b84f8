//! Where an edited level came from, and saving it without harming any file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{SaveError, read_file, save};
use crate::formats::{BuiltIn, Format, Loaded, native};
use crate::level::Level;

/// Why a level was not saved. Whatever was on the disk is untouched.
#[derive(Debug, thiserror::Error)]
pub enum SaveLevelError {
    /// The file is the one that the level was imported from.
    #[error("{} was imported and is never overwritten; choose another name", .0.display())]
    Imported(PathBuf),
    /// The level's own file no longer holds what was read from it.
    #[error("{} has changed on disk since it was opened", .0.display())]
    Changed(PathBuf),
    /// Another file has that name.
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    /// The file could not be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Whether saving may replace content that the editor has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// No: that is an error, so that the user can be asked.
    Ask,
    /// Yes: the user has been asked.
    Confirmed,
}

/// What an edited level was read from. The default is a new level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    file: Option<PathBuf>,
    /// The CRC-32 of the file as last read or saved, if it is in our format.
    checksum: Option<u32>,
    /// The text whose comments and layout are to be kept.
    #[serde(skip)]
    pub(super) wording: Arc<str>,
}

impl Origin {
    /// The origin of `loaded`, which was asked for by the name `map`.
    pub fn of(map: &Path, loaded: &Loaded) -> Self {
        let Some(file) = loaded.files.first() else {
            let built_in = map.to_str().and_then(BuiltIn::find);
            return Self {
                wording: built_in.map_or("", |built_in| built_in.text).into(),
                ..Self::default()
            };
        };
        // A pipe cannot be read again, and counts as imported.
        let is_own = loaded.format == Format::Level && file.is_file();
        match is_own.then(|| read_file(file)) {
            Some(Ok(bytes)) => Self::own(file, &bytes),
            _ => Self {
                file: std::path::absolute(file).ok(),
                ..Self::default()
            },
        }
    }

    /// The origin of a new level that is meant for the file `path`.
    pub fn unwritten(path: &Path) -> Self {
        Self::own(path, b"")
    }

    fn own(file: &Path, bytes: &[u8]) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(bytes);
        Self {
            file: std::path::absolute(file).ok(),
            checksum: Some(checksum.sum()),
            wording: encoding_rs::UTF_8.decode(bytes).0.into(),
        }
    }

    /// The file that the level came from, in whatever format.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// That file if it is in our format, and so can be saved in place.
    pub fn own_file(&self) -> Option<&Path> {
        self.checksum.and(self.file())
    }

    /// Whether both were read from the very same bytes of a file in our format.
    pub fn has_same_content(&self, other: &Self) -> bool {
        self.checksum.is_some() && self.checksum == other.checksum
    }

    /// Saves `level` as the file `path` with its comments kept, and returns its new origin.
    pub fn save(
        &self,
        level: &Level,
        path: &Path,
        overwrite: Overwrite,
    ) -> Result<Self, SaveLevelError> {
        let real = |path: &Path| path.canonicalize().ok();
        let is_source = real(path).is_some() && real(path) == self.file().and_then(real);
        if is_source && self.own_file().is_none() {
            return Err(SaveLevelError::Imported(path.to_owned()));
        }
        let mut wording = Arc::clone(&self.wording);
        if is_source {
            let on_disk = Self::own(path, &read_file(path).map_err(cannot_write(path))?);
            if !on_disk.has_same_content(self) {
                if overwrite == Overwrite::Ask {
                    return Err(SaveLevelError::Changed(path.to_owned()));
                }
                // Comments written meanwhile are kept too.
                if native::read(&on_disk.wording).is_ok() {
                    wording = on_disk.wording;
                }
            }
        } else if path.exists() && overwrite == Overwrite::Ask {
            return Err(SaveLevelError::Exists(path.to_owned()));
        }
        let text = native::rewrite(level, &wording);
        save(path, text.as_bytes())?;
        Ok(Self::own(path, text.as_bytes()))
    }
}

/// Names `path` in an error met on the way to writing it.
pub(super) fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    let path = path.to_owned();
    |cause| SaveError { path, cause }
}
