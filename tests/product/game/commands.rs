//! `sim` and `replay --verify`, through the binary.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::program::{Run, program};

fn sim(arguments: &str) -> Vec<Value> {
    let run = Run::of(&format!("sim --json {arguments}"));
    run.stdout(0)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn sim_prints_a_line_a_tick_and_ends_with_the_keys() {
    let ticks = sim("--inputs Rd. --enemy astar@1,9");
    assert_eq!(ticks[0]["grid"][7], ".....##########.....");
    assert_eq!(
        (&ticks[0]["goal"], &ticks[0]["pickups"]),
        (&json!(null), &json!([]))
    );
    assert_eq!(ticks.len(), 4);
    assert_eq!(ticks[3]["player"], json!([1, 1]));
    let last = sim("--inputs R --player 0,1 --enemy swarm@0,9").pop();
    assert_eq!(
        last,
        Some(json!({"tick": 1, "player": [0, 2], "enemies": [[0, 8]], "status": "running"}))
    );
}

#[test]
fn ticks_lengthens_or_shortens_a_run_and_a_catch_ends_it() {
    assert_eq!(sim("--inputs R --ticks 5").len(), 6);
    assert_eq!(sim("--inputs RRRR --ticks 2").len(), 3);
    assert_eq!(sim("--bot runner --ticks 0").len(), 1);
    let last = sim("--ticks 500").pop().unwrap();
    assert_eq!(
        (&last["tick"], &last["status"]),
        (&json!(19), &json!("caught"))
    );
}

#[test]
fn later_ticks_say_what_changed() {
    let ticks = sim("finale --inputs LWO");
    assert_eq!(ticks[2]["walls_added"], json!([[12, 14]]));
    assert_eq!(ticks[3]["decoy"], json!([12, 13]));
    let ticks = sim("first-steps --bot runner");
    let taken = ticks
        .iter()
        .filter(|tick| tick.get("pickups_taken").is_some());
    assert_eq!(taken.count(), ticks[0]["pickups"].as_array().unwrap().len());
    assert_eq!(ticks.last().unwrap()["status"], "won");
}

#[test]
fn a_level_with_a_limit_tells_the_danger_in_every_line() {
    let level = "version = 1\ngrid = 'S.......P...E'\n[[enemy]]\nmark = 'S'\nlimit = 3\n\
                 [[enemy]]\nmark = 'E'\nspeed = 1";
    let run = Run::with(&[("a.toml", level)], "sim a.toml --json --inputs LLLLLL");
    let lines = run.stdout(0).lines();
    let ticks: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(ticks[0]["limits"], json!([3, null]));
    assert_eq!(ticks[5]["danger"], json!([[0, 0], [0, 1], [0, 2]]));
    assert_eq!(ticks[6]["danger"], json!([[0, 0], [0, 1], [0, 2], [0, 3]]));
    assert_eq!(ticks[6]["woke"], json!([0]));
    assert_eq!(sim("--inputs R")[1].get("danger"), None);
}

#[test]
fn a_seed_fixes_a_bot() {
    assert_eq!(sim("--bot random --seed 5"), sim("--bot random --seed 5"));
    assert_ne!(sim("--bot random --seed 5"), sim("--bot random --seed 6"));
}

#[test]
fn a_bot_on_a_pipe_sees_each_state_before_it_answers() {
    let mut command = program();
    command.args(["sim", "--json", "--inputs", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut states = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut keys = child.stdin.take().unwrap();
    for col in 0..4 {
        let state: Value = serde_json::from_str(&states.next().unwrap().unwrap()).unwrap();
        assert_eq!(state["player"], json!([0, col]));
        keys.write_all(b"r\r\n").unwrap();
    }
    drop(keys);
    assert_eq!(states.count(), 1);
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    for (args, cause) in [
        ("--inputs RRQ", "key 3 of --inputs: 'Q' is not a key"),
        ("--player 7,5", "the player at [7,5] is on a wall"),
        (
            "--enemy pack@15,0",
            "the enemy at [15,0] is outside the grid",
        ),
        ("--enemy ghost@1,1", "unknown enemy kind"),
        ("--enemy 1,1", "KIND@ROW,COL"),
        (
            "--enemy pack@1,1 --enemy astar@1,1",
            "cannot share the cell [1,1]",
        ),
        (
            "--bot clever",
            "choose from idle, random, runner, blind, human",
        ),
    ] {
        Run::of(&format!("sim {args}")).assert_refused(cause);
    }
}

#[test]
fn verify_prints_what_sim_did_and_names_the_first_tick_that_differs() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| Run::inside(folder.path(), args.split_whitespace());
    for format in ["", "--json"] {
        let played = run(&format!(
            "sim barricade --inputs RRRWRRRR --ticks 90 --record run {format}"
        ));
        let verified = run(&format!("replay run --verify {format}"));
        assert!(played.stdout(0).lines().count() > 9);
        assert_eq!(verified.stdout(0), played.stdout);
    }

    let path = folder.path().join("run");
    let text = std::fs::read_to_string(&path).unwrap();
    for (content, status, message) in [
        (text.replace("RRRWR", "RRRRR"), 1, "at tick 4"),
        (text[..text.len() / 2].to_owned(), 1, "damaged"),
        (text.replace("\"version\": 1", "\"version\": 9"), 2, "newer"),
        (String::new(), 2, "not an astar-chase replay"),
    ] {
        std::fs::write(&path, content).unwrap();
        let run = run("replay run --verify");
        assert!(run.stderr.contains(message), "{run:?}");
        assert_eq!(run.status, Some(status));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_script_plays_key_by_key_or_names_its_first_bad_key(
        script in "[UDLRudlr.WwOo \t\n]{0,12}[xé0,]?[UR]",
    ) {
        let folder = tempfile::tempdir().unwrap();
        let arguments = ["sim", "--record", "run", "--inputs", &script];
        let run = Run::inside(folder.path(), arguments);
        let keys = String::from_iter(script.split_whitespace()).to_ascii_uppercase();
        match keys.chars().position(|key| !"UDLR.WO".contains(key)) {
            Some(place) => run.assert_refused(&format!("key {} of --inputs", place + 1)),
            None => {
                let replay = std::fs::read(folder.path().join("run")).unwrap();
                let replay: Value = serde_json::from_slice(&replay).unwrap();
                prop_assert_eq!(&replay["commands"], &json!(keys));
            }
        }
    }
}
