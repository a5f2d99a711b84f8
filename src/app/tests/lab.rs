//! The lab.

use super::driver::{Driver, Home};
use crate::lab::Course;

const YARD: &str = ".......\nS...G..\n.......\n.......\n";

fn lab(home: &Home) -> Driver {
    let mut window = home.play(home.map("yard.txt", YARD));
    window.keys("Escape").click("Lab");
    window
}

#[test]
fn dragging_moves_the_goal_and_paints_walls_and_can_be_undone() {
    let home = Home::new();
    let mut window = lab(&home);
    window.shows("cost 4");
    window.drag(&[[1, 4], [1, 6]].map(|at| window.cell(7, at)));
    window.shows("cost 6");
    window.drag(&[[0, 3], [2, 3]].map(|at| window.cell(7, at)));
    window.shows("cost 10").keys("ctrl+z").shows("cost 6");
}

#[test]
fn a_method_is_picked_from_the_table_raced_and_exported() {
    let home = Home::new();
    let mut window = lab(&home);
    window
        .keys("m Down Down Enter")
        .shows("|Breadth-first|")
        .lacks("set-up");
    window.keys("m").click("Dijkstra").lacks("set-up");
    window
        .keys("v")
        .shows("Second")
        .shows("|Dijkstra|")
        .shows("|A*|");
    window.keys("x").shows("yard-dijkstra-astar.png");
    let path = home.path("race.png");
    window.click("yard-dijkstra-astar.png").keys("ctrl+a");
    window
        .paste(path.to_str().unwrap())
        .keys("Enter")
        .shows("Saved");
    assert!(image::open(&path).unwrap().width() > 800);
}

#[test]
fn the_editor_opened_from_the_lab_goes_back_to_it() {
    let home = Home::new();
    let mut window = lab(&home);
    window
        .click("Map")
        .click("Copy it to the editor")
        .shows("Save as");
    window.keys("Escape").shows("All methods");
    window.keys("Escape Escape").shows("Press an arrow key");
}

#[test]
fn every_lesson_fits_a_small_window() {
    let home = Home::new();
    let mut window = lab(&home);
    window.resize(800.0, 600.0);
    for lesson in Course::built_in().lessons() {
        window.keys("n").shows(&lesson.title).clips_nothing();
    }
}

#[test]
fn a_typed_heuristic_changes_the_search_and_its_faults_are_told() {
    let home = Home::new();
    let mut window = lab(&home);
    window.click("your own, as dr + dc").paste("dc +");
    window.shows("at character 5").shows("5 expanded");
    window
        .keys("Enter")
        .shows("at character 5")
        .click("dc +")
        .keys("End");
    window
        .paste("dc")
        .shows("A*, h = dc +dc")
        .shows("Overestimates in")
        .shows("h too high");
    window
        .keys("ctrl+a")
        .paste("0")
        .shows("Admissible.")
        .shows("Consistent.")
        .lacks("5 expanded,");
    window
        .keys("ctrl+a")
        .paste("1/dc")
        .shows("The heuristic is infinite at [0,4].");
    window
        .click("typed")
        .click("octile")
        .shows("A*, octile")
        .lacks("1/dc");
}

#[test]
fn a_step_is_taken_a_line_at_a_time_beside_its_code() {
    let home = Home::new();
    let mut window = lab(&home);
    window
        .keys("Home Down")
        .shows("n = pop the lowest g + h")
        .shows("|empty|");
    window
        .keys("Down Down")
        .shows("2 of 3: the way to [1,1]")
        .shows("[1,1]+")
        .lacks("[2,0]");
    window
        .keys("Up")
        .lacks("[1,1]+")
        .keys("Right")
        .shows("Popped [1,1]");
}

#[test]
fn the_tree_is_linked_to_the_board_and_the_search_runs_until_a_picked_cell() {
    let home = Home::new();
    let mut window = lab(&home);
    window
        .keys("r")
        .click("1,2")
        .shows("3 expanded")
        .lacks("|1,4|");
    window
        .click("Run until")
        .click("a cell is opened")
        .shows("Click a cell");
    window
        .drag(&[window.cell(7, [0, 3])])
        .wait(3.0)
        .shows("4 expanded")
        .shows("|1,4|");
    window.keys("i").shows("[0,3] is never improved");
}

#[test]
fn an_answer_and_a_file_of_lessons_are_opened_from_the_menu() {
    let home = Home::new();
    let mut window = lab(&home);
    let mut open = |item: &str, name: &str, text: &str| {
        std::fs::write(home.path(name), text).unwrap();
        window
            .click("Lessons")
            .click(item)
            .paste(home.path(name).to_str().unwrap())
            .wait(4.0)
            .text()
    };
    let shown = open("Open a student's answer", "ann.txt", "1,0\n1,1\n0,1\n");
    assert!(
        shown.contains("Wrong at step 3: [0,1] is open, but") && shown.contains("2 expanded"),
        "{shown}"
    );
    let lesson = "[[lesson]]\ntitle = 'Week 3'\nmap = 'S.G'";
    let shown = open("Open a file of lessons", "own.toml", lesson);
    assert!(
        shown.contains("Week 3|1/1") && !shown.contains("Wrong at"),
        "{shown}"
    );
    let shown = open(
        "Open a file of lessons",
        "bad.toml",
        &lesson.replace('G', "."),
    );
    assert!(
        shown.contains("bad.toml: line 3") && shown.contains("Week 3"),
        "{shown}"
    );
    window
        .click("Lessons")
        .click("The built-in lessons")
        .shows("How A* chooses");
}

#[test]
fn under_the_largest_text_a_race_has_the_width_of_the_window() {
    let home = Home::new();
    let mut window = lab(&home);
    let board_width = |window: &Driver| 7.0 * (window.cell(7, [0, 1]) - window.cell(7, [0, 0])).x;
    window
        .resize(640.0, 400.0)
        .keys("v")
        .shows("|Dijkstra|")
        .shows("|A*|")
        .clips_nothing();
    assert!(board_width(&window) > 270.0);
    window.keys("p").shows("Second").clips_nothing();
    assert!(board_width(&window) > 230.0);
}

#[test]
fn goals_and_cells_to_avoid_are_marked_on_the_board() {
    let home = Home::new();
    let mut window = lab(&home);
    window
        .click("Query")
        .click("Or the closest cell")
        .click("Add");
    window.drag(&[[0, 1], [0, 2]].map(|at| window.cell(7, at)));
    window
        .shows("cost 2")
        .click("Clear")
        .shows("cost 4")
        .keys("1");
    window.drag(&[[0, 3], [3, 3]].map(|at| window.cell(7, at)));
    window.shows("cost 2 to the closest cell");
}
