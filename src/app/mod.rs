//! The window: [`run`] opens it on a [`Start`].
//!
//! A key goes through the top screen's binding table, becomes one of that screen's actions, and is
//! carried out by its `update`. Drawing only reads. Only `platform` knows the system.

mod input;
mod lettering;
mod names;
mod platform;
mod screen;
mod screens;
mod sharing;
mod shell;
mod start;
#[cfg(test)]
mod tests;
mod view;
mod widgets;

use std::path::PathBuf;

pub use platform::window::request_quit;
pub use start::{FirstReading, Start};

use self::input::Layout;
use self::platform::sound::{Sound, Speaker};
use self::platform::storage::Storage;
use self::platform::task::Workers;

use self::widgets::Toasts;
use crate::formats::{Loaded, ReadOptions};

use crate::picture::Palette;
use crate::store::{Preferences, Records};

/// Where a map was loaded from, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct MapSource {
    /// A file, or the name of a built-in level.
    pub path: PathBuf,
    /// The choices by which it is read.
    pub options: ReadOptions,
}

/// A map with where it came from.
pub struct OpenMap {
    /// What was asked for.
    pub source: MapSource,
    /// What that gave.
    pub loaded: Loaded,
}

/// Opens the window, and returns when the user quits.
pub fn run(start: Start) -> anyhow::Result<()> {
    let app = App::new(Storage::usual(), Workers::threads(), Speaker::default());
    platform::window::run(shell::Shell::new(app, start.0))
}

/// Starts the game in a web page, which calls on it from then on.
#[cfg(target_arch = "wasm32")]
pub fn run_in_page() {
    let classic = crate::formats::BuiltIn::CLASSIC;
    let (path, options) = (classic.name.into(), ReadOptions::default());
    let (source, loaded) = (MapSource { path, options }, classic.loaded());
    if let Err(error) = run(Start::chase(OpenMap { source, loaded }, 0, None)) {
        crate::page::tell("crash", &error.to_string(), &[]);
    }
}

/// What all screens share.
struct App {
    egui: egui::Context,
    /// The seconds since the window opened.
    now: f64,
    /// The seconds since the last frame, not counting time spent still.
    dt: f32,
    /// What the user's keys type.
    layout: Layout,
    /// Whether the user has fingers rather than keys, going by which was used last.
    is_touched: bool,
    /// The settings. A change takes effect, and is saved, by itself.
    preferences: Preferences,
    /// The best runs, those that could not be saved included.
    records: Records,
    toasts: Toasts,
    storage: Storage,
    workers: Workers,
    speaker: Speaker,
}

impl App {
    /// The app with the player's saved settings and records.
    fn new(storage: Storage, workers: Workers, speaker: Speaker) -> Self {
        let mut toasts = Toasts::default();
        let preferences = toasts.report(storage.preferences());
        let mut app = Self {
            egui: egui::Context::default(),
            now: 0.0,
            dt: 0.0,
            layout: Layout::default(),
            is_touched: platform::starts_touched(),
            preferences: preferences.unwrap_or_default().within_range(),
            records: Records::default(),
            toasts,
            storage,
            workers,
            speaker,
        };
        app.refresh_records();
        app
    }

    /// Takes in the records that other games have saved.
    fn refresh_records(&mut self) {
        if let Some(saved) = self.toasts.report(self.storage.records()) {
            self.records.merge(&saved);
        }
    }

    fn play(&mut self, sound: Sound) {
        self.speaker.play(sound, self.preferences.volume);
    }

    fn palette(&self) -> &'static Palette {
        self.preferences.theme.palette()
    }
}
