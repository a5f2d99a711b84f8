//! Mazes in pictures.

use std::io::Cursor;

use astar_chase::formats::{Loaded, ReadOptions, Remedy};
use astar_chase::grid::Grid;
use astar_chase::level::{Generator, generate};
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::{assert_refused, drawn, level, read_with, says};

const MAZE: [&str; 5] = ["#.###", "#...#", "###.#", "#....", "#####"];
const READ: &str = "#P###/#...#/###.#/#...X/#####";

/// The maze with `line` pixels for its even rows and columns and `gap` for the odd ones,
/// in dark blue on transparent black.
fn png(line: usize, gap: usize, margin: usize) -> Vec<u8> {
    let inner = (0..5).flat_map(|index| vec![Some(index); if index % 2 == 0 { line } else { gap }]);
    let side: Vec<Option<usize>> =
        [vec![None; margin], inner.collect(), vec![None; margin]].concat();
    let picture = RgbaImage::from_fn(side.len() as u32, side.len() as u32, |x, y| {
        let cell = side[y as usize].zip(side[x as usize]);
        let is_wall = cell.is_some_and(|(row, col)| MAZE[row].as_bytes()[col] == b'#');
        Rgba(if is_wall { [20, 20, 160, 255] } else { [0; 4] })
    });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn reduced(bytes: &[u8], scale: &str) -> Loaded {
    let options = ReadOptions {
        scale: scale.parse().unwrap(),
        ..ReadOptions::default()
    };
    read_with("m", bytes, &options, &[]).unwrap()
}

#[test]
fn dark_is_wall_and_two_gaps_are_the_ends() {
    assert_eq!(drawn(&level("m", png(1, 1, 0))), READ);
    assert_eq!(
        drawn(&level(
            "m",
            "P2\n# a note\n3 3 15\n0 15 0 # top\n# more\n7 9 0\n0 8 0\n"
        )),
        "#P#/#.#/#X#"
    );
    assert_eq!(
        drawn(&level("m", b"P5 3 3 255\n\0\xff\0\xff\xff\0\0\xff\0")),
        "#.#/..#/#.#"
    );
}

#[test]
fn several_pixels_a_cell_are_reduced() {
    assert_eq!(drawn(&reduced(&png(4, 4, 0), "4").level), READ);
    assert_eq!(drawn(&reduced(&png(4, 4, 0), "auto").level), READ);
    assert_eq!(drawn(&reduced(&png(2, 14, 0), "auto").level), READ);
    assert_eq!(drawn(&reduced(&png(2, 13, 5), "auto").level), READ);
    let as_it_is = read_with("m", png(4, 4, 0), &ReadOptions::default(), &[]).unwrap();
    assert_eq!(as_it_is.level.grid.cols(), 20);
    assert_eq!(
        as_it_is.notes[0].remedy,
        Some(Remedy::CellSize("4".parse().ok()))
    );
}

#[test]
fn a_cut_picture_or_another_kind_of_file_is_refused() {
    assert_refused("m.png", &png(1, 1, 0)[..50], "cannot read the picture");
    assert_refused(
        "m.jpg",
        b"\xff\xd8\xff\xe0\0\x10JFIF",
        "cannot read the picture",
    );
    assert_refused("m.xlsx", b"PK\x03\x04\0\0", "neither a PNG");
}

#[test]
fn text_that_starts_like_a_picture_is_text() {
    assert_eq!(drawn(&level("m.txt", "P1 maze\n#P#\n#X#")), "#P#/#X#");
    assert_eq!(drawn(&level("m.txt", "P10\n011")), "P#./.##");
}

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// `grid` with a margin, its even rows and columns `line` pixels wide and the odd ones `gap`.
fn drawing(grid: &Grid, line: usize, gap: usize) -> RgbImage {
    let side = |count: usize| {
        let inner = (0..count as u16)
            .flat_map(|index| vec![Some(index); if index % 2 == 0 { line } else { gap }]);
        [vec![None; 7], inner.collect(), vec![None; 12]].concat()
    };
    let (rows, cols) = (side(grid.rows()), side(grid.cols()));
    RgbImage::from_fn(cols.len() as u32, rows.len() as u32, |x, y| {
        let cell = rows[y as usize].zip(cols[x as usize]);
        Rgb(
            [if cell.is_some_and(|(row, col)| !grid.is_open([row, col].into())) {
                20
            } else {
                250
            }; 3],
        )
    })
}

#[test]
fn auto_finds_the_grid_of_a_stretched_and_lossy_picture() {
    for (seed, (line, gap)) in (0..).zip([(9, 9), (4, 16), (3, 22), (12, 12), (6, 13)]) {
        let grid = generate(Generator::Braid, 13, 19, seed).unwrap().grid;
        let crisp = drawing(&grid, line, gap);
        let soft = imageops::resize(
            &crisp,
            crisp.width() * 137 / 100,
            crisp.height() * 137 / 100,
            FilterType::Triangle,
        );
        for file in [
            saved(&crisp, ImageFormat::Bmp),
            saved(&crisp, ImageFormat::Gif),
            saved(&soft, ImageFormat::Jpeg),
        ] {
            assert_eq!(reduced(&file, "auto").level.grid, grid, "{line} and {gap}");
        }
    }
}

#[test]
fn auto_says_when_there_is_no_grid() {
    let rings = RgbImage::from_fn(120, 120, |x, y| {
        let radius = f64::from(x.abs_diff(60)).hypot(y.abs_diff(60).into());
        Rgb([if radius < 55.0 && radius % 11.0 > 7.0 {
            0
        } else {
            255
        }; 3])
    });
    let options = ReadOptions {
        scale: "auto".parse().unwrap(),
        ..ReadOptions::default()
    };
    let error = read_with("m", saved(&rings, ImageFormat::Png), &options, &[]).unwrap_err();
    assert_eq!(error.remedies, [Remedy::CellSize(None)]);
}

#[test]
fn a_green_and_a_red_mark_are_the_ends_and_any_colour_can_be_given_a_role() {
    let marked = |side: u32| {
        let rows = ["#####", "#g.b#", "###.#", "#r..#", "#####"];
        let picture = RgbImage::from_fn(5 * side, 5 * side, |x, y| {
            match rows[(y / side) as usize].as_bytes()[(x / side) as usize] {
                b'#' => Rgb([0; 3]),
                b'g' => Rgb([30, 160, 60]),
                b'r' => Rgb([220, 30, 30]),
                b'b' => Rgb([0, 0, 255]),
                _ => Rgb([255; 3]),
            }
        });
        saved(&picture, ImageFormat::Png)
    };
    assert_eq!(
        drawn(&level("m", marked(1))),
        "#####/#P..#/###.#/#X..#/#####"
    );
    let options = ReadOptions {
        scale: "6".parse().unwrap(),
        legend: vec!["enemy=#0000FF".parse().unwrap()],
        ..ReadOptions::default()
    };
    assert_eq!(
        drawn(&read_with("m", marked(6), &options, &[]).unwrap().level),
        "#####/#P.E#/###.#/#X..#/#####"
    );
}

#[test]
fn a_robot_walks_only_where_its_map_knows_the_ground_to_be_free() {
    let picture = "P2 5 1 255\n0 100 205 230 254\n";
    let described = |keys: &str| {
        let yaml = format!("image: /maps/m.pgm # saved\nresolution: 0.05\n{keys}");
        read_with(
            "m.yaml",
            yaml,
            &ReadOptions::default(),
            &[("m.pgm", picture)],
        )
        .map(|loaded| drawn(&loaded.level))
    };
    assert_eq!(described("free_thresh: 0.25").unwrap(), "###..");
    assert_eq!(described("free_thresh: 0.05").unwrap(), "####.");
    assert_eq!(described("negate: 1\nfree_thresh: 0.5").unwrap(), "..###");
    assert!(
        described("free_thresh: 25")
            .unwrap_err()
            .to_string()
            .starts_with("line 3, column 14")
    );
    assert_eq!(
        drawn(&level("m.pgm", "P2 4 1 255\n205 0 254 205\n")),
        "##.#"
    );
}

#[test]
fn light_walls_on_a_dark_ground_are_questioned() {
    let grid = generate(Generator::Braid, 13, 19, 1).unwrap().grid;
    let mut negative = drawing(&grid, 12, 12);
    imageops::invert(&mut negative);
    let file = saved(&negative, ImageFormat::Png);
    let notes = read_with("m", &file, &ReadOptions::default(), &[])
        .unwrap()
        .notes;
    let Some(Remedy::Legend(Some(other))) = &notes.last().unwrap().remedy else {
        panic!("{notes:?}")
    };
    let options = ReadOptions {
        scale: "auto".parse().unwrap(),
        legend: vec![other.clone()],
        ..ReadOptions::default()
    };
    assert_eq!(
        read_with("m", file, &options, &[]).unwrap().level.grid,
        grid
    );
}

#[test]
fn dark_paths_without_a_frame_are_questioned() {
    let rows = [
        "9999999", "9099909", "9000009", "9990999", "9900099", "9999999",
    ];
    let pixels: String = rows
        .concat()
        .chars()
        .flat_map(|shade| [shade, ' '])
        .collect();
    let loaded = reduced(format!("P2 7 6 9 {pixels}").as_bytes(), "1");
    let remedy = Some(Remedy::Legend("floor=#000000".parse().ok()));
    assert!(loaded.notes.iter().any(|note| note.remedy == remedy));
}

#[test]
fn beside_one_mark_a_blot_in_any_colour_is_the_other() {
    let picture = "P3 5 1 1  0 0 1  1 1 1  0 0 0  1 1 1  1 0 0";
    assert_eq!(drawn(&level("m", picture)), "P.#.X");
}

#[test]
fn marks_that_are_buried_in_the_walls_are_questioned() {
    let picture = "P3 6 1 1  0 1 0  0 0 0  1 1 1  0 0 0  0 0 0  1 0 0";
    assert!(reduced(picture.as_bytes(), "1").has_doubts());
}

#[test]
fn light_shapes_on_a_transparent_ground_are_questioned() {
    let pixel =
        |x, _| Rgba([[0; 4], [0; 4], [0; 4], [255; 4], [255; 4], [0, 0, 0, 255]][x as usize]);
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(6, 2, pixel)
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    assert!(
        reduced(bytes.get_ref(), "1").notes[0]
            .message
            .contains("transparent ground")
    );
}

#[test]
fn the_lines_of_graph_paper_are_no_walls() {
    let picture = RgbImage::from_fn(61, 61, |x, y| {
        let is_line = x % 12 == 0 || y % 12 == 0;
        let is_dark = is_line || MAZE[y as usize / 12].as_bytes()[x as usize / 12] == b'#';
        Rgb([if is_dark { 0 } else { 255 }; 3])
    });
    let bytes = saved(&picture, ImageFormat::Png);
    assert_eq!(drawn(&reduced(&bytes, "auto").level), READ);
}

#[test]
fn two_blots_in_other_colours_are_the_ends() {
    let picture = RgbImage::from_fn(5, 5, |x, y| match (y, x) {
        (1, 1) => Rgb([80, 10, 210]),
        (3, 1) => Rgb([255, 250, 0]),
        _ if MAZE[y as usize].as_bytes()[x as usize] == b'#' => Rgb([255, 0, 0]),
        _ => Rgb([255; 3]),
    });
    let bytes = saved(&picture, ImageFormat::Png);
    assert_eq!(drawn(&level("m", &bytes)), "#.###/#P..#/###.#/#X.../#####");
}

#[test]
fn a_robots_picture_that_was_renamed_with_its_description_is_found() {
    let beside = [("room.pgm", "P2 2 1 255 0 254")];
    let yaml = "image: map.pgm\nresolution: 0.05";
    let loaded = read_with("maps/room.yaml", yaml, &ReadOptions::default(), &beside).unwrap();
    assert_eq!(drawn(&loaded.level), "#.");
    assert!(says(&loaded, "no picture \"map.pgm\""));
}

#[test]
fn specks_do_not_keep_a_dark_ground_from_being_floor() {
    let picture = RgbImage::from_fn(50, 50, |x, y| match (x, y) {
        (9, 9) => Rgb([140; 3]),
        (20..25, _) => Rgb([0; 3]),
        _ => Rgb([100, 100, 120]),
    });
    let bytes = saved(&picture, ImageFormat::Png);
    assert_eq!(level("m", &bytes).grid.wall_count(), 250);
}
