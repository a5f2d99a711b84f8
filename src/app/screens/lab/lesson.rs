//! The text of the open lesson, and the way from one to the next.

use egui::{Align, Layout, RichText, Ui};

use super::LabScreen;
use super::dim;
use super::side_panel::Page;

use crate::lab::Lesson;
use crate::picture::Palette;

impl LabScreen {
    pub(super) fn open_lesson(&mut self, lesson: &'static Lesson) {
        self.lab.open_lesson(lesson);
        self.turn_to(&lesson.name);
        self.lane = 0;
        self.page = Page::Lesson;
    }

    /// Opens the lesson `by` places on, or the first if none is open.
    pub(super) fn turn_lesson(&mut self, by: isize) {
        let all = Lesson::all();
        let next = self.lab.lesson.map_or(0, |open| open.index() as isize + by);
        self.open_lesson(&all[next.rem_euclid(all.len() as isize) as usize]);
    }

    pub(super) fn lesson_card(&mut self, ui: &mut Ui, palette: &Palette) {
        let Some(lesson) = self.lab.lesson else {
            return;
        };
        let title = RichText::new(&lesson.title).size(17.0).color(palette.gold);
        let is_narrow = ui.available_width() < 480.0;
        ui.horizontal(|ui| {
            if !is_narrow {
                ui.label(title.clone());
            }
            dim(
                ui,
                format!("{}/{}", lesson.index() + 1, Lesson::all().len()),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("✕").on_hover_text("Hide the text").clicked() {
                    self.lab.lesson = None;
                }
                for (label, tip, by) in
                    [("→", "Next lesson (N)", 1), ("←", "The one before (B)", -1)]
                {
                    if ui.button(label).on_hover_text(tip).clicked() {
                        self.turn_lesson(by);
                    }
                }
            });
        });
        if is_narrow {
            ui.label(title.size(14.0));
        }
        ui.label(RichText::new(&lesson.text).size(if is_narrow { 13.0 } else { 14.0 }));
    }
}
