//! `solve`: one search, drawn for a person or as JSON.

use std::io::Write;

use anyhow::{Context, ensure};

use super::export_flags::ExportFlags;
use super::map_arg::MapArg;
use super::progress::busy;
use super::search_flags::{RouteFlags, SearchFlags};
use super::text_board::TextBoard;
use super::{Answer, output};
use crate::formats::Loaded;
use crate::grid::Cell;
use crate::lab::{HeuristicAudit, OwnHeuristic};
use crate::search::{Algorithm, Heuristic, Indirect, Outcome, Path, Pathfinder, Smoothed, smooth};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  astar-chase solve classic --goal 12,7 --ties oldest
  astar-chase solve classic --goal 12,7 --goal 2,17 --size 2 --max-cost 30 --closest
  astar-chase solve maze.png --algo jps --moves 8 --smooth --json
  astar-chase solve classic --goal 12,7 --heuristic \"2 * max(dr, dc)\"
  astar-chase solve classic --goal 12,7 --algo dijkstra --gif flood.gif")]
pub struct Args {
    #[command(flatten)]
    route: RouteFlags,
    /// Print JSON instead of a drawing
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    map: MapArg,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    export: ExportFlags,
}

#[derive(serde::Serialize)]
struct SolveReport<'a> {
    found: bool,
    partial: bool,
    path: Option<Vec<Cell>>,
    cost: Option<f64>,
    nodes_explored: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    algo: Algorithm,
    heuristic: &'a str,
    shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    admissible: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    consistent: Option<bool>,
    #[serde(flatten)]
    smoothing: Option<Smoothing<'a>>,
}

#[derive(serde::Serialize)]
struct Smoothing<'a> {
    waypoints: Option<&'a [Cell]>,
    smoothed_cost: Option<f64>,
    unsmoothed_cost: Option<f64>,
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    let Loaded { level, files, .. } = args.map.load()?;
    args.export.check(&files)?;
    let (grid, name) = (&level.grid, args.map.name());
    let problem = args.route.problem(&level, &name)?;
    let method = args.search.method(&level.moves, &args.route);
    ensure!(
        !method.smooth || method.can_smooth(),
        "--smooth needs 4-way or 8-way moves, because a hop may clear a wall that a line cannot"
    );

    let audit = busy("checking the heuristic", || {
        HeuristicAudit::of(&problem, &method, &mut |_| Ok(()))
    });
    let audit = audit.with_context(|| name.clone())?;
    let (query, settings) = (
        method.steer(problem.query(), audit.clone()),
        &method.settings,
    );
    let mut finder = Pathfinder::new();
    let mut board = (!args.json).then(|| TextBoard::new(&problem));
    let outcome = busy("searching", || match &mut board {
        Some(board) => {
            finder.search_until(grid, &query, settings, &mut Indirect::to(board), || false)
        }
        None => finder.search(grid, &query, settings),
    });
    let mut outcome = outcome.with_context(|| name.clone())?;
    if let Some(audit) = &audit {
        audit.vouch_for(&mut outcome, &method);
    }
    let (path, reason) = (outcome.path.as_ref().ok(), query.explain(grid, &outcome));
    let smoothed = path
        .filter(|_| method.smooth)
        .map(|path| smooth(&query.ground(grid), path));
    let heuristic = match &method.own_heuristic {
        Some(OwnHeuristic::Formula(formula)) if outcome.algorithm.uses_heuristic() => {
            formula.to_string()
        }
        _ => outcome.heuristic.to_string(),
    };
    args.export.write(&problem, &method)?;

    let mut out = output::stdout();
    if args.json {
        let smoothed = smoothed.as_ref();
        let report = SolveReport {
            found: outcome.is_found(),
            partial: path.is_some_and(Path::is_partial),
            path: path.map(|path| path.cells().collect()),
            cost: outcome.cost(),
            nodes_explored: outcome.nodes_explored,
            reason: reason.as_deref(),
            algo: outcome.algorithm,
            heuristic: &heuristic,
            admissible: audit.as_ref().map(|audit| audit.is_admissible()),
            consistent: audit.as_ref().map(|audit| audit.is_consistent()),
            shortest: outcome.is_shortest(),
            smoothing: args.route.smooth.then(|| Smoothing {
                waypoints: smoothed.map(|line| &line.waypoints[..]),
                smoothed_cost: smoothed.map(|line| line.cost),
                unsmoothed_cost: smoothed.map(|line| line.unsmoothed_cost),
            }),
        };
        output::json_line(&mut out, &report)?;
    }
    if let Some(board) = board {
        board.draw(&mut out, path)?;
        describe(
            &mut out,
            &outcome,
            &heuristic,
            reason.as_deref(),
            audit.as_deref(),
            smoothed.as_ref(),
        )?;
        for finding in audit.iter().flat_map(|audit| audit.findings()) {
            writeln!(out, "heuristic: {finding}")?;
        }
    }
    out.flush()?;
    Ok(if outcome.is_found() {
        Answer::Done
    } else {
        Answer::Negative
    })
}

fn describe(
    out: &mut impl Write,
    outcome: &Outcome,
    heuristic: &str,
    why_not_found: Option<&str>,
    audit: Option<&HeuristicAudit>,
    smoothed: Option<&Smoothed>,
) -> std::io::Result<()> {
    let rounded = |cost: f64| (cost * 100.0).round() / 100.0;
    let steered = if outcome.algorithm.uses_heuristic() || outcome.heuristic == Heuristic::Landmarks
    {
        format!(" ({heuristic})")
    } else {
        String::new()
    };
    writeln!(
        out,
        "nodes explored: {} by {}{steered}",
        outcome.nodes_explored, outcome.algorithm
    )?;
    if let Some(reason) = why_not_found {
        writeln!(out, "no path: {reason}")?;
    }
    if let Ok(path) = &outcome.path {
        let verdict = match outcome.inexact {
            None => "the shortest".to_owned(),
            Some(why) => {
                let why = audit.map_or(why.to_string(), |audit| audit.explain(why));
                format!("perhaps not the shortest: {why}")
            }
        };
        let name = match path.is_partial() {
            true => format!("to the closest cell, {}", path.end()),
            false => "path".to_owned(),
        };
        writeln!(
            out,
            "{name}: cost {}, steps {}, {verdict}",
            rounded(path.cost()),
            path.steps()
        )?;
    }
    if let Some(Smoothed {
        waypoints,
        cost,
        unsmoothed_cost,
    }) = smoothed
    {
        write!(
            out,
            "smoothed: cost {}, from {}, by",
            rounded(*cost),
            rounded(*unsmoothed_cost)
        )?;
        waypoints
            .iter()
            .try_for_each(|cell| write!(out, " {cell}"))?;
        writeln!(out)?;
    }
    Ok(())
}
