//! Codes carry what they were made of, and nothing that is done to one does harm.

use std::io::Read;

use astar_chase::Named;
use astar_chase::formats::{BuiltIn, native};
use astar_chase::game::Replay;
use astar_chase::grid::{Grid, Tile};
use astar_chase::lab::{Course, Lab, Method, SearchProblem, Setup};
use astar_chase::level::Level;
use astar_chase::search::{Algorithm, Settings, Ties};
use astar_chase::share::{MAX_CODE_CHARS, MAX_CONTENT_BYTES, ShareError, Shared};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::program::Run;

const REPLAY: &str = include_str!("../fixtures/0.1.0/replays/shut-out.replay");
/// Made with Python's zlib and base64, from the format as docs/sharing.md gives it.
const LEVEL_V1: &str =
    "chase=1.level.K0stKs7Mz1OwVTDkykvMTQUylF7s3_5i-3olrvSizBQQX0mJK0BPmUtPz5ULxAYA.2354ee33";

/// A code with a right checksum around any `content`.
fn forged(head: &str, content: &[u8]) -> String {
    let mut packed = Vec::new();
    let mut deflated = flate2::read::DeflateEncoder::new(content, flate2::Compression::fast());
    deflated.read_to_end(&mut packed).unwrap();
    let signed = format!("chase={head}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    let mut crc = flate2::Crc::new();
    crc.update(signed.as_bytes());
    format!("{signed}.{:08x}", crc.sum())
}

fn code_of(level: &Level) -> String {
    Shared::Level(level.clone()).to_code().unwrap()
}

fn level_in(text: &str) -> Result<Level, ShareError> {
    Shared::from_code(text).map(Shared::into_level)
}

#[test]
fn a_code_of_version_1_opens_however_it_was_passed_on() {
    let level = level_in(LEVEL_V1).unwrap();
    assert_eq!((&*level.name, level.grid.wall_count()), ("迷路", 1));
    let (start, end) = LEVEL_V1.split_at(30);
    for text in [
        format!("  {LEVEL_V1}\r\n"),
        format!("https://example.org/a.b/?chase=2.#{LEVEL_V1}"),
        format!("Try <https://example.org/#{LEVEL_V1}>. It is hard."),
        format!("{start}\n  {end}"),
    ] {
        assert_eq!(level_in(&text).as_ref(), Ok(&level), "{text}");
    }
}

#[test]
fn every_built_in_level_and_a_replay_come_back_whole() {
    for level in BuiltIn::ALL.iter().map(|built_in| built_in.level()) {
        assert_eq!(level_in(&code_of(&level)), Ok(level));
    }
    let replay = Replay::from_bytes(REPLAY.as_bytes()).unwrap();
    let code = Shared::Replay(replay.clone()).to_code().unwrap();
    let Ok(Shared::Replay(opened)) = Shared::from_code(&code) else {
        panic!("no replay in {code}");
    };
    assert_eq!(opened.to_bytes(), replay.to_bytes());
}

#[test]
fn what_is_newer_or_too_large_is_refused_as_such() {
    let refusal = |text: &str| level_in(text).unwrap_err();
    assert_eq!(refusal("my-map.txt"), ShareError::NotACode);
    assert_eq!(refusal("chase=2.any other shape"), ShareError::Newer);
    assert_eq!(refusal(&forged("1.campaign", b"")), ShareError::Newer);
    let endless = format!("chase=1.level.{}.00000000", "A".repeat(MAX_CODE_CHARS));
    let bomb = forged("1.level", &vec![b' '; MAX_CONTENT_BYTES + 1]);
    let mut replay: serde_json::Value = serde_json::from_str(REPLAY).unwrap();
    replay["move_count"] = (1 << 29).into();
    let inner_bomb = forged("1.replay", replay.to_string().as_bytes());
    for code in [endless, bomb, inner_bomb] {
        assert_eq!(refusal(&code), ShareError::TooLarge);
    }
    let wide = Shared::Level(Level::new(Grid::new(1500, 1500).unwrap()));
    assert_eq!(wide.to_code(), Err(ShareError::TooLarge));
}

#[test]
fn a_code_holds_no_format_that_refers_to_files() {
    let tiled = r#"<map width="1" height="1"><tileset firstgid="1" source="a.tsx"/></map>"#;
    let refusal = level_in(&forged("1.level", tiled.as_bytes())).unwrap_err();
    assert!(matches!(refusal, ShareError::Content { .. }), "{refusal}");
}

#[test]
fn the_commands_make_and_take_codes() {
    let shared = |files, what: &str| {
        Run::with(files, &format!("share {what}"))
            .stdout(0)
            .to_owned()
    };
    let mud = shared(&[], "mud");
    let solved = |map: &str| Run::of(&format!("solve {map} --json")).json(0);
    assert_eq!(solved(&mud), solved("mud"));
    assert_eq!(
        solved(&format!("https://example.org/#{mud}")),
        solved("mud")
    );
    assert_eq!(shared(&[], &mud), mud);

    let files = [("run.replay", REPLAY)];
    let run = shared(&files, "run.replay");
    let verified = |what: &str| Run::with(&files, &format!("replay {what} --verify --json"));
    assert_eq!(verified(&run).stdout(0), verified("run.replay").stdout(0));
    verified(&mud).assert_refused("holds a level, not a replay");

    Run::of(&format!("sim {}", &mud[..60])).assert_refused("damaged or cut short");
    let outside = Run::of(&format!("solve {mud} --goal 999,0"));
    outside.assert_refused("error: the code: ");
    let no_goal = shared(&[], "classic");
    Run::of(&format!("solve {no_goal}")).assert_refused("error: the code marks no goal");
}

#[test]
fn a_codes_text_cannot_steer_the_terminal() {
    let mut level = BuiltIn::CLASSIC.level();
    level.name = "\u{1b}[2Jgone".to_owned();
    let printed = Run::of(&format!("check {}", code_of(&level)));
    assert!(printed.stdout(0).contains(r"\u{1b}[2Jgone"), "{printed:?}");
}

fn levels() -> impl Strategy<Value = Level> {
    let tiles = prop::collection::vec(0..=9u8, 1..200);
    (1..20usize, 1..20usize, tiles, any::<[String; 2]>()).prop_map(|(rows, cols, costs, texts)| {
        let mut grid = Grid::new(rows, cols).unwrap();
        for (cell, cost) in grid.cells().zip(costs) {
            grid.set(cell, Tile::with_cost(cost).unwrap_or(Tile::WALL));
        }
        let [name, hint] = texts;
        Level {
            name,
            hint,
            ..Level::new(grid)
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn any_level_comes_back_from_a_code_that_needs_no_escaping(level in levels()) {
        let code = code_of(&level);
        prop_assert!(code.chars().all(|it| it.is_ascii_alphanumeric() || "=.-_".contains(it)));
        prop_assert_eq!(level_in(&code), Ok(level));
    }

    #[test]
    fn a_cut_or_a_changed_letter_is_always_noticed(
        level in levels(),
        place: prop::sample::Index,
        letter in "[^\\s]",
    ) {
        let code = code_of(&level);
        let place = place.index(code.len());
        prop_assert!(level_in(&code[..place]).is_err());
        let changed = [&code[..place], &letter, &code[place + 1..]].concat();
        prop_assert!(changed == code || level_in(&changed).is_err());
    }

    #[test]
    fn a_whole_code_of_a_damaged_file_opens_or_blames_the_file(
        head in select(&["1.level", "1.replay", "1.lab"][..]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut file = match head {
            "1.replay" => REPLAY.to_owned(),
            "1.lab" => Course::from(Course::built_in().lessons()[1].clone()).to_text(),
            _ => native::write(&BuiltIn::CLASSIC.level()),
        }
        .into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut file) = byte;
        }
        let opened = level_in(&forged(head, &file));
        prop_assert!(matches!(opened, Ok(_) | Err(ShareError::Content { .. })), "{:?}", opened);
    }
}

fn course_in(code: &str) -> Course {
    match Shared::from_code(code) {
        Ok(Shared::Lab(course)) => course,
        other => panic!("{code} gives {:?}", other.map(|it| it.kind())),
    }
}

#[test]
fn the_command_shares_each_built_in_lesson_and_a_whole_file_of_them() {
    let built_in = Course::built_in();
    for (place, lesson) in built_in.lessons().iter().enumerate() {
        let run = Run::of(&format!("share --lesson {}", lesson.name));
        let lab = Lab::of_course(course_in(run.stdout(0)));
        assert_eq!(lab.lesson_place, Some(place));
        assert!(lab.setup.methods().eq(lesson.setup.methods()));
    }
    let files = [("own.toml", include_str!("../../assets/lessons.toml"))];
    let run = Run::with(&files, "share --lesson own.toml");
    let opened = course_in(run.stdout(0));
    assert_eq!(format!("{opened:?}"), format!("{built_in:?}"));
    Run::of(&format!("solve {} --json", run.stdout)).json(0);
}

fn methods() -> impl Strategy<Value = Method> {
    let heuristics = &["octile", "zero", "max(dr, dc) * 1.5", "row + 2"][..];
    let search = (select(Algorithm::ALL), select(Ties::ALL), any::<u64>());
    let moves = select(&["4", "8", "1,2;-2,1"][..]);
    let estimate = (prop::option::of(select(heuristics)), 0..5000u32);
    (search, moves, estimate, any::<[bool; 3]>()).prop_map(
        |((algorithm, ties, seed), moves, (heuristic, weight), [smooth, reopens, flow_field])| {
            let settings = Settings {
                weight: (f64::from(weight) / 1000.0).try_into().unwrap(),
                ties,
                seed,
                ..Settings::new(algorithm, moves.parse().unwrap())
            };
            Method {
                smooth,
                reopens,
                flow_field,
                ..Method::from(settings).with_heuristic(heuristic.map(|it| it.parse().unwrap()))
            }
        },
    )
}

proptest! {
    #[test]
    fn any_set_up_of_the_lab_comes_back_with_its_ends_on_any_ground(
        Level { grid, name, .. } in levels(),
        ends: [prop::sample::Index; 2],
        method in methods(),
        rival in prop::option::of(methods()),
    ) {
        let [start, goal] = ends.map(|end| grid.cell_at(end.index(grid.tiles().len())));
        let mut problem = SearchProblem::new(grid, start, goal);
        let query = problem.query().or_goals([start]).avoiding([goal]).or_closest().with_size(3);
        problem.options = query.within(astar_chase::grid::Cost::DIAGONAL * 7).with_corners(astar_chase::grid::Corners::One).options;
        let ours = Lab::new(Setup { rival, ..Setup::new(problem, method) });
        let code = Shared::Lab(ours.to_course(&name)).to_code().unwrap();
        let theirs = Lab::of_course(course_in(&code));
        prop_assert_eq!(theirs.setup.level(""), ours.setup.level(""));
        prop_assert_eq!(Vec::from_iter(theirs.setup.methods()), Vec::from_iter(ours.setup.methods()));
        prop_assert_eq!(&theirs.setup.problem.options, &ours.setup.problem.options);
        prop_assert!(theirs.lesson().is_none());
    }
}
