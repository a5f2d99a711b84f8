//! The bar of file commands along the top, and the panel of tools at the side.

use egui::{Align, Align2, Button, FontId, Layout, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::pen::{Pen, TOOLS, Tool, WIDEST};
use super::{Action, EditorScreen, settings, view};
use crate::app::{App, widgets};
use crate::editor::Editor;
use crate::grid::Tile;
use crate::picture::Palette;

/// What the side panel shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Draw,
    Level,
    Generate,
}

impl Tab {
    pub fn next(self) -> Self {
        match self {
            Self::Draw => Self::Level,
            Self::Level => Self::Generate,
            Self::Generate => Self::Draw,
        }
    }
}

impl EditorScreen {
    pub(super) fn top_bar(&self, app: &App) -> Option<Action> {
        let (palette, editor) = (app.palette(), &self.work.editor);
        let buttons = [
            (Action::New, "New", true),
            (Action::Open, "Open", true),
            (Action::Save, "Save", true),
            (Action::SaveAs, "Save as", true),
            (Action::Drafts, "Drafts", true),
            (Action::Undo, "Undo", editor.can_undo()),
            (Action::Redo, "Redo", editor.can_redo()),
        ];
        let (state, colour) = match (self.saving.is_running(), self.work.is_unsaved()) {
            (true, _) => ("saving…", palette.dim),
            (false, true) => ("● unsaved", palette.gold),
            (false, false) => ("", palette.dim),
        };
        let mut clicked = None;
        let bar = egui::TopBottomPanel::top("commands").frame(widgets::panel(palette));
        bar.exact_height(42.0).show(&app.egui, |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (action, label, is_enabled) in buttons {
                    if action == Action::Undo {
                        ui.add_space(10.0);
                    }
                    if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
                        clicked = Some(action);
                    }
                }
                ui.add_space(10.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 10.0;
                    ui.label(RichText::new(state).small().color(colour));
                    ui.add(egui::Label::new(self.work.title()).truncate());
                });
            });
        });
        clicked
    }

    pub(super) fn side_panel(&mut self, app: &App) -> Option<Action> {
        let palette = app.palette();
        let panel = egui::SidePanel::left("tools").frame(widgets::panel(palette));
        let shown = panel
            .resizable(false)
            .exact_width(256.0)
            .show(&app.egui, |ui| {
                let grid = &self.work.level().grid;
                let place = self
                    .view
                    .hovered
                    .map_or(String::new(), |cell| format!("   {cell}"));
                let status = RichText::new(format!("{} x {}{place}", grid.rows(), grid.cols()));
                let foot = egui::TopBottomPanel::bottom("place").frame(egui::Frame::NONE);
                foot.show_separator_line(false)
                    .show_inside(ui, |ui| ui.label(status.small().color(palette.dim)));
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.tab, Tab::Draw, "Draw");
                    ui.selectable_value(&mut self.tab, Tab::Level, "Level");
                    ui.selectable_value(&mut self.tab, Tab::Generate, "Generate");
                });
                let editor = &mut self.work.editor;
                let scroll = egui::ScrollArea::vertical().auto_shrink(false);
                let shown = scroll.show(ui, |ui| {
                    match self.tab {
                        Tab::Draw => draw_tab(ui, palette, &mut self.pen, editor),
                        Tab::Level => settings::level_form(ui, palette, editor, &mut self.new_size),
                        Tab::Generate => return self.generator.ui(ui, palette),
                    }
                    None
                });
                shown.inner
            });
        shown.inner
    }
}

fn draw_tab(ui: &mut Ui, palette: &Palette, pen: &mut Pen, editor: &mut Editor) {
    ui.add_space(2.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.columns(2, |columns| {
            for (index, (tool, _, hint)) in TOOLS.into_iter().enumerate() {
                if tool_button(
                    &mut columns[2 * index / TOOLS.len()],
                    palette,
                    pen,
                    tool,
                    hint,
                ) {
                    pen.take(tool);
                }
            }
        });
    });
    if pen.tool.paints() {
        widgets::section(ui, palette, "Ground");
        ground_buttons(ui, palette, &mut pen.tile);
    }
    let selected = pen.selected.and_then(|cell| editor.enemy_at(cell));
    match (pen.tool, selected) {
        (Tool::Brush | Tool::Line | Tool::Eraser, _) => {
            widgets::section(ui, palette, "Brush size");
            ui.spacing_mut().slider_width = 160.0;
            ui.add(egui::Slider::new(&mut pen.width, 1..=WIDEST).logarithmic(true));
        }
        (Tool::Rectangle, _) => _ = ui.checkbox(&mut pen.solid, "filled"),
        (Tool::Enemy | Tool::Move, Some(index)) => {
            let mut enemy = editor.level().enemies[index].clone();
            widgets::section(ui, palette, &format!("Enemy at {}", enemy.at));
            settings::enemy_form(ui, &mut enemy, editor.level().rules);
            if enemy != editor.level().enemies[index] {
                pen.enemy = enemy.clone();
                editor.edit().enemies[index] = enemy;
            }
        }
        (Tool::Enemy, None) => {
            widgets::section(ui, palette, "Next enemy");
            settings::enemy_form(ui, &mut pen.enemy, editor.level().rules);
        }
        (tool, _) => {
            let advice = match tool {
                Tool::Fill => "Click an area to fill it.",
                Tool::Player => "Click where the player starts.",
                Tool::Goal => "Click where the exit is. It opens once all pickups are taken.",
                Tool::Pickup => "Click, or drag a trail.",
                _ => "Drag anything that stands on the board. Click an enemy for its settings.",
            };
            ui.add_space(4.0);
            ui.label(RichText::new(advice).small().color(palette.dim));
        }
    }
}

/// Says whether it was clicked.
fn tool_button(
    ui: &mut Ui,
    palette: &Palette,
    pen: &Pen,
    tool: Tool,
    (key, name): widgets::KeyHint,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::CLICK);
    let lit = match (pen.tool == tool, response.hovered()) {
        (true, _) => 0.4,
        (false, true) => 0.15,
        (false, false) => 0.0,
    };
    let (painter, font) = (ui.painter(), FontId::monospace(13.0));
    painter.rect_filled(rect, 5, palette.raised.mix(palette.player, lit));
    let left = |inset| rect.left_center() + vec2(inset, 0.0);
    let key_ink = if pen.tool == tool {
        palette.text
    } else {
        palette.dim
    };
    painter.text(
        left(8.0),
        Align2::LEFT_CENTER,
        key,
        font.clone(),
        key_ink.into(),
    );
    painter.text(
        left(26.0),
        Align2::LEFT_CENTER,
        name,
        font,
        palette.text.into(),
    );
    if let Some(thing) = pen.thing(tool) {
        view::figure(&thing).paint(
            painter,
            palette,
            rect.right_center() - vec2(16.0, 0.0),
            20.0,
        );
    }
    response.clicked()
}

/// A swatch for the wall and for each cost.
fn ground_buttons(ui: &mut Ui, palette: &Palette, chosen: &mut Tile) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(((ui.available_width() - 18.0) / 10.0).floor(), 26.0);
        for cost in 0..=Tile::MAX_COST {
            let tile = Tile::with_cost(cost).unwrap_or(Tile::WALL);
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
            let edge = match tile == *chosen {
                true => Stroke::new(2.0, palette.player),
                false => Stroke::new(1.0, palette.border),
            };
            let (key, ink) = match tile.cost() {
                Some(cost) => (cost.to_string(), palette.text),
                None => ("W".to_owned(), crate::picture::Rgba::hex(0xffffff)),
            };
            ui.painter()
                .rect(rect, 4, palette.ground(tile), edge, StrokeKind::Inside);
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                key,
                FontId::monospace(13.0),
                ink.into(),
            );
            if response.clicked() {
                *chosen = tile;
            }
        }
    });
    let meaning = match chosen.cost() {
        None => "Wall".to_owned(),
        Some(1) => "Floor".to_owned(),
        Some(cost) => format!("Slow ground: {cost} ticks a cell"),
    };
    ui.label(RichText::new(meaning).small().color(palette.dim));
}
