//! Distance fields and regions.

use astar_chase::grid::{Cost, Moves};
use astar_chase::search::{DistanceField, Regions};

use crate::truth::{Case, agree, dijkstra, move_cost};

#[test]
fn a_field_gives_the_cost_to_the_nearest_target_and_flows_there() {
    for (seed, mut case) in (0..400).map(Case::new).enumerate() {
        let targets: Vec<_> = (0..=seed % 4).map(|_| case.cell()).collect();
        let sources = [(); 6].map(|()| case.cell());
        let Case { grid, moves, .. } = &case;
        let mut field = DistanceField::new(grid, &Moves::Four, &sources);
        field.refill(grid, moves, &targets);
        for source in sources {
            let truth = dijkstra(grid, moves, source);
            let nearest = targets
                .iter()
                .filter_map(|&target| truth[grid.index(target)])
                .reduce(f64::min);
            assert!(
                agree(field.distance(source).map(Cost::to_f64), nearest, moves),
                "{source} on {grid:?}"
            );

            let (mut at, mut walked) = (source, 0.0);
            while let Some(next) = field.next(at) {
                (at, walked) = (next, walked + move_cost(grid, moves, at, next).unwrap());
            }
            let arrived = targets.contains(&at) && grid.is_open(at);
            assert!(agree(arrived.then_some(walked), nearest, moves));
        }
    }
}

#[test]
fn regions_join_exactly_the_cells_that_have_a_path() {
    for mut case in (0..300).map(Case::new) {
        let start = case.cell();
        let Case { grid, moves, .. } = &case;
        let is_one_way = moves.offsets().len() == 5;
        let (regions, truth) = (Regions::new(grid, moves), dijkstra(grid, moves, start));
        for (cell, cost) in grid.cells().zip(truth) {
            let connected = regions.connected(start, cell);
            assert!(
                connected == cost.is_some() || connected && is_one_way,
                "{start} to {cell} on {grid:?}"
            );
        }
        let highest = grid.cells().filter_map(|cell| regions.region(cell)).max();
        assert_eq!(
            highest.map_or(0, |region| region as usize + 1),
            regions.count()
        );
    }
}
