//! What 0.1.0 stored opens whole. The files in `fixtures/0.1.0` are as its commands and its
//! window wrote them, for maps that lay in `/tmp/maps`; they are never written again.

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use astar_chase::formats::ReadOptions;
use astar_chase::game::{EndlessRun, Playback, Replay, StarTimes, Status, World};
use astar_chase::grid::{Cell, Moves, Tile};
use astar_chase::level::{EnemyKind, EnemySpawn, Generator, Level, generate};
use astar_chase::search::{Heuristic, Ties};
use astar_chase::store::{
    self, Draft, Folders, LevelKey, Overwrite, Recent, Record, RecordStore, Score,
};
use tempfile::TempDir;

use crate::support::program::Run;

fn fixture(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0");
    folder.join(name)
}

/// A copy of the files, in which those that name a map name its copy.
fn home() -> (TempDir, Folders) {
    let home = TempDir::new().unwrap();
    let maps = home.path().join("maps").display().to_string();
    let maps = maps.replace('\\', "/");
    for folder in ["", "best", "drafts", "maps"] {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        for file in fs::read_dir(fixture(folder)).unwrap().flatten() {
            let Ok(bytes) = fs::read(file.path()) else {
                continue;
            };
            let moved = str::from_utf8(&bytes).map(|text| text.replace("/tmp/maps", &maps));
            let copy = home.path().join(folder).join(file.file_name());
            fs::write(copy, moved.map_or(bytes, String::into_bytes)).unwrap();
        }
    }
    let folders = Folders::within(home.path());
    (home, folders)
}

fn map(name: &str) -> Level {
    let path = fixture("maps").join(name);
    store::load(&path, &ReadOptions::default()).unwrap().level
}

fn playback(file: &Path) -> Playback {
    Playback::new(Replay::from_bytes(&fs::read(file).unwrap()).unwrap()).unwrap()
}

/// Adds what is drawn of the enemies' minds: each one's closed cells, path and prediction.
fn add_drawing(crc: &mut flate2::Crc, world: &World) {
    for enemy in world.enemies() {
        let footprint = enemy.search().and_then(|search| search.footprint());
        let closed = footprint.iter().flat_map(|it| it.expanded.iter().copied());
        let predicted = enemy.prediction().iter().copied();
        for Cell { row, col } in closed.chain(enemy.path()).chain(predicted) {
            crc.update(format!("{row},{col} ").as_bytes());
        }
    }
}

#[test]
fn a_replay_draws_the_very_searches_that_it_drew_then() {
    // The sums are those that the library of 0.1.0 gives.
    let mut wrong = Vec::new();
    for (name, status, drawn) in [
        ("classic-1", Status::Caught, 0x09a112b6),
        ("first-steps", Status::Won, 0xd091f1d2),
        ("flood", Status::Won, 0x4345e7b4),
        ("traps", Status::Won, 0x17fb4f17),
        ("mud", Status::Won, 0x5d09b4dd),
        ("slow-thinker", Status::Won, 0xcbddbdf3),
        ("barricade", Status::Won, 0x43f74971),
        ("decoy", Status::Won, 0xdc673678),
        ("jumpers", Status::Won, 0xa9f7edfc),
        ("ambush", Status::Won, 0x32954027),
        ("swarm", Status::Won, 0xde6bbae2),
        ("pack", Status::Won, 0x92bcfdd4),
        ("rush-hour", Status::Won, 0xfcbdda3c),
        ("finale", Status::Won, 0x31272e46),
    ] {
        let mut playback = playback(&fixture(&format!("replays/{name}.replay")));
        let (times, mut crc) = (StarTimes::of(playback.world()), flate2::Crc::new());
        playback.record_footprints(true);
        for tick in 0..=playback.replay().ticks() {
            playback.seek(tick).unwrap();
            add_drawing(&mut crc, playback.world());
        }
        let world = playback.world();
        assert_eq!(world.status(), status, "{name}");
        assert_eq!(times.stars(world) == 3, status == Status::Won, "{name}");
        wrong.extend((crc.sum() != drawn).then_some(name));
    }
    assert_eq!(wrong, [""; 0]);
}

/// In 0.1.0 it stopped thinking while a wall cut it off, so only here are the searches today's.
#[test]
fn a_thinker_that_was_walled_off_keeps_its_steps_and_has_a_search() {
    let file = fixture("replays/shut-out.replay");
    let mut playback = playback(&file);
    for tick in 0..=playback.replay().ticks() {
        playback.seek(tick).unwrap();
        assert!(playback.world().enemies()[0].search().is_some(), "{tick}");
    }
    let run = Run::inside(
        &fixture("replays"),
        ["replay", "shut-out.replay", "--verify"],
    );
    assert!(run.stdout(0).ends_with("caught after 54 ticks (5.4 s)\n"));
    assert_eq!(run.stderr, "");
}

#[test]
fn a_level_keeps_every_setting() {
    let moat = map("moat.toml");
    let rules = moat.rules;
    assert_eq!(
        (&*moat.name, &*moat.hint, &moat.moves),
        ("Moat", "Mud slows you down, and them too.", &Moves::Eight)
    );
    assert_eq!(
        (rules.pace, rules.walls, rules.decoys, rules.stars),
        (4, 2, 1, Some([9, 5]))
    );
    let ends = [moat.player, moat.goal].map(Option::unwrap);
    assert_eq!(ends, [[0, 0], [0, 3]].map(Cell::from));
    assert_eq!(moat.pickups, [[0, 1], [1, 1]].map(Cell::from));
    assert_eq!(moat.grid.wall_count(), 17);
    assert_eq!(moat.grid.tile(Cell::new(1, 1)).cost(), Some(3));
    let swarm = |row| EnemySpawn {
        speed: 50,
        ..EnemySpawn::new(EnemyKind::Swarm, Cell::new(row, 13))
    };
    let ambusher = EnemySpawn {
        arrives: 10,
        budget: NonZeroU32::new(6),
        heuristic: Some(Heuristic::Euclidean),
        weight: "1.5".parse().unwrap(),
        ties: Some(Ties::Position),
        ..EnemySpawn::new(EnemyKind::Ambusher, Cell::new(2, 5))
    };
    let plain = EnemySpawn::new(EnemyKind::AStar, Cell::new(3, 13));
    assert_eq!(moat.enemies, [plain, swarm(0), swarm(1), ambusher]);

    let again = generate(Generator::Braid, 7, 9, 7);
    assert_eq!(map("braid.toml"), again.unwrap());
}

#[test]
fn every_record_keeps_its_stars_time_and_replay() {
    let (_keep, folders) = home();
    let store = RecordStore::new(&folders);
    let old = store.load().unwrap();
    assert_eq!(old.iter().count(), 6);

    // A map that plays as it did keeps its record. Any other gets a new one beside the old.
    let key_of = |name| LevelKey::custom(&map(name).for_play(0).unwrap());
    let won = |stars, millis| Record {
        stars,
        score: Some(Score::WonMs(millis)),
    };
    assert_eq!(old.get(&key_of("corridor.txt")), Some(won(3, 400)));
    let endless = Record::of_endless(EndlessRun::new(42));
    for (key, new, before) in [
        (key_of("moat.toml"), won(1, 90_000), won(3, 1750)),
        (
            LevelKey::built_in("first-steps"),
            won(1, 90_000),
            won(3, 30_600),
        ),
        (LevelKey::endless_run(42), endless, won(3, 13_833)),
    ] {
        store.submit(&key, new, b"new").unwrap();
        let records = store.load().unwrap();
        let earlier = Vec::from_iter(records.earlier(&key).map(|(_, record)| record));
        assert_eq!((records.get(&key), earlier), (Some(new), vec![before]));
    }

    let records = store.load().unwrap();
    for (key, record) in old.iter() {
        let mut playback = playback(&store.replay_path(key));
        let times = StarTimes::of(playback.world());
        playback.seek(u32::MAX).unwrap();
        assert_eq!(Record::of_run(playback.world(), times, true), Some(record));
        assert_eq!(records.get(key), Some(record), "{key:?}");
    }
}

#[test]
fn a_recent_file_opens_with_the_choices_made_for_it() {
    let (_keep, folders) = home();
    let recent = Recent::document(&folders).load().unwrap();
    let opened = recent.maps().map(|(path, options)| {
        let grid = store::load(path, &options).unwrap().level.grid;
        let name = path.file_name().unwrap().to_str().unwrap();
        (name, grid.rows(), grid.cols(), grid.wall_count())
    });
    let expected = [
        ("moat.toml", 5, 14, 17),
        ("braid.png", 7, 9, 37),
        ("world.ldtk", 2, 4, 1),
        ("town.tmx", 3, 4, 2),
        ("corridor.txt", 5, 15, 45),
    ];
    assert_eq!(Vec::from_iter(opened), expected);
}

#[test]
fn a_draft_comes_back_and_saves_to_its_file_with_the_comments() {
    let (_keep, folders) = home();
    let mut left = Draft::left(&folders);
    left.sort_by(|a, b| a.title.cmp(&b.title));
    let [unnamed, moat] = &left[..] else {
        panic!("{left:?}");
    };
    assert_eq!([&unnamed.title, &moat.title], ["", "moat.toml"]);

    let (level, origin) = unnamed.draft.restore().unwrap();
    assert_eq!((&*level.name, origin.file()), ("", None));
    assert!(level.grid.wall_count() == 1 && !level.grid.is_open(Cell::new(8, 8)));

    let (level, origin) = moat.draft.restore().unwrap();
    let mut expected = map("moat.toml");
    expected.grid.set(Cell::new(4, 2), Tile::WALL);
    assert_eq!(level, expected);
    let file = origin.own_file().unwrap();
    let before = fs::read_to_string(file).unwrap();
    origin.save(&level, file, Overwrite::Ask).unwrap();
    let after = before.replace("#.............", "#.#...........");
    assert_eq!(fs::read_to_string(file).unwrap(), after);
}
