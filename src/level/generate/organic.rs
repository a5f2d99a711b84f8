//! Maps grown from noise, and then made connected.

use super::{Dice, Rock};
use crate::grid::{Cell, Grid, Moves, Tile};
use crate::search::Regions;

/// A region smaller than this is filled in rather than tunnelled to.
const SMALLEST_REGION: u32 = 6;

pub(super) fn scatter(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    connected(noise(rows, cols, 22, dice), dice)
}

pub(super) fn caves(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut rock = noise(rows, cols, 43, dice);
    for _ in 0..3 {
        rock = smoothed(&rock);
    }
    connected(rock, dice)
}

fn noise(rows: usize, cols: usize, wall_percent: usize, dice: &mut Dice) -> Rock {
    let mut rock = Rock::new(rows, cols);
    rock.tiles
        .fill_with(|| Tile::wall_if(dice.chance(wall_percent)));
    rock
}

/// Each cell goes with the majority of the nine around it; the border is wall.
fn smoothed(rock: &Rock) -> Rock {
    let cols = rock.cols;
    let mut next = Rock::new(rock.rows, cols);
    for row in 1..rock.rows - 1 {
        let band = &rock.tiles[(row - 1) * cols..];
        let in_column = |col: usize| {
            (0..3)
                .filter(|down| band[down * cols + col].is_wall())
                .count() as u8
        };
        let columns: Vec<u8> = (0..cols).map(in_column).collect();
        for (tile, walls) in next.tiles[row * cols + 1..]
            .iter_mut()
            .zip(columns.windows(3))
        {
            *tile = Tile::wall_if(walls.iter().sum::<u8>() >= 5);
        }
    }
    next
}

/// Fills the smallest regions, and tunnels from each other one towards the first.
fn connected(mut rock: Rock, dice: &mut Dice) -> Grid {
    // Whatever the noise did, there is room for a chase.
    let middle = |side: usize| side / 2 - 1..side / 2 + 2;
    rock.dig_area(middle(rock.rows), middle(rock.cols));
    let mut grid = rock.into_grid();
    let regions = Regions::new(&grid, &Moves::Four);
    let mut sizes = vec![0; regions.count()];
    let mut tops = Vec::new();
    for cell in grid.cells() {
        let Some(region) = regions.region(cell) else {
            continue;
        };
        if sizes[region as usize] == 0 {
            tops.push((region, cell));
        }
        sizes[region as usize] += 1;
    }
    let is_small = |region: u32| sizes[region as usize] < SMALLEST_REGION;
    for cell in grid
        .cells()
        .filter(|&cell| regions.region(cell).is_some_and(is_small))
    {
        grid.set(cell, Tile::WALL);
    }
    tops.retain(|&(region, _)| !is_small(region));
    for &(_, top) in &tops[1..] {
        tunnel(&mut grid, top, tops[0].1, dice);
    }
    grid
}

/// Digs from a region's first cell towards `target` until it meets open ground. Its cells all
/// come earlier in reading order, so what it meets is connected already.
fn tunnel(grid: &mut Grid, top: Cell, target: Cell, dice: &mut Dice) {
    let mut here = top;
    loop {
        let must_climb = here == top || here.col == target.col;
        if here.row > target.row && (must_climb || dice.chance(60)) {
            here.row -= 1;
        } else if here.col > target.col {
            here.col -= 1;
        } else {
            here.col += 1;
        }
        if !grid.set(here, Tile::FLOOR) {
            return;
        }
    }
}
