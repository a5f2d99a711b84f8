//! Key caps and buttons, all made from the screen's binding table.

use egui::text::LayoutJob;
use egui::{Align, Button, FontId, Layout, Rect, Response, Sense, Ui, WidgetInfo, WidgetType};
use egui::{RichText, TextWrapMode, Vec2, pos2, vec2};

use super::{letters, panel};
use crate::app::input::{Bound, Everywhere, Hint};
use crate::app::screen::Frame;
use crate::picture::Palette;

const SIZE: f32 = 13.0;
const CAP_PADDING: f32 = 6.0;
const GAP: f32 = 6.0;
/// The least size of a button for a finger.
const FINGER: Vec2 = vec2(56.0, 32.0);

/// The width of a key cap with `label` beside it.
pub fn hint_width(ui: &Ui, cap: &str, label: &str) -> f32 {
    let letter = ui.fonts(|fonts| fonts.glyph_width(&FontId::monospace(SIZE), 'M'));
    letter.ceil() * (cap.chars().count() + label.chars().count()) as f32 + 2.0 * CAP_PADDING + GAP
}

/// A key cap with its meaning beside it. Without a key, the meaning is on the cap.
pub fn key_cap<A>(ui: &mut Ui, palette: &Palette, hint: &Hint<A>) -> Response {
    let (key, label) = match hint.cap.as_str() {
        "" => (hint.label.as_str(), ""),
        cap => (cap, hint.label.as_str()),
    };
    let sense = (hint.action.as_ref()).map_or(Sense::hover(), |_| Sense::CLICK);
    let (rect, response) = ui.allocate_exact_size(vec2(hint_width(ui, key, label), 22.0), sense);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &hint.label));
    let (face, ink) = match response.hovered() && sense.senses_click() {
        true => (palette.raised.mix(palette.player, 0.35), palette.text),
        false => (palette.raised, palette.dim),
    };
    let painter = ui.painter();
    let key = painter.layout_no_wrap(key.to_owned(), FontId::monospace(SIZE), palette.text.into());
    let cap = Rect::from_min_size(rect.min, vec2(key.size().x + 2.0 * CAP_PADDING, 20.0));
    painter.rect_filled(cap.translate(vec2(0.0, 2.0)), 4, palette.border);
    painter.rect_filled(cap, 4, face);
    painter.galley(cap.center() - key.size() / 2.0, key, ink.into());
    letters(painter, SIZE, ink).left(pos2(cap.right() + GAP, cap.center().y), label);
    response
}

impl<A: Clone + PartialEq> Frame<'_, A> {
    /// Shows `hint`, and sends its action if it is clicked. Fingers get a plain button, or nothing.
    pub fn hint(&self, ui: &mut Ui, hint: &Hint<A>) {
        let is_clicked = match (self.app.is_touched, &hint.action) {
            (false, _) => key_cap(ui, self.palette, hint).clicked(),
            (true, None) => false,
            (true, Some(action)) => {
                let is_help = *action == Bound::Everywhere(Everywhere::Help);
                let label = if is_help { "more…" } else { &hint.label };
                let size = FINGER.max(vec2(hint_width(ui, label, ""), 0.0));
                let button = Button::new(RichText::new(label).size(SIZE));
                ui.add_sized(size, button.wrap_mode(TextWrapMode::Extend))
                    .clicked()
            }
        };
        if let Some(action) = hint.action.clone().filter(|_| is_clicked) {
            self.send_bound(action);
        }
    }

    /// The key and the label of `action` as a button; nothing while it cannot be done.
    pub fn key_button(&self, ui: &mut Ui, action: impl Into<A>) {
        if let Some(hint) = self.keys.hint(Bound::Screen(action.into())) {
            self.hint(ui, &hint);
        }
    }

    /// Sends `action` if `widget` is clicked. If the action has a key, the tooltip names it.
    pub fn on_click(&self, widget: Response, action: impl Into<A>) {
        let action = Bound::Screen(action.into());
        let widget = match self.keys.hint(action.clone()) {
            Some(hint) => widget.on_hover_text(format!("{} ({})", hint.label, hint.cap)),
            None => widget,
        };
        if widget.clicked() {
            self.send_bound(action);
        }
    }

    /// An ordinary button.
    pub fn button(&self, ui: &mut Ui, text: &str, action: impl Into<A>) {
        self.on_click(ui.button(text), action);
    }

    /// One of several options, which is lit if it `is_chosen`.
    pub fn option(&self, ui: &mut Ui, text: &str, is_chosen: bool, action: A) {
        self.on_click(ui.selectable_label(is_chosen, text), action);
    }

    /// A line of a menu that drops down, with its key if it has one.
    pub fn menu_item(&self, ui: &mut Ui, text: &str, action: Bound<A>) {
        let key = self.keys.hint(action.clone()).map(|hint| hint.cap);
        let item = Button::new(text).shortcut_text(key.unwrap_or_default());
        if ui
            .add(
                item.fill(egui::Color32::TRANSPARENT)
                    .stroke(egui::Stroke::NONE),
            )
            .clicked()
        {
            self.send_bound(action);
        }
    }
}

/// The bar along the bottom: as many hints as fit, and at the right all that are pinned.
pub fn key_bar<A: Clone + PartialEq>(frame: &Frame<A>) {
    let bar = egui::TopBottomPanel::bottom("keys").frame(panel(frame.palette));
    bar.min_height(38.0).show(frame.egui, |ui| {
        let is_touched = frame.app.is_touched;
        ui.spacing_mut().item_spacing.x = if is_touched { 8.0 } else { 12.0 };
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            (frame.keys.pinned().rev()).for_each(|hint| frame.hint(ui, &hint));
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                let has_toast = frame.app.toasts.show(ui, frame.palette);
                for hint in frame.keys.bar().filter(|_| !has_toast) {
                    let cap = if is_touched { "" } else { &hint.cap };
                    if hint_width(ui, cap, &hint.label) <= ui.available_width() {
                        frame.hint(ui, &hint);
                    }
                }
            });
        });
    });
}

/// A tinted bar along the top for each of the table's notices.
pub fn notices<A: Clone + PartialEq>(frame: &Frame<A>) {
    let palette = frame.palette;
    for (place, notice) in frame.keys.notices().iter().enumerate() {
        let tinted = panel(palette).fill(palette.panel.mix(notice.tint, 0.16).into());
        let bar = egui::TopBottomPanel::top(egui::Id::new(("notice", place))).frame(tinted);
        bar.show(frame.egui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for offer in notice.offers.iter().rev() {
                    frame.key_button(ui, offer.clone());
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let (font, ink) = (FontId::monospace(14.0), palette.text.into());
                    let text = notice.text.clone();
                    let mut lines = LayoutJob::simple(text, font, ink, ui.available_width());
                    lines.wrap.max_rows = 4;
                    ui.add_space(1.0);
                    ui.label(ui.fonts(|fonts| fonts.layout_job(lines)));
                });
            });
        });
    }
}
