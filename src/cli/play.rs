//! `play`: the chase in a window.

use super::Answer;
use super::map_arg::OptionalMapArg;
use crate::app;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: OptionalMapArg,
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    args.map.load()?;
    app::run(app::screens::Title::default())?;
    Ok(Answer::Done)
}
