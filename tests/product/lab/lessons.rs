//! Each lesson shows what its text claims.

use std::collections::BTreeSet;

use astar_chase::grid::{Cell, Tile};
use astar_chase::lab::{CellEvent, Course, Drag, Lab, Run};
use astar_chase::search::{Inexact, Path, Side, Visit};

use super::settle;

pub fn opened(name: &str) -> Lab {
    let place = Course::built_in().place_of(name).unwrap();
    let mut lab = Lab::of_lesson(Course::built_in(), place);
    settle(&mut lab);
    lab
}

fn both(lab: &Lab) -> (&Run, &Run) {
    (lab.run(0).unwrap(), lab.run(1).unwrap())
}

fn path(run: &Run) -> &Path {
    run.outcome.path.as_ref().unwrap()
}

fn expansions(run: &Run) -> usize {
    run.timeline.len()
}

/// The second search finds the first's cost in less than one `factor`th of its expansions.
fn assert_same_cost_for_less(lab: &Lab, factor: usize) {
    let (plain, better) = both(lab);
    assert!(plain.outcome.is_shortest() && better.outcome.is_shortest());
    assert!((path(plain).cost() - path(better).cost()).abs() < 1e-9);
    let (many, few) = (expansions(plain), expansions(better));
    assert!(few * factor < many, "{few} against {many}");
}

type Check = fn(Lab);

/// The checks, by the name of their lesson.
const CLAIMS: [(&str, Check); 13] = [
    ("basics", f_never_falls),
    ("dijkstra", |lab| assert_same_cost_for_less(&lab, 3)),
    ("greedy", greedy_fills_the_trap),
    ("ties", ties_decide_the_area),
    ("inadmissible", |lab| {
        let (rash, sound) = both(&lab);
        assert!(matches!(
            rash.outcome.inexact,
            Some(Inexact::Overestimates(_))
        ));
        assert!(expansions(rash) < expansions(sound));
        assert!(path(rash).cost() > path(sound).cost() + 0.5);
    }),
    ("consistency", only_reopening_finds_the_shortest),
    ("weight", |lab| {
        let (weighted, plain) = both(&lab);
        assert!(expansions(weighted) * 2 < expansions(plain));
        let ratio = path(weighted).cost() / path(plain).cost();
        assert!(ratio > 1.01 && ratio <= 2.0, "{ratio}");
    }),
    ("terrain", astar_avoids_the_swamp),
    ("bidirectional", |lab| {
        assert_same_cost_for_less(&lab, 1);
        assert_eq!(
            both(&lab).1.timeline.sides(),
            [Side::Forward, Side::Backward]
        );
    }),
    ("jps", |lab| assert_same_cost_for_less(&lab, 5)),
    ("landmarks", |lab| {
        assert_same_cost_for_less(&lab, 5);
        let run = both(&lab).1;
        let source = |visit: Visit| run.audit.as_ref()?.landmark_for(visit.cell);
        let sources = run
            .timeline
            .trace()
            .opened_after(usize::MAX)
            .filter_map(source);
        assert_eq!(
            BTreeSet::from_iter(sources.map(|source| source.landmark)).len(),
            3
        );
        assert!(run.facts(run.problem.start, 0).contains("by the landmark"));
    }),
    ("flow", arrows_lead_along_shortest_paths),
    ("smoothing", |lab| {
        let run = lab.run(0).unwrap();
        let smoothed = run.smoothed.as_ref().unwrap();
        assert!(smoothed.waypoints.len() < path(run).turning_points().len());
        assert!(smoothed.cost < path(run).cost() - 0.5);
    }),
];

#[test]
fn every_lesson_shows_what_it_claims() {
    let course = Course::built_in();
    let names = course.lessons().iter().map(|lesson| lesson.name.as_str());
    assert_eq!(Vec::from_iter(names), CLAIMS.map(|(name, _)| name));
    for (name, check) in CLAIMS {
        println!("checking {name}");
        check(opened(name));
    }
}

fn f_never_falls(lab: Lab) {
    let trace = lab.run(0).unwrap().timeline.trace();
    let f: Vec<_> = trace.steps().map(|(visit, _)| visit.f).collect();
    assert!(f.is_sorted() && f[0] < f[f.len() - 1]);
}

fn greedy_fills_the_trap(lab: Lab) {
    let (greedy, astar) = both(&lab);
    for cell in (5..12).flat_map(|row| (7..13).map(move |col| Cell::new(row, col))) {
        for run in [greedy, astar] {
            assert_eq!(run.timeline.steps_with(CellEvent::Closed, cell).len(), 1);
        }
    }
    assert!(expansions(astar) > expansions(greedy));
    let enters = |run| {
        path(run)
            .cells()
            .any(|at| (5..12).contains(&at.row) && (7..13).contains(&at.col))
    };
    assert!(enters(greedy) && !enters(astar));
    assert_eq!(greedy.miss.unwrap().shortest, path(astar).cost());
}

fn ties_decide_the_area(lab: Lab) {
    let (oldest, deepest) = both(&lab);
    let span = oldest.problem.start.offset_to(oldest.problem.goal);
    assert_eq!(
        expansions(oldest),
        ((span.rows + 1) * (span.cols + 1)) as usize
    );
    assert_eq!(expansions(deepest), path(deepest).cells().count());
    assert_eq!(path(oldest).cost(), path(deepest).cost());
}

fn astar_avoids_the_swamp(mut lab: Lab) {
    let (wader, astar) = both(&lab);
    assert!(path(astar).steps() > path(wader).steps());
    assert!(path(astar).cost() < path(wader).cost());
    let causeway: Vec<_> = path(wader).cells().collect();
    lab.drag(Drag::Paint(Tile::FLOOR), causeway.clone());
    settle(&mut lab);
    assert!(path(both(&lab).1).cells().eq(causeway));
}

fn only_reopening_finds_the_shortest(lab: Lab) {
    let (reopening, stubborn) = both(&lab);
    let (audit, junction) = (reopening.audit.as_ref().unwrap(), Cell::new(1, 4));
    assert!(audit.is_admissible() && !audit.is_consistent());
    let closings = |run: &Run| run.timeline.steps_with(CellEvent::Closed, junction);
    assert_eq!(
        (closings(reopening).len(), closings(stubborn).len()),
        (2, 1)
    );
    assert!(reopening.timeline.reopening_count() == 2 && reopening.outcome.is_shortest());
    assert!(
        reopening
            .sentence(closings(reopening)[1] - 1)
            .contains("reopened [1,4]")
    );
    assert_eq!(stubborn.miss.unwrap().shortest, path(reopening).cost());
}

fn arrows_lead_along_shortest_paths(mut lab: Lab) {
    let arrows = |flood: &Run| {
        let cells = flood.problem.grid.cells();
        Vec::from_iter(cells.map(|cell| flood.timeline.visit(cell, usize::MAX)?.parent))
    };
    let (flood, astar) = both(&lab);
    assert_eq!(flood.timeline.current(1).unwrap().cell, flood.problem.goal);
    assert_eq!(expansions(flood), flood.problem.grid.open_count());
    assert!(expansions(flood) > 5 * expansions(astar));
    assert_eq!(path(flood).cost(), path(astar).cost());
    let before = arrows(flood);
    for (end, do_arrows_stay) in [(Drag::Start, true), (Drag::Goal, false)] {
        lab.drag(end, [Cell::new(11, 0)]);
        settle(&mut lab);
        assert_eq!(arrows(both(&lab).0) == before, do_arrows_stay);
    }
}

const OWN: &str = r#"
version = 1

[[lesson]]
title = "Kings and knights"
moves = 8
method = { algo = "greedy", ties = "random", seed = 4 }
rival = { moves = "1,2;2,1", heuristic = "dr / 2", weight = 0.5, reopen = false }
map = """
    S.3
    .#G
"""
"#;

#[test]
fn either_side_of_a_lesson_of_your_own_has_its_own_settings() {
    let course = Course::read(format!("\u{feff}{}", OWN.replace('\n', "\r\n")).as_bytes()).unwrap();
    let mut lab = Lab::of_lesson(course, 0);
    settle(&mut lab);
    let (king, knight) = both(&lab);
    assert_eq!(king.title(), "Greedy, ties: random");
    assert_eq!(
        (
            king.method.settings.moves.to_string(),
            king.method.settings.seed
        ),
        ("8".into(), 4)
    );
    assert_eq!(knight.title(), "A*, h = dr / 2, no reopening, weight 0.5");
    assert_eq!(path(knight).steps(), 1);
}

#[test]
fn a_fault_in_a_file_of_lessons_has_its_line_and_cause() {
    for (right, wrong, said) in [
        ("version = 1", "version = 2", "version 2"),
        ("title", "titel", "line 5, column 1: unknown field `titel`"),
        (
            "moves = 8",
            "moves = 6",
            "line 6, column 9: \"6\" is not a move",
        ),
        ("greedy", "greed", "line 7, column 19: unknown algorithm"),
        (
            "dr / 2",
            "dr / x",
            "line 8, column 42: in the heuristic, at character 6",
        ),
        (
            "seed = 4",
            "landmarks = [[1, 1]]",
            "the landmark [1,1] is on a wall",
        ),
        ("S.3", "..3", "line 9, column 7: a map needs one S"),
        ("S.3", "S.x", "'x' at [0,2]"),
        ("S.3", "S.", "row 0 of the map has 2 cells"),
        ("moves = 8", "max_cost = -1", "line 6, column 12: "),
        (OWN, "", "no [[lesson]]"),
        (OWN, &OWN.repeat(30_000), "limit of 4 MiB"),
    ] {
        let error = Course::read(OWN.replace(right, wrong).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
}
