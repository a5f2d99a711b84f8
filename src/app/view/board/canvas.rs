//! Drawing in a board's coordinates.
//!
//! A place on the board is a `Pos2` in cells: x counts columns and y rows, so that the middle of
//! the top left cell is (0.5, 0.5).

use std::ops::Range;

use egui::layers::ShapeIdx;
use egui::{
    Align2, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
};

use super::Figure;
use crate::grid::{Cell, Grid, Offset};
use crate::picture::{OUTLINED_CELL, Palette, Rgba, middle};

/// The middle of `cell`, in cells.
pub fn centre(cell: Cell) -> Pos2 {
    middle(cell).into()
}

/// `step` as a way across the board.
pub fn towards(step: Offset) -> Vec2 {
    Vec2::new(step.cols.into(), step.rows.into())
}

/// The cell of `grid` nearest to the place `at`.
pub fn cell_at(grid: &Grid, at: Pos2) -> Cell {
    cell_within(Vec2::new(grid.cols() as f32, grid.rows() as f32), at)
}

fn cell_within(size: Vec2, at: Pos2) -> Cell {
    let at = at.min((size - Vec2::splat(1.0)).to_pos2());
    Cell::new(at.y as u16, at.x as u16)
}

/// Part of a stroke with the left button. Places are in cells, and may lie off the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StrokeEvent {
    Press {
        at: Pos2,
        shift: bool,
    },
    Move(Pos2),
    Release,
    /// A second finger has made it a pinch, which is to leave no mark.
    Cancel,
}

/// One frame's view of a board.
pub struct Canvas {
    /// Paints in screen points, clipped to the view.
    pub painter: Painter,
    /// What the mouse does in the view.
    pub response: Response,
    /// The colours that the board was drawn in.
    pub palette: &'static Palette,
    /// The side of a cell, in points.
    pub cell: f32,
    /// Where the grid's top left corner is on the screen.
    pub(super) origin: Pos2,
    /// The grid's columns and rows.
    pub(super) size: Vec2,
    pub(super) overlay_slot: Option<ShapeIdx>,
}

impl Canvas {
    /// A board of one cell of side `cell` around `middle`, for a sample.
    pub fn sample(ui: &Ui, palette: &'static Palette, middle: Pos2, cell: f32) -> Self {
        let rect = Rect::from_center_size(middle, Vec2::splat(cell));
        Self {
            painter: ui.painter().clone(),
            response: ui.interact(rect, ui.next_auto_id().with("sample"), Sense::hover()),
            palette,
            cell,
            origin: rect.min.round(),
            size: Vec2::splat(1.0),
            overlay_slot: None,
        }
    }

    /// Where the place `at`, in cells, is on the screen.
    #[inline]
    pub fn to_screen(&self, at: Pos2) -> Pos2 {
        self.origin + at.to_vec2() * self.cell
    }

    /// The place, in cells, that a point of the screen shows.
    pub fn to_board(&self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.cell).to_pos2()
    }

    /// The square that `cell` covers on the screen.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.to_screen(centre(cell)), Vec2::splat(self.cell))
    }

    /// The rectangle that the whole grid covers on the screen.
    pub fn grid_rect(&self) -> Rect {
        Rect::from_min_size(self.origin, self.size * self.cell)
    }

    /// The cell of the grid nearest to a point of the screen.
    pub fn nearest_cell(&self, point: Pos2) -> Cell {
        cell_within(self.size, self.to_board(point))
    }

    /// The cell under the mouse.
    pub fn hovered_cell(&self) -> Option<Cell> {
        let point = self.response.hover_pos()?;
        (self.grid_rect().contains(point)).then(|| self.nearest_cell(point))
    }

    /// What the left button did on the board in this frame. It lists each event, so that a slow
    /// frame loses no click or curve.
    pub fn strokes(&self) -> Vec<StrokeEvent> {
        let response = &self.response;
        let is_ours = response.hovered() || response.is_pointer_button_down_on();
        let reach = self.grid_rect().expand(8.0).intersect(response.rect);
        let read = |input: &egui::InputState, event: &egui::Event| match *event {
            egui::Event::PointerMoved(point)
                if input.pointer.primary_down() || input.pointer.primary_released() =>
            {
                Some(StrokeEvent::Move(self.to_board(point)))
            }
            egui::Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                ..
            } => match pressed {
                true => (is_ours && reach.contains(pos)).then(|| StrokeEvent::Press {
                    at: self.to_board(pos),
                    shift: input.modifiers.shift,
                }),
                false => Some(StrokeEvent::Release),
            },
            _ => None,
        };
        response.ctx.input(|input| {
            if input.multi_touch().is_some() {
                return vec![StrokeEvent::Cancel];
            }
            let events = input.events.iter();
            events.filter_map(|event| read(input, event)).collect()
        })
    }

    /// The rows and the columns in view.
    pub fn visible(&self) -> (Range<u16>, Range<u16>) {
        let view = self.response.rect;
        let (first, last) = (self.nearest_cell(view.min), self.nearest_cell(view.max));
        (first.row..last.row + 1, first.col..last.col + 1)
    }

    /// The cells in view. Unless [`Self::is_detailed`], they may be millions.
    pub fn visible_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (rows, cols) = self.visible();
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// Whether something drawn at `at`, in cells, can show.
    #[inline]
    pub fn sees(&self, at: Pos2) -> bool {
        let view = self.response.rect.expand(self.cell + 8.0);
        view.contains(self.to_screen(at))
    }

    /// Whether cells are large enough for lines, outlines and rounded walls, rather than plain colour.
    pub fn is_detailed(&self) -> bool {
        self.cell >= OUTLINED_CELL
    }

    /// Outlines `cell` from the inside, as an open cell is.
    pub fn outline(&self, cell: Cell, colour: Rgba) {
        if self.sees(centre(cell)) {
            let rect = self.cell_rect(cell).shrink((self.cell * 0.05).floor());
            let stroke = Stroke::new((self.cell / 32.0).clamp(1.0, 2.0), colour);
            (self.painter).rect_stroke(rect, 1, stroke, StrokeKind::Inside);
        }
    }

    /// Points `cell` out with a ring, which is never too small to find.
    pub fn ring(&self, cell: Cell, colour: Rgba) {
        let rect = self
            .cell_rect(cell)
            .expand((6.0 - self.cell / 2.0).max(0.0));
        (self.painter).rect_stroke(rect, 4, (2.0, colour), StrokeKind::Middle);
    }

    /// A line through `places`, `width` cells wide but never too thin to see.
    pub fn line(&self, places: impl IntoIterator<Item = Pos2>, width: f32, colour: Rgba) {
        let stroke = Stroke::new((self.cell * width).max(1.5), colour);
        for run in self.visible_runs(places) {
            self.painter.add(Shape::line(run, stroke));
        }
    }

    /// A dotted line through `places`, for what may happen rather than what will.
    pub fn dotted(&self, places: impl IntoIterator<Item = Pos2>, colour: Rgba) {
        let (spacing, radius) = ((self.cell / 3.0).max(5.0), (self.cell * 0.06).max(1.3));
        for run in self.visible_runs(places) {
            self.painter
                .extend(Shape::dotted_line(&run, colour, spacing, radius));
        }
    }

    /// The stretches of a line that are in view, on the screen, without the points that lie on
    /// a straight or too close together to tell apart.
    fn visible_runs(&self, places: impl IntoIterator<Item = Pos2>) -> Vec<Vec<Pos2>> {
        let view = self.response.rect.expand(8.0);
        let mut points = places.into_iter().map(|at| self.to_screen(at));
        let mut runs: Vec<Vec<Pos2>> = Vec::new();
        let Some(mut last) = points.next() else {
            return runs;
        };
        for point in points {
            if point.distance_sq(last) < 2.0 {
                continue;
            }
            if view.intersects(Rect::from_two_pos(last, point)) {
                match runs.last_mut().filter(|run| run.last() == Some(&last)) {
                    Some(run) => {
                        let before = (last - run[run.len() - 2]).normalized();
                        let along = before.dot((point - last).normalized());
                        // Back by part of a cell, to a gliding actor, the joint would be a spike.
                        let overshot = along < -0.99999 && point.distance(last) < 0.99 * self.cell;
                        if along > 0.99999 || overshot {
                            run.pop();
                        }
                        run.push(point);
                    }
                    None => runs.push(vec![last, point]),
                }
            }
            last = point;
        }
        runs
    }

    /// An arrowhead at `at` that points along `direction`, `size` cells long.
    pub fn arrow(&self, at: Pos2, direction: Vec2, size: f32, colour: Rgba) {
        let along = direction.normalized() * self.cell * size / 2.0;
        let (middle, across) = (self.to_screen(at), along.rot90() * 0.85);
        let corners = vec![
            middle + along,
            middle - along - across,
            middle - along + across,
        ];
        self.painter
            .add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    /// Many arrowheads, each a place and a direction, `size` cells long. They are cheap, since
    /// their edges are not smoothed.
    pub fn darts(&self, darts: impl IntoIterator<Item = (Pos2, Vec2)>, size: f32, colour: Rgba) {
        let mut mesh = egui::Mesh::default();
        for (at, direction) in darts {
            let along = direction.normalized() * (self.cell * size / 2.0).max(1.2);
            let (middle, across) = (self.to_screen(at), along.rot90() * 0.8);
            let first = mesh.vertices.len() as u32;
            for corner in [along, across - along, -across - along] {
                mesh.colored_vertex(middle + corner, colour.into());
            }
            mesh.add_triangle(first, first + 1, first + 2);
        }
        self.painter.add(mesh);
    }

    /// Many plain squares, `size` cells wide but at least a point.
    pub fn specks(&self, places: impl IntoIterator<Item = Pos2>, size: f32, colour: Rgba) {
        let (mut mesh, size) = (
            egui::Mesh::default(),
            Vec2::splat((self.cell * size).max(1.0)),
        );
        for at in places {
            mesh.add_colored_rect(
                Rect::from_center_size(self.to_screen(at), size),
                colour.into(),
            );
        }
        self.painter.add(mesh);
    }

    /// `text` at `at`, in letters `height` cells high; nothing if they would be too small to read.
    pub fn text(&self, at: Pos2, anchor: Align2, text: impl ToString, height: f32, colour: Rgba) {
        // Whole sizes, since each one takes room in the font's texture.
        let size = (self.cell * height).round().min(48.0);
        if size >= 8.0 && self.sees(at) {
            let font = FontId::monospace(size);
            self.painter
                .text(self.to_screen(at), anchor, text, font, colour.into());
        }
    }

    /// Draws `figure` at `at`, a cell in size but never too small to find.
    pub fn figure(&self, at: Pos2, figure: Figure) {
        if self.sees(at) {
            let size = self.cell.max(figure.smallest_size());
            figure.paint(&self.painter, self.palette, self.to_screen(at), size);
        }
    }
}
