//! `replay`: shows a recorded run, or checks it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::progress::busy_printing;
use super::ticks::{TickFormat, TickPrinter};
use super::{Answer, output};
use crate::game::{Playback, Replay, ReplayError};
use crate::share::Shared;
use crate::store;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  astar-chase replay run.replay
  astar-chase replay run.replay --verify --json")]
pub struct Args {
    /// A file saved by --record or from the game, or a shared code
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Play it without a window, print its ticks, and check each against the recording
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    format: TickFormat,
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    let name = || store::map_name(&args.file);
    let replay = match store::shared(&args.file).transpose()? {
        Some(Shared::Replay(replay)) => Ok(replay),
        Some(other) => anyhow::bail!("this code holds a {}, not a replay", other.kind()),
        None => Replay::from_bytes(&store::read_file(&args.file).with_context(name)?),
    };
    if !args.verify {
        return show(replay.with_context(name)?, name());
    }

    let fault = match replay.and_then(Playback::new) {
        Ok(playback) => busy_printing("verifying", || verify(playback, args.format))?,
        Err(
            fault @ (ReplayError::Damaged(_) | ReplayError::Setup(_) | ReplayError::Differs(_)),
        ) => Some(fault),
        Err(error) => return Err(error).with_context(name),
    };
    Ok(fault.map_or(Answer::Done, |fault| {
        output::report("not verified", format_args!("{}: {fault}", name()));
        Answer::Negative
    }))
}

/// Prints the ticks up to the first that differs, and returns that.
fn verify(mut playback: Playback, format: TickFormat) -> anyhow::Result<Option<ReplayError>> {
    let mut out = output::stdout();
    let mut printer = TickPrinter::new(format);
    printer.start(&mut out, playback.world())?;
    for tick in 0..playback.replay().commands().len() {
        let command = playback.replay().commands()[tick];
        match playback.step() {
            Ok(events) => printer.tick(&mut out, playback.world(), command, &events)?,
            Err(divergence) => {
                out.flush()?;
                return Ok(Some(divergence.into()));
            }
        }
    }
    printer.end(&mut out, playback.world())?;
    Ok(None)
}

#[cfg(feature = "window")]
fn show(replay: Replay, name: String) -> anyhow::Result<Answer> {
    super::play::show(crate::app::Start::shared(Shared::Replay(replay)).context(name)?)?;
    Ok(Answer::Done)
}

#[cfg(not(feature = "window"))]
fn show(_: Replay, _name: String) -> anyhow::Result<Answer> {
    anyhow::bail!("this build has no window; add --verify to play the replay here")
}
