//! The stack of screens, the menus, and what holds on every screen.

use std::fs;
use std::path::Path;

use super::driver::{Home, open};
use crate::picture::Theme;
use crate::store::Preferences;

#[test]
fn every_screen_opens_lists_its_keys_fits_a_small_window_and_leaves_as_it_came() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    window.resize(800.0, 600.0).clips_nothing();
    window
        .keys("?")
        .shows("drop a wall behind you")
        .clips_nothing();
    window.keys("? Escape").lacks("drop a wall").clips_nothing();
    for (item, sign, key) in [
        ("Puzzles", "The Limit", "next chapter"),
        ("Records", "None yet", "text size"),
        ("Campaign", " stars", "watch your best run"),
        ("Endless", "Another seed", "copy the seed"),
        ("Lab", "All methods", "race two searches"),
        ("Settings", "Frame limit", "change"),
    ] {
        window.click(item).shows(sign).clips_nothing();
        window
            .keys("F1")
            .shows(key)
            .shows("full screen")
            .clips_nothing();
        window.keys("x Escape").shows("Watch the search hunt you.");
    }
    window.click("resume").shows("Press an arrow key");
    window.keys("ctrl+e").shows("Ready to play").clips_nothing();
    window.keys("Escape").click("Editor").shows("Ready to play");
    window.keys("Escape").click("Quit");
    assert!(!window.shell.is_running());
}

#[test]
fn keys_of_one_frame_each_reach_the_screen_that_the_last_led_to() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    window.keys_at_once("Escape Up Up Enter Down Down Right");
    window.shows("Frame limit").quit();
    let saved = Preferences::document(&home.folders()).load().unwrap();
    assert_eq!(saved.theme, Theme::Light);
}

#[test]
fn a_typed_or_pasted_seed_is_played() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    window
        .keys("Escape")
        .click("Endless")
        .keys("4 2 7 Backspace");
    window.shows("|42|").paste("seed 4213").shows("|4213|");
    window.keys("Enter").shows("seed 4213");
}

#[test]
fn only_the_platform_folder_knows_the_system() {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let (mut unseen, mut count) = (vec![app.clone()], 0);
    while let Some(path) = unseen.pop() {
        if path == app.join("platform") || path == app.join("tests") {
            continue;
        } else if path.is_dir() {
            unseen.extend(fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
            continue;
        }
        let code = fs::read_to_string(&path).unwrap();
        let banned = "std::fs std::thread mpsc Instant ::now() macroquad:: miniquad store::load \
            store::save store::read_file .exists() crate::cli key_pressed(";
        for word in banned.split_whitespace() {
            assert!(!code.contains(word), "{word} in {}", path.display());
        }
        count += 1;
    }
    assert!(count > 40);
}
