//! The file behind the map on screen, which is loaded again whenever it changes.

use std::path::Path;

use super::{Then, brief, review};
use crate::app::input::{Chord, Key, Table};
use crate::app::names::sentence;
use crate::app::platform::storage;
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Screen};
use crate::app::{App, MapSource, OpenMap};
use crate::formats::ReadOptions;
use crate::picture::Palette;
use crate::store::{LoadError, Watch};

/// The seconds between two looks at the file.
const LOOK_EVERY: f32 = 0.25;

/// What can be asked about the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileAction {
    /// See how it is read, and change that.
    Review,
    HideNotes,
}

pub struct WatchedMap {
    source: MapSource,
    watch: Watch,
    next_look: f64,
    reloading: Option<Task<Result<OpenMap, LoadError>>>,
    /// Why the file no longer loads.
    error: Option<String>,
    /// What its reader had to say, until it is dismissed.
    notes: String,
    /// Whether it has yet to be added to the recent files.
    is_new: bool,
}

impl WatchedMap {
    /// Follows the files that `map` was read from.
    pub fn new(map: &OpenMap) -> Self {
        let mut file = Self::at(map.source.clone());
        file.take_in(map);
        file
    }

    /// Follows a level file that has just been written.
    pub fn saved(path: &Path) -> Self {
        let mut file = Self::at(MapSource {
            path: path.to_owned(),
            options: ReadOptions::default(),
        });
        file.watch.follow(&[path.to_owned()]);
        file
    }

    fn at(source: MapSource) -> Self {
        Self {
            source,
            watch: Watch::default(),
            next_look: 0.0,
            reloading: None,
            error: None,
            notes: String::new(),
            is_new: true,
        }
    }

    fn take_in(&mut self, map: &OpenMap) {
        let notes = map.loaded.notes.iter().map(|note| sentence(&note.message));
        self.notes = notes.collect::<Vec<_>>().join(" ");
        self.watch.follow(&map.loaded.files);
        self.error = None;
    }

    /// Returns the map anew after its files have changed. One that no longer loads gets a notice.
    pub fn reloaded(&mut self, app: &mut App) -> Option<OpenMap> {
        if self.watch.is_empty() {
            return None;
        }
        if std::mem::take(&mut self.is_new) {
            app.storage.add_recent(self.source.clone());
        }
        if self.reloading.is_none() && app.now >= self.next_look {
            self.next_look = app.now + f64::from(LOOK_EVERY);
            if self.watch.look() {
                self.reloading = Some(storage::load_map(self.source.clone()));
            }
        }
        app.egui.request_repaint_after_secs(LOOK_EVERY);
        let result = app.workers.poll(&mut self.reloading)?;
        let map = result.map_err(|error| self.error = Some(brief(&error)));
        map.inspect(|map| self.take_in(map)).ok()
    }

    /// Adds its key, and whatever there is to say about the file.
    pub fn bind<A>(file: Option<&Self>, palette: &Palette, keys: &mut Table<A>)
    where
        A: Clone + PartialEq + From<FileAction>,
    {
        let review = (
            Chord::Ctrl(Key::L),
            "how it is read",
            FileAction::Review.into(),
        );
        keys.key(review.0, review.1, FileAction::Review)
            .detail("how the map's file is read")
            .when(file.is_some());
        let Some(file) = file else { return };
        if let Some(task) = file.reloading.as_ref().filter(|task| task.is_slow()) {
            keys.notice(palette.player, format!("{}…", task.label()), []);
        } else if let Some(error) = &file.error {
            let text = format!("{error}\nThis is the last map that loaded.");
            keys.notice(palette.danger, text, []);
        } else if !file.notes.is_empty() {
            let hide = (Key::H.into(), "hide", FileAction::HideNotes.into());
            keys.notice(palette.player, file.notes.clone(), [review, hide]);
        }
    }

    /// Carries out `action`. `then` gets the map if it is read another way.
    pub fn update<S: Screen>(&mut self, action: FileAction, cx: &mut Cx<S>, then: Then<S>) {
        match action {
            FileAction::HideNotes => self.notes.clear(),
            FileAction::Review => review(cx, self.source.clone(), then),
        }
    }
}
