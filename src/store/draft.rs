//! Unsaved work of the editor, kept in the data folder until it is saved or thrown away.
//!
//! A draft is an ordinary level file whose first line, a comment, says where it belongs.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::disk::{self, Lock};
use super::saving::cannot_write;
use super::{Folders, LoadError, Origin, SaveError, load, save_with};
use crate::formats::{Loaded, ReadOptions, native};
use crate::level::Level;

const HEADER_MARK: &str = "# astar-chase draft ";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct DraftHeader {
    version: u32,
    name: String,
    #[serde(flatten)]
    origin: Origin,
}

impl DraftHeader {
    fn parse(line: &str) -> Option<Self> {
        let header: Self = serde_json::from_str(line.strip_prefix(HEADER_MARK)?).ok()?;
        (header.version <= VERSION).then_some(header)
    }
}

/// The place of one editor's draft. While this lives, no other editor is offered it.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    claim: OnceLock<Lock>,
}

/// A draft that no running editor is working on.
#[derive(Debug)]
pub struct LeftDraft {
    /// The draft, now claimed.
    pub draft: Draft,
    /// The name of its file or else of its level; may be empty.
    pub title: String,
    /// When it was last written.
    pub written: SystemTime,
}

impl Draft {
    /// A place for a new draft. Nothing is written until [`Self::keep`].
    pub fn new(folders: &Folders) -> Self {
        Self::at(folder(folders).join(disk::unique_name() + ".toml"))
    }

    fn at(path: PathBuf) -> Self {
        let claim = OnceLock::new();
        Self { path, claim }
    }

    /// The drafts that were left behind, the newest first.
    pub fn left(folders: &Folders) -> Vec<LeftDraft> {
        let paths = disk::list(&folder(folders)).into_iter();
        let drafts = paths.filter(|path| path.extension().is_some_and(|end| end == "toml"));
        let mut left: Vec<_> = drafts.filter_map(|path| Self::at(path).offer()).collect();
        left.sort_by_key(|left| std::cmp::Reverse(left.written));
        left
    }

    fn offer(self) -> Option<LeftDraft> {
        self.try_claim().then_some(())?;
        let file = disk::open(&self.path).ok()?;
        let written = disk::facts(&self.path).ok()?.modified?;
        let first_line = BufReader::new(file.take(1 << 20)).lines().next();
        let header = first_line.and_then(|line| DraftHeader::parse(&line.ok()?));
        let DraftHeader { name, origin, .. } = header.unwrap_or_default();
        let file_name = origin.file().and_then(Path::file_name);
        Some(LeftDraft {
            draft: self,
            title: file_name.map_or(name, |name| name.display().to_string()),
            written,
        })
    }

    /// Whether no other editor has it. Where files cannot be locked, none is taken to.
    fn try_claim(&self) -> bool {
        if self.claim.get().is_none()
            && let Ok(lock) = Lock::try_for(&self.lock_path())
        {
            let Some(lock) = lock else { return false };
            self.claim.get_or_init(|| lock);
        }
        true
    }

    /// Beside the draft, which itself is replaced by each save.
    fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    /// Writes `level` as the draft.
    pub fn keep(&self, level: &Level, origin: &Origin) -> Result<(), SaveError> {
        disk::create_dir_all(self.path.with_file_name("")).map_err(cannot_write(&self.path))?;
        self.try_claim();
        let header = DraftHeader {
            version: VERSION,
            name: level.name.clone(),
            origin: origin.clone(),
        };
        // A path that is not Unicode has no JSON; the work matters more than its place.
        let header = serde_json::to_string(&header).unwrap_or_default();
        let text = native::rewrite(level, &origin.wording);
        save_with(&self.path, |out| {
            write!(out, "{HEADER_MARK}{header}\n{text}")
        })
    }

    /// The level in the draft, and where it came from.
    pub fn restore(&self) -> Result<(Level, Origin), LoadError> {
        let Loaded {
            mut level, wording, ..
        } = load(&self.path, &ReadOptions::default())?;
        let text = wording.map(|wording| wording.text).unwrap_or_default();
        let split = text.split_once('\n');
        let (first_line, rest) = split
            .filter(|_| text.starts_with(HEADER_MARK))
            .unwrap_or(("", &text));
        let mut origin = Origin::default();
        if let Some(header) = DraftHeader::parse(first_line) {
            (level.name, origin) = (header.name, header.origin);
        }
        origin.wording = rest.into();
        Ok((level, origin))
    }

    /// Removes the draft, if it was ever written.
    pub fn discard(&self) -> Result<(), SaveError> {
        match disk::remove_file(&self.path) {
            Err(error) if disk::exists(&self.path) => Err(cannot_write(&self.path)(error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if self.claim.get().is_some() {
            // An empty file that stays behind does no harm.
            let _: io::Result<()> = disk::remove_file(self.lock_path());
        }
    }
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("drafts")
}
