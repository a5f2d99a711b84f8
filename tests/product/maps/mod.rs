//! Reading, writing, generating and checking maps.

mod commands;
mod damage;
mod drawn;
mod editors;
mod embedded;
mod legends;
mod level_file;
mod pictures;
mod playable;
mod round_trips;
mod saving;
mod unmarked;

use std::io;
use std::path::Path;

use astar_chase::formats::{self, Loaded, ReadError, ReadOptions, Target};
use astar_chase::level::{Generator, Level, generate};

/// Reads `bytes` as the file `name`, which has the files `beside` it.
fn read_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
    beside: &[(&str, &str)],
) -> Result<Loaded, ReadError> {
    formats::read(bytes.as_ref(), Path::new(name), options, &mut |wanted| {
        let file = beside.iter().find(|(path, _)| *path == wanted);
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.into())
    })
}

#[track_caller]
fn level(name: &str, bytes: impl AsRef<[u8]>) -> Level {
    match read_with(name, &bytes, &ReadOptions::default(), &[]) {
        Ok(loaded) => loaded.level,
        Err(error) => panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

/// Asserts that the file is refused with a message that has `expected` in it.
#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let error = read_with(name, bytes, &ReadOptions::default(), &[])
        .unwrap_err()
        .to_string();
    assert!(error.contains(expected), "{error:?} lacks {expected:?}");
}

/// The level's rows as characters, with `/` between them.
fn drawn(level: &Level) -> String {
    let text = String::from_utf8(formats::export(level, Target::Text).bytes).unwrap();
    text.trim_end().replace('\n', "/")
}

fn says(loaded: &Loaded, words: &str) -> bool {
    loaded.notes.iter().any(|note| note.message.contains(words))
}

/// Generated maps as characters, with only walls, floor, a start and a goal.
fn maps() -> impl Iterator<Item = String> {
    let kinds = [
        Generator::Maze,
        Generator::Braid,
        Generator::Rooms,
        Generator::Caves,
    ];
    kinds.into_iter().flat_map(|kind| {
        (0..4).map(move |seed| {
            let mut level = generate(kind, 15, 21, seed).unwrap();
            level.enemies.clear();
            String::from_utf8(formats::export(&level, Target::Text).bytes).unwrap()
        })
    })
}

/// `map` with these symbols for wall, floor, start and goal, and each row as `frame` has it.
fn respelled(map: &str, symbols: [&str; 4], between: &str, frame: &str) -> String {
    let row = |row: &str| {
        let cells: Vec<&str> = row
            .chars()
            .map(|mark| symbols["#.PX".find(mark).unwrap()])
            .collect();
        frame.replace("ROW", &cells.join(between)) + "\n"
    };
    map.lines().map(row).collect()
}

/// One of the [`maps`] as it is [`drawn`] without its pieces.
fn walls_of(map: &str) -> String {
    map.trim_end().replace(['P', 'X'], ".").replace('\n', "/")
}
