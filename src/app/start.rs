//! What the window opens on.

use std::path::{Path, PathBuf};

use super::platform::clock;
use super::platform::storage::Storage;
use super::screen::{Stacked, stacked};
use super::screens::maps::{self, ImportScreen};
use super::screens::{EditorScreen, LabScreen, Play, ReplayScreen};
use super::{MapSource, OpenMap};
use crate::formats::{Loaded, ReadOptions};
use crate::lab::Lab;
use crate::share::Shared;
use crate::store::LoadError;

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
pub struct Start(pub(super) Box<dyn Stacked>);

impl Start {
    /// The chase on `map`. Each run is saved as the file `record` when it ends or is left.
    pub fn chase(map: OpenMap, seed: u64, record: Option<PathBuf>) -> Self {
        Self(stacked(Play::map(map, seed).into_first_screen(record)))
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
            return Ok(Self(stacked(screen)));
        }
        Ok(then(OpenMap {
            source,
            loaded: result?,
        }))
    }

    /// The endless levels of `seed`, or of a fresh one.
    pub fn endless(seed: Option<u64>, record: Option<PathBuf>) -> Self {
        let seed = seed.unwrap_or_else(clock::fresh_seed);
        Self(stacked(Play::endless(seed).into_first_screen(record)))
    }

    /// The lab, on a map called `name`.
    pub fn lab(lab: Lab, name: &str) -> Self {
        Self(stacked(LabScreen::of(lab, name)))
    }

    /// The editor on `map`.
    pub fn editor(map: OpenMap) -> Self {
        Self(stacked(EditorScreen::open(map)))
    }

    /// The editor on an empty board, which is to be saved as `path` if there is one.
    pub fn new_level(path: Option<&Path>) -> Self {
        Self(stacked(EditorScreen::blank(path)))
    }

    /// The screen for what the code in `text` holds. The text may be a whole link.
    pub fn of_code(text: &str) -> anyhow::Result<Self> {
        Self::shared(Shared::from_code(text)?)
    }

    /// The screen for `shared`.
    pub fn shared(shared: Shared) -> anyhow::Result<Self> {
        Ok(Self(match shared {
            Shared::Level(level) => stacked(Play::shared(level)),
            Shared::Lab(course) => {
                let name = course.lessons()[0].name.clone();
                Self::lab(Lab::of_course(course), &name).0
            }
            Shared::Replay(replay) => stacked(ReplayScreen::new(replay)?),
        }))
    }
}
