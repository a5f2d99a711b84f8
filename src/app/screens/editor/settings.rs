//! The forms for an enemy's settings and for the level's.

use std::num::NonZeroU32;

use egui::{ComboBox, DragValue, TextEdit, Ui};

use crate::Named;
use crate::app::widgets;
use crate::editor::Editor;
use crate::grid::Grid;
use crate::level::{EnemySpawn, Rules};
use crate::picture::Palette;
use crate::search::{Heuristic, Weight};

const FIELD_WIDTH: f32 = 116.0;

/// Rows of a label and a field.
pub fn form(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id)
        .min_col_width(80.0)
        .spacing([8.0, 4.0])
        .show(ui, rows);
}

fn row(ui: &mut Ui, label: &str, help: &str, field: impl FnOnce(&mut Ui)) {
    ui.label(label).on_hover_text(help);
    field(ui);
    ui.end_row();
}

/// A value from a file is never changed by being shown, even if it is outside the range.
fn number(ui: &mut Ui, label: &str, help: &str, field: DragValue) -> bool {
    let mut changed = false;
    row(ui, label, help, |ui| {
        changed = ui
            .add(
                field
                    .clamp_existing_to_range(false)
                    .update_while_editing(false),
            )
            .changed();
    });
    changed
}

fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    (label, help): (&str, &str),
    value: &mut T,
    all: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> &'static str,
) {
    row(ui, label, help, |ui| {
        let list = ComboBox::from_id_salt(label).selected_text(name(*value));
        list.width(FIELD_WIDTH).height(260.0).show_ui(ui, |ui| {
            for option in all {
                ui.selectable_value(value, option, name(option));
            }
        });
    });
}

fn all<T: Named>() -> impl Iterator<Item = T> {
    T::ALL.iter().copied()
}

/// The rows of a form for a grid's rows and columns.
pub fn size_fields(ui: &mut Ui, size: &mut [usize; 2], least: usize) {
    for (label, side) in ["rows", "columns"].into_iter().zip(size) {
        ui.label(label);
        ui.add(DragValue::new(side).range(least..=Grid::MAX_SIDE));
        ui.end_row();
    }
}

pub fn enemy_form(ui: &mut Ui, enemy: &mut EnemySpawn, rules: Rules) {
    form(ui, "enemy", |ui| {
        choice(
            ui,
            ("kind", "How it hunts"),
            &mut enemy.kind,
            all(),
            Named::name,
        );
        let speed = DragValue::new(&mut enemy.speed).range(1..=EnemySpawn::FULL_SPEED);
        number(ui, "speed", "As a share of the player's", speed.suffix("%"));

        let mut seconds = f64::from(enemy.arrives) / f64::from(rules.pace);
        let arrives = DragValue::new(&mut seconds)
            .range(0..=3600)
            .speed(0.1)
            .max_decimals(1);
        if number(
            ui,
            "arrives",
            "Seconds from the start",
            arrives.suffix(" s"),
        ) {
            enemy.arrives = (seconds * f64::from(rules.pace)).round() as u32;
        }

        let mut budget = enemy.budget.map_or(0, NonZeroU32::get);
        let field = DragValue::new(&mut budget).custom_formatter(|count, _| match count as u32 {
            0 => "no limit".to_owned(),
            count => count.to_string(),
        });
        number(
            ui,
            "budget",
            "The cells that its search expands in a tick; 0 is no limit",
            field,
        );
        enemy.budget = NonZeroU32::new(budget);

        let heuristics = std::iter::once(None).chain(all().map(Some));
        let name = |heuristic: Option<Heuristic>| heuristic.map_or("default", Named::name);
        let label = ("heuristic", "Its search's estimate of the remaining cost");
        choice(ui, label, &mut enemy.heuristic, heuristics, name);

        let mut weight = f64::from(enemy.weight);
        let field = DragValue::new(&mut weight)
            .range(0..=1000)
            .speed(0.02)
            .max_decimals(3);
        if number(ui, "weight", "A factor on the heuristic", field) {
            enemy.weight = Weight::try_from(weight).unwrap_or(enemy.weight);
        }
        let label = (
            "ties",
            "Which of several equally promising cells goes first",
        );
        let rules = std::iter::once(None).chain(all().map(Some));
        choice(ui, label, &mut enemy.ties, rules, |ties| {
            ties.map_or("default", Named::name)
        });
    });
}

/// `new_size` holds the rows and columns until they are applied, so that typing crops nothing.
pub fn level_form(
    ui: &mut Ui,
    palette: &Palette,
    editor: &mut Editor,
    new_size: &mut Option<[usize; 2]>,
) {
    let level = editor.level();
    let (mut name, mut hint) = (level.name.clone(), level.hint.clone());
    let size = [level.grid.rows(), level.grid.cols()];
    widgets::section(ui, palette, "Name and hint");
    if ui
        .add(TextEdit::singleline(&mut name).hint_text("Name"))
        .changed()
    {
        editor.edit().name = name;
    }
    let field = TextEdit::multiline(&mut hint)
        .desired_rows(2)
        .return_key(None);
    if ui
        .add(field.hint_text("The level's idea, in a sentence"))
        .changed()
    {
        editor.edit().hint = hint;
    }

    widgets::section(ui, palette, "Size");
    let mut wanted = new_size.unwrap_or(size);
    form(ui, "size", |ui| size_fields(ui, &mut wanted, 1));
    *new_size = (wanted != size).then_some(wanted);
    let resize = ui.add_enabled(new_size.is_some(), egui::Button::new("Resize"));
    if resize
        .on_hover_text("Adds floor, or crops, at the bottom and the right")
        .clicked()
    {
        new_size.take_if(|&mut [rows, cols]| editor.resize(rows, cols).is_ok());
    }

    widgets::section(ui, palette, "Rules");
    let mut rules = editor.level().rules;
    rules_form(ui, &mut rules);
    if rules != editor.level().rules {
        editor.set_pace(rules.pace);
        editor.edit().rules = rules;
    }
}

fn rules_form(ui: &mut Ui, rules: &mut Rules) {
    form(ui, "rules", |ui| {
        let pace = DragValue::new(&mut rules.pace)
            .range(Rules::PACES)
            .speed(0.1);
        number(ui, "pace", "Ticks in a second", pace.suffix(" ticks/s"));
        number(
            ui,
            "walls",
            "Temporary walls that the player may drop",
            DragValue::new(&mut rules.walls),
        );
        number(
            ui,
            "decoys",
            "Decoys that the player may place",
            DragValue::new(&mut rules.decoys),
        );
        row(ui, "stars", "The times for two and for three stars", |ui| {
            let mut is_automatic = rules.stars.is_none();
            if ui.checkbox(&mut is_automatic, "automatic").changed() {
                rules.stars = (!is_automatic).then_some([60, 40]);
            }
        });
        for (label, seconds) in ["  two", "  three"]
            .into_iter()
            .zip(rules.stars.iter_mut().flatten())
        {
            let help = "Seconds to win within, or to survive where there is nothing to win";
            number(ui, label, help, DragValue::new(seconds).suffix(" s"));
        }
    });
}
