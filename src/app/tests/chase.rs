//! The chase and its replay.

use std::fs;

use super::driver::{Home, open};
use crate::app::Start;
use crate::app::platform::storage::read_replay;
use crate::store::{LevelKey, Record, RecordStore, Score};

const DASH: &str = "P..X...........E\n................\n";

fn record(home: &Home) -> Option<Record> {
    let level = open(&home.path("dash.txt")).loaded.level;
    let key = LevelKey::custom(&level.for_play(0).unwrap());
    RecordStore::new(&home.folders()).load().unwrap().get(&key)
}

#[test]
fn quick_taps_are_all_played_and_the_run_is_recorded() {
    let home = Home::new();
    let path = home.path("run.replay");
    let mut window = home.start(Start::chase(
        home.map("dash.txt", DASH),
        0,
        Some(path.clone()),
    ));
    window.keys_at_once("Down d Up Right Right").wait(1.0);
    window
        .shows("Escaped")
        .shows("in 0.5 s")
        .shows("new\u{a0}best")
        .quit();
    let replay = read_replay(&path).unwrap();
    let keys: String = replay.commands().iter().map(|it| it.key()).collect();
    assert_eq!(keys, "DRURR");
    assert_eq!(record(&home).unwrap().score, Some(Score::WonMs(500)));
}

#[test]
fn a_stepped_win_counts_with_one_star_and_the_card_says_so() {
    let home = Home::new();
    let mut window = home.play(home.map("dash.txt", DASH));
    // A paused game plays only the latest arrow.
    window.keys("Space Down Right . Right . Right .");
    window.shows("stepped: the win and one star count, the time does not");
    window.lacks("new\u{a0}best").quit();
    assert_eq!(record(&home), Some(Record::UNTIMED_WIN));
}

#[test]
fn another_screen_pauses_the_chase() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    window.keys("Right Escape").wait(10.0);
    window.keys("Escape").shows("Paused").shows("0.2 s");
    window.click("go on").wait(10.0).shows("Caught");
    window.click("retry").shows("Press an arrow key");
}

#[test]
fn h_hides_one_notice_at_a_time() {
    let home = Home::new();
    home.start(Start::new_level(None)).keys("g").quit();
    let maze = home.map("maze.txt", "P#...\n.#.#.\n...#E\n");
    let mut window = home.play(maze);
    window.shows("no loops").shows("unsaved work");
    window.keys("h").lacks("no loops").shows("unsaved work");
    window.keys("h").lacks("unsaved work");
}

#[test]
fn a_changed_file_is_reloaded_and_a_broken_one_leaves_the_last_map() {
    let home = Home::new();
    let level = |name| format!("version = 1\nname = \"{name}\"\ngrid = \"\"\"\nP..\n..E\n\"\"\"\n");
    let mut window = home.play(home.map("a.toml", &level("First")));
    fs::write(home.path("a.toml"), level("The second")).unwrap();
    window.wait(1.0).shows("Reloaded The second");
    fs::write(home.path("a.toml"), "version = 1\ngrid = 3\n").unwrap();
    window
        .wait(1.0)
        .shows("the last map that loaded")
        .shows("|The second|");
}

#[test]
fn a_map_is_opened_by_its_name_by_its_path_and_as_the_most_recent() {
    let home = Home::new();
    home.map("other.txt", DASH);
    let mut window = home.play(home.map("dash.txt", DASH));
    window
        .keys("ctrl+o")
        .shows("Open a map")
        .keys("o t h Enter");
    window.lacks("Open a map").shows("|other|");
    let path = format!("\"{}\"", home.path("dash.txt").display());
    window.keys("ctrl+o").paste(&path).shows("|dash|");
    window
        .keys("Escape")
        .click("Play")
        .keys("ctrl+o Enter")
        .shows("|dash|");
    window
        .keys("ctrl+o x Escape")
        .lacks("Open a map")
        .shows("|dash|");
}

#[test]
fn a_search_is_played_out_an_expansion_at_a_time() {
    let home = Home::new();
    let mut window = home.play(home.map("lane.txt", "P...E\n"));
    window.keys("] ]").shows("expansion 2/5");
    window.keys("[").shows("expansion 1/5");
    window.keys("x").wait(6.0).shows("expansion 5/5");
    window
        .keys("Escape")
        .lacks("expansion 5")
        .shows("Press an arrow key");
}

#[test]
fn a_lost_run_is_rewound_studied_and_taken_over() {
    let home = Home::new();
    let mut window = home.play(home.map("lane.txt", "E...P....\n"));
    window.keys("Right").wait(2.0).click("why?").wait(3.0);
    window
        .shows("Caught by A* after")
        .keys("Home Right")
        .shows("tick 1");
    window.keys("l").shows("All methods");
    window
        .keys("Escape Enter")
        .shows("taken over")
        .shows("0.1 s");
    window.keys("Escape").shows("tick 1");
    window.keys("Escape").shows("retry");
}
