//! Other people's keyboards, fingers and screens, and what they drop or paste.

use std::fs;

use egui::vec2;

use super::driver::{Home, open};
use crate::app::Start;
use crate::app::input::{Key, Layout};
use crate::app::platform::storage::read_replay;

const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!";
const GERMAN: &str = "1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-";
const DVORAK: &str = "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz";
const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.";

#[test]
fn the_same_four_keys_steer_on_every_layout_and_the_help_names_them() {
    for (signs, printed) in [
        (FRENCH, "ZQSD"),
        (GERMAN, "WASD"),
        (DVORAK, ",AOE"),
        (RUSSIAN, "WASD"),
    ] {
        let home = Home::new();
        let path = home.path("run.replay");
        let map = home.map("room.txt", "P..#.E\n.X.#..\n...#..\n");
        let mut window = home.start(Start::chase(map, 0, Some(path.clone())));
        window.shell.app.layout = Layout::typing(signs);
        window.keys("F1");
        let text = window.text().replace(' ', "");
        assert!(text.contains(&format!("also{printed}")), "{text}");
        window.keys("F1").keys_at_once("s w d a d s").wait(1.0);
        window.shows("Escaped").keys("Escape").click("Quit");
        let replay = read_replay(&path).unwrap();
        let keys: String = replay.commands().iter().map(|it| it.key()).collect();
        assert_eq!(keys, "DURLRD", "{signs}");
    }
}

#[test]
fn shortcuts_follow_their_letter() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    window.shell.app.layout = Layout::typing(GERMAN);
    // The key that is Z on a US keyboard types Y here.
    window.keys("Right y").lacks("take over");
    window.keys("z").shows("take over");

    // On AZERTY this is Ctrl+A, and the other is Ctrl+Q.
    window.shell.app.layout = Layout::typing(FRENCH);
    assert!(window.keys("ctrl+q").shell.is_running());
    assert!(!window.keys("ctrl+a").shell.is_running());
}

#[test]
fn a_layout_that_is_not_told_is_learned_and_leaves_no_letter_on_two_keys() {
    let mut layout = Layout::default();
    layout.learn(Key::Q, 'a');
    assert_eq!(layout.place_of(Key::A), Key::Q);
    assert_eq!(layout.place_of(Key::Q), Key::A);
    layout.learn(Key::W, 'ц');
    assert_eq!(layout, Layout::default());
}

#[test]
fn swipes_and_the_pad_steer_on_a_phone() {
    let home = Home::new();
    let mut window = home.play(home.map("room.txt", "P..#.E\n..X#..\n"));
    window.resize(390.0, 844.0).clips_nothing();
    let from = window.cell(6, [1, 0]);
    let resting = [from; 30];
    window.swipe(
        &[
            &resting[..],
            &[from + vec2(0.0, 15.0), from + vec2(3.0, 40.0)],
        ]
        .concat(),
    );
    window.click("pause").shows("Paused").click("go on");
    window.click("→").click("→").wait(1.0).shows("Escaped");
    window.lacks("Esc|").shows("open: next to expand");
    window
        .resize(1125.0, 520.0)
        .click("retry")
        .click("↓")
        .wait(0.2)
        .lacks("Swipe to run");
    window.click("more…").click("L").shows("All methods");
    // A key brings the key caps back.
    window.keys("Home").shows("Esc|");
}

#[test]
fn every_screen_fits_a_phone() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    window.resize(390.0, 844.0).keys("F1").clips_nothing();
    window.keys("F1 Right").wait(9.0).clips_nothing();
    window.keys("y").clips_nothing().keys("Escape Escape");
    for item in "Puzzles Records Campaign Endless Lab Editor Settings".split(' ') {
        window.clips_nothing().click(item).clips_nothing();
        window.keys("Escape");
    }
    window
        .click("Lab")
        .keys("m")
        .shows("set-up")
        .clips_nothing();
    window.keys("Escape n").shows("How A* chooses");
    let cell = window.cell(10, [0, 1]) - window.cell(10, [0, 0]);
    assert!(cell.x > 15.0, "a lesson leaves room for its board");
}

#[test]
fn a_dropped_or_pasted_map_opens_and_a_dropped_folder_is_refused() {
    let home = Home::new();
    let mut window = home.play(open("classic".as_ref()));
    fs::write(home.path("dropped.txt"), "P..X.E\n").unwrap();
    window.drop(home.path("dropped.txt")).shows("dropped");
    window.drop(home.path("")).shows("it is a folder");
    window.keys("Escape");
    let maps = ["P...\n.##.\n...E\n", "P...\n.#..\n...E\n"];
    for place in [0, 1, 0] {
        let name = format!("Pasted map {}", place + 1);
        window.paste(maps[place]).shows(&name);
    }
    let kept = |number| {
        fs::read_to_string(
            home.folders()
                .data
                .join(format!("pasted/Pasted map {number}")),
        )
    };
    assert_eq!([1, 2].map(|number| kept(number).unwrap()), maps);
    window
        .keys("l")
        .drop(home.path("dropped.txt"))
        .shows("All methods");
}
