//! Damaged files get an error or a sound level, never a panic.
//! `PROPTEST_CASES=200000 cargo test damage` makes a long fuzzing run of it.

use astar_chase::formats::{ReadOptions, Scenario, native};
use astar_chase::level::diagnose;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::level_file::VERSION_1;
use super::{editors, read_with};

const SAMPLES: [&str; 20] = [
    "cell,N,E,S,W\na,1,0,1,1\nb,1,1,0,0\nc,1,0,0,1\nd,0,1,1,0\ne,0,0,1,1\nf,1,1,1,0\n",
    "add(`\n  XXX\n  X-X\n`);\nstart = (1, 1); end = {x: 1, y: 1}\n",
    " - - \n|S  |\n -   \n|F  |\n - - \n",
    "P3 2 1 1 # a\n0 0 1 # b\n1 0 0\n",
    VERSION_1,
    "Title\n█P█..\n#.*E#\n##.X#\n",
    "%%%%\n%P.%\n%o1 %\n",
    "3 2\n1 2 1\n0 3 1\n",
    ",0,1,2\n0,\"1\",S,1.0\n1,0,F,1\n",
    "[[1,2],[0,\"F\"]]",
    r#"{"grid":[[0,1],[0,0]],"costs":[[1,1],[2,9]],"start":[0,0],"goal":[1,1],"moves":"8"}"#,
    "type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n",
    "version 1\n0 a.map 2 2 0 0 1 1 1.41\n",
    "m = [[1,0,1], # a\n [0,'S',1]]\ns = \"\"\"\n#.#\n#.#\"\"\"\n",
    " _ _\n|_  |\n|_ _|\n",
    "D553\n9556\nC557\n\n0,0\n3,2\n",
    "4,3,,\n,M,,\nS,M,M,\n,,,G\n",
    "1\n⬛⬛⬛\n⬛🟩⬛\n⬛⬛⬛\n\n2\nX X X X\nX S 7 X\nX X X X\n",
    "image: m.pgm\nnegate: 0\nfree_thresh: 0.2\n",
    "P2 3 2 9\n0 9 0\n0 9 0\n",
];

const SPLINTERS: [&str; 24] = [
    "",
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "#",
    "█",
    "é",
    "\u{a0}",
    "\\n",
    "0",
    "-",
    ".",
    "NaN",
    "e9",
    "4294967295",
    "18446744073709551615",
];

fn samples() -> Vec<String> {
    [SAMPLES.map(String::from).to_vec(), editors::samples()].concat()
}

fn survives(bytes: &[u8]) {
    let _ = Scenario::read(bytes);
    let (plain, beside) = (ReadOptions::default(), [("m.pgm", "P2 2 1 255\n0 254\n")]);
    let chosen = ReadOptions {
        scale: "auto".parse().unwrap(),
        legend: ["floor=1", "wall=.", "enemy=#000000"]
            .map(|given| given.parse().unwrap())
            .into(),
        ..ReadOptions::default()
    };
    let names = ["m", "m.lay", "m.json", "m.toml"].map(|name| (name, &plain));
    for (name, options) in names.into_iter().chain([("m", &chosen)]) {
        let Ok(loaded) = read_with(name, bytes, options, &beside) else {
            continue;
        };
        let level = loaded.level;
        assert!(level.pieces().all(|(_, cell)| level.grid.contains(cell)));
        if diagnose(&level).is_empty() {
            level.for_play(0).unwrap();
        }
        let rewritten = native::rewrite(&level, &String::from_utf8_lossy(bytes));
        assert_eq!(native::read(&rewritten).unwrap().grid, level.grid);
    }
}

#[test]
fn a_file_may_end_anywhere() {
    for sample in samples() {
        (0..=sample.len()).for_each(|end| survives(&sample.as_bytes()[..end]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_part_of_a_file_may_be_replaced(
        sample in select(samples()),
        edits in vec((any::<Index>(), 0..3usize, select(&SPLINTERS[..])), 1..4),
    ) {
        let mut bytes = sample.into_bytes();
        for (place, length, splinter) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), splinter.bytes());
        }
        survives(&bytes);
    }

    #[test]
    fn any_sheet_of_symbols_is_safe(
        alphabet in vec(select("0123459#.|-_+* XSEP%`⬛".chars().collect::<Vec<_>>()), 1..8),
        cells in vec(any::<Index>(), 1..80),
        cols in 1..10usize,
        between in select(&["", ",", " ", "\t"][..]),
    ) {
        let row = |row: &[Index]| {
            let cells: Vec<String> = row.iter().map(|at| at.get(&alphabet).to_string()).collect();
            cells.join(between) + "\n"
        };
        survives(cells.chunks(cols).map(row).collect::<String>().as_bytes());
    }

    #[test]
    fn any_small_picture_is_safe(
        pixels in vec(select(&["0 0 0", "9 9 9", "9 9 9", "9 0 0", "0 9 0", "0 0 9"][..]), 36),
        (rows, cols, zoom) in (1..7usize, 1..7usize, 1..5usize),
    ) {
        let (high, wide) = (rows * zoom, cols * zoom);
        let pixel = |at: usize| pixels[at / wide / zoom * cols + at % wide / zoom];
        let body: Vec<&str> = (0..high * wide).map(pixel).collect();
        survives(format!("P3 {wide} {high} 9 {}\n", body.join(" ")).as_bytes());
    }

    #[test]
    fn any_jumble_of_marks_is_safe(text in "[#.PSEX0-3,; \n\t\"\\[\\]█é]{0,24}") {
        survives(text.as_bytes());
    }
}
