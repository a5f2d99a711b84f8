//! Every method on one problem, counted and timed.

use std::time::Duration;

use super::run::unless_cancelled;
use super::{Cancelled, Method, Miss, OnProgress, RunError, SearchProblem, Unsuited};
use crate::Named;
use crate::search::{Algorithm, Heuristic, Outcome, Pathfinder, Settings};

/// A search is repeated for about this long, and its best time kept.
const TIMING: Duration = Duration::from_millis(20);

/// A browser's clock is too coarse for less, so quick searches are timed in batches.
const SHORTEST_LAP: Duration = Duration::from_millis(2);

/// One line of the table.
#[derive(Clone, Debug)]
pub struct Row {
    /// The method.
    pub method: Method,
    /// How it did, or why it cannot serve the problem.
    pub score: Result<Performance, Unsuited>,
}

/// How one method did.
#[derive(Clone, Debug)]
pub struct Performance {
    /// Its answer.
    pub outcome: Outcome,
    /// By how much its path misses the shortest, if it does.
    pub miss: Option<Miss>,
    /// The time of one search, with nothing recorded.
    pub time: Duration,
    /// The time to build its tables, which then serve every search on this map.
    pub setup: Duration,
}

/// Runs each method with the moves and tie rule of `chosen`, and `chosen` itself.
/// `clock` tells the time since any fixed moment.
pub fn compare(
    problem: &SearchProblem,
    chosen: &Settings,
    clock: &dyn Fn() -> Duration,
    progress: OnProgress,
) -> Result<Vec<Row>, Cancelled> {
    let entrants = entrants(chosen);
    let count = entrants.len() as f32;
    let mut rows = Vec::new();
    for settings in entrants {
        let done = rows.len() as f32;
        let progress = &mut |share| progress((done + share) / count);
        progress(0.0)?;
        let score = unless_cancelled(measure(problem, &settings, clock, progress))?;
        let method = settings.into();
        rows.push(Row { method, score });
    }
    let scores = rows.iter().flat_map(|row| &row.score);
    let costs = scores.filter_map(|score| score.outcome.cost());
    let shortest = costs.fold(f64::INFINITY, f64::min);
    for score in rows.iter_mut().flat_map(|row| &mut row.score) {
        score.miss = score
            .outcome
            .cost()
            .and_then(|cost| Miss::of(cost, shortest));
    }
    Ok(rows)
}

fn entrants(chosen: &Settings) -> Vec<Settings> {
    let plain = |algorithm| Settings {
        ties: chosen.ties,
        seed: chosen.seed,
        ..Settings::new(algorithm, chosen.moves.clone())
    };
    let algorithms = Algorithm::ALL.iter().filter(|&&one| one != Algorithm::Auto);
    let mut entrants: Vec<_> = algorithms.copied().map(plain).collect();
    for algorithm in [Algorithm::AStar, Algorithm::JpsPlus] {
        entrants.push(plain(algorithm).with_heuristic(Heuristic::Landmarks));
    }
    if chosen.algorithm.uses_heuristic() && !entrants.contains(chosen) {
        entrants.push(chosen.clone());
    }
    entrants
}

fn measure(
    problem: &SearchProblem,
    settings: &Settings,
    clock: &dyn Fn() -> Duration,
    progress: OnProgress,
) -> Result<Performance, RunError> {
    // A finder of its own, so that no method finds its tables built by another.
    let mut finder = Pathfinder::new();
    let begun = clock();
    finder.prepare(&problem.grid, settings, 1)?;
    let setup = clock() - begun;
    let (mut time, mut searches) = (Duration::MAX, 1);
    loop {
        let lap = clock();
        let mut search =
            || problem.search(&mut finder, problem.query(), settings, &mut (), progress);
        (1..searches).try_for_each(|_| search().map(drop))?;
        let outcome = search()?;
        let lap = clock() - lap;
        if lap < SHORTEST_LAP {
            searches *= 2;
            continue;
        }
        time = time.min(lap / searches);
        if clock() - begun > setup + TIMING {
            return Ok(Performance {
                outcome,
                miss: None,
                time,
                setup,
            });
        }
    }
}
