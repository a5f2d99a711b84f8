//! The text of the open lesson, and the way from one to the next.

use egui::{Align, Layout, RichText, Ui};

use super::side_panel::Page;
use super::{Action, LabScreen};
use crate::app::platform::picker::Picker;
use crate::app::platform::storage;
use crate::app::screen::{Cx, Frame};
use crate::app::widgets::dim;
use crate::formats::ReadError;
use crate::lab::Course;

impl LabScreen {
    pub(super) fn open_lesson(&mut self, place: usize) {
        self.lab.open_lesson(place);
        self.begin_afresh(&self.lab.course.lessons()[place].name.clone());
        (self.lane, self.page, self.has_begun_lesson) = (0, Page::Lesson, false);
    }

    /// Opens the lesson `by` places on, or the first if none is open.
    pub(super) fn turn_lesson(&mut self, by: isize) {
        let next = self.lab.lesson_place.map_or(0, |open| open as isize + by);
        self.open_lesson(next.rem_euclid(self.lab.course.lessons().len() as isize) as usize);
    }

    pub(super) fn open_course(&mut self, course: Course) {
        self.lab.course = course;
        self.open_lesson(0);
    }

    /// Has the user pick a file, and gives `then` what `parse` makes of it.
    pub(super) fn browse<T: Send + 'static>(
        cx: &mut Cx<Self>,
        title: &str,
        parse: fn(&[u8]) -> Result<T, ReadError>,
        then: fn(&mut Self, T, &mut Cx<Self>),
    ) {
        let picker = |reply| Picker::to_open(title, None, Vec::new(), reply);
        cx.ask(picker, move |_, source, cx| {
            cx.wait(
                storage::read_as(source.path, parse),
                move |screen, read, cx| {
                    if let Some(content) = cx.app.toasts.report(read) {
                        then(screen, content, cx);
                    }
                },
            );
        });
    }

    pub(super) fn lesson_card(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (Some(lesson), Some(place)) = (self.lab.lesson(), self.lab.lesson_place) else {
            return;
        };
        let title = RichText::new(&lesson.title).color(frame.palette.gold);
        let is_narrow = ui.available_width() < 480.0;
        ui.horizontal(|ui| {
            if !is_narrow {
                ui.label(title.clone().size(17.0));
            }
            dim(
                ui,
                format!("{}/{}", place + 1, self.lab.course.lessons().len()),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                frame.on_click(
                    ui.button("✕").on_hover_text("Hide the text"),
                    Action::HideLesson,
                );
                frame.button(ui, "→", Action::TurnLesson(1));
                frame.button(ui, "←", Action::TurnLesson(-1));
            });
        });
        if is_narrow {
            ui.label(title.size(14.0));
        }
        let size = match ui.available_width() {
            ..480.0 => 13.0,
            ..700.0 => 11.0,
            _ => 14.0,
        };
        // A long text of a lecturer's own must leave room for the boards.
        let most = if is_narrow {
            f32::INFINITY
        } else {
            frame.egui.screen_rect().height() / 5.0
        };
        let text = egui::ScrollArea::vertical()
            .id_salt(("lesson", place))
            .max_height(most)
            .min_scrolled_height(most.min(160.0));
        text.auto_shrink([false, true])
            .show(ui, |ui| ui.label(RichText::new(&lesson.text).size(size)));
    }
}
