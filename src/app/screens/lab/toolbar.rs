//! The bar along the top: lessons, tools, the view, the table and exports.

use egui::{ComboBox, Ui};

use super::pointer::LabTool;
use super::side_panel::Page;
use super::{Action, LabScreen};
use crate::Named;
use crate::app::input::{Bound, Everywhere};
use crate::app::screen::Frame;
use crate::app::view::board::CameraMove;
use crate::app::widgets::dim;
use crate::grid::Tile;
use crate::lab::{CellEvent, Measure};

/// A button that drops down a list.
fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let menu = ComboBox::from_id_salt(title).selected_text(title);
    let height = ui.ctx().screen_rect().height() - 70.0;
    menu.width(0.0).height(height).show_ui(ui, contents);
}

fn buttons(ui: &mut Ui, frame: &Frame<Action>) {
    frame.button(ui, "All methods", Action::Compare);
    frame.button(ui, "Export", Action::Export);
}

impl LabScreen {
    pub(super) fn toolbar(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let is_wide = ui.available_width() >= 1200.0;
        let has_tool_buttons = ui.available_width() >= 880.0;
        ui.spacing_mut().interact_size.y = 26.0;
        let is_narrow = frame.is_narrow();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            menu(ui, "Lessons", |ui| self.lesson_list(ui, frame));
            menu(ui, "Map", |ui| {
                if !has_tool_buttons {
                    self.tools(ui, frame);
                }
                map_menu(ui, frame);
            });
            menu(ui, "View", |ui| {
                if !is_wide {
                    self.colourings(ui, frame);
                }
                self.view_menu(ui, frame);
            });
            menu(ui, "Run until", |ui| {
                for &event in CellEvent::ALL {
                    let action = Bound::Screen(Action::RunUntil(Some(event)));
                    frame.menu_item(ui, &format!("a cell is {event}"), action);
                }
            });
            if !is_narrow {
                buttons(ui, frame);
            }
            if has_tool_buttons {
                ui.separator();
                self.tools(ui, frame);
            }
            if is_wide {
                ui.separator();
                self.colourings(ui, frame);
            }
        });
        if is_narrow {
            ui.horizontal(|ui| {
                buttons(ui, frame);
                let is_shown = self.layout(frame.egui).shows_panel;
                let toggle = if is_shown {
                    Action::SidePanel(false)
                } else {
                    Action::Page(Page::Method)
                };
                frame.button(ui, if is_shown { "Hide" } else { "Settings" }, toggle);
            });
        }
    }

    fn lesson_list(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let mut item = |label, action| frame.menu_item(ui, label, Bound::Screen(action));
        item("Open a file of lessons", Action::OpenCourse);
        item("Open a student's answer", Action::OpenHomework);
        if !self.lab.course.is_built_in() {
            item("The built-in lessons", Action::BuiltInCourse);
        }
        ui.separator();
        for (place, lesson) in self.lab.course.lessons().iter().enumerate() {
            let is_open = self.lab.lesson_place == Some(place);
            let row = ui.selectable_label(is_open, format!("{:2}  {}", place + 1, lesson.title));
            frame.on_click(row, Action::OpenLesson(place));
        }
    }

    fn tools(&self, ui: &mut Ui, frame: &Frame<Action>) {
        for (tool, name) in LabTool::ALL
            .into_iter()
            .zip(["Point", "Wall", "Mud", "Erase"])
        {
            frame.option(ui, name, self.pointer.tool == tool, Action::Tool(tool));
        }
        if self.pointer.tool == LabTool::Mud {
            frame.edit(&self.pointer.mud, Action::MudCost, |cost| {
                let cost = egui::DragValue::new(cost).range(2..=Tile::MAX_COST);
                ui.add(cost.speed(0.05).prefix("×"))
                    .on_hover_text("Its cost: drag or type");
            });
        }
    }

    fn colourings(&self, ui: &mut Ui, frame: &Frame<Action>) {
        dim(ui, "Colour by");
        frame.edit(&self.lab.measure, Action::Measure, |chosen| {
            for &measure in Measure::ALL {
                ui.selectable_value(chosen, measure, measure.name());
            }
        });
    }

    fn view_menu(&self, ui: &mut Ui, frame: &Frame<Action>) {
        frame.edit(&self.marks, Action::Marks, |marks| {
            ui.checkbox(&mut marks.numbers, "g, h and f in cells");
            ui.checkbox(&mut marks.arrows, "Arrows to parents");
            ui.checkbox(&mut marks.faults, "Faults of a typed h");
        });
        let mut switch = |is_on: bool, action: fn(bool) -> Action, label| {
            frame.on_click(ui.checkbox(&mut { is_on }, label), action(!is_on));
        };

        switch(self.shows_tree, Action::Tree, "Search tree");
        switch(
            self.layout(frame.egui).shows_panel,
            Action::SidePanel,
            "Side panel",
        );
        let text_size = |up| Bound::Everywhere(Everywhere::LargerText(up));
        for (label, action) in [
            ("Whole map", Bound::Screen(CameraMove::Overview.into())),
            ("Larger text", text_size(true)),
            ("Smaller text", text_size(false)),
            ("Light or dark", Bound::Screen(Action::OtherTheme)),
        ] {
            frame.menu_item(ui, label, action);
        }
    }
}

fn map_menu(ui: &mut Ui, frame: &Frame<Action>) {
    for (label, action) in [
        ("Open a map", Action::OpenMap),
        ("Copy it to the editor", Action::CopyToEditor),
        ("Undo", Action::Undo),
        ("Swap start and goal", Action::SwapEnds),
        ("Clear the terrain", Action::ClearTerrain),
        ("Clear everything", Action::ClearAll),
    ] {
        frame.menu_item(ui, label, Bound::Screen(action));
    }
}
