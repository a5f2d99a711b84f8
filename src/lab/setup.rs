//! What the lab is asked to work out, and what comes of it.

use std::sync::Arc;

use super::run::unless_cancelled;
use super::{Cancelled, Method, OnProgress, Run, SearchProblem, Unsuited};
use crate::level::Level;
use crate::search::{Algorithm, Pathfinder, Settings};

/// A problem and the methods to try on it.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The map and its ends.
    pub problem: SearchProblem,
    /// The method under study.
    pub method: Method,
    /// A second one that races it.
    pub rival: Option<Method>,
}

impl Setup {
    /// `method` alone on `problem`.
    pub fn new(problem: SearchProblem, method: Method) -> Self {
        Self {
            problem,
            method,
            rival: None,
        }
    }

    /// Its map as a level called `name`, with the player at the start.
    pub fn level(&self, name: &str) -> Level {
        Level {
            name: name.to_owned(),
            moves: self.method.settings.moves.clone(),
            player: Some(self.problem.start),
            goal: Some(self.problem.goal),
            ..Level::new(self.problem.grid.clone())
        }
    }

    /// The method, then its rival.
    pub fn methods(&self) -> impl Iterator<Item = &Method> {
        std::iter::once(&self.method).chain(&self.rival)
    }

    /// The method of lane 0, or its rival in lane 1.
    pub fn method_mut(&mut self, lane: usize) -> &mut Method {
        self.rival
            .as_mut()
            .filter(|_| lane == 1)
            .unwrap_or(&mut self.method)
    }

    /// Ends the race, or begins one: against plain A*, or against Dijkstra if it is plain A*.
    pub fn toggle_rival(&mut self) {
        let ours = &self.method.settings;
        let plain = |algorithm| Settings {
            ties: ours.ties,
            ..Settings::new(algorithm, ours.moves.clone())
        };
        let is_plain = self.method.settings == plain(Algorithm::AStar)
            && self.method.own_heuristic.is_none()
            && !self.method.flow_field;
        let rival = plain(if is_plain {
            Algorithm::Dijkstra
        } else {
            Algorithm::AStar
        });
        self.rival = self.rival.is_none().then(|| rival.into());
    }

    /// Whether both ask for the same work. Takes constant time.
    pub fn is_same(&self, other: &Self) -> bool {
        self.problem.is_same(&other.problem) && self.methods().eq(other.methods())
    }

    /// Does the work, but for whatever `earlier` already holds.
    pub fn work_out(
        self,
        finder: &mut Pathfinder,
        earlier: &[Lane],
        progress: OnProgress,
    ) -> Result<Results, Cancelled> {
        let count = self.methods().count() as f32;
        let mut lanes = Vec::new();
        for method in self.methods() {
            let done = lanes.len() as f32;
            let progress = &mut |share| progress((done + share) / count);
            let mut runs = earlier.iter().flatten();
            let run = match runs
                .find(|run| run.method == method.in_effect() && run.problem.is_same(&self.problem))
            {
                Some(run) => Ok(run.clone()),
                None => unless_cancelled(Run::record(finder, &self.problem, method, progress))?
                    .map(Arc::new),
            };
            lanes.push(run);
        }
        Ok(Results { setup: self, lanes })
    }
}

/// What one method made of the problem: its search, or why it cannot serve it.
pub type Lane = Result<Arc<Run>, Unsuited>;

/// A [`Setup`] worked out. Cloning shares the searches.
#[derive(Clone)]
pub struct Results {
    /// What was asked.
    pub setup: Setup,
    /// One for each of [`Setup::methods`].
    pub lanes: Vec<Lane>,
}

impl Results {
    /// The searches that ran.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.lanes.iter().flat_map(|lane| lane.as_deref())
    }

    /// The number of steps in the longest search.
    pub fn steps(&self) -> usize {
        self.runs().map(|run| run.timeline.len()).max().unwrap_or(0)
    }
}
