//! Each cell's legal moves, worked out once.

use super::directions::Directions;
use crate::grid::{Grid, Moves, NEIGHBOURS, Offset};

/// The legal 8-way moves out of each cell, of which the 4-way ones are a part. A wall has none.
pub struct Masks(Vec<Directions>);

impl Masks {
    pub fn new(grid: &Grid) -> Self {
        let cols = grid.cols();
        let mut masks = vec![0; grid.tiles().len()];
        let mut tile_rows = grid.tiles().chunks(cols);
        // The rows above, at and below the current one, with a wall at each end.
        let mut window = [(); 3].map(|()| vec![false; cols + 2]);
        let mut scroll = |window: &mut [Vec<bool>; 3]| {
            window.rotate_left(1);
            window[2].fill(false);
            for (open, tile) in window[2][1..]
                .iter_mut()
                .zip(tile_rows.next().unwrap_or(&[]))
            {
                *open = !tile.is_wall();
            }
        };
        scroll(&mut window);
        for row in masks.chunks_mut(cols) {
            scroll(&mut window);
            fill_row(row, &window);
        }
        Self(masks)
    }

    #[inline(always)]
    pub fn all(&self) -> &[Directions] {
        &self.0
    }
}

/// Has no branch, so that the compiler does sixteen cells at a time.
fn fill_row(masks: &mut [Directions], window: &[Vec<bool>; 3]) {
    let cols = masks.len();
    let shifted = |row: usize| [0, 1, 2].map(|col| &window[row][col..col + cols]);
    let [[a, b, c], [d, e, f], [g, h, i]] = [shifted(0), shifted(1), shifted(2)];
    for (col, mask) in masks.iter_mut().enumerate() {
        let around = [
            [a[col], b[col], c[col]],
            [d[col], e[col], f[col]],
            [g[col], h[col], i[col]],
        ];
        let is_open = |at: Offset| around[(at.rows + 1) as usize][(at.cols + 1) as usize];
        let mut legal = 0;
        for (direction, offset) in NEIGHBOURS.into_iter().enumerate() {
            legal |= u8::from(Moves::Eight.allows(offset, is_open)) << direction;
        }
        *mask = legal * u8::from(e[col]);
    }
}
