//! The panel that generates a level.

use egui::{DragValue, RichText, Ui};

use super::Action;
use super::settings::{form, size_fields};
use crate::Named;
use crate::app::job::Job;
use crate::app::widgets;
use crate::grid::Grid;
use crate::level::{GenerateError, Generator, Level, generate};
use crate::picture::Palette;

pub struct GeneratorForm {
    kind: Generator,
    size: [usize; 2],
    seed: u32,
}

impl GeneratorForm {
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

    pub fn start(&self) -> Job<Result<Level, GenerateError>> {
        let Self {
            kind,
            size: [rows, cols],
            seed,
        } = *self;
        Job::spawn(format!("Generating {kind}, {rows}x{cols}"), move |_| {
            generate(kind, rows, cols, seed.into())
        })
    }

    pub fn ui(&mut self, ui: &mut Ui, palette: &Palette) -> Option<Action> {
        let mut is_asked = false;
        widgets::section(ui, palette, "Kind");
        ui.horizontal_wrapped(|ui| {
            for &kind in Generator::ALL {
                is_asked |= ui
                    .selectable_value(&mut self.kind, kind, kind.name())
                    .clicked();
            }
        });
        widgets::section(ui, palette, "Size and seed");
        form(ui, "generator", |ui| {
            size_fields(ui, &mut self.size, Generator::MIN_SIDE);
            ui.label("seed");
            ui.add(DragValue::new(&mut self.seed));
        });
        ui.horizontal(|ui| {
            is_asked |= ui.button("Generate").clicked();
            if widgets::key_button(ui, palette, ("G", "next seed")).clicked() {
                self.next_seed();
                is_asked = true;
            }
        });
        let note = "It replaces the walls and what stands on them. Undo brings them back.";
        ui.label(RichText::new(note).small().color(palette.dim));
        is_asked.then_some(Action::Generate)
    }
}
