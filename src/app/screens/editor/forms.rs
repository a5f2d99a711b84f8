//! The forms for an enemy's settings and for the level's.

use std::num::NonZeroU32;

use egui::{DragValue, TextEdit, Ui};

use super::Action;
use crate::Named;
use crate::app::names::kind_name;
use crate::app::screen::Frame;
use crate::app::widgets::form::{self, SearchForm};
use crate::app::widgets::{aside, section, warning};
use crate::editor::{Edge, Resize};
use crate::grid::Grid;
use crate::level::{EnemyKind, EnemySpawn, Level, Rules};

/// The rows of a form for a grid's rows and columns.
pub fn size_fields(ui: &mut Ui, size: &mut [usize; 2], least: usize) {
    for (label, side) in ["Rows", "Columns"].into_iter().zip(size) {
        let field = DragValue::new(side).range(least..=Grid::MAX_SIDE);
        form::row(ui, (label, ""), |ui| ui.add(field));
    }
}

pub fn enemy_form(ui: &mut Ui, enemy: &mut EnemySpawn, rules: Rules) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let kinds = EnemyKind::ALL
        .iter()
        .map(|&kind| (kind, kind_name(kind).to_owned()));
    form::choice(ui, ("Kind", "How it hunts"), &mut enemy.kind, kinds);
    aside(ui, enemy.kind.description());
    let speed = DragValue::new(&mut enemy.speed).range(1..=EnemySpawn::FULL_SPEED);
    form::number(
        ui,
        ("Speed", "As a share of the player's"),
        speed.suffix("%"),
    );

    let mut seconds = f64::from(enemy.arrives) / f64::from(rules.pace);
    let arrives = DragValue::new(&mut seconds).range(0..=3600).speed(0.1);
    let arrives = arrives.max_decimals(1).suffix(" s");
    if form::number(ui, ("Arrives", "Seconds from the start"), arrives) {
        enemy.arrives = (seconds * f64::from(rules.pace)).round() as u32;
    }

    enemy.limit = enemy.search_limit();
    if enemy.kind == EnemyKind::Swarm {
        return;
    }
    if enemy.limit.is_none() {
        let label = ("Budget", "The cells that its search expands in a tick");
        optional_count(ui, label, &mut enemy.budget);
    }
    if enemy.takes_limit() {
        let label = ("Limit", "The expansions after which it gives up and stands");
        optional_count(ui, label, &mut enemy.limit);
    }
    SearchForm {
        heuristic: &mut enemy.heuristic,
        weight: &mut enemy.weight,
        ties: &mut enemy.ties,
        usual_heuristic: "default",
        usual_ties: Some("default"),
        uses_heuristic: enemy.kind != EnemyKind::Dijkstra,
        uses_weight: enemy.kind != EnemyKind::Greedy,
        uses_ties: true,
    }
    .show(ui);
}

/// A count for which zero is none.
fn optional_count(ui: &mut Ui, label: form::Caption, value: &mut Option<NonZeroU32>) {
    let mut count = value.map_or(0, NonZeroU32::get);
    let field = DragValue::new(&mut count).custom_formatter(|count, _| match count as u32 {
        0 => "none".to_owned(),
        count => count.to_string(),
    });
    form::number(ui, label, field);
    *value = NonZeroU32::new(count);
}

pub fn level_form(ui: &mut Ui, frame: &Frame<Action>, level: &Level, new_size: Option<Resize>) {
    let palette = frame.palette;
    ui.spacing_mut().item_spacing.y = 4.0;
    section(ui, palette, "Name and hint");
    frame.edit(&level.name, Action::Name, |name| {
        ui.add(
            TextEdit::singleline(name)
                .hint_text("Name")
                .desired_width(f32::INFINITY),
        );
    });
    frame.edit(&level.hint, Action::Hint, |hint| {
        let field = TextEdit::multiline(hint).desired_rows(2).return_key(None);
        ui.add(
            field
                .hint_text("The level's idea, in a sentence")
                .desired_width(f32::INFINITY),
        );
    });

    section(ui, palette, "Size");
    let size = [level.grid.rows(), level.grid.cols()];
    let wanted = new_size.unwrap_or(Resize {
        size,
        edges: [Edge::default(); 2],
    });
    frame.edit(&wanted, Action::NewSize, |resize| resize_fields(ui, resize));
    let resize = ui.add_enabled(wanted.size != size, egui::Button::new("Resize"));
    frame.on_click(resize.on_hover_text("Adds floor, or crops"), Action::Resize);
    if let Some(removed) = new_size.and_then(|resize| resize.removes(level)) {
        warning(ui, format!("⚠ It removes {removed}."));
    }

    section(ui, palette, "Rules");
    frame.edit(&level.rules, Action::Rules, |rules| rules_form(ui, rules));
}

fn resize_fields(ui: &mut Ui, resize: &mut Resize) {
    size_fields(ui, &mut resize.size, 1);
    let labels = [
        ("Rows at", ["bottom", "top"]),
        ("Cols at", ["right", "left"]),
    ];
    for ((label, [last, first]), edge) in labels.into_iter().zip(&mut resize.edges) {
        let options = [
            (Edge::Last, last),
            (Edge::First, first),
            (Edge::Both, "both sides"),
        ];
        form::choice(
            ui,
            (label, "Where they are added or cropped"),
            edge,
            options.map(|(edge, name)| (edge, name.to_owned())),
        );
    }
}

fn rules_form(ui: &mut Ui, rules: &mut Rules) {
    form::row(ui, ("Puzzle", "One key is one tick"), |ui| {
        ui.checkbox(&mut rules.turns, "in turns");
    });
    let unit = if rules.turns { " moves" } else { " s" };
    let pace = DragValue::new(&mut rules.pace).range(Rules::PACES);
    let pace = pace.speed(0.1).suffix(" ticks/s");
    form::number(ui, ("Pace", "Ticks in a second"), pace);
    let label = ("Walls", "Temporary walls that the player may drop");
    form::number(ui, label, DragValue::new(&mut rules.walls));
    let label = ("Decoys", "Decoys that the player may place");
    form::number(ui, label, DragValue::new(&mut rules.decoys));
    form::row(ui, ("Stars", "The times for two and for three"), |ui| {
        let mut is_automatic = rules.stars.is_none();
        if ui.checkbox(&mut is_automatic, "automatic").changed() {
            rules.stars = (!is_automatic).then_some([60, 40]);
        }
    });
    let times = rules.stars.iter_mut().flatten();
    for (name, seconds) in ["  two", "  three"].into_iter().zip(times) {
        let help = "Seconds to win within, or to survive where there is nothing to win";
        form::number(ui, (name, help), DragValue::new(seconds).suffix(unit));
    }
}
