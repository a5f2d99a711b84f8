//! What is worked out about a world only to be shown: danger zones, and the pack's plan. Both are
//! tasks, so on a large map they may be a tick old.

use std::time::Duration;

use egui::Id;

use super::zones::OutlinedZone;
use super::{Focus, searches};
use crate::app::App;
use crate::app::platform::clock::Stopwatch;
use crate::app::platform::task::Task;
use crate::game::{DangerZones, PackPlan, World};
use crate::level::EnemyKind;

/// The expansions between two looks at the clock.
const SLICE: u64 = 20_000;
/// How long zones grow before they are shown, whole or not.
const STINT: Duration = Duration::from_millis(25);
/// How long the frame of a tick waits for that tick's zones.
const PATIENCE: Duration = Duration::from_millis(8);

/// The zones as far as they have got, and whether that is all of them.
type Survey = (DangerZones, Vec<OutlinedZone>, bool);

#[derive(Default)]
pub struct Foresight {
    pub zones: Vec<OutlinedZone>,
    /// What the next survey goes on from.
    known: DangerZones,
    surveying: Option<Task<Survey>>,
    /// The moment whose zones are whole, or are being surveyed.
    surveyed: Option<Id>,
    pub pack_plan: Option<PackPlan>,
    planning: Option<Task<Option<PackPlan>>>,
    planned: Option<Id>,
}

impl Foresight {
    /// The whole zones of `world`, for a still picture.
    pub fn of(world: &World) -> Self {
        Self {
            zones: OutlinedZone::all(&DangerZones::of(world)),
            ..Self::default()
        }
    }

    pub fn advance(&mut self, app: &App, world: &World) {
        let moment = Some(searches::fingerprint(world, Focus::All));
        let mut patience = Duration::ZERO;
        if world.enemies().iter().all(|enemy| enemy.limit().is_none()) {
            (self.zones, self.surveying, self.surveyed) = Default::default();
        } else if self.surveying.is_none() && self.surveyed != moment {
            self.surveying = Some(survey(std::mem::take(&mut self.known), world.clone()));
            (self.surveyed, patience) = (moment, PATIENCE);
        }
        if let Some((known, zones, are_whole)) = app.workers.poll_for(&mut self.surveying, patience)
        {
            (self.known, self.zones) = (known, zones);
            self.surveyed.take_if(|_| !are_whole);
        }

        if !Focus::All.shows(world, EnemyKind::Pack) {
            self.pack_plan = None;
        } else if self.planning.is_none() && self.planned != moment {
            let world = world.clone();
            self.planning = Some(Task::new("Reading the pack", move |_| world.pack_plan()));
            self.planned = moment;
        }
        if let Some(plan) = app.workers.poll(&mut self.planning) {
            self.pack_plan = plan;
        }
    }
}

fn survey(mut zones: DangerZones, world: World) -> Task<Survey> {
    let began = Stopwatch::start();
    Task::in_slices("Finding the danger zones", move |_| {
        let are_whole = zones.update(&world, SLICE);
        (are_whole || began.elapsed() > STINT).then(|| {
            let outlined = OutlinedZone::all(&zones);
            (std::mem::take(&mut zones), outlined, are_whole)
        })
    })
}
