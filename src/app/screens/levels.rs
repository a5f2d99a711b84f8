//! Choosing a level of the campaign, or a puzzle.

use egui::{Align2, Rect, RichText, Sense, Ui, vec2};

use super::preview::Preview;
use super::{Play, ReplayScreen, play};
use crate::Named;
use crate::app::App;
use crate::app::input::{Chord, Key, Table, carries};
use crate::app::platform::clock;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::widgets::{self, Cursor, CursorMove, letters};
use crate::formats::BuiltIn;
use crate::level::{Idea, Level};
use crate::store::{LevelKey, Record};

const GAP: f32 = 10.0;
/// A page that is this wide lists its chapters at the side.
const WIDE: f32 = 700.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    Chapter(usize),
    Play,
    PlayDaily,
    WatchBest,
    /// The cards now lie in this many columns.
    Columns(usize),
}

carries!(Action: Cursor(CursorMove));

struct Chapter {
    title: &'static str,
    about: &'static str,
    levels: Vec<BuiltIn>,
}

/// Levels as cards, a chapter at a time. Any can be played, in any order.
pub struct LevelSelect {
    title: &'static str,
    chapters: Vec<Chapter>,
    chapter: usize,
    /// The levels of that chapter.
    cards: Vec<(Level, Preview)>,
    cursor: Cursor,
    columns: usize,
}

fn record(app: &App, level: BuiltIn) -> Option<Record> {
    app.records.get(&LevelKey::built_in(level.name))
}

impl LevelSelect {
    pub fn campaign() -> Self {
        let all = Chapter {
            title: "",
            about: "",
            levels: play::campaign().collect(),
        };
        Self::new("Campaign", vec![all])
    }

    pub fn puzzles() -> Self {
        let chapter = |&idea: &Idea| Chapter {
            title: idea.title(),
            about: idea.teaches(),
            levels: BuiltIn::chapter(idea).collect(),
        };
        Self::new("Puzzles", Idea::ALL.iter().map(chapter).collect())
    }

    fn new(title: &'static str, chapters: Vec<Chapter>) -> Self {
        Self {
            title,
            chapters,
            chapter: 0,
            cards: Vec::new(),
            cursor: Cursor::default(),
            columns: 1,
        }
    }

    fn levels(&self) -> &[BuiltIn] {
        &self.chapters[self.chapter].levels
    }

    /// Shows `chapter`, with the cursor on its first level that has not been won.
    fn open(&mut self, app: &App, chapter: usize) {
        self.chapter = chapter;
        let card = |level: &BuiltIn| {
            let level = level.level();
            let preview = Preview::new(&level);
            (level, preview)
        };
        self.cards = self.levels().iter().map(card).collect();
        let is_open = |&level: &BuiltIn| record(app, level).is_none();
        self.cursor.place = self.levels().iter().position(is_open).unwrap_or(0);
    }

    fn beside(&self, by: isize) -> usize {
        (self.chapter as isize + by).rem_euclid(self.chapters.len() as isize) as usize
    }

    /// Draws the chapters, and returns the part of `rect` that is left for the cards.
    fn chapter_list(&self, ui: &mut Ui, frame: &Frame<Action>, mut rect: Rect) -> Rect {
        let (palette, open) = (frame.palette, &self.chapters[self.chapter]);
        if rect.width() < WIDE {
            ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
                ui.horizontal(|ui| {
                    frame.button(ui, " ◀ ", Action::Chapter(self.beside(-1)));
                    frame.button(ui, " ▶ ", Action::Chapter(self.beside(1)));
                    ui.heading(open.title);
                });
            });
            rect.min.y += 36.0;
        } else {
            let height = (rect.height() / self.chapters.len() as f32).min(44.0);
            for (place, chapter) in self.chapters.iter().enumerate() {
                let corner = rect.min + vec2(0.0, height * place as f32);
                let row = Rect::from_min_size(corner, vec2(200.0, height - 4.0));
                let response = ui.allocate_rect(row, Sense::CLICK);
                if place == self.chapter || response.hovered() {
                    ui.painter()
                        .rect_filled(row, 8, palette.raised.mix(palette.player, 0.12));
                }
                let won = chapter
                    .levels
                    .iter()
                    .filter_map(|&it| record(frame.app, it));
                let (won, all) = (won.count(), chapter.levels.len());
                let (line, ink) = (
                    row.shrink(10.0),
                    [palette.dim, palette.gold][usize::from(won == all)],
                );
                letters(ui.painter(), 15.0, palette.text).left(line.left_center(), chapter.title);
                letters(ui.painter(), 12.0, ink).right(line.right_center(), format!("{won}/{all}"));
                frame.on_click(response, Action::Chapter(place));
            }
            rect.min.x += 216.0;
        }
        let text = ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
            ui.label(open.about)
        });
        rect.with_min_y(text.inner.rect.bottom().max(rect.top() + 38.0) + GAP)
    }

    /// Lays the cards out to fill `rect`.
    fn draw_cards(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect) {
        let count = self.cards.len();
        let size_with = |columns: usize| {
            (rect.size() + vec2(GAP, GAP)) / vec2(columns as f32, count.div_ceil(columns) as f32)
        };
        let roominess = |columns: &usize| (size_with(*columns) / vec2(1.25, 1.0)).min_elem() as u32;
        let columns = (1..=count).rev().max_by_key(roominess).unwrap_or(1);
        if columns != self.columns {
            frame.send(Action::Columns(columns));
        }
        let pitch = size_with(columns);
        for place in 0..count {
            let corner =
                rect.min + pitch * vec2((place % columns) as f32, (place / columns) as f32);
            let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
            self.draw_card(ui, frame, rect, place);
        }
    }

    fn draw_card(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect, place: usize) {
        let (palette, (level, preview)) = (frame.palette, &self.cards[place]);
        ui.painter().rect_filled(rect, 8, palette.panel);
        if widgets::menu_row(ui, frame, &self.cursor, rect, (place, &level.name)) {
            frame.send(Action::Play);
        }
        let (picture, words) = rect.shrink(6.0).split_top_bottom_at_y(rect.bottom() - 42.0);
        preview.draw(ui, palette, picture);

        let (words, painter) = (words.shrink2(vec2(4.0, 0.0)), ui.painter());
        let title = format!("{} {}", place + 1, level.name);
        letters(painter, 14.0, palette.text)
            .fitted(&title, words.width())
            .at(Align2::LEFT_BOTTOM, words.left_center(), title);
        let (built_in, below) = (self.levels()[place], words.left_bottom() - vec2(0.0, 8.0));
        let best = record(frame.app, built_in);
        widgets::paint_stars(painter, palette, below, best.map_or(0, |it| it.stars), 14.0);
        let score = best.and_then(|it| it.score).map(|it| it.to_string());
        let par = built_in.puzzle.map(|facts| format!("par {}", facts.par));
        let right = below + vec2(words.width(), 0.0);
        letters(painter, 12.0, palette.dim).right(right, score.or(par).unwrap_or_default());
    }
}

impl Screen for LevelSelect {
    type Action = Action;

    fn entered(&mut self, cx: &mut Cx<Self>) {
        cx.app.refresh_records();
        let is_open = |it: &Chapter| it.levels.iter().any(|&it| record(cx.app, it).is_none());
        self.open(cx.app, self.chapters.iter().position(is_open).unwrap_or(0));
    }

    fn bindings(&self, app: &App, keys: &mut Table<Action>) {
        keys.group(self.title);
        Cursor::bind(keys, true, ("play", Action::Play));
        if self.chapters.len() > 1 {
            let turn = |by| Action::Chapter(self.beside(by));
            keys.key(Chord::Held(Key::Tab), "next chapter", turn(1))
                .unlisted([(Chord::Shift(Key::Tab), turn(-1))]);
            keys.show_latest();
            keys.key(Key::T, "today's puzzle", Action::PlayDaily);
            keys.pin([Action::PlayDaily]);
        }
        keys.key(Key::Y, "watch your best run", Action::WatchBest)
            .when(record(app, self.levels()[self.cursor.place]).is_some());
        keys.show_latest();
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        let (level, count) = (self.levels()[self.cursor.place], self.cards.len());
        match action {
            Action::Cursor(CursorMove::Rows(by))
                if self.chapters.len() > 1
                    && !(0..count.div_ceil(self.columns) as isize)
                        .contains(&((self.cursor.place / self.columns) as isize + by)) =>
            {
                self.open(cx.app, self.beside(by));
            }
            Action::Cursor(way) => self.cursor.go(cx.app, way, count, self.columns),
            Action::Chapter(chapter) => self.open(cx.app, chapter),
            Action::Columns(columns) => self.columns = columns,
            Action::Play => cx.reset(Play::built_in(level)),
            Action::PlayDaily => cx.reset(Play::daily(clock::today())),
            Action::WatchBest => ReplayScreen::watch_best(cx, &LevelKey::built_in(level.name)),
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        let all = self.chapters.iter().flat_map(|chapter| &chapter.levels);
        let records = all.clone().filter_map(|&level| record(frame.app, level));
        let stars: u32 = records.map(|record| u32::from(record.stars)).sum();
        let standing = format!("{stars} of {} stars", 3 * all.count());
        let key = LevelKey::built_in(self.levels()[self.cursor.place].name);
        let mut hint = self.cards[self.cursor.place].0.hint.clone();
        hint.extend(widgets::earlier_record(&frame.app.records, &key).map(|it| format!(" ({it})")));
        frame.page((self.title, &standing), f32::INFINITY, |ui, rect| {
            let room = if rect.width() < WIDE { 76.0 } else { 44.0 };
            let (mut cards, below) = rect.split_top_bottom_at_y(rect.bottom() - room);
            let below = egui::UiBuilder::new().max_rect(below.translate(vec2(0.0, 12.0)));
            ui.scope_builder(below, |ui| {
                ui.vertical_centered(|ui| ui.label(RichText::new(hint).size(13.0)))
            });
            if self.chapters.len() > 1 {
                cards = self.chapter_list(ui, frame, cards);
            }
            self.draw_cards(ui, frame, cards);
        });
    }
}
