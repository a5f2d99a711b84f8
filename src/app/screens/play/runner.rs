//! Runs ticks beside the window, so that one that overruns slows the game and freezes nothing.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::game::{Command, Event, Recorder, Replay, World};

/// A chase and its recording.
#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub recorder: Recorder,
}

struct Ticked {
    run: Box<Run>,
    shown: World,
    events: Vec<Event>,
}

/// The run is either here, or away with a thread that plays one tick of it.
enum Place {
    Here(Box<Run>),
    Away(Receiver<Ticked>),
}

pub struct Runner {
    place: Place,
    /// A copy of the world after the latest finished tick.
    shown: World,
}

impl Runner {
    pub fn new(run: Run) -> Self {
        Self {
            shown: run.world.clone(),
            place: Place::Here(Box::new(run)),
        }
    }

    pub fn world(&self) -> &World {
        &self.shown
    }

    pub fn is_ticking(&self) -> bool {
        matches!(self.place, Place::Away(_))
    }

    /// The recording so far; `None` while a tick is under way.
    pub fn replay(&self) -> Option<&Replay> {
        match &self.place {
            Place::Here(run) => Some(run.recorder.replay()),
            Place::Away(_) => None,
        }
    }

    /// Begins a tick, unless one is under way.
    pub fn begin_tick(&mut self, command: Command) {
        let (sender, receiver) = mpsc::channel();
        match std::mem::replace(&mut self.place, Place::Away(receiver)) {
            Place::Here(mut run) => drop(std::thread::spawn(move || {
                let events = run.recorder.tick(&mut run.world, command);
                let shown = run.world.clone();
                // After a restart nobody waits for it.
                let _ = sender.send(Ticked { run, shown, events });
            })),
            away => self.place = away,
        }
    }

    /// The events of the tick that is under way, if it ends within `patience`.
    pub fn end_tick(&mut self, patience: Duration) -> Option<Vec<Event>> {
        let Place::Away(receiver) = &self.place else {
            return None;
        };
        let ticked = match receiver.recv_timeout(patience) {
            Ok(ticked) => ticked,
            Err(mpsc::RecvTimeoutError::Timeout) => return None,
            Err(mpsc::RecvTimeoutError::Disconnected) => panic!("a tick has panicked"),
        };
        (self.place, self.shown) = (Place::Here(ticked.run), ticked.shown);
        Some(ticked.events)
    }
}
