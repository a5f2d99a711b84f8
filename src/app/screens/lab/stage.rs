//! The boards.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use egui::{CursorIcon, Rect, StrokeKind, Ui, UiBuilder, pos2, vec2};

use super::layout::LabLayout;
use super::pointer::end_near;
use super::{Action, LabScreen};
use crate::app::names;
use crate::app::screen::Frame;
use crate::app::view::board::{Board, Camera, Canvas, Figure, StrokeEvent, centre};
use crate::app::view::search::draw_scene;
use crate::app::widgets::{self, letters};
use crate::grid::{Cell, Grid};
use crate::lab::{Run, Unsuited, title};
use crate::picture::{Palette, Ruler, Scene};
use crate::search::SearchError;

const RULER: Ruler = Ruler { size: 11.0 };

pub struct Stage {
    pub camera: RefCell<Camera>,

    /// How the start and the goal look.
    pub ends: [Figure; 2],
    boards: [Board; 2],
    /// The runs that the overlays show. An overlay knows its run by its address, which this reserves.
    painted: [RefCell<Weak<Run>>; 2],
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            camera: RefCell::default(),

            ends: Self::PLAIN_ENDS,
            boards: Default::default(),
            painted: Default::default(),
        }
    }
}

impl LabScreen {
    /// Draws a board for each search, or one and its tree, and returns the cell under the mouse.
    pub(super) fn boards(
        &self,
        ui: &mut Ui,
        frame: &Frame<Action>,
        rect: Rect,
        layout: LabLayout,
    ) -> Option<Cell> {
        let setup = &self.lab.setup;
        let mut board = |lane, area| {
            let rect = self.header(ui, area, lane, frame.palette, layout);
            self.board(ui, frame, rect, lane)
        };
        let [first, second] = halves(rect, &setup.problem.grid);
        let hovered = if self.shows_tree {
            let on_board = board(self.lane, first);
            let run = self
                .lab
                .lanes()
                .get(self.lane)
                .and_then(|lane| lane.as_ref().ok());
            let scene = self.scene(self.lane, frame.palette);
            let show = |search| self.tree.show(ui, frame, second, search, self.pointed);
            on_board.or(run.zip(scene.as_ref()).and_then(show))
        } else if setup.rival.is_some() && layout.fits_two_boards {
            board(0, first).or(board(1, second))
        } else {
            board(self.lane, rect)
        };
        if let Some(task) = self.searcher.slow_task() {
            over_board(ui, rect, frame.palette, |ui| {
                widgets::progress(ui, task);
                frame.key_button(ui, Action::StopSearch);
            });
        } else if self.searcher.is_stopped(&self.lab) {
            over_board(ui, rect, frame.palette, |ui| {
                ui.label("The search was stopped.");
                frame.button(ui, "Search again", Action::SearchAgain);
            });
        }
        hovered
    }

    fn board(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect, number: usize) -> Option<Cell> {
        let (palette, stage, problem) = (frame.palette, &self.stage, &self.lab.setup.problem);
        let (board, lane) = (&stage.boards[number], self.lab.lanes().get(number));
        let scene = self.scene(number, palette);
        let rect = Rect::from_min_max(
            rect.min + vec2(RULER.width(problem.grid.rows()), RULER.size),
            rect.max,
        );
        let canvas = board.show(ui, rect, &stage.camera, &problem.grid, palette);
        if let (Some(scene), Some(Ok(run))) = (&scene, lane) {
            draw_scene(board, &canvas, scene, Arc::as_ptr(run));
            stage.painted[number].replace(Arc::downgrade(run));
        }
        let is_written_in = scene.is_some_and(|scene| scene.has_all_numbers(canvas.cell));
        for (end, figure, colour) in [
            (problem.goal, stage.ends[1], palette.goal),
            (problem.start, stage.ends[0], palette.player),
        ] {
            if is_written_in {
                let (corner, rim) = (
                    canvas.to_screen(Scene::free_corner(end).into()),
                    canvas.cell_rect(end).shrink(1.0),
                );
                canvas
                    .painter
                    .rect_stroke(rim, 3, (3.0, colour), StrokeKind::Inside);
                figure.paint(&canvas.painter, palette, corner, canvas.cell * 0.36);
            } else {
                canvas.figure(centre(end), figure);
            }
        }
        let hovered = canvas.hovered_cell();
        let pointed = hovered.or(self.pointed);
        if let Some(cell) = pointed {
            canvas.ring(cell, palette.player);
        }
        number_rows_and_columns(ui, &canvas, pointed);
        let ends = [
            (problem.start, palette.player),
            (problem.goal, palette.goal),
        ];
        let ends = ends.map(|(cell, colour)| (centre(cell), 5.0, colour));
        board.minimap(ui, &canvas, &stage.camera, &problem.grid, ends);
        if let Some(Err(refusal)) = lane {
            over_board(ui, rect, palette, |ui| drop(ui.label(explain(refusal))));
        }
        if let (Some(cell), Some(scene), None) = (hovered, scene, self.pointer.pressed_lane()) {
            let facts = scene.run.facts(cell, scene.now());
            canvas.response.clone().on_hover_text_at_pointer(facts);
        }
        let pointer = canvas.response.hover_pos().map(|at| canvas.to_board(at));
        if pointer.is_some_and(|at| end_near(&self.lab, at, canvas.cell).is_some()) {
            frame.egui.set_cursor_icon(CursorIcon::PointingHand);
        }
        let mut is_down = self.pointer.pressed_lane() == Some(number);
        for event in canvas.strokes() {
            is_down |= matches!(event, StrokeEvent::Press { .. });
            if is_down {
                frame.send(Action::Stroke(number, event));
            }
        }
        hovered
    }
}

impl Stage {
    pub const PLAIN_ENDS: [Figure; 2] = [Figure::Player, Figure::Goal];
}

/// The areas of two views: side by side, unless a wide map is much larger one above the other.
fn halves(rect: Rect, grid: &Grid) -> [Rect; 2] {
    let cell = |area: Rect| {
        (area.width() / grid.cols() as f32).min((area.height() - 50.0) / grid.rows() as f32)
    };
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
    if cell(upper) > 1.3 * cell(left) {
        [upper, lower]
    } else {
        [left, right]
    }
}

/// Writes the numbers along the top and the left of the grid, or of the view where that is cut off.
fn number_rows_and_columns(ui: &Ui, canvas: &Canvas, pointed: Option<Cell>) {
    let (shown, (rows, cols)) = (
        canvas.grid_rect().intersect(canvas.response.rect),
        canvas.visible(),
    );
    let write = |is_pointed: bool| {
        letters(
            ui.painter(),
            RULER.size,
            if is_pointed {
                canvas.palette.player
            } else {
                canvas.palette.dim
            },
        )
    };
    for row in RULER.rows(rows, canvas.cell) {
        let at = pos2(
            shown.left() - 4.0,
            canvas.cell_rect(Cell::new(row, 0)).center().y,
        );
        if shown.y_range().contains(at.y) {
            write(pointed.is_some_and(|cell| cell.row == row)).right(at, row);
        }
    }
    for col in RULER.cols(cols, canvas.cell) {
        let at = pos2(
            canvas.cell_rect(Cell::new(0, col)).center().x,
            shown.top() - 8.0,
        );
        if shown.x_range().contains(at.x) {
            write(pointed.is_some_and(|cell| cell.col == col)).centred(at, col);
        }
    }
}

/// A refusal in the lab's own terms.
fn explain(refusal: &Unsuited) -> String {
    match *refusal {
        Unsuited::Search(SearchError::JumpsOnTerrain(method)) => format!(
            "{} needs all ground to cost the same. Choose another method, or clear the terrain under Map.",
            title(method)
        ),
        Unsuited::Search(SearchError::Unsupported { algorithm, feature }) => {
            format!(
                "{} cannot {feature}. A* can, and so can Fastest exact.",
                title(algorithm)
            )
        }
        Unsuited::Search(SearchError::JumpsWithHops(method)) => {
            format!("{} works with 4-way and 8-way moves only.", title(method))
        }
        _ => names::sentence(refusal),
    }
}

/// A card in the middle of `rect`.
fn over_board(ui: &mut Ui, rect: Rect, palette: &Palette, contents: impl FnOnce(&mut Ui)) {
    let place = Rect::from_center_size(rect.center(), vec2(rect.width().min(340.0) - 16.0, 110.0));
    ui.scope_builder(UiBuilder::new().max_rect(place), |ui| {
        widgets::card(palette).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
}
