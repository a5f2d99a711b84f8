//! One search from its set-up to its outcome, in memory that serves the next one too.

use super::aim::Aim;
use super::estimate::Linear;
use super::frontier::Frontier;
use super::hierarchy::Climb;
use super::plan::Plan;
use super::slots::Slots;
use super::stretch::{SearchState, Stretch};
use super::tables::Tables;
use super::view::GridView;
use super::{
    Algorithm, Heuristic, NoPath, Observer, Outcome, Path, PathQuery, Regions, SearchError, Side,
};
use crate::grid::{Cell, Cost};

/// The expansions between two questions whether to stop, for plain A* and for all else.
const PLAIN_SLICE: u64 = 4096;
const SLICE: u64 = 256;

pub(super) struct SearchMemory {
    frontiers: [Frontier; 2],
    nearby: Frontier,
    climb: Climb,
    aim: Aim,
    /// The query's cells to avoid, in order.
    avoided: Vec<Cell>,
    state: SearchState,
    points: Vec<Cell>,
}

impl SearchMemory {
    pub fn new() -> Self {
        Self {
            frontiers: [Side::Forward, Side::Backward]
                .map(|side| Frontier::new(side, Slots::Dense)),
            nearby: Frontier::new(Side::Forward, Slots::Window),
            climb: Climb::default(),
            aim: Aim::default(),
            avoided: Vec::new(),
            state: SearchState::default(),
            points: Vec::new(),
        }
    }

    /// Drops the last search for `query`. With `regions`, goals outside the start's are left out.
    #[inline]
    pub fn restart(
        &mut self,
        tables: &Tables,
        plan: &Plan,
        query: &PathQuery,
        regions: Option<&Regions>,
    ) {
        let map = &*tables.map;
        tables.prefetch_ends(plan.settings.algorithm, [query.start, query.goal]);
        self.points.clear();
        self.avoided.clear();
        self.state = SearchState::default();
        // The legal moves are read anyway, and the tiles would be another wait for memory.
        let has_moves = |cell| {
            map.masks
                .all()
                .get(map.grid.index(cell))
                .is_some_and(|&legal| legal != 0)
        };
        if plan.is_plain && regions.is_none() && has_moves(query.start) & has_moves(query.goal) {
            return self.aim.take_plainly(query.goal);
        }
        self.avoided.extend(&query.options.avoid);
        self.avoided.sort_unstable();
        let view = GridView::for_query(&map.grid, query, &self.avoided);
        self.state.end = self.aim.take(query, view, regions).err().map(Err);
    }

    /// Says whether a search that has not started is to take memory a page at a time. Once there
    /// is a label for every cell, those are used.
    pub fn prefer_pages(&mut self, is_wanted: bool) {
        if !self.state.has_started {
            self.frontiers
                .iter_mut()
                .for_each(|frontier| frontier.prefer_pages(is_wanted));
        }
    }

    pub fn explored(&self) -> u64 {
        self.state.explored
    }

    /// Searches until there is an outcome, or `most` expansions are made, unless `stop` says to.
    #[inline]
    pub fn run_until(
        &mut self,
        tables: &Tables,
        plan: &Plan,
        query: &PathQuery,
        most: u64,
        observer: &mut impl Observer,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Outcome>, SearchError> {
        self.prefer_pages(false);
        self.state.may_try_nearby = true;
        let slice = if plan.is_plain { PLAIN_SLICE } else { SLICE };
        while self.explored() < most {
            let outcome = self.advance(
                tables,
                plan,
                query,
                slice.min(most - self.explored()),
                observer,
            );
            if outcome.is_some() {
                return Ok(outcome);
            } else if stop() {
                return Err(SearchError::Stopped);
            }
        }
        Ok(None)
    }

    /// Makes at most `budget` more expansions, and returns the outcome once there is one.
    pub fn advance(
        &mut self,
        tables: &Tables,
        plan: &Plan,
        query: &PathQuery,
        budget: u64,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        if self.state.end.is_none() {
            let Self {
                frontiers,
                nearby,
                climb,
                points,
                aim,
                avoided,
                state,
                ..
            } = self;
            let view = GridView::for_query(&tables.map.grid, query, avoided);
            let pause_at = state.explored.saturating_add(budget);
            Stretch {
                tables,
                plan,
                query,
                view,
                aim,
                frontiers,
                nearby,
                climb,
                points,
                state,
                observer,
                pause_at,
            }
            .run();
        }
        let is_hierarchy = plan.settings.algorithm == Algorithm::Hierarchy;
        let path = match self.state.end? {
            // The hierarchy does not look at the limit on its way.
            Ok(())
                if is_hierarchy && plan.limit.is_some_and(|limit| self.length(tables) > limit) =>
            {
                Err(NoPath::Unreachable)
            }
            end => end.map(|()| self.path(tables, query)),
        };
        let is_on_jump_graph = is_hierarchy && tables.ranked_graph().is_none();
        Some(Outcome {
            path,
            nodes_explored: self.state.explored,
            algorithm: plan.settings.algorithm,
            heuristic: if is_on_jump_graph {
                Heuristic::Landmarks
            } else {
                plan.heuristic
            },
            inexact: plan.inexact,
        })
    }

    /// The cost of the path found, on even ground.
    fn length(&self, tables: &Tables) -> Cost {
        let metric = Linear::below(&tables.map.moves, Cell::default(), 1);
        self.points
            .windows(2)
            .fold(Cost::ZERO, |sum, run| sum + metric.between(run[0], run[1]))
    }

    fn path(&self, tables: &Tables, query: &PathQuery) -> Path {
        let (map, end) = (&tables.map, self.points.last());
        let is_partial = query.options.closest && !query.goals().any(|goal| Some(&goal) == end);
        Path::new(
            GridView::for_query(&map.grid, query, &self.avoided),
            &map.moves,
            &self.points,
            is_partial,
        )
    }
}
