//! Jump point search, for 4-way and 8-way moves, over either source of jumps.
//!
//! Of all equally short paths it follows only those that make their diagonal moves (with 4-way
//! moves, their vertical ones) as early as they can. Such a path turns only at a jump point: a
//! cell just past a wall's corner, or one from which a branch of its run leads to such a cell.

use super::directions::{Directions, Pruning, Successors, direction_of, each, index_steps};
use super::{Expander, Masks, Reached, advance};
use crate::grid::{Cell, Cost, Grid, Moves, NEIGHBOURS, step_length};

/// How far a run goes: `n > 0` steps to a jump point, or `-n` steps to a dead end.
pub type Jump = i16;

pub trait Jumps {
    /// The run from a cell in `direction`, in which it has a legal move.
    fn jump(&self, from: Reached, direction: usize) -> Jump;
}

pub struct JumpExpander<'a, J> {
    jumps: J,
    masks: &'a [Directions],
    successors: &'static Successors,
    index_steps: [isize; 8],
    diagonals: bool,
    goal: Cell,
}

impl<'a, J> JumpExpander<'a, J> {
    pub fn new(
        jumps: J,
        (grid, masks): (&Grid, &'a Masks),
        moves: &Moves,
        pruning: Pruning,
        goal: Cell,
    ) -> Self {
        Self {
            jumps,
            masks: masks.all(),
            successors: Successors::of(moves, pruning),
            index_steps: index_steps(grid.cols()),
            diagonals: matches!(moves, Moves::Eight),
            goal,
        }
    }

    /// The first run of the canonical path from `cell` to the goal, were there no walls.
    #[inline(always)]
    fn towards_goal(&self, cell: Cell) -> (usize, i16) {
        const fn row_of(rows: i16) -> [usize; 3] {
            [
                direction_of(rows, -1),
                direction_of(if rows == 0 { 1 } else { rows }, 0),
                direction_of(rows, 1),
            ]
        }
        const BY_SIGNS: [[usize; 3]; 3] = [row_of(-1), row_of(0), row_of(1)];
        let offset = cell.offset_to(self.goal);
        let rows = offset.rows;
        let cols = if self.diagonals || rows == 0 {
            offset.cols
        } else {
            0
        };
        // Less one and unsigned, a side of zero is the longest and so is passed over.
        let less_one = |side: i16| side.unsigned_abs().wrapping_sub(1);
        let steps = less_one(rows).min(less_one(cols)).wrapping_add(1) as i16;
        (
            BY_SIGNS[(rows.signum() + 1) as usize][(cols.signum() + 1) as usize],
            steps,
        )
    }
}

impl<J: Jumps> Expander for JumpExpander<'_, J> {
    const JUMPS: bool = true;

    #[inline(always)]
    fn expand(&self, from: Reached, mut visit: impl FnMut(Reached, Cost)) {
        let lengths = NEIGHBOURS.map(step_length);
        let (goal_direction, goal_steps) = self.towards_goal(from.cell);
        for direction in each(self.successors.after(from.arrival, self.masks[from.index])) {
            let jump = self.jumps.jump(from, direction);
            let meets_goal = (direction == goal_direction) & (goal_steps <= jump.abs());
            let steps = if meets_goal { goal_steps } else { jump };
            if steps > 0 {
                let to = Reached {
                    cell: advance(from.cell, NEIGHBOURS[direction], steps),
                    index: from
                        .index
                        .wrapping_add_signed(self.index_steps[direction] * isize::from(steps)),
                    arrival: direction as u8,
                };
                visit(to, lengths[direction] * steps as u64);
            }
        }
    }
}
