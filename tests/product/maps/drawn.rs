//! Grids of characters and numbers, as people save and type them.

use astar_chase::formats::Scenario;
use astar_chase::grid::{Cell, Moves};

use super::{assert_refused, drawn, level, read_with};

const MAZE: &str = "#P#../#...#/##.X#";

#[track_caller]
fn assert_all_read_as(expected: &str, name: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(drawn(&level(name, text)), expected, "{text}");
    }
}

#[test]
fn the_start_mark_picks_the_dialect() {
    let goals = [
        "#P#..\n#...#\n##.X#",
        "%s%  \n%   %\n%% e%",
        "█S█..\n█...█\n██.T█",
        "#A#\n#   #\n## B#",
    ];
    assert_all_read_as(MAZE, "m.txt", &goals);
    assert_all_read_as("PE.E/#*.X", "m.txt", &["PE G\n#* X", "pe.g   \n#*.x\t"]);
}

#[test]
fn what_surrounds_a_grid_changes_nothing() {
    let grids = [
        "#P#..\n#...#\n##.X#\n",
        "1,2,1,0,0\n1,0,0,0,1\n1,1,0,3,1\n",
        "1 S 1 0 0\n1 0 0 0 1\n1 1 0 F 1\n",
        "12100\n10001\n11031\n",
        "[[1,2,1,0,0],\n[1,0,0,0,1],\n[1,1,0,3,1]]\n",
        "type octile\nheight 3\nwidth 5\nmap\n@.@..\n@...@\n@@..@\n",
    ];
    let titles = [
        "Stage",
        "Level 1",
        "# My maze\n#\n# by me",
        "Maze\n====",
        "##########\n# Maze 1 #\n##########\n",
        "```",
        "[Level 2]",
    ];
    for grid in grids {
        let clean = level("m.txt", grid);
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{grid}")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let mut files: Vec<Vec<u8>> = vec![
            format!("\u{feff}{grid}").into(),
            grid.replace('\n', "\r\n").into(),
            grid.replace('\n', "\r").into(),
            format!("\n\n{}", grid.replace('\n', " \n\n")).into(),
            format!("{grid}\nLegend: # is a wall, 1 too.\n").into(),
            [b"Labyrinthe d'\xe9t\xe9\n", grid.as_bytes()].concat(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        files.extend(titles.map(|title| format!("{title}\n{grid}").into()));
        for file in files {
            assert_eq!(
                level("m.txt", &file),
                clean,
                "{}",
                String::from_utf8_lossy(&file)
            );
        }
    }
}

#[test]
fn a_full_line_of_spaces_is_floor_where_spaces_are() {
    assert_eq!(drawn(&level("m.txt", "P #\n   \n# X\n")), "P.#/.../#.X");
}

#[test]
fn a_grid_that_is_broken_is_an_error_at_its_place() {
    for (text, expected) in [
        (
            "#P###\nsome words\n#####",
            "line 2, column 1: this line is no row",
        ),
        ("0,1,0\n0,1,0\n0", "line 3, column 2: this row has 1 cells"),
        (
            "4 3\n0 1 0 0\n0 1 0 0",
            "line 1, column 1: this line says 4 wide and 3 high",
        ),
        ("just some words", "no grid found"),
        (" \n", "the file is empty"),
    ] {
        assert_refused("m.txt", text, expected);
    }
}

#[test]
fn pac_man_layouts_have_ghosts_and_food() {
    assert_eq!(
        drawn(&level("m.lay", "%%%%%%\n%P.o1%\n% .G %")),
        "######/#P**E#/#.*E.#"
    );
    assert_all_read_as("#####/#P.X#/#####", "m.lay", &["@@@@@\n@A F@\n@@@@@"]);
    assert_all_read_as("#P.*X#", "m.lay", &["%P o.%"]);
    assert_all_read_as("#P.X#", "m", &["%P .%", "%P.X%"]);
}

#[test]
fn numeric_grids_take_any_separator() {
    let one = "1.000000000000000000e+00";
    let numpy = format!("{one} 2.0e+00 {one} 0.0 0.0\n{one} 0. 0. 0. {one}\n1 1 0 3. 1");
    let tables = [
        "1;2;1;0;0;\n1;0;0;0;1;\n1;1;0;3;1;",
        "1\t2\t1\t0\t0\n1\t0\t0\t0\t1\n1\t1\t0\t3\t1",
        "\"1\",\"s\",\"1\",\"0\",\"0\"\n1, 0, 0, 0, 1\n,,,,\n1,1,0,f,1",
        "sep=;\n1,0;2,0;1,0;0,0;0,0\n1,0;0,0;0,0;0,0;1,0\n1,0;1,0;0,0;3,0;1,0",
        "5 3\n1 2 1 0 0\n1 0 0 0 1\n1 1 0 3 1",
        "3 5\n12100\n10001\n11031",
        "2024-01-03\n1,2,1,0,0\n1,0,0,0,1\n1,1,0,3,1",
        ",0,1,2,3,4\n0,1,2,1,0,0\n1,1,0,0,0,1\n2,1,1,0,3,1",
        "0,1,2,3,4\n1,2,1,0,0\n1,0,0,0,1\n1,1,0,3,1",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n\"r1\",1,2,1,0,0\n\"r2\",1,0,0,0,1\n\"r3\",1,1,0,3,1",
        "[[1 2 1 0 0]\n [1 0 0 0 1]\n [1 1 0 3 1]]",
        "#,P,#,.,.\n#,.,.,.,#\n#,#,.,X,#",
        "# P # . .\n# . . . #\n# # . X #",
        &numpy,
    ];
    assert_all_read_as(MAZE, "m.csv", &tables);
}

#[test]
fn numbers_are_cells_whenever_they_can_be() {
    assert_all_read_as("PX/../../..", "m.txt", &["2 3\n0 0\n0 0\n0 0"]);
    assert_all_read_as("P./../.X", "m.txt", &["2 3\n2 0\n0 0\n0 3"]);
    assert_all_read_as(".#P/...", "m.txt", &["3 2\n0;1;2\n0;0;0"]);
    assert_all_read_as(".#PX/....", "m.txt", &["0,1,2,3\n0,0,0,0"]);
}

#[test]
fn json_holds_rows_or_a_request() {
    let files = [
        r#"[[1,"S",1,0,0],[true,0.0,false,"0",1],[1,1,0,"F",1]]"#,
        r###"["#P#..","#...#","##.X#"]"###,
        r#"{"grid":[[1,0,2,0,0],[-1,0,0,0,300],[3,1,0,0,1]],"start":[0,1],"goal":[2.0,"3"],"x":1}"#,
        "// my request\n{\"grid\":[[1,2,1,0,0],[1,0,0,0,1],[1,1,0,3,1]]}",
    ];
    assert_all_read_as(MAZE, "m.json", &files);
    let request = level(
        "m",
        r#"{"grid":[[0,0]],"costs":[[1,7]],"start":[0,0],"goal":[0,1],"moves":8}"#,
    );
    assert_eq!(
        (request.grid.tile(Cell::new(0, 1)).cost(), request.moves),
        (Some(7), Moves::Eight)
    );
    for (moves, expected) in [
        ("4.0", Moves::Four),
        ("[[1,2],[2,1]]", "1,2;2,1".parse().unwrap()),
    ] {
        let body = format!(r#"{{"grid":[[0,0]],"start":[0,0],"goal":[0,1],"moves":{moves}}}"#);
        assert_eq!(level("m", body).moves, expected);
    }
    assert_refused("m.json", "[[0,1],\n[0,", "line 2, column 3: EOF");
    assert_refused("m.json", "[[0,1],[0]]", "row 1 of the grid has 1 cells");
    assert_refused(
        "m.json",
        r#"{"grid":[[0]],"start":[0,1]}"#,
        "start [0,1] is outside",
    );
    assert_refused("m.json", r#"{"name":"x"}"#, "no map");
}

#[test]
fn moving_ai_maps_are_eight_way_and_keep_to_their_header() {
    let map = |rows| format!("type octile\nheight 2\nwidth 4\nmap\n{rows}");
    let read = level("m.map", map(".GS@\nOTW.\n"));
    assert_eq!(
        (drawn(&read).as_str(), read.moves),
        ("...#/###.", Moves::Eight)
    );
    assert_refused("m.map", map("....\n"), "ends after 1 rows");
    assert_refused("m.map", map("....\n..\n"), "line 6, column 3");
    assert_refused("m.map", map("....\n....\n....\n"), "line 7, column 1");
}

#[test]
fn scenarios_turn_x_and_y_into_cells() {
    let text =
        "version 1.0\r\n0\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.83\r\n1 a.map 9 8 0 0 5 0 5\r\n\r\n";
    let queries = Scenario::read(text.as_bytes()).unwrap().queries;
    let first = queries[0];
    assert_eq!(
        (queries.len(), first.line, first.map_rows, first.map_cols),
        (2, 2, 8, 9)
    );
    assert_eq!(
        (first.start, first.goal, first.length),
        (Cell::new(2, 1), Cell::new(4, 3), 2.83)
    );
    let error = Scenario::read(b"version 1\n0 a.map 9 8 0 x 5 0 5").unwrap_err();
    assert!(
        error.to_string().starts_with("line 2, column 15"),
        "{error}"
    );
}

#[test]
fn sizes_past_the_limits_are_refused_by_name() {
    for text in [
        "#".repeat(4097),
        "#\n".repeat(4097),
        "0\n".repeat(20_000),
        "0,".repeat(4097),
        format!("[[{}0]]", "0,".repeat(4096)),
        format!("[[0,1,0],[0,0,0],{}[0]]", "[0],".repeat(4096)),
        "type octile\nheight 99999999\nwidth 99999999\nmap\n".into(),
        "P5 60000 60000 255\n".into(),
    ] {
        assert_refused("m", text, "4096");
    }
    assert_refused(
        "m",
        format!("#{}\n", "E".repeat(201)).repeat(100),
        "20000 enemies",
    );
    assert_eq!(level("m", "#".repeat(4096)).grid.cols(), 4096);
}

#[test]
fn the_examples_in_the_manual_are_maps() {
    let blocks = include_str!("../../../docs/maps.md")
        .split("```")
        .skip(1)
        .step_by(2);
    let examples = blocks
        .filter_map(|block| block.split_once('\n'))
        .filter(|&(language, _)| language != "sh");
    let formats: Vec<String> = examples
        .map(|(_, text)| {
            read_with("m", text, &Default::default(), &[])
                .unwrap()
                .format
                .to_string()
        })
        .collect();
    assert_eq!(formats.join(" "), "level text");
}

#[test]
fn an_indent_that_becomes_floor_is_said() {
    let notes = |text| {
        let loaded = read_with("m.txt", text, &Default::default(), &[]).unwrap();
        Vec::from_iter(loaded.notes.into_iter().map(|note| note.message))
    };
    assert_eq!(
        notes("  #P#..\n  #...#\n  ##.X#\n"),
        ["every row is indented by 2, and those spaces are read as cells"]
    );
    assert!(notes("  #P#..\n#.....#\n  ##.X#\n").is_empty());
}
