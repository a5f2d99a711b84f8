//! Showing which keys do what.

use egui::{FontId, Rect, Response, Sense, Ui, pos2, vec2};

use super::{dialog, panel, section};
use crate::app::{App, Key};
use crate::picture::Palette;

/// A key as it is printed, and what it does.
pub type KeyHint<'a> = (&'a str, &'a str);

const EVERYWHERE: &[KeyHint] = &[
    ("Ctrl - +", "text size"),
    ("F11", "full screen"),
    ("Ctrl Q", "quit"),
];

const CAP_PADDING: f32 = 6.0;
const GAP: f32 = 6.0;

fn font() -> FontId {
    FontId::monospace(13.0)
}

fn width(ui: &Ui, (key, action): KeyHint) -> f32 {
    let letter = ui.fonts(|fonts| fonts.glyph_width(&font(), 'M')).ceil();
    letter * (key.chars().count() + action.chars().count()) as f32 + 2.0 * CAP_PADDING + GAP
}

/// A key cap with its meaning beside it, which can be clicked too.
pub fn key_button(ui: &mut Ui, palette: &Palette, hint: KeyHint) -> Response {
    key_cap(ui, palette, hint, Sense::CLICK)
}

/// A row of [`key_button`]s. Returns the key of the one that was clicked.
pub fn key_buttons<'a>(ui: &mut Ui, palette: &Palette, hints: &[KeyHint<'a>]) -> Option<&'a str> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        for &hint in hints {
            if key_button(ui, palette, hint).clicked() {
                clicked = Some(hint.0);
            }
        }
    });
    clicked
}

/// A key cap with its meaning, only to be read.
pub fn key_hint(ui: &mut Ui, palette: &Palette, hint: KeyHint) {
    key_cap(ui, palette, hint, Sense::hover());
}

fn key_cap(ui: &mut Ui, palette: &Palette, hint: KeyHint, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width(ui, hint), 22.0), sense);
    let (face, ink) = match response.hovered() && sense.senses_click() {
        true => (palette.raised.mix(palette.player, 0.35), palette.text),
        false => (palette.raised, palette.dim),
    };
    let painter = ui.painter();
    let key = painter.layout_no_wrap(hint.0.to_owned(), font(), palette.text.into());
    let cap = Rect::from_min_size(rect.min, vec2(key.size().x + 2.0 * CAP_PADDING, 20.0));
    painter.rect_filled(cap.translate(vec2(0.0, 2.0)), 4, palette.border);
    painter.rect_filled(cap, 4, face);
    painter.galley(cap.center() - key.size() / 2.0, key, ink.into());
    let beside = pos2(cap.right() + GAP, cap.center().y);
    painter.text(
        beside,
        egui::Align2::LEFT_CENTER,
        hint.1,
        font(),
        ink.into(),
    );
    response
}

/// The bar along the bottom: as many of `hints` as fit, and always all of `pinned`, at the right.
/// Call it before other panels. Returns the key of a pinned hint that was clicked.
pub fn key_bar<'a>(app: &App, hints: &[KeyHint], pinned: &[KeyHint<'a>]) -> Option<&'a str> {
    let palette = app.palette();
    let mut clicked = None;
    let bar = egui::TopBottomPanel::bottom("keys").frame(panel(palette));
    bar.exact_height(38.0).show(&app.egui, |ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for &hint in pinned.iter().rev() {
                if key_button(ui, palette, hint).clicked() {
                    clicked = Some(hint.0);
                }
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                for &hint in hints {
                    if width(ui, hint) <= ui.available_width() {
                        key_hint(ui, palette, hint);
                    }
                }
            });
        });
    });
    clicked
}

/// The sheet of all keys that `?` or F1 opens.
#[derive(Default)]
pub struct Help {
    /// Whether the sheet is on show.
    pub is_open: bool,
}

impl Help {
    /// Shows the titled `groups` while open, and then takes the keyboard: call it first.
    pub fn show(&mut self, app: &mut App, groups: &[(&str, &[KeyHint])]) {
        if !self.is_open {
            self.is_open = app.input.typed('?') || app.input.pressed(Key::F1);
        } else if app.input.any_pressed() || app.egui.input(|input| input.pointer.any_click()) {
            self.is_open = false;
            app.input.consume();
        }
        if !self.is_open {
            return;
        }
        app.input.consume();
        let palette = app.palette();
        let room = app.egui.screen_rect().size() - vec2(56.0, 96.0);
        let groups = groups.iter().chain(&[("Everywhere", EVERYWHERE)]);
        let rows: usize = groups.clone().map(|(_, hints)| hints.len() + 1).sum();
        dialog(app, "help", |ui| {
            ui.set_width(room.x.min(720.0));
            ui.heading("Keys");
            let scroll = egui::ScrollArea::vertical().max_height(room.y);
            scroll.min_scrolled_height(room.y).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.columns(2, |columns| {
                    let mut placed = 0;
                    for (title, hints) in groups {
                        let ui = &mut columns[usize::from(2 * placed + hints.len() >= rows)];
                        placed += hints.len() + 1;
                        section(ui, palette, title);
                        let cap_width = |&(key, _): &KeyHint| width(ui, (key, ""));
                        let widths: Vec<f32> = hints.iter().map(cap_width).collect();
                        let widest = widths.iter().copied().fold(0.0, f32::max);
                        for (&hint, width) in hints.iter().zip(widths) {
                            ui.horizontal(|ui| {
                                ui.add_space(widest - width);
                                key_hint(ui, palette, hint);
                            });
                        }
                    }
                });
            });
        });
    }
}
