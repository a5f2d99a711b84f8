//! What a pathfinder keeps between queries, and what it must not.

use astar_chase::grid::{Cell, Grid, Moves, Tile};
use astar_chase::search::{Algorithm, Heuristic, NoPath, Pathfinder, Settings};

use crate::truth::Case;

#[test]
fn a_repeated_query_allocates_only_its_path() {
    for mut case in (0..30).map(Case::new) {
        let [start, goal] = [case.cell(), case.cell()];
        let mut finder = Pathfinder::new();
        for settings in case.all_settings() {
            let mut find = || {
                finder
                    .find(&case.grid, start, goal, &settings)
                    .unwrap()
                    .path
                    .is_ok()
            };
            // By the third query `auto` has settled for a while.
            let found = find() & find() & find();
            let allocations = allocation_counter::measure(|| _ = find());
            assert_eq!(allocations.count_total, u64::from(found), "{settings:?}");
        }
    }
}

#[test]
fn an_unreachable_goal_is_searched_for_once_until_the_grid_changes() {
    let mut grid = Grid::from_rows(&["...#.", "...#."]).unwrap();
    let mut finder = Pathfinder::new();
    let mut find = |grid: &Grid| {
        let outcome = finder
            .find(grid, Cell::new(0, 0), Cell::new(0, 4), &Settings::default())
            .unwrap();
        (outcome.path.map(|path| path.cost()), outcome.nodes_explored)
    };
    assert_eq!(find(&grid), (Err(NoPath::Unreachable), 6));
    assert_eq!(find(&grid), (Err(NoPath::Unreachable), 0));
    grid.set(Cell::new(0, 3), Tile::FLOOR);
    assert_eq!(find(&grid), (Ok(4.0), 5));
}

#[test]
fn a_paused_search_keeps_the_grid_that_it_began_on() {
    let mut grid = Grid::new(1, 9).unwrap();
    let mut finder = Pathfinder::new();
    finder
        .begin(
            &grid,
            Cell::new(0, 0),
            Cell::new(0, 8),
            &Settings::default(),
        )
        .unwrap();
    assert_eq!(finder.resume(2, &mut ()), None);
    grid.set(Cell::new(0, 5), Tile::WALL);
    assert_eq!(finder.resume(99, &mut ()).unwrap().cost(), Some(8.0));
}

#[test]
fn auto_builds_tables_only_for_enough_queries() {
    let choose = |row, queries| {
        let (grid, auto) = (
            Grid::from_rows(&[row]).unwrap(),
            Settings::new(Algorithm::Auto, Moves::Eight),
        );
        let mut finder = Pathfinder::new();
        let algorithm = finder.prepare(&grid, &auto, queries).unwrap().algorithm;
        (algorithm, !finder.landmarks().is_empty())
    };
    assert_eq!(choose("....", 1), (Algorithm::AStar, false));
    assert_eq!(choose("....", 10), (Algorithm::Jps, false));
    assert_eq!(choose("....", 1000), (Algorithm::JpsPlus, false));
    assert_eq!(choose("....", 100_000), (Algorithm::JpsPlus, true));
    assert_eq!(choose("..5.", 1), (Algorithm::AStar, false));
    assert_eq!(choose("..5.", 1000), (Algorithm::AStar, true));
}

#[test]
fn landmarks_see_round_a_wall_in_every_region() {
    let room = [
        ".........",
        ".######..",
        "......#..",
        "......#..",
        ".######..",
        ".........",
    ];
    let grid = Grid::from_rows(&[&room[..], &["#########"], &room].concat()).unwrap();
    let mut finder = Pathfinder::new();
    for top in [0, 7] {
        let (start, goal) = (Cell::new(top + 2, 4), Cell::new(top + 2, 8));
        let mut find = |settings| {
            finder
                .find(&grid, start, goal, &settings)
                .unwrap()
                .nodes_explored
        };
        assert!(find(Settings::default()) > 20);
        assert_eq!(
            find(Settings::default().with_heuristic(Heuristic::Landmarks)),
            17
        );
    }
}
