//! Copying codes, and pasting them.

use super::driver::{Home, open};
use crate::app::Start;
use crate::lab::{Course, Lab};
use crate::share::Shared;

#[test]
fn a_chase_and_its_replay_open_for_whoever_pastes_their_codes() {
    let (ours, theirs) = (Home::new(), Home::new());
    let mut window = ours.play(ours.map("dash.txt", "P..X...........E\n................\n"));
    let level = window
        .keys("ctrl+c")
        .shows("Copied this level")
        .copied
        .clone();
    window.keys_at_once("Right Right Right").wait(1.0);
    let run = window
        .keys("y ctrl+c")
        .shows("Copied this replay")
        .copied
        .clone();

    let mut window = theirs.start(Start::new_level(None));
    window.paste(&format!("https://example.org/#{level}"));
    window.shows("dash").shows("shared");
    window
        .keys_at_once("Right Right Right")
        .wait(1.0)
        .shows("new\u{a0}best");
    window.paste(&run).shows("take over");
    window.keys("Escape Escape").shows("New level");
}

#[test]
fn the_editor_copies_its_level_and_a_bad_paste_changes_nothing() {
    let home = Home::new();
    let map = open("mud".as_ref());
    let level = map.loaded.level.clone();
    let mut window = home.start(Start::editor(map));
    let code = window.keys("ctrl+c").copied.clone();
    assert_eq!(Shared::from_code(&code).unwrap().into_level(), level);
    window.paste(&code[..80]).shows("damaged or cut short");
    window.paste("hello");
    window.shows("Undo").lacks("shared");
}

#[test]
fn the_lab_copies_its_lesson_as_it_stands() {
    let home = Home::new();
    let mut window = home.start(Start::lab(Lab::of_lesson(Course::built_in(), 0), "basics"));
    let code = window.keys("v ctrl+c").shows("Copied").copied.clone();
    let mut window = home.start(Start::new_level(None));
    window
        .paste(&code)
        .shows("How A* chooses")
        .shows("Dijkstra");
    window.keys("n").shows("Dijkstra against A*");
}
