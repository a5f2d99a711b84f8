//! One copy of the search for all observers that do much work of their own.

use super::{Observer, Rank, Visit};

/// Passes each event on through a pointer. The search's loops are compiled again for each type of
/// observer, which is a large part of a build.
pub(crate) struct Indirect<'a>(&'a mut dyn Listener);

impl<'a> Indirect<'a> {
    pub fn to(observer: &'a mut impl Observer) -> Self {
        Self(observer)
    }
}

/// An [`Observer`] without its constant, which a pointer cannot carry.
trait Listener {
    fn on_opened(&mut self, visit: &Visit);
    fn on_expanded(&mut self, visit: &Visit);
    fn rank_of(&mut self, visit: &Visit) -> Rank;
}

impl<O: Observer> Listener for O {
    fn on_opened(&mut self, visit: &Visit) {
        self.opened(visit);
    }

    fn on_expanded(&mut self, visit: &Visit) {
        self.expanded(visit);
    }

    fn rank_of(&mut self, visit: &Visit) -> Rank {
        self.rank(visit)
    }
}

impl Observer for Indirect<'_> {
    fn opened(&mut self, visit: &Visit) {
        self.0.on_opened(visit);
    }

    fn expanded(&mut self, visit: &Visit) {
        self.0.on_expanded(visit);
    }

    fn rank(&mut self, visit: &Visit) -> Rank {
        self.0.rank_of(visit)
    }
}
