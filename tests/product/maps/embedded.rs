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
        let drawing = respelled(&map, ["#", ".", ".", "."], "", "ROW");
        for text in [
            format!("{code}int maze[] = {{\n{table}}};\n{code}"),
            format!("<!DOCTYPE html>\n<html><script>\nlet m = [\n{lists}];\n</script></html>"),
            format!(
                "return {{\nversion = \"1.5\",\ngrid = {{\nwidth = 8 }},\ndata = {{\n{table}}}\n}}"
            ),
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
