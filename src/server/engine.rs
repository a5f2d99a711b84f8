//! Running a request's searches within its limits.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::wire::{
    BatchRequest, BatchResponse, BodyProblem, Loc, Options, PathEnds, PathRequest, PathResponse,
};
use crate::grid::{Cell, Grid};
use crate::search::{
    Algorithm, Heuristic, Indirect, Observer, Outcome, PathQuery, Pathfinder, SearchError,
    Settings, Visit, smooth,
};

/// The cells that the paths and traces of one answer may list; any shortest 4-way path fits.
const MAX_ANSWER_CELLS: usize = 12_000_000;
/// The most cells times moves for which landmarks or a hierarchy are built, which bounds their memory.
const MAX_TABLE_STEPS: usize = 2048 * 2048 * 8;
/// A pathfinder that served a larger grid is dropped, and its memory with it.
const MAX_REUSED_CELLS: usize = 1024 * 1024;

/// Whether `request` is sure to be answered within about a millisecond.
pub fn is_quick(request: &PathRequest) -> bool {
    let (settings, options) = (
        &request.options.settings(),
        path_query(&request.options, &request.query).options,
    );
    steps(&request.board.grid, settings) <= 32_768
        && large_table(settings).is_none()
        && options.size.get() <= 2
        && options.other_goals.len() <= 2
}

fn steps(grid: &Grid, settings: &Settings) -> usize {
    grid.tiles().len() * settings.moves.offsets().len()
}

/// The field and the name of a table that `settings` ask for, if it takes long or much memory.
fn large_table(settings: &Settings) -> Option<(&'static str, &'static str)> {
    match (settings.algorithm, settings.heuristic) {
        (Algorithm::Hierarchy, _) => Some(("algo", "Hierarchies")),
        (_, Some(Heuristic::Landmarks)) => Some(("heuristic", "Landmarks")),
        _ => None,
    }
}

/// Answers requests. Between them it keeps only spare search memory.
pub struct Engine {
    /// Never more than have run at once: one for each worker and async thread.
    spare: Mutex<Vec<Pathfinder>>,
    time_limit: Duration,
}

impl Engine {
    pub fn new(time_limit: Duration) -> Self {
        let spare = Mutex::default();
        Self { spare, time_limit }
    }

    /// Answers `request`, giving up early if `client_left`.
    pub fn single(
        &self,
        request: &PathRequest,
        client_left: &dyn Fn() -> bool,
    ) -> Result<PathResponse, BodyProblem> {
        let (grid, queries) = (&request.board.grid, std::slice::from_ref(&request.query));
        let mut job = self.start(grid, &request.options, queries, client_left)?;
        job.answer(&request.query)
    }

    /// Answers every query of `request`, giving up early if `client_left`.
    pub fn batch(
        &self,
        request: &BatchRequest,
        client_left: &dyn Fn() -> bool,
    ) -> Result<BatchResponse, BodyProblem> {
        let (grid, queries) = (&request.board.grid, &request.queries);
        let mut job = self.start(grid, &request.options, queries, client_left)?;
        let results = queries.iter().map(|query| job.answer(query));
        let results = results.collect::<Result<_, _>>()?;
        Ok(BatchResponse { results })
    }

    fn start<'a>(
        &'a self,
        grid: &Grid,
        options: &'a Options,
        queries: &[PathEnds],
        client_left: &'a dyn Fn() -> bool,
    ) -> Result<Job<'a>, BodyProblem> {
        let deadline = Deadline {
            started: Instant::now(),
            limit: self.time_limit,
            client_left,
        };
        let (grid, mut settings) = (options.without_avoided(grid), options.settings());
        if steps(&grid, &settings) > MAX_TABLE_STEPS {
            if let Some((field, tables)) = large_table(&settings) {
                let message = format!(
                    "{tables} are limited to {MAX_TABLE_STEPS} cells times moves, \
                     such as 2048x2048 with 8-way moves; choose another {field}"
                );
                return Err(Loc::BODY.key(field).problem("too_much_work", message));
            }
            // Named, so that `auto` turns to neither.
            settings
                .heuristic
                .get_or_insert(Heuristic::default_for(&settings.moves));
        }
        let mut finder = self.spare().pop().unwrap_or_default();
        let query = |number| path_query(options, &queries[number]);
        let prepared = finder.prepare_until(&grid, &settings, queries.len(), query, || {
            deadline.is_over()
        });
        Ok(Job {
            engine: self,
            has_large_tables: large_table(&prepared.map_err(|error| deadline.explain(error))?)
                .is_some(),
            // Still `auto`, if it was: not every query need suit the method of the first.
            settings,
            ground: None,
            finder,
            grid,
            options,
            deadline,
            cells_left: MAX_ANSWER_CELLS,
        })
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Pathfinder>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn path_query(options: &Options, ends: &PathEnds) -> PathQuery<'static> {
    options.apply_to(PathQuery::new(ends.start, ends.goal).or_goals(ends.goals.iter().copied()))
}

/// For how long a request's tables and searches may go on.
#[derive(Clone, Copy)]
struct Deadline<'a> {
    started: Instant,
    limit: Duration,
    client_left: &'a dyn Fn() -> bool,
}

impl Deadline<'_> {
    fn is_over(self) -> bool {
        self.started.elapsed() >= self.limit || (self.client_left)()
    }

    fn explain(self, error: SearchError) -> BodyProblem {
        if error != SearchError::Stopped {
            // The ends were checked as they were read, so only the method can be at fault.
            return Loc::BODY.key("algo").invalid(error);
        }
        let message = format!(
            "The searches take longer than the limit of {:?}; \
             send fewer queries or use \"algo\": \"auto\"",
            self.limit
        );
        Loc::BODY.problem("too_much_work", message)
    }
}

/// The searches of one request.
struct Job<'a> {
    engine: &'a Engine,
    finder: Pathfinder,
    grid: Grid,
    options: &'a Options,
    settings: Settings,
    /// The grid as the queries see it, once one is smoothed.
    ground: Option<Grid>,
    has_large_tables: bool,
    deadline: Deadline<'a>,
    cells_left: usize,
}

impl Job<'_> {
    fn answer(&mut self, ends: &PathEnds) -> Result<PathResponse, BodyProblem> {
        let query = &path_query(self.options, ends);
        let mut expanded = self.options.trace.then(Expansions::default);
        let outcome = match &mut expanded {
            Some(expanded) => self.search(query, &mut Indirect::to(expanded)),
            None => self.search(query, &mut ()),
        };
        let outcome = outcome.map_err(|error| self.deadline.explain(error))?;
        self.has_large_tables |= outcome.algorithm == Algorithm::Hierarchy;
        let (path, trace) = (
            outcome.path.as_ref().ok(),
            expanded.map(|expanded| expanded.0),
        );
        self.spend(path.map_or(0, |path| path.steps() + 1) + trace.as_ref().map_or(0, Vec::len))?;
        let to_smooth = path.filter(|_| self.options.smooth);
        let smoothed = to_smooth.map(|path| {
            smooth(
                self.ground.get_or_insert_with(|| query.ground(&self.grid)),
                path,
            )
        });
        let reason = self.options.explain(query, &self.grid, &outcome);
        Ok(PathResponse::new(query, &outcome, reason, smoothed, trace))
    }

    fn search(
        &mut self,
        query: &PathQuery,
        observer: &mut impl Observer,
    ) -> Result<Outcome, SearchError> {
        let deadline = self.deadline;
        // A search that ends within its first slice never asks.
        if deadline.is_over() {
            return Err(SearchError::Stopped);
        }
        self.finder
            .search_until(&self.grid, query, &self.settings, observer, || {
                deadline.is_over()
            })
    }

    fn spend(&mut self, cells: usize) -> Result<(), BodyProblem> {
        self.cells_left = self.cells_left.checked_sub(cells).ok_or_else(|| {
            let message = format!(
                "The paths and traces come to more than the limit of {MAX_ANSWER_CELLS} cells; \
                 send fewer queries or leave out the trace"
            );
            Loc::BODY.problem("too_much_work", message)
        })?;
        Ok(())
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        let is_small = self.grid.tiles().len() <= MAX_REUSED_CELLS
            && !self.has_large_tables
            && self.finder.landmarks().is_empty();
        if is_small && !std::thread::panicking() {
            let finder = std::mem::take(&mut self.finder);
            self.engine.spare().push(finder);
        }
    }
}

/// The cells in the order of their expansion.
#[derive(Default)]
struct Expansions(Vec<Cell>);

impl Observer for Expansions {
    fn expanded(&mut self, visit: &Visit) {
        self.0.push(visit.cell);
    }
}
