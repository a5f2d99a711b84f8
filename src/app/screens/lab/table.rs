//! The table of all methods on the map as it is.

use std::time::Duration;

use egui::{RichText, Ui};

use super::dim;
use super::{LabScreen, searcher};
use crate::app::job::Job;
use crate::app::{App, Key, widgets};
use crate::lab::{Cancelled, Row, Score, compare, decimal, grouped};
use crate::picture::Palette;
use crate::search::{Algorithm, Heuristic, SearchError, Settings};

pub struct Table {
    job: Option<Job<Result<Vec<Row>, Cancelled>>>,
    rows: Vec<Row>,
}

impl LabScreen {
    pub(super) fn open_table(&mut self) {
        let problem = self.lab.setup.problem.clone();
        let chosen = self.lab.setup.method_mut(self.lane).settings.clone();
        let job = Job::spawn("Timing every method", move |progress| {
            compare(&problem, &chosen, &mut |share| {
                searcher::report(progress, share)
            })
        });
        self.table = Some(Table {
            job: Some(job),
            rows: Vec::new(),
        });
    }

    pub(super) fn show_table(&mut self, app: &mut App) {
        let Some(table) = &mut self.table else { return };
        if let Some(Ok(rows)) = Job::wait(&mut table.job, app) {
            table.rows = rows;
        }
        if table.job.is_some() {
            return;
        }
        let (palette, room) = (app.palette(), app.egui.screen_rect().size());
        let mut closes =
            table.rows.is_empty() || app.input.pressed(Key::Escape) || app.input.pressed(Key::M);
        let chosen = &mut self.lab.setup.method_mut(self.lane).settings;
        widgets::dialog(app, "methods", |ui| {
            ui.heading("All methods");
            let scroll = egui::ScrollArea::both()
                .max_height(room.y - 170.0)
                .max_width(room.x - 70.0);
            let scroll = scroll.min_scrolled_height(room.y - 170.0);
            let picked = scroll.show(ui, |ui| {
                grid(ui, palette, &table.rows, chosen, room.x >= 780.0)
            });
            if let Some(row) = picked.inner {
                *chosen = row.method.settings.clone();
                closes = true;
            }
            ui.small(
                "Time is the best of 20 ms of runs, without set-up. Click a method to study it.",
            );
            closes |= ui.button("Close (Esc)").clicked();
        });
        app.input.consume();
        if closes {
            self.table = None;
        }
    }
}

/// Returns the row that was clicked.
fn grid<'a>(
    ui: &mut Ui,
    palette: &Palette,
    rows: &'a [Row],
    chosen: &Settings,
    has_bars: bool,
) -> Option<&'a Row> {
    let scores = rows.iter().flat_map(|row| &row.score);
    let most = scores
        .map(|score| score.outcome.nodes_explored)
        .max()
        .unwrap_or(0);
    let mut picked = None;
    egui::Grid::new("methods")
        .striped(true)
        .spacing([14.0, 2.0])
        .show(ui, |ui| {
            for heading in ["method", "cost", "", "expanded", "time", "set-up"] {
                dim(ui, heading);
            }
            ui.end_row();
            for row in rows {
                if ui
                    .selectable_label(row.method.settings == *chosen, row.method.to_string())
                    .clicked()
                {
                    picked = Some(row);
                }
                match &row.score {
                    Ok(score) => cells(ui, palette, score, has_bars.then_some(most)),
                    Err(refusal) => {
                        let hops = matches!(refusal, SearchError::JumpsWithHops(_));
                        dim(ui, "-");
                        dim(ui, if hops { "no hops" } else { "no terrain" })
                            .on_hover_text(refusal.to_string());
                    }
                }
                ui.end_row();
            }
        });
    picked
}

fn cells(ui: &mut Ui, palette: &Palette, score: &Score, most: Option<u64>) {
    let outcome = &score.outcome;
    ui.label(outcome.cost().map_or("no path".to_owned(), decimal));
    ui.label(match score.miss {
        Some(miss) => RichText::new(format!("+{:.1}%", miss.percent())).color(palette.gold),
        None if outcome.path.is_err() => RichText::new(""),
        None if outcome.is_shortest() => RichText::new("shortest").color(palette.goal),
        None => RichText::new("by luck").color(palette.dim),
    });
    let count = grouped(outcome.nodes_explored);
    ui.horizontal(|ui| {
        let width = most.map_or(0, |most| grouped(most).len());
        ui.label(format!("{count:>width$}"));
        if let Some(most) = most {
            let (_, mut bar) = ui.allocate_space(egui::vec2(90.0, 10.0));
            bar.set_width((90.0 * outcome.nodes_explored as f32 / most as f32).max(1.0));
            ui.painter().rect_filled(bar, 2, palette.closed);
        }
    });
    ui.label(time(score.time));
    if outcome.algorithm == Algorithm::JpsPlus || outcome.heuristic == Heuristic::Landmarks {
        ui.label(time(score.setup));
    }
}

fn time(duration: Duration) -> String {
    format!("{:>8}", format!("{duration:.1?}"))
}
