//! Perfect mazes, dug depth first.

use super::{Dice, Rock};
use crate::grid::{Cell, Grid, Moves};

pub(super) fn maze(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    // Junctions lie on odd rows and columns, which fills an odd size exactly.
    let odd = |side: usize| side - 1 + side % 2;
    let mut rock = Rock::new(odd(rows), odd(cols));
    let mut trail = vec![Cell::new(1, 1)];
    rock.dig(trail[0]);
    while let Some(&here) = trail.last() {
        let (mut ways, mut count) = ([(here, here); 4], 0);
        for &way in Moves::Four.offsets() {
            let Some(door) = here.offset(way) else {
                continue;
            };
            let Some(next) = door.offset(way) else {
                continue;
            };
            let is_inside = usize::from(next.row) < rock.rows && usize::from(next.col) < rock.cols;
            if is_inside && !rock.is_dug(next) {
                ways[count] = (door, next);
                count += 1;
            }
        }
        if count == 0 {
            trail.pop();
        } else {
            let (door, next) = ways[dice.below(count)];
            rock.dig(door);
            rock.dig(next);
            trail.push(next);
        }
    }
    stretched(&rock, rows, cols)
}

/// Reaches an even size by drawing one line of walls, near the middle, twice.
fn stretched(maze: &Rock, rows: usize, cols: usize) -> Grid {
    let source = |index: usize, side: usize| {
        let doubled = (side / 2) & !1;
        index - usize::from(side.is_multiple_of(2) && index > doubled)
    };
    let mut rock = Rock::new(rows, cols);
    for (row, tiles) in rock.tiles.chunks_mut(cols).enumerate() {
        let from = &maze.tiles[source(row, rows) * maze.cols..];
        for (col, tile) in tiles.iter_mut().enumerate() {
            *tile = from[source(col, cols)];
        }
    }
    rock.into_grid()
}
