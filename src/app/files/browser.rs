//! The dialog that picks a file to open or a name to save as.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Modifiers, RichText, Sense, TextEdit, Ui, vec2};

use super::file_name;
use super::listing::{self, Entry, Kind};
use crate::app::{App, widgets};
use crate::formats::ReadOptions;
use crate::picture::Palette;
use crate::store::Recent;

const ROW_HEIGHT: f32 = 24.0;

/// How the dialog was closed.
pub enum Browsed {
    /// With this file and, if it is a recent one, the choices by which it was read.
    File(PathBuf, ReadOptions),
    /// Without one.
    Cancel,
}

/// A text field over a list. Typing narrows the list, and a typed path leads to its folder.
pub struct Browser {
    is_saving: bool,
    folder: PathBuf,
    typed: String,
    recent: Vec<Entry>,
    /// The folder last read, with what it holds.
    listed: (PathBuf, Vec<Entry>),
    shown: Vec<Entry>,
    cursor: Option<usize>,
    /// How much of the typed text to select, once.
    select: Option<usize>,
    /// Why the last choice did not work.
    pub error: Option<String>,
}

impl Browser {
    /// Lists the recent files, then the folder of `near` or else the working folder.
    pub fn to_open(app: &mut App, near: Option<&Path>) -> Self {
        let recent = Recent::document(&app.folders).load();
        let recent = recent
            .map_err(|error| app.toasts.error(error))
            .unwrap_or_default();
        let entries = recent.maps().map(|(path, options)| Entry {
            name: file_name(path),
            path: path.to_owned(),
            kind: Kind::Recent(options),
        });
        Self::new(false, near, String::new(), entries.collect())
    }

    /// Proposes `stem.toml`, in the folder of `near` or else the working folder.
    pub fn to_save(near: Option<&Path>, stem: &str) -> Self {
        let mut browser = Self::new(true, near, format!("{stem}.toml"), Vec::new());
        browser.select = Some(stem.chars().count());
        browser
    }

    fn new(is_saving: bool, near: Option<&Path>, typed: String, recent: Vec<Entry>) -> Self {
        let near = near.and_then(|file| std::path::absolute(file).ok());
        let folder = near.map(|file| file.with_file_name(""));
        let folder = folder.or(std::env::current_dir().ok()).unwrap_or_default();
        let mut browser = Self {
            is_saving,
            folder: listing::tidy(&folder),
            typed,
            recent,
            listed: Default::default(),
            shown: Vec::new(),
            cursor: None,
            select: None,
            error: None,
        };
        browser.refresh();
        browser
    }

    fn refresh(&mut self) {
        let (folder, name) = listing::split(&self.folder, &self.typed);
        self.error = None;
        if folder != self.listed.0 {
            let entries = listing::read(&folder);
            let entries = entries.map_err(|error| self.error = Some(error.to_string()));
            self.listed = (folder, entries.unwrap_or_default());
        }
        let recent = self.recent.iter().filter(|_| self.listed.0 == self.folder);
        // A name to save as is new, so it hides nothing.
        let wanted = if self.is_saving { "" } else { name };
        self.shown = listing::matching(recent.chain(&self.listed.1), wanted);
        self.cursor = (!self.is_saving && !self.shown.is_empty()).then_some(0);
    }

    /// Shows the dialog, which takes the keyboard.
    pub fn show(&mut self, app: &mut App) -> Option<Browsed> {
        app.input.consume();
        let palette = app.palette();
        // The text field has the keyboard, so these come from egui.
        let pressed = |key| {
            let count =
                |input: &mut egui::InputState| input.count_and_consume_key(Modifiers::NONE, key);
            app.egui.input_mut(count) as isize
        };
        let step = pressed(Key::ArrowDown) - pressed(Key::ArrowUp)
            + 10 * (pressed(Key::PageDown) - pressed(Key::PageUp));
        let (enter, escape) = (pressed(Key::Enter) > 0, pressed(Key::Escape) > 0);
        let (title, verb) = match self.is_saving {
            true => ("Save the level", "save"),
            false => ("Open a map", "open"),
        };
        let room = app.egui.screen_rect().size();
        let (row, button) = widgets::dialog(app, "browser", |ui| {
            ui.set_width((room.x - 80.0).min(680.0));
            ui.heading(title);
            ui.label(
                RichText::new(tail(ui, &self.listed.0, ui.available_width())).color(palette.dim),
            );
            self.field(ui);
            if step != 0 && !self.shown.is_empty() {
                let next = self.cursor.map_or(0, |at| at.saturating_add_signed(step));
                self.cursor = Some(next.min(self.shown.len() - 1));
            }
            let reserved = if self.error.is_some() { 270.0 } else { 220.0 };
            let row = self.list(
                ui,
                palette,
                (room.y - reserved).clamp(48.0, 336.0),
                step != 0,
            );
            if let Some(error) = &self.error {
                ui.label(RichText::new(error).color(palette.danger));
            }
            ui.add_space(4.0);
            (
                row,
                widgets::key_buttons(ui, palette, &[("Enter", verb), ("Esc", "cancel")]),
            )
        });
        if escape || button == Some("Esc") {
            return Some(Browsed::Cancel);
        }
        if row.is_none() && !enter && button.is_none() {
            return None;
        }
        app.egui.request_repaint();
        self.pick(row.or(self.cursor))
    }

    /// Opens the entry in `row`, or else what has been typed.
    fn pick(&mut self, row: Option<usize>) -> Option<Browsed> {
        let (folder, name) = listing::split(&self.folder, &self.typed);
        let (path, options) = match row.map(|row| self.shown[row].clone()) {
            Some(Entry {
                path,
                kind: Kind::Recent(options),
                ..
            }) => (path, options),
            Some(Entry { path, .. }) => (path, ReadOptions::default()),
            None => (folder.join(name), ReadOptions::default()),
        };
        if !path.is_dir() {
            return Some(Browsed::File(path, options));
        }
        let keeps_name = self.is_saving && row.is_some();
        self.typed = if keeps_name {
            name.to_owned()
        } else {
            String::new()
        };
        self.folder = listing::tidy(&path);
        self.recent.clear();
        self.refresh();
        None
    }

    fn field(&mut self, ui: &mut Ui) {
        let id = egui::Id::new("file name");
        if let Some(length) = self.select.take() {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let range = CCursorRange::two(CCursor::new(0), CCursor::new(length));
            state.cursor.set_char_range(Some(range));
            state.store(ui.ctx(), id);
        }
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.typed)
            .id(id)
            .margin(6)
            .lock_focus(true);
        let field = field
            .hint_text("Type a name or a path")
            .desired_width(f32::INFINITY);
        if ui.add(field).changed() {
            self.refresh();
        }
    }

    /// Returns the row that was clicked.
    fn list(&self, ui: &mut Ui, palette: &Palette, height: f32, to_cursor: bool) -> Option<usize> {
        let mut clicked = None;
        let scroll = egui::ScrollArea::vertical().id_salt((&self.listed.0, &self.typed));
        let scroll = scroll
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            scroll.show_rows(ui, ROW_HEIGHT, self.shown.len(), |ui, rows| {
                if let Some(cursor) = self.cursor.filter(|_| to_cursor) {
                    let top = ui.cursor().min
                        + vec2(0.0, (cursor as f32 - rows.start as f32) * ROW_HEIGHT);
                    ui.scroll_to_rect(egui::Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
                }
                for row in rows {
                    if entry_ui(ui, palette, &self.shown[row], self.cursor == Some(row)) {
                        clicked = Some(row);
                    }
                }
                if self.shown.is_empty() {
                    ui.label(RichText::new("Nothing here has that name.").color(palette.dim));
                }
            });
        });
        clicked
    }
}

/// Says whether it was clicked.
fn entry_ui(ui: &mut Ui, palette: &Palette, entry: &Entry, is_selected: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let painter = ui.painter_at(rect);
    if is_selected || response.hovered() {
        let share = if is_selected { 0.3 } else { 0.0 };
        painter.rect_filled(rect, 5, palette.raised.mix(palette.player, share));
    }
    let (name, ink) = match entry.kind {
        Kind::Folder => (format!("{}{MAIN_SEPARATOR}", entry.name), palette.player),
        _ => (entry.name.clone(), palette.text),
    };
    let (inner, font) = (
        rect.shrink2(vec2(8.0, 0.0)),
        egui::TextStyle::Body.resolve(ui.style()),
    );
    let name = painter.text(
        inner.left_center(),
        egui::Align2::LEFT_CENTER,
        name,
        font.clone(),
        ink.into(),
    );
    let room = inner.right() - name.right() - 100.0;
    if matches!(entry.kind, Kind::Recent(_)) && room > 0.0 {
        let place = format!(
            "{} · recent",
            tail(ui, entry.path.parent().unwrap_or(&entry.path), room)
        );
        painter.text(
            inner.right_center(),
            egui::Align2::RIGHT_CENTER,
            place,
            font,
            palette.dim.into(),
        );
    }
    response.clicked()
}

/// As much of the end of `path` as fits in `width`.
fn tail(ui: &Ui, path: &Path, width: f32) -> String {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let most = (width / ui.fonts(|fonts| fonts.glyph_width(&font, 'M')).ceil()) as usize;
    let text = path.display().to_string();
    match text.chars().count().checked_sub(most) {
        None | Some(0) => text,
        Some(extra) => std::iter::once('…')
            .chain(text.chars().skip(extra + 1))
            .collect(),
    }
}
