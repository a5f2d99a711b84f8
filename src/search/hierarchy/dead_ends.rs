//! Where each leg can lead. A canonical path only ever turns towards the wall that it has passed, so
//! most legs into a rough wall's nooks come to an end there, and a search for a goal elsewhere can
//! leave them out.

use super::legs::{Leg, Legs};
use super::subgoals::Subgoals;
use crate::grid::{Cell, Grid};
use crate::search::expand::{branches, cell_on, each};
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};

/// A rectangle in coarse rows and columns of seven bits: how far it is from each edge of the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reach([u8; 4]);

impl Reach {
    const EVERYWHERE: Self = Self([0; 4]);
    const NOWHERE: Self = Self([0x7F; 4]);

    #[inline(always)]
    pub fn of(cell: Cell, grid: &Grid) -> Self {
        let side = grid.rows().max(grid.cols());
        let shift = side.next_power_of_two().ilog2().saturating_sub(7);
        let [row, col] = [cell.row, cell.col].map(|at| (at >> shift) as u8);
        Self([row, col, 0x7F - row, 0x7F - col])
    }

    /// Compares all four sides at once: none borrows from the bit above it.
    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        const SPARE: u32 = 0x8080_8080;
        ((u32::from_le_bytes(other.0) | SPARE) - u32::from_le_bytes(self.0)) & SPARE == SPARE
    }

    fn joined(self, other: Self) -> Self {
        Self(std::array::from_fn(|side| self.0[side].min(other.0[side])))
    }
}

/// For each of [`Legs::all`], the cells at which a canonical path that takes it can end.
/// `trunks_after` gives the trunks on which it goes on.
pub async fn reaches(
    map: &MoveMap,
    subgoals: &Subgoals,
    legs: &Legs,
    trunks_after: impl Fn(Leg) -> u8,
    meter: &WorkMeter,
) -> Vec<Reach> {
    // For each subgoal and trunk, everywhere until all its legs are known to end.
    let mut known = vec![[Reach::EVERYWHERE; 4]; subgoals.cells.len()];
    let reach_of = |known: &[[Reach; 4]], leg: Leg| {
        let onward = each(trunks_after(leg)).map(|trunk| known[leg.node()][trunk]);
        onward.fold(Reach::NOWHERE, Reach::joined)
    };
    let trunks = Legs::trunks(map.has_diagonals());
    // Each pass finds dead ends at least one leg deeper, of which there are ever fewer.
    let mut found = usize::MAX;
    while found > known.len() / 64 {
        found = 0;
        for (node, &cell) in subgoals.cells.iter().enumerate() {
            let (places, mut work) = (legs.places(map.grid.index(cell)), 80);
            for (trunk, &direction) in trunks.iter().enumerate() {
                let beyond = legs
                    .along(cell, places, trunk)
                    .map(|leg| reach_of(&known, leg));
                if known[node][trunk] == Reach::EVERYWHERE
                    && beyond.clone().all(|reach| reach != Reach::EVERYWHERE)
                {
                    let (direct, steps) = direct_reach(map, subgoals, cell, direction);
                    known[node][trunk] = beyond.fold(direct, Reach::joined);
                    found += usize::from(known[node][trunk] != Reach::EVERYWHERE);
                    work += 30 + 10 * steps as WorkUnits;
                }
            }
            meter.spend(work).await;
        }
    }
    let mut reaches = Vec::with_capacity(legs.all().len());
    for part in legs.all().chunks(1024) {
        reaches.extend(part.iter().map(|&leg| match leg {
            Leg::NONE => Reach::NOWHERE,
            _ => reach_of(&known, leg),
        }));
        meter.spend(5 * part.len() as WorkUnits).await;
    }
    reaches
}

/// The cells on the trunk from `cell` in `direction` and on its branches, and the trunk's length.
fn direct_reach(map: &MoveMap, subgoals: &Subgoals, cell: Cell, direction: usize) -> (Reach, i16) {
    let steps = subgoals.steps_to_wall(cell, direction);
    let mut reach = Reach::of(cell, &map.grid);
    for step in 0..=steps {
        let from = cell_on(cell, direction, step);
        for branch in branches(direction, map.has_diagonals()).unwrap_or_default() {
            let end = cell_on(from, branch, subgoals.steps_to_wall(from, branch));
            reach = reach.joined(Reach::of(end, &map.grid));
        }
    }
    (reach, steps)
}
