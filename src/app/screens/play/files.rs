//! The chase's dealings with files: reloading its own, and leaving for another or for the editor.

use super::Play;
use super::course::Course;
use crate::app::files::{LoopOffer, MapFile, Opener, notice};
use crate::app::screens::EditorScreen;
use crate::app::{App, Key, MapSource, Screen, Transition};
use crate::formats::{Loaded, ReadOptions};
use crate::level::Level;
use crate::store::{Draft, Folders};

/// The keys for the help sheet.
pub const KEYS: &[crate::app::widgets::KeyHint] = &[
    ("Ctrl O", "open a map; Ctrl L: layers"),
    ("Ctrl E", "edit this map"),
];

/// The default has no file.
#[derive(Default)]
pub struct Files {
    file: Option<MapFile>,
    /// The level that the file last gave.
    level: Option<Level>,
    offer: LoopOffer,
    opener: Opener,
    /// Loads the map afresh for the editor.
    to_edit: Opener,
    /// Whether to mention that the editor has left drafts.
    has_drafts: bool,
}

impl Files {
    /// Follows the files of `loaded`, if it has any.
    pub fn of(source: &MapSource, loaded: &Loaded) -> Self {
        let mut files = Self::default();
        if !loaded.files.is_empty() {
            files.file = Some(MapFile::new(source.clone(), loaded));
            files.level = Some(loaded.level.clone());
            files.offer = LoopOffer::new(loaded.level.clone());
        }
        files
    }

    /// Whether a dialog lies over the game.
    pub fn is_covering(&self) -> bool {
        self.opener.is_open() || self.to_edit.is_open()
    }
}

impl Play {
    /// Shows the file dialogs, which take the keyboard, and the notices above the board.
    pub(super) fn tend_files(&mut self, app: &mut App) -> Option<Transition> {
        if self.course.is_detour() {
            return None;
        }
        if let Some((source, loaded)) = self.files.opener.show(app) {
            return Some(Transition::reset(Self::map(source, loaded, self.seed)));
        }
        if let Some((source, loaded)) = self.files.to_edit.show(app) {
            return Some(Transition::reset(EditorScreen::open(source, loaded)));
        }
        if let Some(loaded) = self.files.file.as_mut().and_then(|file| file.reloaded(app))
            && self.files.level.replace(loaded.level.clone()).as_ref() != Some(&loaded.level)
        {
            app.toasts
                .info(format_args!("Reloaded {}", loaded.level.name));
            self.files.offer = LoopOffer::new(loaded.level.clone());
            self.load(move || loaded.level);
        }
        if let Some(file) = &mut self.files.file {
            file.notices(app, &mut self.files.opener);
        }
        if let Some(level) = self.files.offer.show(app) {
            app.toasts
                .info("Loops opened for this game; the file is as it was");
            self.load(move || level);
        }
        if app.input.command(Key::O) {
            let near = self.source().map(|source| source.path);
            self.files.opener.browse(app, near.as_deref());
        }
        if app.input.command(Key::E) {
            return self.edit(app);
        }
        self.offer_drafts(app)
    }

    fn edit(&mut self, app: &App) -> Option<Transition> {
        let source = match &self.course {
            Course::File(source) => source.clone(),
            Course::BuiltIn(level) => MapSource {
                path: level.name.into(),
                options: ReadOptions::default(),
            },
            _ => return Some(Transition::reset(EditorScreen::of(self.level()?))),
        };
        self.files.to_edit.load(app, source);
        None
    }

    /// Mentions the editor's drafts, if `folders` has any. It is for the program's first screen.
    pub fn offering_drafts(mut self, folders: &Folders) -> Self {
        self.files.has_drafts = !Draft::left(folders).is_empty();
        self
    }

    fn offer_drafts(&mut self, app: &App) -> Option<Transition> {
        if !self.files.has_drafts {
            return None;
        }
        let buttons = [("Ctrl D", "open it"), ("H", "hide")];
        let text = "The editor has unsaved work.";
        let clicked = notice(app, "drafts", app.palette().player, text, &buttons);
        self.files.has_drafts = clicked != Some("H") && !app.input.pressed(Key::H);
        let is_asked = clicked == Some("Ctrl D") || app.input.command(Key::D);
        is_asked.then(|| Transition::reset(EditorScreen::blank()))
    }
}
