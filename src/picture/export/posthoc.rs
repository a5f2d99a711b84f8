//! A search as a trace for Posthoc in its format 1.4.0.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use crate::grid::{Cell, Grid, Tile};
use crate::lab::{OnProgress, Run};
use crate::picture::{Ink, Palette, Rgba, middle};
use crate::search::{Side, Visit};

/// How every trace begins.
pub const OPENING: &str = r#"{"version":"1.4.0","#;

/// One entry of `events`. Posthoc colours its list by the words that `kind` takes.
#[derive(Default, Serialize)]
struct TraceEvent {
    #[serde(rename = "type")]
    kind: &'static str,
    id: usize,
    #[serde(rename = "pId")]
    parent: Option<usize>,
    x: u16,
    y: u16,
    #[serde(flatten)]
    costs: Option<Costs>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    backward: bool,
}

#[derive(Serialize)]
struct Costs {
    g: f64,
    h: f64,
    f: f64,
}

impl TraceEvent {
    fn at(kind: &'static str, grid: &Grid, cell: Cell) -> Self {
        Self {
            kind,
            id: id(grid, cell, Side::Forward),
            x: cell.col,
            y: cell.row,
            ..Self::default()
        }
    }

    fn of(kind: &'static str, grid: &Grid, visit: &Visit) -> Self {
        let [g, h, f] = [visit.g, visit.h, visit.f].map(|cost| (cost.to_f64() * 1e4).round() / 1e4);
        Self {
            id: id(grid, visit.cell, visit.side),
            parent: visit.parent.map(|parent| id(grid, parent, visit.side)),
            costs: Some(Costs { g, h, f }),
            backward: visit.side == Side::Backward,
            ..Self::at(kind, grid, visit.cell)
        }
    }
}

/// Ids start at 1, since Posthoc reads a parent of 0 as none. The backward side has ids of its
/// own, so that following parents never crosses from one search tree to the other.
fn id(grid: &Grid, cell: Cell, side: Side) -> usize {
    1 + grid.index(cell) + side as usize * grid.tiles().len()
}

/// Writes every step of `run`, an event a line.
pub fn write(
    out: &mut dyn Write,
    run: &Run,
    palette: &'static Palette,
    progress: OnProgress,
) -> io::Result<()> {
    let (grid, timeline, trace) = (&run.problem.grid, &run.timeline, run.timeline.trace());
    let pivot = json!({ "x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 0.6 });
    let views = json!({ "main": view(run, palette) });
    write!(
        out,
        r#"{OPENING}"pivot":{pivot},"views":{views},"events":["#
    )?;

    #[derive(Serialize)]
    struct Source {
        #[serde(flatten)]
        event: TraceEvent,
        ground: Vec<[usize; 4]>,
    }
    let event = TraceEvent::at("source", grid, run.problem.start);
    put(
        out,
        "\n",
        &Source {
            event,
            ground: ground(grid),
        },
    )?;
    put(
        out,
        ",\n",
        &TraceEvent::at("destination", grid, run.problem.goal),
    )?;

    let mut written = 0;
    for moment in 0..=timeline.len() {
        if moment % 4096 == 0 {
            progress(moment as f32 / timeline.len().max(1) as f32)?;
        }
        if let Some(popped) = timeline.current(moment) {
            put(out, ",\n", &TraceEvent::of("expanding", grid, &popped))?;
        }
        let openings = trace.opening_count(moment);
        for index in std::mem::replace(&mut written, openings)..openings {
            let kind = timeline
                .replaced_by(index)
                .map_or("generating", |_| "updating");
            put(
                out,
                ",\n",
                &TraceEvent::of(kind, grid, &trace.opening(index)),
            )?;
        }
    }
    if let Ok(path) = &run.outcome.path {
        let point = |&cell: &Cell| json!({ "x": middle(cell)[0], "y": middle(cell)[1] });
        let mut solution = json!(TraceEvent::at("solution", grid, path.end()));
        solution["cost"] = path.cost().into();
        solution["path"] = path.turning_points().iter().map(point).collect();
        put(out, ",\n", &solution)?;
    }
    out.write_all(b"\n]}\n")
}

fn put(out: &mut dyn Write, separator: &str, event: &impl Serialize) -> io::Result<()> {
    let mut line = Vec::with_capacity(128);
    line.extend(separator.bytes());
    serde_json::to_writer(&mut line, event)?;
    out.write_all(&line)
}

/// Each row's runs of wall or of one terrain, as `[x, y, length, cost]`; a wall's cost is 0.
fn ground(grid: &Grid) -> Vec<[usize; 4]> {
    let mut runs = Vec::new();
    for (y, row) in grid.tiles().chunks(grid.cols()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0].cost() != Some(1) {
                runs.push([x, y, run.len(), run[0].cost().unwrap_or(0).into()]);
            }
            x += run.len();
        }
    }
    runs
}

/// What Posthoc draws for each event: the map for the first, then the event's cell.
fn view(run: &Run, palette: &'static Palette) -> Value {
    let css = Rgba::css;
    let grid = &run.problem.grid;
    let tile = |cost| Tile::with_cost(cost).unwrap_or(Tile::WALL);
    let grounds = (0..=9).map(|cost| format!("'{}'", css(palette.ground(tile(cost)))));
    let grounds = grounds.collect::<Vec<_>>().join(",");
    let by_side = |colour: &dyn Fn(Side) -> Rgba| {
        let [forward, backward] = [Side::Forward, Side::Backward].map(|side| css(colour(side)));
        format!("${{{{ $.backward ? '{backward}' : '{forward}' }}}}")
    };
    let cell = |condition: &str, fill: String| {
        json!({
            "$": "rect", "$if": condition, "fill": fill,
            "x": "${{ $.x + 0.05 }}", "y": "${{ $.y + 0.05 }}", "width": 0.9, "height": 0.9,
        })
    };
    // Drawn again whenever its cell is painted over.
    let end = |at: Cell, colour| {
        let condition = format!("${{{{ $.x == {} && $.y == {} }}}}", at.col, at.row);
        let [x, y] = middle(at);
        json!({ "$": "circle", "$if": condition, "x": x, "y": y, "radius": 0.38, "fill": css(colour) })
    };
    let is_source = "${{ $.type == 'source' }}";
    json!([
        {
            "$": "rect", "$if": is_source, "fill": css(palette.floor),
            "x": 0, "y": 0, "width": grid.cols(), "height": grid.rows(),
        },
        {
            "$": "rect", "$if": is_source, "$for": { "$let": "i", "$to": "${{ $.ground.length }}" },
            "x": "${{ $.ground[$.i][0] }}", "y": "${{ $.ground[$.i][1] }}",
            "width": "${{ $.ground[$.i][2] }}", "height": 1,
            "fill": format!("${{{{ [{grounds}][$.ground[$.i][3]] }}}}"),
        },
        cell("${{ $.type == 'generating' }}", by_side(&|side| palette.frontier(side))),
        cell("${{ $.type == 'expanding' }}", by_side(&|side| Ink::of_lane(palette, 0).closed(side, 0.4).over(palette.floor))),
        {
            "$": "path", "$if": "${{ $.type == 'solution' }}",
            "points": "${{ $.path }}", "line-width": 0.25, "fill": css(palette.path()),
        },
        end(run.problem.start, palette.player),
        end(run.problem.goal, palette.goal),
    ])
}
