//! Which enemies' reasoning is on show.

use crate::game::{Enemy, World};
use crate::level::EnemyKind;

/// Whose reasoning is on show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Focus {
    /// Every enemy's.
    #[default]
    All,
    /// That of one, by its place in [`World::enemies`]. A member of the swarm stands for all of it.
    One(usize),
    /// Nobody's.
    Hidden,
}

impl Focus {
    /// Itself, or all enemies while the one in focus has yet to arrive, as it may in a rewound run.
    pub fn in_effect(self, world: &World) -> Self {
        match self {
            Self::One(id) if id >= world.enemies().len() => Self::All,
            _ => self,
        }
    }

    /// The enemies whose reasoning is on show.
    pub(super) fn shown(self, world: &World) -> impl Iterator<Item = (usize, &Enemy)> + Clone {
        let (skip, take) = match self.in_effect(world) {
            Self::All => (0, usize::MAX),
            Self::One(id) => (id, 1),
            Self::Hidden => (0, 0),
        };
        world.enemies().iter().enumerate().skip(skip).take(take)
    }

    pub(super) fn shows(self, world: &World, kind: EnemyKind) -> bool {
        self.shown(world).any(|(_, enemy)| enemy.kind() == kind)
    }

    /// The next of all enemies, each one, and none; the one before if `back`.
    pub(super) fn cycled(self, world: &World, back: bool) -> Self {
        let each = listed_enemies(world).map(|(id, _)| Self::One(id));
        let mut order: Vec<Self> = [Self::All]
            .into_iter()
            .chain(each)
            .chain([Self::Hidden])
            .collect();
        if back {
            order.reverse();
        }
        let place = order.iter().position(|&focus| focus == self);
        order[place.map_or(0, |place| (place + 1) % order.len())]
    }
}

/// The enemies that reason for themselves, and the first of the swarm.
pub(super) fn listed_enemies(world: &World) -> impl Iterator<Item = (usize, &Enemy)> {
    let mut swarm_seen = false;
    world
        .enemies()
        .iter()
        .enumerate()
        .filter(move |(_, enemy)| {
            enemy.kind() != EnemyKind::Swarm || !std::mem::replace(&mut swarm_seen, true)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::BuiltIn;

    #[test]
    fn a_focus_on_an_enemy_yet_to_arrive_shows_those_that_are_there() {
        let world = World::new(&BuiltIn::CLASSIC.level(), 0).unwrap();
        let shown: Vec<_> = Focus::One(2).shown(&world).map(|(id, _)| id).collect();
        assert_eq!(shown, [0]);
    }
}
