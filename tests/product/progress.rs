//! Settings and records on the disk.

use std::fs;

use astar_chase::formats::BuiltIn;
use astar_chase::grid::{Cell, Tile};
use astar_chase::picture::Theme;
use astar_chase::store::{DocumentError, Folders, LevelKey, Preferences, Progress, Record, Score};
use tempfile::TempDir;

const PROGRESS_V1: &str = include_str!("../fixtures/progress-v1.toml");
const SETTINGS_V1: &str = include_str!("../fixtures/settings-v1.toml");

fn scratch() -> (TempDir, Folders) {
    let folder = TempDir::new().unwrap();
    let folders = Folders::within(folder.path());
    (folder, folders)
}

fn won(stars: u8, millis: u64) -> Record {
    let score = Score::WonMs(millis);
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
        let records = Progress::new(&folders).load().unwrap();
        let classic = records.get(&LevelKey::built_in("classic")).unwrap();
        assert_eq!(
            (classic.stars, classic.score),
            (1, Score::SurvivedMs(21_300))
        );
        assert_eq!(records.get(&LevelKey::endless(7, 2)), Some(won(3, 40_100)));

        assert_eq!(records.furthest_endless(), Some((7, 2)));

        fs::write(folders.config.join("settings.toml"), encode(SETTINGS_V1)).unwrap();
        let expected = Preferences {
            speed: 75,
            overlay: 125,
            theme: Theme::Light,
            text_size: 150,
            reduced_motion: true,
            volume: 20,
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
    let (progress, level) = (Progress::new(&folders), LevelKey::endless(1, 1));
    progress.submit(&level, won(2, 30_000), b"first").unwrap();
    progress.submit(&level, won(3, 20_000), b"best").unwrap();
    progress.submit(&level, won(1, 50_000), b"worse").unwrap();
    assert_eq!(progress.load().unwrap().get(&level), Some(won(3, 20_000)));
    assert_eq!(fs::read(progress.replay_path(&level)).unwrap(), b"best");
}

#[test]
fn games_that_save_at_once_lose_none_of_each_others_records() {
    let (_keep, folders) = scratch();
    std::thread::scope(|scope| {
        for game in 0..4 {
            let progress = Progress::new(&folders);
            scope.spawn(move || {
                for stage in 0..5 {
                    progress
                        .submit(&LevelKey::endless(game, stage), won(1, 1), b"")
                        .unwrap();
                }
            });
        }
    });
    let records = Progress::new(&folders).load().unwrap();
    assert!((0..20).all(|n| {
        records
            .get(&LevelKey::endless(n / 5, n as u32 % 5))
            .is_some()
    }));
}

#[test]
fn each_damaged_file_is_kept_and_reported() {
    let (_keep, folders) = scratch();
    let (progress, level) = (Progress::new(&folders), LevelKey::endless(1, 1));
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
        "version = 2\nlevels = 3\n",
    );
    fs::write(&path, newer).unwrap();
    let saved = Progress::new(&folders).submit(&LevelKey::endless(1, 1), won(1, 1), b"");
    assert!(matches!(
        saved,
        Err(DocumentError::Newer { version: 2, .. })
    ));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_that_names_the_file() {
    let (folder, _) = scratch();
    fs::write(folder.path().join("file"), "").unwrap();
    let progress = Progress::new(&Folders::within(folder.path().join("file/data")));
    let error = progress
        .submit(&LevelKey::endless(1, 1), won(1, 1), b"")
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
