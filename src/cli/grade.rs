//! `grade`: checks a student's order of expansion.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::map_arg::MapArg;
use super::progress::busy;
use super::search_flags::{RouteFlags, SearchFlags};
use super::{Answer, output};
use crate::lab::{Homework, Method, Run, TypedCells};
use crate::search::Pathfinder;
use crate::store;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  astar-chase grade sheet.toml ann.txt
  astar-chase grade sheet.toml ann.txt --moves 8 --ties position --json

Any order among equally good cells is right, unless --ties is given.")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    /// The cells in the order of expansion, from the start to the goal: a ROW,COL a line, a table or JSON
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answer: PathBuf,
    /// Print JSON instead of a sentence
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(serde::Serialize)]
struct GradeReport<'a> {
    ok: bool,
    step: Option<usize>,
    why: Option<&'a str>,
}

/// The answer in `file`, to be held to `search`. What had to be guessed is reported.
pub fn read_homework(file: &Path, search: &SearchFlags) -> anyhow::Result<Homework> {
    let name = || file.display().to_string();
    let typed = TypedCells::read(&store::read_file(file).with_context(name)?).with_context(name)?;
    for note in typed.notes {
        output::report("note", format_args!("{}: {note}", name()));
    }
    Ok(Homework {
        cells: typed.cells.into(),
        allows_any_ties: !search.names_ties(),
    })
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    let level = args.map.load()?.level;
    let problem = args.route.problem(&level, &args.map.name())?;
    let method = Method {
        homework: Some(read_homework(&args.answer, &args.search)?),
        ..args.search.method(&level.moves, &args.route)
    };
    let run = busy("searching", || {
        Run::record(&mut Pathfinder::new(), &problem, &method, &mut |_| Ok(()))
    });
    let run = run.with_context(|| args.map.name())?;

    let (mut out, mistake) = (output::stdout(), run.mistake.as_ref());
    match mistake {
        _ if args.json => {
            let report = GradeReport {
                ok: mistake.is_none(),
                step: mistake.map(|mistake| mistake.step),
                why: mistake.map(|mistake| mistake.why.as_str()),
            };
            output::json_line(&mut out, &report)?;
        }
        Some(mistake) => writeln!(out, "wrong at step {}: {}", mistake.step, mistake.why)?,
        None => writeln!(out, "right: {}", run.status(run.timeline.len()))?,
    }
    out.flush()?;
    Ok(mistake.map_or(Answer::Done, |_| Answer::Negative))
}
