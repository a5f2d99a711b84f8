//! The dialogs that pick a file to open, or a name to save as.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use egui::{Align2, Vec2, vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, KeyBinding, OpeningMode};

use crate::app::input::{Bound, Everywhere, Table};
use crate::app::names::file_name;
use crate::app::screen::{Cx, Frame, Reply, Screen};
use crate::app::{App, MapSource, sharing, widgets};
use crate::formats::ReadOptions;

/// Answers with a file and, if it is a recent one, the choices by which it was last read.
pub struct Picker {
    dialog: RefCell<FileDialog>,
    recent: Vec<MapSource>,
    reply: Reply<MapSource>,
}

impl Picker {
    /// Lists the folder of `near`, or else the working folder, beside the `recent` files.
    pub fn to_open(
        title: &str,
        near: Option<&Path>,
        recent: Vec<MapSource>,
        reply: Reply<MapSource>,
    ) -> Self {
        let mut dialog = file_dialog(title, near);
        // After typing a name, Enter goes to its first match, which is then opened.
        let keys = &mut dialog.config_mut().keybindings;
        keys.selection_down.push(KeyBinding::key(egui::Key::Enter));
        dialog.pick_file();
        Self {
            dialog: dialog.into(),
            recent,
            reply,
        }
    }

    /// Proposes `name`, and asks before it answers with a file that exists.
    pub fn to_save(near: Option<&Path>, name: &str, reply: Reply<MapSource>) -> Self {
        let mut dialog = file_dialog("Save the level", near).default_file_name(name);
        dialog.save_file();
        Self {
            dialog: dialog.into(),
            recent: Vec::new(),
            reply,
        }
    }

    fn recent_list(&self, ui: &mut egui::Ui, frame: &Frame<PathBuf>) {
        widgets::section(ui, frame.palette, "Recent");
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        egui::ScrollArea::vertical().show(ui, |ui| {
            for MapSource { path, .. } in &self.recent {
                let row = ui.selectable_label(false, file_name(path));
                if row.on_hover_text(path.display().to_string()).clicked() {
                    frame.send(path.clone());
                }
            }
        });
    }
}

fn file_dialog(title: &str, near: Option<&Path>) -> FileDialog {
    let dialog = FileDialog::new()
        .title(title)
        .opening_mode(OpeningMode::AlwaysInitialDir)
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .load_via_thread(false)
        .canonicalize_paths(false)
        .show_pinned_folders(false)
        .show_forward_button(false)
        .resizable(false);
    match near.and_then(|file| std::path::absolute(file).ok()) {
        Some(file) if file.exists() => dialog.initial_directory(file.with_file_name("")),
        _ => dialog,
    }
}

impl Screen for Picker {
    /// The file that was picked.
    type Action = PathBuf;
    const IS_DIALOG: bool = true;

    fn bindings(&self, _: &App, _: &mut Table<PathBuf>) {}

    fn update(&mut self, path: PathBuf, cx: &mut Cx<Self>) {
        let known = self.recent.iter().find(|source| source.path == path);
        let options = known.map_or_else(ReadOptions::default, |source| source.options.clone());
        cx.answer(&mut self.reply, MapSource { path, options });
    }

    fn dropped(&mut self, path: PathBuf, cx: &mut Cx<Self>) {
        if self.dialog.get_mut().mode() == DialogMode::PickFile {
            self.update(path, cx);
        }
    }

    fn draw(&self, frame: &Frame<PathBuf>) {
        let (egui, mut dialog) = (frame.egui, self.dialog.borrow_mut());
        let size = (egui.screen_rect().size() - vec2(70.0, 110.0)).min(vec2(860.0, 440.0));
        let config = dialog.config_mut();
        (config.min_size, config.max_size) = (size, Some(size));
        config.show_left_panel = size.x > 700.0;
        config.modal_overlay_color = frame.palette.background.faded(0.72).into();

        let opens = dialog.mode() == DialogMode::PickFile;
        let is_entered = opens && egui.input(|input| input.key_pressed(egui::Key::Enter));
        let (was_typing, had_selection) = (
            egui.wants_keyboard_input(),
            dialog.selected_entry().is_some(),
        );
        if self.recent.is_empty() {
            dialog.update(egui);
        } else {
            dialog.set_right_panel_width(170.0);
            dialog.update_with_right_panel_ui(egui, &mut |ui, _| self.recent_list(ui, frame));
        }
        let entered = match (is_entered, was_typing) {
            (true, true) => (dialog.selected_entry())
                .filter(|entry| entry.is_file())
                .map(|entry| entry.to_path_buf()),
            (true, false) if !had_selection => self.recent.first().map(|it| it.path.clone()),
            _ => None,
        };
        let pasted =
            sharing::pasted_text(egui).map(|text| PathBuf::from(text.trim().trim_matches('"')));
        let pasted = pasted.filter(|path| opens && path.is_file());
        match dialog.take_picked().or(pasted).or(entered) {
            Some(path) => frame.send(path),
            None if dialog.state() == DialogState::Cancelled => {
                frame.send_bound(Bound::Everywhere(Everywhere::Back));
            }
            None => {}
        }
    }
}
