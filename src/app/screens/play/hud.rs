//! The player's standing: the time or the moves, the stars, and what is left to take and to use.

use egui::{Align, Layout, RichText, Ui, Vec2};

use super::mode::Mode;
use super::{Action, Attempt, Play};
use crate::app::names::elapsed;
use crate::app::screen::Frame;
use crate::app::view::board::Figure;
use crate::app::widgets::{self, aside, warning};
use crate::game::{Command, EndlessRun, Objective};

impl Play {
    /// The top of the side panel.
    pub(super) fn standing(&self, ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt) {
        let world = attempt.session.world();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(elapsed(world.level().rules, world.ticks())).size(28.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::stars(ui, frame.palette, attempt.stars_in_reach(), 16.0);
            });
        });
        aside(ui, self.star_rule(attempt));
        record(ui, frame, attempt);
        ui.add_space(4.0);
        self.holdings(ui, frame, attempt);
        ui.add_space(2.0);
        ui.separator();
    }

    /// The same in two lines, for a narrow window.
    pub(super) fn brief_standing(&self, ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt) {
        let world = attempt.session.world();
        ui.horizontal(|ui| {
            ui.label(RichText::new(elapsed(world.level().rules, world.ticks())).size(22.0));
            widgets::stars(ui, frame.palette, attempt.stars_in_reach(), 16.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                aside(ui, self.star_rule(attempt));
            });
        });
        ui.horizontal_wrapped(|ui| {
            self.holdings(ui, frame, attempt);
            record(ui, frame, attempt);
        });
    }

    fn star_rule(&self, attempt: &Attempt) -> String {
        let world = attempt.session.world();
        let (two, three) = (attempt.star_times.two, attempt.star_times.three);
        match (world.objective(), &self.mode) {
            (Objective::Survive, _) => {
                format!("stars at {}, {two} and {three} s", f64::from(two) / 2.0)
            }
            _ if !world.level().rules.turns => format!("3 stars in {three} s, 2 in {two} s"),
            (_, Mode::BuiltIn(_) | Mode::Daily(_)) => format!("par {three}; 2 stars in {two}"),
            _ => format!("3 stars in {three}, 2 in {two}"),
        }
    }

    /// The lives, the pickups and the tools.
    fn holdings(&self, ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt) {
        let world = attempt.session.world();
        let icon = |ui: &mut Ui, figure: Figure, size| {
            let place = ui.allocate_space(Vec2::splat(20.0)).1.center();
            figure.paint(ui.painter(), frame.palette, place, size);
        };
        if let Mode::Endless { run, .. } = self.mode {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for life in 0..EndlessRun::LIVES {
                    icon(
                        ui,
                        [Figure::Decoy, Figure::Player][usize::from(life < run.lives())],
                        18.0,
                    );
                }
                let points = if attempt.is_over() {
                    run.score()
                } else {
                    run.score_with(world)
                };
                ui.label(format!(" {points} points"));
            });
        }
        let level = world.level();
        if !level.pickups.is_empty() {
            ui.horizontal(|ui| {
                let (all, left) = (level.pickups.len(), world.pickups().len());
                if world.goal_is_open() {
                    icon(ui, Figure::Goal, 20.0);
                    ui.label("the exit is open");
                } else {
                    icon(ui, Figure::Pickup, 32.0);
                    ui.label(format!("{} of {all}", all - left));
                }
            });
        }
        let tools = [
            (Command::Wall, level.rules.walls),
            (Command::Decoy, level.rules.decoys),
        ];
        // The pad has them too.
        if tools.iter().any(|tool| tool.1 > 0) && !frame.app.is_touched {
            ui.horizontal(|ui| {
                for (tool, _) in tools.into_iter().filter(|tool| tool.1 > 0) {
                    frame.key_button(ui, Action::Steer(tool));
                }
            });
        }
    }
}

/// The record to beat, or why this try cannot.
fn record(ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt) {
    let (app, is_puzzle) = (frame.app, attempt.session.world().level().rules.turns);

    let Some(key) = &attempt.key else {
        return aside(ui, "sets no record");
    };
    let speed = if is_puzzle {
        100
    } else {
        app.preferences.speed
    };
    let best = app.records.get(key).and_then(|record| record.score);
    match attempt
        .session
        .unscored
        .or((speed < 100).then_some("slowed"))
    {
        Some(why) => warning(ui, format!("{why}: sets no record")),
        None => aside(
            ui,
            best.map_or("no record yet".to_owned(), |it| format!("best {it}")),
        ),
    }
    if let Some(earlier) = widgets::earlier_record(&app.records, key) {
        aside(ui, earlier);
    }
    if speed != 100 {
        warning(ui, format!("speed {speed}%"));
    }
}
