//! A small versioned TOML file that several running games may share.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike, TomlError};

use super::disk::{self, Lock};
use super::{SaveError, read_file, save};
use crate::formats::text;

/// What a [`Document`] can hold. It must serialise as a table.
pub trait Versioned: Default + Serialize + DeserializeOwned {
    /// The version that is written, and the newest that can be read.
    const VERSION: u32 = 1;
}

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

/// A file with its comments, or why it cannot be written back: they are in an unknown encoding.
type CommentedFile = Result<DocumentMut, String>;

#[derive(Deserialize)]
struct VersionHeader {
    version: u32,
}

/// A file that holds a `T` beside a `version` key.
#[derive(Clone, Debug)]
pub struct Document<T> {
    path: PathBuf,
    content: PhantomData<fn() -> T>,
}

impl<T: Versioned> Document<T> {
    /// The document at `path`, which need not exist.
    pub fn at(path: PathBuf) -> Self {
        let content = PhantomData;
        Self { path, content }
    }

    /// What the file holds, or the default if there is none. A damaged file is set aside.
    pub fn load(&self) -> Result<T, DocumentError> {
        match self.read()? {
            Ok((content, _)) => Ok(content),
            // Read again under the lock, in case another game has mended it meanwhile.
            Err(cause) => {
                let damage = |error| self.io(io::Error::other(format!("{cause}, and {error}")));
                let _lock = self.lock().map_err(damage)?;
                let (content, _) = self.read()?.map_err(|cause| self.set_aside(cause))?;
                Ok(content)
            }
        }
    }

    /// Applies `change` to what the file holds now, and saves that; other games wait meanwhile.
    /// The file keeps its comments, its order and the keys that `T` does not know.
    /// If the file is damaged, the change is still saved, and the error tells of the damage.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<(), DocumentError> {
        let _lock = self.lock().map_err(|cause| self.io(cause))?;
        let ((mut content, layout), mut damage) =
            match self.read()?.map_err(|cause| self.set_aside(cause)) {
                Ok(read) => (read, Ok(())),
                Err(damage @ DocumentError::Damaged { .. }) => {
                    ((T::default(), Ok(DocumentMut::new())), Err(damage))
                }
                Err(error) => return Err(error),
            };
        let mut file = match layout.map_err(|cause| self.set_aside(cause)) {
            Ok(file) => file,
            Err(kept @ DocumentError::Damaged { .. }) => {
                damage = Err(kept);
                DocumentMut::new()
            }
            Err(error) => return Err(error),
        };
        let before = self.serialise(&content)?;
        change(&mut content);
        let after = self.serialise(&content)?;
        patch(
            file.as_table_mut(),
            Some(before.as_table()),
            after.as_table(),
        );
        save(&self.path, file.to_string().as_bytes())?;
        damage
    }

    fn serialise(&self, content: &T) -> Result<DocumentMut, DocumentError> {
        let body = toml::to_string(content).map_err(|error| self.io(io::Error::other(error)))?;
        let text = format!("version = {}\n\n{body}", T::VERSION);
        text.parse()
            .map_err(|error| self.io(io::Error::other(error)))
    }

    /// The content and the file as it is laid out, or within that what is wrong with it.
    fn read(&self) -> Result<Result<(T, CommentedFile), String>, DocumentError> {
        let bytes = match read_file(&self.path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Ok((T::default(), Ok(DocumentMut::new()))));
            }
            Err(error) => return Err(self.io(error)),
        };
        let Ok(text) = text::decode(&bytes) else {
            return Ok(Err("it is not text".to_owned()));
        };
        match parse(&text) {
            Ok(VersionHeader { version }) if version > T::VERSION => Err(DocumentError::Newer {
                path: self.path.clone(),
                version,
            }),
            header => Ok(header.and_then(|_| {
                let layout = match text::decode_exactly(&bytes) {
                    Ok(_) => text
                        .parse()
                        .map_err(|error: TomlError| error.message().to_owned()),
                    Err(_) => Err("a comment is not in UTF-8".to_owned()),
                };
                Ok((parse(&text)?, layout))
            })),
        }
    }

    /// Locks a file beside the document, which itself is replaced by each save.
    fn lock(&self) -> io::Result<Lock> {
        disk::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
        Lock::wait_for(&self.path.with_extension("lock"))
    }

    fn set_aside(&self, cause: String) -> DocumentError {
        let mut names = (1..).map(|n| self.path.with_added_extension(format!("damaged-{n}")));
        let kept = names.find(|name| !disk::exists(name)).unwrap_or_default();
        let path = self.path.clone();
        match disk::rename(&path, &kept) {
            Ok(()) => DocumentError::Damaged { path, kept, cause },
            Err(error) => self.io(error),
        }
    }

    fn io(&self, cause: io::Error) -> DocumentError {
        let path = self.path.clone();
        DocumentError::Io { path, cause }
    }
}

/// Gives `file` the values of `after`, and takes from it the keys that only `before` has.
fn patch(file: &mut dyn TableLike, before: Option<&dyn TableLike>, after: &dyn TableLike) {
    for (key, _) in before.iter().flat_map(|before| before.iter()) {
        if !after.contains_key(key) {
            file.remove(key);
        }
    }
    for (key, new) in after.iter() {
        let Some(old) = file.get_mut(key) else {
            file.insert(key, new.clone());
            continue;
        };
        if let (Some(old), Some(new)) = (old.as_table_like_mut(), new.as_table_like()) {
            let before = before.and_then(|before| before.get(key));
            patch(old, before.and_then(Item::as_table_like), new);
        } else if let (Some(old), Some(new)) = (old.as_value_mut(), new.as_value()) {
            let comments = old.decor().clone();
            *old = new.clone();
            *old.decor_mut() = comments;
        } else {
            *old = new.clone();
        }
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        format!("line {line}: {}", error.message())
    })
}
