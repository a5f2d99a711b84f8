//! What `check` would say about the level, kept up to date beside the window.

use egui::{Label, RichText, Sense};

use super::Action;
use crate::app::names::sentence;
use crate::app::platform::task::Task;
use crate::app::screen::Frame;
use crate::app::screens::play::proving;
use crate::app::{App, widgets};
use crate::editor::{Editor, Revision};
use crate::game::{Objective, Verdict, World};
use crate::grid::Cell;
use crate::level::{Level, Problem, diagnose};
use crate::picture::{Palette, Rgba};
use crate::store::Score;

#[derive(Default)]
pub struct Problems {
    found: Vec<Problem>,
    /// The revision that has been, or is being, looked at.
    checked: Option<Revision>,
    checking: Option<Task<(Vec<Problem>, Option<World>)>>,
    /// For a puzzle, the search for its shortest win.
    proving: Option<Task<Verdict>>,
    verdict: Option<Verdict>,
}

impl Problems {
    /// Looks again after an edit, one look at a time.
    pub fn advance(&mut self, app: &App, editor: &Editor) {
        if self.checking.is_none() && self.checked != Some(editor.revision()) {
            self.checked = Some(editor.revision());
            let level = editor.level().clone();
            self.checking = Some(Task::new("Checking", move |_| {
                let is_puzzle = level.rules.turns && Objective::of(&level) != Objective::Survive;
                let start = is_puzzle.then(|| World::new(&level, 0).ok());
                (diagnose(&level), start.flatten())
            }));
            (self.proving, self.verdict) = (None, None);
        }
        if let Some((found, puzzle)) = app.workers.poll(&mut self.checking) {
            (self.found, self.proving) = (found, puzzle.map(proving));
        }
        self.verdict = app.workers.poll(&mut self.proving).or(self.verdict.take());
    }

    /// What to say of a level without problems.
    fn state(&self, palette: &Palette) -> (String, Rgba) {
        match &self.verdict {
            None if self.proving.is_some() => ("Looking for a win…".to_owned(), palette.dim),
            None => ("✓ Ready to play".to_owned(), palette.goal),
            Some(Verdict::Solvable(win)) => {
                let ways = match win.count {
                    1 => "one way".to_owned(),
                    count => format!("{count} ways"),
                };
                let moves = Score::Moves(win.par());
                (format!("✓ Can be won in {moves}, in {ways}"), palette.goal)
            }
            Some(Verdict::Impossible) => ("⚠ This puzzle cannot be won".to_owned(), palette.gold),
            Some(Verdict::Unknown) => ("Too large to prove a win".to_owned(), palette.dim),
        }
    }

    /// The cells that the problems point at.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.found.iter().filter_map(Problem::cell)
    }

    /// The bar under the board. Its height is fixed, so that the board stays still under the pen.
    pub fn bar(&self, frame: &Frame<Action>, level: &Level, hovered: Option<Cell>) {
        let palette = frame.palette;
        let bar = egui::TopBottomPanel::bottom("problems").frame(widgets::panel(palette));
        bar.exact_height(56.0).show(frame.egui, |ui| {
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 16.0;
            let size = widgets::letters(ui.painter(), 12.0, palette.dim);
            let corner = ui.max_rect().right_top() + egui::vec2(0.0, 8.0);
            let written = size.right(
                corner,
                format!("{} x {}", level.grid.rows(), level.grid.cols()),
            );
            hovered.inspect(|cell| _ = size.right(corner + egui::vec2(0.0, 19.0), cell));
            egui::ScrollArea::vertical()
                .max_width(ui.available_width() - written.width() - 12.0)
                .min_scrolled_height(0.0)
                .auto_shrink(false)
                .show(ui, |ui| {
                    if self.checking.as_ref().is_some_and(Task::is_slow) {
                        ui.label(RichText::new("Checking the level…").color(palette.dim));
                    } else if self.found.is_empty() {
                        let (state, ink) = self.state(palette);
                        ui.label(RichText::new(state).color(ink));
                        ui.label(RichText::new(summary(level)).color(palette.dim));
                    }
                    for problem in &self.found {
                        ui.horizontal_wrapped(|ui| {
                            ui.label(RichText::new("⚠").color(palette.gold));
                            let label = ui.add(Label::new(sentence(problem)).sense(Sense::CLICK));
                            if let Some(cell) = problem.cell().filter(|_| label.clicked()) {
                                frame.send(Action::LookAt(cell));
                            }
                            if *problem == Problem::NoLoops && ui.link("Open some").clicked() {
                                frame.send(Action::OpenLoops);
                            }
                        });
                    }
                });
        });
    }
}

/// How the level is won, and what play will add to it.
fn summary(level: &Level) -> String {
    let missing = match (level.player, level.enemies.is_empty()) {
        (Some(_), false) => "",
        (Some(_), true) => " Play adds enemies.",
        (None, false) => " Play places the player.",
        (None, true) => " Play adds the player and enemies.",
    };
    format!("{}{missing}", Objective::sentence(level))
}
