//! JPS: jumps found as the search runs, by scanning lines of bits.

use std::sync::Arc;

use super::Reached;
use super::directions::{DOWN, Directions, LEFT, RIGHT, UP, branches, index_steps, passed_corner};
use super::jump::{Jump, Jumps};
use super::mending::{cells_around, mend_backwards};
use super::stop_lines::StopLines;
use crate::grid::Cell;
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};
use crate::search::prefetch::prefetch;
use crate::search::table::Mendable;

/// What scanning reads: two and a half bytes a cell, and no distances.
#[derive(Clone)]
pub struct ScanBits {
    stops: StopLines,
    /// For each cell, the straight directions whose run ends at a jump point, and its [`corners`].
    leads: Vec<Directions>,
}

impl Mendable for ScanBits {
    const WORK_A_CELL: WorkUnits = 2 + StopLines::WORK_A_CELL;
    const MENDING_A_LINE: WorkUnits = 8;

    async fn build(map: Arc<MoveMap>, meter: WorkMeter) -> Self {
        let (masks, cols, diagonals) = (map.masks.all(), map.grid.cols(), map.has_diagonals());
        let mut leads = vec![0; masks.len()];
        let (mut above, mut below) = (vec![0; cols], vec![0; cols]);
        for (leads, masks) in leads.chunks_mut(cols).zip(masks.chunks(cols)) {
            lead_level_and_up(leads, masks, &mut above);
            meter.spend(2 * cols as WorkUnits).await;
        }
        for (leads, masks) in leads.chunks_mut(cols).zip(masks.chunks(cols)).rev() {
            for ((leads, &legal), ahead) in leads.iter_mut().zip(masks).zip(&mut below) {
                *leads |= pass_on::<DOWN>(*leads, legal, ahead);
            }
        }
        let stops_of_row = |row: usize, stops: &mut [Directions]| {
            let cells = leads[row * cols..].iter().zip(&masks[row * cols..]);
            for (stops, (&leads, &legal)) in stops.iter_mut().zip(cells) {
                *stops = stops_at(leads, legal, diagonals);
            }
        };
        let stops =
            StopLines::build(&map.grid, map.moves.offsets().len(), stops_of_row, &meter).await;
        Self { stops, leads }
    }

    fn mend(&mut self, map: &MoveMap, edits: &[Cell]) {
        let (grid, masks, diagonals) = (&map.grid, map.masks.all(), map.has_diagonals());
        let Self { stops, leads } = self;
        let mut renew_stops = |cell: Cell, new: Directions, changed: Directions| {
            for direction in
                (0..map.moves.offsets().len()).filter(|direction| changed >> direction & 1 != 0)
            {
                stops.set(cell, direction, new >> direction & 1 != 0);
            }
        };
        for cell in cells_around(grid, edits, 1) {
            let index = grid.index(cell);
            leads[index] = leads[index] & 0x0F | corners(masks[index]);
            renew_stops(cell, stops_at(leads[index], masks[index], diagonals), !0);
        }
        for (direction, step) in index_steps(grid.cols()).into_iter().enumerate().take(4) {
            mend_backwards(
                grid,
                cells_around(grid, edits, 2),
                direction,
                |cell, index| {
                    let (old, legal, bit) = (leads[index], masks[index], 1 << direction);
                    let has_lead = legal & bit != 0
                        && leads[index.wrapping_add_signed(step)] & (bit | bit << 4) != 0;
                    leads[index] = old & !bit | u8::from(has_lead) << direction;
                    let [before, after] =
                        [old, leads[index]].map(|leads| stops_at(leads, legal, diagonals));
                    if before != after {
                        renew_stops(cell, after, before ^ after);
                    }
                    old != leads[index]
                },
            );
        }
    }
}

impl ScanBits {
    /// A query from `start` is about to start.
    #[inline(always)]
    pub fn prefetch_start(&self, map: &MoveMap, start: Cell) {
        prefetch(&self.leads, map.grid.index(start));
        self.stops.prefetch_around(start);
    }
}

/// Fills one row of leads but for the downward ones. `above` is carried from the row before.
fn lead_level_and_up(leads: &mut [Directions], masks: &[Directions], above: &mut [u8]) {
    for ((leads, &legal), ahead) in leads.iter_mut().zip(masks).zip(above) {
        *leads = corners(legal);
        *leads |= pass_on::<UP>(*leads, legal, ahead);
    }
    // A row's two ways are carried side by side, since each waits on its last result.
    let (mut left, mut right, cols) = (0, 0, leads.len());
    for (col, mirror) in (0..cols).zip((0..cols).rev()) {
        leads[col] |= pass_on::<LEFT>(leads[col], masks[col], &mut left);
        leads[mirror] |= pass_on::<RIGHT>(leads[mirror], masks[mirror], &mut right);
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

/// The directions in which a run stops at a cell: at a jump point, or in front of a wall.
#[inline(always)]
fn stops_at(leads: Directions, legal: Directions, diagonals: bool) -> Directions {
    let is_jump_point = |direction: usize| match branches(direction, diagonals) {
        Some([first, second]) => (leads >> first | leads >> second) & 1,
        None => leads >> (direction + 4) & 1,
    };
    (0..8).fold(!legal, |stops, direction| {
        stops | is_jump_point(direction) << direction
    })
}

pub struct Scanner<'a> {
    bits: &'a ScanBits,
    masks: &'a [Directions],
    cols: usize,
    diagonals: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(bits: &'a ScanBits, map: &'a MoveMap) -> Self {
        Self {
            bits,
            masks: map.masks.all(),
            cols: map.grid.cols(),
            diagonals: map.has_diagonals(),
        }
    }
}

impl Jumps for Scanner<'_> {
    #[inline(always)]
    fn prefetch(&self, index: usize) {
        prefetch(self.masks, index);
        prefetch(&self.bits.leads, index);
    }

    #[inline(always)]
    fn legal(&self, index: usize) -> Directions {
        self.masks[index]
    }

    #[inline(always)]
    fn jump(&self, from: Reached, direction: usize) -> Jump {
        let (leads, stops) = (&self.bits.leads, &self.bits.stops);
        let Some([first, second]) = branches(direction, self.diagonals) else {
            let steps = stops.run_length(from.cell, direction);
            return if leads[from.index] & 1 << direction != 0 {
                steps
            } else {
                -steps
            };
        };
        let branches_off = |steps| {
            leads[from.moved(direction, steps, self.cols).index] & (1 << first | 1 << second) != 0
        };
        // Among many walls most runs end at once.
        if branches_off(1) {
            return 1;
        }
        let steps = stops.run_length(from.cell, direction);
        if branches_off(steps) { steps } else { -steps }
    }
}
