//! What surrounds the replay's board.

use egui::{Align, Label, Layout, RichText, Ui};

use super::{Action, ReplayScreen, SPEEDS, strip};
use crate::app::names::elapsed;
use crate::app::screen::Frame;
use crate::app::widgets;
use crate::app::widgets::transport::{self, Transport};
use crate::game::World;

impl ReplayScreen {
    fn time(&self, tick: usize) -> String {
        elapsed(self.replay.level().rules, tick as u32)
    }

    pub(super) fn way_out_label(&self) -> String {
        self.way_out().map_or_else(String::new, |way| {
            let keys = way
                .commands
                .iter()
                .take(8)
                .map(|&it| widgets::command_symbol(it));
            let (time, keys) = (self.time(way.tick as usize), keys.collect::<String>());
            format!("last real choice, at {time}: {keys}")
        })
    }

    /// The bar along the top: how the run ends, and the way out.
    pub(super) fn summary(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (palette, length) = (frame.palette, self.time(self.playhead.end()));
        let ended = (self.ending.as_ref()).and_then(|it| Some((it.summary.clone()?, it.catcher)));
        let (title, ink) = match ended {
            Some((summary, catcher)) => (summary, catcher.map_or(palette.goal, |_| palette.danger)),
            None => (
                format!("Replay of {}", self.replay.level().name),
                palette.text,
            ),
        };
        ui.add(Label::new(RichText::new(title).size(18.0).color(ink)).truncate());

        let remark = match (&self.ending, self.seeker.fault) {
            _ if self.view.is_playing_out() => return self.view.play_out_controls(ui, frame),
            (_, Some(fault)) => format!("Cut short: {fault}."),
            _ if self.way_out().is_some() => return frame.key_button(ui, Action::WayOut),
            (Some(ending), _) if ending.is_searching() => "Looking for a way out…".to_owned(),
            (Some(ending), _) if ending.catcher.is_some() => {
                "No way out was found in the last seconds.".to_owned()
            }
            _ => format!("{length}, seed {}", self.replay.seed()),
        };
        let line = egui::vec2(ui.available_width(), 22.0);
        ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(remark).size(13.0).color(palette.dim)).truncate());
        });
    }

    /// The panel under the board: both timelines and their buttons.
    pub(super) fn transport(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (palette, playhead) = (frame.palette, &self.playhead);
        let catcher = self.ending.as_ref().and_then(|ending| ending.catcher);
        let catch = catcher.map(|_| (playhead.end(), palette.danger));
        let way_out = self.way_out().map(|way| (way.tick as usize, palette.goal));
        let marks = Vec::from_iter(catch.into_iter().chain(way_out));
        (self.strip).show(ui, frame, playhead, self.replay.commands(), &marks);
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal(|ui| {
            transport::buttons(ui, frame, playhead);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let speed = format!("{:>4}", format!("×{}", SPEEDS[playhead.speed()]));
                let next = (playhead.speed() + 1) % SPEEDS.len();
                frame.button(ui, &speed, Transport::Speed(next));
                strip::overview(ui, frame, playhead, self.seeker.reached, &marks);
            });
        });
    }

    /// The top of the side panel: the time on show, and what can be done from there.
    pub(super) fn actions(&self, ui: &mut Ui, frame: &Frame<Action>, world: &World) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(self.time(world.ticks() as usize)).size(24.0));
            if !world.level().rules.turns {
                widgets::aside(ui, format!("tick {}", world.ticks()));
            }
        });
        ui.horizontal_wrapped(|ui| {
            frame.key_button(ui, Action::TakeOver);
            frame.key_button(ui, Action::Lab);
        });
    }
}
