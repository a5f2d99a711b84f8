//! The command line: a file per subcommand.

mod bench;
mod check;
mod completions;
mod convert;
#[cfg(feature = "window")]
mod edit;
mod export_flags;
mod generate;
mod grade;
mod interrupt;
#[cfg(feature = "window")]
mod lab;
mod lesson_arg;
mod levels;
mod map_arg;
mod output;
#[cfg(all(windows, feature = "window"))]
mod own_console;
#[cfg(feature = "window")]
mod play;
mod progress;
mod prove;
mod puzzle;
mod recording;
mod replay;
mod search_flags;
#[cfg(feature = "server")]
mod serve;
mod share;
mod sim;
mod solve;
mod text_board;
mod ticks;
mod writing;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A chase game in which you watch A* hunt you, and a lab for grid search.
#[derive(Parser)]
#[command(name = "astar-chase", version, args_conflicts_with_subcommands = true)]
#[cfg_attr(feature = "window", command(after_help = play::EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play the chase in a window; this is what runs when no command is given
    #[cfg(feature = "window")]
    #[command(after_help = play::EXAMPLES)]
    Play(play::Args),
    /// Step through any search in a window, forwards and backwards, or race two
    #[cfg(feature = "window")]
    Lab(lab::Args),
    /// Draw, generate or change a level in a window
    #[cfg(feature = "window")]
    Edit(edit::Args),
    /// Find a path and draw the search
    Solve(solve::Args),
    /// Check a student's order of expansion, and explain its first wrong step
    Grade(grade::Args),
    /// Play the chase without a window, from keys or with a bot
    Sim(sim::Args),
    /// Find the fewest ticks that win a level, or prove that none do
    Prove(prove::Args),
    /// Show a recorded run, or verify it
    Replay(replay::Args),
    /// Time a search method on a map's queries
    Bench(bench::Args),
    /// Say how a map is understood, and what will spoil a chase on it
    Check(check::Args),
    /// Write a map in another format
    Convert(convert::Args),
    /// Print a code that carries a map, a lesson or a replay in a message or a link
    Share(share::Args),
    /// Write a generated map
    Generate(generate::Args),
    /// Print the puzzle of the day, or mine another, as a level file
    Puzzle(puzzle::Args),
    /// List the built-in levels
    Levels(levels::Args),
    /// Serve the search over HTTP, with interactive documentation at /docs
    #[cfg(feature = "server")]
    Serve(serve::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// What a command that ran to its end found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    /// Exit status 0.
    Done,
    /// Exit status 1: no path, no win, a wrong answer, a replay that does not verify, a wrong benchmark cost.
    Negative,
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(Answer::Done) => ExitCode::SUCCESS,
        Ok(Answer::Negative) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::report("error", format_args!("{error:#}"));
            #[cfg(all(windows, feature = "window"))]
            own_console::show_error(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<Answer> {
    match cli.command {
        Some(CliCommand::Solve(args)) => solve::run(args),
        Some(CliCommand::Grade(args)) => grade::run(args),
        Some(CliCommand::Sim(args)) => sim::run(args),
        Some(CliCommand::Prove(args)) => prove::run(args),
        Some(CliCommand::Puzzle(args)) => puzzle::run(args),
        Some(CliCommand::Replay(args)) => replay::run(args),
        Some(CliCommand::Bench(args)) => bench::run(args),
        Some(CliCommand::Check(args)) => check::run(args),
        Some(CliCommand::Convert(args)) => convert::run(args),
        Some(CliCommand::Share(args)) => share::run(args),
        Some(CliCommand::Generate(args)) => generate::run(args),
        Some(CliCommand::Completions(args)) => completions::run(args),
        Some(CliCommand::Levels(args)) => levels::run(args),
        #[cfg(feature = "server")]
        Some(CliCommand::Serve(args)) => serve::run(args),
        #[cfg(feature = "window")]
        Some(CliCommand::Play(args)) => play::run(args),
        #[cfg(feature = "window")]
        Some(CliCommand::Lab(args)) => lab::run(args),
        #[cfg(feature = "window")]
        Some(CliCommand::Edit(args)) => edit::run(args),
        #[cfg(feature = "window")]
        None => play::run(cli.play),
        #[cfg(not(feature = "window"))]
        None => anyhow::bail!("this build has no window; `astar-chase --help` lists its commands"),
    }
}
