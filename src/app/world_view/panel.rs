//! The side panel: each enemy's figures, and the legend.

use egui::{Align2, FontId, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{Focus, WorldView, minds};
use crate::app::App;
use crate::app::board::Figure;
use crate::app::widgets::{self, grouped};
use crate::game::{Enemy, World};
use crate::level::EnemyKind;
use crate::picture::Palette;

const WIDTH: f32 = 232.0;
const ROW_HEIGHT: f32 = 38.0;

/// An enemy as the player knows it: "A* 2", with a number if there are others.
pub fn enemy_name(world: &World, id: usize) -> String {
    let name = match world.enemies()[id].kind() {
        EnemyKind::AStar => "A*",
        EnemyKind::Dijkstra => "Dijkstra",
        EnemyKind::Greedy => "Greedy",
        EnemyKind::Jumper => "Jumper",
        EnemyKind::Ambusher => "Ambusher",
        EnemyKind::Pack => "Pack",
        EnemyKind::Swarm => return "Swarm".to_owned(),
    };
    match minds(world).nth(1) {
        Some(_) => format!("{name} {}", id + 1),
        None => name.to_owned(),
    }
}

impl WorldView {
    /// The panel at the right. A click on an enemy there shows its search alone.
    pub fn panel(&mut self, app: &App, world: &World) {
        self.panel_under(app, world, |_| {});
    }

    /// The same, with whatever `top` adds above the enemies.
    pub fn panel_under(&mut self, app: &App, world: &World, top: impl FnOnce(&mut Ui)) {
        let palette = app.palette();
        let panel = egui::SidePanel::right("world").frame(widgets::panel(palette));
        panel
            .resizable(false)
            .exact_width(WIDTH)
            .show(&app.egui, |ui| {
                top(ui);
                let legend = legend(world);
                let legend_height = 32.0 + 20.0 * legend.len() as f32;
                let shown = match self.focus {
                    Focus::All => "Searches: all",
                    Focus::One(_) => "Searches: one",
                    Focus::Hidden => "Searches: hidden",
                };
                widgets::section(ui, palette, shown);
                ui.spacing_mut().item_spacing.y = 0.0;
                let minds: Vec<_> = minds(world).collect();
                let room = (ui.available_height() - legend_height).max(ROW_HEIGHT);
                let list = egui::ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room);
                list.auto_shrink(false)
                    .show_rows(ui, ROW_HEIGHT, minds.len(), |ui, rows| {
                        for &(id, enemy) in &minds[rows] {
                            self.enemy_row(ui, palette, world, id, enemy);
                        }
                    });
                ui.add_space(4.0);
                widgets::section(ui, palette, "Legend");
                ui.add_space(4.0);
                for (sample, meaning) in legend {
                    let (rect, _) =
                        ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
                    sample.paint(
                        ui.painter(),
                        palette,
                        Rect::from_min_size(rect.min + vec2(0.0, 3.0), vec2(28.0, 14.0)),
                    );
                    let beside = rect.left_center() + vec2(36.0, 0.0);
                    ui.painter().text(
                        beside,
                        Align2::LEFT_CENTER,
                        meaning,
                        FontId::monospace(12.0),
                        palette.dim.into(),
                    );
                }
            });
    }

    fn enemy_row(
        &mut self,
        ui: &mut Ui,
        palette: &Palette,
        world: &World,
        id: usize,
        enemy: &Enemy,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let is_focused = self.focus == Focus::One(id);
        if response.clicked() {
            self.focus = if is_focused {
                Focus::All
            } else {
                Focus::One(id)
            };
        }
        let painter = ui.painter();
        if is_focused || response.hovered() {
            painter.rect_filled(rect, 6, palette.raised);
        }
        let icon = rect.left_center() + vec2(15.0, 0.0);
        Figure::Enemy(enemy.kind(), Vec2::ZERO).paint(painter, palette, icon, 21.0);
        let write = |place, anchor, text: String, size, ink: crate::picture::Rgba| {
            painter.text(place, anchor, text, FontId::monospace(size), ink.into());
        };
        let (remark, figures) = describe(world, enemy);
        write(
            icon + vec2(21.0, 1.0),
            Align2::LEFT_BOTTOM,
            enemy_name(world, id),
            14.0,
            palette.text,
        );
        write(
            rect.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_BOTTOM,
            remark,
            12.0,
            palette.enemy(enemy.kind()),
        );
        write(
            icon + vec2(21.0, 1.0),
            Align2::LEFT_TOP,
            figures,
            12.0,
            palette.dim,
        );
    }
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
    let Some(search) = enemy.search() else {
        return (String::new(), "no search".to_owned());
    };
    let explored = grouped(search.nodes_explored);
    let path = match search.failed {
        true => "no path".to_owned(),
        false => format!("path {}", enemy.path_steps()),
    };
    match search.thinking {
        true => (path, format!("thinking… {explored}")),
        false => (path, format!("explored {explored}")),
    }
}

#[derive(Clone, Copy)]
enum Sample {
    Closed,
    Open,
    Path,
    Prediction,
    Area,
    Flow,
    Mud,
}

/// What this level can show.
fn legend(world: &World) -> Vec<(Sample, &'static str)> {
    let has = |wanted: &dyn Fn(EnemyKind) -> bool| {
        world.level().enemies.iter().any(|enemy| wanted(enemy.kind))
    };
    let searches = has(&|kind| kind != EnemyKind::Swarm);
    let entries = [
        (searches, Sample::Closed, "closed, first to last"),
        (searches, Sample::Open, "open: next to explore"),
        (searches, Sample::Path, "path it will take"),
        (
            has(&|kind| kind == EnemyKind::Ambusher),
            Sample::Prediction,
            "where it expects you",
        ),
        (
            has(&|kind| kind == EnemyKind::Pack),
            Sample::Area,
            "the room left to you",
        ),
        (
            has(&|kind| kind == EnemyKind::Swarm),
            Sample::Flow,
            "the swarm's flow",
        ),
        (
            world.grid().has_terrain(),
            Sample::Mud,
            "mud slows everyone",
        ),
    ];
    let present = entries.into_iter().filter(|entry| entry.0);
    present
        .map(|(_, sample, meaning)| (sample, meaning))
        .collect()
}

impl Sample {
    fn paint(self, painter: &Painter, palette: &Palette, rect: Rect) {
        let along = |share: f32| rect.lerp_inside(vec2(share, 0.5));
        let square = Rect::from_center_size(rect.center(), Vec2::splat(rect.height()));
        let boxed = |fill: crate::picture::Rgba, rim| {
            painter.rect(
                square,
                2,
                fill.over(palette.floor),
                Stroke::new(1.2, rim),
                StrokeKind::Inside,
            );
        };
        match self {
            Self::Closed => {
                for step in [0.0, 1.0, 2.0, 3.0] {
                    let shade = palette.closed_cell(palette.path(), step / 3.0).faded(1.3);
                    let slice = rect
                        .with_min_x(along(step / 4.0).x)
                        .with_max_x(along((step + 1.0) / 4.0).x);
                    painter.rect_filled(slice, 0, shade.over(palette.floor));
                }
            }
            Self::Open => boxed(palette.open_cell(), palette.open),
            Self::Area => boxed(palette.player.faded(0.2), palette.player),
            Self::Mud => boxed(palette.mud.faded(0.7), palette.mud),
            Self::Path => {
                painter.line_segment([along(0.0), along(1.0)], Stroke::new(3.5, palette.path()));
            }
            Self::Prediction => {
                for share in [0.1, 0.37, 0.63, 0.9] {
                    painter.circle_filled(along(share), 2.0, palette.enemy(EnemyKind::Ambusher));
                }
            }
            Self::Flow => {
                let ink = palette.enemy(EnemyKind::Swarm).faded(0.7);
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    "▸▸▸",
                    FontId::monospace(15.0),
                    ink.into(),
                );
            }
        }
    }
}
