//! The bar along the top: lessons, tools, the view, the table and exports.

use egui::{Button, ComboBox, Ui};

use super::LabScreen;
use super::dim;
use super::stage::Tool;
use crate::Named;
use crate::app::screens::EditorScreen;
use crate::app::{App, Screen, Transition};
use crate::grid::Tile;
use crate::lab::{Lesson, Measure};
use crate::picture::Theme;
use crate::store::Preferences;

pub fn switch_theme(app: &mut App) {
    app.preferences.theme = match app.preferences.theme {
        Theme::Dark => Theme::Light,
        Theme::Light => Theme::Dark,
    };
}

/// A button that drops down a list.
fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let menu = ComboBox::from_id_salt(title)
        .selected_text(title)
        .width(0.0);
    menu.height(ui.ctx().screen_rect().height() - 70.0)
        .show_ui(ui, contents);
}

impl LabScreen {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, app: &mut App) {
        let is_wide = ui.available_width() >= 1100.0;
        let has_tool_buttons = ui.available_width() >= 760.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            menu(ui, "Lessons", |ui| self.lesson_list(ui));
            menu(ui, "Map", |ui| {
                if !has_tool_buttons {
                    self.tools(ui);
                }
                self.map_menu(ui, app);
            });
            menu(ui, "View", |ui| {
                if !is_wide {
                    self.colourings(ui);
                }
                self.view_menu(ui, app);
            });
            if ui
                .button("All methods")
                .on_hover_text("Cost, expansions and time of each (M)")
                .clicked()
            {
                self.open_table();
            }
            if ui
                .button("Export")
                .on_hover_text("PNG, GIF or Posthoc trace (X)")
                .clicked()
            {
                self.open_export();
            }
            if has_tool_buttons {
                ui.separator();
                self.tools(ui);
            }
            if is_wide {
                ui.separator();
                self.colourings(ui);
            }
        });
    }

    fn lesson_list(&mut self, ui: &mut Ui) {
        for (number, lesson) in (1..).zip(Lesson::all()) {
            let is_open = self.lab.lesson.is_some_and(|open| open.name == lesson.name);
            if ui
                .selectable_label(is_open, format!("{number:2}  {}", lesson.title))
                .clicked()
            {
                self.open_lesson(lesson);
            }
        }
    }

    fn tools(&mut self, ui: &mut Ui) {
        let stage = &mut self.stage;
        let labels = [
            (
                "Point",
                "Click a cell to go to its step; drag to paint walls (1)",
            ),
            ("Wall", "Paint walls (2)"),
            ("Mud", "Paint terrain that costs more to enter (3)"),
            ("Erase", "Paint floor (4)"),
        ];
        for (tool, (name, tip)) in Tool::ALL.into_iter().zip(labels) {
            ui.selectable_value(&mut stage.tool, tool, name)
                .on_hover_text(tip);
        }
        if stage.tool == Tool::Mud {
            let cost = egui::DragValue::new(&mut stage.mud)
                .range(2..=Tile::MAX_COST)
                .speed(0.05);
            ui.add(cost.prefix("×"))
                .on_hover_text("Its cost: drag or type");
        }
    }

    fn colourings(&mut self, ui: &mut Ui) {
        dim(ui, "Colour by");
        for &measure in Measure::ALL {
            ui.selectable_value(&mut self.lab.measure, measure, measure.name());
        }
    }

    fn map_menu(&mut self, ui: &mut Ui, app: &mut App) {
        if item(ui, "Open a map", "Ctrl O") {
            self.opener.browse(app, None);
        }
        if item(ui, "Copy it to the editor", "") {
            self.next = self.level().map(EditorScreen::of).map(Transition::push);
        }
        if item(ui, "Undo", "Ctrl Z") {
            self.lab.undo();
        }
        if item(ui, "Swap start and goal", "") {
            self.lab
                .edit(|problem| std::mem::swap(&mut problem.start, &mut problem.goal));
        }
        if item(ui, "Clear the terrain", "") {
            self.lab.edit(|problem| problem.clear(Tile::is_terrain));
        }
        if item(ui, "Clear everything", "") {
            self.lab.edit(|problem| problem.clear(|_| true));
        }
    }

    fn view_menu(&mut self, ui: &mut Ui, app: &mut App) {
        ui.checkbox(&mut self.shows_numbers, "g, h and f in cells");
        ui.checkbox(&mut self.shows_arrows, "Arrows to parents");
        ui.checkbox(&mut self.shows_panel, "Side panel");
        if item(ui, "Whole map", "Z") {
            self.stage.camera.fit();
        }
        for (label, key, larger) in [
            ("Larger text", "Ctrl +", true),
            ("Smaller text", "Ctrl -", false),
        ] {
            if item(ui, label, key) {
                let size = &mut app.preferences.text_size;
                *size = Preferences::step(Preferences::TEXT_SIZES, *size, larger);
            }
        }
        if item(ui, "Light or dark", "T") {
            switch_theme(app);
        }
    }
}

fn item(ui: &mut Ui, label: &str, key: &str) -> bool {
    ui.add(
        Button::new(label)
            .shortcut_text(key)
            .fill(egui::Color32::TRANSPARENT),
    )
    .clicked()
}
