//! A line across the top of the screen that stays until it is dealt with.

use egui::{Align, Layout};

use crate::app::App;
use crate::app::widgets::{self, KeyHint};
use crate::picture::Rgba;

/// Shows `text` on a bar tinted by `colour`, and returns the key of the button that was clicked.
/// Call it before side panels.
pub fn notice<'a>(
    app: &App,
    id: &'static str,
    colour: Rgba,
    text: &str,
    buttons: &[KeyHint<'a>],
) -> Option<&'a str> {
    let palette = app.palette();
    let frame = widgets::panel(palette).fill(palette.panel.mix(colour, 0.16).into());
    let mut clicked = None;
    egui::TopBottomPanel::top(id)
        .frame(frame)
        .show(&app.egui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for &button in buttons.iter().rev() {
                    if widgets::key_button(ui, palette, button).clicked() {
                        clicked = Some(button.0);
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let font = egui::TextStyle::Body.resolve(ui.style());
                    let width = ui.available_width();
                    let mut lines = egui::text::LayoutJob::simple(
                        text.to_owned(),
                        font,
                        palette.text.into(),
                        width,
                    );
                    lines.wrap.max_rows = 4;
                    ui.add_space(1.0);
                    ui.label(ui.fonts(|fonts| fonts.layout_job(lines)));
                });
            });
        });
    clicked
}
