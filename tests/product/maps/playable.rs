//! Generators, placement and diagnosis, against a plain flood of the grid.

use std::collections::{BTreeMap, VecDeque};

use astar_chase::Named;
use astar_chase::grid::{Cell, Grid};
use astar_chase::level::{
    GenerateError, Generator, Level, Piece, Problem, Unplayable, diagnose, generate, open_loops,
};

use super::{drawn, level};

/// The steps from `start` to each cell that it can reach.
fn flood(grid: &Grid, start: Cell) -> BTreeMap<Cell, u32> {
    let mut steps = BTreeMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(here @ Cell { row, col }) = queue.pop_front() {
        for next in [
            [row.wrapping_sub(1), col],
            [row + 1, col],
            [row, col.wrapping_sub(1)],
            [row, col + 1],
        ]
        .map(Cell::from)
        {
            if grid.is_open(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

fn problems(rows: &str) -> Vec<String> {
    diagnose(&level("m.txt", rows.replace('/', "\n")))
        .iter()
        .map(Problem::to_string)
        .collect()
}

#[test]
fn generated_levels_are_connected_and_can_be_won() {
    let sizes = [
        (5, 5),
        (6, 6),
        (5, 90),
        (70, 6),
        (9, 16),
        (20, 31),
        (40, 40),
    ];
    for (&kind, (rows, cols)) in Generator::ALL
        .iter()
        .flat_map(|kind| sizes.map(|size| (kind, size)))
    {
        for seed in 0..12 {
            let made = generate(kind, rows, cols, seed).unwrap();
            let (player, goal, enemy) =
                (made.player.unwrap(), made.goal.unwrap(), made.enemies[0].at);
            let (to_goal, context) = (
                flood(&made.grid, goal),
                format!("{}: {}", made.name, drawn(&made)),
            );
            assert_eq!((made.grid.rows(), made.grid.cols()), (rows, cols));
            assert_eq!(to_goal.len(), made.grid.open_count(), "{context}");
            assert!(
                player != goal && enemy != goal && enemy.manhattan(player) > 1,
                "{context}"
            );
            assert!(to_goal[&enemy] > to_goal[&player], "{context}");
            let expected = if kind == Generator::Maze {
                vec![Problem::NoLoops]
            } else {
                vec![]
            };
            assert_eq!(diagnose(&made), expected, "{context}");
        }
    }
    assert_eq!(
        generate(Generator::Caves, 4, 9, 0),
        Err(GenerateError::TooSmall)
    );
}

#[test]
fn a_seed_keeps_its_map() {
    let made = |seed| drawn(&generate(Generator::Braid, 7, 9, seed).unwrap());
    assert_eq!(
        made(1),
        "#########/#....X..#/#.#.###.#/#E#.....#/#.###.#P#/#.......#/#########"
    );
    assert_ne!(made(1), made(2));
}

#[test]
fn placed_pieces_are_reachable_and_not_close() {
    for (&kind, seed) in Generator::ALL.iter().zip(0..) {
        let played = Level::new(kind.grid(31, 41, seed).unwrap())
            .for_play(seed)
            .unwrap();
        let steps = flood(&played.grid, played.player.unwrap());
        assert_eq!(played.enemies[0].arrives, 0);
        assert!(
            played.enemies.iter().all(|enemy| steps[&enemy.at] >= 12),
            "{}",
            drawn(&played)
        );
        assert_eq!(played.for_play(seed + 1).unwrap(), played);
    }
    for seed in 0..20 {
        let played = level("m.txt", "........#X...E\n........#.....")
            .for_play(seed)
            .unwrap();
        let steps = flood(&played.grid, played.player.unwrap());
        assert!(steps[&Cell::new(0, 13)] == 5 && steps[&Cell::new(0, 9)] > 0);
    }
}

#[test]
fn hopeless_levels_say_why() {
    assert_eq!(level("m.txt", "##").for_play(0), Err(Unplayable::NoFloor));
    assert_eq!(drawn(&level("m.txt", ".").for_play(0).unwrap()), "P");
    let with_player = |col| {
        Level {
            player: Some(Cell::new(0, col)),
            ..level("m.txt", "E.######")
        }
        .for_play(0)
    };
    assert_eq!(with_player(3).unwrap().player, Some(Cell::new(0, 1)));
    assert_eq!(
        with_player(7),
        Err(Unplayable::Buried(Piece::Player, Cell::new(0, 7)))
    );
    assert_eq!(
        with_player(8),
        Err(Unplayable::Outside(Piece::Player, Cell::new(0, 8)))
    );
}

#[test]
fn diagnosis_names_what_spoils_a_chase() {
    assert!(problems("P../.#./E.X").is_empty());
    assert_eq!(
        problems("P../##./E.X"),
        ["the maze has no loops, so a chaser can never be passed"]
    );
    assert_eq!(problems("P#../##.."), ["the player at [0,0] is walled in"]);
    let cut_off = [
        "the goal at [0,3] is unreachable, so the level cannot be won",
        "the enemy at [1,3] and 1 more are unreachable, and will never come near the player",
    ];
    assert_eq!(problems("P.#X./.*#EE"), cut_off);
}

#[test]
fn opening_loops_only_removes_walls_and_always_makes_one() {
    for (side, seed) in [5, 6, 21, 40]
        .into_iter()
        .flat_map(|side| (0..8).map(move |seed| (side, seed)))
    {
        let maze = generate(Generator::Maze, side, side, seed).unwrap();
        let grid = open_loops(&maze.grid, seed);
        assert!(
            grid.cells()
                .all(|cell| grid.is_open(cell) || !maze.grid.is_open(cell))
        );
        assert!(grid.wall_count() * 10 >= maze.grid.wall_count() * 9);
        assert_eq!(diagnose(&Level { grid, ..maze }), []);
    }
}
