//! Settings made concrete for one grid: what will run, and what it guarantees.

use super::estimate::Linear;
use super::{Algorithm, Heuristic, Inexact, SearchError, Settings, Weight};
use crate::grid::{Cell, Cost, Grid, Moves, step_length};

/// From how many queries on each table repays its set-up. Both grow with the map, so the
/// numbers hardly depend on its size. They are estimates from the times in `docs/performance.md`;
/// the last, for terrain and hops, was not timed on such maps.
const QUERIES_FOR_JUMPS: usize = 3;
const QUERIES_FOR_JUMP_TABLE: usize = 300;
const QUERIES_FOR_LANDMARKS_WITH_JUMPS: usize = 6000;
const QUERIES_FOR_LANDMARKS_WITH_STEPS: usize = 200;

#[derive(Clone)]
pub(super) struct Plan {
    /// Without [`Algorithm::Auto`], and with the heuristic and weight that take effect.
    pub settings: Settings,
    pub heuristic: Heuristic,
    pub inexact: Option<Inexact>,
    pub dearest_step: Cost,
}

impl Plan {
    pub fn new(grid: &Grid, settings: &Settings, queries: usize) -> Result<Self, SearchError> {
        let mut settings = settings.clone();
        if settings.algorithm == Algorithm::Auto {
            choose_method(&mut settings, grid, queries);
        }
        check_jumps(settings.algorithm, grid, &settings.moves)?;
        if !settings.algorithm.uses_heuristic() {
            (settings.heuristic, settings.weight) = (Some(Heuristic::Zero), Weight::ONE);
        }
        let heuristic = *settings
            .heuristic
            .get_or_insert(Heuristic::default_for(&settings.moves));
        Ok(Self {
            inexact: inexactness(&settings, heuristic, grid),
            dearest_step: settings.moves.dearest_step(grid),
            settings,
            heuristic,
        })
    }
}

impl Heuristic {
    /// The best-informed distance without walls that never overestimates for `moves`.
    pub fn default_for(moves: &Moves) -> Self {
        let candidates = [Self::Manhattan, Self::Octile];
        candidates
            .into_iter()
            .find(|heuristic| !heuristic.overestimates(moves))
            .unwrap_or(Self::Euclidean)
    }

    /// Whether it can exceed the true cost with `moves`, which gives up the shortest path.
    pub fn overestimates(self, moves: &Moves) -> bool {
        Linear::new(self, Cell::default()).is_some_and(|linear| linear.overestimates(moves))
    }
}

fn check_jumps(algorithm: Algorithm, grid: &Grid, moves: &Moves) -> Result<(), SearchError> {
    match moves {
        _ if !algorithm.jumps() => Ok(()),
        Moves::Hops(_) => Err(SearchError::JumpsWithHops(algorithm)),
        _ if grid.has_terrain() => Err(SearchError::JumpsOnTerrain(algorithm)),
        _ => Ok(()),
    }
}

fn choose_method(settings: &mut Settings, grid: &Grid, queries: usize) {
    let can_jump = check_jumps(Algorithm::Jps, grid, &settings.moves).is_ok();
    let (algorithm, landmarks_from) = match queries {
        QUERIES_FOR_JUMP_TABLE.. if can_jump => {
            (Algorithm::JpsPlus, QUERIES_FOR_LANDMARKS_WITH_JUMPS)
        }
        QUERIES_FOR_JUMPS.. if can_jump => (Algorithm::Jps, QUERIES_FOR_LANDMARKS_WITH_JUMPS),
        _ => (Algorithm::AStar, QUERIES_FOR_LANDMARKS_WITH_STEPS),
    };
    settings.algorithm = algorithm;
    if queries >= landmarks_from {
        settings.heuristic.get_or_insert(Heuristic::Landmarks);
    }
}

fn inexactness(settings: &Settings, heuristic: Heuristic, grid: &Grid) -> Option<Inexact> {
    let lengths = || settings.moves.offsets().iter().copied().map(step_length);
    match settings.algorithm {
        Algorithm::Greedy | Algorithm::DepthFirst => Some(Inexact::IgnoresCost(settings.algorithm)),
        Algorithm::BreadthFirst if grid.has_terrain() || lengths().min() != lengths().max() => {
            Some(Inexact::UnevenSteps)
        }
        _ if heuristic == Heuristic::Zero => None,
        _ if settings.weight > Weight::ONE => Some(Inexact::Weighted(settings.weight)),
        _ if heuristic.overestimates(&settings.moves) => Some(Inexact::Overestimates(heuristic)),
        _ => None,
    }
}
