//! Saving: asking for a name, writing beside the window, and asking before replacing a file.

use std::path::{Path, PathBuf};

use super::work::Work;
use crate::app::files::{Browsed, Browser, file_name};
use crate::app::job::Job;
use crate::app::{App, Key, widgets};
use crate::editor::Revision;
use crate::store::{Origin, Overwrite, SaveLevelError};

type Outcome = (Revision, Result<Origin, SaveLevelError>);

#[derive(Default)]
pub struct Saving {
    browser: Option<Browser>,
    /// Why the file at this path was not simply replaced.
    question: Option<(PathBuf, &'static str)>,
    job: Option<Job<Outcome>>,
    /// Whether another save was asked for while this one ran.
    again: bool,
}

impl Saving {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Saves in place if the level has a file in our format, and otherwise asks for a name.
    pub fn save(&mut self, work: &Work) {
        match work.origin.own_file() {
            _ if self.is_running() => self.again = true,
            Some(file) => self.start(work, file.to_owned(), Overwrite::Ask),
            None => self.save_as(work),
        }
    }

    pub fn save_as(&mut self, work: &Work) {
        let stem = match work.origin.file().and_then(Path::file_stem) {
            Some(stem) => stem.display().to_string(),
            None => {
                let title = work.title().to_lowercase();
                let words = title.split(|letter: char| !letter.is_alphanumeric());
                words
                    .filter(|word| !word.is_empty())
                    .collect::<Vec<_>>()
                    .join("-")
            }
        };
        self.browser = Some(Browser::to_save(work.origin.file(), &stem));
    }

    fn start(&mut self, work: &Work, path: PathBuf, overwrite: Overwrite) {
        let (level, origin) = (work.level().clone(), work.origin.clone());
        let revision = work.editor.revision();
        self.job = Some(Job::spawn("Saving", move |_| {
            (revision, origin.save(&level, &path, overwrite))
        }));
    }

    /// Shows its dialog, if one is open, and takes in the result of a save.
    pub fn show(&mut self, app: &mut App, work: &mut Work) {
        if self.is_running() {
            if let Some(outcome) = Job::poll(&mut self.job, app) {
                self.conclude(app, work, outcome);
            }
        } else if self.question.is_some() {
            self.ask(app, work);
        } else if let Some(browser) = &mut self.browser {
            match browser.show(app) {
                Some(Browsed::File(mut path, _)) => {
                    if !path
                        .extension()
                        .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
                    {
                        path.add_extension("toml");
                    }
                    self.start(work, path, Overwrite::Ask);
                }
                Some(Browsed::Cancel) => self.browser = None,
                None => {}
            }
        }
    }

    /// Waits for the saves that have been asked for.
    pub fn finish(&mut self, app: &mut App, work: &mut Work) {
        while let Some(outcome) = self.job.take().and_then(Job::finish) {
            self.conclude(app, work, outcome);
        }
    }

    fn conclude(&mut self, app: &mut App, work: &mut Work, (revision, result): Outcome) {
        let again = std::mem::take(&mut self.again);
        match (result, &mut self.browser) {
            (Ok(origin), _) => {
                work.was_saved(revision, origin);
                work.keep_draft(app);
                app.toasts.info(format_args!("Saved {}", work.title()));
                self.browser = None;
                if again {
                    self.save(work);
                }
            }
            (Err(SaveLevelError::Changed(path)), _) => {
                self.question = Some((path, "has changed on disk since it was opened"));
            }
            (Err(SaveLevelError::Exists(path)), _) => {
                self.question = Some((path, "exists already"))
            }
            (Err(error), Some(browser)) => browser.error = Some(error.to_string()),
            (Err(error), None) => app.toasts.error(error),
        }
    }

    fn ask(&mut self, app: &mut App, work: &Work) {
        let Some((path, why)) = self.question.clone() else {
            return;
        };
        let clicked = widgets::dialog(app, "replace", |ui| {
            ui.set_width(420.0);
            ui.heading("Replace the file?");
            ui.label(format!("{} {why}.", file_name(&path)));
            ui.add_space(6.0);
            let buttons = [("R", "replace"), ("Enter", "other name"), ("Esc", "cancel")];
            widgets::key_buttons(ui, app.palette(), &buttons)
        });
        let is_chosen = |name, key| clicked == Some(name) || app.input.pressed(key);
        if is_chosen("R", Key::R) {
            self.question = None;
            self.start(work, path, Overwrite::Confirmed);
        } else if is_chosen("Enter", Key::Enter) {
            self.question = None;
            if self.browser.is_none() {
                self.save_as(work);
            }
        } else if is_chosen("Esc", Key::Escape) {
            (self.question, self.browser) = (None, None);
        }
        app.input.consume();
    }
}
