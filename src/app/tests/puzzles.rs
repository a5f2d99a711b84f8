//! Puzzles, the endless run, and the records.

use std::fs;

use super::driver::{Driver, Home, open};
use crate::app::Start;
use crate::formats::BuiltIn;
use crate::game::{Command, ProofLimits, World, prove};
use crate::store::{LevelKey, Record, RecordStore, Score};

/// The straight way to the exit loses, and the way round the pillar wins in five.
const PILLAR: &str = "version = 1\nturns = true\ngrid = \"\"\"\n..X..\n.#.#.\n.P.E.\n\"\"\"\n";

fn pillar(home: &Home) -> Driver {
    home.play(home.map("pillar.toml", PILLAR))
}

fn records(home: &Home) -> Vec<Record> {
    let records = RecordStore::new(&home.folders()).load().unwrap();
    records.iter().map(|(_, record)| record).collect()
}

#[test]
fn a_key_is_a_move_and_any_move_can_be_taken_back() {
    let home = Home::new();
    let mut window = pillar(&home);
    // A step into a wall is no move.
    window.keys("Up").wait(5.0).shows("0 moves");
    window
        .keys("Space")
        .shows("1 move")
        .keys("Space")
        .shows("Caught");
    window.keys("u Backspace").shows("0 moves").lacks("Caught");
    window.keys_at_once("Left Right u Up Up Right Right");
    window.shows("Solved").shows("in 5 moves").quit();
    let score = Some(Score::Moves(5));
    assert_eq!(records(&home), [Record { stars: 3, score }]);
}

#[test]
fn a_look_shows_the_reply_and_costs_nothing() {
    let home = Home::new();
    let mut window = pillar(&home);
    window
        .shows("ties: oldest")
        .keys("shift+Right")
        .shows("A* catches you")
        .shows("0 moves");
    window.keys("Escape").lacks("catches").lacks("Resume");
    let left = window.cell(5, [2, 0]);
    window.drag(&[left]).shows("If you play ←").shows("0 moves");
    window.drag(&[left]).shows("1 move");
    window.keys("shift+Up Enter").shows("2 moves");
}

#[test]
fn an_upright_phone_tells_the_tie_rule_too() {
    let home = Home::new();
    let mut window = pillar(&home);
    window
        .resize(360.0, 640.0)
        .shows("ties: oldest")
        .clips_nothing();
}

#[test]
fn hints_lead_to_a_win_that_earns_one_star() {
    let home = Home::new();
    let mut window = pillar(&home);
    window.keys("h").shows("you can win in 5 moves");
    window.keys("Enter h Enter h Enter h Enter h Enter");
    window.shows("hinted: the win and one star count").quit();
    assert_eq!(records(&home), [Record::UNTIMED_WIN]);
}

#[test]
fn classic_offers_the_first_puzzle_until_one_is_solved() {
    let home = Home::new();
    let first = BuiltIn::puzzles().next().unwrap().level();
    let verdict = prove(&World::new(&first, 0).unwrap(), ProofLimits::default());
    let name = |command: &Command| match command {
        Command::Move(way) => format!("{way:?} "),
        _ => "Space ".to_owned(),
    };
    let keys: String = verdict
        .solution()
        .unwrap()
        .commands
        .iter()
        .map(name)
        .collect();

    let mut window = home.play(open("classic".as_ref()));
    window.keys("Right").wait(5.0).shows("try a puzzle");
    window.keys("Enter").shows(&first.name).shows("par 5");
    window
        .keys(&keys)
        .shows("Solved")
        .keys("Enter")
        .shows(" 2 of ");
    window
        .keys("Escape")
        .shows("1 of ")
        .click("Play")
        .keys("Right")
        .wait(5.0);
    window.shows("Caught").lacks("try a puzzle");
}

#[test]
fn every_puzzle_and_level_fits_a_small_window() {
    let home = Home::new();
    for level in BuiltIn::ALL {
        let mut window = home.play(open(level.name.as_ref()));
        window.resize(800.0, 600.0).clips_nothing();
    }
}

#[test]
fn the_editor_tells_whether_a_puzzle_can_be_won() {
    let home = Home::new();
    let mut window = home.start(Start::editor(home.map("pillar.toml", PILLAR)));
    window.shows("Can be won in 5 moves, in one way");
    window
        .drag(&[window.cell(5, [1, 0])])
        .shows("cannot be won");
}

#[test]
fn an_endless_run_has_three_lives_and_leaves_a_record() {
    let home = Home::new();
    let mut window = home.start(Start::endless(Some(7), None));
    for offer in ["next life", "next life", "new run"] {
        window.keys("Left Right Up Down").wait(1.0);
        match window.text().contains(offer) {
            true => window.keys("Enter"),
            false => window.keys("r"),
        };
    }
    window.shows("Press an arrow key").shows("best ").quit();
    let saved = RecordStore::new(&home.folders()).load().unwrap();
    let record = saved.get(&LevelKey::endless_run(7)).unwrap();
    assert!(matches!(record.score, Some(Score::Run { stage: 1, .. })));
}

#[test]
fn records_of_the_first_release_stay_in_view_and_are_not_ranked() {
    let home = Home::new();
    let own = home.folders().data;
    fs::create_dir_all(own.join("best")).unwrap();
    let progress = "version = 1\n[levels.classic]\nstars = 2\nsurvived_ms = 21300\n\
        [levels.endless-42-3]\nstars = 1\nwon_ms = 9000\n[levels.map-0badf00d]\nstars = 3\nwon_ms = 500\n";
    fs::write(own.join("progress.toml"), progress).unwrap();
    let replay = include_bytes!("../../../tests/fixtures/0.1.0/best/map-d7871c1e.replay");
    fs::write(own.join("best/map-0badf00d.replay"), replay).unwrap();

    let mut window = home.play(open("classic".as_ref()));
    window
        .shows("no record yet")
        .shows("earlier version: 2/3, 21.3 s");
    window
        .keys("Escape")
        .click("Records")
        .shows("Endless 42, stage 3");
    window
        .shows("21.3 s, on an earlier version")
        .shows("|0.5 s|");
    window
        .lacks("A map of your own")
        .keys("Enter")
        .shows("take over");
}
