//! The import view: a map as it is read, beside its symbols and the other ways to read it.

mod panel;

use std::cell::RefCell;
use std::num::NonZeroU16;

use crate::app::input::{Chord, Key, Table, carries};
use crate::app::platform::storage;
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::view::board::{Board, Camera, CameraMove};
use crate::app::view::pieces::draw_pieces;
use crate::app::widgets::{Cursor, CursorMove};
use crate::app::{App, MapSource, OpenMap};
use crate::formats::{
    Assignment, Format, LegendEntry, Loaded, PixelScale, ReadError, ReadOptions, Remedy, Role,
};
use crate::grid::Tile;
use crate::store::LoadError;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    Camera(CameraMove),
    /// For the symbol at the cursor; none leaves it to be inferred.
    Role(Option<Role>),
    Level(String),
    Scale(PixelScale),
    /// Does what a note suggests.
    Follow(Remedy),
    Reset,
    Open,
}

carries!(Action: Cursor(CursorMove), Camera(CameraMove));

/// The roles that have a letter, which is that of the editor's tool.
const ROLES: [(Role, Key, &str); 6] = [
    (Role::WALL, Key::W, "wall"),
    (Role::FLOOR, Key::F, "floor"),
    (Role::PLAYER, Key::P, "player"),
    (Role::GOAL, Key::X, "goal"),
    (Role::ENEMY, Key::E, "enemy"),
    (Role::PICKUP, Key::C, "pickup"),
];

/// What is done with the map once it is accepted.
type Accept = Box<dyn FnOnce(OpenMap, &mut Cx<ImportScreen>)>;

pub struct ImportScreen {
    source: MapSource,
    reading: Result<Loaded, LoadError>,
    rereading: Option<Task<Result<OpenMap, LoadError>>>,
    /// Counts the readings, so that the board knows a new one.
    version: u64,
    /// These three outlive a reading that fails, so that its cause can be undone.
    legend: Vec<LegendEntry>,
    levels: Vec<String>,
    is_picture: bool,
    cursor: Cursor,
    board: Board,
    camera: RefCell<Camera>,
    accept: Option<Accept>,
}

/// Whether choosing how to read the file could mend `error`.
pub fn can_mend(error: &LoadError) -> bool {
    cause(error).is_some_and(|cause| !cause.remedies.is_empty())
}

fn cause(error: &LoadError) -> Option<&ReadError> {
    match error {
        LoadError::Content { cause, .. } => Some(cause),
        _ => None,
    }
}

impl ImportScreen {
    pub fn new(
        source: MapSource,
        reading: Result<Loaded, LoadError>,
        accept: impl FnOnce(OpenMap, &mut Cx<Self>) + 'static,
    ) -> Self {
        let mut screen = Self {
            source,
            reading,
            rereading: None,
            version: 0,
            legend: Vec::new(),
            levels: Vec::new(),
            is_picture: false,
            cursor: Cursor::default(),
            board: Board::default(),
            camera: RefCell::default(),
            accept: Some(Box::new(accept)),
        };
        screen.list_choices();
        screen
    }

    fn take_in(&mut self, result: Result<OpenMap, LoadError>) {
        self.reading = result.map(|map| map.loaded);
        self.list_choices();
        self.camera.get_mut().fit();
    }

    fn list_choices(&mut self) {
        self.version += 1;
        match self.reading.as_ref().map_err(cause) {
            Ok(loaded) => {
                self.legend.clone_from(&loaded.legend);
                self.levels = loaded
                    .levels
                    .iter()
                    .map(|level| level.name.clone())
                    .collect();
                self.is_picture = loaded.format == Format::Picture;
            }
            Err(Some(cause)) => {
                if !cause.legend.is_empty() {
                    self.legend.clone_from(&cause.legend);
                }
                for remedy in &cause.remedies {
                    match remedy {
                        Remedy::Level(names) => self.levels.clone_from(names),
                        Remedy::CellSize(_) => self.is_picture = true,
                        Remedy::Layer(_) | Remedy::Legend(_) => {}
                    }
                }
            }
            Err(None) => {}
        }
        self.cursor.place = self.cursor.place.min(self.legend.len().saturating_sub(1));
    }

    fn is_changeable(&self) -> bool {
        !self.legend.is_empty()
            && !self
                .reading
                .as_ref()
                .is_ok_and(|loaded| loaded.format.has_fixed_legend())
    }

    fn is_given(&self, symbol: &str) -> bool {
        self.source
            .options
            .legend
            .iter()
            .any(|given| given.symbol == symbol)
    }

    /// The place among the levels of the one that is read.
    fn level(&self) -> usize {
        let chosen = self
            .reading
            .as_ref()
            .ok()
            .and_then(|loaded| loaded.levels.iter().position(|level| level.chosen));
        let asked = || {
            self.levels
                .iter()
                .position(|name| Some(name) == self.source.options.level.as_ref())
        };
        chosen.or_else(asked).unwrap_or(0)
    }

    /// The first change that a note puts forward.
    fn suggestion(&self) -> Option<&Remedy> {
        let mut remedies = self
            .reading
            .as_ref()
            .ok()?
            .notes
            .iter()
            .filter_map(|note| note.remedy.as_ref());
        remedies
            .find(|remedy| matches!(remedy, Remedy::Legend(Some(_)) | Remedy::CellSize(Some(_))))
    }

    fn give(&mut self, symbol: String, role: Option<Role>) {
        let legend = &mut self.source.options.legend;
        // There is one player and one goal.
        let is_taken = |own: Role| Some(own) == role && matches!(own, Role::PLAYER | Role::GOAL);
        legend.retain(|given| given.symbol != symbol && !is_taken(given.role));
        legend.extend(role.map(|role| Assignment { role, symbol }));
    }

    fn open(&mut self, cx: &mut Cx<Self>) {
        if let Some(result) = self.rereading.take().and_then(Task::finish) {
            self.take_in(result);
        }
        if let Ok(loaded) = &self.reading
            && let Some(accept) = self.accept.take()
        {
            cx.app.storage.add_recent(self.source.clone());
            accept(
                OpenMap {
                    source: self.source.clone(),
                    loaded: loaded.clone(),
                },
                cx,
            );
        }
    }
}

impl Screen for ImportScreen {
    type Action = Action;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        keys.group("Symbols");
        Cursor::bind_arrows(keys, "symbol");
        keys.show_latest();
        let is_changeable = self.is_changeable();
        for (role, key, name) in ROLES {
            keys.key(key, name, Action::Role(Some(role)))
                .when(is_changeable);
        }
        let costs = {
            use Key::*;
            [Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
        };
        let grounds = (2..).map(|cost| Action::Role(Tile::with_cost(cost).map(Role::Ground)));
        keys.keys("slow ground", costs.into_iter().zip(grounds))
            .when(is_changeable);
        keys.key(Key::Delete, "infer it", Action::Role(None))
            .unlisted([(Key::Backspace, Action::Role(None))])
            .when(is_changeable);

        keys.group("File");
        if let Some(remedy) = self.suggestion() {
            let label = if matches!(remedy, Remedy::CellSize(_)) {
                "take those cells"
            } else {
                "take the other reading"
            };
            keys.key(Key::T, label, Action::Follow(remedy.clone()));
        }
        if self.levels.len() > 1 {
            let level = |by: usize| {
                Action::Level(self.levels[(self.level() + by) % self.levels.len()].clone())
            };
            keys.keys(
                "level",
                [
                    (Chord::Held(Key::Left), level(self.levels.len() - 1)),
                    (Chord::Held(Key::Right), level(1)),
                ],
            );
            keys.show_latest();
        }
        if self.is_picture {
            let scale = self.source.options.scale;
            let other = if scale == PixelScale::Auto {
                PixelScale::Exact
            } else {
                PixelScale::Auto
            };
            keys.key(Key::A, "find the cells", Action::Scale(other));
            keys.show_latest();
            keys.less_and_more("pixels a cell", |more| {
                let side = pixels(scale).saturating_add_signed(if more { 1 } else { -1 });
                Action::Scale(squares(side))
            });
        }
        let is_changed = self.source.options != ReadOptions::default();
        keys.key(Key::R, "start over", Action::Reset)
            .when(is_changed);
        keys.key(Key::Enter, "open", Action::Open)
            .when(self.reading.is_ok());
        keys.group("View");
        CameraMove::bind(keys, "Right drag", Action::Camera);
        let roles = ROLES.map(|(role, ..)| Action::Role(Some(role)));
        keys.show(roles.into_iter().take(2).chain([Action::Reset]));
        keys.pin([Action::Open]);
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        match action {
            Action::Cursor(way) => return self.cursor.go(cx.app, way, self.legend.len(), 1),
            Action::Camera(change) => return self.camera.get_mut().apply(change),
            Action::Open => return self.open(cx),
            Action::Role(role) => {
                if let Some(entry) = self.legend.get(self.cursor.place) {
                    self.give(entry.symbol.clone(), role);
                }
            }
            Action::Follow(Remedy::Legend(Some(given))) => {
                self.give(given.symbol, Some(given.role))
            }
            Action::Scale(scale) | Action::Follow(Remedy::CellSize(Some(scale))) => {
                self.source.options.scale = scale
            }
            Action::Follow(_) => return,
            Action::Level(name) => self.source.options.level = Some(name),
            Action::Reset => self.source.options = ReadOptions::default(),
        }
        self.rereading = Some(storage::load_map(self.source.clone()));
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        if let Some(result) = cx.app.workers.poll(&mut self.rereading) {
            self.take_in(result);
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        self.side_panel(frame);
        self.notes(frame);
        frame.stage(|ui, rect| {
            if let Ok(Loaded { level, .. }) = &self.reading {
                let canvas = self
                    .board
                    .show(ui, rect, &self.camera, &level.grid, frame.palette);
                draw_pieces(&self.board, &canvas, level, self.version);
            }
        });
    }
}

/// The pixels along a side of a cell, as far as `scale` says.
fn pixels(scale: PixelScale) -> u16 {
    match scale {
        PixelScale::Pixels(side) => side.get(),
        PixelScale::Exact | PixelScale::Auto => 1,
    }
}

fn squares(side: u16) -> PixelScale {
    NonZeroU16::new(side)
        .filter(|_| side > 1)
        .map_or(PixelScale::Exact, PixelScale::Pixels)
}
