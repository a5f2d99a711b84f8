//! Winds a replay to any tick beside the window, so that a long way freezes nothing.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::game::{Divergence, Playback, World};

/// How long a frame waits for its tick, and how long a wind goes before it asks where to next.
const PATIENCE: Duration = Duration::from_millis(8);
const STINT: Duration = Duration::from_millis(60);

type Wound = (Box<Playback>, Result<bool, Divergence>);

pub struct Reel {
    /// Here, or away with a thread that winds it.
    playback: Result<Box<Playback>, Receiver<Wound>>,
    /// The world at the tick that was last arrived at.
    pub shown: World,
    /// The tick that the winding has got to.
    pub reached: u32,
    /// Where the replay has turned out to differ from its recording.
    pub fault: Option<Divergence>,
}

impl Reel {
    pub fn new(mut playback: Playback) -> Self {
        playback.record_footprints(true);
        Self {
            shown: playback.world().clone(),
            reached: playback.world().ticks(),
            playback: Ok(Box::new(playback)),
            fault: None,
        }
    }

    /// The playback, if it stands at the tick on show.
    pub fn playback(&self) -> Option<&Playback> {
        self.playback
            .as_deref()
            .ok()
            .filter(|_| self.reached == self.shown.ticks())
    }

    /// Goes towards `tick`, and says whether that is on show.
    pub fn wind(&mut self, tick: u32) -> bool {
        let is_there = |reel: &Self| reel.playback().is_some() && reel.reached == tick;
        if self.playback.is_ok() && !is_there(self) {
            let (sender, receiver) = mpsc::channel();
            if let Ok(mut playback) = std::mem::replace(&mut self.playback, Err(receiver)) {
                std::thread::spawn(move || {
                    let (began, mut done) = (Instant::now(), Ok(false));
                    while done == Ok(false) && began.elapsed() < STINT {
                        done = playback.seek_some(tick, 2);
                    }
                    // The screen may have gone meanwhile.
                    let _ = sender.send((playback, done));
                });
            }
        }
        if let Err(receiver) = &self.playback
            && let Ok((playback, done)) = receiver.recv_timeout(PATIENCE)
        {
            self.reached = playback.world().ticks();
            if done == Ok(true) {
                self.shown = playback.world().clone();
            }
            self.fault = done.err().or(self.fault);
            self.playback = Ok(playback);
        }
        is_there(self)
    }
}
