//! Whatever stands on the board.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{Chase, Focus, Motion};
use crate::app::view::board::{Canvas, Figure, centre};
use crate::app::widgets::letters;
use crate::game::{Actor, Enemy, Status, Timed, World};
use crate::grid::Cell;
use crate::level::EnemyKind;
use crate::picture::Rgba;

/// The most ticks over which a step is animated. An actor can be caught in its new cell at once.
const LONGEST_GLIDE: u32 = 3;
/// More figures of one sort in view than this are drawn as plain shapes.
const MOST_FIGURES: usize = 400;
/// The seconds before an arrival in which its ring closes.
const WARNING: f32 = 5.0;

/// Where `actor` is drawn, in cells.
pub fn place(world: &World, actor: &Actor, motion: Motion) -> Pos2 {
    let Motion::Gliding(phase) = motion else {
        return centre(actor.at);
    };
    let since = (world.ticks() - actor.moved_at) as f32 + phase;
    let share = since / actor.move_ticks.clamp(1, LONGEST_GLIDE) as f32;
    centre(actor.from).lerp(centre(actor.at), share.min(1.0))
}

pub fn draw(chase: &Chase) {
    let Chase {
        world,
        canvas,
        motion,
        ..
    } = *chase;
    let now = world.ticks() as f32
        + if let Motion::Gliding(phase) = motion {
            phase
        } else {
            0.0
        };
    let left =
        |timed: Timed| (timed.until as f32 - now) / (timed.until - timed.since).max(1) as f32;

    draw_pickups(chase);
    if let Some(goal) = world.goal() {
        canvas.figure(
            centre(goal),
            if world.goal_is_open() {
                Figure::Goal
            } else {
                Figure::LockedGoal
            },
        );
    }
    for &wall in world.walls() {
        draw_wall(canvas, wall.at, left(wall));
    }
    if let Some(decoy) = world.decoy() {
        canvas.figure(centre(decoy.at), Figure::Decoy);
        draw_arc(
            canvas,
            centre(decoy.at),
            0.0..left(decoy),
            canvas.palette.player,
        );
    }
    draw_arrivals(chase, now);
    let player = place(world, world.player(), motion);
    canvas.figure(player, Figure::Player);
    draw_enemies(chase);
    if world.status() == Status::Caught {
        // The catcher covers the player.
        draw_arc(canvas, player, 0.0..1.0, canvas.palette.player);
    }
    point_to_objective(chase, player);
}

fn draw_pickups(chase: &Chase) {
    let canvas = chase.canvas;
    let (rows, cols) = canvas.visible();
    // Zoomed far out, a row of pickups every point is all that can be seen.
    let stride = (1.0 / canvas.cell).ceil() as usize;
    let all = chase.world.pickups();
    let rows = rows.step_by(if all.len() > 10_000 { stride } else { 1 });
    let seen = rows.flat_map(|row| all.range(Cell::new(row, cols.start)..Cell::new(row, cols.end)));
    if seen.clone().nth(MOST_FIGURES).is_none() {
        seen.for_each(|&cell| canvas.figure(centre(cell), Figure::Pickup));
    } else {
        canvas.specks(
            seen.take(50_000).map(|&cell| centre(cell)),
            0.3,
            canvas.palette.goal,
        );
    }
}

/// A wall that empties as its time runs out.
fn draw_wall(canvas: &Canvas, at: Cell, left: f32) {
    let palette = canvas.palette;
    let rect = canvas.cell_rect(at).shrink(canvas.cell * 0.04);
    let (radius, rim) = (
        canvas.cell * 0.16,
        Stroke::new((canvas.cell / 20.0).max(1.0), palette.player),
    );
    canvas.painter.rect_filled(rect, radius, palette.wall_side);
    let filled = rect.with_min_y(rect.bottom() - rect.height() * left.clamp(0.0, 1.0));
    let painter = canvas.painter.with_clip_rect(filled);
    painter.rect_filled(rect, radius, palette.wall.mix(palette.player, 0.45));
    canvas
        .painter
        .rect_stroke(rect, radius, rim, StrokeKind::Inside);
}

/// Part of a ring around a figure, in turns clockwise from the top.
fn draw_arc(canvas: &Canvas, at: Pos2, turns: std::ops::Range<f32>, colour: Rgba) {
    if !canvas.sees(at) || turns.is_empty() {
        return;
    }
    let (middle, radius) = (canvas.to_screen(at), canvas.cell.max(12.0) * 0.54);
    let points = (0..=32).map(|step| {
        let turn = egui::lerp(turns.start..=turns.end, step as f32 / 32.0);
        middle + Vec2::angled(TAU * (turn - 0.25)) * radius
    });
    let stroke = Stroke::new((radius / 9.0).max(1.2), colour);
    canvas.painter.add(Shape::line(points.collect(), stroke));
}

fn draw_arrivals(chase: &Chase, now: f32) {
    let Chase { world, canvas, .. } = *chase;
    let rules = world.level().rules;
    // A puzzle counts down in moves.
    let pace = if rules.turns {
        1.0
    } else {
        f32::from(rules.pace)
    };
    let mut drawn = Vec::new();
    let in_view = super::arriving_soon(world).filter(|arrival| canvas.sees(centre(arrival.at)));
    for arrival in in_view.take(MOST_FIGURES) {
        // A spot that many come through shows its next.
        if drawn.contains(&arrival.at) {
            continue;
        }
        drawn.push(arrival.at);
        let (at, colour) = (centre(arrival.at), canvas.palette.enemy(arrival.kind));
        let seconds = ((arrival.due as f32 - now) / pace).max(0.0);
        canvas.figure(at, Figure::Arriving(arrival.kind));
        if chase.motion != Motion::Still || world.ticks() > 0 {
            draw_arc(canvas, at, 0.0..1.0 - seconds / WARNING, colour.faded(0.8));
        }
        let count = if arrival.due <= world.ticks() {
            "!".to_owned()
        } else {
            seconds.ceil().to_string()
        };
        let height = (9.0 / canvas.cell).clamp(0.38, 0.7);
        canvas.text(at, Align2::CENTER_CENTER, count, height, colour);
    }
}

fn draw_enemies(chase: &Chase) {
    let Chase {
        world,
        canvas,
        motion,
        focus,
        ..
    } = *chase;
    let enemies = world.enemies().iter().enumerate();
    let placed = enemies.map(|(id, enemy)| (id, enemy, place(world, enemy.actor(), motion)));
    let seen: Vec<_> = placed.filter(|&(.., at)| canvas.sees(at)).collect();
    if seen.len() > MOST_FIGURES {
        for &kind in <EnemyKind as crate::Named>::ALL {
            let of_kind = seen.iter().filter(|(_, enemy, _)| enemy.kind() == kind);
            let darts = of_kind.map(|&(_, enemy, at)| (at, heading(world, enemy)));
            canvas.darts(darts, 0.62, canvas.palette.enemy(kind));
        }
    }
    let is_numbered = super::listed_enemies(world).nth(1).is_some();
    let is_figure = |enemy: &Enemy| seen.len() <= MOST_FIGURES || enemy.kind() != EnemyKind::Swarm;
    for &(id, enemy, at) in seen
        .iter()
        .filter(|(_, enemy, _)| is_figure(enemy))
        .take(MOST_FIGURES)
    {
        canvas.figure(
            at,
            match enemy.is_awake() {
                true => Figure::Enemy(enemy.kind(), heading(world, enemy)),
                false => Figure::Standing(enemy.kind()),
            },
        );
        if let Some(limit) = enemy.limit() {
            draw_limit(
                canvas,
                at,
                enemy.kind(),
                limit,
                enemy.search().map(|it| it.nodes_explored),
            );
        }
        if enemy.kind() == EnemyKind::Swarm {
            continue;
        }
        if enemy.search().is_some_and(|search| search.thinking) {
            let turn = world.ticks() as f32 / 8.0;
            draw_arc(canvas, at, turn..turn + 0.6, canvas.palette.open);
        } else if focus == Focus::One(id) && world.catcher() != Some(id) {
            draw_arc(canvas, at, 0.0..1.0, canvas.palette.text);
        }
        if is_numbered {
            canvas.text(
                at + vec2(0.24, -0.27),
                Align2::LEFT_BOTTOM,
                format!("#{}", id + 1),
                0.3_f32.min(14.0 / canvas.cell),
                canvas.palette.text,
            );
        }
    }
}

/// The number that a hunter wears, over a gauge of how much of it its search has `spent`.
pub fn draw_limit(canvas: &Canvas, at: Pos2, kind: EnemyKind, limit: u32, spent: Option<u64>) {
    let (palette, text) = (canvas.palette, limit.to_string());
    let height = (0.26 * canvas.cell).clamp(10.0, 20.0);
    let size = vec2(height * (0.62 * text.len() as f32 + 0.6), height * 1.15);
    let tag = Rect::from_center_size(canvas.to_screen(at + vec2(0.0, 0.36)), size);
    if canvas.cell < 14.0 || !canvas.sees(at) {
        return;
    }
    let (painter, colour) = (&canvas.painter, palette.enemy(kind));
    painter.rect_filled(tag, 3, palette.background);
    let share = (spent.unwrap_or(0) as f32 / limit as f32).min(1.0);
    let gauge = tag.with_max_x(tag.left() + tag.width() * share);
    painter.rect_filled(gauge, 3, colour.faded(0.4));
    painter.rect_stroke(tag, 3, (1.0, colour), StrokeKind::Outside);
    letters(painter, height.round(), palette.text).centred(tag.center(), text);
}

/// Where an enemy looks: a member of the swarm the way it flies, any other at the player.
fn heading(world: &World, enemy: &Enemy) -> Vec2 {
    let actor = enemy.actor();
    if enemy.kind() == EnemyKind::Swarm && actor.from != actor.at {
        centre(actor.at) - centre(actor.from)
    } else {
        centre(world.player().at) - centre(actor.at)
    }
}

/// On a scrolling map, an arrow at the view's edge towards what the player needs next.
fn point_to_objective(chase: &Chase, player: Pos2) {
    let Chase { world, canvas, .. } = *chase;
    let pickups = world.pickups().iter().copied().take(1000);
    let nearest = pickups.min_by_key(|cell| cell.manhattan(world.player().at));
    let Some(next) = nearest.or(world.goal()).map(centre) else {
        return;
    };
    let view = canvas.response.rect;
    if !view.contains(canvas.to_screen(next)) && view.contains(canvas.to_screen(player)) {
        let edge = view
            .shrink(18.0)
            .intersects_ray_from_center((canvas.to_screen(next) - view.center()).normalized());
        canvas.arrow(
            canvas.to_board(edge),
            next - player,
            18.0 / canvas.cell,
            canvas.palette.goal,
        );
    }
}
