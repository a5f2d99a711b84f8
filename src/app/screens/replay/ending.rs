//! How a run ended, and where it could still have gone otherwise.

use std::task::Poll;
use std::time::Duration;

use crate::app::App;
use crate::app::names;
use crate::app::platform::clock::Stopwatch;
use crate::app::platform::task::Task;
use crate::game::{Escape, EscapeSearch, Playback};

/// With thousands of enemies the search for a way out would go on for minutes.
const LONGEST_SEARCH: Duration = Duration::from_secs(8);

/// What is known once a replay's last tick has been seen.
pub struct Ending {
    /// Such as "Caught by A* #2 after 3.1 s"; none for a run that was left unfinished.
    pub summary: Option<String>,
    pub catcher: Option<usize>,
    pub escape: Option<Escape>,
    search: Option<Task<Option<Escape>>>,
}

impl Ending {
    /// Begins to look for a way out if `playback`, which stands at its end, ends in a catch.
    pub fn new(playback: &Playback) -> Self {
        let last = playback.world();
        let summary = names::ending(last).map(|(title, detail)| format!("{title} {detail}"));
        let search = last.catcher().is_some().then(|| {
            let (replay, began, mut search) = (playback.replay().clone(), Stopwatch::start(), None);
            Task::in_slices("Looking for a way out", move |_| {
                if search.is_none() {
                    search = Playback::new(replay.clone()).ok().map(EscapeSearch::new);
                }
                match search.as_mut().map(|search| search.advance(4000)) {
                    Some(Poll::Pending) if began.elapsed() < LONGEST_SEARCH => None,
                    Some(Poll::Ready(escape)) => Some(escape),
                    _ => Some(None),
                }
            })
        });
        Self {
            summary,
            catcher: last.catcher(),
            escape: None,
            search,
        }
    }

    pub fn advance(&mut self, app: &App) {
        if let Some(found) = app.workers.poll(&mut self.search) {
            self.escape = found;
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }
}
