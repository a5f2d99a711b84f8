//! Which subgoals a subgoal sees: the edges of the graph that is contracted.

use super::subgoals::{Subgoals, is_subgoal};
use crate::grid::Cell;
use crate::search::expand::{Reached, StopLines, branches, each};
use crate::search::move_map::MoveMap;
use crate::search::pacing::WorkMeter;

pub struct Sight<'a> {
    map: &'a MoveMap,
    subgoals: &'a Subgoals,
    /// Runs stop at subgoals, and in front of walls.
    stops: StopLines,
}

impl<'a> Sight<'a> {
    pub async fn build(map: &'a MoveMap, subgoals: &'a Subgoals, meter: &WorkMeter) -> Self {
        let stops_at = |legal| if is_subgoal(legal) { !0 } else { !legal };
        Self {
            map,
            subgoals,
            stops: StopLines::by_masks(map, stops_at, meter).await,
        }
    }

    /// Calls `visit` with the number and the cell of each subgoal that `cell` sees. Returns how many
    /// runs it looked along.
    pub fn seen_from(&self, cell: Cell, mut visit: impl FnMut(u32, Cell)) -> usize {
        let (map, cols) = (self.map, self.map.grid.cols());
        let origin = Reached {
            cell,
            index: map.grid.index(cell),
            arrival: 0,
        };
        // Tells of a subgoal within `limit` at the end of a run, and returns how far the run is free.
        let mut look = |from: Reached, direction: usize, length: i16, limit: i16| {
            let end = from.moved(direction, length, cols);
            let subgoal = self.subgoals.at(end.index);
            if let Some(subgoal) = subgoal.filter(|_| length <= limit) {
                visit(subgoal, end.cell);
            }
            limit.min(length - i16::from(subgoal.is_some()))
        };
        let legal = map.masks.all()[origin.index] & if map.has_diagonals() { !0 } else { 0x0F };
        let (mut free, mut runs) = ([0; 8], 8);
        for direction in each(legal) {
            let length = self.stops.run_length(cell, direction);
            free[direction] = look(origin, direction, length, length);
        }
        for direction in each(legal) {
            let Some(branches) = branches(direction, map.has_diagonals()) else {
                continue;
            };
            // Each branch sees no further than those before it.
            let (mut limits, mut from) = (branches.map(|branch| free[branch]), origin);
            for _ in 0..free[direction] {
                from = from.moved(direction, 1, cols);
                for (limit, branch) in limits.iter_mut().zip(branches) {
                    *limit = look(
                        from,
                        branch,
                        self.stops.steps_to_stop(from.cell, branch),
                        *limit,
                    );
                }
                runs += 2;
                if limits == [0, 0] {
                    break;
                }
            }
        }
        runs
    }
}
