//! Every record, also those of levels that have since changed.

use egui::{Rect, vec2};

use super::ReplayScreen;
use crate::app::App;
use crate::app::input::{Table, carries};
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::widgets::{self, Cursor, CursorMove, letters};
use crate::store::{LevelKey, Record};

const ROW: f32 = 46.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    Watch,
}

carries!(Action: Cursor(CursorMove));

struct RecordLine {
    key: LevelKey,
    title: String,
    /// Whether it was set on a level that plays differently now.
    is_earlier: bool,
    record: Record,
}

#[derive(Default)]
pub struct RecordsScreen {
    lines: Vec<RecordLine>,
    cursor: Cursor,
    /// Finds the names of the player's own maps, which only their replays hold.
    naming: Option<Task<Vec<(LevelKey, String)>>>,
}

impl RecordsScreen {
    fn row(&self, ui: &mut egui::Ui, frame: &Frame<Action>, place: usize) {
        let (palette, line) = (frame.palette, &self.lines[place]);
        let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW));
        if widgets::menu_row(ui, frame, &self.cursor, rect, (place, &line.title)) {
            frame.send(Action::Watch);
        }

        let (inner, painter) = (rect.shrink2(vec2(14.0, 13.0)), ui.painter_at(rect));
        letters(&painter, 15.0, palette.text).left(inner.left_top(), &line.title);
        let score = line
            .record
            .score
            .map_or("won".to_owned(), |it| it.to_string());
        let note = if line.is_earlier {
            ", on an earlier version"
        } else {
            ""
        };
        letters(&painter, 12.0, palette.dim).left(inner.left_bottom(), format!("{score}{note}"));
        if line.key.endless_seed().is_none() {
            let left = inner.right_center() - vec2(52.0, 0.0);
            widgets::paint_stars(&painter, palette, left, line.record.stars, 16.0);
        }
    }
}

impl Screen for RecordsScreen {
    type Action = Action;

    fn entered(&mut self, cx: &mut Cx<Self>) {
        cx.app.refresh_records();
        let mut unnamed = Vec::new();
        for (key, record) in cx.app.records.iter() {
            let (title, key) = (key.title(), key.clone());
            unnamed.extend(title.is_none().then(|| key.clone()));
            self.lines.push(RecordLine {
                title: title.unwrap_or_else(|| "A map of your own".to_owned()),
                is_earlier: cx.app.records.is_earlier(&key),
                key,
                record,
            });
        }
        self.lines.sort_by_key(|line| line.is_earlier);
        self.naming = Some(cx.app.storage.level_names(unnamed));
    }

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        if !self.lines.is_empty() {
            keys.group("Records");
            Cursor::bind(keys, false, ("watch", Action::Watch));
        }
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        match action {
            Action::Cursor(way) => self.cursor.go(cx.app, way, self.lines.len(), 1),
            Action::Watch => ReplayScreen::watch_best(cx, &self.lines[self.cursor.place].key),
        }
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        for (key, name) in cx.app.workers.poll(&mut self.naming).unwrap_or_default() {
            if let Some(line) = self.lines.iter_mut().find(|line| line.key == key) {
                line.title = name.chars().take(60).collect();
            }
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        frame.page(("Records", ""), 640.0, |ui, rect| {
            ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
                if self.lines.is_empty() {
                    widgets::dim(ui, "None yet. Each level keeps its best run here.");
                }
                ui.spacing_mut().item_spacing.y = 2.0;
                egui::ScrollArea::vertical().show(ui, |ui| {
                    (0..self.lines.len()).for_each(|place| self.row(ui, frame, place));
                });
            });
        });
    }
}
