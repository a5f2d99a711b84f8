//! The panel under the boards: the legend, the step's sentence, the timeline and its buttons.

use egui::{Align, FontId, Layout, Ui, vec2};

use super::{LabScreen, pen, timeline};
use crate::app::widgets;
use crate::lab::{Playhead, grouped};
use crate::picture::{LETTER_WIDTH, Palette, Rgba, legend};

/// Room is kept for a sentence of this many letters, so that the boards stay put as it changes.
const USUAL_LETTERS: f32 = 150.0;

impl LabScreen {
    pub(super) fn transport(&mut self, ui: &mut Ui, palette: &'static Palette, is_roomy: bool) {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.y = 1.0;
            for (figure, name) in self
                .stage
                .ends
                .into_iter()
                .zip(["start", "goal"])
                .filter(|_| is_roomy)
            {
                let sample = pen::legend_label(ui, palette, 13.0, name.to_owned());
                figure.paint(ui.painter(), palette, sample.center(), 15.0);
            }
            for (swatch, text) in legend(&self.scenes(palette), self.stage.cell_size) {
                pen::legend_entry(ui, palette, swatch, text);
            }
        });

        let is_race = self.lab.setup.rival.is_some();
        let lanes = if is_race && is_roomy {
            0..2
        } else {
            self.lane..self.lane + 1
        };
        ui.columns(lanes.len(), |columns| {
            for (ui, lane) in columns.iter_mut().zip(lanes) {
                let text = self
                    .lab
                    .run(lane)
                    .map(|run| run.sentence(self.lab.playhead.moment()));
                let size = match (is_roomy, is_race) {
                    (true, false) => 15.0,
                    (true, true) => 13.0,
                    (false, _) => 12.0,
                };
                sentence(
                    ui,
                    &text.unwrap_or_default(),
                    size,
                    palette.text,
                    palette.lane(lane),
                );
            }
        });

        let is_wide = ui.available_width() > 860.0;
        if !is_wide {
            timeline::show(
                ui,
                palette,
                &mut self.lab,
                if is_roomy { 48.0 } else { 34.0 },
            );
        }
        let size = vec2(ui.available_width(), if is_wide { 50.0 } else { 26.0 });
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            widgets::playhead_buttons(ui, &mut self.lab.playhead);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                speed(ui, &mut self.lab.playhead);
                if is_wide {
                    timeline::show(ui, palette, &mut self.lab, size.y);
                }
            });
        });
    }
}

/// `text` in a box of fixed height, in smaller letters if it is unusually long.
fn sentence(ui: &mut Ui, text: &str, size: f32, ink: Rgba, accent: Rgba) {
    let width = ui.available_width() - 12.0;
    let lines = (USUAL_LETTERS * size * LETTER_WIDTH / width).ceil();
    let line_height = ui
        .fonts(|fonts| fonts.row_height(&FontId::monospace(size)))
        .ceil();
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), lines * line_height));
    let painter = ui.painter();
    let lay_out =
        |size: f32| painter.layout(text.to_owned(), FontId::monospace(size), ink.into(), width);
    let mut attempts = [0.0, 1.0, 2.0, 3.0]
        .into_iter()
        .map(|less| lay_out(size - less));
    let galley = attempts.find(|galley| galley.size().y <= rect.height() + 1.0);
    painter.vline(rect.left() + 1.5, rect.y_range(), (3.0, accent));
    painter.galley(
        rect.min + vec2(12.0, 0.0),
        galley.unwrap_or_else(|| lay_out(size - 4.0)),
        ink.into(),
    );
}

fn speed(ui: &mut Ui, playhead: &mut Playhead) {
    let rate = playhead.rate().map(|rate| match rate as u64 {
        rate @ 0..1000 => format!("{rate}/s"),
        rate => format!("{}k/s", grouped(rate / 1000)),
    });
    ui.small(format!("{:<8}", rate.as_deref().unwrap_or("instant")));
    let mut notch = playhead.speed();
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).clamp(10.0, 80.0);
    let slider = egui::Slider::new(&mut notch, 0..=Playhead::FASTEST).show_value(false);
    if ui
        .add(slider)
        .on_hover_text("Expansions a second (- +)")
        .changed()
    {
        playhead.set_speed(notch);
    }
}
