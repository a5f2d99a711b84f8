//! A small versioned TOML file that several running games may share.

use std::fs::{self, File};
use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{SaveError, read_file, save};
use crate::formats::text;

const VERSION: u32 = 1;

/// Why a [`Document`] could not be used. Whatever the file held is still on the disk.
#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    /// The file made no sense, and has been moved out of the way.
    #[error("{} is damaged ({cause}); it is kept as {}", path.display(), kept.display())]
    Damaged {
        /// Where it was.
        path: PathBuf,
        /// Where it is now.
        kept: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A later release wrote the file.
    #[error("{} has version {version}, from a newer astar-chase; it is left as it is", path.display())]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: u32,
    },
    /// The file could not be read, locked or moved.
    #[error("cannot use {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file could not be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// A file that holds a `T`, which must serialise as a table, beside a `version` key.
#[derive(Clone, Debug)]
pub struct Document<T> {
    path: PathBuf,
    content: PhantomData<fn() -> T>,
}

impl<T: Default + Serialize + DeserializeOwned> Document<T> {
    /// The document at `path`, which need not exist.
    pub fn at(path: PathBuf) -> Self {
        let content = PhantomData;
        Self { path, content }
    }

    /// What the file holds, or the default if there is none. A damaged file is set aside.
    pub fn load(&self) -> Result<T, DocumentError> {
        match self.read()? {
            Ok(content) => Ok(content),
            // Read again under the lock, in case another game has mended it meanwhile.
            Err(cause) => {
                let damage = |error| self.io(io::Error::other(format!("{cause}, and {error}")));
                let _lock = self.lock().map_err(damage)?;
                self.read()?.map_err(|cause| self.set_aside(cause))
            }
        }
    }

    /// Applies `change` to what the file holds now, and saves that; other games wait meanwhile.
    /// If the file is damaged, the change is still saved, and the error tells of the damage.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<(), DocumentError> {
        let _lock = self.lock().map_err(|cause| self.io(cause))?;
        let (mut content, damage) = match self.read()?.map_err(|cause| self.set_aside(cause)) {
            Ok(content) => (content, Ok(())),
            Err(damage @ DocumentError::Damaged { .. }) => (T::default(), Err(damage)),
            Err(error) => return Err(error),
        };
        change(&mut content);
        let body = toml::to_string(&content).map_err(|error| self.io(io::Error::other(error)))?;
        save(
            &self.path,
            format!("version = {VERSION}\n\n{body}").as_bytes(),
        )?;
        damage
    }

    /// The content, or within that what is wrong with it.
    fn read(&self) -> Result<Result<T, String>, DocumentError> {
        let bytes = match read_file(&self.path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Ok(T::default())),
            Err(error) => return Err(self.io(error)),
        };
        let Ok(text) = text::decode(&bytes) else {
            return Ok(Err("it is not text".to_owned()));
        };
        match parse(&text) {
            Ok(Header { version }) if version > VERSION => Err(DocumentError::Newer {
                path: self.path.clone(),
                version,
            }),
            header => Ok(header.and_then(|_| parse(&text))),
        }
    }

    /// Locks a file beside the document, which itself is replaced by each save.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
        let lock = File::create(self.path.with_extension("lock"))?;
        lock.lock()?;
        Ok(lock)
    }

    fn set_aside(&self, cause: String) -> DocumentError {
        let mut names = (1..).map(|n| self.path.with_added_extension(format!("damaged-{n}")));
        let kept = names.find(|name| !name.exists()).unwrap_or_default();
        let path = self.path.clone();
        match fs::rename(&path, &kept) {
            Ok(()) => DocumentError::Damaged { path, kept, cause },
            Err(error) => self.io(error),
        }
    }

    fn io(&self, cause: io::Error) -> DocumentError {
        let path = self.path.clone();
        DocumentError::Io { path, cause }
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        format!("line {line}: {}", error.message())
    })
}
