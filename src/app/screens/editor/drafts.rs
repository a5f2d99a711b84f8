//! The dialog that offers the drafts which earlier editors left behind.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use egui::RichText;

use super::work::Work;
use crate::app::job::Job;
use crate::app::{App, Key, widgets};
use crate::level::Level;
use crate::store::{Draft, LeftDraft, LoadError, Origin};

type Restored = Result<(Arc<Draft>, Level, Origin), LoadError>;

/// The default shows nothing.
#[derive(Default)]
pub struct DraftOffer {
    /// Whether the drafts have yet to be looked for, and if so whether the user asked for them.
    due: Option<bool>,
    drafts: Vec<LeftDraft>,
    cursor: usize,
    /// Whether Del has been pressed once.
    is_deleting: bool,
    restoring: Option<Job<Restored>>,
}

impl DraftOffer {
    /// Keeps quiet if there are no drafts.
    pub fn at_start() -> Self {
        let due = Some(false);
        Self {
            due,
            ..Self::default()
        }
    }

    pub fn on_request() -> Self {
        let due = Some(true);
        Self {
            due,
            ..Self::default()
        }
    }

    /// Shows the dialog, which takes the keyboard, and returns the work that was taken up again.
    pub fn show(&mut self, app: &mut App) -> Option<Work> {
        // A draft may still be on its way to the disk.
        if let Some(was_asked) = self.due.take_if(|_| app.saves.is_idle()) {
            self.drafts = Draft::left(&app.folders);
            if was_asked && self.drafts.is_empty() {
                app.toasts.info("There are no drafts");
            }
        }
        if self.restoring.is_some() {
            let restored = Job::wait(&mut self.restoring, app)?;
            let (draft, level, origin) = restored.map_err(|error| app.toasts.error(error)).ok()?;
            return Some(Work::restored(draft, level, origin));
        }
        if !self.drafts.is_empty() {
            self.offer(app);
        }
        None
    }

    fn offer(&mut self, app: &mut App) {
        let (palette, before) = (app.palette(), self.cursor);
        let step = app.input.step(Key::Up, Key::Down);
        self.cursor = before
            .saturating_add_signed(step)
            .min(self.drafts.len() - 1);
        let clicked = widgets::dialog(app, "drafts", |ui| {
            ui.set_width(460.0);
            ui.heading("Unsaved work");
            ui.label(RichText::new("Carry on with a draft?").color(palette.dim));
            let scroll = egui::ScrollArea::vertical().max_height(200.0);
            scroll.min_scrolled_height(200.0).show(ui, |ui| {
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                    for (index, left) in self.drafts.iter().enumerate() {
                        let row = ui.selectable_value(&mut self.cursor, index, describe(left));
                        if step != 0 && index == self.cursor {
                            row.scroll_to_me(None);
                        }
                    }
                });
            });
            ui.add_space(6.0);
            let delete = if self.is_deleting {
                "again: for good"
            } else {
                "delete"
            };
            widgets::key_buttons(
                ui,
                palette,
                &[("Enter", "restore"), ("Esc", "later"), ("Del", delete)],
            )
        });
        self.is_deleting &= self.cursor == before;
        let is_chosen = |name, key| clicked == Some(name) || app.input.pressed(key);
        if is_chosen("Enter", Key::Enter) {
            let draft = Arc::new(self.drafts.remove(self.cursor).draft);
            self.restoring = Some(Job::spawn("Restoring the draft", |_| {
                let (level, origin) = draft.restore()?;
                Ok((draft, level, origin))
            }));
        } else if is_chosen("Esc", Key::Escape) {
            self.drafts.clear();
        } else if is_chosen("Del", Key::Delete) {
            self.is_deleting ^= true;
            if !self.is_deleting
                && let Err(error) = self.drafts.remove(self.cursor).draft.discard()
            {
                app.toasts.error(error);
            }
        }
        app.input.consume();
    }
}

fn describe(left: &LeftDraft) -> String {
    let title = if left.title.is_empty() {
        "New level"
    } else {
        &left.title
    };
    let age = SystemTime::now().duration_since(left.written);
    match age.unwrap_or(Duration::ZERO).as_secs() / 60 {
        0..2 => format!("{title}, just now"),
        minutes @ 2..120 => format!("{title}, {minutes} minutes ago"),
        minutes @ 120..2880 => format!("{title}, {} hours ago", minutes / 60),
        minutes => format!("{title}, {} days ago", minutes / 1440),
    }
}
