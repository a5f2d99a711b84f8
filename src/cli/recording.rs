//! The replay that `sim --record` saves, however the run ends.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;

use super::interrupt::Interrupt;
use super::output;
use crate::game::{Command, Event, Recorder, World};
use crate::store;

/// A run that is being recorded.
pub struct Recording {
    file: Arc<PendingReplay>,
    interrupt: Interrupt,
}

/// Shared with the thread that saves it when a signal finds the run waiting for a key or a reader.
struct PendingReplay {
    path: PathBuf,
    /// None once it has been saved.
    recorder: Mutex<Option<Recorder>>,
}

impl Recording {
    /// Begins to record the run in `world`, for the file `path`.
    pub fn begin(path: PathBuf, world: &World) -> anyhow::Result<Self> {
        let recorder = Mutex::new(Some(Recorder::new(world)));
        let file = Arc::new(PendingReplay { path, recorder });
        let shared = Arc::clone(&file);
        let interrupt = Interrupt::catch(move |interrupt| {
            if let Err(error) = shared.finish(interrupt) {
                output::report("error", format_args!("{error:#}"));
                std::process::exit(2);
            }
        })?;
        Ok(Self { file, interrupt })
    }

    /// Whether a signal has asked for the run to end.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.has_come()
    }

    /// Plays and records a tick.
    pub fn tick(&self, world: &mut World, command: Command) -> Vec<Event> {
        match &mut *self.file.lock() {
            Some(recorder) => recorder.tick(world, command),
            None => world.tick(command),
        }
    }

    /// Saves the ticks so far. After a signal, the program ends here.
    pub fn finish(self) -> anyhow::Result<()> {
        self.file.finish(&self.interrupt)
    }
}

impl PendingReplay {
    fn lock(&self) -> MutexGuard<'_, Option<Recorder>> {
        self.recorder.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(&self, interrupt: &Interrupt) -> anyhow::Result<()> {
        // Held to the end, so that neither thread ends the program while the other is saving.
        let mut recorder = self.lock();
        let Some(recorder) = recorder.take() else {
            return Ok(());
        };
        let bytes = recorder.replay().to_bytes();
        let bytes = bytes.with_context(|| self.path.display().to_string())?;
        store::save(&self.path, &bytes)?;
        Ok(interrupt.obey()?)
    }
}
