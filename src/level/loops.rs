//! Opening loops in a maze, so that a chaser can be passed.

use super::Dice;
use crate::grid::{Cell, Grid, Moves, Offset, Tile};
use crate::search::Regions;

/// The thickest wall that is tunnelled through.
const LONGEST_TUNNEL: usize = 3;

/// `grid` with about half of its dead ends opened into loops. Only walls between cells that
/// were connected already are opened, and a region gets a loop wherever one can be had.
pub fn open_loops(grid: &Grid, seed: u64) -> Grid {
    open_dead_ends(grid.clone(), 50, &mut Dice::new(seed))
}

pub(super) fn open_dead_ends(mut grid: Grid, percent: usize, dice: &mut Dice) -> Grid {
    let regions = Regions::new(&grid, &Moves::Four);
    let mut has_loop = vec![false; regions.count()];
    for is_last_resort in [false, true] {
        for cell in grid.cells() {
            let Some(region) = regions.region(cell) else {
                continue;
            };
            let is_wanted = if is_last_resort {
                !has_loop[region as usize]
            } else {
                Moves::Four.steps(&grid, cell).count() == 1 && dice.chance(percent)
            };
            if !is_wanted {
                continue;
            }
            let tunnels = Moves::Four.offsets().iter().filter_map(|&way| {
                let (walls, exit) = tunnel(&grid, cell, way)?;
                (regions.region(exit) == Some(region)).then_some((way, walls))
            });
            if let Some((way, walls)) = dice.pick(tunnels) {
                for wall in ray(cell, way).take(walls) {
                    grid.set(wall, Tile::FLOOR);
                }
                has_loop[region as usize] = true;
            }
        }
    }
    grid
}

fn ray(from: Cell, way: Offset) -> impl Iterator<Item = Cell> {
    std::iter::successors(from.offset(way), move |cell| cell.offset(way))
}

/// The number of walls between `from` and the next open cell along `way`, and that cell.
fn tunnel(grid: &Grid, from: Cell, way: Offset) -> Option<(usize, Cell)> {
    let mut ahead = ray(from, way).take(LONGEST_TUNNEL + 1).enumerate();
    let (walls, exit) = ahead.find(|&(_, cell)| grid.is_open(cell))?;
    (walls > 0).then_some((walls, exit))
}
