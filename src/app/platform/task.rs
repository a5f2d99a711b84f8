//! Work that may take longer than a frame. It runs on a pool of threads or, where there are none,
//! a few slices in each frame.

use std::any::Any;
use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::clock::Stopwatch;
use crate::lab::Cancelled;

/// A task that ends sooner than this shows nothing, to spare a flicker.
const QUIET: Duration = Duration::from_millis(250);
/// The time for the frames that announce long work, where there are no threads.
const ANNOUNCEMENT: Duration = Duration::from_millis(150);
/// The time of a frame that a task gets where there are no threads.
const SHARE_OF_FRAME: Duration = Duration::from_millis(8);
/// How often a sleeping window looks whether a thread is done.
const POLL_EVERY: Duration = Duration::from_millis(30);

#[cfg(target_arch = "wasm32")]
thread_local!(static PAGE_WAITS_SINCE: Cell<Option<Stopwatch>> = const { Cell::new(None) });

/// How work tells how far it is, and learns that it is no longer wanted.
#[derive(Default)]
pub struct Meter {
    thousandths: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Meter {
    /// Reports the share done, from 0 to 1. Work that never does gets a spinner.
    pub fn report(&self, share: f32) -> Result<(), Cancelled> {
        let thousandths = (share * 1000.0) as u32;
        self.thousandths.store(thousandths, Ordering::Relaxed);
        #[cfg(target_arch = "wasm32")]
        self.pause_the_page(share);
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => Err(Cancelled),
            false => Ok(()),
        }
    }

    /// Work in one piece holds up a page's only thread, so the page is given a moment now and then.
    #[cfg(target_arch = "wasm32")]
    fn pause_the_page(&self, share: f32) {
        let is_due = PAGE_WAITS_SINCE
            .get()
            .is_some_and(|since| since.elapsed() > QUIET);
        if is_due {
            (self.is_cancelled).fetch_or(crate::page::pause(share), Ordering::Relaxed);
            PAGE_WAITS_SINCE.set(Some(Stopwatch::start()));
        }
    }
}

/// A task's result. Only the task knows its type, so the rest is compiled once for all of them.
type AnyResult = Box<dyn Any + Send>;

/// Does a little of the work, and gives the result once there is one.
type SlicedWork = Box<dyn FnMut(&Meter) -> Option<AnyResult> + Send>;

enum Whereabouts {
    Here(SlicedWork),
    OnThread(Receiver<AnyResult>),
}

impl Whereabouts {
    fn work_for(&mut self, patience: Duration, meter: &Meter) -> Option<AnyResult> {
        match self {
            Self::OnThread(result) => match result.recv_timeout(patience) {
                Ok(result) => Some(result),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => panic!("a task has panicked"),
            },
            Self::Here(slice) => {
                let (began, mut result) = (Stopwatch::start(), None);
                #[cfg(target_arch = "wasm32")]
                PAGE_WAITS_SINCE.set(Some(began));
                while result.is_none() && began.elapsed() < patience.max(SHARE_OF_FRAME) {
                    result = slice(meter);
                }
                result
            }
        }
    }
}

/// Work that begins when it is first polled. Dropping it cancels it.
pub struct Task<T> {
    label: String,
    began: Option<Stopwatch>,
    is_announced: bool,
    meter: Arc<Meter>,
    whereabouts: Whereabouts,
    result: PhantomData<fn() -> T>,
}

impl<T: Send + 'static> Task<T> {
    /// `work` in one piece, described by a `label` such as "Opening maze.png".
    pub fn new(label: impl Into<String>, work: impl FnOnce(&Meter) -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::in_slices(label, move |meter| work.take().map(|work| work(meter)))
    }

    /// Work that is done by calling `slice` until it gives a result.
    pub fn in_slices(
        label: impl Into<String>,
        mut slice: impl FnMut(&Meter) -> Option<T> + Send + 'static,
    ) -> Self {
        let slice = move |meter: &Meter| Some(Box::new(slice(meter)?) as AnyResult);
        Self {
            label: label.into(),
            began: None,
            is_announced: false,
            meter: Arc::default(),
            whereabouts: Whereabouts::Here(Box::new(slice)),
            result: PhantomData,
        }
    }

    /// Has its label shown before it begins, if its `size` in cells or bytes is large. Without
    /// threads, work in one piece would otherwise hold up the frame that is to say so.
    pub fn of_size(mut self, size: u64) -> Self {
        self.is_announced = size > 1 << 20;
        self
    }

    /// Waits for the result, for work that must not be cut short.
    pub fn finish(mut self) -> Option<T> {
        self.work_for(Duration::MAX)
    }

    /// Cancels it, and gives its thread a moment to remove what it has half written.
    pub fn abandon(self) {
        self.meter.is_cancelled.store(true, Ordering::Relaxed);
        if let Whereabouts::OnThread(result) = &self.whereabouts {
            let _ = result.recv_timeout(Duration::from_secs(1));
        }
    }

    fn work_for(&mut self, patience: Duration) -> Option<T> {
        let result = self.whereabouts.work_for(patience, &self.meter)?;
        Some(*result.downcast().expect("a task's work gives its type"))
    }
}

impl<T> Task<T> {
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The share done, if the work tells.
    pub fn share(&self) -> Option<f32> {
        let thousandths = self.meter.thousandths.load(Ordering::Relaxed);
        (thousandths > 0).then_some(thousandths as f32 / 1000.0)
    }

    /// Whether it has run for long enough to be worth showing.
    pub fn is_slow(&self) -> bool {
        let is_held_back = self.is_announced && matches!(self.whereabouts, Whereabouts::Here(_));
        self.began
            .is_some_and(|began| is_held_back || began.elapsed() > QUIET)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.meter.is_cancelled.store(true, Ordering::Relaxed);
    }
}

type Job = Box<dyn FnOnce() + Send>;
type IdleThreads = Arc<Mutex<Vec<Sender<Job>>>>;

/// Runs tasks. The default has no threads.
#[derive(Default)]
pub struct Workers {
    /// A thread is started only when all others are busy, and is kept.
    idle: Option<IdleThreads>,
    /// Whether a task was found unfinished in this frame.
    is_awaited: Cell<bool>,
}

impl Workers {
    /// With threads, except on a page, which has none.
    pub fn threads() -> Self {
        Self {
            idle: (!cfg!(target_arch = "wasm32")).then(Arc::default),
            ..Self::default()
        }
    }

    /// Takes the result of the task in `slot` once it is done.
    pub fn poll<T: Send + 'static>(&self, slot: &mut Option<Task<T>>) -> Option<T> {
        self.poll_for(slot, Duration::ZERO)
    }

    /// As [`Self::poll`], but waits for up to `patience`.
    pub fn poll_for<T: Send + 'static>(
        &self,
        slot: &mut Option<Task<T>>,
        patience: Duration,
    ) -> Option<T> {
        let task = slot.as_mut()?;
        if task.began.is_none() {
            task.began = Some(Stopwatch::start());
            self.idle
                .iter()
                .for_each(|idle| send_away(&mut task.whereabouts, &task.meter, idle));
        }
        // Even a task that ends now needs another frame, in which its result is used.
        self.is_awaited.set(true);
        let is_young = task
            .began
            .is_some_and(|began| began.elapsed() < ANNOUNCEMENT);
        if task.is_announced && is_young && self.idle.is_none() {
            return None;
        }
        task.work_for(patience).inspect(|_| *slot = None)
    }

    /// How soon another frame is needed for the tasks that this one polled.
    pub fn next_poll(&self) -> Option<Duration> {
        let delay = self.idle.as_ref().map_or(Duration::ZERO, |_| POLL_EVERY);
        self.is_awaited.take().then_some(delay)
    }
}

fn send_away(whereabouts: &mut Whereabouts, meter: &Arc<Meter>, idle: &IdleThreads) {
    let (sender, result) = mpsc::channel();
    let Whereabouts::Here(mut slice) =
        std::mem::replace(whereabouts, Whereabouts::OnThread(result))
    else {
        return;
    };
    let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let thread = lock().pop().unwrap_or_else(|| {
        let (thread, inbox) = mpsc::channel::<Job>();
        std::thread::spawn(move || inbox.into_iter().for_each(|work| work()));
        thread
    });
    let (meter, idle, itself) = (Arc::clone(meter), Arc::clone(idle), thread.clone());
    let work = move || {
        let mut result = None;
        while result.is_none() && !meter.is_cancelled.load(Ordering::Relaxed) {
            result = slice(&meter);
        }
        // Idle before the result is out, so that the task which follows finds this thread.
        let mut idle = idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push(itself);
        // Nobody waits for a cancelled task.
        let _ = result.map(|result| sender.send(result));
    };
    let _ = thread.send(Box::new(work));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;

    use super::*;

    #[test]
    fn tasks_in_a_row_share_one_thread() {
        let workers = Workers::threads();
        let run = |_| {
            let task = Task::new("", |_| thread::current().id());
            workers.poll_for(&mut Some(task), Duration::MAX).unwrap()
        };
        let threads: HashSet<_> = (0..50).map(run).collect();
        assert_eq!(threads.len(), 1);
        assert!(!threads.contains(&thread::current().id()));
    }

    #[test]
    fn without_threads_work_goes_on_over_frames_and_tells_its_progress() {
        let (workers, mut done) = (Workers::default(), 0_u8);
        let mut slot = Some(Task::in_slices("", move |meter| {
            thread::sleep(SHARE_OF_FRAME);
            done += 1;
            meter.report(f32::from(done) / 4.0).ok()?;
            (done == 4).then(|| thread::current().id())
        }));
        for share in [0.25, 0.5, 0.75] {
            assert_eq!(workers.poll(&mut slot), None);
            assert_eq!(slot.as_ref().unwrap().share(), Some(share));
            assert_eq!(workers.next_poll(), Some(Duration::ZERO));
        }
        assert_eq!(workers.poll(&mut slot), Some(thread::current().id()));
        assert!(slot.is_none());
    }

    #[test]
    fn without_threads_long_work_is_on_show_before_it_begins() {
        let workers = Workers::default();
        let mut slot = Some(Task::new("", |_| ()).of_size(u64::MAX));
        assert_eq!(workers.poll(&mut slot), None);
        assert!(slot.as_ref().unwrap().is_slow());
        thread::sleep(ANNOUNCEMENT);
        assert_eq!(workers.poll(&mut slot), Some(()));
    }

    #[test]
    fn dropping_a_task_ends_its_work() {
        let (alive, ended) = mpsc::channel::<()>();
        let mut slot = Some(Task::in_slices("", move |_| alive.send(()).err()));
        assert_eq!(Workers::threads().poll(&mut slot), None);
        drop(slot);
        while ended.recv().is_ok() {}
        assert!(ended.try_recv() == Err(mpsc::TryRecvError::Disconnected));
    }
}
