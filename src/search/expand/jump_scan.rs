//! JPS: jumps found as the search runs, straight ones a word at a time and the others cell by cell.

use super::directions::{DOWN, Directions, LEFT, RIGHT, UP, branches, index_steps, passed_corner};
use super::jump::{Jump, Jumps};
use super::stop_lines::StopLines;
use super::{Masks, Reached};
use crate::grid::{Grid, Moves};

/// What scanning reads: a byte and a half a cell, and no distances.
pub struct ScanBits {
    stops: StopLines,
    /// For each cell, the straight directions whose run ends at a jump point.
    leads: Vec<Directions>,
}

impl ScanBits {
    pub fn new(grid: &Grid, masks: &Masks) -> Self {
        let cols = grid.cols();
        let mut leads = vec![0; grid.tiles().len()];
        let (mut above, mut below) = (vec![0; cols], vec![0; cols]);
        for (leads, masks) in leads.chunks_mut(cols).zip(masks.all().chunks(cols)) {
            for ((leads, &legal), ahead) in leads.iter_mut().zip(masks).zip(&mut above) {
                *leads = corners(legal);
                *leads |= pass_on::<UP>(*leads, legal, ahead);
            }
            // A row's two ways are carried side by side, since each waits on its last result.
            let (mut left, mut right) = (0, 0);
            for (col, mirror) in (0..cols).zip((0..cols).rev()) {
                leads[col] |= pass_on::<LEFT>(leads[col], masks[col], &mut left);
                leads[mirror] |= pass_on::<RIGHT>(leads[mirror], masks[mirror], &mut right);
            }
        }
        for (leads, masks) in leads.chunks_mut(cols).zip(masks.all().chunks(cols)).rev() {
            for ((leads, &legal), ahead) in leads.iter_mut().zip(masks).zip(&mut below) {
                *leads |= pass_on::<DOWN>(*leads, legal, ahead);
            }
        }
        Self {
            stops: StopLines::new(grid, masks),
            leads,
        }
    }
}

/// In the high four bits, the straight directions for which a cell is a jump point.
#[inline(always)]
fn corners(legal: Directions) -> u8 {
    let bit = |direction: usize| u8::from(passed_corner(direction, legal)) << (direction + 4);
    bit(UP) | bit(RIGHT) | bit(DOWN) | bit(LEFT)
}

/// A cell's lead in `DIRECTION`, given whether a run finds a jump point from the cell `ahead` on.
/// Leaves the same about this cell in `ahead`.
#[inline(always)]
fn pass_on<const DIRECTION: usize>(corners: u8, legal: Directions, ahead: &mut u8) -> Directions {
    let lead = *ahead & legal & 1 << DIRECTION;
    *ahead = lead | corners >> 4;
    lead
}

pub struct Scanner<'a> {
    bits: &'a ScanBits,
    masks: &'a [Directions],
    index_steps: [isize; 8],
    diagonals: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(bits: &'a ScanBits, (grid, masks): (&Grid, &'a Masks), moves: &Moves) -> Self {
        Self {
            bits,
            masks: masks.all(),
            index_steps: index_steps(grid.cols()),
            diagonals: matches!(moves, Moves::Eight),
        }
    }
}

impl Jumps for Scanner<'_> {
    #[inline(always)]
    fn legal(&self, index: usize) -> Directions {
        self.masks[index]
    }

    #[inline(always)]
    fn jump(&self, from: Reached, direction: usize) -> Jump {
        let leads = &self.bits.leads[..self.masks.len()];
        let Some([first, second]) = branches(direction, self.diagonals) else {
            let steps = self.bits.stops.run_length(from.cell, direction);
            return if leads[from.index] & 1 << direction != 0 {
                steps
            } else {
                -steps
            };
        };
        let (mut index, mut steps) = (from.index, 0);
        loop {
            index = index.wrapping_add_signed(self.index_steps[direction]);
            steps += 1;
            let branches_off = leads[index] & (1 << first | 1 << second);
            if branches_off | !self.masks[index] & 1 << direction != 0 {
                return if branches_off != 0 { steps } else { -steps };
            }
        }
    }
}
