//! The choices that make up a search.

use egui::{ComboBox, RichText, Ui};

use super::LabScreen;
use super::dim;
use crate::Named;

use crate::grid::{Moves, MovesError};
use crate::lab::{Method, title};
use crate::picture::Palette;
use crate::search::{Algorithm, Heuristic, Settings, Ties, Weight};

const LABEL_WIDTH: f32 = 78.0;

/// Hops as they are being typed, while they are not yet a set of moves.
#[derive(Default)]
pub struct Controls {
    draft: Option<(String, Option<MovesError>)>,
}

impl LabScreen {
    pub(super) fn method_controls(&mut self, ui: &mut Ui, palette: &Palette) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal(|ui| {
            let mut is_race = self.lab.setup.rival.is_some();
            if ui
                .checkbox(&mut is_race, "Race")
                .on_hover_text("Two searches side by side (V)")
                .changed()
            {
                self.toggle_race();
            }
            for (lane, name) in ["First", "Second"]
                .into_iter()
                .enumerate()
                .filter(|_| is_race)
            {
                let dot = RichText::new(name).color(if lane == self.lane {
                    palette.text
                } else {
                    palette.lane(lane)
                });
                ui.selectable_value(&mut self.lane, lane, dot);
            }
        });
        let inexact = self.lab.run(self.lane).and_then(|run| run.outcome.inexact);
        let setup = &mut self.lab.setup;
        let mut method = setup.method_mut(self.lane).clone();
        self.controls.show(ui, &mut method);
        ui.horizontal(|ui| {
            let can_smooth = method.can_smooth();
            ui.add_enabled(
                can_smooth,
                egui::Checkbox::new(&mut method.smooth, "Smooth"),
            )
            .on_hover_text("Pull the path straight");
            ui.checkbox(&mut setup.flow_field, "Flow field")
                .on_hover_text("Every cell's way to the goal");
        });
        *setup.method_mut(self.lane) = method;
        if let Some(why) = inexact {
            let warning = format!("⚠ Gives up the shortest path: {why}.");
            ui.label(RichText::new(warning).small().color(palette.gold));
        }
    }
}

impl Controls {
    fn show(&mut self, ui: &mut Ui, method: &mut Method) {
        let settings = &mut method.settings;
        let algorithms = Algorithm::ALL
            .iter()
            .map(|&one| (one, title(one).to_owned()));
        choice(ui, "Method", &mut settings.algorithm, algorithms);
        ui.add_enabled_ui(settings.algorithm.uses_heuristic(), |ui| {
            let usual = format!("{} (auto)", Heuristic::default_for(&settings.moves));
            let named = Heuristic::ALL
                .iter()
                .map(|&one| (Some(one), one.to_string()));
            choice(
                ui,
                "Heuristic",
                &mut settings.heuristic,
                [(None, usual)].into_iter().chain(named),
            );
            weight(ui, &mut settings.weight);
        });
        ui.add_enabled_ui(method.has_ties(), |ui| ties(ui, &mut method.settings));
        self.moves(ui, &mut method.settings.moves);
    }

    fn moves(&mut self, ui: &mut Ui, moves: &mut Moves) {
        let hops = match moves {
            Moves::Hops(_) => moves.clone(),
            _ => Moves::knight(),
        };
        let kinds = [
            (Moves::Four, "4-way"),
            (Moves::Eight, "8-way"),
            (hops, "hops"),
        ];
        choice(
            ui,
            "Moves",
            moves,
            kinds
                .into_iter()
                .map(|(kind, name)| (kind, name.to_owned())),
        );
        if !matches!(moves, Moves::Hops(_)) {
            return;
        }
        let (mut text, mut error) = self.draft.take().unwrap_or((moves.to_string(), None));
        let field = egui::TextEdit::singleline(&mut text).font(egui::TextStyle::Small);
        let field = ui
            .add(field.desired_width(f32::INFINITY))
            .on_hover_text("dr,dc;dr,dc;...");
        if field.changed() {
            error = text.parse().map(|typed| *moves = typed).err();
        }
        if let Some(error) = &error {
            ui.label(
                RichText::new(error.to_string())
                    .small()
                    .color(ui.visuals().error_fg_color),
            );
        }
        self.draft = field.has_focus().then_some((text, error));
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let before = ui.cursor().left();
        dim(ui, label);
        ui.add_space((LABEL_WIDTH + 8.0 - (ui.cursor().left() - before)).max(0.0));
        contents(ui);
    });
}

fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: impl Iterator<Item = (T, String)>,
) {
    let options: Vec<_> = options.collect();
    let chosen = options.iter().find(|(option, _)| option == value);
    let chosen = chosen.map(|(_, name)| name.clone()).unwrap_or_default();
    row(ui, label, |ui| {
        let list = ComboBox::from_id_salt(label)
            .selected_text(chosen)
            .truncate();
        list.width(ui.available_width())
            .height(360.0)
            .show_ui(ui, |ui| {
                for (option, name) in options {
                    ui.selectable_value(value, option, name);
                }
            });
    });
}

fn weight(ui: &mut Ui, weight: &mut Weight) {
    row(ui, "Weight", |ui| {
        let mut factor = f64::from(*weight);
        ui.spacing_mut().slider_width = ui.available_width() - 62.0;
        let slider = egui::Slider::new(&mut factor, 0.0..=5.0)
            .step_by(0.05)
            .fixed_decimals(2);
        if ui
            .add(slider.clamping(egui::SliderClamping::Never))
            .changed()
        {
            *weight = factor.try_into().unwrap_or(*weight);
        }
    });
}

fn ties(ui: &mut Ui, settings: &mut Settings) {
    let rules = Ties::ALL.iter().map(|&rule| (rule, rule.to_string()));
    choice(ui, "Ties", &mut settings.ties, rules);
    if settings.ties == Ties::Random {
        row(ui, "Seed", |ui| {
            if ui
                .button(format!("{}: shuffle", settings.seed % 100_000))
                .clicked()
            {
                settings.seed = settings.seed.wrapping_add(1);
            }
        });
    }
}
