//! `bench`: times a method on a map's queries, and checks their costs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::map_arg::MapArg;
use super::progress::busy;
use super::search_flags::{QueryFlags, SearchFlags};
use super::{Answer, output};
use crate::formats::ScenarioQuery;
use crate::grid::{Grid, Moves};
use crate::search::{Algorithm, Heuristic, PathOptions, PathQuery, Pathfinder, Settings};
use crate::store;

/// How far a cost may be from the file's, which some files give to two decimals only.
const TOLERANCE: f64 = 0.02;
/// The queries timed in one go, between which the progress bar moves.
const BATCH: usize = 32;
/// The wrong costs that are named.
const WRONG_LISTED: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  astar-chase bench den520d.map --algo jps+ --heuristic landmarks
  astar-chase bench den520d.map some.scen --moves 4 --passes 5 --json")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    /// The queries, as a Moving AI scenario [default: MAP.scen]
    #[arg(value_name = "SCEN", value_hint = clap::ValueHint::FilePath)]
    scenario: Option<PathBuf>,
    /// How often to run all queries; the best pass counts
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    query: QueryFlags,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(serde::Serialize)]
struct BenchReport {
    queries: usize,
    wrong: Option<usize>,
    total_cost: f64,
    mean_us: f64,
    setup_ms: f64,
    skipped: usize,
    mean_nodes_explored: f64,
    algo: Algorithm,
    heuristic: Option<Heuristic>,
}

/// One run through all queries.
struct Pass {
    time: Duration,
    costs: Vec<Option<f64>>,
    nodes_explored: u64,
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    let level = args.map.load()?.level;
    let grid = &level.grid;
    let file = args
        .scenario
        .unwrap_or_else(|| args.map.map.with_added_extension("scen"));
    let (queries, skipped) = usable_queries(&file, grid)?;

    let asked = args.search.settings(&level.moves)?;
    let options = args.query.options();
    let ask = |query: &ScenarioQuery| {
        PathQuery::new(query.start, query.goal).with_options(options.clone())
    };
    let path_queries = Vec::from_iter(queries.iter().map(ask));
    path_queries[0]
        .check_inside(grid)
        .with_context(|| args.map.name())?;
    let mut finder = Pathfinder::new();
    let began = Instant::now();
    let total = queries.len() * args.passes as usize;
    let settings = busy("building tables", || {
        finder.prepare_until(
            grid,
            &asked,
            total,
            |n| ask(&queries[n % queries.len()]),
            || false,
        )
    });
    let settings = settings.with_context(|| args.map.name())?;
    let setup = began.elapsed();

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left")?;
    let progress = ProgressBar::new(total as u64).with_style(style);
    let mut best = run_pass(&mut finder, grid, &settings, &path_queries, &progress)?;
    for _ in 1..args.passes {
        best.time = best
            .time
            .min(run_pass(&mut finder, grid, &settings, &path_queries, &progress)?.time);
    }
    progress.finish_and_clear();

    let is_wrong = |(query, cost): &(&ScenarioQuery, &Option<f64>)| {
        cost.is_none_or(|cost| (cost - query.length).abs() > TOLERANCE)
    };
    let is_listed = settings.moves == Moves::Eight && options == PathOptions::default();
    let wrong: Vec<_> = queries
        .iter()
        .zip(&best.costs)
        .filter(|answer| is_listed && is_wrong(answer))
        .collect();
    for (query, cost) in wrong.iter().take(WRONG_LISTED) {
        let found = cost.map_or("has no path".to_owned(), |cost| format!("costs {cost:.2}"));
        let place = format!("{}:{}", file.display(), query.line);
        let (start, goal, length) = (query.start, query.goal, query.length);
        let message = format_args!("{place}: {start} to {goal} {found}, not {length}");
        output::report("wrong", message);
    }
    let report = BenchReport {
        queries: queries.len(),
        wrong: is_listed.then_some(wrong.len()),
        total_cost: best
            .costs
            .iter()
            .flatten()
            .fold(0.0, |total, cost| total + cost),
        mean_us: best.time.as_secs_f64() * 1e6 / queries.len() as f64,
        setup_ms: setup.as_secs_f64() * 1e3,
        skipped,
        mean_nodes_explored: best.nodes_explored as f64 / queries.len() as f64,
        algo: settings.algorithm,
        heuristic: settings.heuristic,
    };
    let mut out = output::stdout();
    if args.json {
        output::json_line(&mut out, &report)?;
    } else {
        describe(&mut out, &report)?;
    }
    out.flush()?;
    Ok(if wrong.is_empty() {
        Answer::Done
    } else {
        Answer::Negative
    })
}

/// The queries of `file` with both ends on open cells, and the number of the others.
fn usable_queries(file: &Path, grid: &Grid) -> anyhow::Result<(Vec<ScenarioQuery>, usize)> {
    let (all, name) = (store::load_scenario(file)?.queries, file.display());
    for query in &all {
        ensure!(
            grid.contains(query.start) && grid.contains(query.goal),
            "{name}:{}: {} to {} leaves the map of {} rows and {} columns; the query is for one of {} and {}",
            query.line,
            query.start,
            query.goal,
            grid.rows(),
            grid.cols(),
            query.map_rows,
            query.map_cols,
        );
    }
    let is_usable = |query: &ScenarioQuery| grid.is_open(query.start) && grid.is_open(query.goal);
    let (usable, skipped): (Vec<_>, Vec<_>) = all.into_iter().partition(is_usable);
    ensure!(
        !usable.is_empty(),
        "{name}: every query has an end on a wall; is it for another map?"
    );
    Ok((usable, skipped.len()))
}

fn run_pass(
    finder: &mut Pathfinder,
    grid: &Grid,
    settings: &Settings,
    queries: &[PathQuery],
    progress: &ProgressBar,
) -> anyhow::Result<Pass> {
    let mut pass = Pass {
        time: Duration::ZERO,
        costs: Vec::with_capacity(queries.len()),
        nodes_explored: 0,
    };
    for batch in queries.chunks(BATCH) {
        let began = Instant::now();
        for query in batch {
            let outcome = finder.search(grid, query, settings)?;
            pass.costs.push(outcome.cost());
            pass.nodes_explored += outcome.nodes_explored;
        }
        pass.time += began.elapsed();
        progress.inc(batch.len() as u64);
    }
    Ok(pass)
}

fn describe(out: &mut impl Write, report: &BenchReport) -> std::io::Result<()> {
    let heuristic = report.heuristic.filter(|_| report.algo.uses_heuristic());
    writeln!(
        out,
        "method      {}{}",
        report.algo,
        heuristic.map_or(String::new(), |name| format!(" ({name})"))
    )?;
    writeln!(out, "queries     {}", report.queries)?;
    if report.skipped > 0 {
        writeln!(out, "skipped     {} with an end on a wall", report.skipped)?;
    }
    match report.wrong {
        Some(wrong) => writeln!(out, "wrong       {wrong}")?,
        None => writeln!(
            out,
            "wrong       not checked: the file's lengths are 8-way, with no other option"
        )?,
    }
    writeln!(out, "total cost  {:.2}", report.total_cost)?;
    writeln!(
        out,
        "a query     {:.2} µs, {:.0} nodes explored",
        report.mean_us, report.mean_nodes_explored
    )?;
    writeln!(out, "set-up      {:.2} ms", report.setup_ms)
}
