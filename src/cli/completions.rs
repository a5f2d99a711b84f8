//! `completions`: a shell's completion script.

use std::io::Write;

use clap::CommandFactory;

use super::{Answer, Cli, output};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(astar-chase completions bash)
  astar-chase completions fish > ~/.config/fish/completions/astar-chase.fish")]
pub struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    // The generator panics on a failed write, so it gets a buffer rather than the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "astar-chase", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(Answer::Done)
}
