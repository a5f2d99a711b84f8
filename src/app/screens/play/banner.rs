//! The lines above the board: the level's idea, what to do next, and how a try has ended. They
//! have room of their own, so that they cover no piece.

use egui::{Align, Label, Layout, Margin, RichText, Ui, vec2};

use super::mode::Mode;
use super::session::SessionState;
use super::turns::Lookahead;
use super::{Action, Attempt, Play};
use crate::app::names;
use crate::app::screen::Frame;
use crate::app::view::world::ViewAction;
use crate::app::widgets::{self, command_symbol};
use crate::game::{Objective, World};
use crate::picture::Rgba;

/// The height of a result, which the level's hint is given too so that the board stays put.
const HEIGHT: f32 = 58.0;

impl Play {
    pub(super) fn banner(&self, frame: &Frame<Action>, attempt: &Attempt) {
        let (palette, world) = (frame.palette, attempt.session.world());
        let tint = match (&self.lookahead, attempt.is_over(), world.catcher()) {
            (Some(_), ..) => Some(palette.gold),
            (None, true, Some(_)) => Some(palette.danger),
            (None, true, None) => Some(palette.goal),
            (None, false, _) => None,
        };
        let fill = tint.map_or(palette.background, |it| palette.background.mix(it, 0.14));
        let margins = egui::Frame::new().inner_margin(Margin::symmetric(16, 7));
        let bar = egui::TopBottomPanel::top("level").frame(margins.fill(fill.into()));
        bar.show_separator_line(false).show(frame.egui, |ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 3.0);
            let hint = hint(ui, frame, world);
            // A result takes more lines where it has to wrap.
            let least = match (frame.is_narrow(), frame.app.is_touched) {
                (true, _) => 1.7 * HEIGHT,
                (false, true) => 1.15 * HEIGHT,
                (false, false) => HEIGHT,
            };
            ui.set_min_height(least.max(30.0 + hint.size().y));
            match (&self.lookahead, tint) {
                (Some(look), _) => looking(ui, frame, look, world),
                (None, Some(colour)) => self.result(ui, frame, attempt, colour),
                (None, None) => self.title(ui, frame, attempt),
            }
            if self.view.is_playing_out() {
                self.view.play_out_controls(ui, frame);
            } else if tint.is_some() {
                ui.horizontal_wrapped(|ui| {
                    (self.offers(frame, world).into_iter()).for_each(|it| frame.key_button(ui, it));
                });
            } else {
                ui.label(hint);
            }
        });
    }

    fn title(&self, ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt) {
        let (palette, session) = (frame.palette, &attempt.session);
        let line = vec2(ui.available_width(), 26.0);
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
            let prompt = |text| RichText::new(text).color(palette.player);
            match session.state() {
                SessionState::Ready if frame.app.is_touched => _ = ui.label(prompt("Swipe to run")),
                SessionState::Ready if frame.is_narrow() => _ = ui.label(prompt("Press an arrow")),
                SessionState::Ready => _ = ui.label(prompt("Press an arrow key to run")),
                SessionState::Paused => {
                    frame.key_button(ui, Action::Pause);
                    ui.label(prompt("Paused"));
                }
                SessionState::Turn if !session.world().player_is_ready() => {
                    ui.label(prompt("Wading: any move waits"));
                }
                _ => {}
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name: String = session.world().level().name.chars().take(200).collect();
                ui.add(Label::new(RichText::new(name).heading()).truncate());
                let caption = RichText::new(self.mode.caption()).color(palette.dim);
                if ui.available_width() > 60.0 {
                    ui.add(Label::new(caption).truncate());
                }
            });
        });
    }

    fn result(&self, ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt, colour: Rgba) {
        let (palette, world) = (frame.palette, attempt.session.world());
        let (mut title, mut detail) = names::ending(world).unwrap_or_default();
        match (&self.mode, attempt.session.unscored) {
            (Mode::Endless { run, .. }, _) if run.is_over() => {
                (title, detail) = (
                    "Run over",
                    format!("{} points, stage {}", run.score(), run.stage()),
                );
            }
            (_, Some(why)) if world.catcher().is_none() => {
                let withheld = if world.level().rules.turns {
                    "the moves do"
                } else {
                    "the time does"
                };
                detail = format!("{why}: the win and one star count, {withheld} not");
            }
            _ => {}
        }
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(title).size(24.0).color(colour));
            if let Some(run) = attempt.earned() {
                widgets::stars(ui, palette, run.stars, 20.0);
            }
            ui.label(RichText::new(detail).size(13.0));
            if attempt.is_best {
                // A space that does not break.
                ui.label(RichText::new("new\u{a0}best").color(palette.gold));
            }
        });
    }

    /// What can be done about a move that is looked at, or about a result.
    fn offers(&self, frame: &Frame<Action>, world: &World) -> Vec<Action> {
        use Action::*;
        if self.lookahead.is_some() {
            return vec![Commit, StopLooking, View(ViewAction::PLAY_OUT)];
        }
        let undo = world.catcher().map(|_| Undo);
        let all = undo.into_iter().chain([Continue, Restart, Why, SaveReplay]);
        // The pad has them.
        all.filter(|_| !frame.app.is_touched).collect()
    }
}

fn hint(ui: &Ui, frame: &Frame<Action>, world: &World) -> std::sync::Arc<egui::Galley> {
    let hint = match world.level().hint.as_str() {
        "" => Objective::sentence(world.level()),
        hint => hint,
    };
    let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
    let text = hint.chars().take(240).map(plain).collect();
    let (font, ink) = (egui::FontId::monospace(13.0), frame.palette.dim.into());
    ui.painter().layout(text, font, ink, ui.available_width())
}

fn looking(ui: &mut Ui, frame: &Frame<Action>, look: &Lookahead, now: &World) {
    let title = look.wins_in.map_or("If you play", |_| "Hint: play");
    ui.horizontal_wrapped(|ui| {
        let title = format!("{title} {}", command_symbol(look.command));
        ui.label(RichText::new(title).size(20.0).color(frame.palette.gold));
        ui.label(look.outcome(now));
    });
}
