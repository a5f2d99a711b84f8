//! The screens.

mod lab;

pub use lab::LabScreen;

use super::board::{Board, Camera, Figure, centre};
use super::{App, Key, Screen, Transition, widgets};
use crate::Named;
use crate::grid::{Cell, Grid};
use crate::level::EnemyKind;

/// The main menu.
pub fn menu() -> Box<dyn Screen> {
    Box::new(Title::default())
}

#[derive(Default)]
pub struct Title {
    board: Board,
    camera: Camera,
}

impl Screen for Title {
    fn show(&mut self, app: &mut App) -> Transition {
        let palette = app.palette();
        widgets::key_bar(app, &[], &[("Esc", "back")]);
        let rows = [
            "..........",
            "..####..2.",
            "..#.....59",
            "..........",
            "..........",
        ];
        let Ok(grid) = Grid::from_rows(&rows) else {
            return Transition::Back;
        };
        widgets::stage(&app.egui, |ui, rect| {
            let canvas = self.board.show(ui, rect, &mut self.camera, &grid, palette);
            self.board.overlay(&canvas, 0, 0.0, |texels| {
                (0..10).for_each(|col| {
                    texels.set(
                        Cell::new(0, col),
                        palette.closed_cell(palette.path(), f32::from(col) / 9.0),
                    )
                });
            });
            for (col, &kind) in (0..).zip(EnemyKind::ALL) {
                canvas.figure(
                    centre(Cell::new(4, col)),
                    Figure::Enemy(kind, egui::Vec2::RIGHT),
                );
            }
            for (col, figure) in (0..).zip([
                Figure::Player,
                Figure::Goal,
                Figure::LockedGoal,
                Figure::Pickup,
                Figure::Decoy,
            ]) {
                canvas.figure(centre(Cell::new(3, col)), figure);
            }
        });
        match app.input.pressed(Key::Escape) {
            true => Transition::Back,
            false => Transition::Stay,
        }
    }
}
