//! The choices that make up a search.

use std::fmt;
use std::str::FromStr;

use egui::{Checkbox, RichText, Ui};

use super::pointer::LabTool;
use super::{Action, LabScreen};
use crate::Named;
use crate::app::screen::Frame;
use crate::app::widgets::form::{self, SearchForm};
use crate::grid::Moves;
use crate::lab::{CellMark, Formula, FormulaError, Method, OwnHeuristic, title};
use crate::search::{Algorithm, Heuristic, PathOptions, Ties};

impl LabScreen {
    pub(super) fn method_controls(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (palette, setup) = (frame.palette, &self.lab.setup);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal(|ui| {
            let is_race = setup.rival.is_some();
            let race = ui.checkbox(&mut { is_race }, "Race");
            // A race would otherwise hide the panel in which it has just been switched on.
            if race.clicked() {
                frame.send(Action::SidePanel(true));
            }
            frame.on_click(race, Action::Race);
            for (lane, name) in ["First", "Second"].into_iter().enumerate() {
                let is_chosen = lane == self.lane;
                let ink = [palette.lane(lane), palette.text][usize::from(is_chosen)];
                if is_race {
                    let tab = ui.selectable_label(is_chosen, RichText::new(name).color(ink));
                    frame.on_click(tab, Action::Lane(lane));
                }
            }
        });
        frame.edit(self.method(), Action::Method, |method| {
            method_form(ui, method);
            ui.horizontal(|ui| {
                let can_smooth = method.can_smooth();
                ui.add_enabled(can_smooth, Checkbox::new(&mut method.smooth, "Smooth"))
                    .on_hover_text("Pull the path straight");
                ui.checkbox(&mut method.flow_field, "Flow field")
                    .on_hover_text("Flood from the goal instead, for every cell's way to it");
            });
        });
        self.query_controls(ui, frame);
        let Some(run) = self.lab.run(self.lane) else {
            return;
        };
        let mut say = |text: String, ink| ui.label(RichText::new(text).small().color(ink));
        if let Some(audit) = &run.audit {
            for (finding, holds) in audit
                .findings()
                .into_iter()
                .zip([audit.is_admissible(), audit.is_consistent()])
            {
                say(finding, if holds { palette.goal } else { palette.gold });
            }
        }
        if let Some(why) = run.caveat() {
            say(
                format!("⚠ Gives up the shortest path: {why}."),
                palette.gold,
            );
        }
    }

    /// The options that both searches of a race share, folded away unless one is set.
    fn query_controls(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (setup, tool) = (&self.lab.setup, self.pointer.tool);
        let has_diagonals = setup
            .methods()
            .any(|method| method.settings.moves == Moves::Eight);
        let fold = egui::CollapsingHeader::new("Query")
            .default_open(setup.problem.options != PathOptions::default());
        fold.show_unindented(ui, |ui| {
            frame.edit(&setup.problem.options, Action::Options, |options| {
                let goals = ("More goals", "The path leads to the cheapest");
                let avoided = ("Avoid", "Cells that are walls for this query only");
                for (mark, verb, label) in [
                    (CellMark::Goal, "Add", goals),
                    (CellMark::Avoided, "Mark", avoided),
                ] {
                    form::row(ui, label, |ui| {
                        let (cells, is_chosen) = (mark.cells(options), tool == LabTool::Mark(mark));
                        let next = [LabTool::Mark(mark), LabTool::Point][usize::from(is_chosen)];
                        let button = ui.selectable_label(is_chosen, verb);
                        let button = button.on_hover_text("Then click cells on the board");
                        frame.on_click(button, Action::Tool(next));
                        if !cells.is_empty() && ui.button("Clear").clicked() {
                            cells.clear();
                        }
                    });
                }
                form::path_options(ui, options, has_diagonals);
            });
        });
    }
}

/// A formula in a field that may be left empty.
#[derive(Clone, PartialEq)]
struct FormulaField(Option<Formula>);

impl FromStr for FormulaField {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let typed = Some(text).filter(|text| !text.trim().is_empty());
        typed.map(str::parse).transpose().map(Self)
    }
}

impl fmt::Display for FormulaField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|formula| formula.fmt(f))
    }
}

fn own_heuristic_form(ui: &mut Ui, method: &mut Method) {
    let before = FormulaField(match &method.own_heuristic {
        Some(OwnHeuristic::Formula(formula)) => Some(formula.clone()),
        _ => None,
    });
    let mut field = before.clone();
    form::parsed(ui, ("h =", "your own, as dr + dc"), &mut field);
    if field != before {
        (method.own_heuristic, method.settings.heuristic) =
            (field.0.map(OwnHeuristic::Formula), None);
    }
    if before.0.is_some() && method.settings.algorithm == Algorithm::AStar {
        ui.checkbox(&mut method.reopens, "Reopen closed cells")
            .on_hover_text("Without this, only a consistent h is sure to give the shortest path");
    }
}

fn method_form(ui: &mut Ui, method: &mut Method) {
    if !method.flow_field {
        let algorithms = Algorithm::ALL.iter().map(|&one| (one, title(one).into()));
        form::choice(
            ui,
            ("Method", ""),
            &mut method.settings.algorithm,
            algorithms,
        );
    }
    let in_effect = method.in_effect();
    let (uses_ties, uses_heuristic) = (
        in_effect.has_ties(),
        in_effect.settings.algorithm.uses_heuristic(),
    );
    let settings = &mut method.settings;
    let usual_heuristic = &match &method.own_heuristic {
        None => format!("{} (auto)", Heuristic::default_for(&settings.moves)),
        Some(OwnHeuristic::Formula(_)) => "typed".to_owned(),
        Some(placed) => placed.to_string(),
    };
    let mut ties = Some(settings.ties);
    SearchForm {
        usual_heuristic,
        uses_weight: true,
        usual_ties: None,
        uses_heuristic,
        uses_ties,
        heuristic: &mut settings.heuristic,
        weight: &mut settings.weight,
        ties: &mut ties,
    }
    .show(ui);
    method
        .own_heuristic
        .take_if(|_| settings.heuristic.is_some());
    settings.ties = ties.unwrap_or(settings.ties);
    if uses_ties && settings.ties == Ties::Random {
        let shuffle = format!("{}: shuffle", settings.seed % 100_000);
        if form::row(ui, ("Seed", ""), |ui| ui.button(shuffle).clicked()) {
            settings.seed = settings.seed.wrapping_add(1);
        }
    }
    moves_form(ui, &mut settings.moves);
    if uses_heuristic {
        own_heuristic_form(ui, method);
    }
}

fn moves_form(ui: &mut Ui, moves: &mut Moves) {
    let hops = match moves {
        Moves::Hops(_) => moves.clone(),
        _ => Moves::knight(),
    };
    let kinds = [
        (Moves::Four, "4-way"),
        (Moves::Eight, "8-way"),
        (hops, "hops"),
    ];
    let kinds = kinds.map(|(kind, name)| (kind, name.to_owned()));
    form::choice(ui, ("Moves", ""), moves, kinds);
    if matches!(moves, Moves::Hops(_)) {
        form::parsed(ui, ("Hops", "dr,dc;dr,dc;..."), moves);
    }
}
