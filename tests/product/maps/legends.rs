//! Grids whose symbols are not the documented ones, and the legend that a user gives.

use astar_chase::formats::{Loaded, ReadOptions, Remedy};

use super::{assert_refused, drawn, maps, read_with, respelled, says};

fn given(text: &str, legend: &[&str]) -> Loaded {
    let legend = legend.iter().map(|given| given.parse().unwrap()).collect();
    let options = ReadOptions {
        legend,
        ..ReadOptions::default()
    };
    read_with("m", text, &options, &[]).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn read(text: &str) -> Loaded {
    given(text, &[])
}

#[test]
fn a_map_reads_the_same_in_any_symbols_and_says_so() {
    let alphabets = [
        ["X", " ", "S", "E"],
        ["*", " ", "S", "E"],
        ["0", " ", "S", "G"],
        ["X", "O", "A", "B"],
        ["#", "-", "S", "G"],
        ["W", ".", "@", "E"],
        ["*", "0", "S", "F"],
        ["k", "q", "S", "E"],
        ["q", "k", "S", "E"],
        ["+", "_", "^", "G"],
        ["⬛", "⬜", "🟩", "🟥"],
        ["🌲", "🟫", "🐭", "🧀"],
        ["7", "4", "S", "E"],
        ["▓", "░", "S", "E"],
        ["1", "0", "x", "Y"],
        ["#", " ", "I", "M"],
        ["#", ".", "A", "Z"],
        ["#", " ", "P", "S"],
    ];
    let layouts = [
        ("", "ROW"),
        (",", "ROW"),
        (";", "ROW;"),
        ("\t", "ROW"),
        (" ", "ROW"),
        ("", "  \"ROW\","),
        ("', '", "    ['ROW'],"),
    ];
    for map in maps() {
        for (symbols, (between, frame)) in alphabets
            .iter()
            .flat_map(|&symbols| layouts.map(|layout| (symbols, layout)))
        {
            let text = respelled(&map, symbols, between, frame);
            let loaded = read(&text);
            assert_eq!(
                drawn(&loaded.level),
                map.trim_end().replace('\n', "/"),
                "{text}{:?}",
                loaded.notes
            );
            assert!(says(&loaded, " as "), "{text}");
            let counted: usize = loaded.legend.iter().filter_map(|entry| entry.count).sum();
            assert_eq!(counted, 15 * 21);
        }
    }
}

#[test]
fn the_documented_marks_need_no_note() {
    for map in maps() {
        for (symbols, between) in [
            (["#", ".", "P", "X"], ""),
            (["%", " ", "S", "E"], ""),
            (["1", "0", "2", "3"], ","),
        ] {
            let text = respelled(&map, symbols, between, "ROW");
            assert_eq!(read(&text).notes, [], "{text}");
        }
    }
}

#[test]
fn where_one_may_be_the_floor_the_documented_reading_stands_with_its_remedy() {
    for map in maps() {
        let text = respelled(&map, ["0", "1", "S", "F"], ",", "ROW");
        let loaded = read(&text);
        assert_eq!(loaded.level.grid.wall_count(), text.matches('1').count());
        let [note] = &loaded.notes[..] else {
            panic!("{text}{:?}", loaded.notes)
        };
        assert!(note.is_doubt);
        assert_eq!(note.remedy, Some(Remedy::Legend("floor=1".parse().ok())));
        for legend in ["floor=1", "wall=0"] {
            assert_eq!(
                drawn(&given(&text, &[legend]).level),
                map.trim_end().replace('\n', "/")
            );
        }
    }
}

#[test]
fn each_kind_of_file_gives_its_grid() {
    for (text, expected) in [
        (
            "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+",
            "#######/#P....#/####..#/#X....#/#######",
        ),
        (
            "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o",
            "#########/#.P.....#/#####...#/#.X.....#/#########",
        ),
        ("┌─┬─┐\n│S╵E│\n│   │\n└───┘", "#####/#P#X#/#...#/#####"),
        (" _ _\n|_  |\n|_ _|", "#####/#...#/###.#/#...#/#####"),
        ("11111\n1PCE1\n10001\n11111", "#####/#P*X#/#...#/#####"),
        ("#####\n#@$.#\n#   #\n#####", "#####/#P*.#/#...#/#####"),
        ("..#.\n.^..\n#...", "..#./.P../#..."),
        ("SFFF\nFHFH\nFFFH\nHFFG", "P.../.#.#/...#/#..X"),
        ("S,,1,\n,,,\n,1,,F", "P.#./..../.#.X"),
        ("4,3,,\n,M,,\nS,M,M,\n,,,G", ".#../P##./...X"),
        (
            "wall,wall,wall\nstart,path,goal\nwall,wall,wall",
            "###/P.X/###",
        ),
        (
            "5 3\n0 1\n2 3\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1",
            "#P###/#...#/###X#",
        ),
        (
            "int m[2][3] = {{1,0,1}, // top\n  {1,0,0}};\nint d[] = {1, 2};",
            "#.#/#..",
        ),
        (
            "maze = [\n  [1, 0, 1],  # top\n  [1, 0, 0]\n]\nprint(maze)",
            "#.#/#..",
        ),
        ("let m = vec![vec![1, 0, 1],\n  vec![0, 0, 1]];", "#.#/..#"),
        (
            "MAZE = \"\"\"\n#S#\n#.#\n#E#\"\"\"\nprint(\"solving the maze\")",
            "#P#/#.#/#X#",
        ),
        ("{\"name\": \"m\", \"maze\": [[1,0,1],[1,0,0]]}", "#.#/#.."),
        ("3 3\n1 0 1\n0 0 1\n1 0 1\n0 1 2 1", "#P#/..#/#X#"),
        ("+,-,-,+\n|,S, ,|\n|, ,E,|\n+,-,-,+", "####/#P.#/#.X#/####"),
        ("1,0,1\n１,0,0\n1,1,0\nTotal,1,1", "#.#/#../##."),
        ("＃＃＃＃\n＃ＳＧ＃\n＃＃＃＃", "####/#PX#/####"),
        ("1111\n1r01\n10e1\n1111", "####/#P.#/#.X#/####"),
        (",S,,1,\n,,1,,\n,,,,\n,,,F,", ".P.#./..#../...../...X."),
        (",1,1,1,1,\n,1,S,,1,\n,1,1,1,1,", "####/#P.#/####"),
        ("0 0 0 0\n0 9 9 0\n0 0 9 0\n0 0 0 0", "..../.##./..#./...."),
        (
            "-1,-1,-1,-1\n12,13,14,-1\n-1,-1,25,-1\n-1,-1,-1,-1",
            "..../###./..#./....",
        ),
        (
            "m = [\n [' ', '#', ' '],\n [' ', ' ', ' '],\n ['#', '#', ' ']]",
            ".#./.../##.",
        ),
        (
            "F 220,100,0\nC 225,30,0\n\n   11111\n1111001\n1N00001\n1111111",
            "...#####/####..#./#P....#./#######.",
        ),
        ("P###X\n     \n#####", "P###X/...../#####"),
        ("_____\n#S E#\n#####", "#####/#P.X#/#####"),
        ("22222\n10001\n11111", "#####/#...#/#####"),
        (
            "m = [[1,0,1],\n [1,0,0]]\nstart = (0, 1)\nend_pos = (1, 2)",
            "#P#/#.X",
        ),
        (
            "Start: x=1, y=0\nGoal: x=0, y=1\n\n#..\n...\n..#",
            "#P./X../..#",
        ),
        (
            "0,9,9,2,-1\n10,11,11,10,-1\n10,11,11,11,11\n6,9,8,11,11",
            "####./#..#./#..../###..",
        ),
        (
            "2,2,2,2\n2,3,1,2\n2,1,4,2\n2,1,1,2\n2,2,2,2",
            "####/#P.#/#.X#/#..#/####",
        ),
        (
            "0,0,0,0\n0,255,255,0\n0,255,255,0\n0,255,0,0\n0,0,0,0",
            "####/#..#/#..#/#.##/####",
        ),
        (
            "🟦🟦🟦🟦🟦\n🟦⬛⬛⬛🟦\n🟦⬛🟦⬛🟦\n🟦🟦🟦🟦🟦",
            "#####/#...#/#.#.#/#####",
        ),
        ("m = [1 0 1;\n     1 0 0];", "#.#/#.."),
        (
            "s = \"#S.#\\n\"\n  \"#..#\\n\"\n  \"#E.#\\n\";",
            "#P.#/#..#/#X.#",
        ),
        ("# # # #\n# I 0 #\n# 0 F #\n# # # #", "####/#P.#/#.X#/####"),
        ("S..|...\n.|.|.|.\n.|...|E", "P..#.../.#.#.#./.#...#X"),
        (
            " - - \n|S  |\n -   \n|F  |\n - - ",
            "#####/#P..#/###.#/#X..#/#####",
        ),
        (
            "2 2 0 3 1\n+-+-+-+-+\n|   |   |\n+-+-+-+-+",
            "#########/#...#...#/#########",
        ),
        ("#, ,#\n#, ,#\n , , \n", "#.#/#.#/..."),
        (
            "XXxXX\nXAOOX\nXOXOX\nXOOBX\nXXXXX",
            "#####/#P..#/#.#.#/#..X#/#####",
        ),
        ("3 4\n** *\n*  *\n* **\n    \n    ", "##.#/#..#/#.##"),
        ("4 3\nXSX\nX X\nX X\nXEX", "#P#/#.#/#.#/#X#"),
        (" + - + - +\n | S   E |\n + - + - +", "#####/#P.X#/#####"),
        (
            r#"{"m": [{"row": [1,0,1]}, {"row": [1,0,0]}, {"row": [1,1,1]}]}"#,
            "#.#/#../###",
        ),
        ("P,W,P,P\nP,W,p,P\nS,P,P,W", ".#../.#../P..#"),
        (
            "22222\n2   2\n2 2 2\n2   2\n22222",
            "#####/#...#/#.#.#/#...#/#####",
        ),
        ("[[[1,0,1],[1,0,0],[1,1,1]], [[1,1,1]]]", "#.#/#../###"),
        (
            "......\n.u  ..\n.   e.\n......",
            "######/#P..##/#...X#/######",
        ),
        (
            "####\n#S #\n#  #\n\n#  #\n# E#\n####",
            "####/#P.#/#..#/#..#/#.X#/####",
        ),
        (
            "####\n#@ #\n####\n; 2\n\n####\n# @#\n####",
            "####/#P.#/####",
        ),
        ("P..\n.P.\n..E", "P../.../..E"),
        (
            "#######\n#P XX #\n#  OO #\n#######",
            "#######/#P....#/#.....#/#######",
        ),
        ("3,3,0,0\n1,0,0,3\n0,3,0,2", "##../P..#/.#.X"),
        (
            "3,3,4,3,3\n1,3,3,3,4\n4,4,3,4,4\n3,3,3,3,2",
            "..#../P...#/##.##/....X",
        ),
        (
            "7 7 7 7\n7 5\t5 7\n7\t7 5 7\n7 7 7 7",
            "####/#..#/##.#/####",
        ),
        (
            "add(`\n  XXXX\n  X--X\n  XX-X\n`);\nadd(`\n  XXX\n  X-X\n`);",
            "####/#..#/##.#",
        ),
        (
            "00000000\n02222220\n02000020\n02011020\n02000020\n02222220\n00000000",
            "########/#......#/#.####.#/#.####.#/#.####.#/#......#/########",
        ),
        (
            "WWWWWWW\nWP,,W,W\nW,W,,,W\nW,WWW,W\nW,,,,,W\nWWWWWWW",
            "#######/#P..#.#/#.#...#/#.###.#/#.....#/#######",
        ),
        (
            "#      M\n# ##### \n#   #   \n### # # \nI     #",
            "#......X/#.#####./#...#.../###.#.#./P.....#.",
        ),
        (
            "5x6* o12\n**1*****\n*      *\n* ** * *\n*      *\n*****2**",
            "##P#####/#......#/#.##.#.#/#......#/#####X##",
        ),
        (
            "####\n#@ #\n#  #\n####\nmoves=2,1;2,2;3,2;4,2;4,3;3,3",
            "####/#P.#/#..#/####",
        ),
        ("4 3 0 0 2 3\n_X__\n_XX_\n____", "P#../.##./...X"),
        ("3 4\n1 0 0 0\n1 0 1 0\n0 0 1 0\n2 1", "#.../#.#./.P#."),
        (
            "4 4\n0 1\n2 2\n\n1 0 1 1\n1 0 0 1\n1 1 0 1\n1 1 1 1",
            "#P##/#..#/##X#/####",
        ),
        (
            "1 1 4 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 1 1 1 1",
            "##X##/#...#/#.#.#/#####",
        ),
        ("#####\n#S E#\n#   #\n#####\n*", "#####/#P.X#/#...#/#####"),
        ("11111\ni000f\n1011f\n11111", "#####/P...X/#.##./#####"),
        ("{\"turns\": 9}\n#####\n#@  #\n#####", "#####/#P..#/#####"),
        (
            r#"{"levels": [{"n": 1, "rows": [[1,2,1],[1,0,0],[1,3,1]]}]}"#,
            "#P#/#../#X#",
        ),
        (r#"{"layers": [[[1,2,1],[1,0,0],[1,3,1]]]}"#, "#P#/#../#X#"),
        ("#######\n#@.B.E#\n#######", "#######/#P...X#/#######"),
        ("#######\n#S.D.X#\n#######", "#######/#P...X#/#######"),
        ("#######\n#@.D.>#\n#######", "#######/#P...X#/#######"),
        (
            "S.a.b.c.d\n.##.#.##.\n.#.....#.\n.........\n####.###G",
            "P......../.##.#.##./.#.....#./........./####.###X",
        ),
        (
            "1010x0\n001100\n000001\n01111y",
            "#.#.P./..##../.....#/.####X",
        ),
        (
            "----- Example 1 -----\n#####\n#S.E#\n#.#.#\n#####\n---------------------",
            "#####/#P.X#/#.#.#/#####",
        ),
        ("%%%%\n%P.%\n% G%\n%%%%%", "####/#PX#/#.E#/####"),
    ] {
        assert_eq!(drawn(&read(text).level), expected, "{text}");
    }
}

#[test]
fn numbers_that_agree_on_the_walls_between_them_are_rooms() {
    // North is 1, east 2, south 4 and west 8.
    let loaded = read("D553\n9556\nC557\n\n0,0\n3,2\n");
    assert_eq!(
        drawn(&loaded.level),
        "#########/#P......#/#######.#/#.......#/#.#######/#......X#/#########"
    );
}

#[test]
fn a_list_of_rooms_is_a_maze_in_either_order() {
    let walls = [0xd, 5, 5, 3, 9, 5, 5, 6, 0xc, 5, 5, 7];
    let has = |index: usize| [1, 2, 4, 8].map(|side| walls[index] & side != 0);
    let object = |index| {
        let [north, east, south, west] = has(index);
        serde_json::json!({"north": north, "east": east, "south": south, "west": west})
    };
    let objects = serde_json::json!({"maze": (0..12).map(object).collect::<Vec<_>>()});
    let mut table = String::from("cell,E,W,N,S\n");
    for (col, row) in (0..12).map(|index| (index / 3, index % 3)) {
        let [north, east, south, west] = has(4 * row + col).map(|is_wall| u8::from(!is_wall));
        table += &format!("\"({row}, {col})\",{east},{west},{north},{south}\n");
    }
    for text in [objects.to_string(), table] {
        assert_eq!(
            drawn(&read(&text).level),
            "#########/#.......#/#######.#/#.......#/#.#######/#.......#/#########"
        );
    }
}

#[test]
fn walls_may_be_numbered_by_their_looks() {
    let arcade = "0 1 1 1 1 1 1 1 0\n1 . . + . + . . 1\n1 . 2 3 | 3 2 . 1\n1 + - - + - - + 1\n\
        1 . 2 3 3 3 2 . 1\n1 . . . + . . . 1\n0 1 1 1 1 1 1 1 0";
    assert_eq!(
        drawn(&read(arcade).level),
        "#########/#.......#/#.##.##.#/#.......#/#.#####.#/#.......#/#########"
    );
    // The 4s are pillars, and the 5s are doors.
    let mut rooms = ["1000000000000001"; 9];
    rooms[2] = "1004000000004001";
    rooms[5] = "1222522222252221";
    let text = format!("{0}\n{1}\n{0}", "1".repeat(16), rooms.join("\n"));
    let expected = text.replace(['1', '2', '4'], "#").replace(['0', '5'], ".");
    assert_eq!(drawn(&read(&text).level), expected.replace('\n', "/"));
}

#[test]
fn walls_that_are_one_line_from_the_start_to_the_goal_may_be_a_path() {
    let text = "oooooooo\n@###oooo\nooo#o##%\nooo###oo\noooooooo";
    let remedy = Some(Remedy::Legend("floor=#".parse().ok()));
    assert!(
        read(text)
            .notes
            .iter()
            .any(|note| note.is_doubt && note.remedy == remedy)
    );
    assert_eq!(
        drawn(&given(text, &["floor=#"]).level),
        "########/P...####/###.#..X/###...##/########"
    );
}

#[test]
fn strewn_digits_are_costs() {
    let costs = |text| {
        let tiles = read(text).level.grid.tiles().to_vec();
        tiles
            .into_iter()
            .map(|tile| tile.mark())
            .collect::<String>()
    };
    assert_eq!(costs("1182\n9137"), "..829.37");
    assert_eq!(costs("# 2 S\n1 3 3\nE 2 #"), "#2..33.2#");
    assert_eq!(costs("1,5,-1\n2,2,1"), ".5#22.");
}

#[test]
fn a_rare_unknown_symbol_is_floor_with_its_place() {
    for (text, expected, place) in [
        (
            "Maze\n#P###\n#.?.#\n#####",
            "#P###/#...#/#####",
            "\"?\" at [1,2] (line 3, column 3)",
        ),
        ("##?##\n#P..#\n#####", "##.##/#P..#/#####", "\"?\" at [0,2]"),
        ("#####\n#P..#\n#abc#", "#####/#P..#/#...#", "\"b\" at [2,2]"),
        ("0,1,0\n0,7,0\n0,0,0", ".#./.../...", "\"7\" at [1,1]"),
        ("0,1,0\n0,0.5,0", ".#./...", "\"0.5\" at [1,1]"),
        (
            "#P#\n#.#\n#P#",
            "#P#/#.#/#.#",
            "2 cells could be the player; the one at [0,1]",
        ),
    ] {
        let loaded = read(text);
        assert_eq!(drawn(&loaded.level), expected);
        assert!(says(&loaded, place), "{:?}", loaded.notes);
    }
}

#[test]
fn no_line_as_wide_as_the_grid_is_dropped_in_silence() {
    for (text, line) in [
        ("Stage\n#P..#\n#..X#", 1),
        ("#P..#\n     \n#..X#", 2),
        ("a,b,c\n0,1,0\n0,0,0", 1),
        ("0,1,0\n,,\n0,0,0", 2),
    ] {
        let loaded = read(text);
        assert_eq!(loaded.level.grid.rows(), 2, "{text}");
        assert!(
            says(&loaded, &format!("line {line} is not read")),
            "{:?}",
            loaded.notes
        );
    }
}

#[test]
fn a_file_of_several_grids_offers_them_as_levels() {
    let text = "; one\n####\n#@ #\n####\n\n; two\n#####\n#  @#\n#####\n\n###\n#@#\n###\n";
    let first = read(text);
    assert_eq!(drawn(&first.level), "####/#P.#/####");
    assert_eq!(
        first.notes[0].remedy,
        Some(Remedy::Level(vec!["1".into(), "2".into()]))
    );
    let options = ReadOptions {
        level: Some("1".into()),
        ..ReadOptions::default()
    };
    assert_eq!(
        drawn(&read_with("m", text, &options, &[]).unwrap().level),
        "#####/#..P#/#####"
    );
}

#[test]
fn a_given_role_wins_and_the_rest_is_still_inferred() {
    let text = "XXXXX\nXS~GX\nX oEX\nXXXXX";
    let loaded = given(text, &["3=~", "enemy=e", "pickup=o", "wall=Q"]);
    assert_eq!(drawn(&loaded.level), "#####/#P.X#/#.*E#/#####");
    assert_eq!(loaded.level.grid.tile([1, 2].into()).cost(), Some(3));
    assert!(says(&loaded, "no \"Q\""));
    assert_eq!(
        drawn(&given("0,0\n-1.0,0", &["floor=-1", "wall=0"]).level),
        "##/.#"
    );
    let swamp = "type octile\nheight 1\nwidth 3\nmap\n.T@";
    assert_eq!(drawn(&given(swamp, &["floor=T"]).level), "..#");
    let level = given("version = 1\ngrid = 'P#'", &["floor=#"]);
    assert!(drawn(&level.level) == "P#" && says(&level, "no effect"));
}

#[test]
fn what_is_no_map_is_refused() {
    assert_refused("m", include_str!("../../../LICENSE"), "no grid found");
    let list: String = (0..60)
        .map(|row| format!("{},{}\n", row % 9, row % 7))
        .collect();
    assert_refused("m", list, "look like a list");
    assert_refused(
        "m",
        "def reset():\n  x = 0\n  y = 0\n  z = 1\n".repeat(20),
        "no grid found",
    );
}

#[test]
fn a_row_that_the_code_computes_is_not_dropped_in_silence() {
    let loaded = read("maze = [\n  [1] * 4,\n  [1, 0, 0, 1],\n  [1, 0, 1, 1],\n]");
    assert!(says(&loaded, "the code computes"), "{:?}", loaded.notes);
}

#[test]
fn what_fills_a_grid_is_its_floor_and_a_lone_hash_a_place() {
    let mut rows = vec!["*".repeat(30); 20];
    rows[0].replace_range(..1, "#");
    rows[9].replace_range(..10, "----------");
    rows[19].replace_range(..1, "$");
    let level = read(&rows.join("\n")).level;
    assert_eq!(
        (level.grid.wall_count(), level.player),
        (10, Some([0, 0].into()))
    );
}

#[test]
fn a_documented_reading_that_leaves_something_missing_names_another() {
    for (text, other) in [
        ("e#.\n..x", "player=e"),
        ("P#.\n..G", "goal=G"),
        ("1,0\n0,E", "goal=E"),
        ("P##\n..E", "goal=E"),
        ("1,0\n0,3", "player=3"),
        ("....\n.   \n.  .\n.  .", "wall=."),
    ] {
        assert_eq!(
            read(text).notes[0].remedy,
            Some(Remedy::Legend(other.parse().ok()))
        );
    }
}

#[test]
fn readings_that_other_programs_would_turn_round_are_said() {
    let entrance = read("####\nE  #\n## #\nS  #\n####");
    assert!(says(&entrance, "E may be the entrance"));
    assert_eq!(read("####\nS  #\n## #\nE  #\n####").notes, []);
    assert_eq!(read("P.#.\n...E").notes, []);
    // The paths run along the border, and leave the walls in pieces.
    let paths = "1110111\n1010101\n1011101\n1000001\n1111111\n1000001\n1111111";
    assert!(says(&read(paths), "may mean the opposite"));
}
