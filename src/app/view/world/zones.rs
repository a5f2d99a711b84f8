//! Areas with an outline: where a hunter with a limit would find the player, and what room a pack
//! leaves.

use std::collections::HashSet;

use egui::{Mesh, Pos2, Rect, vec2};

use super::{Chase, Focus};
use crate::app::view::board::{Canvas, centre};
use crate::game::{DangerZone, DangerZones, Direction};
use crate::grid::Cell;
use crate::picture::Rgba;

/// A danger zone, ready to draw.
pub struct OutlinedZone {
    enemy: usize,
    cells: Vec<Cell>,
    edges: Vec<[Pos2; 2]>,
}

impl OutlinedZone {
    pub fn all(zones: &DangerZones) -> Vec<Self> {
        let outlined = |(place, zone): (usize, &DangerZone)| {
            // Each a little further in, so that zones which share an edge both show it.
            let inset = 0.04 + 0.06 * (place % 3) as f32;
            Self {
                enemy: zone.enemy,
                cells: zone.cells().to_vec(),
                edges: outline(zone.cells(), |cell| zone.contains(cell), inset).collect(),
            }
        };
        zones.zones().iter().enumerate().map(outlined).collect()
    }
}

/// Draws the danger zones in focus. They stay while searches are hidden.
pub fn draw(chase: &Chase) {
    let (canvas, focus) = (chase.canvas, chase.focus.in_effect(chase.world));
    let mut hatched = HashSet::new();
    for zone in &chase.foresight.zones {
        let is_shown = !matches!(focus, Focus::One(id) if id != zone.enemy);
        let Some(enemy) = chase.world.enemies().get(zone.enemy).filter(|_| is_shown) else {
            continue;
        };
        let colour = canvas.palette.enemy(enemy.kind());
        if canvas.is_detailed() {
            let cells = zone.cells.iter().copied();
            cells
                .filter(|&cell| canvas.sees(centre(cell)) && hatched.insert(cell))
                .for_each(|cell| hatch(canvas, cell, colour.faded(0.3)));
        }
        // Around tiny cells the lines would be louder than the enemies.
        let opacity = (canvas.cell / 6.0).clamp(0.25, 0.9);
        draw_outline(canvas, &zone.edges, colour.faded(opacity));
    }
}

/// Outlines `cells` from the inside, `inset` cells from their edge. `is_inside` tells which cells
/// need no line towards them.
pub fn outline(
    cells: &[Cell],
    is_inside: impl Fn(Cell) -> bool,
    inset: f32,
) -> impl Iterator<Item = [Pos2; 2]> {
    let sides = cells
        .iter()
        .flat_map(|&cell| Direction::ALL.map(|way| (cell, way.offset())));
    sides.filter_map(move |(cell, out)| {
        let holds = |rows: i16, cols: i16| {
            let row = cell.row.checked_add_signed(rows);
            let place = row.zip(cell.col.checked_add_signed(cols));
            place.is_some_and(|(row, col)| is_inside(Cell::new(row, col)))
        };
        let (rows, cols) = (out.rows, out.cols);
        if holds(rows, cols) {
            return None;
        }
        let middle = centre(cell) + vec2(cols.into(), rows.into()) * (0.5 - inset);
        // Shorter at an outer corner and longer at an inner one, so that the pieces meet.
        Some([-1, 1].map(|side| {
            let (down, across) = (cols * side, rows * side);
            let reach = match (holds(down, across), holds(down + rows, across + cols)) {
                (false, _) => 0.5 - inset,
                (true, false) => 0.5,
                (true, true) => 0.5 + inset,
            };
            middle + vec2(across.into(), down.into()) * reach
        }))
    })
}

/// Draws `edges` as one mesh, a whole number of pixels wide so that it needs no smoothing.
pub fn draw_outline(canvas: &Canvas, edges: &[[Pos2; 2]], colour: Rgba) {
    let pixels = canvas.painter.pixels_per_point();
    let width = ((canvas.cell * 0.05).clamp(1.0, 3.0) * pixels).round() / pixels;
    let mut mesh = Mesh::default();
    for ends in edges.iter().filter(|ends| canvas.sees(ends[0])) {
        let [from, to] = ends.map(|end| canvas.to_screen(end));
        mesh.add_colored_rect(
            Rect::from_two_pos(from, to).expand(width / 2.0),
            colour.into(),
        );
    }
    canvas.painter.add(mesh);
}

/// Stripes across `cell`, which set it apart from any fill.
fn hatch(canvas: &Canvas, cell: Cell, colour: Rgba) {
    let (rect, width) = (canvas.cell_rect(cell), (canvas.cell / 28.0).max(1.0));
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    for share in [0.25, 0.75] {
        for ends in [
            [at(0.0, share), at(share, 0.0)],
            [at(share, 1.0), at(1.0, share)],
        ] {
            canvas.painter.line_segment(ends, (width, colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_of_an_outline_meet() {
        let cells = [[0, 0], [0, 1], [1, 0]].map(Cell::from);
        let edges: Vec<_> = outline(&cells, |cell| cells.contains(&cell), 0.125).collect();
        assert_eq!(edges.len(), 8);
        for end in edges.concat() {
            let meeting = edges.iter().filter(|other| other.contains(&end));
            assert_eq!(meeting.count(), 2, "{end}");
        }
    }
}
