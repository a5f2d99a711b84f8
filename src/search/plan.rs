//! Settings made concrete for one query on one grid: what will run, and what it guarantees.

use super::estimate::{AnyEstimate, Linear};
use super::frontier::Ground;
use super::move_map::MoveMap;
use super::pacing::WorkUnits;
use super::rank::General;
use super::table::TableKind;
use super::{
    Algorithm, Heuristic, Inexact, PathQuery, QueryFeature, SearchError, Settings, Ties, Weight,
};
use crate::grid::{Cell, Cost, Grid, Moves, step_length};

/// Up to this factor, an estimate across the largest grid fits the 32 bits of a tie-breaker.
const LARGEST_PLAIN_SCALE: u8 = 32;

#[derive(Clone)]
pub(super) struct Plan {
    /// Without [`Algorithm::Auto`], and with the heuristic and weight that take effect.
    pub settings: Settings,
    pub heuristic: Heuristic,
    pub inexact: Option<Inexact>,
    /// What the cheapest ground costs, and so the factor on distances without walls.
    pub scale: u8,
    dearest_step: Cost,
    /// No cell that costs more is opened.
    pub limit: Option<Cost>,
    /// Whether it is exact A* between two cells, which gets code without the general branches.
    pub is_plain: bool,
}

impl Plan {
    /// `settings` must name a method.
    pub fn new(
        grid: &Grid,
        mut settings: Settings,
        query: &PathQuery,
    ) -> Result<Self, SearchError> {
        check(settings.algorithm, grid, &settings.moves, query)?;
        if settings.algorithm == Algorithm::Hierarchy && grid.has_terrain() {
            // Terrain leaves no corners to go by, so this is the best that set-up can buy.
            settings = Settings::new(Algorithm::AStar, settings.moves)
                .with_heuristic(Heuristic::Landmarks);
        }
        let is_steered = settings.algorithm.uses_heuristic();
        if !is_steered {
            settings.weight = Weight::ONE;
        }
        if !is_steered || query.heuristic.is_some() {
            settings.heuristic = Some(Heuristic::Zero);
        }
        let heuristic = *settings
            .heuristic
            .get_or_insert_with(|| Heuristic::default_for(&settings.moves));
        let (scale, dearest) = match query.terrain {
            Some(_) if heuristic == Heuristic::Landmarks => {
                return Err(SearchError::LandmarksOnOwnTerrain);
            }
            Some(_) => (1, u8::MAX),
            None => (grid.cheapest_cost(), grid.dearest_cost()),
        };
        let inexact = inexactness(&settings, heuristic, query, dearest > 1);
        // A hop's length is rounded up, by less than this share of it.
        let slack = |limit: Cost| match settings.moves {
            Moves::Hops(_) => Cost(limit.0.div_ceil(2 * Cost::STEP.0)),
            _ => Cost::ZERO,
        };
        let limit = query.options.max_cost.map(|limit| limit + slack(limit));
        let is_plain = inexact.is_none()
            && settings.algorithm != Algorithm::BreadthFirst
            && settings.weight == Weight::ONE
            && settings.ties != Ties::Random
            && scale <= LARGEST_PLAIN_SCALE
            && limit.is_none()
            && query
                .features(&settings.moves)
                .all(|feature| feature == QueryFeature::CutCorners);
        let dearest_step = settings.moves.longest_step() * dearest.into();
        Ok(Self {
            settings,
            heuristic,
            inexact,
            scale,
            dearest_step,
            limit,
            is_plain,
        })
    }

    /// The tables that it reads, besides the [`MoveMap`].
    pub fn tables(&self) -> impl Iterator<Item = TableKind> + use<> {
        let for_method: &[TableKind] = match self.settings.algorithm {
            Algorithm::Jps => &[TableKind::ScanBits],
            Algorithm::JpsPlus => &[TableKind::JumpTable],
            Algorithm::Hierarchy => &[TableKind::Contraction, TableKind::JumpGraph],
            _ => &[],
        };
        let has_landmarks = self.heuristic == Heuristic::Landmarks;
        for_method
            .iter()
            .copied()
            .chain(has_landmarks.then_some(TableKind::Landmarks))
    }

    /// About the work of one expansion.
    pub fn work_a_step(&self, map: &MoveMap) -> WorkUnits {
        let moves = map.moves.offsets().len() as WorkUnits;
        let work = match (self.settings.algorithm, &map.moves) {
            (Algorithm::Jps, _) => 34 + 3 * moves,
            (Algorithm::JpsPlus, _) => 32 + 2 * moves,
            (_, Moves::Hops(_)) => 20 + 10 * moves,
            _ if map.is_even() => 16 + 2 * moves,
            _ => 20 + 5 * moves,
        };
        if self.is_plain { work } else { work * 3 / 2 }
    }

    /// The ranking that serves any plan.
    pub fn ranking<'a>(&self, estimate: AnyEstimate<'a>, query: &PathQuery) -> General<'a> {
        let Settings {
            algorithm,
            weight,
            ties,
            seed,
            ..
        } = self.settings;
        let (none, scale_bits) = (
            Cost(u64::MAX),
            self.scale
                .div_ceil(LARGEST_PLAIN_SCALE)
                .next_power_of_two()
                .ilog2(),
        );
        // Only a lower bound on the way to a goal rules a cell out, and not as the closest one.
        let limit_of_f = self
            .limit
            .filter(|_| self.inexact.is_none() && !query.options.closest);
        General {
            estimate,
            algorithm,
            weight,
            ties,
            seed,
            tie_shift: weight.growth_bits() + scale_bits,
            reopens: algorithm == Algorithm::AStar && query.heuristic.is_some() && query.reopens,
            limits: [self.limit, limit_of_f].map(|limit| limit.unwrap_or(none)),
        }
    }

    pub fn ground<'a>(&self, map: &'a MoveMap) -> Ground<'a> {
        let queue_reach = match self.settings.algorithm {
            Algorithm::BreadthFirst | Algorithm::DepthFirst => 0,
            algorithm if algorithm.jumps() => Cost::STEP.0 * 512,
            _ => self.dearest_step.0 * 2 + self.settings.weight.scale(self.dearest_step).0,
        };
        Ground {
            grid: &map.grid,
            moves: &map.moves,
            dearest_path: self.dearest_step * (map.grid.tiles().len() + 4096) as u64,
            queue_reach,
        }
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
        match moves {
            Moves::Four => false,
            Moves::Eight => self == Self::Manhattan,
            Moves::Hops(_) => Linear::new(self, Cell::default(), 1)
                .is_some_and(|linear| linear.overestimates(moves)),
        }
    }
}

/// Whether `algorithm` can serve `query` on `grid`.
pub(super) fn check(
    algorithm: Algorithm,
    grid: &Grid,
    moves: &Moves,
    query: &PathQuery,
) -> Result<(), SearchError> {
    use QueryFeature::{Closest, OwnHeuristic, SeveralGoals};
    let unserved = match (algorithm, moves) {
        (Algorithm::Bidirectional, _) => query
            .features(moves)
            .find(|feature| matches!(feature, SeveralGoals | Closest | OwnHeuristic)),
        _ if !algorithm.jumps() => None,
        (_, Moves::Hops(_)) => return Err(SearchError::JumpsWithHops(algorithm)),
        _ if grid.has_terrain() && algorithm != Algorithm::Hierarchy => {
            return Err(SearchError::JumpsOnTerrain(algorithm));
        }
        _ => query.features(moves).next(),
    };
    unserved.map_or(Ok(()), |feature| {
        Err(SearchError::Unsupported { algorithm, feature })
    })
}

fn inexactness(
    settings: &Settings,
    heuristic: Heuristic,
    query: &PathQuery,
    has_terrain: bool,
) -> Option<Inexact> {
    let lengths = || settings.moves.offsets().iter().copied().map(step_length);
    match settings.algorithm {
        Algorithm::Greedy | Algorithm::DepthFirst => Some(Inexact::IgnoresCost(settings.algorithm)),
        Algorithm::BreadthFirst if has_terrain || lengths().min() != lengths().max() => {
            Some(Inexact::UnevenSteps)
        }
        algorithm if !algorithm.uses_heuristic() => None,
        _ if heuristic == Heuristic::Zero && query.heuristic.is_none() => None,
        _ if settings.weight > Weight::ONE => Some(Inexact::Weighted(settings.weight)),
        _ if query.heuristic.is_some() => Some(Inexact::OwnHeuristic),
        _ if heuristic.overestimates(&settings.moves) => Some(Inexact::Overestimates(heuristic)),
        _ => None,
    }
}
