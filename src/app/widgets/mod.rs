//! The pieces that give every screen the same look.

mod keys;
mod menus;
mod playhead;
mod scores;

pub use crate::lab::grouped;
pub use keys::{Help, KeyHint, key_bar, key_button, key_buttons, key_hint};
pub use menus::{Cursor, page, titled_page};
pub use playhead::{PLAYHEAD_KEYS, playhead_buttons, playhead_keys};
pub use scores::{paint_stars, seconds, stars};

use egui::{Frame, Margin, Rect, RichText, Stroke, Ui};

use super::App;
use crate::picture::Palette;

/// The frame of a bar or a side panel.
pub fn panel(palette: &Palette) -> Frame {
    Frame::new()
        .fill(palette.panel.into())
        .inner_margin(Margin::symmetric(14, 8))
}

/// The frame of something that floats over the board.
pub fn card(palette: &Palette) -> Frame {
    Frame::new()
        .fill(palette.panel.into())
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(10)
        .inner_margin(16)
}

/// Fills what the panels have left, so call it after them. `contents` gets that rectangle.
pub fn stage<R>(egui: &egui::Context, contents: impl FnOnce(&mut Ui, Rect) -> R) -> R {
    let panel = egui::CentralPanel::default().frame(Frame::NONE);
    let shown = panel.show(egui, |ui| {
        let rect = ui.max_rect();
        contents(ui, rect)
    });
    shown.inner
}

/// A card in the middle of the dimmed screen, which takes all clicks.
pub fn dialog<R>(app: &App, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = app.palette();
    let modal = egui::Modal::new(egui::Id::new(name))
        .backdrop_color(palette.background.faded(0.72).into())
        .frame(card(palette));
    modal.show(&app.egui, contents).inner
}

/// The small title of a group in a panel.
pub fn section(ui: &mut Ui, palette: &Palette, title: &str) {
    ui.add_space(4.0);
    let title = RichText::new(title.to_uppercase()).size(11.0);
    ui.label(title.extra_letter_spacing(1.5).color(palette.dim));
}
