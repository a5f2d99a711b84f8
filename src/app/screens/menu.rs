//! The main menu.

use egui::{Align2, FontId, Rect, Ui, vec2};

use super::preview::Preview;
use super::{
    EditorScreen, Endless, LabScreen, LevelSelect, Play, RecordsScreen, SettingsScreen, maps, play,
};
use crate::app::input::{Table, carries};
use crate::app::screen::{Cx, Frame, Screen, Subject};
use crate::app::widgets::{self, Cursor, CursorMove, letters};
use crate::app::{App, platform};
use crate::formats::{BuiltIn, native};
use crate::store::LevelKey;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    Open,
}

carries!(Action: Cursor(CursorMove));

/// The board beside the menu, on which a real search finds its way round the game's name.
const EMBLEM: &str = include_str!("../../../assets/emblem.toml");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Resume,
    Classic,
    Puzzles,
    Campaign,
    Endless,
    Lab,
    Editor,
    Open,
    Records,
    Settings,
    Quit,
}

const ITEMS: &[(Item, &str, &str)] = &[
    (Item::Resume, "Resume", "Back to where you were."),
    (
        Item::Classic,
        "Play",
        "The classic chase: one wall, ever more searches, no way out.",
    ),
    (
        Item::Puzzles,
        "Puzzles",
        "One key is one move. Read the search, and outwit it.",
    ),
    (
        Item::Campaign,
        "Campaign",
        "Designed levels, each with one idea to read and beat.",
    ),
    (
        Item::Endless,
        "Endless",
        "Three lives on ever harder levels, with a new seed each day.",
    ),
    (Item::Lab, "Lab", "Step through any search, or race two."),
    (
        Item::Editor,
        "Editor",
        "Draw or generate a level of your own.",
    ),
    (
        Item::Open,
        "Open a map",
        "Text, CSV, PNG, Tiled, LDtk, Moving AI and more.",
    ),
    (Item::Records, "Records", "Your best runs, to watch again."),
    (
        Item::Settings,
        "Settings",
        "Speed, colours, text size and sound.",
    ),
    (Item::Quit, "Quit", "Your progress is saved."),
];

/// Where Esc leads.
pub struct Menu {
    items: &'static [(Item, &'static str, &'static str)],
    cursor: Cursor,
    beneath: Subject,
    emblem: Preview,
}

impl Menu {
    /// The menu over a screen that shows `beneath`.
    pub fn over(beneath: Subject) -> Self {
        let emblem = native::read(EMBLEM).expect("a test opens the menu");
        Self {
            items: &ITEMS[..ITEMS.len() - usize::from(!platform::CAN_QUIT)],
            cursor: Cursor::default(),
            beneath,
            emblem: Preview::new(&emblem),
        }
    }

    /// The menu with nothing to go back to.
    pub fn alone() -> Self {
        let mut menu = Self::over(Subject::default());
        menu.items = &menu.items[1..];
        menu
    }

    fn open(&mut self, item: Item, cx: &mut Cx<Self>) {
        let Subject { level, source, .. } = self.beneath.clone();
        match item {
            Item::Resume => cx.back(),
            Item::Classic => cx.reset(Play::built_in(BuiltIn::CLASSIC)),
            Item::Puzzles => cx.push(LevelSelect::puzzles()),
            Item::Campaign => cx.push(LevelSelect::campaign()),
            Item::Records => cx.push(RecordsScreen::default()),
            Item::Endless => cx.push(Endless::default()),
            Item::Lab => {
                let level = level.unwrap_or_else(|| BuiltIn::CLASSIC.level());
                cx.push(LabScreen::new(&level));
            }
            Item::Editor => match source {
                _ if self.beneath.is_being_edited => cx.back(),
                None => cx.reset(EditorScreen::blank(None)),
                Some(source) => maps::open(cx, source, |_, map, cx| {
                    cx.reset(EditorScreen::open(map));
                }),
            },
            Item::Open => {
                let near = source.as_ref().map(|source| source.path.as_path());
                maps::browse(cx, near, Self::turn_to);
            }
            Item::Settings => cx.push(SettingsScreen::default()),
            Item::Quit => cx.quit(),
        }
    }

    fn list(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect) {
        let (palette, painter) = (frame.palette, ui.painter().clone());
        let title = (rect.height() * 0.2).min(110.0);
        let row = ((rect.height() - title) / self.items.len() as f32).min(46.0);
        let top = rect.center().y - (title + row * self.items.len() as f32) / 2.0;
        let corner = egui::pos2(rect.left(), top);
        let size = (rect.width() / 7.6).min(title * 0.5).round();
        let write =
            |at, text, size, ink| letters(&painter, size, ink).at(Align2::LEFT_TOP, at, text);
        let first = write(corner + vec2(14.0, 0.0), "astar", size, palette.path());
        write(first.right_top(), "-chase", size, palette.text);
        let motto = "Watch the search hunt you.";
        write(first.left_bottom(), motto, 13.0, palette.dim);

        for (place, &(item, name, _)) in self.items.iter().enumerate() {
            let corner = corner + vec2(0.0, title + row * place as f32);
            let rect = Rect::from_min_size(corner, vec2(rect.width(), row - 3.0));
            if widgets::menu_row(ui, frame, &self.cursor, rect, (place, name)) {
                frame.send(Action::Open);
            }
            let (inner, size) = (rect.shrink2(vec2(14.0, 0.0)), (row * 0.5).min(19.0).round());
            letters(&painter, size, palette.text).left(inner.left_center(), name);
            letters(&painter, 12.0, palette.dim).right(inner.right_center(), note(frame.app, item));
        }
    }
}

/// The player's standing in an item.
fn note(app: &App, item: Item) -> String {
    let record = |level: BuiltIn| app.records.get(&LevelKey::built_in(level.name));
    match item {
        Item::Classic => record(BuiltIn::CLASSIC)
            .and_then(|best| best.score)
            .map_or_else(String::new, |best| format!("best {best}")),
        Item::Campaign => format!(
            "{} of {} won",
            play::campaign().filter_map(record).count(),
            play::campaign().count()
        ),
        Item::Puzzles => {
            let solved = BuiltIn::puzzles().filter_map(record).count();
            format!("{solved} of {} solved", BuiltIn::puzzles().count())
        }
        _ => String::new(),
    }
}

impl Screen for Menu {
    type Action = Action;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        keys.group("Menu");
        Cursor::bind(keys, false, ("open", Action::Open));
        keys.back = (self.items[0].0 == Item::Resume).then_some("resume");
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        match action {
            Action::Cursor(way) => self.cursor.go(cx.app, way, self.items.len(), 1),
            Action::Open => self.open(self.items[self.cursor.place].0, cx),
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        frame.stage(|ui, rect| {
            let rect = widgets::within_margins(rect);
            if frame.is_narrow() {
                let (top, rest) = rect.split_top_bottom_at_fraction(0.24);
                self.emblem.draw(ui, frame.palette, top);
                return self.list(ui, frame, rest);
            }
            let width = (rect.width() * 0.36).clamp(250.0, 340.0);
            let (left, right) = rect.split_left_right_at_x(rect.left() + width);
            self.list(ui, frame, left);
            let right = right.with_min_x(right.left() + 20.0);
            let board = (self.emblem).draw(ui, frame.palette, right.shrink2(vec2(0.0, 26.0)));
            let (font, ink) = (FontId::monospace(13.0), frame.palette.dim.into());
            let about = self.items[self.cursor.place].2.to_owned();
            let about = ui.painter().layout(about, font, ink, right.width());
            let corner = board.center_bottom() + vec2(-about.size().x / 2.0, 14.0);
            ui.painter().galley(corner, about, ink);
        });
    }
}
