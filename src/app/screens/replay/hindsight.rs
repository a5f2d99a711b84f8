//! How a run ended, and where it could still have gone otherwise.

use std::time::{Duration, Instant};

use crate::app::App;
use crate::app::job::Job;
use crate::app::world_view::enemy_name;
use crate::game::{Playback, Status};
use crate::lab::{Cancelled, Escape};

/// With thousands of enemies the search for a way out would go on for minutes.
const LONGEST_SEARCH: Duration = Duration::from_secs(4);

/// What is known once a replay's last tick has been seen.
pub struct Hindsight {
    /// Such as "Caught by A* 2".
    pub ending: String,
    pub catcher: Option<usize>,
    pub escape: Option<Escape>,
    search: Option<Job<Option<Escape>>>,
}

impl Hindsight {
    /// Begins to look for a way out if `playback`, which stands at its end, ends in a catch.
    pub fn new(playback: &Playback) -> Self {
        let last = playback.world();
        let ending = match (last.catcher(), last.status()) {
            (Some(id), _) => format!("Caught by {}", enemy_name(last, id)),
            (None, Status::Won) => "Escaped".to_owned(),
            (None, _) => "Still running".to_owned(),
        };
        let search = (last.catcher().is_some() && !playback.uses_stored_moves()).then(|| {
            let replay = playback.replay().clone();
            Job::spawn("Looking for a way out", move |progress| {
                let began = Instant::now();
                let watch =
                    &mut |_| match progress.is_cancelled() || began.elapsed() > LONGEST_SEARCH {
                        true => Err(Cancelled),
                        false => Ok(()),
                    };
                Escape::find(&mut Playback::new(replay).ok()?, watch).ok()?
            })
        });
        Self {
            ending,
            catcher: last.catcher(),
            escape: None,
            search,
        }
    }

    pub fn update(&mut self, app: &App) {
        if let Some(found) = Job::poll(&mut self.search, app) {
            self.escape = found;
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }
}
