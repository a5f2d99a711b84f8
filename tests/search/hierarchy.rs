//! `hierarchy` on maps that are large enough to be contracted, or to be too open for that.

use astar_chase::grid::{Cell, Grid, Moves, Offset, Tile};
use astar_chase::search::{Algorithm, Heuristic, Pathfinder, Settings};
use rand::{RngExt, SeedableRng};

use crate::truth::{Case, Rng, agree, check_walk, dijkstra};

/// Scattered walls of some density, over rooms, diagonal walls or nothing.
fn map(seed: u64) -> Grid {
    let mut rng = Rng::seed_from_u64(seed);
    let (rows, cols) = (rng.random_range(60..150), rng.random_range(60..150));
    let scatter = [0.004, 0.03, 0.12, 0.25, 0.33][seed as usize % 5];
    let is_built = |Cell { row, col }| match seed % 3 {
        0 => (row % 7 == 0 || col % 7 == 0) && (row * 31 + col * 17) % 5 > 0,
        1 => (row + col) % 37 < 2 && row % 90 > 3,
        _ => false,
    };
    Grid::from_fn(rows, cols, |cell| {
        Tile::wall_if(is_built(cell) || rng.random_bool(scatter))
    })
    .unwrap()
}

/// Ragged walls that wander over an open field, with many nooks. It is wide, since dead ends are
/// noted the more coarsely the longer the grid's side is.
fn ragged_map(seed: u64) -> Grid {
    let mut rng = Rng::seed_from_u64(seed);
    let mut grid = Grid::new(rng.random_range(40..80), rng.random_range(100..560)).unwrap();
    for _ in 0..grid.cols() / 12 {
        let mut at = grid.cell_at(rng.random_range(0..grid.tiles().len()));
        for _ in 0..150 {
            grid.set(at, Tile::WALL);
            let step = Offset::new(rng.random_range(-1..=1), rng.random_range(-1..=1));
            at = at
                .offset(step)
                .filter(|&to| grid.contains(to))
                .unwrap_or(at);
        }
    }
    grid
}

#[test]
fn both_the_contraction_and_the_jump_graph_agree_with_dijkstra() {
    let (mut finder, mut contracted, mut open) = (Pathfinder::new(), 0, 0);
    for (seed, moves) in (0..80).zip([Moves::Four, Moves::Eight].iter().cycle()) {
        let mut case = Case {
            grid: if seed < 60 {
                map(seed)
            } else {
                ragged_map(seed)
            },
            ..Case::new(seed)
        };
        let settings = Settings::new(Algorithm::Hierarchy, moves.clone());
        for _ in 0..4 {
            let start = case.cell();
            let truth = dijkstra(&case.grid, moves, start);
            for _ in 0..100 {
                let goal = case.cell();
                let outcome = finder.find(&case.grid, start, goal, &settings).unwrap();
                assert!(
                    agree(outcome.cost(), truth[case.grid.index(goal)], moves),
                    "map {seed}, {start} to {goal}"
                );
                if let Ok(path) = &outcome.path {
                    check_walk(&case.grid, moves, path, [start, goal]);
                    let heading = |run: &[Cell]| run[0].offset_to(run[1]).signum();
                    assert!(
                        path.turning_points()
                            .windows(3)
                            .all(|turn| heading(turn) != heading(&turn[1..]))
                    );
                    *[&mut contracted, &mut open]
                        [usize::from(outcome.heuristic == Heuristic::Landmarks)] += 1;
                }
            }
        }
    }
    assert!(contracted > 2000 && open > 2000, "{contracted} {open}");
}

#[test]
fn after_an_edit_it_is_done_without_until_searches_have_paid_for_it() {
    let is_wall =
        |cell: Cell| cell.row % 2 == 1 && cell.col != [99, 0][usize::from(cell.row / 2 % 2)];
    let mut grid = Grid::from_fn(301, 100, |cell| Tile::wall_if(is_wall(cell))).unwrap();
    let (mut finder, settings) = (
        Pathfinder::new(),
        Settings::new(Algorithm::Hierarchy, Moves::Eight),
    );
    let mut method = |grid: &Grid| {
        finder
            .find(grid, Cell::new(0, 0), Cell::new(300, 0), &settings)
            .unwrap()
            .algorithm
    };
    assert_eq!(method(&grid), Algorithm::Hierarchy);
    grid.set(Cell::new(1, 50), Tile::FLOOR);
    let without = (0..5000)
        .take_while(|_| method(&grid) != Algorithm::Hierarchy)
        .count();
    assert!((5..5000).contains(&without), "{without}");
}

#[test]
fn on_terrain_it_falls_back_to_landmarks() {
    let grid = Grid::from_rows(&[".9.", "..."]).unwrap();
    let settings = Settings::new(Algorithm::Hierarchy, Moves::Four);
    let outcome = Pathfinder::new()
        .find(&grid, Cell::new(0, 0), Cell::new(0, 2), &settings)
        .unwrap();
    assert_eq!(
        (outcome.cost(), outcome.algorithm, outcome.heuristic),
        (Some(4.0), Algorithm::AStar, Heuristic::Landmarks)
    );
}
