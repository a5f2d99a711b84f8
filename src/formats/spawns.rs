//! The player, goal, pickups and enemies among a map editor's objects, told by their names.

use super::error::quoted;
use super::names::{NameId, Names, words};
use super::{Note, ReadError, Role};
use crate::grid::Cell;
use crate::level::{EnemyKind, EnemySpawn, Level, Piece, TooManyEnemies};

/// What a name says that its object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NamedPiece {
    piece: Piece,
    certainty: Certainty,
}

/// Of several players or goals the most certain one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    Given,
    /// A name such as `player`.
    Named,
    /// A name such as `spawn`.
    Likely,
    /// A `flag`, which may as well be a checkpoint.
    Possible,
}

/// Words that settle the matter wherever they stand in a name, the weightiest first.
const CERTAIN: [(Piece, &str); 4] = [
    (
        Piece::Enemy,
        "enemy enemies enemys monster monsters mob mobs ghost ghosts chaser zombie enemyspawn",
    ),
    (Piece::Goal, "goal exit finish"),
    (Piece::Player, "player hero playerstart playerspawn"),
    (
        Piece::Pickup,
        "pickup pickups coin coins gem gems collectible collectibles collectable collectables",
    ),
];
/// Words that count only alone or with [`FILLERS`]: a `chest spawn` is not the player's.
const LIKELY: [(Piece, &str); 2] = [
    (Piece::Player, "spawn start spawnpoint startpoint entrance"),
    (Piece::Goal, "end endpoint target"),
];
const FILLERS: &str = "point position pos location level map";

impl NamedPiece {
    /// The piece that the first telling one of an object's `names` makes it, and that name.
    pub fn among(ids: &[NameId], names: &mut Names) -> Option<Self> {
        let unasked: Vec<NameId> = ids
            .iter()
            .copied()
            .filter(|&id| names.given(&[id]).is_none())
            .collect();
        let (index, named) = Self::of(unasked.iter().map(|&id| names.text(id)))?;
        names.report(unasked[index], Role::Piece(named.piece));
        Some(named)
    }

    pub fn is_named(name: &str) -> bool {
        Self::of([name]).is_some()
    }

    pub fn given(piece: Piece) -> Self {
        Self {
            piece,
            certainty: Certainty::Given,
        }
    }

    fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<(usize, Self)> {
        let names: Vec<Vec<String>> = names.into_iter().map(words).collect();
        let is_in = |list: &str, word: &String| list.split(' ').any(|listed| listed == word);
        let certain = names.iter().enumerate().find_map(|(index, words)| {
            let mut lists = CERTAIN.iter();
            let (piece, _) = lists.find(|(_, list)| words.iter().any(|word| is_in(list, word)))?;
            Some((index, *piece, Certainty::Named))
        });
        let likely = names.iter().enumerate().find_map(|(index, words)| {
            let telling = || words.iter().filter(|word| !is_in(FILLERS, word));
            let (piece, _) = LIKELY.iter().find(|(_, list)| {
                telling().next().is_some() && telling().all(|word| is_in(list, word))
            })?;
            Some((index, *piece, Certainty::Likely))
        });
        let flag = names.iter().position(|words| words == &["flag"]);
        let flag = flag.map(|index| (index, Piece::Goal, Certainty::Possible));
        let (index, piece, certainty) = certain.or(likely).or(flag)?;
        Some((index, Self { piece, certainty }))
    }
}

/// An object with a role, at a place that is measured in cells.
pub(super) struct Spawn {
    pub named: NamedPiece,
    pub name: NameId,
    pub row: f64,
    pub col: f64,
}

/// Puts `spawns` on `level`. Of several players or goals the first counts.
pub(super) fn place(
    level: &mut Level,
    mut spawns: Vec<Spawn>,
    names: &mut Names,
) -> Result<(), ReadError> {
    // A point on the far edge belongs to the last cell.
    let index = |at: f64, side: usize| {
        (0.0..=side as f64)
            .contains(&at)
            .then(|| (at as usize).min(side - 1) as u16)
    };
    let (mut outside, mut spare) = (None, Vec::new());
    spawns.sort_by_key(|spawn| spawn.named.certainty);
    for spawn in spawns {
        let Some((row, col)) =
            index(spawn.row, level.grid.rows()).zip(index(spawn.col, level.grid.cols()))
        else {
            outside.get_or_insert(spawn.name);
            continue;
        };
        let cell = Cell::new(row, col);
        match spawn.named.piece {
            Piece::Player if level.player.is_none() => level.player = Some(cell),
            Piece::Goal if level.goal.is_none() => level.goal = Some(cell),
            piece @ (Piece::Player | Piece::Goal) => spare.push(piece),
            Piece::Pickup => level.pickups.push(cell),
            Piece::Enemy => level
                .enemies
                .push(EnemySpawn::new(EnemyKind::default(), cell)),
        }
    }
    if level.enemies.len() > Level::MAX_ENEMIES {
        return Err(ReadError::new(TooManyEnemies));
    }
    level.pickups.sort_unstable();
    level.pickups.dedup();
    let outside = outside.map(|name| names.text(name).to_owned());
    let notes = &mut names.notes;
    notes.extend(outside.map(|name| {
        Note::new(format_args!(
            "objects outside the map, such as {}, are left out",
            quoted(&name)
        ))
    }));
    for (piece, cell) in level
        .pieces()
        .take(2)
        .filter(|(piece, _)| spare.contains(piece))
    {
        notes.push(Note::new(format_args!(
            "several objects could be the {piece}; the one at {cell} is taken"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_roles() {
        let piece = |name| NamedPiece::of([name]).map(|(_, named)| named.piece);
        for name in ["Spawn Point", "PlayerStart", "player_1", "start"] {
            assert_eq!(piece(name), Some(Piece::Player), "{name}");
        }
        assert_eq!(piece("EnemySpawn"), Some(Piece::Enemy));
        assert_eq!(piece("LevelEnd"), Some(Piece::Goal));
        assert_eq!(piece("player exit"), Some(Piece::Goal));
        for name in ["chest spawn", "Legend", "point", "mobile", ""] {
            assert_eq!(piece(name), None, "{name}");
        }
    }
}
