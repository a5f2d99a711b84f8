//! The flags with which `solve` writes its search to files.

use std::path::{Path, PathBuf};

use clap::ValueHint::FilePath;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt::Interrupt;
use super::output;
use super::search_flags::by_name;
use super::writing::{ForceFlag, Product};
use crate::lab::{Cancelled, Measure, Method, Run, SearchProblem};
use crate::picture::{Export, Look, Paper, Scene, Theme};
use crate::search::Pathfinder;
use crate::store;

#[derive(clap::Args)]
#[command(next_help_heading = "Export", group = clap::ArgGroup::new("still").multiple(true))]
pub struct ExportFlags {
    /// Draw the finished search as a picture
    #[arg(long, value_name = "FILE", value_hint = FilePath, group = "still")]
    png: Option<PathBuf>,
    /// Draw it as a vector figure
    #[arg(long, value_name = "FILE", value_hint = FilePath, group = "still")]
    svg: Option<PathBuf>,
    /// Draw it from beginning to end as an animation
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    gif: Option<PathBuf>,
    /// Write every step as a search trace for Posthoc
    #[arg(long, value_name = "NAME.trace.json", value_hint = FilePath)]
    trace: Option<PathBuf>,
    /// Write a table with a row for each expansion: the answer key for `grade`
    #[arg(long, value_name = "FILE.csv", value_hint = FilePath)]
    steps: Option<PathBuf>,
    /// What closed cells are shaded by
    #[arg(long, alias = "color", default_value_t, ignore_case = true, value_parser = by_name::<Measure>())]
    colour: Measure,
    /// Leave the search out of --png and --svg, for a worksheet
    #[arg(long, requires = "still")]
    blank: bool,
    /// The width of a picture [default: one that suits the map]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(i64::from(Paper::FEWEST_PIXELS)..=Paper::MOST_PIXELS.into()))]
    width: Option<u16>,
    /// The palette [default: dark, or light with --blank]
    #[arg(long, default_value = "dark", default_value_if("blank", "true", "light"), hide_default_value = true, ignore_case = true, value_parser = by_name::<Theme>())]
    theme: Theme,
    #[command(flatten)]
    force: ForceFlag,
}

impl ExportFlags {
    fn files(&self) -> impl Iterator<Item = (Export, &Path)> + Clone {
        let asked = [
            // First, since it alone has a limit.
            (Export::Steps, &self.steps),
            (Export::Png, &self.png),
            (Export::Svg, &self.svg),
            (Export::Gif, &self.gif),
            (Export::Posthoc, &self.trace),
        ];
        let asked = asked.into_iter();
        asked.filter_map(|(kind, path)| Some((kind, path.as_deref()?)))
    }

    /// Refuses files that cannot or should not be written, where the map came from `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let outputs = self
            .files()
            .map(|(kind, path)| (path, Product::Export(kind)));
        self.force.check(outputs, inputs)
    }

    /// Writes the files asked for, if any.
    pub fn write(&self, problem: &SearchProblem, method: &Method) -> anyhow::Result<()> {
        if self.files().next().is_none() {
            return Ok(());
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
        let bar = ProgressBar::new(1000)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let show = |share: f32| {
            bar.set_position((share * 1000.0) as u64);
            Ok(())
        };
        bar.set_message("searching");
        let run = Run::record(&mut Pathfinder::new(), problem, method, &mut &show)?;
        let look = Look {
            measure: self.colour,
            ..Look::default()
        };
        let paper = Paper {
            width: self.width,
            is_blank: self.blank,
        };
        let scenes = [Scene::finished(&run, look, self.theme.palette())];
        Interrupt::hold_back(|interrupt| {
            let progress = &mut |share| match interrupt.has_come() {
                true => Err(Cancelled),
                false => show(share),
            };
            for (kind, path) in self.files() {
                bar.set_message(format!("writing {}", kind.suffix()));
                store::save_with(path, |out| kind.write(paper, out, &scenes, progress))?;
                if kind == Export::Posthoc && !path.to_string_lossy().ends_with(kind.suffix()) {
                    let advice = "Posthoc opens only files whose names end in";
                    bar.suspend(|| {
                        output::report("warning", format_args!("{advice} {}", kind.suffix()))
                    });
                }
            }
            Ok(())
        })
    }
}
