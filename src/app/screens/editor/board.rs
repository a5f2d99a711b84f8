//! The board of the editor: the level, what the tool is about to do, and the problems' places.

use std::cell::RefCell;

use egui::{Rect, StrokeKind, Ui, Vec2, pos2};

use super::toolbox::Toolbox;
use super::{Action, EditorScreen};
use crate::app::screen::Frame;
use crate::app::view::board::{Board, Camera, Canvas, Figure, centre};
use crate::app::view::pieces::draw_pieces;
use crate::editor::{Area, Resize, Thing};
use crate::grid::Cell;
use crate::level::Level;

#[derive(Default)]
pub struct EditorBoard {
    board: Board,
    pub camera: RefCell<Camera>,
    /// The cell under the mouse in the last frame.
    pub hovered: Option<Cell>,
}

impl EditorScreen {
    pub(super) fn draw_board(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect) {
        let (palette, editor, level) = (frame.palette, &self.work.editor, self.work.level());
        let EditorBoard {
            board,
            camera,
            hovered,
        } = &self.view;
        let canvas = board.show(ui, rect, camera, &level.grid, palette);
        for event in canvas.strokes() {
            frame.send(Action::Stroke(event));
        }
        if canvas.hovered_cell() != *hovered {
            frame.send(Action::Point(canvas.hovered_cell()));
        }
        draw_pieces(board, &canvas, level, editor.revision());
        for cell in self.problems.cells() {
            canvas.ring(cell, palette.gold);
        }
        if let Some(cell) = (self.toolbox.selected).filter(|&it| editor.thing_at(it).is_some()) {
            canvas.ring(cell, palette.text);
        }
        if let Some(area) = self.toolbox.selection.area(editor) {
            let (rect, ink) = (area_rect(&canvas, area), palette.player);
            (canvas.painter).rect(rect, 2, ink.faded(0.12), (2.0, ink), StrokeKind::Outside);
        }
        if let Some(resize) = self.new_size {
            shade_cropped(&canvas, level, resize);
        }
        draw_tool(&canvas, &self.toolbox);
        let player = level.player.map(|at| (centre(at), 5.0, palette.player));
        board.minimap(ui, &canvas, camera, &level.grid, player);
    }
}

/// How `thing` is drawn.
pub fn figure(thing: &Thing) -> Figure {
    match thing {
        Thing::Player => Figure::Player,
        Thing::Goal => Figure::Goal,
        Thing::Pickup => Figure::Pickup,
        Thing::Enemy(enemy) => Figure::Enemy(enemy.kind, Vec2::ZERO),
    }
}

fn area_rect(canvas: &Canvas, area: Area) -> Rect {
    (canvas.cell_rect(area.first)).union(canvas.cell_rect(area.last))
}

/// Tints the rows and columns that `resize` would take away.
fn shade_cropped(canvas: &Canvas, level: &Level, resize: Resize) {
    let (whole, kept) = (canvas.grid_rect(), resize.kept(&level.grid));
    let kept = area_rect(canvas, kept);
    let beside = Rect::from_x_y_ranges(whole.x_range(), kept.y_range());
    for part in [
        whole.with_max_y(kept.top()),
        whole.with_min_y(kept.bottom()),
        beside.with_max_x(kept.left()),
        beside.with_min_x(kept.right()),
    ] {
        if part.size().min_elem() > 0.01 {
            canvas
                .painter
                .rect_filled(part, 0, canvas.palette.danger.faded(0.25));
        }
    }
}

fn draw_tool(canvas: &Canvas, toolbox: &Toolbox) {
    let Some(shape) = toolbox.preview(canvas.hovered_cell()) else {
        return;
    };
    let palette = canvas.palette;
    // Opaque, since the blocks of a wide line overlap.
    let blocks = shape.blocks();
    let colour = match blocks.len() > 1 {
        true => palette.ground(toolbox.tile).mix(palette.player, 0.5),
        false => palette.player.faded(0.22),
    };
    for (rows, cols) in blocks {
        let corner = |row: u16, col: u16| canvas.to_screen(pos2(col.into(), row.into()));
        let (first, end) = (
            corner(*rows.start(), *cols.start()),
            corner(rows.end() + 1, cols.end() + 1),
        );
        let block = Rect::from_min_max(first, end.max(first + Vec2::splat(1.0)));
        canvas
            .painter
            .rect_filled(block.intersect(canvas.grid_rect()), 0, colour);
    }
}
