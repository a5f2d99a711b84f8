//! The import view.

use std::fs;

use super::driver::{Driver, Home};

/// Its 1s are the floor.
const INSIDE_OUT: &str = "0,0,0,0,0\n0,S,1,1,0\n0,0,0,1,0\n0,F,1,1,0\n0,0,0,0,0\n";

fn pick(home: &Home, name: &str, text: &str) -> Driver {
    fs::write(home.path(name), text).unwrap();
    let mut window = home.play(home.map("first.txt", "P...\n....\n...E\n"));
    window
        .keys("ctrl+o")
        .paste(home.path(name).to_str().unwrap())
        .wait(0.3);
    window
}

#[test]
fn an_ambiguous_map_is_shown_first_and_the_choice_is_remembered() {
    let home = Home::new();
    let mut window = pick(&home, "maze.csv", INSIDE_OUT);
    window
        .shows("may mean the opposite")
        .shows("18 × floor")
        .shows("5 × wall");
    window.resize(800.0, 600.0).clips_nothing();
    window
        .click("take the other reading")
        .wait(0.1)
        .shows("18 × wall")
        .shows("5 × floor");
    window.keys("Enter").wait(0.1).lacks("18 × wall").quit();

    let mut window = pick(&home, "maze.csv", INSIDE_OUT);
    window
        .lacks("SYMBOLS")
        .keys("ctrl+l")
        .wait(0.1)
        .shows("18 × wall");
    window.keys("r").wait(0.1).shows("18 × floor");
}

#[test]
fn a_refused_map_opens_once_a_layer_is_made_the_walls() {
    let layer =
        |name, data| format!(r#"<layer name="{name}"><data encoding="csv">{data}</data></layer>"#);
    let layers = layer("Ground", "1,1,1,1,1,1") + &layer("Hedge", "0,1,1,0,1,1");
    let home = Home::new();
    let mut window = pick(
        &home,
        "yard.tmx",
        &format!(r#"<map width="3" height="2" tilewidth="8" tileheight="8">{layers}</map>"#),
    );
    window
        .shows("Nothing marks the walls")
        .lacks("--")
        .keys("Enter")
        .shows("Hedge");
    // The wall is the first of a row's seven buttons.
    let row = window.place_of("Hedge");
    window
        .drag(&[egui::pos2(230.0, row.bottom())])
        .wait(0.1)
        .shows("2 x 3, 4 walls");
    window
        .keys("Delete")
        .wait(0.1)
        .shows("Nothing marks the walls");
    window.keys("w Enter").wait(0.1).lacks("Hedge");
}

#[test]
fn a_sure_guess_is_a_notice_and_any_map_reaches_the_view() {
    let home = Home::new();
    let mut window = home.play(home.map("x.txt", "XXXXX\nXS  X\nX X X\nX  EX\nXXXXX\n"));
    window
        .shows("read \"X\" as wall")
        .keys("ctrl+l")
        .wait(0.1)
        .shows("(space)");
    window
        .keys("Down 5")
        .wait(0.1)
        .shows("6 × cost 5")
        .keys("Escape")
        .lacks("(space)");
}

#[test]
fn the_arrows_go_through_the_grids_of_one_file() {
    let home = Home::new();
    let mut window = home.play(home.map(
        "two.txt",
        "####\n#P.#\n#..#\n####\n\n#####\n#P..#\n#...#\n#####\n",
    ));
    window
        .keys("ctrl+l")
        .wait(0.1)
        .shows("4 x 4")
        .keys("Right")
        .wait(0.1)
        .shows("4 x 5");
}
