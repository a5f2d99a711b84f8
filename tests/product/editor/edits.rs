//! Tools and undo, without a window.

use astar_chase::editor::{Area, Edge, Editor, Mirror, Resize, Shape, Thing};
use astar_chase::formats::native;
use astar_chase::grid::{Cell, Grid, Moves, Tile};
use astar_chase::level::{EnemyKind, EnemySpawn, Level};
use astar_chase::search::Regions;
use proptest::prelude::*;

fn editor(rows: &[&str]) -> Editor {
    let text = format!("version = 1\ngrid = '''\n{}\n'''", rows.join("\n"));
    Editor::new(native::read(&text).unwrap())
}

#[track_caller]
fn assert_drawn(actual: &Editor, rows: &[&str]) {
    assert_eq!(actual.level(), editor(rows).level());
}

fn line(from: [u16; 2], to: [u16; 2], width: u16) -> Shape {
    let (from, to) = (from.into(), to.into());
    Shape::Line { from, to, width }
}

fn rectangle(from: [u16; 2], to: [u16; 2], solid: bool) -> Shape {
    let (from, to) = (from.into(), to.into());
    Shape::Rectangle { from, to, solid }
}

fn enemy() -> Thing {
    Thing::Enemy(EnemySpawn::new(EnemyKind::AStar, Cell::default()))
}

#[test]
fn shapes_cover_their_cells_and_stop_at_the_edge() {
    for (shape, expected) in [
        (line([0, 0], [2, 3], 1), ["##..", ".##.", "..##"]),
        (line([2, 3], [2, 3], 3), ["....", "..##", "..##"]),
        (line([0, 0], [0, 1], 2), ["###.", "###.", "...."]),
        (rectangle([2, 3], [0, 0], false), ["####", "#..#", "####"]),
        (rectangle([0, 3], [2, 1], true), [".###", ".###", ".###"]),
    ] {
        let mut editor = editor(&["...."; 3]);
        editor.paint(&[shape], Tile::WALL);
        assert_drawn(&editor, &expected);
    }
}

#[test]
fn walls_and_the_eraser_remove_things_but_floor_does_not() {
    let mut editor = editor(&["P*EX", "5#*E"]);
    editor.paint(&[line([0, 0], [0, 3], 1)], Tile::FLOOR);
    assert_drawn(&editor, &["P*EX", "5#*E"]);
    editor.paint(&[line([0, 0], [0, 2], 1)], Tile::WALL);
    editor.erase(&[line([1, 0], [1, 2], 1)]);
    assert_drawn(&editor, &["###X", "...E"]);
}

#[test]
fn things_replace_each_other_and_move_only_to_free_ground() {
    let mut editor = editor(&["P#*.", "E.X."]);
    editor.place(&Thing::Player, Cell::new(0, 1)).unwrap();
    editor.place(&Thing::Pickup, Cell::new(1, 2)).unwrap();
    assert!(!editor.shift(Cell::new(1, 0), Cell::new(0, 2)));
    assert!(!editor.shift(Cell::new(1, 0), Cell::new(2, 0)));
    assert!(editor.shift(Cell::new(1, 0), Cell::new(1, 3)));
    assert!(editor.shift(Cell::new(1, 2), Cell::new(0, 0)));
    assert_drawn(&editor, &["*P*.", "...E"]);
}

#[test]
fn strewing_fills_only_free_floor() {
    let mut strewn = editor(&["P.#*.E."]);
    let cells = (0..8).rev().chain([1]).map(|col| Cell::new(0, col));
    assert_eq!(
        strewn.strew(&Thing::Pickup, cells),
        Ok(Some(Cell::new(0, 1)))
    );
    assert_drawn(&strewn, &["P*#**E*"]);
    assert!(strewn.level().pickups.is_sorted_by(|a, b| a < b));
}

#[test]
fn enemies_stop_at_their_limit() {
    let mut level = Level::new(Grid::new(200, 200).unwrap());
    let cells = level.grid.cells().take(Level::MAX_ENEMIES);
    level.enemies = cells
        .map(|at| EnemySpawn::new(EnemyKind::Swarm, at))
        .collect();
    let mut editor = Editor::new(level);
    assert!(editor.place(&enemy(), Cell::new(199, 0)).is_err());
    assert!(editor.place(&enemy(), Cell::new(0, 0)).is_ok());
    assert_eq!(editor.level().enemies.len(), Level::MAX_ENEMIES);
}

#[test]
fn resizing_works_at_any_side_and_says_what_it_removes() {
    for (size, edges, expected, removed) in [
        (
            [3, 2],
            [Edge::Last; 2],
            &["P#", "3.", ".."][..],
            "the goal and an enemy",
        ),
        ([3, 2], [Edge::First; 2], &["..", "#X", ".E"], "the player"),
        (
            [4, 5],
            [Edge::Both; 2],
            &[".....", ".P#X.", ".3.E.", "....."],
            "nothing",
        ),
    ] {
        let (mut editor, resize) = (editor(&["P#X", "3.E"]), Resize { size, edges });
        let foreseen = resize.removes(editor.level());
        assert_eq!(editor.resize(resize).unwrap(), foreseen);
        assert_eq!(foreseen.unwrap_or_default().to_string(), removed);
        assert_drawn(&editor, expected);
        assert!(
            editor
                .resize(Resize {
                    size: [2, 4097],
                    edges
                })
                .is_err()
        );
    }
}

#[test]
fn a_moved_area_uncovers_what_it_passes_and_keeps_the_order_of_enemies() {
    let mut editor = editor(&["E#*..", "P3.E."]);
    let mut area = Area::between(Cell::new(0, 0), Cell::new(0, 1));
    area = editor.move_area(area, [0, 1]);
    assert_drawn(&editor, &[".E#..", "P3.E."]);
    assert_eq!(editor.covered().unwrap().to_string(), "a pickup");
    area = editor.move_area(area, [-4, 9]);
    editor.mirror(area, Mirror::LeftRight);
    assert_drawn(&editor, &["..*#E", "P3.E."]);
    editor.undo();
    assert_drawn(&editor, &["E#*..", "P3.E."]);
}

#[test]
fn a_paste_brings_the_player_only_if_there_is_none() {
    let mut editor = editor(&["P#..", "*E.."]);
    let left = Area::between(Cell::new(0, 0), Cell::new(1, 1));
    let clip = editor.copy(left);
    let right = editor.paste(&clip, Cell::new(1, 3)).unwrap();
    assert_drawn(&editor, &["P#.#", "*E*E"]);
    editor.erase(&[left.shape()]);
    editor.paste(&clip, right.first).unwrap();
    editor.mirror(right, Mirror::TopBottom);
    assert_drawn(&editor, &["..*E", "..P#"]);
}

#[test]
fn a_new_pace_keeps_arrivals_at_their_second() {
    let mut editor = editor(&["PE"]);
    editor.edit().enemies[0].arrives = 50;
    editor.set_pace(4);
    assert_eq!(editor.level().enemies[0].arrives, 20);
}

#[test]
fn a_stroke_is_one_step_and_no_change_is_none() {
    let mut editor = editor(&["#.."]);
    let start = editor.revision();
    editor.paint(&[line([0, 0], [0, 0], 1)], Tile::WALL);
    editor.commit();
    assert_eq!((editor.revision(), editor.can_undo()), (start, false));
    for col in 1..3 {
        editor.paint(&[line([0, col], [0, col], 1)], Tile::WALL);
    }
    let painted = editor.revision();
    editor.undo();
    assert_drawn(&editor, &["#.."]);
    editor.fill(Cell::new(0, 0), Tile::FLOOR);
    editor.commit();
    assert!(!editor.can_redo() && ![start, painted].contains(&editor.revision()));
}

/// Makes the edit that `numbers` stand for.
fn apply(editor: &mut Editor, [kind, a, b, c, d]: [u16; 5]) {
    let grid = &editor.level().grid;
    let at = |row, col| [row % grid.rows() as u16, col % grid.cols() as u16];
    let (from, to) = (at(a, b), at(c, d));
    let tile = Tile::with_cost((a % 4) as u8).unwrap_or(Tile::WALL);
    let things = [Thing::Player, Thing::Goal, Thing::Pickup, enemy()];
    let edges = [a, b].map(|choice| [Edge::First, Edge::Last, Edge::Both][usize::from(choice % 3)]);
    let area = Area::between(from.into(), to.into());
    match kind % 12 {
        9 => _ = editor.move_area(area, [i32::from(a % 5) - 2, i32::from(b % 5) - 2]),
        10 => editor.mirror(
            area,
            [Mirror::LeftRight, Mirror::TopBottom][usize::from(a % 2)],
        ),
        11 => _ = editor.paste(&editor.copy(area), to.into()),
        0 => editor.paint(&[line(from, to, 1 + b % 3)], tile),
        1 => editor.paint(&[rectangle(from, to, b % 2 == 0)], Tile::WALL),
        2 => editor.fill(to.into(), tile),
        3 => editor.erase(&[line(from, to, 2)]),
        4 => {
            _ = editor
                .resize(Resize {
                    size: [a, b].map(|side| usize::from(1 + side % 20)),
                    edges,
                })
                .unwrap()
        }
        5 => _ = editor.shift(editor.level().player.unwrap_or_default(), to.into()),
        _ => editor
            .place(&things[usize::from(a % 4)], to.into())
            .unwrap(),
    }
    editor.commit();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: prop::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn undo_and_redo_visit_every_state_and_each_can_be_saved(
        edits in prop::collection::vec(any::<[u16; 5]>(), 1..40),
    ) {
        let mut editor = editor(&["............"; 12]);
        let state = |editor: &Editor| (editor.revision(), editor.level().clone());
        let mut states = vec![state(&editor)];
        for edit in edits {
            apply(&mut editor, edit);
            prop_assert_eq!(&native::read(&native::write(editor.level())).unwrap(), editor.level());
            states.push(state(&editor));
        }
        states.dedup();
        for earlier in states.iter().rev().skip(1) {
            editor.undo();
            prop_assert_eq!(&state(&editor), earlier);
        }
        prop_assert!(!editor.can_undo());
        for later in &states[1..] {
            editor.redo();
            prop_assert_eq!(&state(&editor), later);
        }
    }

    #[test]
    fn a_fill_covers_exactly_one_region(
        walls in prop::collection::vec(prop::bool::weighted(0.35), 13 * 17),
        start in 0..13 * 17usize,
    ) {
        let tiles = walls.iter().enumerate().map(|(at, &wall)| Tile::wall_if(wall && at != start));
        let grid = Grid::from_tiles(13, 17, tiles.collect()).unwrap();
        let (start, mud) = (grid.cell_at(start), Tile::with_cost(5).unwrap());
        let regions = Regions::new(&grid, &Moves::Four);
        let mut editor = Editor::new(Level::new(grid.clone()));
        editor.fill(start, mud);
        for cell in grid.cells() {
            let expected = if regions.connected(start, cell) { mud } else { grid.tile(cell) };
            prop_assert_eq!(editor.level().grid.tile(cell), expected);
        }
    }
}
