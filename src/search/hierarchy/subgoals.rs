//! Subgoals: the cells at walls' convex corners, which are the only places where a shortest path
//! has to change its course.
//!
//! One cell *sees* another if every path between them that is as short as without walls is legal,
//! and passes no subgoal. Any two cells that do not see each other have a shortest path on which
//! each subgoal sees the next.
//!
//! T. Uras, S. Koenig and C. Hernández, *Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor
//! Grids*, ICAPS 2013.

use crate::grid::Cell;
use crate::search::expand::{Directions, StopLines, cell_on, first_run};
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};
use crate::search::prefetch::prefetch;

pub struct Subgoals {
    /// In reading order, by which they are numbered.
    pub cells: Vec<Cell>,
    /// For each 32 cells, a bit for each that is a subgoal, and the number of subgoals before them.
    marks: Vec<[u32; 2]>,
    /// Runs stop in front of walls.
    walls: StopLines,
}

/// Whether a cell with the 8-way moves `legal` has two straight ones without the diagonal between.
#[inline(always)]
pub fn is_subgoal(legal: Directions) -> bool {
    let straight = legal & 0x0F;
    straight & (straight >> 1 | straight << 3) & !(legal >> 4) != 0
}

impl Subgoals {
    /// How many `map` has.
    pub fn count(map: &MoveMap) -> usize {
        let in_chunk = |masks: &[Directions]| {
            masks
                .iter()
                .fold(0u8, |n, &legal| n.wrapping_add(is_subgoal(legal).into()))
        };
        map.masks
            .all()
            .chunks(128)
            .map(|masks| usize::from(in_chunk(masks)))
            .sum()
    }

    pub async fn build(map: &MoveMap, meter: &WorkMeter) -> Self {
        let (grid, masks) = (&map.grid, map.masks.all());
        let (mut cells, mut marks) = (Vec::new(), Vec::with_capacity(masks.len().div_ceil(32)));
        for (first, masks) in (0..).step_by(32).zip(masks.chunks(32)) {
            let mut bits = masks
                .iter()
                .rfold(0, |bits, &legal| bits << 1 | u32::from(is_subgoal(legal)));
            marks.push([bits, cells.len() as u32]);
            while bits != 0 {
                cells.push(grid.cell_at(first + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
            meter.spend(masks.len() as WorkUnits).await;
        }
        let walls = StopLines::by_masks(map, |legal| !legal, meter).await;
        Self {
            cells,
            marks,
            walls,
        }
    }

    /// The number of the subgoal at the cell of `index`, if there is one.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Option<u32> {
        self.is_at(index).then(|| self.number(index))
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.marks, index / 32);
    }

    #[inline(always)]
    fn is_at(&self, index: usize) -> bool {
        self.marks[index / 32][0] >> (index % 32) & 1 != 0
    }

    /// The number of the subgoal that is at the cell of `index`.
    #[inline(always)]
    pub fn number(&self, index: usize) -> u32 {
        let [bits, before] = self.marks[index / 32];
        before + (bits & !(!0 << (index % 32))).count_ones()
    }

    /// How many moves in `direction` are legal from `cell`.
    #[inline(always)]
    pub fn steps_to_wall(&self, cell: Cell, direction: usize) -> i16 {
        self.walls.steps_to_stop(cell, direction)
    }

    /// Whether the way from `from` to `to` by its [`bend`] is legal. It is if the one sees the other.
    #[inline(always)]
    pub fn is_direct(&self, map: &MoveMap, from: Cell, to: Cell) -> bool {
        let is_free = |from: Cell, to: Cell| {
            let (direction, steps) = first_run(from.offset_to(to), true);
            steps <= self.steps_to_wall(from, direction)
        };
        let bend = bend(from, to, map.has_diagonals());
        // The runs from `to` stay in the cache, while a search asks about many cells.
        is_free(to, bend) && is_free(from, bend)
    }
}

/// Where the way between two cells turns, if it makes its diagonal moves first, or with 4-way
/// moves its vertical ones.
#[inline(always)]
pub fn bend(from: Cell, to: Cell, diagonals: bool) -> Cell {
    let (direction, steps) = first_run(from.offset_to(to), diagonals);
    cell_on(from, direction, steps)
}
