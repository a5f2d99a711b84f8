//! `levels`: lists the built-in levels.

use std::io::Write;

use super::{Answer, output};
use crate::formats::BuiltIn;
use crate::level::Idea;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  astar-chase levels\n  astar-chase levels --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct LevelEntry {
    name: &'static str,
    campaign: bool,
    puzzle: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    chapter: Option<Idea>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u32>,
    title: String,
    hint: String,
    rows: usize,
    cols: usize,
}

impl From<&BuiltIn> for LevelEntry {
    fn from(built_in: &BuiltIn) -> Self {
        let level = built_in.level();
        Self {
            name: built_in.name,
            campaign: built_in.campaign,
            puzzle: built_in.puzzle.is_some(),
            chapter: built_in.puzzle.map(|facts| facts.idea),
            par: built_in.puzzle.map(|facts| facts.par),
            title: level.name,
            hint: level.hint,
            rows: level.grid.rows(),
            cols: level.grid.cols(),
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    let entries: Vec<LevelEntry> = BuiltIn::ALL.iter().map(LevelEntry::from).collect();
    let mut out = output::stdout();
    if args.json {
        output::json_line(&mut out, &entries)?;
    } else {
        let width = entries
            .iter()
            .map(|entry| entry.name.len())
            .max()
            .unwrap_or(0);
        for entry in &entries {
            let part = match (entry.campaign, entry.puzzle) {
                (true, _) => "campaign",
                (_, true) => "puzzle",
                _ => "",
            };
            let size = format!("{}x{}", entry.rows, entry.cols);
            writeln!(
                out,
                "{:width$}  {part:8}  {size:>7}  {}",
                entry.name, entry.hint
            )?;
        }
    }
    out.flush()?;
    Ok(Answer::Done)
}
