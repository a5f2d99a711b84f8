//! One search, carried out and kept for study.

use std::sync::Arc;

use super::homework::AnswerOrder;
use super::{BadEstimate, HeuristicAudit, Method, Mistake, OwnHeuristic, SearchProblem, Timeline};
use crate::grid::{Cell, Grid};
use crate::search::{
    Algorithm, Heuristic, Indirect, Observer, Outcome, Pathfinder, Rank, SearchError, Settings,
    Side, Smoothed, Trace, Visit, Weight, smooth,
};

/// A recorded search may expand every cell, and this many again.
pub(super) const MOST_REOPENINGS: u64 = 4_000_000;

/// Hears what share of a long job is done, and may cancel it.
pub type OnProgress<'a> = &'a mut dyn FnMut(f32) -> Result<(), Cancelled>;

/// The job was given up on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl From<Cancelled> for std::io::Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::other(cancelled)
    }
}

/// Why a method cannot serve a problem.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unsuited {
    /// The search says so.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// Its formula fails on this map.
    #[error(transparent)]
    Estimate(#[from] BadEstimate),
    /// Its formula is so inconsistent that the search is too long to keep.
    #[error(
        "closed cells are reopened more than {} times, which is too many steps to keep; \
         use a consistent heuristic, no reopening or a smaller map",
        super::grouped(MOST_REOPENINGS)
    )]
    TooManyReopenings,
}

/// Why there is no [`Run`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RunError {
    /// The method cannot serve the problem.
    #[error(transparent)]
    Refused(Unsuited),
    /// It was given up.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl<T: Into<Unsuited>> From<T> for RunError {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

/// Sets a refusal, which is an answer to show, apart from a cancellation, which ends the job.
pub(super) fn unless_cancelled<T>(
    result: Result<T, RunError>,
) -> Result<Result<T, Unsuited>, Cancelled> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(RunError::Refused(error)) => Ok(Err(error)),
        Err(RunError::Cancelled(cancelled)) => Err(cancelled),
    }
}

/// By how much a path is dearer than the cheapest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    /// The cost of the path found.
    pub cost: f64,
    /// The cost of the cheapest.
    pub shortest: f64,
}

impl Miss {
    /// The miss, unless the two differ only by rounding.
    pub fn of(cost: f64, shortest: f64) -> Option<Self> {
        (cost - shortest > 1e-6).then_some(Self { cost, shortest })
    }

    /// The excess, in hundredths of the cheapest cost.
    pub fn percent(self) -> f64 {
        (self.cost / self.shortest - 1.0) * 100.0
    }
}

/// Records a search with each h as the heuristic gave it. The search tells it times the weight.
struct TraceRecorder {
    trace: Trace,
    weight: Weight,
    /// A flood has one frontier, which the lab treats as any single one.
    is_flood: bool,
    answer_order: Option<AnswerOrder>,
}

impl TraceRecorder {
    fn plain(&self, visit: &Visit) -> Visit {
        let h = self.weight.unscale(visit.h);
        let side = if self.is_flood {
            Side::Forward
        } else {
            visit.side
        };
        Visit { h, side, ..*visit }
    }
}

impl Observer for TraceRecorder {
    fn opened(&mut self, visit: &Visit) {
        self.trace.opened(&self.plain(visit));
    }

    fn expanded(&mut self, visit: &Visit) {
        self.trace.expanded(&self.plain(visit));
        if let Some(order) = &mut self.answer_order {
            order.expanded(visit);
        }
    }

    fn rank(&mut self, visit: &Visit) -> Rank {
        self.answer_order
            .as_ref()
            .map_or(visit.rank, |order| order.rank(visit))
    }
}

/// A finished search with all that the lab shows of it.
#[derive(Debug)]
pub struct Run {
    /// What was asked.
    pub problem: SearchProblem,
    /// Its grid as the search sees it, with walls wherever the unit cannot stand.
    pub ground: Grid,
    /// How, as far as that took effect.
    pub method: Method,
    /// The answer.
    pub outcome: Outcome,
    /// Every moment on the way to it. Each h in it is the estimate before any weight.
    pub timeline: Timeline,
    /// The path pulled straight, if the method asks for that.
    pub smoothed: Option<Smoothed>,
    /// The landmarks that steered it, if any did.
    pub landmarks: Vec<Cell>,
    /// By how much its path misses the shortest, if it does.
    pub miss: Option<Miss>,
    /// The method's own heuristic on this map, if it has one.
    pub audit: Option<Arc<HeuristicAudit>>,
    /// Where the method's homework first goes wrong, if it has some and that does.
    pub mistake: Option<Mistake>,
}

impl Run {
    /// Searches, recording every step.
    pub fn record(
        finder: &mut Pathfinder,
        problem: &SearchProblem,
        method: &Method,
        progress: OnProgress,
    ) -> Result<Self, RunError> {
        let method = &method.in_effect();
        problem.query().check_inside(&problem.grid)?;
        let audit = HeuristicAudit::of(problem, method, progress)?;
        let followed = method
            .homework
            .as_ref()
            .filter(|homework| homework.allows_any_ties);
        let mut record = TraceRecorder {
            answer_order: followed
                .map(|homework| AnswerOrder::new(&homework.cells, method.settings.algorithm)),
            trace: Trace::default(),
            is_flood: method.flow_field,
            weight: method.settings.weight,
        };
        let query = method.steer(problem.query(), audit.clone());
        let mut outcome = problem.search(
            finder,
            query,
            &method.settings,
            &mut Indirect::to(&mut record),
            progress,
        )?;
        if let Some(audit) = &audit {
            audit.vouch_for(&mut outcome, method);
        }
        let landmarks = match (&method.own_heuristic, outcome.heuristic) {
            (Some(OwnHeuristic::Landmarks(cells)), _) if outcome.algorithm.uses_heuristic() => {
                cells.to_vec()
            }
            (_, Heuristic::Landmarks) => finder.landmarks().to_vec(),
            _ => Vec::new(),
        };
        let path = outcome.path.as_ref().ok();
        let mut miss = None;
        if let Some(path) = path.filter(|path| !outcome.is_shortest() && !path.is_partial()) {
            let exact = Settings::new(Algorithm::Auto, method.settings.moves.clone());
            let shortest = problem
                .search(finder, problem.query(), &exact, &mut (), progress)?
                .cost();
            miss = shortest.and_then(|shortest| Miss::of(path.cost(), shortest));
        }
        let to_smooth = path.filter(|_| method.smooth && method.can_smooth());
        let ground = problem.query().ground(&problem.grid);
        let mut run = Self {
            audit,
            mistake: None,
            problem: problem.clone(),
            method: method.clone(),
            timeline: Timeline::new(&problem.grid, record.trace, outcome.algorithm),
            smoothed: to_smooth.map(|path| smooth(&ground, path)),
            ground,
            landmarks,
            miss,
            outcome,
        };
        run.mistake = run.first_mistake();
        Ok(run)
    }

    /// Whether it climbs a contraction hierarchy, in the order of that and not of any cost.
    pub fn climbs(&self) -> bool {
        self.outcome.algorithm == Algorithm::Hierarchy && self.outcome.heuristic == Heuristic::Zero
    }

    /// Whether a cheaper way puts a closed cell back onto the open list.
    pub fn reopens(&self) -> bool {
        self.outcome.algorithm == Algorithm::AStar && self.audit.is_some() && self.method.reopens
    }

    /// Whether the search has ended by `moment`.
    pub fn is_over(&self, moment: usize) -> bool {
        moment >= self.timeline.len()
    }
}
