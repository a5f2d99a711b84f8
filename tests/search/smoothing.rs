//! Smoothed paths, checked by clipping each segment against each cell.

use astar_chase::grid::{Cell, Grid, Moves};
use astar_chase::search::{Algorithm, Pathfinder, Settings, smooth};

use crate::truth::Case;

/// The share of the segment that lies in the closed square of `cell`; `None` if it does not touch it.
fn share_within(from: Cell, to: Cell, cell: Cell) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0f64, 1.0f64);
    for [from, to, centre] in [[from.row, to.row, cell.row], [from.col, to.col, cell.col]] {
        let [from, to, centre] = [from, to, centre].map(f64::from);
        let [a, b] = [-0.5, 0.5].map(|edge| (centre + edge - from) / (to - from));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    (enters <= leaves + 1e-12).then_some(leaves - enters)
}

fn line_cost(grid: &Grid, points: &[Cell]) -> f64 {
    let mut cost = 0.0;
    for ends in points.windows(2) {
        for cell in grid.cells() {
            if let Some(share) = share_within(ends[0], ends[1], cell) {
                let terrain = grid
                    .tile(cell)
                    .cost()
                    .unwrap_or_else(|| panic!("{ends:?} touches {cell} of {grid:?}"));
                cost += share * ends[0].offset_to(ends[1]).length() * f64::from(terrain);
            }
        }
    }
    cost
}

#[test]
fn segments_clear_every_wall_and_never_cost_more() {
    let mut shortened = 0;
    for mut case in (0..1500)
        .map(Case::new)
        .filter(|case| !matches!(case.moves, Moves::Hops(_)))
    {
        let [start, goal] = [case.cell(), case.cell()];
        for algorithm in [Algorithm::AStar, Algorithm::DepthFirst] {
            let (grid, settings) = (&case.grid, Settings::new(algorithm, case.moves.clone()));
            let Ok(path) = Pathfinder::new()
                .find(grid, start, goal, &settings)
                .unwrap()
                .path
            else {
                continue;
            };
            let smoothed = smooth(grid, &path);
            let (before, after) = (
                line_cost(grid, path.turning_points()),
                line_cost(grid, &smoothed.waypoints),
            );
            assert_eq!(
                (smoothed.waypoints[0], smoothed.waypoints.last()),
                (start, Some(&goal))
            );
            assert!(
                (after - smoothed.cost).abs() < 1e-6
                    && (before - smoothed.unsmoothed_cost).abs() < 1e-6
            );
            assert!(after <= before + 1e-6);
            assert!(grid.has_terrain() || after <= path.cost() + 1e-6);
            shortened += usize::from(after < before - 0.01);
        }
    }
    assert!(shortened > 500, "only {shortened} paths got shorter");
}

#[test]
fn a_shortcut_is_taken_over_floor_but_not_through_mud() {
    let waypoints = |middle| {
        let grid = Grid::from_rows(&[".....", middle, "....."]).unwrap();
        let outcome = Pathfinder::new().find(
            &grid,
            Cell::new(0, 0),
            Cell::new(2, 4),
            &Settings::default(),
        );
        smooth(&grid, &outcome.unwrap().path.unwrap())
            .waypoints
            .len()
    };
    assert_eq!(waypoints("....."), 2);
    assert!(waypoints(".999.") > 2);
}
