//! Rows of a label and a field, and among them the one form for a search's settings.

use std::fmt::Display;
use std::str::FromStr;

use egui::{ComboBox, DragValue, Ui};

use super::dim;
use crate::Named;
use crate::grid::Cost;
use crate::search::{Heuristic, PathOptions, Ties, Weight};

const LABEL_WIDTH: f32 = 86.0;

/// A field's name, and the explanation in its tooltip.
pub type Caption<'a> = (&'a str, &'a str);

pub fn row<R>(ui: &mut Ui, (name, help): Caption, field: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let label = dim(ui, name);
        ui.add_space((LABEL_WIDTH - 8.0 - label.rect.width()).max(0.0));
        if !help.is_empty() {
            label.on_hover_text(help);
        }
        field(ui)
    });
    row.inner
}

/// Says whether it was changed. A value from a file is never changed by being shown, even if it
/// is outside the range.
pub fn number(ui: &mut Ui, label: Caption, field: DragValue) -> bool {
    let field = field
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    row(ui, label, |ui| ui.add(field).changed())
}

/// One of `options`, each with its name.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: Caption,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    let options: Vec<_> = options.into_iter().collect();
    let chosen = options.iter().find(|(option, _)| option == value);
    let chosen = chosen.map(|(_, name)| name.clone()).unwrap_or_default();
    row(ui, label, |ui| {
        let list = ComboBox::from_id_salt(label.0).selected_text(chosen);
        let list = list.truncate().width(ui.available_width()).height(360.0);
        list.show_ui(ui, |ui| {
            for (option, name) in options {
                ui.selectable_value(value, option, name);
            }
        });
    });
}

/// Every value of `T` with its name.
fn named<T: Named>() -> impl Iterator<Item = (T, String)> {
    T::ALL.iter().map(|&one| (one, one.name().to_owned()))
}

/// The same after none, if there is a name for `none`.
fn or_none<T: Named>(none: Option<&str>) -> impl Iterator<Item = (Option<T>, String)> {
    let none = none.map(|name| (None, name.to_owned()));
    let some = named().map(|(one, name)| (Some(one), name));
    none.into_iter().chain(some)
}

/// What steers a search, in the lab and of an enemy in the editor.
pub struct SearchForm<'a> {
    pub heuristic: &'a mut Option<Heuristic>,
    pub weight: &'a mut Weight,
    pub ties: &'a mut Option<Ties>,
    /// What no heuristic is called.
    pub usual_heuristic: &'a str,
    /// What no tie rule is called, if there may be none.
    pub usual_ties: Option<&'a str>,
    pub uses_heuristic: bool,
    pub uses_weight: bool,
    pub uses_ties: bool,
}

impl SearchForm<'_> {
    /// Shows only the settings that the search uses.
    pub fn show(self, ui: &mut Ui) {
        if self.uses_heuristic {
            let label = ("Heuristic", "The estimate of the remaining cost");
            let options = or_none(Some(self.usual_heuristic));
            choice(ui, label, self.heuristic, options);
        }
        if self.uses_heuristic && self.uses_weight {
            weight(ui, self.weight);
        }
        if self.uses_ties {
            let label = ("Ties", "Which of equally promising cells goes first");
            choice(ui, label, self.ties, or_none(self.usual_ties));
        }
    }
}

/// What a path must respect, but for the lists of cells.
pub fn path_options(ui: &mut Ui, options: &mut PathOptions, has_diagonals: bool) {
    let mut size = options.size.get();
    let label = (
        "Size",
        "The side of a square unit, named by its top-left cell",
    );
    number(
        ui,
        label,
        DragValue::new(&mut size).range(1..=u8::MAX).speed(0.05),
    );
    options.size = size.try_into().unwrap_or(options.size);
    if has_diagonals {
        let label = (
            "Corners",
            "How many cells beside a diagonal step must be free",
        );
        choice(ui, label, &mut options.corners, named());
    }
    row(ui, ("Max cost", "Give up on paths that cost more"), |ui| {
        let mut has_limit = options.max_cost.is_some();
        let mut limit = options.max_cost.map_or(20.0, Cost::to_f64);
        ui.checkbox(&mut has_limit, "");
        if has_limit {
            ui.add(
                DragValue::new(&mut limit)
                    .range(0.0..=f64::MAX)
                    .speed(0.2)
                    .max_decimals(2),
            );
        }
        options.max_cost = has_limit.then(|| Cost::from_f64(limit));
    });
    ui.checkbox(&mut options.closest, "Or the closest cell")
        .on_hover_text("With no path to a goal, go to the reachable cell nearest to it");
}

fn weight(ui: &mut Ui, weight: &mut Weight) {
    row(ui, ("Weight", "A factor on the heuristic"), |ui| {
        let mut factor = f64::from(*weight);
        ui.spacing_mut().slider_width = ui.available_width() - 62.0;
        let slider = egui::Slider::new(&mut factor, 0.0..=5.0).step_by(0.05);
        let slider = slider.min_decimals(2).max_decimals(3);
        let response = ui.add(slider.clamping(egui::SliderClamping::Never));
        // A slider rounds what it shows, which must not change a weight from a file.
        let is_touched = response.is_pointer_button_down_on() || response.has_focus();
        if response.changed() && (is_touched || response.clicked() || response.lost_focus()) {
            *weight = factor.try_into().unwrap_or(*weight);
        }
    });
}

/// A value that is typed as text. Text that is no value stays, with the reason, until the value
/// changes.
pub fn parsed<T: Display + FromStr<Err: Display>>(
    ui: &mut Ui,
    (name, help): Caption,
    value: &mut T,
) {
    let (id, shown) = (ui.id().with(name), value.to_string());
    let typed: Option<(String, String)> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = typed
        .filter(|(of, _)| *of == shown)
        .map_or(shown, |(_, text)| text);
    let field = ui.horizontal(|ui| {
        dim(ui, name);
        let field = egui::TextEdit::singleline(&mut text).font(egui::TextStyle::Small);
        ui.add(
            field
                .hint_text(help)
                .desired_width(f32::INFINITY)
                .id_salt(name),
        )
    });
    let (field, parsed) = (field.inner.on_hover_text(help), text.parse());
    let stays = field.has_focus() || parsed.is_err();
    match parsed {
        Ok(parsed) if field.changed() => *value = parsed,
        Ok(_) => {}
        Err(error) => {
            let ink = ui.visuals().error_fg_color;
            ui.label(egui::RichText::new(error.to_string()).small().color(ink));
        }
    }
    if stays {
        ui.data_mut(|data| data.insert_temp(id, (value.to_string(), text)));
    }
}
