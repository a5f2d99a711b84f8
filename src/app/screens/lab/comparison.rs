//! The table of all methods on the map as it is.

use std::time::Duration;

use egui::{Rect, Ui, vec2};

use super::LabScreen;
use crate::app::App;
use crate::app::input::{Key, Table, carries};
use crate::app::platform::clock::Stopwatch;
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame, Reply, Screen};
use crate::app::widgets::{self, Cursor, CursorMove, letters};
use crate::lab::{Method, Performance, Row, Unsuited, compare, decimal, grouped};
use crate::picture::{Palette, Rgba};
use crate::search::{Algorithm, Heuristic, SearchError, Settings};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Cursor(CursorMove),
    Study,
    Close,
}

carries!(Action: Cursor(CursorMove));

/// Answers with the settings to study.
struct Comparison {
    rows: Vec<Row>,
    cursor: Cursor,
    reply: Reply<Settings>,
}

impl LabScreen {
    pub(super) fn compare(&self, cx: &mut Cx<Self>) {
        let (problem, chosen) = (
            self.lab.setup.problem.clone(),
            self.method().settings.clone(),
        );
        let timing = Task::new("Timing every method", move |meter| {
            let clock = Stopwatch::start();
            let rows = compare(&problem, &chosen, &|| clock.elapsed(), &mut |share| {
                meter.report(share)
            });
            (rows, chosen)
        });
        cx.wait(timing, |_, (rows, chosen), cx| {
            let Ok(rows) = rows else { return };
            let mut cursor = Cursor::default();
            cursor.place = rows
                .iter()
                .position(|row| row.method.settings == chosen)
                .unwrap_or(0);
            cx.ask(
                |reply| Comparison {
                    rows,
                    cursor,
                    reply,
                },
                |screen, settings, _| {
                    let method = screen.lab.setup.method_mut(screen.lane);
                    *method = Method {
                        smooth: method.smooth,
                        ..settings.into()
                    };
                },
            );
        });
    }
}

impl Screen for Comparison {
    type Action = Action;
    const IS_DIALOG: bool = true;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        Cursor::bind(keys, false, ("study it", Action::Study));
        keys.pin([Action::Study]);
        keys.key(Key::M, "close", Action::Close);
        keys.back = Some("close");
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        match action {
            Action::Cursor(way) => self.cursor.go(cx.app, way, self.rows.len(), 1),
            Action::Study => {
                let settings = self.rows[self.cursor.place].method.settings.clone();
                cx.answer(&mut self.reply, settings);
            }
            Action::Close => cx.back(),
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        frame.dialog("All methods", 860.0, |ui| {
            (frame.scrolling(190.0)).show(ui, |ui| self.table(ui, frame));
            widgets::aside(ui, "Time is the best of repeated runs.");
        });
    }
}

/// Where the name begins and each other column ends, as shares of a row's width and height.
const ONE_LINE: [[f32; 2]; 6] = [
    [0.0, 0.5],
    [0.37, 0.5],
    [0.53, 0.5],
    [0.74, 0.5],
    [0.87, 0.5],
    [1.0, 0.5],
];
const TWO_LINES: [[f32; 2]; 6] = [
    [0.0, 0.28],
    [0.7, 0.28],
    [1.0, 0.28],
    [0.4, 0.72],
    [0.7, 0.72],
    [1.0, 0.72],
];

impl Comparison {
    fn table(&self, ui: &mut Ui, frame: &Frame<Action>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (palette, width) = (frame.palette, ui.available_width());
        let ([name_at, columns @ ..], font, height, bar) = match width {
            700.0.. => (ONE_LINE, 14.0, 25.0, 0.2),
            _ => (TWO_LINES, 13.0, 42.0, 0.4),
        };
        let point = |row: Rect, at: [f32; 2]| row.shrink2(vec2(8.0, 0.0)).lerp_inside(at.into());
        let write = |ui: &Ui, row: Rect, name: &str, cells: [(String, Rgba); 5], ink: Rgba| {
            letters(ui.painter(), font, ink).left(point(row, name_at), name);
            for ((text, ink), at) in cells.into_iter().zip(columns) {
                letters(ui.painter(), font, ink).right(point(row, at), text);
            }
        };
        let headings =
            ["cost", "", "expansions", "time", "set-up"].map(|name| (name.to_owned(), palette.dim));
        let rect = ui.allocate_space(vec2(width, height)).1;
        write(ui, rect, "method", headings, palette.dim);

        let expansions = |row: &Row| row.score.as_ref().map_or(0, |it| it.outcome.nodes_explored);
        let most = self.rows.iter().map(expansions).max().unwrap_or(0).max(1);
        for (place, row) in self.rows.iter().enumerate() {
            let (rect, name) = (
                Rect::from_min_size(ui.cursor().min, vec2(width, height)),
                row.method.to_string(),
            );
            if widgets::menu_row(ui, frame, &self.cursor, rect, (place, &name)) {
                frame.send(Action::Study);
            }
            let end = point(rect, columns[2]);
            let length = bar * (width - 16.0) * expansions(row) as f32 / most as f32;
            let bar = Rect::from_two_pos(end - vec2(length, 8.0), end + vec2(0.0, 8.0));
            ui.painter().rect_filled(bar, 2, palette.closed.faded(0.55));
            write(ui, rect, &name, cells(palette, row), palette.text);
        }
    }
}

fn cells(palette: &Palette, row: &Row) -> [(String, Rgba); 5] {
    let mut cells: [_; 5] = std::array::from_fn(|_| (String::new(), palette.text));
    let Performance {
        outcome,
        miss,
        time,
        setup,
    } = match &row.score {
        Ok(score) => score,
        Err(refusal) => {
            let why = match refusal {
                Unsuited::Search(SearchError::JumpsWithHops(_)) => "not with hops",
                Unsuited::Search(SearchError::JumpsOnTerrain(_)) => "not on terrain",
                _ => "not this query",
            };
            cells[1] = (why.to_owned(), palette.dim);
            return cells;
        }
    };
    cells[0].0 = outcome.cost().map_or("no path".to_owned(), decimal);
    cells[1] = match miss {
        _ if outcome.path.is_ok() && !outcome.is_found() => ("closest".to_owned(), palette.gold),
        Some(miss) => (format!("+{:.1}%", miss.percent()), palette.gold),
        None if outcome.path.is_err() => (String::new(), palette.dim),
        None if outcome.is_shortest() => ("shortest".to_owned(), palette.goal),
        None => ("by luck".to_owned(), palette.dim),
    };
    cells[2].0 = grouped(outcome.nodes_explored);
    cells[3].0 = duration(*time);
    if matches!(outcome.algorithm, Algorithm::JpsPlus | Algorithm::Hierarchy)
        || outcome.heuristic == Heuristic::Landmarks
    {
        cells[4].0 = duration(*setup);
    }
    cells
}

/// In two units only, so that a column can be compared at a glance.
fn duration(time: Duration) -> String {
    match time.as_secs_f64() * 1e6 {
        micros @ ..1000.0 => format!("{micros:.1} µs"),
        micros => format!("{:.1} ms", micros / 1000.0),
    }
}
