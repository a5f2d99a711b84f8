//! Ctrl+C and SIGTERM, held back until a command has saved its work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often the watcher looks, and how long a command has to notice a signal by itself.
const GRACE: Duration = Duration::from_millis(100);

/// How long a signal waits for work that never looks, such as a write to a full pipe.
const LONGEST_HOLD: Duration = Duration::from_secs(5);

/// Whether the program has been asked to stop.
#[derive(Clone, Default)]
pub struct Interrupt {
    /// The signal's number, or 0.
    signal: Arc<AtomicUsize>,
    /// Whether the next signal ends the program at once.
    is_fatal: Arc<AtomicBool>,
}

impl Interrupt {
    /// Takes over the signals. Soon after one, `react` runs on a thread of its own, for a command
    /// that is blocked or asleep. From then on another signal ends the program at once.
    pub fn catch(react: impl FnOnce(&Self) + Send + 'static) -> io::Result<Self> {
        let interrupt = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, interrupt.is_fatal.clone())?;
            flag::register_usize(signal, interrupt.signal.clone(), signal as usize)?;
        }
        let watched = interrupt.clone();
        thread::spawn(move || {
            // Polled, because signal-hook cannot wait for a signal on Windows.
            while !watched.has_come() {
                thread::sleep(GRACE);
            }
            // This also passes over the second signal that `timeout` sends along with its first.
            thread::sleep(GRACE);
            watched.is_fatal.store(true, SeqCst);
            react(&watched);
        });
        Ok(interrupt)
    }

    /// Does `work` before obeying a signal, so that a save leaves no temporary file behind.
    pub fn hold_back<T>(work: impl FnOnce(&Self) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let interrupt = Self::catch(|interrupt| {
            thread::sleep(LONGEST_HOLD);
            _ = interrupt.obey();
        })?;
        let result = work(&interrupt);
        interrupt.is_fatal.store(true, SeqCst);
        interrupt.obey()?;
        result
    }

    /// Whether a signal has come.
    pub fn has_come(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    /// Ends the program as the signal would have, if one has come, so that its shell can tell.
    pub fn obey(&self) -> io::Result<()> {
        match self.signal.load(SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
