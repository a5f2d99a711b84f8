//! The pieces that give every screen the same look.

pub mod form;
mod keys;
mod menus;
mod scores;
pub mod style;
mod toasts;
pub mod transport;

use egui::panel::Side;
use egui::{Align2, FontId, Margin, Painter, Pos2, Rect, Response, RichText, Stroke, Ui};

pub use self::keys::{hint_width, key_bar, key_cap, notices};
pub use self::menus::{Cursor, CursorMove, menu_row, within_margins};
pub use self::scores::{command_symbol, earlier_record, paint_stars, stars};
pub use self::toasts::Toasts;
use super::platform::task::Task;
use super::screen::Frame;
use crate::picture::{LETTER_WIDTH, Palette, Rgba, Theme};

/// A window of fewer points across has its panels one above another.
pub const NARROW: f32 = 600.0;

/// The frame of a bar or a side panel.
pub fn panel(palette: &Palette) -> egui::Frame {
    egui::Frame::new()
        .fill(palette.panel.into())
        .inner_margin(Margin::symmetric(14, 8))
}

/// The frame of something that floats over the board.
pub fn card(palette: &Palette) -> egui::Frame {
    egui::Frame::new()
        .fill(palette.panel.into())
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(10)
        .inner_margin(16)
}

impl<A> Frame<'_, A> {
    /// Whether the window is as narrow as a phone that is held upright.
    pub fn is_narrow(&self) -> bool {
        self.egui.screen_rect().width() < NARROW
    }

    /// A panel at one side that is `width` wide or, in a narrow window, one along the bottom.
    pub fn side_panel<R>(&self, side: Side, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let (frame, height) = (panel(self.palette), self.egui.screen_rect().height());
        if self.is_narrow() {
            let panel = egui::TopBottomPanel::bottom("side, below").frame(frame);
            panel
                .exact_height(height * 0.3)
                .show(self.egui, contents)
                .inner
        } else {
            let panel = egui::SidePanel::new(side, format!("side {side:?}"))
                .frame(frame)
                .resizable(false);
            panel.exact_width(width).show(self.egui, contents).inner
        }
    }
}

impl<A: Clone + PartialEq> Frame<'_, A> {
    /// Fills what the panels have left, so call it after them. `contents` gets that rectangle.
    pub fn stage(&self, contents: impl FnOnce(&mut Ui, Rect)) {
        let panel = egui::CentralPanel::default().frame(egui::Frame::NONE);
        panel.show(self.egui, |ui| contents(ui, ui.max_rect()));
    }

    /// A card up to `width` wide in the middle of the dimmed screen, which takes all clicks.
    /// Its buttons are the pinned bindings.
    pub fn dialog(&self, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
        let modal = egui::Modal::new(egui::Id::new(title))
            .backdrop_color(self.palette.background.faded(0.72).into())
            .frame(card(self.palette));
        modal.show(self.egui, |ui| {
            ui.set_width(width.min(self.egui.screen_rect().width() - 56.0));
            if !title.is_empty() {
                ui.heading(title);
            }
            contents(ui);
            self.app.toasts.show(ui, self.palette);
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                self.keys.pinned().for_each(|hint| self.hint(ui, &hint));
            });
        });
    }

    /// An area of a dialog that scrolls, and leaves `reserved` points of the window to the rest.
    pub fn scrolling(&self, reserved: f32) -> egui::ScrollArea {
        let height = self.egui.screen_rect().height() - reserved;
        let area = egui::ScrollArea::vertical().auto_shrink([false, true]);
        area.max_height(height).min_scrolled_height(height)
    }
}

/// The small title of a group in a panel.
pub fn section(ui: &mut Ui, palette: &Palette, title: &str) {
    ui.add_space(4.0);
    let title = RichText::new(title.to_uppercase()).size(11.0);
    ui.label(title.extra_letter_spacing(1.5).color(palette.dim));
}

/// A label that matters less. egui's own weak text is too faint for a projector.
pub fn dim(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    let theme = match ui.visuals().dark_mode {
        true => Theme::Dark,
        false => Theme::Light,
    };
    ui.colored_label(theme.palette().dim, text)
}

/// A small label that matters less.
pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    dim(ui, RichText::new(text).small());
}

/// A small label that calls for care.
pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.colored_label(ui.visuals().warn_fg_color, RichText::new(text).small());
}

/// A task's label with a bar or a spinner.
pub fn progress<T>(ui: &mut Ui, task: &Task<T>) {
    match task.share() {
        Some(share) => {
            ui.label(task.label());
            ui.add(egui::ProgressBar::new(share).desired_height(6.0));
        }
        None => {
            ui.horizontal_wrapped(|ui| {
                ui.spinner();
                ui.label(task.label());
            });
        }
    }
}

/// Writes at chosen places, in one size and colour.
pub struct Letters(Painter, f32, Rgba);

pub fn letters(painter: &Painter, size: f32, ink: Rgba) -> Letters {
    Letters(painter.clone(), size, ink)
}

impl Letters {
    /// The same, as much smaller as `text` needs to fit in `width`.
    pub fn fitted(self, text: &str, width: f32) -> Self {
        // Each letter takes a whole number of pixels.
        let fitting = (width / text.chars().count() as f32).floor() / LETTER_WIDTH;
        Self(self.0, self.1.min(fitting).floor().max(8.0), self.2)
    }

    /// Returns the rectangle that the text covers.
    pub fn at(&self, anchor: Align2, place: Pos2, text: impl ToString) -> Rect {
        let Self(painter, size, ink) = self;
        painter.text(place, anchor, text, FontId::monospace(*size), (*ink).into())
    }

    pub fn left(&self, place: Pos2, text: impl ToString) -> Rect {
        self.at(Align2::LEFT_CENTER, place, text)
    }

    pub fn centred(&self, place: Pos2, text: impl ToString) -> Rect {
        self.at(Align2::CENTER_CENTER, place, text)
    }

    pub fn right(&self, place: Pos2, text: impl ToString) -> Rect {
        self.at(Align2::RIGHT_CENTER, place, text)
    }
}
