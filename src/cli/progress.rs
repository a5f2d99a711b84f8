//! Signs of life on a terminal's standard error, for work that takes a while.

use std::io::{IsTerminal, stderr, stdout};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_millis(600);
const REDRAW: Duration = Duration::from_millis(100);

/// Does `work`, which prints nothing, under a spinner that says what it is `doing`.
pub fn busy<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return work();
    }
    let (done, is_done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed} (Ctrl+C stops)");
            let style = style.expect("the template is valid");
            let spinner = ProgressBar::new_spinner()
                .with_style(style)
                .with_message(doing);
            let mut wait = PATIENCE;
            while is_done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                spinner.tick();
                wait = REDRAW;
            }
            spinner.finish_and_clear();
        });
        // Dropping the sender, on a panic too, ends the spinner.
        let _done = done;
        work()
    })
}

/// As [`busy`] for `work` that prints results, which on a terminal are progress enough.
pub fn busy_printing<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    if stdout().is_terminal() {
        work()
    } else {
        busy(doing, work)
    }
}
