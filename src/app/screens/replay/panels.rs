//! What surrounds the replay's board.

use egui::{Align, Layout, RichText, Ui};

use super::{Action, ReplayScreen, SPEEDS, strip};
use crate::app::widgets;
use crate::picture::{Palette, Rgba};

impl ReplayScreen {
    pub(super) fn time(&self, tick: usize) -> String {
        widgets::seconds(tick as u64 * 1000 / u64::from(self.replay.level().rules.pace))
    }

    /// The bar along the top: how the run ends, and the way out.
    pub(super) fn summary(&self, ui: &mut Ui, palette: &Palette) -> Option<Action> {
        let length = self.time(self.playhead.end());
        let (title, ink) = match &self.hindsight {
            Some(known) if known.catcher.is_some() => {
                (format!("{} after {length}", known.ending), palette.danger)
            }
            Some(known) => (format!("{} after {length}", known.ending), palette.goal),
            None => (
                format!("Replay of {}", self.replay.level().name),
                palette.text,
            ),
        };
        ui.add(egui::Label::new(RichText::new(title).size(18.0).color(ink)).truncate());

        let escape = self
            .hindsight
            .as_ref()
            .and_then(|known| known.escape.as_ref());
        let remark = match (&self.hindsight, self.reel.fault, escape) {
            (_, Some(fault), _) => format!("Cut short: {fault}."),
            _ if self.uses_stored_moves => {
                "Made under other tactics: the enemies repeat their moves.".to_owned()
            }
            (.., Some(escape)) => {
                let keys = escape
                    .commands
                    .iter()
                    .take(8)
                    .map(|&command| strip::symbol(command));
                let (time, keys) = (self.time(escape.tick as usize), keys.collect::<String>());
                let hint = format!("there was a way out at {time}: {keys}");
                return widgets::key_button(ui, palette, ("W", &hint))
                    .clicked()
                    .then_some(Action::WayOut);
            }
            (Some(known), ..) if known.is_searching() => "Looking for a way out…".to_owned(),
            (Some(known), ..) if known.catcher.is_some() => {
                "No way out was found in the last seconds.".to_owned()
            }
            _ => format!("{length}, seed {}", self.replay.seed()),
        };
        let line = egui::vec2(ui.available_width(), 22.0);
        ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                egui::Label::new(RichText::new(remark).size(13.0).color(palette.dim)).truncate(),
            );
        });
        None
    }

    /// The panel under the board: both timelines and their buttons.
    pub(super) fn transport(&mut self, ui: &mut Ui, palette: &Palette) {
        let mut marks: Vec<(usize, Rgba)> = Vec::new();
        if let Some(known) = &self.hindsight {
            marks.extend(known.catcher.map(|_| (self.playhead.end(), palette.danger)));
            marks.extend(
                known
                    .escape
                    .as_ref()
                    .map(|way| (way.tick as usize, palette.goal)),
            );
        }
        self.strip.show(
            ui,
            palette,
            &mut self.playhead,
            self.replay.commands(),
            &marks,
        );
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal(|ui| {
            widgets::playhead_buttons(ui, &mut self.playhead);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let speed = format!("{:>4}", format!("×{}", SPEEDS[self.playhead.speed()]));
                if ui.button(speed).on_hover_text("Speed (- +)").clicked() {
                    self.playhead
                        .set_speed((self.playhead.speed() + 1) % SPEEDS.len());
                }
                strip::overview(ui, palette, &mut self.playhead, self.reel.reached, &marks);
            });
        });
    }
}

/// The top of the side panel: the time on show, and what can be done from there.
pub fn actions(ui: &mut Ui, palette: &Palette, time: &str, tick: u32) -> Option<Action> {
    ui.horizontal(|ui| {
        ui.label(RichText::new(time).size(24.0));
        ui.label(
            RichText::new(format!("tick {tick}"))
                .small()
                .color(palette.dim),
        );
    });
    let offers = [
        (("Enter", "take over"), Action::TakeOver),
        (("L", "search in the lab"), Action::Lab),
    ];
    let clicked = offers.map(|(hint, action)| {
        widgets::key_button(ui, palette, hint)
            .clicked()
            .then_some(action)
    });
    clicked.into_iter().flatten().next()
}
