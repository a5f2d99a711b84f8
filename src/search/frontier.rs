//! The one best-first step, which every method, observer and budget shares.

use super::expand::{Expander, Reached, Sink};
use super::labels::{Label, Labels, ORIGIN};
use super::queue::Queue;
use super::rank::{Rank, Ranking};
use super::{Observer, Side, Visit};
use crate::grid::{Cell, Cost, Grid, Moves};

/// The open and closed cells of a search that grows from one end.
pub(super) struct Frontier {
    side: Side,
    labels: Labels,
    /// Each cell's parent, kept only for jumps: after a single move the arrival tells it.
    /// The origin is its own.
    jump_parents: Vec<[u16; 2]>,
    queue: Queue,
    opened_count: u32,
}

/// The ground that a frontier grows on.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub grid: &'a Grid,
    pub moves: &'a Moves,
    /// No path costs more.
    pub dearest_path: Cost,
    /// How much a successor's key usually exceeds its parent's at most.
    pub queue_reach: u64,
}

/// A cell that has just been closed.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    pub cell: Cell,
    pub index: usize,
    pub g: Cost,
    pub rank: Rank,
}

impl Frontier {
    pub fn new(side: Side) -> Self {
        Self {
            side,
            labels: Labels::default(),
            jump_parents: Vec::new(),
            queue: Queue::new(),
            opened_count: 0,
        }
    }

    /// Forgets the last search and opens `origin`.
    #[inline(always)]
    pub fn restart<E: Expander>(
        &mut self,
        ground: Ground,
        origin: Cell,
        ranking: &impl Ranking,
        observer: &mut impl Observer,
    ) {
        let cells = ground.grid.tiles().len();
        self.labels.restart(cells, ground.dearest_path);
        let index = ground.grid.index(origin);
        if E::JUMPS {
            if self.jump_parents.len() < cells {
                self.jump_parents = vec![[0; 2]; cells];
            }
            self.jump_parents[index] = origin.into();
        }
        let (g, h) = (Cost::ZERO, ranking.h(origin, index));
        let rank = ranking.rank(origin, g, h, 0);
        self.labels
            .set(index, self.labels.origin().arriving_by(ORIGIN));
        self.queue.restart(rank, ground.queue_reach);
        self.opened_count = 0;
        let (f, side) = (ranking.f(g, h), self.side);
        observer.opened(&Visit {
            cell: origin,
            parent: None,
            g,
            h,
            f,
            rank,
            side,
        });
    }

    /// Closes the best open cell and, if `goes_on` says so, opens its successors.
    /// Returns `None` when no cell is open.
    #[inline(always)]
    pub fn step<E: Expander, O: Observer>(
        &mut self,
        ground: Ground,
        expander: &E,
        ranking: &impl Ranking,
        observer: &mut O,
        goes_on: impl FnOnce(Expansion) -> bool,
    ) -> Option<Expansion> {
        let (rank, index, label) = self.pop(ground.grid)?;
        self.labels.set(index, label.closed());
        let (cell, g, side) = (rank.cell(), self.labels.g(label), self.side);
        if O::LISTENS {
            let (parent, h) = (self.parent(ground, E::JUMPS, cell), ranking.h(cell, index));
            observer.expanded(&Visit {
                cell,
                parent,
                g,
                h,
                f: ranking.f(g, h),
                rank,
                side,
            });
        }
        let expansion = Expansion {
            cell,
            index,
            g,
            rank,
        };
        if !goes_on(expansion) {
            return Some(expansion);
        }
        let from = Reached {
            cell,
            index,
            arrival: label.arrival(),
        };
        let mut opener = Opener {
            frontier: self,
            ranking,
            observer,
            parent: cell,
            label,
            g,
            jumps: E::JUMPS,
        };
        expander.expand(from, &mut opener);
        Some(expansion)
    }

    /// A cell that was improved is in the queue twice, and its worse rank comes up once it is closed.
    #[inline(always)]
    fn pop(&mut self, grid: &Grid) -> Option<(Rank, usize, Label)> {
        let labels = &self.labels;
        loop {
            let rank = self
                .queue
                .pop(|rank| !labels.get(grid.index(rank.cell())).is_closed())?;
            let index = grid.index(rank.cell());
            let label = labels.get(index);
            if !label.is_closed() {
                return Some((rank, index, label));
            }
        }
    }

    /// The g of the cell at `index` and whether it is closed, if this frontier has reached it.
    pub fn reached(&self, index: usize) -> Option<(Cost, bool)> {
        let label = self.labels.seen(index)?;
        Some((self.labels.g(label), label.is_closed()))
    }

    /// Adds `from` and its ancestors to `points`, back to the origin.
    pub fn trace_back(&self, ground: Ground, jumps: bool, from: Cell, points: &mut Vec<Cell>) {
        let mut next = Some(from);
        while let Some(cell) = next {
            points.push(cell);
            next = self.parent(ground, jumps, cell);
        }
    }

    /// The cell from which the reached `cell` was reached; `None` for the origin.
    #[inline(always)]
    pub fn parent(&self, ground: Ground, jumps: bool, cell: Cell) -> Option<Cell> {
        let index = ground.grid.index(cell);
        if jumps {
            return Some(self.jump_parents[index].into()).filter(|&parent| parent != cell);
        }
        let &offset = ground
            .moves
            .offsets()
            .get(usize::from(self.labels.get(index).arrival()))?;
        // A backward search takes hops in reverse, but finds its neighbours all round.
        let came_reversed = self.side == Side::Backward && matches!(ground.moves, Moves::Hops(_));
        cell.offset(if came_reversed {
            offset
        } else {
            offset.reversed()
        })
    }
}

/// Opens the successors of `parent`.
struct Opener<'a, R, O> {
    frontier: &'a mut Frontier,
    ranking: &'a R,
    observer: &'a mut O,
    parent: Cell,
    label: Label,
    g: Cost,
    jumps: bool,
}

impl<R: Ranking, O: Observer> Sink for Opener<'_, R, O> {
    const IS_HOT: bool = R::IS_HOT;

    #[inline(always)]
    fn offer(&mut self, to: Reached, cost: Cost) {
        let Frontier {
            side,
            labels,
            jump_parents,
            queue,
            opened_count,
        } = self.frontier;
        let (ranking, offer) = (self.ranking, self.label.plus(cost));
        if !ranking.replaces(offer, labels.get(to.index), labels.floor()) {
            return;
        }
        labels.set(to.index, offer.arriving_by(to.arrival));
        if self.jumps {
            jump_parents[to.index] = self.parent.into();
        }
        *opened_count += 1;
        let (cell, g, h) = (to.cell, self.g + cost, ranking.h(to.cell, to.index));
        let rank = ranking.rank(cell, g, h, *opened_count);
        queue.push(rank);
        let (parent, f, side) = (Some(self.parent), ranking.f(g, h), *side);
        self.observer.opened(&Visit {
            cell,
            parent,
            g,
            h,
            f,
            rank,
            side,
        });
    }

    #[inline(always)]
    fn expect(&self, index: usize) {
        self.frontier.labels.expect(index);
        self.ranking.expect(index);
    }
}
