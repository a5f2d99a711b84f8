//! `prove`, against trying every sequence of keys.

use std::num::NonZeroU32;

use astar_chase::Named;
use astar_chase::game::{Command, ProofLimits, Prover, Status, Verdict, World, prove};
use astar_chase::grid::{Cell, Grid, Tile};
use astar_chase::level::{EnemyKind, EnemySpawn, Level};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{commands, play, world};
use crate::support::program::Run;

fn verdict(world: &World) -> Verdict {
    prove(world, ProofLimits::default())
}

/// A tiny board with any of the rules and kinds.
fn tiny_level(seed: u64) -> Level {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut grid = Grid::new(4, 4).unwrap();
    let mut cells: Vec<Cell> = grid.cells().collect();
    cells.shuffle(rng);
    grid.set(cells[15], Tile::WALL);
    grid.set(cells[14], Tile::WALL);
    if rng.random_ratio(1, 3) {
        grid.set(cells[rng.random_range(0..8)], Tile::with_cost(2).unwrap());
    }
    let mut level = Level::new(grid);
    level.player = Some(cells[0]);
    level.goal = rng.random_ratio(3, 4).then_some(cells[1]);
    level.pickups = cells[2..rng.random_range(3..5)].to_vec();
    level.rules.walls = rng.random_ratio(1, 4).into();
    level.rules.decoys = rng.random_ratio(1, 4).into();
    let kind = EnemyKind::ALL[seed as usize % EnemyKind::ALL.len()];
    for &at in &cells[5..7] {
        level.enemies.push(EnemySpawn {
            speed: *[100, 50, 34].choose(rng).unwrap(),
            arrives: *[0, 0, 0, 2].choose(rng).unwrap(),
            budget: NonZeroU32::new(*[0, 0, 0, 2].choose(rng).unwrap()),
            limit: NonZeroU32::new(*[0, 3, 5].choose(rng).unwrap()),
            ..EnemySpawn::new(kind, at)
        });
    }
    level
}

/// Counts the wins of each length by playing every sequence of keys that do something.
fn count_wins(world: &World, wins: &mut [u64]) {
    let Some((now, later)) = wins.split_first_mut() else {
        return;
    };
    for command in commands("URDL.WO") {
        let mut next = world.clone();
        next.tick(command);
        let did_something =
            next.player().at != world.player().at || next.charges() != world.charges();
        match next.status() {
            _ if !did_something && command != Command::Stay => {}
            Status::Won => *now += 1,
            Status::Running => count_wins(&next, later),
            Status::Caught => {}
        }
    }
}

#[test]
fn par_and_the_count_of_wins_are_those_of_every_sequence_of_keys() {
    const DEPTH: usize = 7;
    let limits = ProofLimits::of_states(20_000);
    let mut solved = 0;
    for seed in 0..140 {
        let start = World::new(&tiny_level(seed), seed).unwrap();
        let verdict = prove(&start, limits);
        let solution = verdict.solution();
        let depth = solution.map_or(DEPTH, |solution| DEPTH.min(solution.commands.len()));
        let (mut wins, mut expected) = (vec![0; depth], vec![0; depth]);
        count_wins(&start, &mut wins);
        if let Some(solution) = solution {
            let mut world = start.clone();
            play(&mut world, &solution.keys());
            assert_eq!(world.status(), Status::Won, "seed {seed}");
            if let Some(count) = expected.get_mut(solution.commands.len() - 1) {
                (*count, solved) = (solution.count, solved + 1);
            }
        }
        assert_eq!(wins, expected, "seed {seed}");
    }
    assert!(solved > 40, "{solved}");
}

#[test]
fn mined_boards_have_the_par_that_another_program_found() {
    let boards = include_str!("../../fixtures/mined-boards.json");
    for board in serde_json::from_str::<Vec<Value>>(boards).unwrap() {
        let rows = board["grid"].as_array().unwrap().iter();
        let rows: Vec<&str> = rows.map(|row| row.as_str().unwrap()).collect();
        let rest = match (board.get("walls"), board.get("limit")) {
            (Some(walls), _) => format!("walls = {walls}"),
            (_, Some(limit)) => format!("[[enemy]]\nmark = 'E'\nlimit = {limit}"),
            _ => String::new(),
        };
        let verdict = verdict(&world(&rows, &rest));
        let par = verdict.solution().map(|solution| solution.par());
        assert_eq!(json!(par), board["par"], "{board}");
        if !rest.is_empty() {
            assert_eq!(self::verdict(&world(&rows, "")), Verdict::Impossible);
        }
    }
}

#[test]
fn a_proof_in_slices_from_the_middle_of_a_run_gives_the_rest() {
    let rows = [
        "##.#...", "..E..E#", "..#....", "#.#*..#", "..X....", ".P.#...", ".##...#",
    ];
    let mut world = world(&rows, "");
    play(&mut world, "URR");
    let mut prover = Prover::new(&world, ProofLimits::default());
    let slices = (1..).find(|_| prover.advance(10).is_ready()).unwrap();
    assert_eq!(prover.finish().solution().unwrap().keys(), "UUULLDDDR");
    assert!(slices > 3);
    play(&mut world, "UUULLDDDR");
    assert_eq!(verdict(&world).solution().unwrap().par(), 0);
}

#[test]
fn the_command_tells_solvable_from_impossible_and_unknown() {
    let ask = |grid: &str, flags: &str, status| {
        let text = format!("version = 1\ngrid = '''\n{grid}'''");
        let answer = Run::with(
            &[("a.toml", &text)],
            &format!("prove a.toml --json {flags}"),
        );
        let answer = answer.json(status);
        ["solvable", "par", "keys", "solutions"].map(|key| answer[key].clone())
    };
    let open = "E...P.\n.....X";
    assert_eq!(json!(ask(open, "", 0)), json!([true, 2, "RD", 2]));
    assert_eq!(json!(ask("P.E.X", "", 1)), json!([false, null, null, 0]));
    let unknown = ask(open, "--max-states 1", 0);
    assert_eq!(json!(unknown), json!([null, null, null, null]));
    assert!(Run::of("prove classic").stdout(1).contains("no goal"));
}

#[test]
fn a_proof_against_the_pack_keeps_to_its_memory() {
    // The pack's patch of ground covers the smaller board, and moves about on the larger.
    for side in [16, 40] {
        let pack = [[8, 9], [9, 8]].map(|at| EnemySpawn::new(EnemyKind::Pack, at.into()));
        let mut level = Level {
            player: Some(Cell::new(0, 0)),
            goal: Some(Cell::new(side - 1, side - 1)),
            enemies: pack.into(),
            ..Level::new(Grid::new(side.into(), side.into()).unwrap())
        };
        level.rules.walls = 3;
        let world = World::new(&level, 0).unwrap();
        let limits = ProofLimits {
            states: 700,
            bytes: 1 << 20,
        };
        let used = allocation_counter::measure(|| _ = prove(&world, limits));
        assert!(used.bytes_max < 3 << 20, "{side}: {}", used.bytes_max);
    }
}
