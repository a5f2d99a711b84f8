//! `convert`: writes a map in another format.

use std::path::{Path, PathBuf};

use super::interrupt::Interrupt;
use super::map_arg::ReadFlags;
use super::progress::busy;
use super::writing::{ForceFlag, Product};
use super::{Answer, output};
use crate::formats::{Loaded, Target};
use crate::store;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  astar-chase convert town.tmx town.toml --layer Collisions
  astar-chase convert classic classic.png")]
pub struct Args {
    /// A map file of any format, the name of a built-in level, or a shared code
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .toml, .txt, .csv, .map (Moving AI) or .png
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    flags: ReadFlags,
}

pub fn run(args: Args) -> anyhow::Result<Answer> {
    let target = Target::of_path(&args.output)?;
    let mut loaded = args.flags.load(&args.input)?;
    args.force
        .check([(&*args.output, Product::Map)], &loaded.files)?;
    // A title that only repeats the file's name is no loss to report.
    if target != Target::Level && args.input.file_stem() == Some(loaded.level.name.as_ref()) {
        loaded.level.name.clear();
    }
    write(&loaded, target, &args.output)
}

/// Saves `map` as `path`, and says what that format cannot hold.
pub fn write(map: &Loaded, target: Target, path: &Path) -> anyhow::Result<Answer> {
    let export = busy("writing the map", || map.export(target));
    Interrupt::hold_back(|_| Ok(store::save(path, &export.bytes)?))?;
    if !export.losses.is_empty() {
        let losses = export.losses.join(", ");
        output::report(
            "warning",
            format_args!("{} cannot hold {losses}", path.display()),
        );
    }
    Ok(Answer::Done)
}
