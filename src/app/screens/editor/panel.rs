//! The bar of file commands along the top, and the panel of tools at the side.

use egui::{Align, Button, Layout, RichText, Sense, StrokeKind, Ui, vec2};

use super::selection::AreaAction;
use super::toolbox::{TOOLS, Tool, WIDEST};
use super::{Action, EditorScreen, board, forms};
use crate::app::input::Bound;
use crate::app::screen::Frame;
use crate::app::widgets::{self, letters};
use crate::editor::Mirror;
use crate::grid::Tile;
use crate::picture::Rgba;

/// What the side panel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub(super) fn top_bar(&self, frame: &Frame<Action>) {
        let (palette, editor) = (frame.palette, &self.work.editor);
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
        let bar = egui::TopBottomPanel::top("commands").frame(widgets::panel(palette));
        bar.min_height(42.0).show(frame.egui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (action, label, is_enabled) in buttons {
                    if action == Action::Undo {
                        ui.add_space(10.0);
                    }
                    frame.on_click(ui.add_enabled(is_enabled, Button::new(label)), action);
                }
                ui.add_space(10.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 10.0;
                    ui.label(RichText::new(state).small().color(colour));
                    ui.add(egui::Label::new(self.work.title()).truncate());
                });
            });
        });
    }

    pub(super) fn side_panel(&self, frame: &Frame<Action>) {
        let level = self.work.level();

        frame.side_panel(egui::panel::Side::Left, 256.0, |ui| {
            ui.horizontal(|ui| {
                let tabs = [
                    (Tab::Draw, "Draw"),
                    (Tab::Level, "Level"),
                    (Tab::Generate, "Generate"),
                ];
                for (tab, name) in tabs {
                    frame.option(ui, name, self.tab == tab, Action::Tab(tab));
                }
            });
            let scroll = egui::ScrollArea::vertical().auto_shrink(false);
            scroll.show(ui, |ui| match self.tab {
                Tab::Draw => self.draw_tab(ui, frame),
                Tab::Level => forms::level_form(ui, frame, level, self.new_size),
                Tab::Generate => self.recipe.draw(ui, frame),
            });
        });
    }

    fn draw_tab(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (palette, toolbox, level) = (frame.palette, &self.toolbox, self.work.level());
        ui.add_space(2.0);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            let count = if frame.is_narrow() { 3 } else { 2 };
            ui.columns(count, |columns| {
                for (place, (tool, ..)) in TOOLS.into_iter().enumerate() {
                    self.tool_button(&mut columns[count * place / TOOLS.len()], frame, tool);
                }
            });
        });
        if toolbox.tool.paints() {
            widgets::section(ui, palette, "Ground");
            ground_buttons(ui, frame, toolbox.tile);
        }
        let selected = toolbox.selected_enemy(&self.work.editor);
        let mut enemy_form = |title: &str, enemy| {
            widgets::section(ui, palette, title);
            frame.edit(enemy, Action::Enemy, |it| {
                forms::enemy_form(ui, it, level.rules)
            });
        };
        let advice = match (toolbox.tool, selected.map(|place| &level.enemies[place])) {
            (Tool::Enemy | Tool::Move, Some(enemy)) => {
                return enemy_form(&format!("Enemy at {}", enemy.at), enemy);
            }
            (Tool::Enemy, None) => {
                enemy_form("Next enemy", &toolbox.enemy);
                "Click, or drag a row of them."
            }
            (Tool::Brush | Tool::Line | Tool::Eraser, _) => {
                widgets::section(ui, palette, "Brush size");
                ui.spacing_mut().slider_width = 160.0;
                return frame.edit(&toolbox.width, Action::BrushWidth, |width| {
                    ui.add(egui::Slider::new(width, 1..=WIDEST).logarithmic(true));
                });
            }
            (Tool::Rectangle, _) => {
                return frame.edit(&toolbox.solid, Action::Solid, |it| {
                    _ = ui.checkbox(it, "filled")
                });
            }
            (Tool::Select, _) => return self.selection_form(ui, frame),
            (Tool::Fill, _) => "Click an area to fill it.",
            (Tool::Player, _) => "Click where the player starts.",
            (Tool::Goal, _) => "Click where the exit is. It opens once all pickups are taken.",
            (Tool::Pickup, _) => "Click, or drag a trail.",
            (Tool::Move, None) => {
                "Drag anything that stands on the board. Click an enemy for its settings."
            }
        };
        ui.add_space(4.0);
        widgets::aside(ui, advice);
    }

    fn selection_form(&self, ui: &mut Ui, frame: &Frame<Action>) {
        use AreaAction::*;
        let editor = &self.work.editor;
        let area = self.toolbox.selection.area(editor);
        let title = area.map_or("Selection".to_owned(), |area| {
            let [rows, cols] = area.size();
            format!("{rows} x {cols} at {}", area.first)
        });
        widgets::section(ui, frame.palette, &title);
        widgets::aside(
            ui,
            area.map_or("Drag out a rectangle.", |_| "Drag it, or use the arrows."),
        );
        if let Some(covered) = editor.covered() {
            widgets::warning(ui, format!("⚠ It covers {covered}."));
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let mirrors = [self::Mirror::LeftRight, self::Mirror::TopBottom].map(Mirror);
        for action in [Copy, Cut, Paste]
            .into_iter()
            .chain(mirrors)
            .chain([Clear, All])
        {
            frame.key_button(ui, action);
        }
    }

    fn tool_button(&self, ui: &mut Ui, frame: &Frame<Action>, tool: Tool) {
        let (palette, is_chosen) = (frame.palette, self.toolbox.tool == tool);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::CLICK);
        let (lit, key_ink) = match (is_chosen, response.hovered()) {
            (true, _) => (0.4, palette.text),
            (false, true) => (0.15, palette.dim),
            (false, false) => (0.0, palette.dim),
        };
        let (painter, left) = (ui.painter(), rect.left_center());
        painter.rect_filled(rect, 5, palette.raised.mix(palette.player, lit));
        if let Some(hint) = frame.keys.hint(Bound::Screen(Action::Tool(tool))) {
            letters(painter, 13.0, key_ink).left(left + vec2(8.0, 0.0), hint.cap);
            letters(painter, 13.0, palette.text).left(left + vec2(26.0, 0.0), hint.label);
        }
        if let Some(thing) = self.toolbox.thing(tool) {
            let at = rect.right_center() - vec2(16.0, 0.0);
            board::figure(&thing).paint(painter, palette, at, 20.0);
        }
        if response.clicked() {
            frame.send(Action::Tool(tool));
        }
    }
}

/// A swatch with its key for the wall and for each cost.
fn ground_buttons(ui: &mut Ui, frame: &Frame<Action>, chosen: Tile) {
    let palette = frame.palette;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(((ui.available_width() - 18.0) / 10.0).floor(), 26.0);
        for tile in (0..=9).map(|cost| Tile::with_cost(cost).unwrap_or(Tile::WALL)) {
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
            let edge = match tile == chosen {
                true => (2.0, palette.player),
                false => (1.0, palette.border),
            };
            let ink = tile.cost().map_or(Rgba::hex(0xffffff), |_| palette.text);
            (ui.painter()).rect(rect, 4, palette.ground(tile), edge, StrokeKind::Inside);
            if let Some(hint) = frame.keys.hint(Bound::Screen(Action::Ground(tile))) {
                letters(ui.painter(), 13.0, ink).centred(rect.center(), hint.cap);
            }
            frame.on_click(response, Action::Ground(tile));
        }
    });
    let meaning = match chosen.cost() {
        None => "Wall".to_owned(),
        Some(1) => "Floor".to_owned(),
        Some(cost) => format!("Slow ground: {cost} ticks a cell"),
    };
    widgets::aside(ui, meaning);
}
