//! Keeps the lab's results up with its setup, without ever freezing the window.

use std::time::Duration;

use crate::app::App;
use crate::app::platform::task::Task;
use crate::lab::{Cancelled, Lab, Results, Setup};
use crate::search::Pathfinder;

/// A search that ends this soon is shown in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(12);
/// Results of more steps are let go before the next are made, so that memory holds one of them.
const MOST_STEPS_KEPT: usize = 2_000_000;

type Searching = Task<(Pathfinder, Result<Results, Cancelled>)>;

#[derive(Default)]
pub struct Searcher {
    finder: Pathfinder,
    task: Option<Searching>,
    /// What was last begun. If the user stopped it, it is not tried again until asked for.
    begun: Option<Setup>,
}

impl Searcher {
    /// The search, if it has run for long enough to show its progress.
    pub fn slow_task(&self) -> Option<&Searching> {
        self.task.as_ref().filter(|task| task.is_slow())
    }

    fn has_begun(&self, lab: &Lab) -> bool {
        (self.begun.as_ref()).is_some_and(|setup| setup.is_same(&lab.setup))
    }

    /// Whether the user has stopped the search that `lab` is waiting for.
    pub fn is_stopped(&self, lab: &Lab) -> bool {
        self.task.is_none() && lab.is_stale() && self.has_begun(lab)
    }

    pub fn advance(&mut self, lab: &mut Lab, app: &App) {
        // A quick search may finish for a set-up that has changed, so that a drag shows results.
        if self.slow_task().is_some() && !self.has_begun(lab) {
            self.forget();
        }
        let mut patience = Duration::ZERO;
        if self.task.is_none() && lab.is_stale() && !self.has_begun(lab) {
            self.begin(lab);
            patience = PATIENCE;
        }
        if let Some((finder, results)) = app.workers.poll_for(&mut self.task, patience) {
            self.finder = finder;
            match results {
                Ok(results) => {
                    self.begun = None;
                    lab.accept(results);
                }
                Err(Cancelled) => self.stop(lab),
            }
        }
    }

    fn begin(&mut self, lab: &mut Lab) {
        if lab.playhead.end() > MOST_STEPS_KEPT {
            lab.forget_results();
        }
        let (setup, earlier) = (lab.setup.clone(), lab.lanes().to_vec());
        let mut finder = std::mem::take(&mut self.finder);
        self.begun = Some(setup.clone());
        self.task = Some(Task::new("Searching", move |meter| {
            let results = setup.work_out(&mut finder, &earlier, &mut |share| meter.report(share));
            (finder, results)
        }));
    }

    pub fn stop(&mut self, lab: &mut Lab) {
        self.task = None;
        lab.forget_results();
    }

    /// Drops the search, so that whatever `lab` is waiting for begins afresh.
    pub fn forget(&mut self) {
        (self.task, self.begun) = (None, None);
    }
}
