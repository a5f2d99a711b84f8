//! The dialog that writes the lab's searches to a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::RichText;

use super::dim;
use super::{LabScreen, searcher};
use crate::app::job::Job;
use crate::app::{App, Key, widgets};
use crate::picture::{Export, Scene};
use crate::store::{self, SaveError};

const KINDS: [(Export, &str, &str); 3] = [
    (Export::Png, "PNG", "The moment on show, as a picture."),
    (
        Export::Gif,
        "GIF",
        "The search from beginning to end, as an animation.",
    ),
    (
        Export::Posthoc,
        "Posthoc",
        "Every step, as a search trace; in a race, of the search in the side panel.",
    ),
];

pub struct ExportDialog {
    kind: Export,
    /// The file's path, as it is being typed.
    path: String,
    error: Option<SaveError>,
    job: Option<Job<Result<PathBuf, SaveError>>>,
    /// Disconnects when the job's thread is done with its file.
    writing: Option<Receiver<()>>,
}

/// Gives a cancelled export the time to remove its unfinished file, before the program ends.
impl Drop for ExportDialog {
    fn drop(&mut self) {
        self.job = None;
        if let Some(writing) = &self.writing {
            let _ = writing.recv_timeout(Duration::from_secs(2));
        }
    }
}

impl LabScreen {
    pub(super) fn open_export(&mut self) {
        self.export = Some(ExportDialog {
            kind: Export::default(),
            path: self.unused_name(),
            error: None,
            job: None,
            writing: None,
        });
    }

    /// A name that tells the map and the methods, and that no export here has yet.
    fn unused_name(&self) -> String {
        let methods = self
            .lab
            .setup
            .methods()
            .map(|method| method.settings.algorithm.to_string());
        let words = self
            .name
            .split(|letter: char| !letter.is_alphanumeric())
            .take(4);
        let words = words.filter(|word| !word.is_empty()).map(str::to_lowercase);
        let mut words = Vec::from_iter(words.chain(methods));
        words.dedup();
        let stem = words.join("-");
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let is_free = |stem: &String| {
            KINDS
                .iter()
                .all(|(kind, ..)| !Path::new(&format!("{stem}{}", kind.suffix())).exists())
        };
        let free = [stem.clone()].into_iter().chain(numbered).find(is_free);
        free.unwrap_or_default() + Export::default().suffix()
    }

    pub(super) fn show_export(&mut self, app: &mut App) {
        let Some(mut dialog) = self.export.take() else {
            return;
        };
        match Job::wait(&mut dialog.job, app) {
            Some(Ok(path)) => return app.toasts.info(format_args!("Saved {}", path.display())),
            Some(Err(error)) => dialog.error = Some(error),
            None => {}
        }
        if dialog.job.is_some() || self.export_form(&mut dialog, app) {
            self.export = Some(dialog);
        }
        app.input.consume();
    }

    /// Says whether the dialog stays open.
    fn export_form(&self, dialog: &mut ExportDialog, app: &App) -> bool {
        let palette = app.palette();
        widgets::dialog(app, "export", |ui| {
            ui.set_width(440.0);
            ui.heading("Export");
            let turned = app
                .input
                .pressed(Key::Tab)
                .then(|| (dialog.kind as usize + 1) % KINDS.len());
            let mut kind = turned.map_or(dialog.kind, |next| KINDS[next].0);
            ui.horizontal(|ui| {
                for (option, name, _) in KINDS {
                    ui.selectable_value(&mut kind, option, name);
                }
            });
            if kind != dialog.kind {
                let stem = dialog.path.trim_end_matches(dialog.kind.suffix());
                (dialog.path, dialog.kind) = (format!("{stem}{}", kind.suffix()), kind);
            }
            dim(ui, KINDS[kind as usize].2);
            let field =
                ui.add(egui::TextEdit::singleline(&mut dialog.path).desired_width(f32::INFINITY));

            let typed = dialog.path.trim();
            let name = format!("{}{}", typed.trim_end_matches(kind.suffix()), kind.suffix());
            let path = std::path::absolute(&name).unwrap_or(name.into());
            let exists = path.exists();
            ui.small(path.display().to_string());
            if let Some(error) = &dialog.error {
                ui.label(RichText::new(error.to_string()).color(palette.danger));
            } else if exists {
                ui.label(RichText::new("A file of this name exists.").color(palette.gold));
            }
            let entered = app.input.pressed(Key::Enter)
                || field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let row = ui.horizontal(|ui| {
                let label = if exists { "Replace it" } else { "Save (Enter)" };
                if (ui.button(label).clicked() || entered && !exists)
                    && !dialog.path.trim().is_empty()
                {
                    dialog.error = None;
                    self.begin_export(dialog, path, app);
                    ui.ctx().request_repaint();
                }
                ui.button("Cancel (Esc)").clicked() || app.input.pressed(Key::Escape)
            });
            !row.inner
        })
    }

    fn begin_export(&self, dialog: &mut ExportDialog, path: PathBuf, app: &App) {
        let (kind, (until_done, writing)) = (dialog.kind, mpsc::channel());
        dialog.writing = Some(writing);
        let (moment, look, palette) = (self.lab.playhead.moment(), self.look(), app.palette());
        let (lanes, chosen) = (self.lab.lanes().to_vec(), self.lane);
        let job = Job::spawn(format!("Writing {}", path.display()), move |progress| {
            let _until_done = until_done;
            let lanes = lanes.iter().enumerate();
            let lanes = lanes.filter(|&(lane, _)| kind != Export::Posthoc || lane == chosen);
            let scenes =
                Vec::from_iter(lanes.filter_map(|lane| Scene::of(lane, moment, look, palette)));
            let progress = &mut |share| searcher::report(progress, share);
            store::save_with(&path, |out| kind.write(out, &scenes, progress)).map(|()| path)
        });
        dialog.job = Some(job);
    }
}
