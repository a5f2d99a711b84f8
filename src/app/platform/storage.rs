//! The player's own files, and any others that the window reads or writes.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::task::{Task, Workers};
use crate::app::names::{file_name, slug};
use crate::app::{MapSource, OpenMap};
use crate::formats::{ReadError, ReadOptions};
use crate::game::Replay;
use crate::level::Level;
use crate::store::{
    self, Draft, Folders, LeftDraft, LevelKey, LoadError, Origin, Overwrite, Preferences, Recent,
    Record, RecordStore, Records, SaveError, SaveLevelError, disk,
};

/// Whether this is a page, on which a file outside the player's own folders is a download.
const IS_PAGE: bool = cfg!(target_arch = "wasm32");

/// What to tell the player about a write: nothing, that it is done, or why it failed.
type WriteReport = anyhow::Result<Option<String>>;

/// The player's folders. Writes run one after another beside the window, so that a slow disk
/// costs no frame, and the program waits for them before it ends.
pub struct Storage {
    folders: Folders,
    writing: Option<Task<WriteReport>>,
    waiting: VecDeque<Task<WriteReport>>,
}

impl Storage {
    pub fn usual() -> Self {
        Self::new(Folders::usual())
    }

    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            writing: None,
            waiting: VecDeque::new(),
        }
    }

    fn write(&mut self, write: impl FnOnce() -> WriteReport + Send + 'static) {
        self.waiting.push_back(Task::new("Saving", |_| write()));
    }

    /// Whether everything has been written.
    pub fn is_idle(&self) -> bool {
        self.writing.is_none() && self.waiting.is_empty()
    }

    /// Goes on writing, and returns the report of a write that has ended.
    pub fn advance(&mut self, workers: &Workers) -> Option<WriteReport> {
        self.writing = self.writing.take().or_else(|| self.waiting.pop_front());
        workers.poll(&mut self.writing)
    }

    /// Completes every write. With no window left, failures go to the terminal.
    pub fn finish(&mut self) {
        let writes = self
            .writing
            .take()
            .into_iter()
            .chain(self.waiting.drain(..));
        for error in writes.filter_map(|write| write.finish()?.err()) {
            let _ = writeln!(io::stderr(), "warning: {error:#}");
        }
    }

    pub fn preferences(&self) -> anyhow::Result<Preferences> {
        Ok(Preferences::document(&self.folders).load()?)
    }

    pub fn save_preferences(&mut self, preferences: Preferences) {
        let document = Preferences::document(&self.folders);
        self.write(move || {
            document.update(|saved| *saved = preferences)?;
            Ok(None)
        });
    }

    pub fn records(&self) -> anyhow::Result<Records> {
        Ok(RecordStore::new(&self.folders).load()?)
    }

    /// Saves `run` as the level's best, unless another game has saved a better one.
    pub fn save_record(&mut self, key: LevelKey, run: Record, replay: Replay) {
        let records = RecordStore::new(&self.folders);
        self.write(move || {
            // A replay past the limit of a file's size does not cost the record.
            let bytes = replay.to_bytes();
            records.submit(&key, run, bytes.as_deref().unwrap_or_default())?;
            bytes?;
            Ok(None)
        });
    }

    pub fn best_replay(&self, key: &LevelKey) -> anyhow::Result<Replay> {
        read_replay(&RecordStore::new(&self.folders).replay_path(key))
    }

    /// Reads the name of the level in the best replay of each of `keys`.
    pub fn level_names(&self, mut keys: Vec<LevelKey>) -> Task<Vec<(LevelKey, String)>> {
        let (records, mut names) = (RecordStore::new(&self.folders), Vec::new());
        Task::in_slices("Reading the records", move |_| {
            let Some(key) = keys.pop() else {
                return Some(std::mem::take(&mut names));
            };
            let replay = read_replay(&records.replay_path(&key)).ok()?;
            names.push((key, replay.level().name.clone()));
            None
        })
    }

    /// Saves `replay` under a new name among the player's replays, and says where.
    pub fn keep_replay(&mut self, replay: Replay) {
        let folder = self.folder_for("replays");
        self.write(move || {
            let stem = slug(&replay.level().name);
            let path = claim_name(
                &folder,
                |number| format!("{stem}-{number}.replay"),
                |_| false,
            )
            .with_context(|| format!("cannot write in {}", folder.display()))?;
            write_replay(&replay, &path).inspect_err(|_| drop(disk::remove_file(&path)))?;
            Ok(Some(format!("Saved {}", path.display())))
        });
    }

    /// Puts `text` in a file, so that it can be opened as any map is. Each text gets its own.
    pub fn keep_pasted_map(&self, text: &str) -> anyhow::Result<PathBuf> {
        let folder = self.folder_for("pasted");
        let holds_text = |path: &Path| {
            disk::facts(path).is_ok_and(|facts| facts.bytes == text.len() as u64)
                && store::read_file(path).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let path = claim_name(&folder, |number| format!("Pasted map {number}"), holds_text)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        #[cfg(target_arch = "wasm32")]
        crate::page::ask("hold", &path.to_string_lossy(), text.as_bytes())?;
        #[cfg(not(target_arch = "wasm32"))]
        store::save(&path, text.as_bytes())?;
        Ok(path)
    }

    /// The player's folder `name`. A page has little storage, and keeps such files outside it.
    fn folder_for(&self, name: &str) -> PathBuf {
        match IS_PAGE {
            true => PathBuf::new(),
            false => self.folders.data.join(name),
        }
    }

    /// The maps that were opened last and are still there, the latest first.
    pub fn recent(&self) -> anyhow::Result<Vec<MapSource>> {
        let source = |(path, options): (&Path, _)| {
            let path = path.to_owned();
            MapSource { path, options }
        };
        let recent = Recent::document(&self.folders).load()?;
        Ok(recent.maps().map(source).collect())
    }

    /// The choices by which `path` was last read, if it has been open before.
    pub fn remembered(&self, path: &Path) -> Option<ReadOptions> {
        Recent::document(&self.folders).load().ok()?.options(path)
    }

    pub fn add_recent(&mut self, source: MapSource) {
        let document = Recent::document(&self.folders);
        self.write(move || {
            document.update(|recent| recent.add(&source.path, &source.options))?;
            Ok(None)
        });
    }

    /// The drafts that no running editor is working on, the newest first.
    pub fn left_drafts(&self) -> Vec<LeftDraft> {
        Draft::left(&self.folders)
    }

    pub fn new_draft(&self) -> Arc<Draft> {
        Draft::new(&self.folders).into()
    }

    pub fn keep_draft(&mut self, draft: Arc<Draft>, level: Level, origin: Origin) {
        self.write(move || {
            draft.keep(&level, &origin).context("no draft was kept")?;
            Ok(None)
        });
    }

    /// Writes the draft of work called `title` for the last time, elsewhere if need be.
    pub fn leave_draft(
        &mut self,
        draft: Arc<Draft>,
        (level, origin): (Level, Origin),
        title: String,
    ) {
        self.write(move || {
            let Err(error) = draft.keep(&level, &origin) else {
                let said = format!("{title} is kept; Drafts in the editor finds it");
                return Ok(Some(said));
            };
            let rescued =
                rescue(&level, &origin).with_context(|| format!("{title} is lost: {error}"))?;
            anyhow::bail!("{error}; {title} is kept as {} instead", rescued.display())
        });
    }

    pub fn discard_draft(&mut self, draft: Arc<Draft>) {
        self.write(move || Ok(draft.discard().map(|()| None)?));
    }
}

/// The last resort when the data folder takes no draft.
fn rescue(level: &Level, origin: &Origin) -> anyhow::Result<PathBuf> {
    let folder = match IS_PAGE {
        true => PathBuf::new(),
        false => tempfile::TempDir::with_prefix("astar-chase-")?.keep(),
    };
    let path = folder.join("draft.toml");
    origin.save(level, &path, Overwrite::Confirmed)?;
    Ok(path)
}

/// The first file with a numbered `name` that `will_do` as it is, or else a new and empty one that
/// no other game has taken.
fn claim_name(
    folder: &Path,
    name: impl Fn(u32) -> String,
    will_do: impl Fn(&Path) -> bool,
) -> io::Result<PathBuf> {
    disk::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(name(number));
        match disk::create_new(&path) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if !will_do(&path) => number += 1,
            _ => return Ok(path),
        }
    }
}

pub fn load_map(source: MapSource) -> Task<Result<OpenMap, LoadError>> {
    let bytes = disk::facts(&source.path).map_or(0, |facts| facts.bytes);
    let load = Task::new(format!("Opening {}", file_name(&source.path)), |_| {
        let loaded = store::load(&source.path, &source.options)?;
        Ok(OpenMap { source, loaded })
    });
    load.of_size(bytes)
}

pub fn load_draft(draft: Arc<Draft>) -> Task<Result<(Level, Origin), LoadError>> {
    Task::new("Reading the draft", move |_| draft.restore())
}

/// Saves `level` as the file `path`, and gives its new origin.
pub fn save_level(
    (level, origin): (Level, Origin),
    path: PathBuf,
    overwrite: Overwrite,
) -> Task<Result<Origin, SaveLevelError>> {
    Task::new("Saving", move |_| origin.save(&level, &path, overwrite))
}

/// Reads the file `path` and has `parse` make sense of it.
pub fn read_as<T: Send + 'static>(
    path: PathBuf,
    parse: fn(&[u8]) -> Result<T, ReadError>,
) -> Task<anyhow::Result<T>> {
    Task::new(format!("Reading {}", file_name(&path)), move |_| {
        let name = || file_name(&path);
        parse(&store::read_file(&path).with_context(name)?).with_context(name)
    })
}

pub fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    let read = || anyhow::Ok(Replay::from_bytes(&store::read_file(path)?)?);
    read().with_context(|| path.display().to_string())
}

pub fn write_replay(replay: &Replay, path: &Path) -> anyhow::Result<()> {
    Ok(store::save(path, &replay.to_bytes()?)?)
}

/// Saves what `write` writes as the file `path`, wholly or not at all.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    store::save_with(path, write)
}

/// The whole path of a file that is to be written, and whether there is one already.
pub fn locate(name: &str) -> (PathBuf, bool) {
    let path = disk::absolute(name).unwrap_or(name.into());
    let exists = disk::exists(&path);
    (path, exists)
}
