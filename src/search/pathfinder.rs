//! The front door: reusable memory and tables for any number of searches.

use std::fmt;
use std::sync::Arc;

use super::frontier::Frontier;
use super::plan::Plan;
use super::query::{Progress, Query};
use super::tables::Tables;
use super::{Algorithm, NoPath, Observer, Outcome, Path, SearchError, Settings, Side};
use crate::grid::{Cell, Grid};

/// Finds paths. Keep one for many queries: after the first they allocate only their result,
/// and take no longer on a large map than on a small one.
///
/// Tables such as jumps and landmarks are built when a query first needs them, and again
/// after the grid is edited or the moves change. One grid's tables are kept at a time.
pub struct Pathfinder {
    frontiers: [Frontier; 2],
    context: Option<Context>,
    progress: Option<Progress>,
    path_points: Vec<Cell>,
}

/// The grid and settings of the latest query.
#[derive(Clone)]
struct Context {
    tables: Arc<Tables>,
    asked: Settings,
    plan: Plan,
    /// The calls of `find` on these tables, by which `auto` judges what more of them is worth.
    finds: usize,
    /// Whether a search on them has used up its whole region in vain.
    has_failed: bool,
}

impl Pathfinder {
    /// A pathfinder that has seen no grid yet.
    pub fn new() -> Self {
        Self {
            frontiers: [Side::Forward, Side::Backward].map(Frontier::new),
            context: None,
            progress: None,
            path_points: Vec::new(),
        }
    }

    /// Another pathfinder that shares this one's tables, for a second search or thread.
    pub fn fork(&self) -> Self {
        Self {
            context: self.context.clone(),
            ..Self::new()
        }
    }

    /// A path from `start` to `goal`.
    ///
    /// Once a query on a grid has found no path, later ones look up the grid's regions first,
    /// and answer an unreachable goal without expanding a cell. [`Algorithm::Auto`] moves on to
    /// methods with more set-up as the queries on one grid add up.
    pub fn find(
        &mut self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        settings: &Settings,
    ) -> Result<Outcome, SearchError> {
        let earlier = self
            .context
            .as_ref()
            .filter(|context| context.tables.serve(grid, &settings.moves));
        let (queries, has_failed) = earlier.map_or((1, false), |context| {
            (context.finds + 1, context.has_failed)
        });
        let (context, progress) = self.set_up(grid, [start, goal], settings, queries)?;
        context.finds = queries;
        if has_failed && !context.tables.regions().connected(start, goal) {
            progress.end.get_or_insert(Err(NoPath::Unreachable));
        }
        Ok(self.finish(&mut ()))
    }

    /// As [`Self::find`], but always by searching, and telling `observer` each thing done.
    pub fn find_observed(
        &mut self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        settings: &Settings,
        observer: &mut impl Observer,
    ) -> Result<Outcome, SearchError> {
        self.begin(grid, start, goal, settings)?;
        Ok(self.finish(observer))
    }

    /// Sets up a search of `grid` as it is now, for [`Self::resume`] to run in portions.
    /// A search that was under way is dropped.
    ///
    /// ```
    /// # use astar_chase::{grid::*, search::*};
    /// let grid = Grid::new(64, 64)?;
    /// let mut finder = Pathfinder::new();
    /// finder.begin(&grid, Cell::new(0, 0), Cell::new(0, 63), &Settings::default())?;
    /// assert!(finder.resume(50, &mut ()).is_none()); // this frame's share is not enough
    /// assert_eq!(finder.resume(50, &mut ()).unwrap().cost(), Some(63.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn begin(
        &mut self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        settings: &Settings,
    ) -> Result<(), SearchError> {
        self.set_up(grid, [start, goal], settings, 1).map(drop)
    }

    /// Makes at most `budget` more expansions, and returns the outcome once there is one.
    /// With no search begun it returns `None`.
    pub fn resume(&mut self, budget: u64, observer: &mut impl Observer) -> Option<Outcome> {
        let (context, progress) = (self.context.as_ref()?, self.progress.as_mut()?);
        if progress.end.is_none() {
            let (tables, plan, frontiers) = (&*context.tables, &context.plan, &mut self.frontiers);
            let limit = progress.explored.saturating_add(budget);
            Query {
                tables,
                plan,
                frontiers,
                progress,
                observer,
                limit,
            }
            .run();
        }
        self.outcome()
    }

    /// Builds now the tables that `settings` need on `grid`, and returns the settings with
    /// [`Algorithm::Auto`] resolved for `queries` queries. A search that was under way is dropped.
    pub fn prepare(
        &mut self,
        grid: &Grid,
        settings: &Settings,
        queries: usize,
    ) -> Result<Settings, SearchError> {
        self.progress = None;
        let context = Context::renew(&mut self.context, grid, settings, queries)?;
        context.tables.build_for(&context.plan.settings);
        Ok(context.plan.settings.clone())
    }

    /// The landmarks of the latest grid's largest region, if a search has needed them.
    pub fn landmarks(&self) -> &[Cell] {
        let built = self
            .context
            .as_ref()
            .and_then(|context| context.tables.built_landmarks());
        built.map_or(&[], |landmarks| &landmarks.cells)
    }

    fn finish(&mut self, observer: &mut impl Observer) -> Outcome {
        self.resume(u64::MAX, observer)
            .expect("a begun search without a budget ends")
    }

    fn set_up(
        &mut self,
        grid: &Grid,
        [start, goal]: [Cell; 2],
        settings: &Settings,
        queries: usize,
    ) -> Result<(&mut Context, &mut Progress), SearchError> {
        self.progress = None;
        SearchError::check_inside(grid, "start", start)?;
        SearchError::check_inside(grid, "goal", goal)?;
        let context = Context::renew(&mut self.context, grid, settings, queries)?;
        let on_wall = [(start, NoPath::StartOnWall), (goal, NoPath::GoalOnWall)];
        let refusal = on_wall.into_iter().find(|&(cell, _)| !grid.is_open(cell));
        let progress = Progress::new(start, goal, refusal.map(|(_, reason)| Err(reason)));
        Ok((context, self.progress.insert(progress)))
    }

    fn outcome(&mut self) -> Option<Outcome> {
        let (context, progress) = (self.context.as_mut()?, self.progress.as_ref()?);
        let Context { tables, plan, .. } = &*context;
        let algorithm = plan.settings.algorithm;
        let path = progress.end?.map(|meeting| {
            let ([forward, backward], points) = (&self.frontiers, &mut self.path_points);
            let ground = plan.ground(tables);
            points.clear();
            forward.trace_back(ground, algorithm.jumps(), meeting, points);
            points.reverse();
            if algorithm == Algorithm::Bidirectional {
                points.pop();
                backward.trace_back(ground, false, meeting, points);
            }
            Path::new(&tables.grid, &tables.moves, points)
        });
        let (heuristic, inexact) = (plan.heuristic, plan.inexact);
        context.has_failed |= matches!(path, Err(NoPath::Unreachable));
        Some(Outcome {
            path,
            nodes_explored: progress.explored,
            algorithm,
            heuristic,
            inexact,
        })
    }
}

impl Context {
    /// The context for a job of `queries` queries, keeping whatever still holds.
    fn renew<'a>(
        slot: &'a mut Option<Self>,
        grid: &Grid,
        settings: &Settings,
        queries: usize,
    ) -> Result<&'a mut Self, SearchError> {
        slot.take_if(|context| !context.tables.serve(grid, &settings.moves));
        match slot {
            Some(context) => {
                if context.asked != *settings || settings.algorithm == Algorithm::Auto {
                    context.plan = Plan::new(grid, settings, queries)?;
                    context.asked = settings.clone();
                }
                Ok(context)
            }
            vacant => Ok(vacant.insert(Self {
                plan: Plan::new(grid, settings, queries)?,
                tables: Arc::new(Tables::new(grid, &settings.moves)),
                asked: settings.clone(),
                finds: 0,
                has_failed: false,
            })),
        }
    }
}

impl Default for Pathfinder {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pathfinder").finish_non_exhaustive()
    }
}
