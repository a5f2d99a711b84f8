//! Settings and records on the disk.

use std::fs;

use astar_chase::formats::{BuiltIn, native};
use astar_chase::game::{Command, Playback, Replay, StarTimes, World};
use astar_chase::grid::{Cell, Tile};
use astar_chase::picture::Theme;
use astar_chase::store::{
    DocumentError, Folders, LevelKey, Preferences, Record, RecordStore, Score,
};
use tempfile::TempDir;

const PROGRESS_V1: &str = include_str!("../fixtures/0.1.0/progress.toml");
const SETTINGS_V1: &str = include_str!("../fixtures/0.1.0/settings.toml");

fn scratch() -> (TempDir, Folders) {
    let folder = TempDir::new().unwrap();
    let folders = Folders::within(folder.path());
    (folder, folders)
}

/// The key that the first release gave a stage of endless.
fn old_stage(seed: u64, stage: u32) -> LevelKey {
    serde_json::from_value(format!("endless-{seed}-{stage}").into()).unwrap()
}

fn won(stars: u8, millis: u64) -> Record {
    let score = Some(Score::WonMs(millis));
    Record { stars, score }
}

#[test]
fn version_1_files_open_however_an_editor_saved_them() {
    let (_keep, folders) = scratch();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let encodings = [|text: &str| Vec::from(text), windows, utf16];
    for encode in encodings {
        fs::write(folders.data.join("progress.toml"), encode(PROGRESS_V1)).unwrap();
        let records = RecordStore::new(&folders).load().unwrap();
        let key = LevelKey::built_in("classic");
        let (_, classic) = records.earlier(&key).next().unwrap();
        assert_eq!(
            (classic.stars, classic.score),
            (0, Some(Score::SurvivedMs(1800)))
        );
        assert_eq!(records.get(&old_stage(42, 1)), Some(won(3, 13_833)));

        fs::write(folders.config.join("settings.toml"), encode(SETTINGS_V1)).unwrap();
        let expected = Preferences {
            speed: 75,
            overlay: 125,
            theme: Theme::Light,
            text_size: 110,
            reduced_motion: true,
            volume: 40,
            full_screen: true,
            frame_limit: 144,
        };
        assert_eq!(Preferences::document(&folders).load().unwrap(), expected);
    }
}

#[test]
fn missing_settings_get_defaults_and_wild_ones_are_tamed() {
    let (_keep, folders) = scratch();
    fs::write(
        folders.config.join("settings.toml"),
        "version = 1\nspeed = 0\ntext_size = 9000",
    )
    .unwrap();
    let loaded = Preferences::document(&folders)
        .load()
        .unwrap()
        .within_range();
    assert_eq!(
        (loaded.speed, loaded.text_size, loaded.overlay),
        (10, 200, 100)
    );
}

#[test]
fn only_a_better_run_replaces_the_record_and_its_replay() {
    let (_keep, folders) = scratch();
    let (progress, level) = (RecordStore::new(&folders), old_stage(1, 1));
    progress.submit(&level, won(2, 30_000), b"first").unwrap();
    progress.submit(&level, won(3, 20_000), b"best").unwrap();
    progress.submit(&level, won(1, 50_000), b"worse").unwrap();
    assert_eq!(progress.load().unwrap().get(&level), Some(won(3, 20_000)));
    assert_eq!(fs::read(progress.replay_path(&level)).unwrap(), b"best");
}

#[test]
fn a_slowed_win_counts_with_one_star_and_no_time() {
    let replay = include_bytes!("../fixtures/0.1.0/replays/first-steps.replay");
    let mut playback = Playback::new(Replay::from_bytes(replay).unwrap()).unwrap();
    let times = StarTimes::of(playback.world());
    assert_eq!(Record::of_run(playback.world(), times, false), None);
    for _ in 0..playback.replay().commands().len() {
        playback.step().unwrap();
    }
    let [timed, slowed] =
        [true, false].map(|timed| Record::of_run(playback.world(), times, timed).unwrap());
    assert_eq!((timed.stars, slowed.stars, slowed.score), (3, 1, None));

    let (_keep, folders) = scratch();
    fs::write(folders.data.join("progress.toml"), PROGRESS_V1).unwrap();
    let (store, level) = (RecordStore::new(&folders), old_stage(7, 3));
    for (run, replay, best, best_replay) in [
        (slowed, "slowed", slowed, "slowed"),
        (timed, "timed", timed, "timed"),
        (slowed, "slowed again", timed, "timed"),
    ] {
        store.submit(&level, run, replay.as_bytes()).unwrap();
        let records = store.load().unwrap();
        assert_eq!(records.get(&level), Some(best));
        assert_eq!(records.get(&old_stage(42, 1)), Some(won(3, 13_833)));
        assert_eq!(
            fs::read_to_string(store.replay_path(&level)).unwrap(),
            best_replay
        );
    }
    // The first release would take a win without a time for damage, and leaves version 2 alone.
    let saved = fs::read_to_string(folders.data.join("progress.toml")).unwrap();
    assert!(saved.starts_with("version = 2\n"), "{saved}");
}

#[test]
fn surviving_while_slowed_earns_nothing() {
    let world = World::new(&BuiltIn::CLASSIC.level(), 0).unwrap();
    let earned = |timed| Record::of_run(&world, StarTimes::of(&world), timed);
    assert_eq!(earned(true).unwrap().score, Some(Score::SurvivedMs(0)));
    assert_eq!(earned(false), None);
}

#[test]
fn edited_stars_are_brought_into_what_a_run_can_earn() {
    let (_keep, folders) = scratch();
    for (typed, stars) in [
        ("stars = 35\nwon_ms = 9", 3),
        ("stars = 1000\nsurvived_ms = 9", 3),
        ("stars = -2\nsurvived_ms = 9", 0),
        ("stars = 0\nwon_ms = 9", 1),
        ("stars = 3", 1),
    ] {
        let text = format!("version = 1\n[levels.endless-1-1]\n{typed}");
        fs::write(folders.data.join("progress.toml"), text).unwrap();
        let records = RecordStore::new(&folders).load().unwrap();
        let record = records.get(&old_stage(1, 1)).unwrap();
        assert_eq!(record.stars, stars, "{typed}");
    }
}

#[test]
fn a_save_keeps_comments_order_and_unknown_keys() {
    let (_keep, folders) = scratch();
    let path = folders.config.join("settings.toml");
    let typed = "# 教室用\nversion = 1\n\n# for the projector\ntext_size = 150 # back row\nmine = true\nspeed = 75\n";
    fs::write(&path, format!("{typed}# the end\n")).unwrap();
    let settings = Preferences::document(&folders);
    settings
        .update(|saved| (saved.text_size, saved.volume) = (175, 0))
        .unwrap();
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.starts_with(&typed.replace("150", "175")), "{saved}");
    assert!(saved.ends_with("# the end\n"), "{saved}");
    assert_eq!(settings.load().unwrap().volume, 0);

    let path = folders.data.join("progress.toml");
    fs::write(&path, PROGRESS_V1.replace("13833", "13833 # on a train")).unwrap();
    let store = RecordStore::new(&folders);
    store
        .submit(&old_stage(42, 1), won(3, 13_000), b"")
        .unwrap();
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.contains("won_ms = 13000 # on a train"), "{saved}");
}

#[test]
fn comments_in_another_encoding_are_kept_beside_the_settings() {
    let (_keep, folders) = scratch();
    let latin = b"version = 1\nspeed = 75 # caf\xe9\n";
    fs::write(folders.config.join("settings.toml"), latin).unwrap();
    let settings = Preferences::document(&folders);
    assert_eq!(settings.load().unwrap().speed, 75);
    let said = settings.update(|saved| saved.volume = 0).unwrap_err();
    assert!(said.to_string().contains("not in UTF-8"), "{said}");
    let saved = settings.load().unwrap();
    assert_eq!((saved.speed, saved.volume), (75, 0));
    let kept = fs::read(folders.config.join("settings.toml.damaged-1"));
    assert_eq!(kept.unwrap(), latin);
}

#[test]
fn games_that_save_at_once_lose_none_of_each_others_records() {
    let (_keep, folders) = scratch();
    std::thread::scope(|scope| {
        for game in 0..4 {
            let progress = RecordStore::new(&folders);
            scope.spawn(move || {
                for stage in 0..5 {
                    progress
                        .submit(&old_stage(game, stage), won(1, 1), b"")
                        .unwrap();
                }
            });
        }
    });
    let records = RecordStore::new(&folders).load().unwrap();
    assert!((0..20).all(|n| { records.get(&old_stage(n / 5, n as u32 % 5)).is_some() }));
}

#[test]
fn each_damaged_file_is_kept_and_reported() {
    let (_keep, folders) = scratch();
    let (progress, level) = (RecordStore::new(&folders), old_stage(1, 1));
    let cut = &PROGRESS_V1.as_bytes()[..PROGRESS_V1.len() - 9];
    let damaged: [&[u8]; 4] = [cut, b"", b"\0\x01\x02", b"version = 1\nlevels = 3"];
    for (n, bytes) in damaged.into_iter().enumerate() {
        fs::write(folders.data.join("progress.toml"), bytes).unwrap();
        // Found at the start of a game, or only when it saves.
        let error = match n % 2 {
            0 => progress.load().unwrap_err(),
            _ => progress.submit(&level, won(1, 1), b"").unwrap_err(),
        };
        assert!(
            error.to_string().contains("progress.toml is damaged"),
            "{error}"
        );
        assert_eq!(progress.load().unwrap().get(&level).is_some(), n % 2 == 1);
    }
    for (n, bytes) in (1..).zip(damaged) {
        let kept = folders.data.join(format!("progress.toml.damaged-{n}"));
        assert_eq!(fs::read(kept).unwrap(), bytes);
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let (_keep, folders) = scratch();
    let (path, newer) = (
        folders.data.join("progress.toml"),
        "version = 3\nlevels = 3\n",
    );
    fs::write(&path, newer).unwrap();
    let saved = RecordStore::new(&folders).submit(&old_stage(1, 1), won(1, 1), b"");
    assert!(matches!(
        saved,
        Err(DocumentError::Newer { version: 3, .. })
    ));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_that_names_the_file() {
    let (folder, _) = scratch();
    fs::write(folder.path().join("file"), "").unwrap();
    let progress = RecordStore::new(&Folders::within(folder.path().join("file/data")));
    let error = progress
        .submit(&old_stage(1, 1), won(1, 1), b"")
        .unwrap_err();
    assert!(error.to_string().contains("progress.toml"), "{error}");
}

#[test]
fn a_custom_map_keeps_its_records_when_renamed_but_not_when_edited() {
    let level = BuiltIn::CLASSIC.level();
    let key = LevelKey::custom(&level);
    let (mut renamed, mut walled, mut slowed) = (level.clone(), level.clone(), level);
    renamed.name = "Mine".to_owned();
    walled.grid.set(Cell::new(1, 1), Tile::WALL);
    slowed.enemies[0].speed = 50;
    assert_eq!(LevelKey::custom(&renamed), key);
    assert_ne!(LevelKey::custom(&walled), key);
    assert_ne!(LevelKey::custom(&slowed), key);
}

#[test]
fn a_puzzle_is_ranked_and_starred_by_its_moves() {
    let (_keep, folders) = scratch();
    let (store, key) = (RecordStore::new(&folders), LevelKey::built_in("other-way"));
    let level = native::read("version = 1\nturns = true\ngrid = 'E.......P.X'").unwrap();
    assert!(!store.load().unwrap().has_solved_a_puzzle());
    for (keys, stars, best) in [("...RR", 1, 5), ("..RR", 2, 4), ("RR", 3, 2), (".RR", 2, 2)] {
        let mut world = World::new(&level, 0).unwrap();
        let times = StarTimes::of(&world);
        for key in keys.chars() {
            world.tick(Command::from_key(key).unwrap());
        }
        let run = Record::of_run(&world, times, true).unwrap();
        store.submit(&key, run, b"").unwrap();
        let kept = store.load().unwrap().get(&key).unwrap();
        assert_eq!((run.stars, kept.score), (stars, Some(Score::Moves(best))));
    }
    assert!(store.load().unwrap().has_solved_a_puzzle());
}
