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
#[cfg(test)]
mod tests;
mod view;
mod widgets;

use std::path::PathBuf;

pub use platform::window::request_quit;

use self::input::Layout;
use self::platform::sound::{Sound, Speaker};
use self::platform::storage::Storage;
use self::platform::task::Workers;
use self::screen::Stacked;
use self::screens::maps::{self, ImportScreen};
use self::screens::{EditorScreen, LabScreen, Play};
use self::widgets::Toasts;
use crate::formats::{Loaded, ReadOptions};
use crate::lab::Lab;
use crate::picture::Palette;
use crate::store::{LoadError, Preferences, Records};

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

/// A map that was named on the command line, read before the window opens.
pub struct FirstReading {
    source: MapSource,
    /// What reading it gave.
    pub result: Result<Loaded, LoadError>,
    /// Whether its user has chosen how to read it, now or before.
    is_known: bool,
}

impl FirstReading {
    /// Has `load` read `source`: as it was last read, unless it comes with choices of its own.
    pub fn of(
        mut source: MapSource,
        load: impl FnOnce(&MapSource) -> Result<Loaded, LoadError>,
    ) -> Self {
        let mut is_known = source.options != ReadOptions::default();
        if !is_known && let Some(options) = Storage::usual().remembered(&source.path) {
            (source.options, is_known) = (options, true);
        }
        Self {
            result: load(&source),
            source,
            is_known,
        }
    }
}

/// What the window shows first.
pub struct Start(Box<dyn Stacked>);

impl Start {
    /// The chase on `map`. Each run is saved as the file `record` when it ends or is left.
    pub fn chase(map: OpenMap, seed: u64, record: Option<PathBuf>) -> Self {
        Self(screen::stacked(
            Play::map(map, seed).into_first_screen(record),
        ))
    }

    /// What `then` makes of a map, after the import view if the map is refused or in doubt.
    pub fn after(
        first: FirstReading,
        then: impl FnOnce(OpenMap) -> Self + 'static,
    ) -> Result<Self, LoadError> {
        let FirstReading {
            source,
            result,
            is_known,
        } = first;
        if maps::needs_a_look(&result, is_known) {
            let screen = ImportScreen::new(source, result, |map, cx| cx.restart(then(map)));
            return Ok(Self(screen::stacked(screen)));
        }
        Ok(then(OpenMap {
            source,
            loaded: result?,
        }))
    }

    /// The endless levels of `seed`, or of a fresh one.
    pub fn endless(seed: Option<u64>, record: Option<PathBuf>) -> Self {
        let seed = seed.unwrap_or_else(platform::clock::fresh_seed);
        Self(screen::stacked(
            Play::endless(seed).into_first_screen(record),
        ))
    }

    /// The lab, on a map called `name`.
    pub fn lab(lab: Lab, name: &str) -> Self {
        Self(screen::stacked(LabScreen::of(lab, name)))
    }

    /// The editor on `map`.
    pub fn editor(map: OpenMap) -> Self {
        Self(screen::stacked(EditorScreen::open(map)))
    }

    /// The editor on an empty board, which is to be saved as `path` if there is one.
    pub fn new_level(path: Option<&std::path::Path>) -> Self {
        Self(screen::stacked(EditorScreen::blank(path)))
    }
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
