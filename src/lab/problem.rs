//! What a search is asked.

use super::run::MOST_REOPENINGS;
use super::{Cancelled, OnProgress, RunError, Unsuited};
use crate::grid::{Cell, Grid, Tile};
use crate::level::Level;
use crate::search::{
    Observer, Outcome, PathOptions, PathQuery, Pathfinder, Regions, SearchError, Settings,
};

/// The expansions between two reports of progress.
const SLICE: u64 = 1 << 15;

/// A map with two ends to join.
#[derive(Clone, Debug)]
pub struct SearchProblem {
    /// The walls and terrain.
    pub grid: Grid,
    /// Where the search starts.
    pub start: Cell,
    /// What it looks for.
    pub goal: Cell,
    /// Other goals, and what the path must respect.
    pub options: PathOptions,
}

impl SearchProblem {
    /// From `start` to `goal`, and nothing more.
    pub fn new(grid: Grid, start: Cell, goal: Cell) -> Self {
        let options = PathOptions::default();
        Self {
            grid,
            start,
            goal,
            options,
        }
    }

    /// From the level's player to its goal, or else to its first enemy. An end that the level
    /// lacks lies at the far side of the other's region, or of the largest one.
    pub fn of_level(level: &Level) -> Self {
        let grid = level.grid.clone();
        let first_enemy = level.enemies.first().map(|enemy| enemy.at);
        let (start, goal) = match (level.player, level.goal.or(first_enemy)) {
            (Some(start), Some(goal)) => (start, goal),
            (start, goal) => {
                let regions = Regions::new(&grid, &level.moves);
                let marked = start.or(goal).and_then(|end| regions.region(end));
                let region = marked.or_else(|| largest(&regions, &grid));
                let mut cells = grid.cells().filter(|&cell| regions.region(cell) == region);
                let first = cells.next().unwrap_or_default();
                let corners = [first, cells.last().unwrap_or(first)];
                let far_from = |end: Cell| {
                    corners[usize::from(corners[1].manhattan(end) > corners[0].manhattan(end))]
                };
                let start = start.or(goal.map(far_from)).unwrap_or(first);
                (start, goal.unwrap_or(far_from(start)))
            }
        };
        Self::new(grid, start, goal)
    }

    /// Whether one is a clone of the other, with no edit since. Looks at no tile.
    pub fn is_same(&self, other: &Self) -> bool {
        self.grid.is_same(&other.grid)
            && (self.start, self.goal) == (other.start, other.goal)
            && self.options == other.options
    }

    /// What its best path is called: over terrain that is not the one with the fewest steps.
    pub fn best_word(&self) -> &'static str {
        if self.grid.has_terrain() {
            "cheapest"
        } else {
            "shortest"
        }
    }

    /// Turns each tile that `is_unwanted` into floor.
    pub fn clear(&mut self, is_unwanted: impl Fn(Tile) -> bool) {
        for cell in self.grid.cells() {
            if is_unwanted(self.grid.tile(cell)) {
                self.grid.set(cell, Tile::FLOOR);
            }
        }
    }

    /// The goal, then the others.
    pub fn goals(&self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::once(self.goal).chain(self.options.other_goals.iter().copied())
    }

    /// What it asks of a search.
    pub fn query(&self) -> PathQuery<'static> {
        PathQuery::new(self.start, self.goal).with_options(self.options.clone())
    }

    /// Searches for `query`, which is its own or a steered one, in slices between which `progress`
    /// may cancel.
    pub(super) fn search(
        &self,
        finder: &mut Pathfinder,
        query: PathQuery<'static>,
        settings: &Settings,
        observer: &mut impl Observer,
        progress: OnProgress,
    ) -> Result<Outcome, RunError> {
        match finder.begin_query(&self.grid, query, settings, || progress(0.0).is_err()) {
            Err(SearchError::Stopped) => return Err(Cancelled.into()),
            begun => begun?,
        }
        let mut expansions = 0;
        loop {
            if let Some(outcome) = finder.resume(SLICE, observer) {
                return Ok(outcome);
            }
            expansions += SLICE;
            if expansions > self.grid.open_count() as u64 + MOST_REOPENINGS {
                return Err(Unsuited::TooManyReopenings.into());
            }
            progress((expansions as f32 / self.grid.open_count() as f32).min(1.0))?;
        }
    }
}

fn largest(regions: &Regions, grid: &Grid) -> Option<u32> {
    let mut sizes = vec![0_u32; regions.count()];
    for region in grid.cells().filter_map(|cell| regions.region(cell)) {
        sizes[region as usize] += 1;
    }
    (0..sizes.len() as u32).max_by_key(|&region| sizes[region as usize])
}
