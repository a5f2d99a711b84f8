//! Right answers to valid requests.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::client::Service;
use super::{open_square, request};

type Rows = Vec<Vec<i32>>;
type Place = [usize; 2];

/// A* as tutorials write it, on an ordered set of `(f, cell)`.
fn textbook_path(grid: &Rows, start: Place, goal: Place) -> Option<Vec<Place>> {
    let mut open = BTreeSet::from([(0, start)]);
    let mut best = BTreeMap::from([(start, vec![start])]);
    while let Some((_, cell @ [row, col])) = open.pop_first() {
        if cell == goal {
            return best.remove(&goal);
        }
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for next @ [row, col] in [[row + 1, col], [up, col], [row, col + 1], [row, left]] {
            let path = [&best[&cell][..], &[next]].concat();
            let is_floor = grid.get(row).and_then(|cells| cells.get(col)) == Some(&0);
            if is_floor && best.get(&next).is_none_or(|old| path.len() < old.len()) {
                let rest = row.abs_diff(goal[0]) + col.abs_diff(goal[1]);
                open.insert((path.len() + rest, next));
                best.insert(next, path);
            }
        }
    }
    None
}

/// A grid with some pairs of open cells.
fn random_case(seed: u64, queries: usize) -> (Rows, Vec<[Place; 2]>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (rows, cols) = (rng.random_range(1..30), rng.random_range(1..30));
    let mut tile = |_| [0, 0, 0, 0, 0, 0, 0, 1, -1, 25][rng.random_range(0..10)];
    let mut grid: Rows = (0..rows)
        .map(|_| (0..cols).map(&mut tile).collect())
        .collect();
    let mut end = |()| {
        let (row, col) = (rng.random_range(0..rows), rng.random_range(0..cols));
        grid[row][col] = 0;
        [row, col]
    };
    let ends = (0..queries).map(|_| [(); 2].map(&mut end)).collect();
    (grid, ends)
}

#[test]
fn position_ties_give_the_textbook_path() {
    let service = Service::start(&[]);
    for seed in 0..150 {
        let (grid, ends) = random_case(seed, 1);
        let [start, goal] = ends[0];
        let expected = textbook_path(&grid, start, goal);
        let body = json!({"grid": grid, "start": start, "goal": goal, "ties": "position"});
        let answer = service.pathfind(body);
        assert_eq!(answer["path"], json!(expected), "seed {seed}");
        assert_eq!(answer["found"], expected.is_some());
    }
}

#[test]
fn a_batch_gives_each_shortest_cost_in_order() {
    let service = Service::start(&[]);
    for (seed, algo) in (0..).zip(["astar", "jps", "jps+", "auto", "bidirectional"].repeat(4)) {
        let (grid, ends) = random_case(seed, 20);
        let query = |&[start, goal]: &[Place; 2]| json!({"start": start, "goal": goal});
        let queries: Vec<_> = ends.iter().map(query).collect();
        let body = json!({"grid": grid, "queries": queries, "algo": algo});
        let answer = service.post("/pathfind/batch", body).json();
        for (index, &[start, goal]) in ends.iter().enumerate() {
            let steps = textbook_path(&grid, start, goal).map(|path| path.len() - 1);
            let cost = answer["results"][index]["cost"].as_f64();
            assert_eq!(cost, steps.map(|steps| steps as f64), "{algo} {seed}");
        }
    }
}

#[test]
fn integers_may_be_written_as_pydantic_takes_them() {
    let service = Service::start(&[]);
    let floors = r#"0|0.0|-0|0e3|false|"0"|" 0 "|"0.00"|"+0""#;
    let walls = r#"1|1.0|-3|10|1e2|true|"1"|"1_0"|123456789012345678901234567890123456789012"#;
    for (values, found) in [(floors, true), (walls, false)] {
        for value in values.split('|') {
            let body = format!(r#"{{"grid":[[0,{value},0]],"start":["0",0.0],"goal":[false,2]}}"#);
            assert_eq!(service.pathfind(body)["found"], found, "{value}");
        }
    }
}

#[test]
fn layout_and_unknown_keys_change_nothing() {
    let service = Service::start(&[]);
    let plain = request(json!({}));
    let expected = service.pathfind(&plain);
    assert_eq!(
        expected["path"],
        json!([[0, 0], [0, 1], [1, 1], [2, 1], [2, 2]])
    );
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    for body in [
        format!("\u{feff}{plain:#}\n").replace('\n', "\r\n"),
        plain.to_string().replace(',', " , "),
        plain.to_string().replace("grid", r"gr\u0069d"),
        plain
            .to_string()
            .replace('{', &format!(r#"{{"grid":7,"x":{deep},"#)),
        request(json!({"a": {"grid": 1}, "costs": null, "algo": null, "queries": 3})).to_string(),
    ] {
        assert_eq!(service.pathfind(body), expected);
    }
    assert_eq!(service.post("/pathfind/", plain).json(), expected);
}

#[test]
fn options_reach_the_search() {
    let service = Service::start(&[]);
    let ask = |more| service.pathfind(open_square(4, more));
    let cost = |more| ask(more)["cost"].as_f64().unwrap();
    assert!((cost(r#","moves":8"#) - 3.0 * SQRT_2).abs() < 1e-6);
    assert_eq!(cost(r#","moves":"8""#), cost(r#","moves":8.0"#));
    for hops in [r#","moves":"1,2;2,1""#, r#","moves":[[1,2],[2,1]]"#] {
        assert!((cost(hops) - 2.0 * 5f64.sqrt()).abs() < 1e-3);
    }
    assert_eq!(ask("")["nodes_explored"], 7);
    assert_eq!(ask(r#","heuristic":"zero""#)["nodes_explored"], 16);
    assert_eq!(ask(r#","weight":2.5"#)["shortest"], false);
    let smoothed = ask(r#","smooth":true"#);
    assert_eq!(smoothed["waypoints"], json!([[0, 0], [3, 3]]));
    let traced = ask(r#","algo":"Dijkstra","ties":"position","trace":1"#);
    let trace = traced["trace"].as_array().unwrap();
    assert_eq!(json!(trace[..4]), json!([[0, 0], [0, 1], [1, 0], [0, 2]]));
    assert_eq!(traced["nodes_explored"], trace.len());
    let costs = json!({"costs": [[9, 2, 9], [0, 3, -1], [9, 4, 5]]});
    assert_eq!(service.pathfind(request(costs))["cost"], 14.0);
}

#[test]
fn an_end_on_a_wall_is_no_path() {
    let service = Service::start(&[]);
    for end in ["start", "goal"] {
        let answer = service.pathfind(request(json!({end: [1, 0]})));
        assert_eq!(
            (&answer["found"], &answer["path"]),
            (&json!(false), &Value::Null)
        );
        assert_eq!(answer["reason"], format!("the {end} is on a wall"));
    }
}

#[test]
fn a_large_search_runs_to_its_end() {
    let answer = Service::start(&[]).pathfind(open_square(800, r#","algo":"dijkstra""#));
    assert_eq!(answer["nodes_explored"], 800 * 800);
    assert_eq!(answer["cost"], 1598.0);
}

#[test]
fn the_openapi_document_names_every_key_of_an_answer() {
    let service = Service::start(&[]);
    let document = service.get("/openapi.json").json();
    let keys = |value: &Value| -> BTreeSet<String> {
        value.as_object().unwrap().keys().cloned().collect()
    };
    let schemas = &document["components"]["schemas"];
    let example = &schemas["PathRequest"]["examples"][0];
    let mut sent = keys(&service.pathfind(example));
    for changes in [
        json!({"smooth": true, "trace": true, "closest": true}),
        json!({"goal": [1, 0]}),
    ] {
        sent.extend(keys(&service.pathfind(request(changes))));
    }
    assert_eq!(sent, keys(&schemas["PathResponse"]["properties"]));
    let batch = &schemas["BatchRequest"]["examples"][0];
    assert_eq!(service.post("/pathfind/batch", batch).status, 200);

    let page = service.get("/docs");
    assert!(page.body.contains("/openapi.json"));
    assert!(!page.body.contains("://"), "the page must work offline");
}

#[test]
#[ignore = "needs sh and curl"]
fn the_documented_examples_give_the_documented_answers() {
    let service = Service::start(&[]);
    let lines: Vec<_> = include_str!("../../../docs/http-api.md").lines().collect();
    let examples = lines
        .windows(2)
        .filter(|pair| pair[0].starts_with("$ curl"));
    assert!(examples.clone().count() >= 5);
    for example in examples {
        let command = example[0][2..].replace("localhost:8000", &service.address);
        let output = Command::new("sh").args(["-c", &command]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), example[1]);
    }
}

#[test]
fn each_option_of_a_query_changes_the_answer() {
    let service = Service::start(&[]);
    for (changes, cost) in [
        (json!({"algo": "hierarchy"}), Some(4.0)),
        (json!({"goals": [[0, 2]]}), Some(2.0)),
        (json!({"max_cost": 4}), Some(4.0)),
        (json!({"max_cost": 3.9}), None),
        (json!({"avoid": [[1, 1]]}), None),
        (
            json!({"avoid": [[1, 1]], "closest": true, "smooth": true}),
            Some(2.0),
        ),
        (json!({"size": 2}), None),
        (json!({"moves": 8, "corners": "one"}), Some(2.0 * SQRT_2)),
    ] {
        assert_eq!(
            service.pathfind(request(changes.clone()))["cost"].as_f64(),
            cost,
            "{changes}"
        );
    }
}

#[test]
fn every_method_takes_avoided_cells_for_walls() {
    let service = Service::start(&[]);
    for algo in ["astar", "bidirectional", "jps", "jps+", "hierarchy", "auto"] {
        let queries = [[0, 2], [1, 1]].map(|goal| json!({"start": [0, 0], "goal": goal}));
        let (grid, avoid) = ([[0; 3]; 3], [[0, 1], [1, 1]]);
        let body = json!({"grid": grid, "queries": queries, "avoid": avoid, "algo": algo});
        let results = &service.post("/pathfind/batch", body).json()["results"];
        assert_eq!(results[0]["cost"], 6.0, "{algo}");
        assert_eq!(
            results[1]["reason"],
            "the goal is on a wall or an avoided cell"
        );
    }
}

#[test]
fn auto_serves_a_batch_in_which_only_some_queries_have_several_goals() {
    let grid = Vec::from_iter((0..99).map(|row| {
        Vec::from_iter((0..99).map(|col| u8::from(row % 2 == 1 && col != row / 2 % 2 * 98)))
    }));
    let mut queries = vec![json!({"start": [0, 0], "goal": [98, 0]}); 50];
    queries.push(json!({"start": [0, 0], "goals": [[98, 0], [0, 7]]}));
    let reply = Service::start(&[]).post(
        "/pathfind/batch",
        json!({"grid": grid, "queries": queries, "algo": "auto"}),
    );
    let results = &reply.json()["results"];
    assert_ne!(results[0]["algo"], "astar");
    assert_eq!(
        (&results[50]["algo"], &results[50]["cost"]),
        (&json!("astar"), &json!(7.0))
    );
}
