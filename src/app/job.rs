//! Work that runs beside the window, so that the window never freezes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{App, Key, widgets};

/// A job that ends sooner than this is waited for, so that no frame is drawn without its result.
const BLINK: Duration = Duration::from_millis(30);
/// A job that ends sooner than this shows nothing, to spare a flicker.
const QUIET: Duration = Duration::from_millis(250);

/// How a job tells how far it is, and learns that it is no longer wanted.
#[derive(Default)]
pub struct Progress {
    thousandths: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Reports the share done, from 0 to 1. A job that never does gets a spinner.
    pub fn set(&self, share: f32) {
        self.thousandths
            .store((share * 1000.0) as u32, Ordering::Relaxed);
    }

    /// Whether to stop; whatever the job then returns is thrown away.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// Work on a thread of its own. Dropping it cancels it.
pub struct Job<T> {
    label: String,
    started: Instant,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, described by a `label` such as "Opening maze.png".
    pub fn spawn(
        label: impl Into<String>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        Self {
            label: label.into(),
            started: Instant::now(),
            progress,
            thread: Some(thread::spawn(move || work(&shared))),
        }
    }

    fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Takes the result of the job in `slot` once it is done, and shows nothing meanwhile.
    pub fn poll(slot: &mut Option<Self>, app: &App) -> Option<T> {
        if slot.is_some() {
            app.egui.request_repaint_after(Duration::from_millis(30));
        }
        let ended = slot.take_if(|job| job.is_done())?.thread.take()?.join();
        app.egui.request_repaint();
        Some(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// As [`Self::poll`], but meanwhile takes the keyboard and shows the progress over the
    /// screen. Esc or its button cancels the job, which empties `slot`.
    pub fn wait(slot: &mut Option<Self>, app: &mut App) -> Option<T> {
        while slot
            .as_ref()
            .is_some_and(|job| !job.is_done() && job.started.elapsed() < BLINK)
        {
            thread::sleep(Duration::from_millis(1));
        }
        let result = Self::poll(slot, app);
        if let Some(job) = slot {
            let clicked = job.is_slow()
                && widgets::dialog(app, "job", |ui| {
                    ui.set_width(340.0);
                    job.progress_ui(ui);
                    ui.button("Cancel (Esc)").clicked()
                });
            if clicked || app.input.pressed(Key::Escape) {
                *slot = None;
            }
            app.input.consume();
        }
        result
    }

    /// Waits for the result, for work that must not be cut short when its screen closes.
    pub fn finish(mut self) -> Option<T> {
        self.thread.take()?.join().ok()
    }

    /// Whether it has run for long enough to be worth showing.
    pub fn is_slow(&self) -> bool {
        self.started.elapsed() > QUIET
    }

    /// The label with a bar or a spinner, for a screen that shows it in a place of its own.
    pub fn progress_ui(&self, ui: &mut egui::Ui) {
        let share = self.progress.thousandths.load(Ordering::Relaxed) as f32 / 1000.0;
        if share > 0.0 {
            ui.label(&self.label);
            ui.add(egui::ProgressBar::new(share).desired_height(6.0));
        } else {
            ui.horizontal_wrapped(|ui| {
                ui.spinner();
                ui.label(&self.label);
            });
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
    }
}
