//! The side panel: each enemy's figures, and the legend.

use egui::{Align2, Rect, Sense, Ui, Vec2, vec2};

use super::{Focus, ViewAction, WorldView, legend, listed_enemies};
use crate::app::names::{enemy_name, kind_name};
use crate::app::screen::Frame;
use crate::app::view::board::Figure;
use crate::app::view::search::{LEGEND_LINE, legend_entry};
use crate::app::widgets::{self, letters};
use crate::game::{Arrival, Enemy, World};
use crate::lab::grouped;
use crate::level::EnemyKind;
use crate::picture::{Palette, Rgba};
use crate::search::Ties;

const WIDTH: f32 = 232.0;
const ROW_HEIGHT: f32 = 38.0;
/// The enemies that a narrow window has room to describe.
const MOST_IN_BAR: usize = 4;

impl WorldView {
    /// The panel at the right, with whatever `top` adds above the enemies. A click on an enemy
    /// there shows its search alone.
    pub fn panel<A: From<ViewAction>>(
        &self,
        frame: &Frame<A>,
        world: &World,
        top: impl FnOnce(&mut Ui),
    ) {
        let palette = frame.palette;
        frame.side_panel(egui::panel::Side::Right, WIDTH, |ui| {
            // Only enlarged text in a small window needs this scrolling.
            egui::ScrollArea::vertical().id_salt("all").show(ui, |ui| {
                top(ui);
                let shown = match self.focus.in_effect(world) {
                    Focus::All => "Searches: all",
                    Focus::One(_) => "Searches: one",
                    Focus::Hidden => "Searches: hidden",
                };
                widgets::section(ui, palette, shown);
                ui.spacing_mut().item_spacing.y = 0.0;
                let legend = legend::entries(palette, world, self.focus);
                let legend_height = 30.0 + LEGEND_LINE * legend.len() as f32;
                self.list(ui, frame, world, ui.available_height() - legend_height);
                ui.add_space(4.0);
                widgets::section(ui, palette, "Legend");
                ui.add_space(4.0);
                for (swatch, meaning) in legend {
                    legend_entry(ui, palette, swatch, meaning);
                }
            });
        });
    }

    /// The legend under the board, for a window that is too narrow for the panel. A puzzle cannot be
    /// solved without its enemies' rules, so those come too.
    pub fn legend_bar<A>(&self, frame: &Frame<A>, world: &World) {
        let margins = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4));
        let bar = egui::TopBottomPanel::bottom("legend").frame(margins);
        bar.show_separator_line(false).show(frame.egui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = LEGEND_LINE;
            if world.level().rules.turns {
                for (id, enemy) in listed_enemies(world).take(MOST_IN_BAR) {
                    let (name, (_, work)) = (enemy_name(world, id), describe(world, enemy));
                    widgets::aside(ui, format!("{name}, {work}"));
                }
            }
            ui.horizontal_wrapped(|ui| {
                for (swatch, meaning) in legend::entries(frame.palette, world, self.focus) {
                    legend_entry(ui, frame.palette, swatch, meaning);
                }
            });
        });
    }

    /// The enemies on the board, then those to come.
    fn list<A: From<ViewAction>>(&self, ui: &mut Ui, frame: &Frame<A>, world: &World, height: f32) {
        let listed_enemies: Vec<usize> = listed_enemies(world).map(|(id, _)| id).collect();
        let is_crowd = |a: &Arrival, b: &Arrival| {
            a.kind == b.kind && (a.due == b.due || a.kind == EnemyKind::Swarm)
        };
        let coming: Vec<&[Arrival]> = world.arrivals().chunk_by(is_crowd).collect();
        // Whole rows, so that none is cut in half.
        let spare = height.max(ROW_HEIGHT) % ROW_HEIGHT;
        let height = height.max(ROW_HEIGHT) - spare;
        let list = egui::ScrollArea::vertical().auto_shrink(false);
        let list = list.max_height(height).min_scrolled_height(height);
        list.show_rows(
            ui,
            ROW_HEIGHT,
            listed_enemies.len() + coming.len(),
            |ui, rows| {
                for row in rows {
                    match listed_enemies.get(row) {
                        Some(&id) => self.enemy_row(ui, frame, world, id),
                        None => arrival_row(
                            ui,
                            frame.palette,
                            world,
                            coming[row - listed_enemies.len()],
                        ),
                    }
                }
            },
        );
        ui.add_space(spare);
    }

    fn enemy_row<A: From<ViewAction>>(
        &self,
        ui: &mut Ui,
        frame: &Frame<A>,
        world: &World,
        id: usize,
    ) {
        let palette = frame.palette;
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let is_focused = self.focus == Focus::One(id);
        if response.clicked() {
            let focus = [Focus::One(id), Focus::All][usize::from(is_focused)];
            frame.send(ViewAction::Focus(focus));
        }
        if is_focused || response.hovered() {
            ui.painter().rect_filled(rect, 6, palette.raised);
        }
        let enemy = &world.enemies()[id];
        let figure = match enemy.is_awake() {
            true => Figure::Enemy(enemy.kind(), Vec2::ZERO),
            false => Figure::Standing(enemy.kind()),
        };
        let (remark, work) = describe(world, enemy);
        paint_row(
            ui,
            palette,
            rect,
            figure,
            (&enemy_name(world, id), palette.text),
            &work,
        );
        let right = rect.right_center() - vec2(4.0, 0.0);
        let colour = palette.enemy(enemy.kind());
        letters(ui.painter(), 12.0, colour).at(Align2::RIGHT_BOTTOM, right, remark);
    }
}

/// A row for enemies of one kind that are yet to come.
fn arrival_row(ui: &mut Ui, palette: &Palette, world: &World, group: &[Arrival]) {
    let rect = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
    let (first, pace) = (group[0], u32::from(world.level().rules.pace));
    let when = match first.due.saturating_sub(world.ticks()).div_ceil(pace) {
        0 => "waits for its spot".to_owned(),
        _ if world.level().rules.turns => format!("arrives at move {}", first.due),
        seconds => format!("arrives in {seconds} s"),
    };
    let name = match group.len() {
        1 => kind_name(first.kind).to_owned(),
        count => format!("{} × {}", kind_name(first.kind), grouped(count as u64)),
    };
    paint_row(
        ui,
        palette,
        rect,
        Figure::Arriving(first.kind),
        (&name, palette.dim),
        &when,
    );
}

fn paint_row(
    ui: &Ui,
    palette: &Palette,
    rect: Rect,
    figure: Figure,
    (name, ink): (&str, Rgba),
    below: &str,
) {
    let (painter, icon) = (ui.painter(), rect.left_center() + vec2(15.0, 0.0));
    figure.paint(painter, palette, icon, 23.0);
    let beside = icon + vec2(21.0, 1.0);
    letters(painter, 14.0, ink).at(Align2::LEFT_BOTTOM, beside, name);
    let room = rect.right() - beside.x;
    letters(painter, 12.0, palette.dim)
        .fitted(below, room)
        .at(Align2::LEFT_TOP, beside, below);
}

/// An enemy's path, and the work behind it.
fn describe(world: &World, enemy: &Enemy) -> (String, String) {
    if enemy.kind() == EnemyKind::Swarm {
        let members = world
            .enemies()
            .iter()
            .filter(|other| other.kind() == EnemyKind::Swarm);
        return (
            format!("× {}", grouped(members.count() as u64)),
            "one shared flow field".to_owned(),
        );
    }
    if enemy.kind() == EnemyKind::Pack && enemy.path_steps() == 0 && !world.pack_area().is_empty() {
        let room = grouped(world.pack_area().len() as u64);
        return ("closing in".to_owned(), format!("leaves {room} cells"));
    }
    let Some(search) = enemy.search() else {
        return (String::new(), "no search".to_owned());
    };
    let explored = grouped(search.nodes_explored);
    if let Some(limit) = enemy.limit() {
        return match enemy.is_awake() {
            true => (
                format!("path {}", enemy.path_steps()),
                format!("found in {explored} of {}", grouped(limit.into())),
            ),
            false => ("stands".to_owned(), format!("gave up after {explored}")),
        };
    }
    let path = match search.failed {
        true => "no path".to_owned(),
        false => format!("path {}", enemy.path_steps()),
    };
    let work = match search.query.settings.ties {
        _ if search.thinking => format!("thinking… {explored}"),
        _ if !world.level().rules.turns => format!("{explored} expanded"),
        // In a puzzle it is the choice among equal paths that decides.
        Ties::Oldest => "ties: oldest, ↑ → ↓ ←".to_owned(),
        Ties::Position => "ties: top, then left".to_owned(),
        ties => format!("ties: {ties}"),
    };
    (path, work)
}
