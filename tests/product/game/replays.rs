//! Recording, files, seeking and taking over.

use astar_chase::Named;
use astar_chase::formats::{BuiltIn, native};
use astar_chase::game::{
    Bot, BotKind, Command, Divergence, Playback, Recorder, Replay, ReplayError, Status,
    TACTICS_VERSION, World,
};
use astar_chase::grid::Cell;
use astar_chase::level::{EnemyKind, Level};
use astar_chase::search::Ties;
use serde_json::{Value, json};

use super::hunters::random_level;
use super::{commands, enemy_cells};

type Sight = (u32, Cell, Vec<Cell>, Status);

fn sight(world: &World) -> Sight {
    (
        world.ticks(),
        world.player().at,
        enemy_cells(world),
        world.status(),
    )
}

/// The runner's run with a wall and a decoy thrown in, and what each tick looked like.
fn record(level: &Level, seed: u64, ticks: u32) -> (Replay, Vec<Sight>) {
    let mut world = World::new(level, seed).unwrap();
    let (mut recorder, mut bot) = (Recorder::new(&world), Bot::new(BotKind::Runner, seed));
    let mut sights = vec![sight(&world)];
    while world.status() == Status::Running && world.ticks() < ticks {
        let command = match world.ticks() {
            2 => Command::Wall,
            4 => Command::Decoy,
            _ => bot.command(&world),
        };
        recorder.tick(&mut world, command);
        sights.push(sight(&world));
    }
    (recorder.replay().clone(), sights)
}

/// `replay` after a trip through a file in which `edit` has changed something.
fn edited(replay: &Replay, edit: impl FnOnce(&mut Value)) -> Result<Replay, ReplayError> {
    let mut file: Value = serde_json::from_slice(&replay.to_bytes().unwrap()).unwrap();
    edit(&mut file);
    Replay::from_bytes(file.to_string().as_bytes())
}

fn watch(replay: Replay) -> Result<Vec<Sight>, ReplayError> {
    let mut playback = Playback::new(replay)?;
    let mut sights = vec![sight(playback.world())];
    for _ in 0..playback.replay().ticks() {
        playback.step()?;
        sights.push(sight(playback.world()));
    }
    Ok(sights)
}

#[test]
fn a_file_plays_back_exactly_under_these_tactics_and_under_others() {
    for seed in 0..25 {
        let (replay, sights) = record(&random_level(seed, EnemyKind::ALL, 4), seed, 60);
        assert_eq!(watch(edited(&replay, |_| ()).unwrap()).unwrap(), sights);
        let older = edited(&replay, |file| file["tactics"] = json!(0)).unwrap();
        assert_eq!(watch(older).unwrap(), sights);
    }
}

#[test]
fn under_other_tactics_an_enemy_shows_its_search_but_no_path_that_it_leaves() {
    let (replay, sights) = record(&BuiltIn::CLASSIC.level(), 0, 30);
    // The same run, as if its first enemy had been one that breaks ties otherwise.
    let mut level = replay.level().clone();
    level.enemies[0].ties = Some(Ties::Random);
    let (text, mut crc) = (native::write(&level), flate2::Crc::new());
    crc.update(&[&0_u64.to_le_bytes(), text.as_bytes()].concat());
    let under = |tactics: u32| {
        let changed = edited(&replay, |file| {
            (file["level"], file["level_checksum"]) = (json!(text), json!(crc.sum()));
            file["tactics"] = json!(tactics);
        });
        changed.unwrap()
    };
    assert!(watch(under(TACTICS_VERSION)).is_err());
    assert_eq!(watch(under(0)).unwrap(), sights);

    let (mut playback, mut off_route) = (Playback::new(under(0)).unwrap(), 0);
    for tick in 1..=30 {
        playback.seek(tick).unwrap();
        let enemy = &playback.world().enemies()[0];
        let (search, path) = (enemy.search().unwrap(), Vec::from_iter(enemy.path()));
        assert_eq!(search.began, tick);
        assert!(path.is_sorted_by(|a, b| a.manhattan(*b) == 1), "{path:?}");
        off_route += usize::from(path.last() != Some(&search.query.target));
    }
    assert!(off_route > 0);
}

#[test]
fn a_changed_command_is_found_at_its_tick() {
    let (replay, _) = record(&BuiltIn::CLASSIC.level(), 0, 30);
    for tactics in [0, TACTICS_VERSION] {
        let changed = edited(&replay, |file| {
            let mut keys = file["commands"].as_str().unwrap().to_owned();
            keys.replace_range(11..12, "O");
            (file["commands"], file["tactics"]) = (json!(keys), json!(tactics));
        });
        let mut playback = Playback::new(changed.unwrap()).unwrap();
        assert_eq!(playback.seek(30), Err(Divergence { tick: 12 }));
        assert_eq!(playback.world().ticks(), 11);
    }
}

#[test]
fn no_change_to_one_byte_passes_for_another_run() {
    let (replay, sights) = record(&random_level(1, &[EnemyKind::AStar], 2), 1, 12);
    let bytes = replay.to_bytes().unwrap();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        if let Ok(seen) = Replay::from_bytes(&changed).and_then(watch) {
            assert_eq!(seen, sights, "byte {place}");
        }
    }
    for length in 0..bytes.len() - 1 {
        assert!(Replay::from_bytes(&bytes[..length]).is_err());
    }
}

#[test]
fn wrong_files_are_named_for_what_they_are() {
    let (replay, _) = record(&BuiltIn::CLASSIC.level(), 0, 5);
    let with = |key: &str, value: Value| edited(&replay, |file| file[key] = value).err().unwrap();
    assert_eq!(with("version", json!(2)), ReplayError::Newer(2));
    assert_eq!(with("format", json!("other")), ReplayError::NotAReplay);
    assert_eq!(with("move_count", json!(u64::MAX)), ReplayError::TooLarge);
    for (key, value) in [
        ("seed", json!(7)),
        ("moves", json!("")),
        ("commands", json!("UU")),
        ("level", json!(3)),
    ] {
        assert!(matches!(with(key, value), ReplayError::Damaged(_)), "{key}");
    }
    for other in ["", "[]", BuiltIn::CLASSIC.text] {
        assert_eq!(
            Replay::from_bytes(other.as_bytes()).err(),
            Some(ReplayError::NotAReplay)
        );
    }
}

#[test]
fn seeking_reaches_any_tick_and_soon_near_the_end() {
    let mut chasers_only = BuiltIn::CLASSIC.level();
    chasers_only.enemies.truncate(4);
    let (replay, sights) = record(&chasers_only, 0, 1500);
    assert_eq!(sights.len(), 1501, "the runner lasts");
    let mut fresh = Playback::new(replay.clone()).unwrap();
    assert_eq!(
        fresh.seek_some(1483, 16),
        Ok(true),
        "the recorder left checkpoints"
    );

    let mut playback = Playback::new(edited(&replay, |_| ()).unwrap()).unwrap();
    playback.record_footprints(true);
    assert_eq!(
        (playback.seek_some(900, 100), playback.world().ticks()),
        (Ok(false), 100)
    );
    for tick in [1500, 1499, 3, 0, 777, 778, 776, 1200, 64] {
        playback.seek(tick).unwrap();
        assert_eq!(sight(playback.world()), sights[tick as usize]);
        assert!(
            playback.world().enemies()[0]
                .search()
                .unwrap()
                .footprint()
                .is_some()
        );
    }
}

#[test]
fn a_run_that_was_taken_over_is_a_replay_too() {
    let (replay, sights) = record(&BuiltIn::CLASSIC.level(), 0, 70);
    for (tactics, tick) in [
        (0, 56),
        (TACTICS_VERSION, 57),
        (TACTICS_VERSION, 58),
        (TACTICS_VERSION, 0),
    ] {
        let source = edited(&replay, |file| file["tactics"] = json!(tactics)).unwrap();
        let mut playback = Playback::new(source).unwrap();
        playback
            .seek(70)
            .and_then(|()| playback.seek(tick))
            .unwrap();
        let (mut world, mut recorder) = playback.take_over();
        for command in commands(&".".repeat(40)) {
            recorder.tick(&mut world, command);
        }
        let again = watch(edited(recorder.replay(), |_| ()).unwrap()).unwrap();
        assert_eq!(again[..=tick as usize], sights[..=tick as usize]);
        assert_eq!(
            (again.last(), world.status()),
            (Some(&sight(&world)), Status::Caught)
        );
    }
}
