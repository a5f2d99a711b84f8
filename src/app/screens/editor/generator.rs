//! The panel that generates a level.

use egui::{DragValue, Ui};

use super::{Action, forms};
use crate::Named;
use crate::app::platform::task::Task;
use crate::app::screen::Frame;
use crate::app::widgets::{self, form};
use crate::grid::Grid;
use crate::level::{GenerateError, Generator, Level, generate};

/// All that decides a generated level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    kind: Generator,
    size: [usize; 2],
    seed: u32,
}

impl Recipe {
    /// For maps of the size of `grid`.
    pub fn new(grid: &Grid) -> Self {
        Self {
            kind: Generator::Braid,
            size: [grid.rows(), grid.cols()].map(|side| side.max(Generator::MIN_SIDE)),
            seed: 0,
        }
    }

    pub fn next_seed(&mut self) {
        self.seed = self.seed.wrapping_add(1);
    }

    pub fn generating(self) -> Task<Result<Level, GenerateError>> {
        let (kind, [rows, cols]) = (self.kind, self.size);
        Task::new(format!("Generating {kind}, {rows}x{cols}"), move |_| {
            generate(kind, rows, cols, self.seed.into())
        })
        .of_size((rows * cols) as u64)
    }

    pub fn draw(self, ui: &mut Ui, frame: &Frame<Action>) {
        widgets::section(ui, frame.palette, "Kind");
        ui.horizontal_wrapped(|ui| {
            for &kind in Generator::ALL {
                if ui
                    .selectable_label(self.kind == kind, kind.name())
                    .clicked()
                {
                    frame.send(Action::Recipe(Self { kind, ..self }));
                    frame.send(Action::Generate);
                }
            }
        });
        widgets::section(ui, frame.palette, "Size and seed");
        frame.edit(&self, Action::Recipe, |recipe| {
            forms::size_fields(ui, &mut recipe.size, Generator::MIN_SIDE);
            form::row(ui, ("Seed", ""), |ui| {
                ui.add(DragValue::new(&mut recipe.seed))
            });
        });
        ui.horizontal(|ui| {
            frame.button(ui, "Generate", Action::Generate);
            frame.key_button(ui, Action::GenerateAnother);
        });
        let note = "It replaces the walls and what stands on them. Undo brings them back.";
        widgets::aside(ui, note);
    }
}
