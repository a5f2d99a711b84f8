//! The panel at the right. Where all of it would not fit, it has pages.

use egui::Ui;

use super::layout::LabLayout;
use super::{Action, LabScreen, open_list};
use crate::app::screen::Frame;
use crate::app::widgets;
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Lesson,
    Method,
    Code,
    OpenList,
}

/// The height that the choices and the head of the open list need together.
const TALL: f32 = 480.0;

impl LabScreen {
    /// Returns the cell whose row in the open list the mouse is on.
    pub(super) fn side_panel(
        &self,
        ui: &mut Ui,
        frame: &Frame<Action>,
        layout: LabLayout,
    ) -> Option<Cell> {
        let is_tall = ui.available_height() >= TALL;
        let pages = [
            (
                Page::Lesson,
                "Lesson",
                !layout.shows_lesson_card && self.lab.lesson().is_some(),
            ),
            (Page::Method, "Search", true),
            (Page::Code, "Code", true),
            (Page::OpenList, "Open", !is_tall),
        ];
        let pages = Vec::from_iter(pages.into_iter().filter(|page| page.2));
        let is_offered = pages.iter().any(|page| page.0 == self.page);
        let shown = if is_offered { self.page } else { Page::Method };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 4.0;
            for (page, name, _) in pages {
                frame.option(ui, name, page == shown, Action::Page(page));
            }
        });
        ui.separator();
        let height = ui.available_height();
        let page = |ui: &mut Ui| {
            let bottom = ui.cursor().top() + height;
            match shown {
                Page::Lesson => self.lesson_card(ui, frame),
                Page::Method => self.method_controls(ui, frame),
                Page::Code => self.pseudocode(ui, frame),
                Page::OpenList => {}
            }
            if shown == Page::OpenList || is_tall {
                widgets::section(ui, frame.palette, "Open list");
                let room = bottom - ui.cursor().top();
                return open_list::show(ui, frame, self, room);
            }
            None
        };
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, page)
            .inner
    }
}
