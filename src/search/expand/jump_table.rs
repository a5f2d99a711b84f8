//! JPS+: every cell's eight jumps, worked out in advance.

use super::directions::{DOWN, Directions, LEFT, RIGHT, UP, branches, index_steps, passed_corner};
use super::jump::{Jump, Jumps};
use super::{Masks, Reached};
use crate::grid::{Grid, Moves};
use crate::search::prefetch::prefetch;

pub struct JumpTable(Vec<[Jump; 8]>);

impl JumpTable {
    pub fn new(grid: &Grid, masks: &Masks, moves: &Moves) -> Self {
        let mut table = vec![[0; 8]; grid.tiles().len()];
        if matches!(moves, Moves::Eight) {
            sweep::<true>(&mut table, masks.all(), grid.cols());
        } else {
            sweep::<false>(&mut table, masks.all(), grid.cols());
        }
        Self(table)
    }
}

/// A cell's jump follows from that of the next cell in the same direction, so each direction is
/// filled against its own way, after the directions that branch off it.
fn sweep<const DIAGONALS: bool>(table: &mut [[Jump; 8]], masks: &[Directions], cols: usize) {
    let index_steps = index_steps(cols);
    let mut fill = |index: usize, direction: usize| {
        if masks[index] >> direction & 1 == 0 {
            return;
        } else if !DIAGONALS && direction >= 4 {
            // Never taken, but whether it is legal tells where the corners are.
            return table[index][direction] = -1;
        }
        let next = index.wrapping_add_signed(index_steps[direction]);
        let beyond = &table[next];
        let is_jump_point = match branches(direction, DIAGONALS) {
            Some([first, second]) => (beyond[first] > 0) | (beyond[second] > 0),
            None => passed_corner(direction, masks[next]),
        };
        let longer = beyond[direction] + if beyond[direction] > 0 { 1 } else { -1 };
        table[index][direction] = if is_jump_point { 1 } else { longer };
    };
    for start in (0..masks.len()).step_by(cols) {
        (start..start + cols)
            .rev()
            .for_each(|index| fill(index, RIGHT));
        for index in start..start + cols {
            fill(index, LEFT);
            fill(index, UP);
            fill(index, UP + 4);
            fill(index, LEFT + 4);
        }
    }
    for index in (0..masks.len()).rev() {
        fill(index, DOWN);
        fill(index, DOWN + 4);
        fill(index, RIGHT + 4);
    }
}

/// The directions whose jump passes `test`; a few vector instructions.
#[inline(always)]
fn directions_where(jumps: &[Jump; 8], test: impl Fn(Jump) -> bool) -> Directions {
    (0..8).fold(0, |set, direction| {
        set | u8::from(test(jumps[direction])) << direction
    })
}

impl Jumps for &JumpTable {
    #[inline(always)]
    fn legal(&self, index: usize) -> Directions {
        directions_where(&self.0[index].map(Jump::abs), |steps| steps > 0)
    }

    #[inline(always)]
    fn jumps(&self, from: Reached, wanted: Directions) -> ([Jump; 8], Directions) {
        let jumps = self.0[from.index];
        (jumps, wanted & directions_where(&jumps, |jump| jump > 0))
    }

    #[inline(always)]
    fn expect(&self, index: usize) {
        prefetch(&self.0, index);
    }

    #[inline(always)]
    fn jump(&self, from: Reached, direction: usize) -> Jump {
        self.0[from.index][direction]
    }
}
