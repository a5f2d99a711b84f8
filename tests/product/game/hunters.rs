//! What holds for enemies of every kind, and for those that take time to think.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use astar_chase::Named;
use astar_chase::game::{Bot, BotKind, Command, Status, World};
use astar_chase::grid::{Cell, Grid, Moves, Tile};
use astar_chase::level::{EnemyKind, EnemySpawn, Generator, Level, Rules};
use astar_chase::search::{Algorithm, Heuristic, Ties, Weight};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{cell, enemy_cells, play, world};

/// A generated map, some with mud, on which `count` enemies of `kinds` have all sorts of settings.
pub fn random_level(seed: u64, kinds: &[EnemyKind], count: usize) -> Level {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut grid = Generator::ALL
        .choose(rng)
        .unwrap()
        .grid(13, 19, seed)
        .unwrap();
    let mut open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    open.shuffle(rng);
    for &cell in open
        .iter()
        .rev()
        .take(if rng.random_ratio(1, 3) { 20 } else { 0 })
    {
        grid.set(cell, Tile::with_cost(rng.random_range(2..=4)).unwrap());
    }
    let enemy = |&at: &Cell| EnemySpawn {
        speed: *[100, 100, 70, 45].choose(rng).unwrap(),
        budget: NonZeroU32::new(*[0, 0, 0, 2, 15].choose(rng).unwrap()),
        weight: Weight::try_from(*[1.0, 1.0, 3.0].choose(rng).unwrap()).unwrap(),
        heuristic: rng
            .random_ratio(1, 4)
            .then(|| *Heuristic::ALL.choose(rng).unwrap()),
        ties: Ties::ALL.choose(rng).copied(),
        ..EnemySpawn::new(*kinds.choose(rng).unwrap(), at)
    };
    Level {
        player: Some(open[0]),
        enemies: open[1..=count].iter().map(enemy).collect(),
        rules: Rules {
            walls: 3,
            decoys: 2,
            ..Rules::default()
        },
        ..Level::new(grid)
    }
}

/// The player runs about and then stands: is it caught, with no enemy going back and forth?
fn assert_reaches_a_standing_player(level: &Level, seed: u64) {
    let mut world = World::new(level, seed).unwrap();
    let mut runner = Bot::new(BotKind::Random, seed);
    (0..seed % 12).for_each(|_| drop(world.tick(runner.command(&world))));
    let mut trails: Vec<Vec<Cell>> = enemy_cells(&world).into_iter().map(|at| vec![at]).collect();
    while world.status() == Status::Running {
        assert!(world.ticks() < 900, "seed {seed} never ends: {level:?}");
        world.tick(Command::Stay);
        for (trail, at) in trails.iter_mut().zip(enemy_cells(&world)) {
            trail.extend(Some(at).filter(|at| trail.last() != Some(at)));
            let dithers = matches!(trail[..], [.., a, b, c, d] if a == c && b == d);
            assert!(
                !dithers,
                "seed {seed}, tick {}: {trail:?} in {level:?}",
                world.ticks()
            );
        }
    }
}

#[test]
fn each_kind_reaches_a_standing_player_without_dithering() {
    for &kind in EnemyKind::ALL {
        for seed in 0..60 {
            let count = if kind == EnemyKind::Swarm {
                1 + seed % 25
            } else {
                1 + seed % 3
            };
            assert_reaches_a_standing_player(&random_level(seed, &[kind], count as usize), seed);
        }
    }
}

#[test]
fn a_mixed_crowd_never_jams() {
    for seed in 0..100 {
        assert_reaches_a_standing_player(&random_level(seed, EnemyKind::ALL, 10), seed);
    }
}

#[test]
fn enemies_that_meet_head_on_pass_each_other() {
    // The greedy one makes for the dead end out of which the other is coming.
    let rows = ["G....E#P", ".#####..", "........"];
    let mut world = world(&rows, "[[enemy]]\nmark = 'G'\nkind = 'greedy'");
    play(&mut world, "..");
    assert_eq!(enemy_cells(&world), [cell(0, 3), cell(0, 2)]);
    play(&mut world, ".");
    assert_eq!(enemy_cells(&world), [cell(0, 2), cell(0, 3)]);
}

#[test]
fn whatever_the_player_does_enemies_step_legally_and_never_share_a_cell() {
    for seed in 0..40 {
        let mut world = World::new(&random_level(seed, EnemyKind::ALL, 6), seed).unwrap();
        let mut runner = Bot::new(BotKind::Runner, seed);
        while world.status() == Status::Running && world.ticks() < 60 {
            let before = enemy_cells(&world);
            let tool = [Command::Wall, Command::Decoy].get(world.ticks() as usize % 7);
            world.tick(tool.copied().unwrap_or_else(|| runner.command(&world)));
            let after = enemy_cells(&world);
            assert_eq!(
                BTreeSet::from_iter(&after).len(),
                after.len(),
                "seed {seed}"
            );
            for (from, to) in before.into_iter().zip(after) {
                assert!(
                    from.manhattan(to) <= 1 && world.grid().is_open(to),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn exact_kinds_take_as_long_as_an_independent_dijkstra_says() {
    for kind in [
        EnemyKind::AStar,
        EnemyKind::Dijkstra,
        EnemyKind::Jumper,
        EnemyKind::Swarm,
    ] {
        for seed in 0..30 {
            let mut level = random_level(seed, &[kind], 1);
            level.enemies[0] = EnemySpawn::new(kind, level.enemies[0].at);
            let (grid, player) = (&level.grid, level.player.unwrap());
            let cost = |cell| u32::from(grid.tile(cell).cost().unwrap());
            let steps = |&cell: &Cell| {
                Moves::Four
                    .steps(grid, cell)
                    .map(|step| (step.to, cost(step.to)))
            };
            let found =
                pathfinding::prelude::dijkstra(&level.enemies[0].at, steps, |&at| at == player);
            let mut world = World::new(&level, seed).unwrap();
            play(&mut world, &".".repeat(400));
            assert_eq!(
                world.ticks(),
                found.unwrap().1 + 1 - cost(player),
                "{kind}, seed {seed}"
            );
        }
    }
}

#[test]
fn greedy_walks_into_the_cup_that_astar_walks_round() {
    let rows = [
        ".........",
        "..#####..",
        "......#..",
        "E.....#.P",
        "......#..",
        "..#####..",
        ".........",
    ];
    let hunt = |kind: &str| {
        let mut world = world(&rows, &format!("[[enemy]]\nmark = 'E'\nkind = '{kind}'"));
        let enemy = &world.enemies()[0];
        let method = enemy.search().unwrap().query.settings.algorithm;
        let enters = enemy
            .path()
            .any(|at| (2..5).contains(&at.row) && (2..6).contains(&at.col));
        play(&mut world, &".".repeat(40));
        (method, enters, world.ticks())
    };
    assert_eq!(hunt("astar"), (Algorithm::AStar, false, 14));
    assert_eq!(hunt("jumper"), (Algorithm::JpsPlus, false, 14));
    assert_eq!(hunt("dijkstra"), (Algorithm::Dijkstra, false, 14));
    assert_eq!(hunt("greedy"), (Algorithm::Greedy, true, 22));
}

#[test]
fn the_search_on_show_is_the_one_that_moved_the_enemy_and_can_be_run_again() {
    for seed in 0..20 {
        let mut world = World::new(&random_level(seed, EnemyKind::ALL, 5), seed).unwrap();
        world.record_footprints(true);
        let mut runner = Bot::new(BotKind::Runner, seed);
        while world.status() == Status::Running && world.ticks() < 25 {
            world.tick(runner.command(&world));
            for (enemy, search) in world
                .enemies()
                .iter()
                .filter_map(|enemy| Some((enemy, enemy.search()?)))
            {
                let again: Vec<Cell> = search
                    .trace()
                    .steps()
                    .map(|(visit, _)| visit.cell)
                    .collect();
                assert_eq!(again, search.footprint().unwrap().expanded, "seed {seed}");
                let actor = enemy.actor();
                if enemy.spawn().budget.is_none()
                    && search.began == world.ticks()
                    && actor.moved_at == world.ticks()
                {
                    assert_eq!(search.query.start, actor.from);
                    let end = enemy.path().last().unwrap();
                    let is_dive = enemy.kind() == EnemyKind::Greedy && again.contains(&end);
                    assert!(end == search.query.target || is_dive, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn a_clone_and_a_world_that_draws_play_on_just_as_the_original() {
    for seed in 0..30 {
        let mut world = World::new(&random_level(seed, EnemyKind::ALL, 5), seed).unwrap();
        let (mut copy, mut runner) = (world.clone(), Bot::new(BotKind::Runner, seed));
        while world.status() == Status::Running && world.ticks() < 40 {
            let command = runner.command(&world);
            copy = copy.clone();
            copy.record_footprints(world.ticks() % 5 < 3);
            assert_eq!(copy.tick(command), world.tick(command));
            assert_eq!(enemy_cells(&copy), enemy_cells(&world), "seed {seed}");
        }
    }
}

#[test]
fn large_hunts_default_to_faster_searches_unless_the_level_says_otherwise() {
    let settings = |side, count, ties| {
        let grid = Grid::new(side, side).unwrap();
        let spawn = |at| EnemySpawn {
            ties,
            ..EnemySpawn::new(EnemyKind::AStar, at)
        };
        let enemies = grid.cells().take(count).map(spawn).collect();
        let level = Level {
            player: Some(cell(30, 30)),
            enemies,
            ..Level::new(grid)
        };
        let world = World::new(&level, 0).unwrap();
        assert_eq!(world.enemies()[0].path_steps(), 60);
        let settings = &world.enemies()[0].search().unwrap().query.settings;
        (settings.ties, settings.heuristic)
    };
    assert_eq!(settings(199, 8, None), (Ties::Oldest, None));
    assert_eq!(settings(200, 7, None), (Ties::Deepest, None));
    assert_eq!(
        settings(200, 8, None),
        (Ties::Deepest, Some(Heuristic::Landmarks))
    );
    assert_eq!(settings(200, 1, Some(Ties::Oldest)), (Ties::Oldest, None));
}

#[test]
fn footprints_are_bounded_however_many_search() {
    let grid = Grid::new(40, 40).unwrap();
    let enemies = grid
        .cells()
        .take(300)
        .map(|at| EnemySpawn::new(EnemyKind::AStar, at))
        .collect();
    let level = Level {
        player: Some(cell(39, 39)),
        enemies,
        ..Level::new(grid)
    };
    let mut world = World::new(&level, 0).unwrap();
    world.record_footprints(true);
    play(&mut world, "LL");
    let kept = world
        .enemies()
        .iter()
        .filter_map(|enemy| enemy.search()?.footprint());
    assert_eq!(kept.count(), 64);
}

#[test]
fn a_thinker_stands_until_its_first_search_has_crawled_to_the_player() {
    let mut world = world(
        &["E...................P"],
        "[[enemy]]\nmark = 'E'\nbudget = 4",
    );
    let mut seen = Vec::new();
    for _ in 0..7 {
        let search = world.enemies()[0].search().unwrap();
        seen.push((
            search.nodes_explored,
            search.thinking,
            enemy_cells(&world)[0].col,
        ));
        play(&mut world, ".");
    }
    let crawl = [4, 8, 12, 16, 20].map(|nodes| (nodes, true, 0));
    assert_eq!(seen[..5], crawl);
    assert_eq!(seen[5..], [(21, false, 1), (21, false, 2)]);
}

#[test]
fn a_thinker_follows_its_old_path_while_it_thinks() {
    let mut world = world(
        &["E...................P."],
        "[[enemy]]\nmark = 'E'\nbudget = 4",
    );
    play(&mut world, ".....R.");
    let enemy = &world.enemies()[0];
    assert!(enemy.search().unwrap().thinking);
    assert_eq!(enemy.search().unwrap().query.target, cell(0, 21));
    assert_eq!(
        (enemy.actor().at, enemy.path().last()),
        (cell(0, 3), Some(cell(0, 20)))
    );
}

#[test]
fn a_dead_end_in_the_way_of_a_search_buys_time() {
    let caught_at = |inside: &str| {
        let (edge, mouth) = (".###########.", format!(".{inside}#."));
        let middle = format!("E{inside}#P");
        let rows = [
            ".............",
            edge,
            &mouth,
            &middle,
            &mouth,
            edge,
            ".............",
        ];
        let mut world = world(&rows, "[[enemy]]\nmark = 'E'\nbudget = 2");
        play(&mut world, &".".repeat(99));
        world.ticks()
    };
    assert_eq!(caught_at(".........."), caught_at("##########") + 15);
}
