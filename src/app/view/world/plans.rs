//! What the enemies mean to do: paths, targets, predictions and the swarm's flow.

use egui::{Pos2, Stroke, Vec2};

use super::{Chase, place};
use crate::app::view::board::{centre, towards};
use crate::game::{Enemy, Status};
use crate::level::EnemyKind;
use crate::picture::{Ink, Place, Rgba};

/// More paths than this would only hide each other.
const MOST_PATHS: usize = 64;
/// Smaller cells, in points, get no arrow of the flow field.
const SMALLEST_ARROWED_CELL: f32 = 16.0;

pub fn draw(chase: &Chase) {
    if chase.focus.shows(chase.world, EnemyKind::Swarm) {
        draw_flow(chase);
    }
    let shown = chase.focus.shown(chase.world);
    let planners = shown
        .filter(|(_, enemy)| enemy.kind() != EnemyKind::Swarm)
        .take(MOST_PATHS);
    let lanes = planners.clone().take(4).count();
    for (lane, (_, enemy)) in planners.enumerate() {
        // Paths that share cells run side by side.
        let aside = 0.15 * ((lane % lanes) as f32 - (lanes - 1) as f32 / 2.0);
        draw_plan(chase, enemy, Vec2::splat(aside));
    }
    if chase.focus.shows(chase.world, EnemyKind::Pack) {
        draw_pack_plan(chase);
    }
}

/// The pack's next moves, and those that it expects of the player.
fn draw_pack_plan(chase: &Chase) {
    let (canvas, Some(plan)) = (chase.canvas, &chase.foresight.pack_plan) else {
        return;
    };
    let (pack, player) = (canvas.palette.enemy(EnemyKind::Pack), canvas.palette.player);
    let routes = plan.members.iter().map(|(_, route)| (route, pack));
    for (route, colour) in routes.chain([(&plan.expected, player)]) {
        canvas.dotted(route.iter().copied().map(centre), colour);
        let last = route.last().copied();
        if let Some((&before, end)) = route.iter().rfind(|&&cell| Some(cell) != last).zip(last) {
            canvas.arrow(centre(end), centre(end) - centre(before), 0.3, colour);
        }
    }
    if let Some(&end) = plan.expected.last().filter(|_| plan.catches) {
        draw_target(chase, centre(end), pack);
    }
}

fn draw_plan(chase: &Chase, enemy: &Enemy, aside: Vec2) {
    let Chase {
        world,
        canvas,
        motion,
        ..
    } = *chase;
    let colour = canvas.palette.enemy(enemy.kind());
    let player = world.player();
    let player_place = place(world, player, motion);

    if !enemy.prediction().is_empty() {
        let ahead = enemy.prediction().iter().map(|&cell| centre(cell));
        canvas.dotted([centre(player.at)].into_iter().chain(ahead), colour);
    }
    // The line runs from the gliding enemy to the gliding player, not between their cells.
    let mut before = None;
    let route = enemy.path().flat_map(|cell| {
        let from_behind = before.replace(cell) == Some(player.from);
        let at_player = cell == player.at;
        let middle = (!(at_player && from_behind)).then(|| centre(cell));
        middle.into_iter().chain(at_player.then_some(player_place))
    });
    let places = [place(world, enemy.actor(), motion)]
        .into_iter()
        .chain(route);
    let is_stale = enemy.search().is_some_and(|search| search.thinking);
    let ink = Ink {
        colour: colour.faded(if is_stale { 0.55 } else { 1.0 }),
        ..chase.ink(enemy.kind())
    };
    let places: Vec<Place> = places.map(|at| (at + aside).into()).collect();
    ink.path(&mut &*canvas, places.iter().copied());

    let Some(search) = enemy.search() else { return };
    let hunted = world.decoy().map_or(player.at, |decoy| decoy.at);
    // The move that ends a run gets no answer, and the search before it was for the player too.
    let is_outdated = world.status() != Status::Running && search.query.target == player.from;
    if search.query.target != hunted && !is_outdated {
        draw_target(chase, centre(search.query.target), colour);
    }
}

/// Sights on the cell that a search is for.
fn draw_target(chase: &Chase, at: Pos2, colour: Rgba) {
    let canvas = chase.canvas;
    let (middle, radius) = (canvas.to_screen(at), (canvas.cell * 0.28).max(4.0));
    let stroke = Stroke::new((radius / 6.0).max(1.2), colour);
    canvas.painter.circle_stroke(middle, radius, stroke);
    for arm in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
        canvas.painter.line_segment(
            [middle + arm * radius * 0.55, middle + arm * radius * 1.45],
            stroke,
        );
    }
}

fn draw_flow(chase: &Chase) {
    let canvas = chase.canvas;
    let Some(field) = chase
        .world
        .swarm_field()
        .filter(|_| canvas.cell >= SMALLEST_ARROWED_CELL)
    else {
        return;
    };
    let colour = canvas
        .palette
        .enemy(EnemyKind::Swarm)
        .faded(0.26 * chase.strength);
    let arrows = canvas
        .visible_cells()
        .filter_map(|cell| Some((centre(cell), towards(cell.offset_to(field.next(cell)?)))));
    canvas.darts(arrows, 0.24, colour);
}
