//! The board of the editor: the level, what the pen is about to do, and the problems' places.

use egui::{Align2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::pen::Pen;
use super::problems::Problems;
use crate::app::board::{Board, Camera, Canvas, Figure, centre};
use crate::app::{App, Key, widgets};
use crate::editor::{Editor, Thing};
use crate::grid::Cell;
use crate::level::Level;

/// More pickups than this in view are coloured cells instead of figures.
const MOST_PICKUP_FIGURES: usize = 4000;

#[derive(Default)]
pub struct View {
    board: Board,
    pub camera: Camera,
    /// The cell under the mouse in the last frame.
    pub hovered: Option<Cell>,
}

impl View {
    /// Fills what the panels have left.
    pub fn show(&mut self, app: &mut App, editor: &mut Editor, pen: &mut Pen, problems: &Problems) {
        let palette = app.palette();
        widgets::stage(&app.egui.clone(), |ui, rect| {
            let grid = editor.level().grid.clone();
            let canvas = self.board.show(ui, rect, &mut self.camera, &grid, palette);
            self.read_keys(app, &canvas);
            pen.draw(app, &canvas, editor);
            self.draw_things(&canvas, editor);
            for cell in problems.cells() {
                ring(&canvas, cell, Stroke::new(2.0, palette.gold));
            }
            if let Some(cell) = pen.selected.filter(|&cell| editor.thing_at(cell).is_some()) {
                ring(&canvas, cell, Stroke::new(2.0, palette.text));
            }
            if std::mem::replace(&mut self.hovered, canvas.hovered_cell()) != self.hovered {
                app.egui.request_repaint();
            }
            draw_pen(&canvas, pen);
            let player = editor
                .level()
                .player
                .map(|cell| (centre(cell), 5.0, palette.player));
            self.board
                .minimap(ui, &canvas, &mut self.camera, &grid, player);
        });
    }

    fn read_keys(&mut self, app: &App, canvas: &Canvas) {
        let input = &app.input;
        let across = input.step(Key::Left, Key::Right) as f32;
        let way = vec2(across, input.step(Key::Up, Key::Down) as f32);
        if way != Vec2::ZERO {
            let view = canvas.response.rect;
            self.camera
                .look_at(canvas.to_board(view.center() + way * view.size() / 8.0));
        }
        match input.step(Key::PageDown, Key::PageUp) {
            0 if input.pressed(Key::Z) => self.camera.fit(),
            0 => {}
            step => self.camera.zoom_by(1.5f32.powi(step as i32)),
        }
    }

    fn draw_things(&mut self, canvas: &Canvas, editor: &Editor) {
        let (level, palette) = (editor.level(), canvas.palette);
        let pickups = pickups_in_view(canvas, level);
        if pickups.clone().nth(MOST_PICKUP_FIGURES).is_some() {
            self.board
                .overlay(canvas, editor.revision(), 0.0, |texels| {
                    pickups.for_each(|cell| texels.set(cell, palette.goal.faded(0.5)));
                });
        } else {
            pickups.for_each(|cell| canvas.figure(centre(cell), Figure::Pickup));
        }
        if let Some(goal) = level.goal {
            canvas.figure(centre(goal), Figure::Goal);
        }
        for enemy in &level.enemies {
            let at = centre(enemy.at);
            if enemy.arrives == 0 {
                canvas.figure(at, Figure::Enemy(enemy.kind, Vec2::ZERO));
            } else {
                canvas.figure(at, Figure::Arriving(enemy.kind));
                let seconds = enemy.arrives.div_ceil(level.rules.pace.into());
                canvas.text(at, Align2::CENTER_CENTER, seconds, 0.36, palette.text);
            }
        }
        if let Some(player) = level.player {
            canvas.figure(centre(player), Figure::Player);
        }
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

fn pickups_in_view<'a>(
    canvas: &Canvas,
    level: &'a Level,
) -> impl Iterator<Item = Cell> + Clone + use<'a> {
    let (rows, cols) = canvas.visible();
    let before = move |cell| level.pickups.partition_point(|&pickup| pickup < cell);
    rows.flat_map(move |row| {
        let (first, end) = (Cell::new(row, cols.start), Cell::new(row, cols.end));
        level.pickups[before(first)..before(end)].iter().copied()
    })
}

fn ring(canvas: &Canvas, cell: Cell, stroke: Stroke) {
    let side = Vec2::splat(canvas.cell.max(14.0));
    let rect = Rect::from_center_size(canvas.to_screen(centre(cell)), side);
    canvas
        .painter
        .rect_stroke(rect, 5, stroke, StrokeKind::Middle);
}

fn draw_pen(canvas: &Canvas, pen: &Pen) {
    let Some(shape) = pen.preview(canvas.hovered_cell()) else {
        return;
    };
    let palette = canvas.palette;
    // Opaque, since the blocks of a wide line overlap.
    let blocks = shape.blocks();
    let colour = match blocks.len() > 1 {
        true => palette.ground(pen.tile).mix(palette.player, 0.5),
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
