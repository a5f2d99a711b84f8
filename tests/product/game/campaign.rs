//! The campaign, the endless levels and the bots that play them.

use std::collections::BTreeMap;

use astar_chase::formats::BuiltIn;
use astar_chase::game::{
    BotKind, Command, Direction, EndlessRun, ProofLimits, StarTimes, Status, Verdict, World,
    endless, prove,
};
use astar_chase::grid::Moves;
use astar_chase::level::{EnemySpawn, Idea, Level, diagnose};
use astar_chase::search::DistanceField;

use super::{bot_run, play};

fn campaign() -> impl Iterator<Item = (&'static str, Level)> {
    let levels = BuiltIn::ALL.iter().filter(|level| level.campaign);
    levels.map(|level| (level.name, level.level()))
}

fn wins(level: &Level, kind: BotKind, seeds: u64) -> usize {
    (0..seeds)
        .filter(|&seed| bot_run(level, kind, seed, 600).status() == Status::Won)
        .count()
}

/// After a change to a level or to the tactics, take new keys from `prove` or from a bot's replay.
#[test]
fn every_level_can_be_won_with_three_stars_and_the_early_ones_in_20_seconds() {
    let wins = include_str!("../../fixtures/campaign-wins.json");
    let wins: BTreeMap<&str, &str> = serde_json::from_str(wins).unwrap();
    assert_eq!(campaign().count(), 13);
    for (place, (name, level)) in campaign().enumerate() {
        let mut world = World::new(&level, 0).unwrap();
        let times = StarTimes::of(&world);
        play(&mut world, wins[name]);
        assert_eq!(
            (world.status(), times.stars(&world)),
            (Status::Won, 3),
            "{name}"
        );
        assert!(place > 6 || times.three < 20, "{name}");
        assert!(level.hint.ends_with('.'), "{name}");
        assert_eq!(diagnose(&level), [], "{name}");
    }
}

#[test]
fn the_tool_levels_cannot_be_won_without_their_tool() {
    for (name, tool) in [("barricade", Idea::Walls), ("decoy", Idea::Decoys)] {
        let level = tool.taken_from(&BuiltIn::find(name).unwrap().level());
        let verdict = prove(&World::new(&level, 0).unwrap(), ProofLimits::default());
        assert_eq!(verdict, Verdict::Impossible, "{name}");
    }
}

#[test]
fn standing_wandering_and_running_straight_win_no_level() {
    for (name, level) in campaign() {
        assert_eq!(
            wins(&level, BotKind::Idle, 1) + wins(&level, BotKind::Random, 2),
            0,
            "{name}"
        );
        let mut world = World::new(&level, 0).unwrap();
        while world.status() == Status::Running {
            let mut targets = Vec::from_iter(world.pickups().iter().copied());
            targets.extend(world.goal().filter(|_| world.goal_is_open()));
            let at = world.player().at;
            let next = DistanceField::new(world.grid(), &Moves::Four, &targets).next(at);
            world.tick(Command::Move(
                Direction::between(at, next.unwrap()).unwrap(),
            ));
        }
        assert_eq!(world.status(), Status::Caught, "{name}");
    }
}

/// `cargo bench --bench game -- campaign` plays every level, with more seeds.
#[test]
fn reading_the_searches_wins_where_seeing_the_bodies_does_not() {
    const SEEDS: u64 = 10;
    for name in ["flood", "traps", "mud", "jumpers", "barricade", "decoy"] {
        let level = BuiltIn::find(name).unwrap().level();
        let [human, blind] = [BotKind::Human, BotKind::Blind].map(|bot| wins(&level, bot, SEEDS));
        assert!(human >= blind + 4, "{name}: {human} against {blind}");
    }
}

#[test]
fn where_no_search_gives_up_seeing_the_bodies_is_enough() {
    for name in ["first-steps", "ambush"] {
        let level = BuiltIn::find(name).unwrap().level();
        assert!(wins(&level, BotKind::Blind, 5) >= 4, "{name}");
    }
}

#[test]
fn endless_levels_are_playable_and_fixed_by_their_seed() {
    for stage in (1..=26).chain([0, 1000, u32::MAX]) {
        for seed in [0, 1, u64::MAX] {
            let level = endless(seed, stage);
            assert!(
                diagnose(&level).is_empty(),
                "{seed} {stage}: {:?}",
                diagnose(&level)
            );
            assert!(level.pickups.len() >= 4 && !level.enemies.is_empty());
            assert_eq!(level, endless(seed, stage));
            assert_ne!(level.grid, endless(seed ^ 2, stage).grid);
        }
    }
}

#[test]
fn endless_levels_get_harder() {
    let won = |stages: [u32; 2]| -> usize {
        let levels = (0..2).flat_map(|seed| stages.map(|stage| endless(seed, stage)));
        levels.map(|level| wins(&level, BotKind::Human, 1)).sum()
    };
    let (early, late) = (won([1, 2]), won([15, 16]));
    assert!(early >= 3 && late <= 1, "{early} {late}");
    for stage in 1..30 {
        let [this, next] = [stage, stage + 1].map(|stage| endless(5, stage).enemies);
        let is_no_easier = |(old, new): (&EnemySpawn, &EnemySpawn)| {
            (old.kind, old.limit) == (new.kind, new.limit) && old.speed <= new.speed
        };
        assert!(
            this.len() <= next.len() && this.iter().zip(&next).all(is_no_easier),
            "{stage}"
        );
    }
}

#[test]
fn an_endless_run_has_three_lives_and_counts_each_pickup_once() {
    let mut run = EndlessRun::new(1);
    let won = bot_run(&run.level(), BotKind::Runner, 0, 2000);
    let stars = u64::from(StarTimes::of(&won).stars(&won));
    let first = 10 * run.level().pickups.len() as u64 + 100 + 50 * stars;
    run.settle(&won);
    assert_eq!((run.stage(), run.lives(), run.score()), (2, 3, first));

    let unfinished = bot_run(&run.level(), BotKind::Runner, 0, 30);
    let taken = (run.level().pickups.len() - unfinished.pickups().len()) as u64;
    assert!(taken > 0);
    let last = first + 10 * taken;
    for (lives, score) in [(2, first), (1, first), (0, last), (0, last)] {
        run.settle(&unfinished);
        assert_eq!((run.stage(), run.lives(), run.score()), (2, lives, score));
    }
}
