//! Distances from every cell to the nearest of some targets.

use super::Side;
use super::expand::{Expander, HopExpander, Lengths, Neighbours, Pruning, Reached};
use super::labels::{Arrival, ORIGIN};
use super::tables::Tables;
use crate::grid::{Cell, Cost, Moves};

/// The distance of a cell that reaches no target.
pub(super) const UNREACHED: u64 = u64::MAX;

/// Dijkstra's method without the order: cells wait in buckets no wider than the cheapest step,
/// so none in a bucket can improve another, and no bucket needs sorting.
#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    pub distances: Vec<u64>,
    buckets: Vec<Vec<Waiting>>,
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    distance: u64,
    cell: Cell,
    arrival: Arrival,
}

impl Flood {
    /// Fills the distances to `targets`.
    pub fn fill(&mut self, tables: &Tables, lengths: Lengths, targets: &[Cell]) {
        let Tables { grid, moves, .. } = tables;
        let side = Side::Backward;
        if let Moves::Hops(_) = moves {
            self.run(
                tables,
                &HopExpander {
                    grid,
                    moves,
                    lengths,
                    side,
                },
                lengths,
                targets,
            );
        } else {
            // In the coarsest units a diagonal is no longer than a straight step, and then paths
            // that are not canonical can be shorter.
            let is_octile = *moves == Moves::Four || lengths.straight > 2;
            let pruning = if is_octile {
                Pruning::Symmetric
            } else {
                Pruning::Nothing
            };
            let expander = Neighbours::new(tables.masked_grid(), moves, lengths, pruning, side);
            self.run(tables, &expander, lengths, targets);
        }
    }

    fn run(
        &mut self,
        tables: &Tables,
        expander: &impl Expander,
        lengths: Lengths,
        targets: &[Cell],
    ) {
        let grid = &tables.grid;
        let shift = lengths.straight.ilog2();
        // A bucket is over half a step wide.
        let ring =
            (2 * tables.moves.dearest_step(grid).whole_steps() as usize + 4).next_power_of_two();
        self.buckets.resize_with(ring, Vec::new);
        self.distances.clear();
        self.distances.resize(grid.tiles().len(), UNREACHED);
        let (distances, buckets) = (&mut self.distances[..], &mut self.buckets[..]);
        for &cell in targets.iter().filter(|&&cell| grid.is_open(cell)) {
            distances[grid.index(cell)] = 0;
            buckets[0].push(Waiting {
                distance: 0,
                cell,
                arrival: ORIGIN,
            });
        }
        let (mut turn, mut idle_turns) = (0, 0);
        while idle_turns < ring {
            let mut bucket = std::mem::take(&mut buckets[turn]);
            idle_turns = if bucket.is_empty() { idle_turns + 1 } else { 0 };
            for Waiting {
                distance,
                cell,
                arrival,
            } in bucket.drain(..)
            {
                let index = grid.index(cell);
                if distance != distances[index] {
                    continue;
                }
                expander.expand(
                    Reached {
                        cell,
                        index,
                        arrival,
                    },
                    &mut |to: Reached, cost: Cost| {
                        let distance = distance + cost.0;
                        if distance < distances[to.index] {
                            distances[to.index] = distance;
                            let waiting = Waiting {
                                distance,
                                cell: to.cell,
                                arrival: to.arrival,
                            };
                            buckets[(distance >> shift) as usize & (ring - 1)].push(waiting);
                        }
                    },
                );
            }
            buckets[turn] = bucket;
            turn = (turn + 1) & (ring - 1);
        }
    }
}
