//! Each method against the `pathfinding` crate's A*, side by side on generated maps.

use std::time::Instant;

use astar_chase::Named;
use astar_chase::grid::{Cell, Grid, Moves};
use astar_chase::level::Generator;
use astar_chase::search::{Algorithm, Heuristic, Pathfinder, Settings};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

const SIDE: usize = 512;
const QUERIES: usize = 100;
/// Passes are repeated for this long, and the best counts.
const SECONDS: f64 = 0.3;

type Query = (Cell, Cell);

fn main() {
    let methods = [
        ("astar", Algorithm::AStar, None),
        ("jps", Algorithm::Jps, None),
        ("jps+", Algorithm::JpsPlus, None),
        (
            "jps+ landmarks",
            Algorithm::JpsPlus,
            Some(Heuristic::Landmarks),
        ),
    ];
    for moves in [Moves::Eight, Moves::Four] {
        print!(
            "\n{moves}-way, {SIDE}x{SIDE}: µs a query (times the crate)\n{:10}{:>10}",
            "", "crate"
        );
        methods.iter().for_each(|(name, ..)| print!("{name:>20}"));
        let mut log_ratios = methods.map(|_| 0.0);
        for generator in Generator::ALL {
            let grid = generator.grid(SIDE, SIDE, 1).expect("the size is allowed");
            let queries = random_queries(&grid);
            let (peer_time, peer_total) = time(&queries, |query| peer_cost(&grid, &moves, query));
            print!("\n{generator:10}{peer_time:10.0}");
            for (&(name, algorithm, heuristic), log_ratio) in methods.iter().zip(&mut log_ratios) {
                let settings = Settings {
                    heuristic,
                    ..Settings::new(algorithm, moves.clone())
                };
                let mut finder = Pathfinder::new();
                finder
                    .prepare(&grid, &settings, QUERIES)
                    .expect("the ground is even");
                let (own_time, total) = time(&queries, |(start, goal)| {
                    finder.find(&grid, start, goal, &settings).ok()?.cost()
                });
                assert!(
                    (total - peer_total).abs() < 0.1,
                    "{name} costs {total}, the crate {peer_total}"
                );
                *log_ratio += (peer_time / own_time).ln();
                print!(
                    "{:>20}",
                    format!("{own_time:.1} ({:.1})", peer_time / own_time)
                );
            }
        }
        print!("\n{:20}", "geometric mean");
        for log_ratio in log_ratios {
            print!(
                "{:>20}",
                format!("({:.1})", (log_ratio / Generator::ALL.len() as f64).exp())
            );
        }
        println!();
    }
}

fn random_queries(grid: &Grid) -> Vec<Query> {
    let open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut cell = || *open.choose(&mut rng).expect("a generated map has floor");
    (0..QUERIES).map(|_| (cell(), cell())).collect()
}

/// The best pass's microseconds a query, and the total cost.
fn time(queries: &[Query], mut cost: impl FnMut(Query) -> Option<f64>) -> (f64, f64) {
    let (began, mut best) = (Instant::now(), f64::MAX);
    loop {
        let pass = Instant::now();
        let total: Option<f64> = queries.iter().map(|&query| cost(query)).sum();
        best = best.min(pass.elapsed().as_secs_f64());
        if began.elapsed().as_secs_f64() > SECONDS {
            return (
                best * 1e6 / queries.len() as f64,
                total.expect("generated maps are connected"),
            );
        }
    }
}

/// The crate as a careful user would call it: integer costs, and successors without allocation.
fn peer_cost(grid: &Grid, moves: &Moves, (start, goal): Query) -> Option<f64> {
    const STRAIGHT: u32 = 2378;
    const DIAGONAL: u32 = 3363;
    let per_shorter = if *moves == Moves::Eight {
        DIAGONAL - STRAIGHT
    } else {
        STRAIGHT
    };
    let distance = |from: Cell, to: Cell| {
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        u32::from(rows.max(cols)) * STRAIGHT + u32::from(rows.min(cols)) * per_shorter
    };
    let successors = |&cell: &Cell| {
        moves
            .steps(grid, cell)
            .map(move |step| (step.to, distance(cell, step.to)))
    };
    let (_, cost) = pathfinding::prelude::astar(
        &start,
        successors,
        |&cell| distance(cell, goal),
        |&cell| cell == goal,
    )?;
    Some(f64::from(cost) / f64::from(STRAIGHT))
}
