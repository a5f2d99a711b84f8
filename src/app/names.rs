//! Files, messages, enemies and times as the window words them.

use std::fmt::Display;
use std::path::Path;

use crate::game::{Status, World};
use crate::level::{EnemyKind, Rules};
use crate::store::Score;

/// The last part of `path`, for a person.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.display().to_string()
}

/// `title` as the stem of a file's name: its words in lower case, between hyphens.
pub fn slug(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let short: String = words.join("-").to_lowercase().chars().take(40).collect();
    match short.trim_end_matches('-') {
        "" => "level".to_owned(),
        stem => stem.to_owned(),
    }
}

/// A message of the command line with a capital and a full stop.
pub fn sentence(message: impl Display) -> String {
    let mut text = format!("{message}.");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A kind of enemy as the player knows it.
pub fn kind_name(kind: EnemyKind) -> &'static str {
    match kind {
        EnemyKind::AStar => "A*",
        EnemyKind::Dijkstra => "Dijkstra",
        EnemyKind::Greedy => "Greedy",
        EnemyKind::Jumper => "Jumper",
        EnemyKind::Ambusher => "Ambusher",
        EnemyKind::Pack => "Pack",
        EnemyKind::Swarm => "Swarm",
    }
}

/// An enemy as the player knows it: "A* #2", with a number if there are others.
pub fn enemy_name(world: &World, id: usize) -> String {
    let kind = world.enemies()[id].kind();
    match kind != EnemyKind::Swarm && world.enemies().len() > 1 {
        true => format!("{} #{}", kind_name(kind), id + 1),
        false => kind_name(kind).to_owned(),
    }
}

/// How the run in `world` has ended, if it has, and the rest of that sentence.
pub fn ending(world: &World) -> Option<(&'static str, String)> {
    let rules = world.level().rules;
    let spent = elapsed(rules, world.ticks());
    match world.catcher() {
        Some(id) => Some((
            "Caught",
            format!("by {} after {spent}", enemy_name(world, id)),
        )),
        None if world.status() == Status::Running => None,
        None if rules.turns => Some(("Solved", format!("in {spent}"))),
        None => Some(("Escaped", format!("in {spent}"))),
    }
}

/// `ticks` as a puzzle's moves, or else as "12.3 s", and from 100 seconds on "1:42.3".
pub fn elapsed(rules: Rules, ticks: u32) -> String {
    let tenths = u64::from(ticks) * 10 / u64::from(rules.pace);
    match (tenths / 10, tenths % 10) {
        _ if rules.turns => Score::Moves(ticks).to_string(),
        (whole @ 0..100, tenth) => format!("{whole}.{tenth} s"),
        (whole, tenth) => format!("{}:{:02}.{tenth}", whole / 60, whole % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_is_short_and_never_leaves_its_folder() {
        assert_eq!(slug("../My Level: 2"), "my-level-2");
        assert_eq!(slug("迷路 1"), "迷路-1");
        assert_eq!(slug("?!"), "level");
        assert_eq!(slug(&"abc ".repeat(99)).len(), 39);
    }
}
