//! For every cell, the subgoals that it reaches by one leg: a run along a *trunk*, which is a
//! diagonal or with 4-way moves a column, and then a run along one of the trunk's two branches.
//!
//! A cell has the legs of the next cell on its trunk and at most two more, so each line of the grid
//! has one list, of which every cell takes a part. A query then joins the graph without scanning.

use super::subgoals::{Subgoals, is_subgoal};
use crate::grid::{Cell, NEIGHBOURS};
use crate::search::expand::{DOWN, Directions, UP, branches, passed_corner};
use crate::search::labels::Arrival;
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};
use crate::search::prefetch::prefetch;

/// Past this many legs a trunk ends at a subgoal on it, whose own legs carry it on. Otherwise each
/// corner of a long diagonal wall would offer all those after it.
const MOST_TURNING_LEGS: usize = 48;

/// The subgoals at which legs end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LegEnds {
    /// The first on each run, so that a cell has a leg to every subgoal that it sees.
    Any,
    /// Those at which a run has just passed a corner, as in jump point search.
    Turning,
}

/// The node that a leg leads to, above eight bits for its last step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leg(u32);

impl Leg {
    /// Ends a list.
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn node(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub fn arrival(self) -> Arrival {
        self.0 as Arrival
    }
}

/// For each trunk, how far before the end of its line's list a cell's legs start.
pub type LegPlaces = [u16; 4];

pub struct Legs {
    places: Vec<LegPlaces>,
    legs: Vec<Leg>,
    /// For each trunk, where the list of each line ends.
    ends: [Vec<u32>; 4],
    /// For each trunk, what a row adds to a column to give the number of its line.
    slopes: [i16; 4],
    last_row: usize,
}

impl Legs {
    pub const WORK_A_CELL: WorkUnits = 20;

    /// The directions of the trunks.
    pub fn trunks(diagonals: bool) -> &'static [usize] {
        if diagonals {
            &[4, 5, 6, 7]
        } else {
            &[UP, DOWN]
        }
    }

    /// `node_of` gives the node of each subgoal.
    pub async fn build(
        map: &MoveMap,
        subgoals: &Subgoals,
        kind: LegEnds,
        node_of: impl Fn(u32) -> u32,
        meter: &WorkMeter,
    ) -> Self {
        let (rows, cols) = (map.grid.rows(), map.grid.cols());
        let mut all = Self {
            places: vec![LegPlaces::default(); rows * cols],
            legs: Vec::new(),
            ends: Default::default(),
            slopes: [0; 4],
            last_row: rows - 1,
        };
        let leg_to =
            |index, arrival: usize| Leg(node_of(subgoals.number(index)) << 8 | arrival as u32);
        for (trunk, &direction) in Self::trunks(map.has_diagonals()).iter().enumerate() {
            let way = NEIGHBOURS[direction];
            all.slopes[trunk] = -way.rows * way.cols;
            let mut sweep = Sweep {
                map,
                kind,
                direction,
                lines: vec![vec![Leg::NONE]; cols + 2 * all.last_row],
                lengths: vec![0; cols + 2 * all.last_row],
                leads: [(); 2].map(|()| vec![Leg::NONE; cols]),
                ahead: vec![Leg::NONE; cols],
            };
            for count in 0..rows {
                let row = if way.rows < 0 {
                    count
                } else {
                    rows - 1 - count
                };
                let first_line = all.line(Cell::new(row as u16, 0), trunk);
                let places = &mut all.places[row * cols..][..cols];
                let set_place = |col: usize, place| places[col][trunk] = place;
                sweep.add_row(row, first_line, leg_to, set_place);
                meter.spend(Self::WORK_A_CELL / 4 * cols as WorkUnits).await;
            }
            for line in sweep.lines {
                all.legs.extend(line.iter().rev());
                all.ends[trunk].push(all.legs.len() as u32);
                meter.spend(20 + 7 * line.len() as WorkUnits).await;
            }
        }
        all
    }

    /// The lists of all lines, one after the other.
    #[inline(always)]
    pub fn all(&self) -> &[Leg] {
        &self.legs
    }

    #[inline(always)]
    pub fn places(&self, index: usize) -> LegPlaces {
        self.places[index]
    }

    #[inline(always)]
    pub fn prefetch_places(&self, index: usize) {
        prefetch(&self.places, index);
    }

    /// The legs of `cell`, which has `index`, are about to be read.
    #[inline(always)]
    pub fn prefetch_from(&self, cell: Cell, index: usize, diagonals: bool) {
        for trunk in 0..Self::trunks(diagonals).len() {
            prefetch(&self.legs, self.first(cell, self.places[index], trunk));
        }
    }

    /// The legs of `cell`, which has `places`, along `trunk` and along its two branches.
    #[inline(always)]
    pub fn along(
        &self,
        cell: Cell,
        places: LegPlaces,
        trunk: usize,
    ) -> impl Iterator<Item = Leg> + Clone {
        let legs = self.legs[self.first(cell, places, trunk)..].iter();
        legs.copied().take_while(|&leg| leg != Leg::NONE)
    }

    /// Where in [`Self::all`] those of [`Self::along`] start.
    #[inline(always)]
    pub fn first(&self, cell: Cell, places: LegPlaces, trunk: usize) -> usize {
        let trunk = trunk % 4;
        self.ends[trunk][self.line(cell, trunk)] as usize - usize::from(places[trunk])
    }

    #[inline(always)]
    fn line(&self, cell: Cell, trunk: usize) -> usize {
        let shift = self.slopes[trunk] * cell.row as i16;
        (self.last_row + usize::from(cell.col)).wrapping_add_signed(shift.into())
    }
}

/// Makes the lists of one trunk, row by row against its direction, so each is made backwards.
struct Sweep<'a> {
    map: &'a MoveMap,
    kind: LegEnds,
    direction: usize,
    lines: Vec<Vec<Leg>>,
    /// For each line, the legs since its last [`Leg::NONE`].
    lengths: Vec<usize>,
    /// For each branch, the leg along it from each cell of the row.
    leads: [Vec<Leg>; 2],
    /// For each column, the leg of a vertical run that enters the last row.
    ahead: Vec<Leg>,
}

impl Sweep<'_> {
    fn add_row(
        &mut self,
        row: usize,
        first_line: usize,
        leg_to: impl Fn(usize, usize) -> Leg,
        mut set_place: impl FnMut(usize, u16),
    ) {
        let (cols, kind, direction) = (self.map.grid.cols(), self.kind, self.direction);
        let masks = &self.map.masks.all()[row * cols..][..cols];
        let leg_to = |col: usize, arrival| leg_to(row * cols + col, arrival);
        let branches = branches(direction, self.map.has_diagonals()).unwrap_or_default();
        for (leads, branch) in self.leads.iter_mut().zip(branches) {
            let is_end: [bool; 256] = std::array::from_fn(|legal| match kind {
                LegEnds::Any => is_subgoal(legal as Directions),
                LegEnds::Turning => passed_corner(branch, legal as Directions),
            });
            let mut pass_on = |col: usize, ahead: &mut Leg| {
                let legal = masks[col];
                leads[col] = if legal >> branch & 1 != 0 {
                    *ahead
                } else {
                    Leg::NONE
                };
                *ahead = match is_end[usize::from(legal)] {
                    true => leg_to(col, branch),
                    false => leads[col],
                };
            };
            let mut ahead = Leg::NONE;
            match NEIGHBOURS[branch].cols {
                0 => (0..)
                    .zip(&mut self.ahead)
                    .for_each(|(col, ahead)| pass_on(col, ahead)),
                1 => (0..cols).rev().for_each(|col| pass_on(col, &mut ahead)),
                _ => (0..cols).for_each(|col| pass_on(col, &mut ahead)),
            }
        }
        let most = match kind {
            LegEnds::Any => 0,
            LegEnds::Turning => MOST_TURNING_LEGS,
        };
        let lines = self.lines[first_line..]
            .iter_mut()
            .zip(&mut self.lengths[first_line..]);
        for (col, (&legal, (line, length))) in masks.iter().zip(lines).enumerate() {
            if legal >> direction & 1 == 0 && std::mem::take(length) > 0 {
                line.push(Leg::NONE);
            }
            for lead in [self.leads[0][col], self.leads[1][col]] {
                if lead != Leg::NONE {
                    line.push(lead);
                    *length += 1;
                }
            }
            set_place(col, line.len() as u16);
            if is_subgoal(legal) && *length >= most {
                line.extend([Leg::NONE, leg_to(col, direction)]);
                *length = 1;
            }
        }
    }
}
