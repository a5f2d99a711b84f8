//! One search in progress: picks the expander and ranking, and drives the frontiers.

use super::estimate::{AnyEstimate, Linear, WithLandmarks};
use super::expand::{Expander, HopExpander, JumpExpander, Lengths, Neighbours, Pruning, Scanner};
use super::frontier::{Expansion, Frontier, Ground};
use super::plan::Plan;
use super::rank::{Exact, General, Ranking};
use super::tables::Tables;
use super::{Algorithm, Heuristic, NoPath, Observer, Side, Ties, Weight};
use crate::grid::{Cell, Cost, Moves};

/// How far a search has come.
pub(super) struct Progress {
    pub start: Cell,
    pub goal: Cell,
    pub explored: u64,
    /// The cell where the frontiers meet, which for a single one is the goal.
    pub end: Option<Result<Cell, NoPath>>,
    started: bool,
    /// The cheapest meeting of two frontiers so far.
    meeting: Option<(Cost, Cell)>,
}

impl Progress {
    pub fn new(start: Cell, goal: Cell, end: Option<Result<Cell, NoPath>>) -> Self {
        Self {
            start,
            goal,
            explored: 0,
            end,
            started: false,
            meeting: None,
        }
    }
}

/// All that one stretch of a search works with.
pub(super) struct Query<'a, O> {
    pub tables: &'a Tables,
    pub plan: &'a Plan,
    pub frontiers: &'a mut [Frontier; 2],
    pub progress: &'a mut Progress,
    pub observer: &'a mut O,
    /// The count of expansions at which to pause.
    pub limit: u64,
}

impl Plan {
    pub fn ground<'a>(&self, tables: &'a Tables) -> Ground<'a> {
        let queue_reach = match self.settings.algorithm {
            Algorithm::BreadthFirst | Algorithm::DepthFirst => 0,
            Algorithm::Jps | Algorithm::JpsPlus => Cost::STEP.0 * 512,
            _ => self.dearest_step.0 * 2 + self.settings.weight.scale(self.dearest_step).0,
        };
        Ground {
            grid: &tables.grid,
            moves: &tables.moves,
            dearest_path: self.dearest_step * (tables.grid.tiles().len() + 4096) as u64,
            queue_reach,
        }
    }
}

impl<'a, O: Observer> Query<'a, O> {
    /// Searches until the end or the limit.
    pub fn run(self) {
        let (tables, settings, goal) = (self.tables, &self.plan.settings, self.progress.goal);
        let Tables { grid, moves, .. } = tables;
        let hops = |side| HopExpander {
            grid,
            moves,
            lengths: Lengths::TRUE,
            side,
        };
        let neighbours = |side| {
            // Depth-first search takes over open cells, however dearly it reaches them.
            let pruning = if settings.algorithm == Algorithm::DepthFirst {
                Pruning::Nothing
            } else {
                Pruning::Hopeless
            };
            Neighbours::new(tables.masked_grid(), moves, Lengths::TRUE, pruning, side)
        };
        // A jump point that is closed too early would hide the only way on, unless it tries all.
        let jump_pruning = if self.plan.inexact.is_none() {
            Pruning::Symmetric
        } else {
            Pruning::Nothing
        };
        let sides = [Side::Forward, Side::Backward];
        match (settings.algorithm, moves) {
            (Algorithm::Bidirectional, Moves::Hops(_)) => self.grow_both(&sides.map(hops)),
            (Algorithm::Bidirectional, _) => self.grow_both(&sides.map(neighbours)),
            (_, Moves::Hops(_)) => {
                let ranking = General::new(self.estimate(Side::Forward), settings);
                self.grow(&hops(Side::Forward), &ranking);
            }
            (Algorithm::Jps, _) => {
                let scanner = Scanner::new(tables.scan_bits(), tables.masked_grid(), moves);
                self.rank_and_grow(&JumpExpander::new(scanner, grid, moves, jump_pruning, goal));
            }
            (Algorithm::JpsPlus, _) => {
                let table = tables.jump_table();
                self.rank_and_grow(&JumpExpander::new(table, grid, moves, jump_pruning, goal));
            }
            _ => self.rank_and_grow(&neighbours(Side::Forward)),
        }
    }

    fn estimate(&self, side: Side) -> AnyEstimate<'a> {
        let (tables, heuristic) = (self.tables, self.plan.heuristic);
        let target = if side == Side::Forward {
            self.progress.goal
        } else {
            self.progress.start
        };
        if heuristic != Heuristic::Landmarks {
            return Linear::new(heuristic, target)
                .map_or(AnyEstimate::Euclidean(target), AnyEstimate::Linear);
        }
        AnyEstimate::Landmarks(WithLandmarks {
            bound: tables.landmarks().bound(tables.grid.index(target), side),
            open_field: Linear::below(&tables.moves, target),
        })
    }

    /// The common exact searches get a ranking without the general one's branches.
    fn rank_and_grow(self, expander: &impl Expander) {
        let settings = &self.plan.settings;
        let is_plain = self.plan.inexact.is_none()
            && settings.algorithm != Algorithm::BreadthFirst
            && settings.weight == Weight::ONE
            && settings.ties != Ties::Random;
        match self.estimate(Side::Forward) {
            AnyEstimate::Linear(estimate) if is_plain => {
                self.grow(expander, &Exact::new(estimate, settings.ties))
            }
            AnyEstimate::Landmarks(estimate) if is_plain => {
                self.grow(expander, &Exact::new(estimate, settings.ties))
            }
            estimate => self.grow(expander, &General::new(estimate, settings)),
        }
    }

    fn grow(self, expander: &impl Expander, ranking: &impl Ranking) {
        let (ground, [frontier, _]) = (self.plan.ground(self.tables), self.frontiers);
        grow_to_goal(
            frontier,
            ground,
            expander,
            ranking,
            self.observer,
            self.progress,
            self.limit,
        );
    }

    /// The frontiers take turns. Their first meeting need not be the best: the search ends when
    /// one of them has no f left below the cost of the best meeting.
    #[inline(never)]
    fn grow_both<E: Expander>(self, expanders: &[E; 2]) {
        let rankings = [Side::Forward, Side::Backward]
            .map(|side| General::new(self.estimate(side), &self.plan.settings));
        let Self {
            frontiers: [forward, backward],
            progress,
            observer,
            limit,
            ..
        } = self;
        let ground = self.plan.ground(self.tables);
        if !std::mem::replace(&mut progress.started, true) {
            forward.restart::<E>(ground, progress.start, &rankings[0], observer);
            backward.restart::<E>(ground, progress.goal, &rankings[1], observer);
        }
        while progress.explored < limit && progress.end.is_none() {
            let turn = (progress.explored % 2) as usize;
            let (own, other) = if turn == 0 {
                (&mut *forward, &*backward)
            } else {
                (&mut *backward, &*forward)
            };
            let meeting = &mut progress.meeting;
            let is_settled = |closed: Expansion, meeting: Option<(Cost, Cell)>| {
                meeting.is_some_and(|(cost, _)| closed.rank.key >= cost.0)
            };
            let closed = own.step(
                ground,
                &expanders[turn],
                &rankings[turn],
                observer,
                |closed| {
                    let met = other.reached(closed.index);
                    let offer = met.map(|(rest, _)| (closed.g + rest, closed.cell));
                    *meeting = offer.into_iter().chain(*meeting).min();
                    // Past a cell that the other side has closed, all is known.
                    !is_settled(closed, *meeting) && !met.is_some_and(|(_, is_closed)| is_closed)
                },
            );
            progress.explored += u64::from(closed.is_some());
            if closed.is_none_or(|closed| is_settled(closed, *meeting)) {
                progress.end = Some(meeting.map(|(_, cell)| cell).ok_or(NoPath::Unreachable));
            }
        }
    }
}

/// Takes each part as an argument of its own: only then does the compiler know that they do not
/// overlap, and keep them in registers.
#[inline(never)]
fn grow_to_goal<E: Expander>(
    frontier: &mut Frontier,
    ground: Ground,
    expander: &E,
    ranking: &impl Ranking,
    observer: &mut impl Observer,
    progress: &mut Progress,
    limit: u64,
) {
    if !std::mem::replace(&mut progress.started, true) {
        frontier.restart::<E>(ground, progress.start, ranking, observer);
    }
    let goal_index = ground.grid.index(progress.goal);
    let goes_on = |closed: Expansion| closed.index != goal_index;
    while progress.explored < limit {
        let Some(closed) = frontier.step(ground, expander, ranking, observer, goes_on) else {
            return progress.end = Some(Err(NoPath::Unreachable));
        };
        progress.explored += 1;
        if !goes_on(closed) {
            return progress.end = Some(Ok(progress.goal));
        }
    }
}
