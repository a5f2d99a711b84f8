//! Takes a replay to any tick beside the window, so that a long way freezes nothing.

use std::time::Duration;

use crate::app::App;
use crate::app::platform::clock::Stopwatch;
use crate::app::platform::task::Task;
use crate::game::{Divergence, Playback, World};

/// How long a frame waits for its tick, and how long a seek goes before it asks where to next.
const PATIENCE: Duration = Duration::from_millis(8);
const STINT: Duration = Duration::from_millis(60);

type Seeking = Task<(Box<Playback>, Result<bool, Divergence>)>;

pub struct Seeker {
    /// It is either here, or away with the stint that is under way.
    playback: Option<Box<Playback>>,
    stint: Option<Seeking>,
    /// The world at the tick that was last arrived at.
    pub shown: World,
    /// The tick that the seeking has got to.
    pub reached: u32,
    /// Where the replay has turned out to differ from its recording.
    pub fault: Option<Divergence>,
}

impl Seeker {
    pub fn new(mut playback: Playback) -> Self {
        playback.record_footprints(true);
        Self {
            shown: playback.world().clone(),
            reached: playback.world().ticks(),
            playback: Some(Box::new(playback)),
            stint: None,
            fault: None,
        }
    }

    /// The playback, if it stands at `tick` and that is on show.
    pub fn playback_at(&self, tick: u32) -> Option<&Playback> {
        (self.playback.as_deref()).filter(|_| self.reached == tick && self.shown.ticks() == tick)
    }

    /// Goes towards `tick`, and says whether that is on show.
    pub fn seek(&mut self, app: &App, tick: u32) -> bool {
        if self.playback.is_some() && self.playback_at(tick).is_none() {
            let (mut playback, began) = (self.playback.take(), Stopwatch::start());
            self.stint = Some(Task::in_slices("Seeking", move |_| {
                let done = playback.as_mut()?.seek_some(tick, 2);
                let is_over = done != Ok(false) || began.elapsed() > STINT;
                Some((playback.take_if(|_| is_over)?, done))
            }));
        }
        if let Some((playback, done)) = app.workers.poll_for(&mut self.stint, PATIENCE) {
            self.reached = playback.world().ticks();
            if done == Ok(true) {
                self.shown = playback.world().clone();
            }
            self.fault = done.err().or(self.fault);
            self.playback = Some(playback);
        }
        self.playback_at(tick).is_some()
    }
}
