//! The editor.

use std::fs;

use super::driver::{Driver, Home};
use crate::app::Start;

const YARD: &str =
    "# Mine.\nversion = 1\nname = \"Yard\"\ngrid = \"\"\"\nP...\n....\n..XE\n\"\"\"\n";

fn edit(home: &Home) -> Driver {
    home.start(Start::editor(home.map("yard.toml", YARD)))
}

fn paint(window: &mut Driver, from: [u16; 2], to: [u16; 2]) {
    window.drag(&[from, to].map(|at| window.cell(4, at)));
}

#[test]
fn strokes_and_typing_are_undone_whole_and_saved_in_place() {
    let home = Home::new();
    let mut window = edit(&home);
    paint(&mut window, [1, 0], [1, 2]);
    window.keys("3");
    paint(&mut window, [0, 1], [0, 3]);
    window.keys("ctrl+z Tab").click("Yard").keys("End w ctrl+s");
    window.lacks("unsaved").quit();
    let expected = YARD.replace("....", "###.").replace("Yard", "Yardw");
    assert_eq!(home.read("yard.toml"), expected);
}

#[test]
fn an_outside_save_is_neither_lost_nor_overwritten_unasked() {
    let home = Home::new();
    let mut window = edit(&home);
    paint(&mut window, [1, 0], [1, 0]);
    let theirs = YARD.replace("Yard", "Their yard");
    fs::write(home.path("yard.toml"), &theirs).unwrap();
    window
        .wait(1.0)
        .shows("changed on disk")
        .shows("F5|reload it");
    window
        .keys("h ctrl+s")
        .shows("Replace the file?")
        .keys("Escape");
    assert_eq!(home.read("yard.toml"), theirs);
    window.keys("ctrl+s r");
    assert!(home.read("yard.toml").contains("#..."));
}

#[test]
fn an_imported_map_is_saved_beside_its_file() {
    let home = Home::new();
    let mut window = home.start(Start::editor(home.map("maze.txt", "P..\n..E\n")));
    window.keys("ctrl+s").shows("Save the level").keys("Enter");
    window.shows("Saved maze.toml");
    assert!(home.read("maze.toml").contains("P..\n..E"));
    assert_eq!(home.read("maze.txt"), "P..\n..E\n");
}

#[test]
fn shrinking_says_what_it_removes_before_and_after() {
    let home = Home::new();
    let mut window = edit(&home);
    window.keys("Tab").click("3").keys("2 Enter");
    window
        .shows("It removes the goal and an enemy.")
        .click("Resize");
    window.shows("removed the goal and an enemy").shows("2 x 4");
    window.keys("ctrl+z").shows("3 x 4");
}

#[test]
fn two_drafts_of_one_file_are_told_apart_and_the_chosen_one_is_restored() {
    let home = Home::new();
    let mut window = edit(&home);
    paint(&mut window, [1, 0], [1, 0]);
    window.quit();
    let mut window = edit(&home);
    window.keys("Escape g").quit();

    let mut window = edit(&home);
    window.shows("1. yard.toml").shows("2. yard.toml");
    let newest = window.text();
    assert_ne!(window.keys("Down").shows("3 x 4, ").text(), newest);
    window.keys("Enter ctrl+s").quit();
    assert_eq!(home.read("yard.toml"), YARD.replace("....", "#..."));
}

#[test]
fn a_level_is_tried_out_and_esc_comes_back() {
    let home = Home::new();
    let mut window = edit(&home);
    window.click("play").shows("trying it out");
    window
        .click("back")
        .shows("Save as")
        .shows("Reach the exit.");
}

#[test]
fn a_selection_is_copied_mirrored_and_shifted() {
    let home = Home::new();
    let mut window = edit(&home);
    paint(&mut window, [1, 0], [1, 0]);
    window.keys("s");
    paint(&mut window, [0, 0], [1, 1]);
    window.shows("2 X 2 AT [0,0]").keys("ctrl+c");
    paint(&mut window, [0, 2], [0, 2]);
    window
        .keys("ctrl+v m Down")
        .shows("It covers the goal and an enemy.");
    window
        .keys("Up")
        .lacks("It covers")
        .keys("u Escape ctrl+s")
        .quit();
    assert!(home.read("yard.toml").contains("P..#\n#...\n..XE"));
}

#[test]
fn a_drag_places_a_row_of_enemies_and_each_kind_shows_only_its_own_settings() {
    let home = Home::new();
    let mut window = edit(&home);
    window
        .keys("e")
        .shows("Takes the shortest path to you.")
        .shows("Heuristic")
        .shows("Limit");
    window
        .click("A*")
        .click("Swarm")
        .shows("flow field")
        .lacks("Heuristic")
        .lacks("Budget");
    paint(&mut window, [1, 0], [1, 3]);
    window.keys("ctrl+s").quit();
    assert!(home.read("yard.toml").contains("P...\nAAAA\n"));
}

#[test]
fn rows_can_be_cropped_at_the_top() {
    let home = Home::new();
    let mut window = edit(&home);
    window
        .keys("Tab")
        .click("3")
        .keys("2 Enter")
        .click("bottom")
        .click("top");
    window
        .shows("It removes the player.")
        .click("Resize")
        .keys("ctrl+s")
        .quit();
    assert!(home.read("yard.toml").contains("\"\n....\n..XE"));
}

#[test]
fn a_pinch_paints_nothing_and_undoes_nothing() {
    let home = Home::new();
    let mut window = edit(&home);
    paint(&mut window, [1, 0], [1, 0]);
    for cell in [[1, 0], [1, 1]] {
        window.pinch([cell, [1, 3]].map(|at| window.cell(4, at)));
    }
    window.keys("ctrl+s").quit();
    assert_eq!(home.read("yard.toml"), YARD.replace("....", "#..."));
}
