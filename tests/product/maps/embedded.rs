//! Grids within source code, and within JSON of other programs' design.

use astar_chase::formats::{Loaded, ReadOptions, Remedy};
use serde_json::{Map, Value, json};

use super::{assert_refused, drawn, maps, read_with, respelled, says, walls_of};

fn read(text: &str, level: Option<&str>) -> Loaded {
    let options = ReadOptions {
        level: level.map(Into::into),
        ..ReadOptions::default()
    };
    read_with("m", text, &options, &[]).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn nested(map: &str, cell: impl Fn(bool) -> Value) -> Vec<Vec<Value>> {
    let row = |row: &str| row.chars().map(|mark| cell(mark == '#')).collect();
    map.lines().map(row).collect()
}

#[test]
fn json_may_list_the_cells_or_give_each_an_object() {
    for map in maps() {
        let flat = nested(&map, |is_wall| json!(u8::from(is_wall))).concat();
        let objects = nested(&map, |is_wall| json!({"seen": false, "isWall": is_wall}));
        let keyed = |values: Vec<Value>| {
            let keys = (0..).map(|index| format!("{index:02}"));
            Value::Object(Map::from_iter(keys.zip(values)))
        };
        let rows = map.lines().map(|row| json!({"row": walls_of(row)}));
        for file in [
            json!({"width": 21, "height": 15, "data": flat}),
            json!({"grid": flat, "rows": 15.0, "columns": 21.0}),
            json!(objects),
            json!({"cols": 21, "rows": 15, "cells": objects.concat()}),
            json!({"grid": nested(&map, |is_wall| json!({"walkable": !is_wall}))}),
            json!(nested(
                &map,
                |is_wall| json!({"type": if is_wall { "wall" } else { "path" }})
            )),
            keyed(objects.into_iter().map(keyed).collect()),
            rows.collect(),
        ] {
            for text in [file.to_string(), format!("{file:#}")] {
                let loaded = read(&text, None);
                assert_eq!(drawn(&loaded.level), walls_of(&map), "{text}");
                assert_ne!(loaded.notes, []);
            }
        }
    }
    let short = json!({"width": 4, "height": 3, "data": vec![0; 11]});
    assert_refused(
        "m",
        short.to_string(),
        "no list of \"width\" times \"height\"",
    );
}

#[test]
fn a_start_and_an_end_make_no_request() {
    let file = json!({"grid": [[2, 1, 0], [0, 0, 3]], "start": [0, 0], "end": [1, 2]});
    assert_eq!(drawn(&read(&file.to_string(), None).level), "P#./..X");
    let file = json!({"grid": [[0, 1, 0], [0, 0, 0]], "start": [0, 2], "end": [1, 0]});
    assert_eq!(drawn(&read(&file.to_string(), None).level), ".#P/X..");
    let file = json!({"grid": [[0, 1, 0], [0, 0, 0]], "start": {"col": 1, "row": 1}, "end": {"col": 0, "row": 1}});
    assert_eq!(drawn(&read(&file.to_string(), None).level), ".#./XP.");
    let file = json!({"grid": [[0, 1, 0], [0, 0, 0]], "start": [0, 2], "end": [0, 1]});
    let walled = read(&file.to_string(), None);
    assert!(drawn(&walled.level) == ".#P/..." && says(&walled, "left out"));
}

#[test]
fn rooms_may_name_their_walls_in_any_way() {
    let rooms = [0xd, 5, 5, 3, 9, 5, 5, 6, 0xc, 5, 5, 7];
    let rooms = rooms.map(|room| [1, 2, 4, 8].map(|side| room & side != 0));
    let named = |[up, right, down, left]: [bool; 4]| json!({"WallUp": up, "wallRight": right, "hasBottomWall": down, "wall_left": left});
    for file in [
        json!(rooms.map(named)),
        json!({"cells": rooms.map(|walls| json!({"walls": walls, "seen": true}))}),
    ] {
        assert_eq!(
            drawn(&read(&file.to_string(), None).level),
            "#########/#.......#/#######.#/#.......#/#.#######/#.......#/#########"
        );
    }
}

#[test]
fn a_grid_is_found_in_any_amount_of_code() {
    let code = "if (count > limit) {\n  report(count, \"too many\");\n}\n".repeat(120);
    for map in maps() {
        let table = respelled(&map, ["1", "0", "0", "0"], ", ", "  ROW, // a row");
        let lists = respelled(&map, ["1", "0", "0", "0"], ",", "[ROW],");
        let printed = respelled(&map, ["#", ".", ".", "."], "", "print(\"ROW\")");
        let drawing = respelled(&map, ["#", ".", ".", "."], "", "ROW");
        for text in [
            format!("{code}int maze[] = {{\n{table}}};\n{code}"),
            format!("<!DOCTYPE html>\n<html><script>\nlet m = [\n{lists}];\n</script></html>"),
            format!(
                "return {{\nversion = \"1.5\",\ngrid = {{\nwidth = 8 }},\ndata = {{\n{table}}}\n}}"
            ),
            format!("print(\"Welcome to the maze\")\n{printed}print(\"Good luck!\")"),
            format!("{code}/* An example:\n{drawing}*/\n"),
        ] {
            assert_eq!(drawn(&read(&text, None).level), walls_of(&map), "{text}");
        }
    }
}

#[test]
fn several_arrays_are_levels_and_each_item_is_a_row() {
    let text = "const LEVELS = [\n [\n  \"######\",\n  \"#P  X#\",\n  \"######\"\n ],\n \
        [\n  \"#lock###\",\n  \"        \",\n  \"#P.##.X#\",\n  \"########\"\n ]\n];";
    let largest = read(text, None);
    assert_eq!(drawn(&largest.level), "#....###/......../#P.##.X#/########");
    assert!(says(&largest, "holds 2 arrays"));
    assert_eq!(
        largest.notes[0].remedy,
        Some(Remedy::Level(vec!["0".into()]))
    );
    assert_eq!(drawn(&read(text, Some("0")).level), "######/#P..X#/######");
}

#[test]
fn the_grid_is_told_from_what_else_a_file_lists() {
    let rows = json!([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]]);
    let (flat, none) = (
        json!([1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 0, 1]),
        json!(vec![10; 12]),
    );
    let strings = json!(["####", "#..#", "##.#"]);
    let by_columns = (0..12).map(|index| {
        let (x, y) = (index / 3, index % 3);
        json!({"x": x, "y": y, "wall": rows[y][x]})
    });
    let kinds = nested(
        "####\n#..#\n##.#",
        |is_wall| json!({"type": if is_wall { "wall" } else { "floor" }}),
    );
    let bats = vec![vec![json!({"type": "bat"}); 3]; 3];
    for file in [
        json!({"width": 4, "height": 3, "maze": rows, "seen": vec![0; 12]}),
        json!({"map": rows, "waves": bats}),
        json!({"width": 4, "height": 3, "floor": none, "walls": flat}),
        json!({"width": 4, "height": 3, "layers": [{"name": "ground", "data": none}, {"name": "walls", "data": flat}]}),
        json!({"type": "maze", "tiles": kinds, "waves": bats}),
        json!({"levels": [{"map": strings}, {"map": strings}]}),
        json!({"grid": ["####", "#..#", "##.#", ""]}),
        json!(["4 3", "####", "#..#", "##.#"]),
        by_columns.collect(),
    ] {
        assert_eq!(
            drawn(&read(&file.to_string(), None).level),
            "####/#..#/##.#",
            "{file}"
        );
    }
    for code in [
        "m = {\n {1,1,1,1}, -- the top\n {1,0,0,1}, -- a room\n {1,1,0,1},\n}",
        "m = [\n [1,1,1,1], # see [a, b, c]\n #[0,0,0,0],\n [1,0,0,1],\n [1,1,0,1],\n]",
        "m = [\n [1,1,1,1],\n //[0,0,0,0],\n [1,0,0,1],\n [1,1,0,1],\n]",
    ] {
        assert_eq!(drawn(&read(code, None).level), "####/#..#/##.#", "{code}");
    }
}

#[test]
fn objects_may_mark_the_ends_and_must_make_even_rows() {
    let cell = |mark: char| json!({"isWall": mark == '#', "isStart": mark == 'P', "isFinish": mark == 'X'});
    let file =
        |rows: [&str; 3]| json!(rows.map(|row| Vec::from_iter(row.chars().map(cell)))).to_string();
    assert_eq!(
        drawn(&read(&file(["P#.", ".#.", "..X"]), None).level),
        "P#./.#./..X"
    );
    assert_refused(
        "m",
        file(["P#.", ".#", "...X"]),
        "row 1 has 2 cells, but row 0 has 3",
    );
    assert_refused("m", "[null,[1,1,1],[1,0,1],[1,1,1]]", "column 5");
    assert_refused("m", "<html>\n<ul>\n</ul>\n</html>", "no array of rows");
}
