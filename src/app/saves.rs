//! Writing to the disk beside the window, so that a slow disk costs no frame.

use std::collections::VecDeque;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::toasts::Toasts;

/// What to tell the player about a save: nothing, that it is done, or why it failed.
type Report = anyhow::Result<Option<String>>;

/// Saves that run one after another, and that the program waits for before it ends.
#[derive(Default)]
pub struct Saves {
    running: Option<JoinHandle<Report>>,
    waiting: VecDeque<Box<dyn FnOnce() -> Report + Send>>,
}

impl Saves {
    /// Queues `save`. Its message or error becomes a toast.
    pub fn start(&mut self, save: impl FnOnce() -> Report + Send + 'static) {
        self.waiting.push_back(Box::new(save));
    }

    /// Whether everything that was queued has been written.
    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// Reports a save that has ended, and starts the next.
    pub(super) fn report(&mut self, egui: &egui::Context, toasts: &mut Toasts) {
        if let Some(ended) = self.running.take_if(|thread| thread.is_finished()) {
            match ended
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            {
                Ok(None) => {}
                Ok(Some(message)) => toasts.info(message),
                Err(error) => toasts.error(format_args!("{error:#}")),
            }
            egui.request_repaint();
        }
        if self.running.is_none() {
            self.running = self.waiting.pop_front().map(thread::spawn);
        }
        if self.running.is_some() {
            egui.request_repaint_after(Duration::from_millis(30));
        }
    }

    /// Completes every save, and returns the errors that there is no window left to show.
    pub(super) fn finish(&mut self) -> Vec<anyhow::Error> {
        let running = self.running.take().and_then(|thread| thread.join().ok());
        let reports = running
            .into_iter()
            .chain(self.waiting.drain(..).map(|save| save()));
        reports.filter_map(Result::err).collect()
    }
}
