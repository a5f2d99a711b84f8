//! Typed heuristics, against the `pathfinding` crate's Dijkstra.

use astar_chase::grid::{Cell, Cost, Grid, Moves};
use astar_chase::lab::{Formula, Method, OwnHeuristic, SearchProblem, Unsuited};
use astar_chase::search::{Algorithm, Settings};
use pathfinding::prelude::dijkstra;

use super::moments::random_case;
use super::record;
use crate::support::program::Run;

/// Some overestimate, some are only inconsistent, and some are sound.
const FORMULAS: [&str; 6] = [
    "sqrt(dr*dr + dc*dc)",
    "dr + dc",
    "max(dr, dc) * min(1, abs(row - 3), abs(col - 6))",
    "dc * min(1, abs(row + col - 9) / 4)",
    "3 * dr",
    "1",
];

fn true_cost(problem: &SearchProblem, settings: &Settings, from: Cell) -> Option<f64> {
    let onwards = |&cell: &Cell| {
        let steps = settings.moves.steps(&problem.grid, cell);
        Vec::from_iter(steps.map(|step| (step.to, (step.cost.to_f64() * 1e9).round() as u64)))
    };
    dijkstra(&from, onwards, |&cell| cell == problem.goal).map(|(_, cost)| cost as f64 / 1e9)
}

#[test]
fn the_audit_is_right_and_an_admissible_formula_gives_the_shortest_path() {
    let (mut reopened, mut kinds) = (0, Vec::new());
    for (text, seed) in FORMULAS.into_iter().cycle().zip(0..126) {
        let (problem, settings) = random_case(seed / 6, Algorithm::AStar);
        let settings = Settings::new(Algorithm::AStar, settings.moves);
        let formula: Formula = text.parse().unwrap();
        let method = Method::from(settings.clone()).with_heuristic(text.parse().ok());
        let run = record(&problem, method).unwrap();
        let (audit, grid) = (run.audit.as_ref().unwrap(), &problem.grid);
        let h = |cell| formula.value(cell, problem.goal);
        let (mut is_admissible, mut is_consistent) = (true, h(problem.goal) == 0.0);
        for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
            let is_over =
                true_cost(&problem, &settings, cell).is_some_and(|cost| h(cell) > cost + 1e-4);
            assert_eq!(
                audit.overestimates_at(cell).is_some(),
                is_over,
                "{text} {seed} {cell}"
            );
            let steps = settings.moves.steps(grid, cell);
            let falls = Vec::from_iter(
                steps
                    .filter(|step| h(cell) > h(step.to) + step.cost.to_f64() + 1e-4)
                    .map(|step| step.to),
            );
            assert_eq!(
                Vec::from_iter(audit.inconsistent_steps(cell).map(|step| step.to)),
                falls
            );
            is_admissible &= !is_over;
            is_consistent &= falls.is_empty();
        }
        assert_eq!(
            (audit.is_admissible(), audit.is_consistent()),
            (is_admissible, is_consistent)
        );
        assert_eq!(run.outcome.is_shortest(), is_admissible);
        if is_admissible {
            let costs = [
                run.outcome.cost(),
                true_cost(&problem, &settings, problem.start),
            ];
            let [found, truth] = costs.map(|cost| cost.unwrap_or(-1.0));
            assert!((found - truth).abs() < 1e-3, "{text} {seed}");
            reopened += run.timeline.reopening_count();
        }
        kinds.push((is_admissible, is_consistent));
    }
    assert!(reopened > 20, "{reopened}");
    assert!(
        [(true, true), (true, false), (false, false)]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
}

#[test]
fn placed_landmarks_are_consistent_on_any_ground_and_name_the_one_that_gave_h() {
    for seed in 0..24 {
        let (problem, settings) = random_case(seed, Algorithm::AStar);
        let cells = [
            problem.grid.cell_at(problem.grid.tiles().len() / 2),
            problem.goal,
        ];
        let method = Method {
            own_heuristic: Some(OwnHeuristic::Landmarks(cells.into())),
            ..settings.clone().into()
        };
        let audit = record(&problem, method).unwrap().audit.unwrap();
        assert!(audit.is_consistent(), "{seed}");
        if let Some(cost) = true_cost(&problem, &settings, problem.start) {
            // A landmark on the goal knows the truth.
            let estimate = audit.landmark_for(problem.start).unwrap();
            assert!(
                (estimate.h.to_f64() - cost).abs() < 1e-3 && cells.contains(&estimate.landmark)
            );
            assert_eq!(audit.h(problem.goal), Cost::ZERO);
        }
    }
}

#[test]
fn a_flood_gives_every_cell_its_true_cost_to_the_goal() {
    for seed in 0..12 {
        let (problem, settings) = random_case(seed, Algorithm::AStar);
        let flood = Method {
            flow_field: true,
            ..settings.clone().into()
        };
        let run = record(&problem, flood).unwrap();
        for cell in problem
            .grid
            .cells()
            .filter(|&cell| problem.grid.is_open(cell))
        {
            let found = run
                .timeline
                .visit(cell, usize::MAX)
                .map(|visit| visit.g.to_f64());
            let [found, truth] =
                [found, true_cost(&problem, &settings, cell)].map(|cost| cost.unwrap_or(-1.0));
            assert!((found - truth).abs() < 1e-3, "{seed} {cell}");
        }
        let taken = (1..=run.timeline.len()).flat_map(|steps| run.relaxations(steps));
        let taken = taken
            .filter(|it| it.is_taken)
            .map(|it| (it.cell, it.offered));
        let opened = run.timeline.trace().opened_after(usize::MAX).skip(1);
        assert!(taken.eq(opened.map(|visit| (visit.cell, visit.g))));
    }
}

/// The way along the top looks dear, so [0,4] is first closed by the longer way below.
const FORK: &str = "S........G\n.###.#####\n.....#####\n";
const SHY_OF_THE_TOP: &str = "max(0,1-row-abs(col-1))*dc";

#[test]
fn solve_reopens_under_a_formula_unless_told_not_to() {
    let solve = |flags: &str| {
        Run::with(
            &[("m.txt", FORK)],
            &format!("solve m.txt --heuristic {flags}"),
        )
    };
    let facts = |flags: &str| {
        let answer = solve(&format!("{flags} --json")).json(0);
        [
            "cost",
            "nodes_explored",
            "admissible",
            "consistent",
            "shortest",
        ]
        .map(|key| answer[key].to_string())
        .join(" ")
    };
    assert_eq!(facts("dr+dc"), "9.0 10 true true true");
    assert_eq!(facts("manhattan"), "9.0 10 null null true");
    assert_eq!(facts("2*dc"), "9.0 10 false false false");
    assert_eq!(facts(SHY_OF_THE_TOP), "9.0 21 true false true");
    let stubborn = format!("{SHY_OF_THE_TOP} --no-reopen");
    assert_eq!(facts(&stubborn), "13.0 17 true false false");
    let told = solve(&stubborn).stdout;
    assert!(
        told.contains("closed cells are not reopened") && told.contains("From [0,1] to"),
        "{told}"
    );

    for (formula, cause) in [
        ("dr+", "character 4"),
        ("manhatan", "named heuristics are manhattan"),
        ("dc-1", "negative (-1) at [0,9]"),
        ("-dr", "negative (-1) at [1,0]"),
        ("1/dc", "infinite at [0,9]"),
        ("sqrt(col-1)", "undefined at [0,0]"),
        ("1e300", "past the limit"),
        ("dr --algo jps", "jps cannot"),
    ] {
        solve(formula).assert_refused(cause);
    }
}

#[test]
fn a_search_that_reopens_without_end_is_too_long_to_keep() {
    let ends = [0, 399].map(|index| Cell::new(index, index));
    let problem = SearchProblem::new(Grid::new(400, 400).unwrap(), ends[0], ends[1]);
    let saw = "max(dr,dc) * abs(abs(abs(abs(abs(abs(row-256)-128)-64)-32)-16)-8) / 8 / (1+row/200)";
    let method = Method::from(Settings::new(Algorithm::AStar, Moves::Eight));
    let method = method.with_heuristic(saw.parse().ok());
    let refusal = record(&problem, method).err();
    assert_eq!(refusal, Some(Unsuited::TooManyReopenings.into()));
}
