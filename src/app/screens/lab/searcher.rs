//! Keeps the lab's results up with its setup, without ever freezing the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use egui::Ui;

use crate::app::App;
use crate::app::job::{self, Job};
use crate::lab::{Cancelled, Lab, Results, Setup};
use crate::search::Pathfinder;

/// A map of up to this many cells is searched within the frame.
const INSTANT_CELLS: usize = 20_000;
/// A search younger than this may finish though the setup has moved on, so that a drag is
/// answered all along. An older one shows its progress.
const PATIENCE: Duration = Duration::from_millis(300);
/// Results of more steps are let go before the next are made, so that memory holds one of them.
const MOST_STEPS_KEPT: usize = 2_000_000;

#[derive(Default)]
pub struct Searcher {
    finder: Pathfinder,
    /// One at a time, even if it is no longer wanted: tables cannot be stopped half built.
    job: Option<Job<(Pathfinder, Result<Results, Cancelled>)>>,
    errand: Option<Errand>,
    /// What the user stopped, which is not tried again until asked for.
    stopped: Option<Setup>,
}

struct Errand {
    setup: Setup,
    began: Instant,
    is_unwanted: Arc<AtomicBool>,
}

/// Passes a share done on to a job's bar, and ends the work if the job was dropped.
pub fn report(progress: &job::Progress, share: f32) -> Result<(), Cancelled> {
    progress.set(share);
    if progress.is_cancelled() {
        Err(Cancelled)
    } else {
        Ok(())
    }
}

impl Searcher {
    /// Whether a search should begin, and so another frame is needed.
    pub fn has_work(&self, lab: &Lab) -> bool {
        self.job.is_none() && lab.is_stale() && !self.is_stopped(lab)
    }

    fn is_stopped(&self, lab: &Lab) -> bool {
        self.stopped
            .as_ref()
            .is_some_and(|setup| setup.is_same(&lab.setup))
    }

    fn slow_errand(&self) -> Option<&Errand> {
        self.errand
            .as_ref()
            .filter(|errand| errand.began.elapsed() > PATIENCE)
    }

    pub fn update(&mut self, lab: &mut Lab, app: &App) {
        if let Some((finder, results)) = Job::poll(&mut self.job, app) {
            (self.finder, self.errand) = (finder, None);
            results.into_iter().for_each(|results| lab.accept(results));
        }
        if let Some(errand) = self
            .slow_errand()
            .filter(|errand| !errand.setup.is_same(&lab.setup))
        {
            errand.is_unwanted.store(true, Ordering::Relaxed);
        }
        if self.has_work(lab) {
            self.begin(lab);
            app.egui.request_repaint();
        }
    }

    fn begin(&mut self, lab: &mut Lab) {
        self.stopped = None;
        if lab.playhead.end() > MOST_STEPS_KEPT {
            lab.forget_results();
        }
        let (setup, earlier) = (lab.setup.clone(), lab.lanes().to_vec());
        if setup.problem.grid.tiles().len() <= INSTANT_CELLS {
            let results = setup.work_out(&mut self.finder, &earlier, &mut |_| Ok(()));
            return results.into_iter().for_each(|results| lab.accept(results));
        }
        let is_unwanted = Arc::new(AtomicBool::new(false));
        self.errand = Some(Errand {
            setup: setup.clone(),
            began: Instant::now(),
            is_unwanted: Arc::clone(&is_unwanted),
        });
        let mut finder = std::mem::take(&mut self.finder);
        self.job = Some(Job::spawn("Searching", move |progress| {
            let watch = &mut |share| match is_unwanted.load(Ordering::Relaxed) {
                true => Err(Cancelled),
                false => report(progress, share),
            };
            let results = setup.work_out(&mut finder, &earlier, watch);
            (finder, results)
        }));
    }

    /// Stops a search that is showing its progress, and says whether there was one.
    pub fn cancel(&mut self, lab: &mut Lab) -> bool {
        let Some(errand) = self.slow_errand().filter(|_| !self.is_stopped(lab)) else {
            return false;
        };
        errand.is_unwanted.store(true, Ordering::Relaxed);
        self.stopped = Some(lab.setup.clone());
        lab.forget_results();
        true
    }

    /// Whether [`Self::notice`] has something to say.
    pub fn has_notice(&self, lab: &Lab) -> bool {
        lab.is_stale() && (self.is_stopped(lab) || self.slow_errand().is_some())
    }

    /// The progress of a long search, or the way to take up one that was stopped.
    pub fn notice(&mut self, ui: &mut Ui, lab: &mut Lab) {
        if self.is_stopped(lab) {
            ui.label("The search was cancelled.");
            if ui.button("Search again").clicked() {
                self.stopped = None;
            }
        } else if let Some(job) = &self.job {
            job.progress_ui(ui);
            if ui.button("Cancel (Esc)").clicked() {
                self.cancel(lab);
            }
        }
    }
}
